// What the learner has done, in the browser's storage. docs/site.md describes the format. Each
// record has a key of its own, so that two tabs never write over each other's.

/** Pages on disk may share their storage with every other such page. */
const PREFIX = "confusion-lab/v1/";

/** The learner's version of a lesson's cell, or a cell of their own. */
export interface Edit {
  source: string;
  /** The lesson's version, when the learner first changed it. */
  original?: string;
  /** In a cell of their own: the key of the lesson's cell that it follows. */
  after?: string;
  /** When it was last typed in, in milliseconds since 1970. */
  time?: number;
}

export interface Records {
  cell: Edit;
  exercise: { verdict: "correct" | "wrong"; mistake?: number; passed: boolean };
  quiz: { choice: number; right: boolean };
  /** The last run of an edited cell: what its check said, or that it never ended. */
  run: { source: string; said?: string; isUnfinished?: boolean };
}

export const KINDS: readonly (keyof Records)[] = ["cell", "exercise", "quiz", "run"];

export type Store = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** The records of one lesson. What the storage refuses is kept until the page is closed. */
export class Answers {
  #unsaved = new Map<string, string | null>();

  /** `store` is a function, because even looking at a blocked `localStorage` throws. */
  constructor(
    readonly lesson: string,
    private store: () => Store,
    private onRefusal: (error: unknown) => void = () => {},
  ) {}

  /** The names of all lessons that have records. */
  static lessons(store: Store): string[] {
    const names = keysOf(store).filter((key) => key.startsWith(PREFIX));
    return [...new Set(names.map((key) => key.slice(PREFIX.length).split("/")[0]))].sort();
  }

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  /** All records of a kind, in the order of their names. */
  all<Kind extends keyof Records>(kind: Kind): Map<string, Records[Kind]> {
    const start = this.#key(kind, "");
    const keys = [...this.#attempt(keysOf) ?? [], ...this.#unsaved.keys()];
    const names = keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
    return new Map(
      names.sort().flatMap((name) => {
        const record = this.get(kind, name);
        return record ? [[name, record]] : [];
      }),
    );
  }

  get<Kind extends keyof Records>(kind: Kind, name: string): Records[Kind] | undefined {
    const key = this.#key(kind, name);
    const text = this.#unsaved.has(key)
      ? this.#unsaved.get(key)
      : this.#attempt((store) => store.getItem(key));
    if (!text) return undefined;
    try {
      const record = JSON.parse(text);
      if (kind !== "cell" || typeof record.source === "string") return record ?? undefined;
    } catch { /* Damaged. If it was code, the learner may still make something of it. */ }
    return kind === "cell" ? { source: text } as Records[Kind] : undefined;
  }

  /** Without a record, removes it. */
  set<Kind extends keyof Records>(kind: Kind, name: string, record?: Records[Kind]): void {
    this.#unsaved.set(this.#key(kind, name), record ? JSON.stringify(record) : null);
    // Those that were refused before are tried again, as there may be room by now.
    for (const [key, text] of this.#unsaved) {
      this.#attempt((store) => {
        if (text === null) store.removeItem(key);
        else store.setItem(key, text);
        this.#unsaved.delete(key);
      });
    }
  }

  clear(): void {
    for (const kind of KINDS) {
      for (const name of this.all(kind).keys()) this.set(kind, name);
    }
  }

  #key(kind: string, name: string): string {
    return `${PREFIX}${this.lesson}/${kind}/${name}`;
  }

  #attempt<T>(action: (store: Store) => T): T | undefined {
    try {
      return action(this.store());
    } catch (error) {
      this.onRefusal(error);
    }
  }
}

function keysOf(store: Store): string[] {
  return Array.from({ length: store.length }, (_, index) => store.key(index)!);
}
