// Chapter 15. In an image, each pixel is a sample. IoU is Jaccard, and Dice is F1.
import { type ConfusionMatrix, matrixOfNumbers, sumOver } from "./01_matrix.ts";
import { f1, JACCARD, jaccard } from "./02_rates.ts";
import { mean, measure, type RateOptions, whyUndefined } from "./03_averages.ts";
import { accuracy } from "./04_agreement.ts";
import { BadValue, checkNamed, checkSameLength, objectDoor } from "./checks/door.ts";
import { LabelIndex } from "./checks/labels.ts";
import { ZERO_DIVISION } from "./checks/rules.ts";
import { selectedClasses } from "./checks/selection.ts";
import { readMasks } from "./checks/shapes.ts";
import { readSmallIntegers } from "./fast/count.ts";
import type { Label } from "./label.ts";

/** A label for each pixel of one image: rows of pixels, or all of them in one flat list. */
export type Mask = ArrayLike<Label> | ArrayLike<ArrayLike<Label>>;

/** A batch of masks. Images may differ in size. */
export interface MaskBatch {
  /** The true mask of each image. */
  actual: ArrayLike<Mask>;
  /** The model's mask for each image. */
  predicted: ArrayLike<Mask>;
  /** All the classes. Without it: those that occur anywhere in the batch. */
  labels?: ArrayLike<Label>;
  /** Leaves out the pixels whose actual label is this, such as 255 for "not annotated". */
  ignore?: Label;
}

/** How well masks overlap. */
export interface MaskScores {
  /** The share of pixels with the right label. */
  pixelAccuracy: number;
  /** Intersection over union: Jaccard, counted in pixels. */
  iou: number;
  /** F1, counted in pixels. */
  dice: number;
}

/** The scores of a batch of masks, both ways. */
export interface Segmentation {
  /** All pixels thrown together, so large objects count for more. */
  pooled: MaskScores;
  /** The mean of the images' own scores, so each image has one vote. NaN scores are left out. */
  perImage: MaskScores;
  /** Each image's own scores: NaN if all its pixels are ignored. */
  images: MaskScores[];
  /** The matrix of all pixels. */
  matrix: ConfusionMatrix;
}

/**
 * Scores a batch of segmentation masks, pooled and per image. Like any rate it needs `positive` or
 * `average`. With `zeroDivision: NaN`, a class is skipped in images that neither have nor predict it.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { segmentation } from "@confusion/lab";
 *
 * const actual = [[[1, 1], [1, 0]], [[1, 0], [0, 0]]];
 * const predicted = [[[1, 1], [1, 0]], [[0, 0], [0, 0]]];
 * const { pooled, perImage } = segmentation({ actual, predicted, positive: 1 });
 * assertEquals([pooled.iou, perImage.iou], [3 / 4, 1 / 2]);
 * ```
 */
export function segmentation(input: MaskBatch & RateOptions): Segmentation {
  const { matrix, matrices } = objectDoor("segmentation", arguments, () => countMasks(input));
  const { positive, average, over, zeroDivision } = input;
  const options = { positive, average, over, zeroDivision } as RateOptions;
  const score = (cm: ConfusionMatrix): MaskScores =>
    cm.total === 0
      ? { pixelAccuracy: NaN, iou: NaN, dice: NaN }
      : { pixelAccuracy: accuracy(cm), iou: jaccard(cm, options), dice: f1(cm, options) };
  const scored = matrices.map((cm) => measure(score, cm));
  const affected = [...scored.keys()].filter((i) => scored[i].metUndefined);
  if (affected.length > 0 && zeroDivision === undefined) {
    const first = matrices[affected[0]], classes = selectedClasses(first, options);
    console.warn(
      `In ${affected.length} of ${scored.length} images, IoU (Jaccard) and Dice have a 0/0. In ` +
        `image ${affected[0]}: ${whyUndefined(JACCARD, first, classes, average)} It counts as 0. ` +
        "Set zeroDivision to NaN to leave such classes out, or to 0 or 1.",
    );
  }
  const images = scored.map(({ value }) => value);
  const [pixelAccuracy, iou, dice] = (["pixelAccuracy", "iou", "dice"] as const)
    .map((name) => mean(images.length, (i) => images[i][name]));
  const pooled = measure(score, matrix).value;
  return { pooled, perImage: { pixelAccuracy, iou, dice }, images, matrix };
}

/** The matrix of all pixels and that of each image, all with the classes of the whole batch. */
function countMasks(
  batch: MaskBatch & RateOptions,
): { matrix: ConfusionMatrix; matrices: ConfusionMatrix[] } {
  const ofRate = ["positive", "average", "over", ZERO_DIVISION];
  checkNamed(batch, ["actual", "predicted", ...ofRate, "labels", "ignore"]);
  checkSameLength({ actual: batch.actual, predicted: batch.predicted });
  const index = new LabelIndex(batch.labels, batch.ignore);
  const images = Array.from(batch.actual, (mask, i) => {
    const { placeOf, ...masks } = readMasks(`[${i}]`, mask, batch.predicted[i]);
    const counted = readSmallIntegers(masks.actual, masks.predicted, index);
    const pixels = counted ?? index.read(masks, undefined, placeOf);
    return matrixOfNumbers({ ...pixels, basis: "pixels" }).tally;
  });
  // Only the last image has the labels of them all.
  const { labels } = images.at(-1)!, matrix = sumOver(images, labels);
  if (matrix.total === 0) {
    throw new BadValue("nothing to count, as every pixel is ignored. Check ignore.");
  }
  selectedClasses(matrix, batch, undefined, "{ actual, predicted,");
  return { matrix, matrices: images.map((image) => sumOver([image], labels)) };
}
