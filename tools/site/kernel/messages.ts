// What the page and the kernel ask of each other. Comlink carries the calls.
import type { Output } from "../../notebooks/notebook.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The part of a check's output that is meant for programs. */
export const VERDICT_TYPE = "application/vnd.confusion.verdict+json";

export interface KernelCalls {
  run(cell: string, source: string): Promise<Outcome>;
  /** The names of a table's columns, read beside whatever is running. */
  columnsOf(path: string): Promise<string[]>;
}

/** The page keeps the files, since a Worker started from a page on disk may have no storage. */
export interface PageCalls {
  /** `place` counts a run's outputs. At a place that is taken, text adds on and all else replaces. */
  show(cell: string, output: Output, place: number): void;
  fail(cell: string, failure: Failure): void;
  /** Paths are relative to the notebooks' folder. Gives nothing if there is no such file. */
  read(path: string): Promise<Bytes | undefined>;
  list(folder: string): Promise<string[]>;
  /** Without bytes, removes the file. */
  write(path: string, bytes?: Bytes): Promise<void>;
}

/** An error, as a learner needs it. */
export interface Failure {
  name: string;
  message: string;
  /** Where it arose. If that is in another cell's function, then also where this cell called it. */
  places: { cell: string; line: number; code: string }[];
  /** Whether a check has told of it already, so that only its place is news. */
  isCaught?: boolean;
}

/** How a run ended, and what it did to the names that cells share. */
export interface Outcome {
  succeeded: boolean;
  /** Those that it declared, assigned, or changed something inside. */
  changed: string[];
  /** Those of them that hold something, such as a random generator, which any use may change. */
  opaque: string[];
}
