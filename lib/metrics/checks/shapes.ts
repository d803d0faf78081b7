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
  const occurring = (): Label[] =>
    checkLabels(tagsOf(all.flatMap(tagsOf)).sort(compareLabels), "the tags");
  const labels = areTags
    ? checkLabels(input.labels ?? occurring())
    : columnLabels((first as unknown[]).length, input.labels);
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

/** One image's two masks as flat lists, and how to write the position of a pixel, as "[2][0][5]". */
export function readMasks(
  image: string,
  actual: Mask,
  predicted: Mask,
): Record<"actual" | "predicted", ArrayLike<Label>> & { placeOf: (pixel: number) => string } {
  checkList(`actual${image}`, actual);
  checkList(`predicted${image}`, predicted);
  const haveRows = isList(actual[0]) && isList(predicted[0]);
  if (haveRows) checkShape(image, actual, predicted);
  const truths = pixelsOf(`actual${image}`, actual);
  const answers = pixelsOf(`predicted${image}`, predicted);
  if (haveRows) checkShape(`${image}[0]`, actual[0] as Mask, predicted[0] as Mask);
  else checkShape(image, truths, answers);
  const width = truths.length / actual.length;
  const placeOf = (pixel: number): string =>
    haveRows ? `${image}[${Math.floor(pixel / width)}][${pixel % width}]` : `${image}[${pixel}]`;
  return { actual: truths, predicted: answers, placeOf };
}

function checkShape(path: string, actual: Mask, predicted: Mask): void {
  if (actual.length === predicted.length && actual.length > 0) return;
  throw new BadValue(
    `actual${path} has length ${actual.length} and predicted${path} has length ` +
      `${predicted.length}. An image's two masks need the same shape, and at least one pixel.`,
  );
}

/** A mask as one flat list. */
function pixelsOf(name: string, mask: Mask): ArrayLike<Label> {
  if (!isList(mask[0])) return mask as ArrayLike<Label>;
  const rows = mask as ArrayLike<ArrayLike<Label>>, width = rows[0].length;
  const pixels = new Array<Label>(rows.length * width);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row) || row.length !== width) {
      throw new BadValue(
        `${name}[${i}] is not a row of ${width} pixels, as ${name}[0] is. ` +
          "All rows of a mask need the same length.",
      );
    }
    for (let column = 0; column < width; column++) pixels[i * width + column] = row[column];
  }
  return pixels;
}
