// How a network ends: a sigmoid for two classes, and a softmax for more, each with its loss.
import { tf } from "./_tensorflow.ts";
import type { Matrix } from "./sgd_epoch.ts";

/** One batch as the last layer has it, with a row for each sample and a column for each unit. */
export interface OutputBatch {
  /** What the units have summed, before any activation. */
  sums: Matrix;
  /** To be filled with the slope of the batch's mean loss at each sum. */
  slopes: Matrix;
  /** The targets of the whole training set, of which the batch has `rows`. */
  targets: Float32Array;
  rows: number[];
}

/** How a network ends: its last layer, and the loss that goes with it, once for each engine. */
export interface Output {
  /** The last layer's activation, by TensorFlow.js's name. */
  activation: "sigmoid" | "softmax";
  /** For the fused engine: returns the batch's mean loss, and fills in its slopes. */
  lossAndSlopes(batch: OutputBatch): number;
  /** For the gradient engine: runs the model in training mode, as far as `loss` needs it. */
  forward(model: tf.LayersModel, features: tf.Tensor): tf.Tensor;
  /** For the gradient engine: the same loss, in tensor operations. */
  loss(outputs: tf.Tensor, targets: tf.Tensor): tf.Scalar;
}

/** The output for two classes: one score from 0 to 1, and PyTorch's BCELoss. */
export const SIGMOID: Output = {
  activation: "sigmoid",
  lossAndSlopes: sigmoidLossAndSlopes,
  forward: (model, features) => model.apply(features, { training: true }) as tf.Tensor,
  loss: sigmoidLoss,
};

// PyTorch's BCELoss keeps a score of exactly 0 or 1 from making the loss or its gradient infinite.
/** The least that a logarithm in the loss may be. */
const LOG_FLOOR = -100;
/** The least that the gradient's denominator, score × (1 - score), may be. */
const SLOPE_FLOOR = 1e-12;

/** Rounded step by step, so that it reaches exactly 0 and 1 where PyTorch's does. */
export function sigmoid(x: number): number {
  return 1 / Math.fround(1 + Math.fround(Math.exp(-Math.fround(x))));
}

function sigmoidLossAndSlopes({ sums, slopes, targets, rows }: OutputBatch): number {
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const score = Math.fround(sigmoid(sums.values[i * sums.down])), target = targets[rows[i]];
    total -= Math.max(Math.log(target === 1 ? score : 1 - score), LOG_FLOOR);
    // Through the loss and then through the sigmoid. The two cancel, except at the floor.
    const slope = score * (1 - score);
    slopes.values[i] = (score - target) / Math.max(slope, SLOPE_FLOOR) / rows.length * slope;
  }
  return total / rows.length;
}

/** TensorFlow.js's own loss clips the scores, and so gives other figures. */
function sigmoidLoss(scores: tf.Tensor, y: tf.Tensor): tf.Scalar {
  return tf.customGrad((input, save) => {
    const score = input as tf.Tensor;
    (save as tf.GradSaveFunc)([score]);
    const scoreOfTarget = tf.where(tf.equal(y, 1), score, tf.sub(1, score));
    return {
      value: tf.neg(tf.mean(tf.maximum(tf.log(scoreOfTarget), LOG_FLOOR))) as tf.Scalar,
      gradFunc: (upstream: tf.Scalar, [p]: tf.Tensor[]) => {
        const slope = tf.maximum(tf.mul(p, tf.sub(1, p)), SLOPE_FLOOR);
        return tf.div(tf.div(tf.mul(upstream, tf.sub(p, y)), slope), y.size);
      },
    };
  })(scores);
}

/** The output for many classes: a probability for each, and PyTorch's log_softmax with NLLLoss. */
export const SOFTMAX: Output = {
  activation: "softmax",
  lossAndSlopes: softmaxLossAndSlopes,
  forward: logitsOf,
  loss: softmaxLoss,
};

function softmaxLossAndSlopes({ sums, slopes, targets, rows }: OutputBatch): number {
  const units = slopes.down, logits = sums.values, out = slopes.values;
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const from = i * sums.down, to = i * units, target = targets[rows[i]];
    // Less the largest logit, no power overflows, and the probabilities are the same.
    let largest = -Infinity, sum = 0;
    for (let k = 0; k < units; k++) largest = Math.max(largest, Math.fround(logits[from + k]));
    for (let k = 0; k < units; k++) {
      sum += out[to + k] = Math.exp(Math.fround(logits[from + k]) - largest);
    }
    total += Math.log(sum) + (largest - Math.fround(logits[from + target]));
    // The slope at a logit is its probability, less 1 for the actual class.
    for (let k = 0; k < units; k++) {
      out[to + k] = (out[to + k] / sum - (k === target ? 1 : 0)) / rows.length;
    }
  }
  return total / rows.length;
}

/** The logits. A probability that has rounded to 0 would have lost both its loss and its slope. */
function logitsOf(model: tf.LayersModel, features: tf.Tensor): tf.Tensor {
  const [owner, method] = lastSoftmax(model)!, original = owner[method];
  owner[method] = tf.clone;
  try {
    return model.apply(features, { training: true }) as tf.Tensor;
  } finally {
    owner[method] = original;
  }
}

function softmaxLoss(logits: tf.Tensor, targets: tf.Tensor): tf.Scalar {
  const actual = tf.oneHot(tf.cast(tf.reshape(targets, [-1]), "int32"), logits.shape[1]!);
  return tf.neg(tf.mean(tf.sum(tf.mul(tf.logSoftmax(logits), actual), 1)));
}

/** The object and method that apply the model's closing softmax, if it has one. */
export function lastSoftmax(model: tf.LayersModel): [Record<string, unknown>, string] | undefined {
  const layer = model.outputs[0].sourceLayer;
  if (layer instanceof tf.LayersModel) return lastSoftmax(layer);
  if (layer.getClassName() === "Softmax") return [Object(layer), "softmax"];
  if (layer.getConfig().activation === "softmax") return [Object(layer).activation, "apply"];
}
