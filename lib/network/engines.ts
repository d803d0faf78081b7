// The two ways to do an epoch of gradient descent.
import { tf } from "./_tensorflow.ts";
import { type Output, SIGMOID } from "./outputs.ts";
import { type Descent, type Epoch, sgdEpoch } from "./sgd_epoch.ts";

/** What an engine works on. The caller owns the tensors. */
export interface Job extends Descent {
  model: tf.LayersModel;
  features: tf.Tensor;
  targets: tf.Tensor;
}

/** Passes once over the rows in this order, and returns the sum of the batches' losses. */
export type Engine = (order: number[]) => number;

// Training with TensorFlow.js's own gradients and optimizer. It suits any layers model.

export function gradientEngine(job: Job): Engine {
  const { model, output, features, targets, learningRate, batchSize } = job;
  const weights = model.trainableWeights;
  if (weights.length === 0) {
    throw new RangeError("train: the model has no weights to train. Set trainable on a layer.");
  }
  // Without this list, the optimizer would look at the variables of every model in memory.
  const variables = [...new Set(weights.map((weight) => weight.read() as tf.Variable))];

  function step(optimizer: tf.Optimizer, rows: number[]): number {
    const indices = tf.tensor1d(rows, "int32");
    const [x, y] = [tf.gather(features, indices), tf.gather(targets, indices)];
    let stray: number | undefined;
    const { value: loss, grads } = optimizer.computeGradients(() => {
      // Training mode turns dropout on, and lets batch normalisation learn its averages.
      const outputs = output.forward(model, x);
      if (output === SIGMOID) stray = outputs.dataSync().find((p: number) => p < 0 || p > 1);
      const penalties = model.layers.flatMap((layer) => layer.calculateLosses());
      return penalties.reduce((sum, term) => tf.add(sum, term), output.loss(outputs, y));
    }, variables);
    // Thrown out here, because an error among the gradients would leak their tensors.
    if (stray !== undefined) {
      throw new RangeError(
        `train: the model gave the score ${stray}, but scores must be from 0 to 1. ` +
          'Give its last layer activation: "sigmoid".',
      );
    }
    optimizer.applyGradients(grads);
    // Writing to a weight is what applies its constraint.
    for (const weight of weights) if (weight["constraint"]) weight.write(tf.clone(weight.read()));
    return loss.dataSync()[0];
  }

  return (order) => {
    const optimizer = tf.train.sgd(learningRate);
    let sum = 0;
    try {
      for (let start = 0; start < order.length && Number.isFinite(sum); start += batchSize) {
        sum += tf.tidy(() => step(optimizer, order.slice(start, start + batchSize)));
      }
      return sum;
    } finally {
      optimizer.dispose();
    }
  };
}

// On a small network TensorFlow.js spends nearly all its time setting up operations, not doing
// them. So a whole epoch is registered as one operation, as Keras does with its fused LSTM.

const KERNEL_NAME = "DenseSgdEpoch";

// Inputs: features, targets, then each layer's matrix and bias. Outputs: the batches' losses, then
// the new weights. Tensors share their buffers with their clones, so the inputs stay as they are.
tf.registerKernel({
  kernelName: KERNEL_NAME,
  backendName: "cpu",
  kernelFunc({ inputs, attrs }) {
    const [features, targets, ...before] = Object.values(inputs) as tf.Tensor[];
    const read = (tensor: tf.Tensor): Float32Array => tensor.dataSync<"float32">();
    const weights = before.map((tensor) => read(tensor).slice());
    const losses = sgdEpoch([read(features), read(targets), ...weights], attrs as unknown as Epoch);
    return [tf.tensor(losses), ...weights.map((values, i) => tf.tensor(values, before[i].shape))];
  },
});

/** Whether the model is a plain stack of dense tanh or sigmoid layers that ends in `output`. */
export function fitsFusedKernel(model: tf.LayersModel, output: Output): boolean {
  const layers = workingLayers(model);
  return Object.getPrototypeOf(model) === tf.Sequential.prototype &&
    tf.getKernel(KERNEL_NAME, tf.getBackend()) !== undefined &&
    new Set(layers).size === layers.length && // a layer used twice shares its weights
    model.trainableWeights.length === 2 * layers.length &&
    layers.every(isPlainDense) &&
    layers.slice(0, -1).map(activationOf).every((name) => name === "tanh" || name === "sigmoid") &&
    activationOf(layers.at(-1)) === output.activation;
}

function workingLayers(model: tf.LayersModel): tf.layers.Layer[] {
  return model.layers.filter((layer) => layer.getClassName() !== "InputLayer");
}

function activationOf(layer?: tf.layers.Layer): unknown {
  return layer?.getConfig().activation;
}

function isPlainDense(layer: tf.layers.Layer): boolean {
  // A subclass of Dense has the same class name, but may compute anything.
  const [Dense] = tf.serialization.SerializationMap.getMap().classNameMap.Dense;
  if (layer.constructor !== Dense || layer.losses.length > 0) return false;
  const config = layer.getConfig();
  return !config.activityRegularizer && !config.kernelConstraint && !config.biasConstraint &&
    layer.trainableWeights.length === 2 &&
    layer.weights.every((weight) => weight.dtype === "float32");
}

export function fusedEngine({ model, features, targets, ...descent }: Job): Engine {
  const layers = workingLayers(model), activations = layers.slice(0, -1).map(activationOf);
  const variables = layers.flatMap((layer) => layer.getWeights()) as tf.Variable[];
  const inputs = Object.fromEntries([features, targets, ...variables].entries());
  return (order) => {
    const epoch = { ...descent, activations, order } satisfies Epoch as unknown as tf.NamedAttrMap;
    const results = tf.engine().runKernel<tf.Tensor[]>(KERNEL_NAME, inputs, epoch);
    variables.forEach((variable, i) => variable.assign(results[i + 1]));
    const losses = results[0].dataSync<"float32">();
    for (const result of results) result.dispose();
    return losses.reduce((sum, loss) => sum + loss, 0);
  };
}
