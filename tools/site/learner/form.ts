/// <reference lib="dom" />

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
