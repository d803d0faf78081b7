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
  constructor(caller: string, finding: Finding) {
    super(`${caller}: ${inWords(finding)}`);
    this.finding = finding;
  }
}
