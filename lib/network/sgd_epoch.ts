// The arithmetic of the fused kernel. The gradient engine does the same in tensor operations.
// Sums are taken in float64, which JavaScript is quickest at. Weights, activations and losses are
// rounded to float32 where PyTorch holds them so, which keeps the two in step.
import { type Output, sigmoid } from "./outputs.ts";

/** How the weights are to learn. */
export interface Descent {
  output: Output;
  learningRate: number;
  batchSize: number;
}

export interface Epoch extends Descent {
  /** Of the hidden layers: "tanh" or "sigmoid". The last layer's belongs to the output. */
  activations: unknown[];
  order: number[];
}

/**
 * A layer's working space for one batch. Each row of `input` and `output` ends in a 1, and the bias
 * is the last row of `weights`, so the bias needs no arithmetic of its own.
 */
interface Layer {
  inputs: number;
  units: number;
  isTanh: boolean;
  weights: Matrix;
  gradient: Matrix;
  input: Matrix;
  output: Matrix;
  /** The slope of the loss at each output. */
  delta: Matrix;
}

/**
 * Runs one epoch of gradient descent. `dense` has each layer's matrix, as [inputs, units], and then
 * its bias. They are changed in place. Returns each batch's mean loss.
 */
export function sgdEpoch(
  [features, targets, ...dense]: Float32Array[],
  { output, learningRate, batchSize, activations, order }: Epoch,
): Float32Array {
  const layers = workingSpace(dense, activations, Math.min(batchSize, order.length));
  const last = layers[layers.length - 1];
  const losses = new Float32Array(Math.ceil(order.length / batchSize));
  const rate = Math.fround(learningRate);
  for (let batch = 0; batch < losses.length; batch++) {
    const rows = order.slice(batch * batchSize, (batch + 1) * batchSize), count = rows.length;
    gather(layers[0], features, rows);
    for (const layer of layers) {
      multiply(layer.output, layer.input, layer.weights, count, layer.units, layer.inputs + 1);
      if (layer !== last) activate(layer, count);
    }
    losses[batch] = output.lossAndSlopes({ sums: last.output, slopes: last.delta, targets, rows });
    // The slope goes back from each layer's sums, to its weights and to the previous layer.
    for (let i = layers.length - 1; i >= 0; i--) {
      const { inputs, units, weights, gradient, input, delta } = layers[i];
      if (layers[i] !== last) backThroughActivation(layers[i], count);
      multiply(gradient, transposed(input), delta, inputs + 1, units, count);
      if (i > 0) multiply(layers[i - 1].delta, delta, transposed(weights), count, inputs, units);
      descend(layers[i], rate);
    }
  }
  layers.forEach(({ inputs, units, weights: { values } }, i) => {
    dense[2 * i].set(values.subarray(0, inputs * units));
    dense[2 * i + 1].set(values.subarray(inputs * units));
  });
  return losses;
}

function workingSpace(dense: Float32Array[], activations: unknown[], batchSize: number): Layer[] {
  const ones = (rows: number, columns: number): Matrix => ({
    values: new Float64Array(rows * columns).fill(1),
    down: columns,
    across: 1,
  });
  let output = ones(batchSize, dense[0].length / dense[1].length + 1);
  return Array.from({ length: dense.length / 2 }, (_, i) => {
    const [matrix, bias] = dense.slice(2 * i);
    const units = bias.length, inputs = matrix.length / units;
    const weights = ones(inputs + 1, units);
    weights.values.set(matrix);
    weights.values.set(bias, matrix.length);
    const input = output;
    output = ones(batchSize, units + 1);
    const gradient = ones(inputs + 1, units), delta = ones(batchSize, units);
    const isTanh = activations[i] === "tanh";
    return { inputs, units, isTanh, weights, gradient, input, output, delta };
  });
}

function gather({ inputs, input }: Layer, features: Float32Array, rows: number[]): void {
  const { values } = input;
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] * inputs, to = i * (inputs + 1);
    for (let j = 0; j < inputs; j++) values[to + j] = features[from + j];
  }
}

function activate({ units, isTanh, output: { values } }: Layer, count: number): void {
  for (let i = 0; i < count; i++) {
    for (let k = i * (units + 1), end = k + units; k < end; k++) {
      values[k] = Math.fround(isTanh ? tanh(values[k]) : sigmoid(values[k]));
    }
  }
}

function backThroughActivation({ units, isTanh, output, delta }: Layer, count: number): void {
  const outputs = output.values, slopes = delta.values;
  for (let i = 0; i < count; i++) {
    for (let k = i * units, end = k + units; k < end; k++) {
      const y = outputs[k + i];
      slopes[k] *= isTanh ? 1 - y * y : y * (1 - y);
    }
  }
}

function descend({ weights: { values }, gradient }: Layer, rate: number): void {
  const slopes = gradient.values;
  for (let k = 0; k < values.length; k++) values[k] = Math.fround(values[k] - rate * slopes[k]);
}

/** A view of a matrix whose entry (i, j) is `values[i * down + j * across]`. */
export interface Matrix {
  values: Float64Array;
  down: number;
  across: number;
}

/** The same entries with rows and columns swapped. */
function transposed({ values, down, across }: Matrix): Matrix {
  return { values, down: across, across: down };
}

/**
 * Sets `product` (rows × columns) to `left` (rows × depth) times `right` (depth × columns).
 *
 * Training spends most of its time here. Working out two rows by two columns at once halves the
 * reads, and gives the processor four sums that need not wait for each other.
 */
function multiply(
  product: Matrix,
  left: Matrix,
  right: Matrix,
  rows: number,
  columns: number,
  depth: number,
): void {
  const out = product.values, a = left.values, b = right.values;
  const aStep = left.across, bStep = right.down, across = right.across;
  for (let i = 0; i < rows; i += 2) {
    // An odd last row or column is simply paired with itself.
    const i2 = i + 1 < rows ? i + 1 : i;
    const start = i * left.down, aGap = (i2 - i) * left.down;
    const top = i * product.down, bottom = i2 * product.down;
    for (let j = 0; j < columns; j += 2) {
      const j2 = j + 1 < columns ? j + 1 : j, bGap = (j2 - j) * across;
      let s11 = 0, s12 = 0, s21 = 0, s22 = 0;
      // With `| 0`, the compiler does not check each index for overflow.
      for (let k = depth, p = start, q = j * across; k > 0; k--) {
        const a1 = a[p], a2 = a[(p + aGap) | 0], b1 = b[q], b2 = b[(q + bGap) | 0];
        s11 += a1 * b1;
        s12 += a1 * b2;
        s21 += a2 * b1;
        s22 += a2 * b2;
        p = (p + aStep) | 0;
        q = (q + bStep) | 0;
      }
      out[top + j] = s11;
      out[top + j2] = s12;
      out[bottom + j] = s21;
      out[bottom + j2] = s22;
    }
  }
}

// Math.tanh, or one built on Math.exp, would take a large share of an epoch's time. This one looks
// up the nearest point of a table, and steps from there with the addition formula for tanh.

/** Beyond this, tanh rounds to -1 or 1 in float32. */
const REACH = 10;
const POINTS_PER_UNIT = 64;
const TABLE = Float64Array.from(
  { length: 2 * REACH * POINTS_PER_UNIT + 1 },
  (_, i) => Math.tanh(i / POINTS_PER_UNIT - REACH),
);

/** The hyperbolic tangent, to far better than float32 can show. */
export function tanh(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.sign(x);
  const index = ((x + REACH) * POINTS_PER_UNIT + 0.5) | 0;
  const rest = x - (index / POINTS_PER_UNIT - REACH), square = rest * rest;
  const near = TABLE[index], step = rest * (1 + square * (-1 / 3 + square * (2 / 15)));
  return (near + step) / (1 + near * step);
}
