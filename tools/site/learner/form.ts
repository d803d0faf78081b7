/// <reference lib="dom" />
import { element } from "./dom.ts";

/** What stands in for a cell's code while the code is hidden. */
export interface Form {
  readonly dom: HTMLElement;
  /** Shows what the code now says. */
  update(): void;
  /** Takes a file that was dropped on the page, and says whether it had a use for it. */
  takeFile?(name: string): boolean;
}

/** What a form asks of its cell. */
export interface FormHost {
  readonly source: string;
  write(source: string): void;
  run(): void;
  /** The names of a table's columns. It rejects with the reader's refusal. */
  columnsOf(path: string): Promise<string[]>;
}

/** Where a form says what is wrong, to a screen reader too. */
export function faultLine(): HTMLElement {
  const line = element("p", { className: "fault" });
  line.setAttribute("role", "alert");
  return line;
}
