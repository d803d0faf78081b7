import { argmax, classify } from "../metrics/07_thresholds.ts";
import { BadValue, door } from "../metrics/checks/door.ts";
import type { Label } from "../metrics/label.ts";
import { tf } from "./_tensorflow.ts";
import { flattenRows, shapeOf } from "./checks.ts";

/**
 * Gives the model's score for each row: near 0 for class 0, near 1 for class 1. `classify` turns
 * scores into labels.
 *
 * @example
 * ```ts
 * import { buildNetwork, predict } from "@confusion/lab/network";
 * import { assertEquals } from "@std/assert";
 *
 * // The biases start at zero, so an untrained network is undecided about a row of zeros.
 * const model = buildNetwork({ featureCount: 2 });
 * assertEquals(predict(model, [[0, 0]]), Float32Array.of(0.5));
 * model.dispose();
 * ```
 *
 * @param model A model that turns a row into one score.
 * @param rows Rows of features, encoded as they were for training.
 * @returns One score for each row.
 */
export function predict(model: tf.LayersModel, rows: readonly ArrayLike<number>[]): Float32Array {
  return door("predict", () => {
    const { units } = shapeOf(model);
    if (units === 1) return outputsOf(model, rows);
    throw new BadValue(
      `the model has ${units} outputs, so there is no single score. Use ` +
        "predictProbabilities(model, rows), and argmax of that for the classes.",
    );
  });
}

/**
 * Gives each class's probability for each row. `argmax` turns them into labels.
 *
 * @example
 * ```ts
 * import { buildNetwork, predictProbabilities } from "@confusion/lab/network";
 * import { assertEquals } from "@std/assert";
 *
 * const model = buildNetwork({ featureCount: 2, classCount: 4 });
 * assertEquals(predictProbabilities(model, [[0, 0]]), [[0.25, 0.25, 0.25, 0.25]]);
 * model.dispose();
 * ```
 *
 * @param model A model that ends in a softmax, or in a sigmoid, which gives two columns.
 * @param rows Rows of features, encoded as they were for training.
 * @returns A row for each sample, with a column for each class.
 */
export function predictProbabilities(
  model: tf.LayersModel,
  rows: readonly ArrayLike<number>[],
): number[][] {
  const outputs = door("predictProbabilities", () => outputsOf(model, rows));
  const stray = outputs.find((score) => !(score >= 0 && score <= 1));
  if (stray !== undefined) {
    throw new RangeError(
      `predictProbabilities: the model gave ${stray}, which is not a probability. Give its last ` +
        'layer activation: "sigmoid" or "softmax", and scale the features.',
    );
  }
  const units = outputs.length / rows.length;
  if (units === 1) return Array.from(outputs, (score) => [1 - score, score]);
  return Array.from(rows, (_, i) => [...outputs.subarray(i * units, (i + 1) * units)]);
}

/** The last layer's outputs, row after row. */
export function outputsOf(model: tf.LayersModel, rows: readonly ArrayLike<number>[]): Float32Array {
  const { featureCount } = shapeOf(model);
  const values = flattenRows("rows", rows, featureCount);
  if (rows.length === 0) return new Float32Array(0);
  return tf.tidy(() => {
    const features = tf.tensor2d(values, [rows.length, featureCount]);
    const outputs = model.predict(features, { batchSize: 4096 }) as tf.Tensor;
    return Float32Array.from(outputs.dataSync());
  });
}

/** The likeliest class of each row. Of two, a tie goes to the second, as a score of 0.5 does. */
export function likeliest(probabilities: number[][], labels: Label[]): Label[] {
  if (labels.length > 2) return argmax(probabilities, { labels });
  return classify(probabilities.map((row) => row[1])).map((target) => labels[target]);
}
