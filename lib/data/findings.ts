// Refusals and notes are data. Each host words them in its own terms: the library names options,
// the command names flags, and a page offers controls.

/** Where in its source something was found. */
export interface Place {
  /** The source, as the user named it. */
  source?: string;
  /** What `number` counts. */
  unit?: "line" | "row" | "record";
  /** Counted from 1. */
  number?: number;
}

/** An option that settles a finding. */
export interface Remedy {
  /** What it achieves, to follow the word "To": "leave such rows out". */
  purpose: string;
  /** The option's name in the library. */
  option: string;
  /** Values to choose from, if any are known. */
  values?: readonly unknown[];
  /** Further options that belong to the same remedy, such as `{ dropMissing: true }`. */
  also?: Readonly<Record<string, unknown>>;
  /** Whether the option is to be left out, not given. */
  omit?: boolean;
}

/** Something that the reader refused, decided or left out. */
export interface Finding {
  /** A stable name for its kind, such as `"dropped-missing"`. */
  code: string;
  /** What was found, and any advice that is no option. It names neither options nor the source. */
  reason: string;
  /** Where it was found. */
  place?: Place;
  /** The options that settle it. */
  remedies?: readonly Remedy[];
}

/** Something the reader decided or left out, which the user should know. */
export interface ReadingNote extends Finding {
  /** What happened, where, and which option would change it, in a sentence or two. */
  message: string;
}

/** How a host writes an option, with a value or without. */
export type Spelling = (option: string, value?: unknown) => string;

const asOption: Spelling = (option, value) =>
  value === undefined ? `\`${option}\`` : `\`${option}: ${JSON.stringify(value)}\``;

/** A finding in sentences: the place, the cause and the remedies. */
export function inWords({ place, reason, remedies = [] }: Finding, spell = asOption): string {
  const where = [place?.source, place?.number && `${place.unit} ${place.number}`].filter(Boolean);
  const advice = remedies.map(({ purpose, option, values = [undefined], also = {}, omit }) => {
    const choices = values.slice(0, 4).map((value) => spell(option, value)).join(" or ");
    const all = [choices, ...Object.entries(also).map((further) => spell(...further))];
    return `To ${purpose}, ${omit ? "leave out" : "give"} ${all.join(" and ")}.`;
  });
  const cause = where.length > 0 ? `${where.join(", ")}: ${reason}` : reason;
  return [place?.source ? cause : cause[0].toUpperCase() + cause.slice(1), ...advice].join(" ");
}

/** A source that cannot be read as it is, or not without further options. */
export class InputError extends Error {
  /** All that must be settled. */
  readonly findings: readonly Finding[];
  /** The first of those. */
  readonly finding: Finding;

  /** The message is the findings in words, one on each line. */
  constructor(found: Finding | readonly Finding[], options?: ErrorOptions) {
    const findings = [found].flat();
    super(findings.map((one) => inWords(one)).join("\n"), options);
    this.findings = findings;
    this.finding = findings[0];
  }
}

/** Options that are wrong whatever the source holds. */
export class OptionError extends TypeError {
  /** What is wrong, and the option that settles it. */
  readonly finding: Finding;

  /** `caller` is the function that was given the options. */
  constructor(caller: string, found: Finding) {
    super(`${caller}: ${inWords(found)}`);
    this.finding = found;
  }
}

/** What a finding is about: a source and, as in `{ ...grid, at, column }`, a row or a cell of it. */
export interface Subject {
  /** The source, as messages call it. */
  name?: string;
  unit?: Place["unit"];
  /** For a table that is made of several sources: where a row's cell really stands. */
  origin?(at: number, column: number): Required<Place>;
  at?: number;
  column?: number;
  /** The error behind a refusal. */
  cause?: unknown;
}

/** Remedies, of which any may be switched off: `isNested && remedy(...)`. */
export type Remedies = readonly (Remedy | false | undefined)[];

/** The remedy "To `purpose`, give `option`", with any values to choose from. */
export function remedy(purpose: string, option: string, ...values: readonly unknown[]): Remedy {
  return { purpose, option, ...values.length > 0 && { values } };
}

/** The remedy "To `purpose`, leave out `option`". */
export function omitting(purpose: string, option: string): Remedy {
  return { purpose, option, omit: true };
}

/** The remedy for a text that may stand for a gap. */
export function asMissing(text: string): Remedy {
  return remedy('read it as "no value"', "missing", [text]);
}

/** Where a source, one of its rows or one of its cells is. */
export function placeOf({ name, unit, origin, at, column }: Subject): Place {
  if (at === undefined) return { source: name };
  return origin && column !== undefined ? origin(at, column) : { source: name, unit, number: at };
}

/** A finding that is not yet a refusal or a note. */
export function finding(
  about: Subject,
  code: string,
  reason: string,
  ...offers: Remedies
): Finding {
  const remedies = offers.filter((one) => !!one);
  return { code, reason, ...remedies.length > 0 && { remedies }, place: placeOf(about) };
}

/** The error that refuses a source. */
export function refusal(...parts: Parameters<typeof finding>): InputError {
  const [{ cause }] = parts;
  return new InputError(finding(...parts), cause ? { cause } : undefined);
}

/** Adds a note to those of a source, unless there is one of its kind. */
export function note(
  about: Subject & { notes: ReadingNote[] },
  code: string,
  reason: string,
  ...remedies: Remedies
): void {
  if (about.notes.some((one) => one.code === code)) return;
  about.notes.push(asNote(finding(about, code, reason, ...remedies)));
}

/** A finding as a note. It leaves out the source, as reports travel. */
export function asNote({ place: { unit, number } = {}, ...rest }: Finding): ReadingNote {
  const found = number === undefined ? rest : { ...rest, place: { unit, number } };
  return { ...found, message: inWords(found) };
}

/** Gathers refusals, so that the user hears of all that must be settled at once. */
export class Objections {
  readonly #findings: Finding[] = [];

  /** No remedy will name one of the `unfit` options. */
  constructor(private readonly unfit: string[] = []) {}

  get exist(): boolean {
    return this.#findings.length > 0;
  }

  /** Takes what `refusal` takes. */
  add(...parts: Parameters<typeof finding>): void {
    this.include(finding(...parts));
  }

  /** Adds those findings that there are. */
  include(...findings: (Finding | undefined)[]): void {
    this.#findings.push(...findings.filter((one) => one !== undefined));
  }

  /** The action's result, or undefined if it refuses. */
  attempt<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.include(...error.findings);
    }
  }

  /** Refuses the source if there is any objection. */
  raise(): void {
    if (!this.exist) return;
    throw new InputError(this.#findings.map((found) => {
      const remedies = found.remedies?.filter(({ option }) => !this.unfit.includes(option));
      return { ...found, ...remedies && { remedies } };
    }));
  }
}
