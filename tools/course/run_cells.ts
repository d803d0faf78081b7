// The process behind `rehearse`: runs a notebook as the site's kernel would, and watches it.
import { setFileStore } from "../../lib/host/files.ts";
import { setSink, silently } from "../../lib/host/output.ts";
import { asExercise, asQuiz } from "../../lib/workshop/grading/definitions.ts";
import { type Exercise, randomInputs, wantsFunction } from "../../lib/workshop/grading/exercise.ts";
import { grade } from "../../lib/workshop/grading/grade.ts";
import { EXERCISES, PRACTICE, QUIZZES } from "../../lib/workshop/lessons.ts";
import * as workshop from "../../lib/workshop/mod.ts";
import { type Practice, variantOf } from "../../lib/workshop/practice.ts";
import { type Cell, hasTag, joined } from "../notebooks/notebook.ts";
import { VERDICT_TYPE } from "../site/kernel/messages.ts";
import { load, moduleNamed } from "../site/kernel/modules.ts";
import { withOwnModules } from "../site/kernel/own_modules.ts";
import { capture, Printer } from "../site/kernel/printer.ts";
import { Repl } from "../site/kernel/repl.ts";
import { exerciseEntry, quizEntry } from "./catalogue.ts";
import { drawVariants, type Order, questionFaults } from "./questions.ts";
import type { ExerciseUse, Progress, Rehearsal } from "./rehearsal.ts";
import { scratchFiles } from "./scratch_files.ts";
import { withPrintedSolution } from "./solutions.ts";

const JUPYTER_ONLY = "works in Jupyter, but not in the site. Tag the cell needs-deno.";
const PASSES = "It passes as it is handed out. Replace the answer with TODO, and save.";

const [file] = Deno.args;
const { cells, order }: { cells: Cell[]; order?: Order } = JSON.parse(Deno.readTextFileSync(file));
const tell = (progress: Progress): void => Deno.writeTextFileSync(file, JSON.stringify(progress));
const found: Rehearsal = { exercises: [], quizzes: [], outputs: {}, reads: [], warnings: [] };
/** The latest that each exercise has shown. */
const verdicts = new Map<string, string>();
let cell = 0;
let printer: Printer;
/** While a printed solution is tried, nothing is noted. */
let isTrial = false;

function note(exercise: Exercise, { faults = [], ...own }: Partial<ExerciseUse> = {}): void {
  const verdict = verdicts.get(exercise.name) ?? "wrong";
  if (verdict === "correct") faults = [PASSES, ...faults];
  found.exercises.push({ cell, entry: exerciseEntry(exercise), verdict, faults, ...own });
}

const watched = {
  ...workshop,
  // A build is no learner.
  joinRoom: () => Promise.resolve(),
  // A cell that stops before its `check` would hide the exercise, so the error must come out.
  exercise: async (body: () => unknown) => void await body(),
  async check(which: string, answer: unknown): Promise<void> {
    await workshop.check(which, answer);
    if (isTrial) return;
    if (typeof which === "string") return note(EXERCISES[which]);
    const exercise = asExercise(which);
    const faults = await silently(() => faultsOf(exercise));
    note(exercise, { gist: gistOf([exercise, resultsOf(exercise)]), faults });
  },
  async practice(which: string | Practice, number: number, answer: unknown): Promise<void> {
    await workshop.practice(which, number, answer);
    if (isTrial) return;
    if (typeof which === "string") return note(variantOf(PRACTICE[which], number));
    const faults = questionFaults(which);
    const variants = order && faults.length === 0 ? drawVariants(which, order) : [];
    const gist = gistOf([which, variantOf(which, 1)]);
    note(variantOf(which, number), { gist, faults, question: { faults, variants } });
  },
  practiceWithoutSolution: (...given: Parameters<typeof workshop.practice>): Promise<void> =>
    watched.practice(...given),
  async quiz(which: string): Promise<void> {
    if (isTrial) return;
    await workshop.quiz(which);
    const isOwn = typeof which !== "string";
    const quiz = isOwn ? asQuiz(which) : { name: which, questions: QUIZZES[which] };
    found.quizzes.push({ cell, entry: quizEntry(quiz), gist: isOwn ? gistOf(quiz) : undefined });
  },
};

const repl = new Repl(withOwnModules(async (name, options) => {
  if (options?.with?.type || moduleNamed(name)) {
    const module = await load(name, options) as Partial<typeof workshop>;
    return module.check === workshop.check ? watched : module;
  }
  if (name.startsWith(".")) throw new Error(`Cannot import "${name}". Is its .ts missing?`);
  found.warnings.push(`cell ${cell + 1}: "${name}" ${JUPYTER_ONLY}`);
  return await import(name);
}));

/** Gives the exercise its solution and each mistake, and says what goes wrong. */
async function faultsOf(exercise: Exercise): Promise<string[]> {
  const words = exerciseEntry(exercise).mistakes;
  const named = (index: number): string => `mistakes[${index}] ("${words[index]}")`;
  const faults: string[] = [];
  if ((await grade(exercise, exercise.solution)).status !== "correct") {
    faults.push("The solution does not pass. It must give the same result each time.");
  }
  const remedy = typeof exercise.solution === "function"
    ? "Add a case on which they differ."
    : "Choose numbers that set them further apart.";
  for (const [index, { answer }] of exercise.mistakes.entries()) {
    const { status, mistake } = await grade(exercise, answer);
    if (status === "correct") faults.push(`${named(index)} passes as the solution. ${remedy}`);
    else if (mistake === undefined) faults.push(`${named(index)} gets no diagnosis.`);
    else if (mistake !== index) {
      faults.push(`${named(index)} is hidden by ${named(mistake)}. ${remedy}`);
    }
  }
  return faults;
}

/** Two solutions may have one text, and differ in what they close over. */
function resultsOf(exercise: Exercise): unknown[] {
  if (!wantsFunction(exercise)) return [];
  return [...exercise.cases ?? [], ...randomInputs(exercise)]
    .map((input) => exercise.solution(...structuredClone(input)));
}

function gistOf(definition: object): string {
  const asText = (_: string, value: unknown) =>
    /function|bigint/.test(typeof value) ? `${value}` : value;
  return JSON.stringify(definition, asText);
}

async function run({ source }: Cell): Promise<void> {
  const code = joined(source);
  if (/\bDeno\.\w/.test(code)) found.warnings.push(`cell ${cell + 1}: Deno ${JUPYTER_ONLY}`);
  printer = new Printer();
  found.outputs[cell] = printer.outputs;
  printer.value(await repl.run(`${cell}`, code));

  const own = found.exercises.filter((use) => use.cell === cell && use.gist);
  if (new Set(own.map(({ entry }) => entry.name)).size > 1) {
    found.warnings.push(`cell ${cell + 1}: the site counts one exercise a cell. Split this one.`);
  }
  const solved = own.length === 1 && withPrintedSolution(code, cells[cell + 1]);
  if (!solved) return;
  printer = new Printer();
  verdicts.clear();
  isTrial = true;
  const cause = await repl.run("solution", solved.code).then(() => "", (error) => ` ${error}`);
  if (verdicts.get(own[0].entry.name) !== "correct") {
    own[0].faults.push(`The folded solution under it does not pass as ${solved.answer}.${cause}`);
  }
  isTrial = false;
}

// Deno's own stacks leave out the address by which the kernel finds a cell's line.
type Frame = { getScriptNameOrSourceURL(): string; getLineNumber(): number };
const placeOf = (frame: Frame) => `${frame.getScriptNameOrSourceURL()}:${frame.getLineNumber()}`;
Object.assign(Error, {
  prepareStackTrace: (_: Error, frames: Frame[]) => frames.map(placeOf).join("\n"),
});
setFileStore(scratchFiles((read) => found.reads.push(read)));
capture(() => printer);
// Not from the outputs, since the printer drops those past its limit.
setSink((bundle, place) => {
  const shown = bundle[VERDICT_TYPE] as { exercise: string; verdict: string } | undefined;
  if (shown) verdicts.set(shown.exercise, shown.verdict);
  printer.display(bundle, place?.id);
});

for (; cell < cells.length; cell++) {
  if (cells[cell].cell_type !== "code" || hasTag(cells[cell], "needs-deno")) continue;
  // It would answer the exercises below it, and may not be handed out.
  if (hasTag(cells[cell], "solution")) continue;
  const place = `, cell ${cell + 1}`;
  tell({ place });
  await run(cells[cell]).catch((error) => {
    const { name, message, places } = repl.explain(error);
    if (hasTag(cells[cell], "raises-exception")) return printer.print("stderr", [message]);
    const line = places.length > 0 ? `, line ${places.at(-1)!.line}` : "";
    tell({ place: place + line, failure: name === "Error" ? message : `${name}: ${message}` });
    Deno.exit(0);
  });
}
tell({ found });
Deno.exit(0);
