// Samples that have several labels, and masks that have a label for each pixel.
import { describe } from "../../text/format.ts";
import type { MultilabelInput, NumberedTags, TagsInput } from "../14_multilabel.ts";
import type { Mask } from "../15_segmentation.ts";
import { compareLabels, type Label } from "../label.ts";
import { checkAmounts } from "./amounts.ts";
import { BadType, BadValue, checkList, checkNamed, checkSameLength, isList } from "./door.ts";
import { checkLabels, columnLabels, indexOfLabel } from "./labels.ts";

/** Reads either way to say which labels a sample has: a 0 or 1 for each label, or its tags. */
export function readTags(input: MultilabelInput | TagsInput): NumberedTags {
  checkNamed(input, ["actual", "predicted", "labels", "weights"]);
  checkSameLength({ actual: input.actual, predicted: input.predicted });
  const weights = checkAmounts(input, input.actual), [first] = Array.from<unknown>(input.actual);
  if (!isList(first) && !(first instanceof Set)) {
    throw new BadType(
      `actual[0] is ${describe(first)}, but must be a list of tags, or a row with a 0 or 1 for ` +
        "each label. For one label per sample, use confusionMatrix.",
    );
  }
  const all = Array.from<unknown>(input.actual).concat(Array.from<unknown>(input.predicted));
  const areTags = all.every((row) =>
    row instanceof Set || (Array.isArray(row) && row.every((tag) => typeof tag === "string"))
  );
  const tagsOf = (row: unknown): Label[] => [...new Set(row as Label[])];
  const labels = !areTags
    ? columnLabels((first as unknown[]).length, input.labels)
    : input.labels
    ? checkLabels(input.labels)
    : checkLabels(tagsOf(all.flatMap(tagsOf)).sort(compareLabels), "the tags");
  const columnOf = new Map(labels.map((label, column) => [label, column]));
  const columnsOf = (row: unknown, place: string): number[] =>
    areTags
      ? tagsOf(row).map((tag) =>
        columnOf.get(tag) ?? indexOfLabel(`a tag of ${place}`, tag, labels)
      )
      : columnsMarked(row, place, labels.length);
  const [actual, predicted] = (["actual", "predicted"] as const).map((name) => {
    const starts = [0], tags: number[] = [];
    for (let i = 0; i < input[name].length; i++) {
      starts.push(tags.push(...columnsOf(input[name][i], `${name}[${i}]`)));
    }
    return { starts, tags };
  });
  return { labels, actual, predicted, weights };
}

function columnsMarked(row: unknown, place: string, width: number): number[] {
  if (!isList(row) || row.length !== width) {
    const found = isList(row) ? `has length ${row.length}` : `is ${describe(row)}`;
    throw new BadValue(
      `${place} ${found}, but actual[0] has length ${width}. Every row needs a 0 or 1 for each ` +
        "label. Tags that are numbers go in a Set, as in new Set([3, 7]).",
    );
  }
  const columns: number[] = [];
  for (let column = 0; column < width; column++) {
    if (row[column] === 1 || row[column] === true) columns.push(column);
    else if (row[column] !== 0 && row[column] !== false) {
      throw new BadType(
        `${place}[${column}] is ${describe(row[column])}, but must be 0, 1, false or true. ` +
          "If these are scores, use rows.map((row) => classify(row)).",
      );
    }
  }
  return columns;
}

/** A row of true labels and the model's row beside it. `path` is its place, as in "[2][0]". */
interface PixelRow {
  path: string;
  actual: ArrayLike<unknown>;
  predicted: ArrayLike<unknown>;
}

/** One image's two masks, checked, row by row. A flat mask is a single row. */
export function pixelRows(path: string, actual: Mask, predicted: Mask): PixelRow[] {
  checkList(`actual${path}`, actual);
  checkList(`predicted${path}`, predicted);
  if (isList(actual[0]) !== isList(predicted[0])) {
    [actual, predicted] = [
      flatten(`actual${path}`, actual),
      flatten(`predicted${path}`, predicted),
    ];
  }
  checkShape(path, actual, predicted);
  if (!isList(actual[0])) return [{ path, actual, predicted }];

  const [truths, answers] = [actual, predicted] as ArrayLike<ArrayLike<Label>>[];
  checkRectangle(`actual${path}`, truths);
  checkRectangle(`predicted${path}`, answers);
  checkShape(`${path}[0]`, truths[0], answers[0]);
  return Array.from(
    truths,
    (row, i) => ({ path: `${path}[${i}]`, actual: row, predicted: answers[i] }),
  );
}

function checkShape(path: string, actual: Mask, predicted: Mask): void {
  if (actual.length === predicted.length && actual.length > 0) return;
  throw new BadValue(
    `actual${path} has length ${actual.length} and predicted${path} has length ` +
      `${predicted.length}. An image's two masks need the same shape, and at least one pixel.`,
  );
}

function checkRectangle(name: string, rows: ArrayLike<ArrayLike<Label>>): void {
  for (let i = 1; i < rows.length; i++) {
    if (isList(rows[i]) && rows[i].length === rows[0].length) continue;
    throw new BadValue(
      `${name}[${i}] is not a row of ${rows[0].length} pixels, as ${name}[0] is. ` +
        "All rows of a mask need the same length.",
    );
  }
}

function flatten(name: string, mask: Mask): ArrayLike<Label> {
  if (!isList(mask[0])) return mask as ArrayLike<Label>;
  const rows = mask as ArrayLike<ArrayLike<Label>>;
  checkRectangle(name, rows);
  return Array.from(rows, (row) => Array.from(row)).flat();
}
