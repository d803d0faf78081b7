// An instructor's exercises, quizzes and files are known only by running the notebook.
import { dirname, join } from "node:path";
import type { Variant } from "../../lib/workshop/practice.ts";
import type { Cell, Output } from "../notebooks/notebook.ts";
import { ROOT, runProgram, scratchFolder, ToolError } from "../project.ts";
import type { CatalogueExercise, CatalogueQuiz } from "./catalogue.ts";
import type { Order } from "./questions.ts";

const PATIENCE_IN_SECONDS = 180;

/** An exercise or a quiz, as a cell uses it. */
export interface Use<Entry> {
  /** The cell's index. */
  cell: number;
  entry: Entry;
  /** Only of an instructor's own. It is equal for two uses of one definition. */
  gist?: string;
}

/** An exercise, and how it stood up to being tried. */
export interface ExerciseUse extends Use<CatalogueExercise> {
  /** What the answer in the cell got. */
  verdict: string;
  faults: string[];
  /** Only of an instructor's question with fresh numbers: its own faults, and what was ordered. */
  question?: { faults: string[]; variants: Variant[] };
}

/** What came of running a notebook from top to bottom, with every answer left blank. */
export interface Rehearsal {
  exercises: ExerciseUse[];
  quizzes: Use<CatalogueQuiz>[];
  /** By the index of each cell that ran. */
  outputs: Record<number, Output[]>;
  /** The files that were read, by their paths from the notebook. */
  reads: string[];
  /** What works in Jupyter only. */
  warnings: string[];
}

/**
 * In a process of its own, since a cell may loop for ever, or leave a timer running. Throws a
 * ToolError that names the cell, if the notebook does not run to its end.
 */
export async function rehearse(path: string, cells: Cell[], order?: Order): Promise<Rehearsal> {
  using scratch = scratchFolder();
  const file = join(scratch.path, "rehearsal.json");
  await Deno.writeTextFile(file, JSON.stringify({ cells, order }));
  const signal = AbortSignal.timeout(PATIENCE_IN_SECONDS * 1000);
  const script = join(import.meta.dirname!, "run_cells.ts");
  // A cell's own npm: import must not change the project's lock file.
  const argv = ["deno", "run", "-Aq", "--no-lock", "--config", join(ROOT, "deno.json"), script];
  const options = { cwd: dirname(path), env: { NO_COLOR: "1" }, signal };
  const { stderr } = await runProgram([...argv, file], options);
  const { found, place = "", failure }: Progress = JSON.parse(
    await Deno.readTextFile(file) || "{}",
  );
  if (found) return found;
  const cause = signal.aborted
    ? `it was still running after ${PATIENCE_IN_SECONDS} seconds`
    : `it ended the run. ${stderr.split("\n")[0]}`;
  throw new ToolError(`${path}${place}: ${failure ?? cause}`);
}

/** What that process writes into the file that held the cells. */
export type Progress = { place?: string; failure?: string; found?: Rehearsal };
