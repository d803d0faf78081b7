// deno task reset: puts lessons back as they were handed out, with the learner's answers in them.
import { win32 } from "node:path";
import { exerciseOf, readNotebook } from "./notebooks/notebook.ts";
import { runCommand, ToolError } from "./project.ts";
import { inFolder, inStash } from "./reset/earlier_work.ts";
import { lessonFiles, originalPath } from "./reset/originals.ts";
import { resetLesson } from "./reset/reset_lesson.ts";

const LESSONS = lessonFiles();
const LIST = `The lessons:\n${LESSONS.map((file) => `  ${file}`).join("\n")}`;

const USAGE = `Restores lessons. Your answers stay, and a copy of what you had is kept.
If the lesson is open in JupyterLab, save it first.

  deno task reset 04                one lesson; or several, as in 1 2; or --all
  deno task reset 04 --blank        with every exercise blank again
  deno task reset 01 --without f1   with that one exercise blank again
  deno task reset --from FOLDER     after a new download: fetch your answers from the old folder
  deno task reset --from-stash      after git stash and git pull: fetch them from the stash

${LIST}`;

const RELOAD = `If the lesson is open in JupyterLab, that tab still shows the old copy:
  1. Choose File > Reload Notebook from Disk. If "File Changed" appears, click Revert, not Overwrite.
  2. Choose Kernel > Restart Kernel and Run All Cells.`;

const UNSAVED = "If JupyterLab shows something else, save the lesson there and run this again.";

const FLAGS = {
  all: { type: "boolean" },
  blank: { type: "boolean" },
  without: { type: "string", multiple: true, default: [] as string[] },
  from: { type: "string" },
  "from-stash": { type: "boolean" },
} as const;

await runCommand(USAGE, FLAGS, async (values, positionals) => {
  if ([values.blank, values.from, values["from-stash"]].filter(Boolean).length > 1) {
    throw new ToolError("Use only one of --blank, --from and --from-stash.", 2);
  }

  const earlier = values.from ? inFolder(values.from) : values["from-stash"] && inStash() || null;
  let files = values.all ? LESSONS : [...new Set(positionals.map(lessonNamed))];
  if (files.length === 0) {
    if (!earlier) throw new ToolError(`Say which lesson to restore.\n\n${USAGE}`, 2);
    files = LESSONS.filter((file) => earlier.notebooks.has(file));
    if (files.length === 0) console.log(`There is no lesson in ${earlier.place}.`);
  }
  await requireExercises(values.without, files);

  const isWanted = (exercise: string) => !values.blank && !values.without.includes(exercise);
  const resets = [];
  for (const file of files) {
    const text = earlier?.notebooks.get(file);
    const reset = await resetLesson(file, { earlier: text, isWanted });
    console.log(reset.lines.join("\n"));
    resets.push({ file, ...reset });
  }

  if (earlier) {
    const others = [...earlier.notebooks.keys()].filter((file) => !LESSONS.includes(file));
    const rest = ["any cells and files that you added", ...others].join(", ");
    if (earlier.notebooks.size > 0) console.log(`\nStill only in ${earlier.place}: ${rest}.`);
  }
  if (resets.some(({ isChanged }) => isChanged)) console.log(`\n${RELOAD}`);
  else if (!earlier) console.log(UNSAVED);
  const number = resets.find(({ hasAnswers }) => hasAnswers)?.file.split("_")[0];
  if (number) console.log(`If your answer causes the problem: deno task reset ${number} --blank`);
});

/** The lesson that a number, a file name or the start of one stands for. */
function lessonNamed(typed: string): string {
  const name = win32.basename(typed).toLowerCase().replace(/,$/, "");
  const start = /^\d+$/.test(name) ? `${name.padStart(2, "0")}_` : name;
  const matches = LESSONS.filter((file) => file.startsWith(start));
  if (name !== "" && matches.length === 1) return matches[0];
  throw new ToolError(`There is no lesson "${typed}", so nothing was changed.\n\n${LIST}`, 2);
}

async function requireExercises(names: string[], files: string[]): Promise<void> {
  const lessons = await Promise.all(files.map((file) => readNotebook(originalPath(file))));
  const known = lessons.flatMap(({ cells }) => cells.flatMap((cell) => exerciseOf(cell) ?? []));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const choices = known.map((name) => `"${name}"`).join(", ");
  throw new ToolError(`There is no exercise "${unknown}" here. Choose from ${choices}.`, 2);
}
