// deno task homework: variants of the lessons' questions, for Moodle or paper. See docs/teaching.md.
import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { counted, printable } from "../lib/text/format.ts";
import { PRACTICE } from "../lib/workshop/lessons.ts";
import { courseOf } from "./course/course.ts";
import { FILES, type Homework, type Kind, signature } from "./course/homework_files.ts";
import { drawVariants, type Order } from "./course/questions.ts";
import { runCommand, say, ToolError, typedPath } from "./project.ts";

const USAGE = `Draws variants of the lessons' questions with fresh numbers.

  deno task homework [LESSONS] --output FILE.xml    a question bank to import into Moodle
  deno task homework [LESSONS] --output FILE.html   worksheets to print, and FILE_key.html

  --variants N   how many variants of each question, or worksheets: 30 by default
  --seed S       a whole number that gives the same homework again. Without it, one is drawn.

Name lessons as for deno task handout: by number, by a word of the name, or by path.`;

const FLAGS = {
  output: { type: "string" },
  variants: { type: "string", default: "30" },
  seed: { type: "string" },
} as const;

await runCommand(USAGE, FLAGS, async (values, words) => {
  const count = wholeNumber("--variants", values.variants, 1, 1000);
  const seed = wholeNumber("--seed", values.seed ?? `${randomInt(1e12)}`, 0, 1e15);
  const files = filesFor(typedPath(values.output ?? ""));
  for (const [kind, path] of files) refuseToLose(path, kind, seed);

  const homework = { seed, count, questions: await questionsOf(words, { seed, count }) };
  for (const [kind, path] of files) {
    onDisk(path, () => {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, FILES[kind](homework));
    });
    say(`Wrote the ${kind} to ${path}`);
  }
  for (const { variants } of homework.questions) {
    const found = counted(variants.length, "different variant");
    if (variants.length < count) say(`warning: "${variants[0].name}" gave only ${found}.`);
  }
  say(`${counted(homework.questions.length, "question")}, ${counted(count, "variant")} of each.`);
  say(`To draw the same again, give --seed ${seed}. Keep that number from your students.`);
});

function wholeNumber(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
  const wanted = `a whole number from ${least} to ${most}`;
  throw new ToolError(`${flag} needs ${wanted}, but is "${printable(text)}".`, 2);
}

/** The key comes first, so that there are never worksheets without one. */
function filesFor(path: string): [Kind, path: string][] {
  if (/\.xml$/i.test(path)) return [["question bank", path]];
  const key = path.replace(/\.\w+$/, "_key$&");
  if (/\.html?$/i.test(path)) return [["answer key", key], ["worksheets", path]];
  throw new ToolError("Give --output FILE.xml for Moodle, or --output FILE.html to print.", 2);
}

/** An earlier key may be the only one for sheets that are handed out, and hold the only seed. */
function refuseToLose(path: string, kind: Kind, seed: number): void {
  const text = existsSync(path) ? onDisk(path, () => Deno.readTextFileSync(path)) : "";
  if (text === "" || text.split("\n")[1]?.trim() === signature(kind, seed)) return;
  const earlier = text.match(/^<!-- Confusion Lab (.*) -->/m)?.[1];
  const holds = earlier ? `holds earlier homework (${earlier})` : "is a file of yours";
  throw new ToolError(printable(`${path} ${holds}. Give --output another name, or delete it.`));
}

function onDisk<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const [cause] = (error as Error).message.split(" (os error");
    throw new ToolError(`Cannot write to ${path}: ${cause}. Give --output another name.`);
  }
}

/** Each question once, where it first comes. */
async function questionsOf(words: string[], order: Order): Promise<Homework["questions"]> {
  const faults: string[] = [];
  const questions = new Map<string, Homework["questions"][number]>();
  for (const { title, exercises } of (await courseOf(words, { order })).lessons) {
    for (const { entry: { name }, question } of exercises) {
      const variants = question?.variants ??
        (Object.hasOwn(PRACTICE, name) && drawVariants(PRACTICE[name], order));
      faults.push(...question?.faults.map((fault) => `"${name}": ${fault}`) ?? []);
      if (variants && !questions.has(name)) questions.set(name, { lesson: title, variants });
    }
  }
  if (faults.length > 0) throw new ToolError(faults.map(printable).join("\n"));
  if (questions.size > 0) return [...questions.values()];
  throw new ToolError("Those lessons have no question with fresh numbers. Choose others.", 2);
}
