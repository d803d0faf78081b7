// The arithmetic of the fused kernel. The gradient engine does the same in tensor operations.
// Sums are taken in float64, which JavaScript is quickest at. Weights, activations and losses are
// rounded to float32 where PyTorch holds them so, which keeps the two in step.
import { type Output, sigmoid } from "./outputs.ts";

/** What a hidden layer may have. */
export type Activation = "tanh" | "sigmoid";

export interface DenseWeights {
  /** [inputs, units], row by row. */
  matrix: Float32Array;
  bias: Float32Array;
  /** Absent in the last layer, whose activation belongs to the output. */
  activation?: Activation;
}

export interface Epoch {
  layers: DenseWeights[];
  output: Output;
  features: Float32Array;
  targets: Float32Array;
  order: number[];
  learningRate: number;
  batchSize: number;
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

/** Runs one epoch of gradient descent on `layers`, in place. Returns each batch's mean loss. */
export function sgdEpoch(epoch: Epoch): Float32Array {
  const { output, features, targets, order, batchSize } = epoch;
  const layers = workingSpace(epoch.layers, Math.min(batchSize, order.length));
  const last = layers[layers.length - 1];
  const losses = new Float32Array(Math.ceil(order.length / batchSize));
  const rate = Math.fround(epoch.learningRate);
  for (let batch = 0; batch < losses.length; batch++) {
    const rows = order.slice(batch * batchSize, (batch + 1) * batchSize);
    gather(layers[0], features, rows);
    for (let i = 0; i < layers.length; i++) {
      forward(layers[i], rows.length);
      if (layers[i] !== last) activate(layers[i], rows.length);
    }
    losses[batch] = output.lossAndSlopes({ sums: last.output, slopes: last.delta, targets, rows });
    for (let i = layers.length - 1; i >= 0; i--) {
      if (layers[i] !== last) backThroughActivation(layers[i], rows.length);
      backward(layers[i], i > 0 ? layers[i - 1] : null, rows.length);
      descend(layers[i], rate);
    }
  }
  epoch.layers.forEach(({ matrix, bias }, i) => {
    matrix.set(layers[i].weights.values.subarray(0, matrix.length));
    bias.set(layers[i].weights.values.subarray(matrix.length));
  });
  return losses;
}

function workingSpace(dense: DenseWeights[], batchSize: number): Layer[] {
  const ones = (rows: number, columns: number): Matrix => ({
    values: new Float64Array(rows * columns).fill(1),
    down: columns,
    across: 1,
  });
  let output = ones(batchSize, dense[0].matrix.length / dense[0].bias.length + 1);
  return dense.map(({ matrix, bias, activation }) => {
    const units = bias.length, inputs = matrix.length / units;
    const weights = ones(inputs + 1, units);
    weights.values.set(matrix);
    weights.values.set(bias, matrix.length);
    const input = output;
    output = ones(batchSize, units + 1);
    const gradient = ones(inputs + 1, units), delta = ones(batchSize, units);
    const isTanh = activation === "tanh";
    return { inputs, units, isTanh, weights, gradient, input, output, delta };
  });
}

function gather(
  { inputs, input: { values } }: Layer,
  features: Float32Array,
  rows: number[],
): void {
  for (let i = 0; i < rows.length; i++) {
    const from = rows[i] * inputs, to = i * (inputs + 1);
    for (let j = 0; j < inputs; j++) values[to + j] = features[from + j];
  }
}

function forward({ inputs, units, weights, input, output }: Layer, count: number): void {
  multiply(output, input, weights, count, units, inputs + 1);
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

/** Carries the slope back from the sums, to the weights and to the previous layer. */
function backward(layer: Layer, previous: Layer | null, count: number): void {
  const { inputs, units, weights, gradient, input, delta } = layer;
  multiply(gradient, transposed(input), delta, inputs + 1, units, count);
  if (previous) multiply(previous.delta, delta, transposed(weights), count, inputs, units);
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
  const aStep = left.across, bStep = right.down;
  for (let i = 0; i < rows; i += 2) {
    // An odd last row or column is simply paired with itself.
    const i2 = i + 1 < rows ? i + 1 : i;
    const aGap = (i2 - i) * left.down;
    for (let j = 0; j < columns; j += 2) {
      const j2 = j + 1 < columns ? j + 1 : j;
      const bGap = (j2 - j) * right.across;
      let s11 = 0, s12 = 0, s21 = 0, s22 = 0;
      for (let k = 0, p = i * left.down, q = j * right.across; k < depth; k++) {
        const a1 = a[p], a2 = a[p + aGap], b1 = b[q], b2 = b[q + bGap];
        s11 += a1 * b1;
        s12 += a1 * b2;
        s21 += a2 * b1;
        s22 += a2 * b2;
        p += aStep;
        q += bStep;
      }
      out[i * product.down + j] = s11;
      out[i * product.down + j2] = s12;
      out[i2 * product.down + j] = s21;
      out[i2 * product.down + j2] = s22;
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
