import { inspect } from "../../host/runtime.ts";

/** Wide enough for single precision, and for sums taken in another order. */
const ROUNDING_ERROR = 1e-6;
const LONGEST_WRITTEN = 400;

/** The items of an array or a typed array. */
export function itemsOf(value: unknown): unknown[] | undefined {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? Array.from(value as ArrayLike<unknown>) : undefined;
}

/** Whether two results are the same. NaN is NaN, -0 is 0, and a typed array is a list. */
export function agree(
  given: unknown,
  wanted: unknown,
  near: (given: number, wanted: number) => boolean = nearlyEqual,
): boolean {
  if (Object.is(given, wanted)) return true;
  if (typeof wanted === "number") return typeof given === "number" && near(given, wanted);
  if (!isObject(given) || !isObject(wanted)) return false;
  if (itemsOf(given)?.length !== itemsOf(wanted)?.length) return false;
  return Object.keys({ ...given, ...wanted }).every((key) => agree(given[key], wanted[key], near));
}

/** Whether two numbers differ by no more than the computer's own rounding. */
export function nearlyEqual(given: number, wanted: number): boolean {
  return Number.isFinite(wanted) &&
    Math.abs(given - wanted) <= ROUNDING_ERROR * Math.max(1, Math.abs(wanted));
}

/** How many decimals a number was typed with. A computed fraction has all that there are. */
export function decimalsOf(value: number): number {
  let decimals = 0;
  while (decimals < 12 && Math.abs(Number(value.toFixed(decimals)) - value) > 1e-13) decimals++;
  return decimals;
}

/** What sort of thing a value is, in a beginner's words. */
export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (itemsOf(value)) return "a list";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "true or false";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

/** A value as a programmer would type it, with long fractions cut short. */
export function written(value: unknown, decimals = 4): string {
  const text = inspect(value, 4)
    // 0.024999999999999994 is 0.025 but for rounding, and must not be cut to 0.0249.
    .replace(/\d+\.\d{14,}(?![\de])/g, (long) => String(Number(Number(long).toPrecision(13))))
    .replace(new RegExp(`(\\.\\d{${decimals}})\\d+(?![\\de])`, "g"), "$1…");
  return text.length > LONGEST_WRITTEN ? `${text.slice(0, LONGEST_WRITTEN)}…` : text;
}

export function writtenCall(name: string, input: unknown[]): string {
  return `${name}(${input.map((one) => written(one)).join(", ")})`;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
