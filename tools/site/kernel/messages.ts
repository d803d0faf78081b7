// What the page and the kernel say to each other.
import type { Output } from "../../notebooks/notebook.ts";

/** The part of a check's output that is meant for programs. */
export const VERDICT_TYPE = "application/vnd.confusion.verdict+json";

/** A line of the code that a cell had when it ran. */
export interface Place {
  cell: string;
  line: number;
  code: string;
}

/** An error, as a learner needs it. */
export interface Failure {
  name: string;
  message: string;
  /** Where it arose. If that is in another cell's function, then also where this cell called it. */
  places: Place[];
  /** Whether a check has told of it already, so that only its place is news. */
  isCaught?: boolean;
}

/** What a run did to the names that cells share. */
export interface Effects {
  /** Those that it declared, assigned, or changed something inside. */
  changed: string[];
  /** Those of them that hold something, such as a random generator, which any use may change. */
  opaque: string[];
}

export interface Outcome extends Effects {
  succeeded: boolean;
}

/** Paths are relative to the notebooks' folder. */
export type FileRequest =
  | { action: "read" | "list" | "remove"; path: string }
  | { action: "write"; path: string; bytes: Uint8Array<ArrayBuffer> };

/** Nothing, if there is no such file. */
export type FileReply = Uint8Array<ArrayBuffer> | string[] | undefined;

export type ToKernel =
  | { type: "run"; cell: string; source: string }
  /** Answered through the port that comes with it: with the names, or with why there are none. */
  | { type: "columns"; path: string }
  | { type: "file"; id: number; reply?: FileReply; refusal?: string };

/** With `id`, an output replaces the earlier one of that id. */
export type Shown =
  | { type: "output"; cell: string; output: Output; id?: string }
  | { type: "failure"; cell: string; failure: Failure };

export type FromKernel =
  | Shown
  | { type: "finished"; outcome: Outcome }
  | { type: "file"; id: number; request: FileRequest };
