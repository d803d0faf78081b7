// Values that may not be what they seem. The reader of predictions and `trainingSet` both ask here.
import type { Label } from "../metrics/label.ts";

/** The groups of values that `fold` makes equal. By default it takes away letter case. */
export function twinsAmong<T extends Label>(
  values: Iterable<T>,
  fold = (text: string): string => text.trim().normalize().toLowerCase(),
): T[][] {
  return [...Map.groupBy(values, (value) => fold(String(value))).values()]
    .filter((twins) => twins.length > 1);
}

/** Weka writes "1:?". */
const SIGN_FOR_UNKNOWN = /^(\d+:)?[.?_*/…–—-]*$/;
const WORD_FOR_UNKNOWN = /^(#?n\/?a|nan|null|[+-]?inf(inity)?)$/i;
/** Surveys use the nines, PyTorch ignores -100, and image masks ignore 255. */
const NUMBER_FOR_UNKNOWN = /^(-?9{2,}|-100|255)(\.0+)?$/;

/** Those of a column's different values that look like a mark for "unknown", as "?" and -999 do. */
export function unknownMarks<T extends Label>(values: readonly T[]): T[] {
  const texts = values.map((value) => String(value).trim());
  // Beside "+" a "-" is a result, and beside "," a "?" is punctuation.
  const areSignsClasses = texts.some((text) => /^[+,!;:]+$/.test(text));
  let low = Infinity, high = -Infinity;
  for (const text of texts) {
    if (text === "" || NUMBER_FOR_UNKNOWN.test(text) || !Number.isFinite(+text)) continue;
    low = Math.min(low, +text);
    high = Math.max(high, +text);
  }
  // Among the classes 0 to 999, or temperatures of -120 to 30, such a number is only a number.
  const standsApart = (number: number): boolean =>
    number < 0 ? low >= 0 || low - number > high - low : high > low && number - high > high - low;
  return values.filter((_, i) =>
    (SIGN_FOR_UNKNOWN.test(texts[i]) && !areSignsClasses) || WORD_FOR_UNKNOWN.test(texts[i]) ||
    (NUMBER_FOR_UNKNOWN.test(texts[i]) && standsApart(+texts[i]))
  );
}

/** docs/files.md lists these. */
const CLUSTER_NAME =
  /^(id|(patient|participant|subject|person|user|customer|speaker|item)(id)?|(sample|case|doc|document|question|example)id)$/;

/** Whether a column's name plainly means the item or the person that a row is about. */
export function isClusterName(name: string): boolean {
  return CLUSTER_NAME.test(name.toLowerCase().replace(/[\s_.-]/g, ""));
}

/** Whether such a column ties rows together: it has at least ten values, and repeats some. */
export function formsClusters(differentValues: number, rowsWithValue: number): boolean {
  return differentValues >= 10 && differentValues < rowsWithValue;
}
