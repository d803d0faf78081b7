// The table of options as the page's controls: how they change, and how the page speaks of them.
import { type Finding, inWords, type Remedy } from "../../../lib/data/findings.ts";
import { MAX_MODELS } from "../../../lib/data/limits.ts";
import { type Option, OPTIONS, type Options as Flags } from "../../../lib/data/options.ts";
import { ordinal } from "../../../lib/data/wording.ts";

/** The files, and what the user has set. Whatever is absent is left to the reader. */
export interface Options extends Omit<Flags, "truth" | "chooseOn">, Record<string, unknown> {
  first?: File;
  chooseOn?: File;
  truth?: File;
}

/** The options that hold the models' files: "first", "second" and so on. */
const MODELS = Array.from({ length: MAX_MODELS }, (_, i) => ordinal(i));

/** The command takes these as arguments, so the table has no rows. The form shows only the second. */
const MODEL: Option = {
  kind: "file",
  label: "Second file",
  help: "If the new model's answers are in a file of their own.",
  clears: ["against"],
};

/** Every control, by its option. */
export const CONTROLS: Record<string, Option> = {
  ...OPTIONS,
  ...Object.fromEntries(MODELS.map((name) => [name, MODEL])),
};

/** The models' files, and the other options. */
export function modelsIn(options: Options): [File[], Options] {
  const others = Object.entries(options).filter(([name]) => !MODELS.includes(name));
  return [MODELS.flatMap((name) => options[name] as File ?? []), Object.fromEntries(others)];
}

/** The reverse of {@linkcode modelsIn}. */
export function asModels(files: File[]): Options {
  return Object.fromEntries(files.map((file, i) => [MODELS[i], file]));
}

export const isColumn = (name: string): boolean => CONTROLS[name].kind.startsWith("column");

/** Whether two values of an option say the same. */
export function isSame(a: unknown, b: unknown): boolean {
  return a instanceof File ? a === b : JSON.stringify(a) === JSON.stringify(b);
}

/** The option of the file that has this option's column. */
export function fileOf(name: string, options: Options): string {
  const { of = "" } = CONTROLS[name];
  return of in options ? of : "first";
}

/** The options with one of them set, or left out if `value` is undefined. */
export function withOption(options: Options, name: string, value: unknown): Options {
  const next = { ...options, [name]: value };
  const ownsColumn = (one: string): boolean =>
    isColumn(one) && !CONTROLS[one].isShared && fileOf(one, options) === fileOf(name, options);
  const isRival = (one: string): boolean =>
    one !== name && [one, name].every(ownsColumn) && [value].flat().includes(options[one]);
  const { clears = [] } = CONTROLS[name];
  const gone = value === undefined ? [name] : [...clears, ...Object.keys(options).filter(isRival)];
  for (const one of gone) delete next[one];
  return next;
}

/** The options once one of a remedy's values has been taken. */
export function withRemedy(options: Options, remedy: Remedy, value?: unknown): Options {
  const changes = { [remedy.option]: remedy.omit ? undefined : value, ...remedy.also };
  return Object.entries(changes).reduce(added, options);
}

/** A list or a set of pairs keeps the earlier answers. */
function added(options: Options, [name, value]: [string, unknown]): Options {
  const { kind } = CONTROLS[name], before = options[name];
  if (value && kind === "pairs") value = Object.assign({}, before, value);
  if (value !== undefined && kind === "list") value = [...new Set([before ?? [], value].flat())];
  return withOption(options, name, value);
}

/** What was found and where, without the remedies. */
export function causeOf(finding: Finding): string {
  return inWords({ ...finding, remedies: [] });
}

/** A finding in the page's words, which name controls. */
export function withControls(finding: Finding): string {
  const advice = (finding.remedies ?? []).map(({ purpose, option, values, omit, also = {} }) => {
    const first = omit ? `clear “${CONTROLS[option].label}”` : actionOf(option, values);
    const further = Object.entries(also).map(([option, value]) => actionOf(option, [value]));
    return `To ${purpose}, ${[first, ...further].join(" and ")}.`;
  });
  return [causeOf(finding), ...advice].join(" ");
}

/** A value as the page writes it. */
export function textOf({ kind, choices = {} }: Option, value: unknown): string {
  const parts = kind === "pairs"
    ? Object.entries(value!).map(([from, to]) => `“${from}” means “${to}”`)
    : [value].flat().map(String).map((one) => Object.hasOwn(choices, one) ? choices[one] : one);
  return parts.join(", ");
}

function actionOf(option: string, values?: readonly unknown[]): string {
  const control = CONTROLS[option], { kind } = control, name = `“${control.label}”`;
  if (kind === "tick") return `tick ${name}`;
  if (!values) return `use ${name}`;
  const texts = values.slice(0, 4).map((value) => textOf(control, value));
  const some = kind === "pairs" || kind === "number"
    ? texts.join(" or ")
    : `“${texts.join("” or “")}”`;
  return kind === "list" || kind === "pairs" ? `add ${some} to ${name}` : `set ${name} to ${some}`;
}
