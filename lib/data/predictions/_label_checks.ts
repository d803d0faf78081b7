// What must not become a class unless the user lists it: scores, lists, and near twins.
import { compareLabels, type Label } from "../../metrics/mod.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Remedy } from "../findings.ts";
import { isNumber, parseNumber } from "../reader/cells.ts";
import { columnName, type Grid, nameOrNumber, note, type Objections } from "../reader/grid.ts";
import { AS_ABSTENTIONS, NO_ANSWER } from "./_coder.ts";
import type { Samples } from "./_samples.ts";
import { BROKEN_LIST } from "./_tag_lists.ts";

/** The remedy for whatever really is a class. */
export const AS_CLASSES: Remedy = { purpose: "list them as classes anyway", option: "labels" };

/** The different texts of a column, and where each first stands. */
export interface Spelt {
  column: number;
  places: Map<string, number>;
}

/** The texts that a column's rows have. An abstention is none. */
export function firstPlaces(samples: Samples, column: number): Spelt {
  const { codes, texts } = samples.labels.get(column)!;
  const isSeen = new Uint8Array(texts.length), places = new Map<string, number>();
  for (let row = 0; row < codes.length && places.size < texts.length; row++) {
    const text = texts[codes[row]];
    if (!isSeen[codes[row]] && !places.has(text)) places.set(text, samples.places[row]);
    isSeen[codes[row]] = 1;
  }
  places.delete(NO_ANSWER);
  return { column, places };
}

/** The texts of the label columns, the truth first. */
export class Spellings {
  readonly texts: string[];

  constructor(readonly grid: Grid, readonly columns: Spelt[], readonly objections: Objections) {
    this.texts = [...new Set(columns.flatMap(({ places }) => [...places.keys()]))];
  }

  /** The remedy for a text that only a model gave. */
  ifAnswer(text: string): Remedy[] {
    return this.columns[0].places.has(text) ? [] : [AS_ABSTENTIONS];
  }

  /** The place of a text, and a sentence about it that goes on with `rest`. */
  about(text: string, rest: string): { at: number; column: number; reason: string } {
    const { column, places } = this.columns.find(({ places }) => places.has(text))!;
    const reason = `${columnName(this.grid, column)} is ${quote(text)}, ${rest}`;
    return { at: places.get(text)!, column, reason };
  }
}

/** Lists and objects as JSON, Python, R, Spark and PostgreSQL print them, but not "[CLS]". */
export const NESTED =
  /^(?:[[{]\s*(?:["'[{\]}]|[-+.\d]|true\b|false\b|null\b|[^,\]}]*,).*|\(\s*["'].*|c\(.*)(?<=[\]})])$/is;
/** The classes that pandas' and R's `cut` make look like lists of two. */
const INTERVAL = /^(\([^,]*,[^,]*\]|\[[^,]*,[^,]*\))$/;
const NUMBERS = /^\[[-+\d.e,\s]*\.[-+\d.e,\s]*\]$/;

/** Refuses lists, objects and fractions. */
export function refuseNonLabels(spellings: Spellings, areTags = false): void {
  const { grid, columns, texts, objections } = spellings, known = new Set(texts);
  const isTags = (text: string): boolean => {
    const parts = text.split(/\s*[|;,]\s*/);
    return new Set(parts).size > 1 && !isNumber(text) && parts.every((part) => known.has(part));
  };
  const hasIntervals = texts.some((text) => INTERVAL.test(text));
  const list = texts.find((text) =>
    (!hasIntervals && NESTED.test(text)) || isTags(text) || (areTags && BROKEN_LIST.test(text))
  );
  if (list !== undefined) {
    const areScores = NUMBERS.test(list.slice(0, 200).replace(/\]?$/, "]"));
    const remedy = areScores
      ? { purpose: "name a column for each class's score", option: "scores" }
      : { purpose: "read each cell as several tags", option: "multilabel", values: [true] };
    objections.add({
      code: "list-as-label",
      ...spellings.about(
        list,
        areTags
          ? "which is no single tag. Write whole, flat lists of tags, and all of them in one way."
          : "and lists are not labels. Write one row and one class for each sample.",
      ),
      remedies: [remedy, ...spellings.ifAnswer(list), AS_CLASSES],
    });
  }
  for (const [i, { places }] of columns.entries()) {
    const own = [...places.keys()];
    const fraction = own.every(isNumber) ? own.find((text) => parseNumber(text) % 1) : undefined;
    if (fraction === undefined) continue;
    // Percentages such as "10%" and "50%" may name classes, if the truth has them too.
    if (fraction.endsWith("%") && own.every((text) => columns[0].places.has(text))) continue;
    const isComparison = columns.length > 2;
    const advice = i > 0 && isComparison ? " Turn scores into classes first." : "";
    const values = [nameOrNumber(grid, columns[i].column)];
    const asScores = { purpose: "read the column as scores", option: "score", values };
    objections.add({
      code: "fraction-as-label",
      ...spellings.about(fraction, `and a fraction is not a label.${advice}`),
      remedies: [...i > 0 && !isComparison ? [asScores] : [], AS_CLASSES],
    });
  }
}

/** Refuses classes that differ only by case, and columns that share none. Notes lookalikes. */
export function checkClasses(
  spellings: Spellings,
  labels: Label[],
  labelOf: (text: string) => Label,
  keepsCase: boolean,
): void {
  const { grid, objections, columns: [truth, ...others] } = spellings;
  const twinsBy = (look: (text: string) => string): string[][] =>
    [...Map.groupBy(labels.filter((label) => typeof label === "string"), look).values()]
      .filter((alike) => alike.length > 1);
  const [cased, ...moreCased] = keepsCase ? [] : twinsBy((text) => text.toLowerCase());
  if (cased) {
    const more = moreCased.length > 0
      ? ` So do spellings of ${quoteSome(moreCased.map(([first]) => first))}.`
      : "";
    objections.add({
      code: "letter-case",
      ...spellings.about(
        cased[0],
        `which differs from ${quote(cased[1])} only by letter case.${more}`,
      ),
      remedies: [
        { purpose: "make them one class", option: "letterCase", values: ["merge"] },
        { purpose: "keep them apart", option: "letterCase", values: ["keep"] },
      ],
    });
  }

  const labelsIn = ({ places }: typeof truth): Set<Label> => new Set(places.keys().map(labelOf));
  const areBits = labels.every((label) => typeof label !== "string" && [0, 1].includes(+label));
  const stranger = others.find((other) =>
    other.places.size > 0 && labelsIn(other).isDisjointFrom(labelsIn(truth))
  );
  if (stranger && truth.places.size > 0 && !areBits && !objections.exist) {
    const [first, second] = [truth, stranger].map((one) =>
      `${columnName(grid, one.column)} (${quoteSome([...labelsIn(one)].sort(compareLabels), 4)})`
    );
    objections.add({
      code: "no-common-label",
      reason: `${first} and ${second} have no label in common. Check that these are the right ` +
        "columns, and that both name the classes alike.",
      remedies: [{ purpose: "read a label as another", option: "alias" }, {
        purpose: "list the classes, if every prediction is wrong",
        option: "labels",
      }],
    });
  }

  // Full-width letters, invisible characters, spacing and a last full stop are easy to overlook.
  const [alike] = twinsBy((text) => text.normalize("NFKC").replace(/[\s\p{Cf}]|\.$/gu, ""));
  if (!alike) return;
  const rest = `which looks like ${quote(alike[0])} but is a class of its own.`;
  const remedies = [{
    purpose: "make them one",
    option: "alias",
    values: [{ [alike[1]]: alike[0] }],
  }];
  note(grid, { code: "similar-labels", ...spellings.about(alike[1], rest), remedies });
}
