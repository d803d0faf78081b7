// The table of options as the page's controls: how they change, and how the page speaks of them.
import { type Finding, inWords, type Remedy } from "../../../lib/data/findings.ts";
import { MAX_MODELS } from "../../../lib/data/limits.ts";
import {
  type Option,
  OPTION_GROUPS,
  OPTIONS,
  type Options as Flags,
} from "../../../lib/data/options.ts";
import { ordinal } from "../../../lib/data/wording.ts";

/** What the user has set. Whatever is absent is left to the reader. */
export interface Options extends Omit<Flags, "truth" | "chooseOn"> {
  chooseOn?: File;
  truth?: File;
  second?: File;
}

/** The command takes the second file as an argument, so the table has no row for it. */
const SECOND: Option = {
  kind: "file",
  label: "Second file",
  help: "If the new model's answers are in a file of their own.",
  clears: ["against"],
};

/** The options that hold the files of the models after the first. Only the second has a control. */
export const MODELS: string[] = Array.from({ length: MAX_MODELS - 1 }, (_, i) => ordinal(i + 1));

/** Every control, by its option. */
export const CONTROLS: Record<string, Option> = {
  ...OPTIONS,
  ...Object.fromEntries(MODELS.map((name) => [name, SECOND])),
};

/** The files of the models after the first, and the other options. */
export function modelsIn(options: Options): [File[], Omit<Options, "second">] {
  const others = Object.entries(options).filter(([name]) => !MODELS.includes(name));
  return [MODELS.flatMap((name) => Reflect.get(options, name) ?? []), Object.fromEntries(others)];
}

/** The reverse of {@linkcode modelsIn}. */
export function asModels(files: File[]): Options {
  return Object.fromEntries(files.map((file, i) => [MODELS[i], file]));
}

/** The form's controls, by heading. The threshold stands above the report, with a slider. */
export const FORM: [title: string, names: string[]][] = Object.entries(OPTION_GROUPS).map((
  [title, options],
) => [
  title,
  Object.keys(options).filter((name) => name !== "threshold")
    .flatMap((name) => name === "against" ? ["second", name] : name),
]);

/** Whether two values of an option say the same. */
export function isSame(a: unknown, b: unknown): boolean {
  return a instanceof File ? a === b : JSON.stringify(a) === JSON.stringify(b);
}

/** Which file has an option's column: "file" for the first, or else the further file's option. */
export function fileOf(name: string, options: Options): string {
  const { of = "" } = CONTROLS[name];
  return of in options ? of : "file";
}

/** The options with one of them set, or left out if `value` is undefined. */
export function withOption(options: Options, name: string, value: unknown): Options {
  const next: Record<string, unknown> = { ...options, [name]: value };
  if (value !== undefined) {
    for (const other of CONTROLS[name].clears ?? []) delete next[other];
    const ownsColumn = (one: string): boolean =>
      CONTROLS[one].kind.startsWith("column") && !CONTROLS[one].isShared &&
      fileOf(one, options) === fileOf(name, options);
    const rivals = ownsColumn(name) ? Object.keys(next).filter(ownsColumn) : [];
    for (const other of rivals) {
      if (other !== name && [value].flat<unknown[]>().includes(next[other])) delete next[other];
    }
  }
  return Object.fromEntries(Object.entries(next).filter(([, one]) => one !== undefined));
}

/** The options once one of a remedy's values has been taken. */
export function withRemedy(
  options: Options,
  { option, omit, also }: Remedy,
  value?: unknown,
): Options {
  const changes = Object.entries({ [option]: omit ? undefined : value, ...also });
  return changes.reduce(added, options);
}

/** A list or a set of pairs keeps the earlier answers. */
function added(options: Options, [name, value]: [string, unknown]): Options {
  const { kind } = CONTROLS[name], before = Reflect.get(options, name);
  if (value === undefined) return withOption(options, name, value);
  if (kind === "pairs") return withOption(options, name, { ...before, ...value as object });
  if (kind !== "list") return withOption(options, name, value);
  return withOption(options, name, [...new Set([...before ?? [], ...[value].flat()])]);
}

/** What was found and where, without the remedies. */
export function causeOf(finding: Finding): string {
  return inWords({ ...finding, remedies: [] });
}

/** A finding in the page's words, which name controls. */
export function withControls(finding: Finding): string {
  const advice = (finding.remedies ?? []).map((one) => `To ${one.purpose}, ${actionOf(one)}.`);
  return [causeOf(finding), ...advice].join(" ");
}

/** A value as the page writes it. */
export function textOf({ kind, choices }: Option, value: unknown): string {
  if (kind === "pairs") {
    return Object.entries(value!).map(([from, to]) => `“${from}” means “${to}”`).join(", ");
  }
  return [value].flat().map((one) =>
    Object.hasOwn(choices ?? {}, `${one}`) ? choices![`${one}`] : one
  ).join(", ");
}

function actionOf({ option, values, omit, also = {} }: Remedy): string {
  const control = CONTROLS[option], { kind } = control, name = `“${control.label}”`;
  const further = Object.entries(also).map(([option, value]) =>
    ` and ${actionOf({ purpose: "", option, values: [value] })}`
  ).join("");
  if (omit) return `clear ${name}${further}`;
  if (kind === "tick") return `tick ${name}${further}`;
  if (!values) return `use ${name}${further}`;
  const some = values.slice(0, 4).map((value) =>
    kind === "pairs" || kind === "number" ? textOf(control, value) : `“${textOf(control, value)}”`
  ).join(" or ");
  return (kind === "list" || kind === "pairs"
    ? `add ${some} to ${name}`
    : `set ${name} to ${some}`) + further;
}
