import { checkOptions } from "../metrics/checks/door.ts";
import { describe } from "../text/format.ts";
import { TorchRandom } from "../random/torch_random.ts";
import { tf } from "./_tensorflow.ts";
import { checkCount } from "./checks.ts";
import { type Output, SIGMOID, softmax } from "./outputs.ts";

const MAX_WEIGHTS = 10_000_000;

/** Options of {@linkcode buildNetwork}. The defaults give the binary demo's 8-(10-10)-1 network. */
export interface NetworkOptions {
  /** How many numbers a row has. Default 8. */
  featureCount?: number;
  /** How many classes there are. Two get one sigmoid unit, and more a softmax. Default 2. */
  classCount?: number;
  /** The sizes of the hidden tanh layers; `[]` gives logistic regression. Default `[10, 10]`. */
  hidden?: readonly number[];
  /** Decides the weights, as `torch.manual_seed` does. Default 1. */
  seed?: number;
}

/**
 * Builds an untrained network: dense tanh layers, then a sigmoid or a softmax. The weights are the
 * Xavier-uniform ones that PyTorch draws from the same seed, and the biases are zero.
 *
 * @example
 * ```ts
 * import { buildNetwork } from "@confusion/lab/network";
 * import { assertEquals } from "@std/assert";
 *
 * const model = buildNetwork({ featureCount: 8, hidden: [10, 10], seed: 1 });
 * assertEquals(model.countParams(), 211);
 * model.dispose();
 * ```
 *
 * @param options The shape of the network, and the seed.
 * @returns A TensorFlow.js model. `model.dispose()` frees its weights.
 */
export function buildNetwork(options: NetworkOptions = {}): tf.Sequential {
  checkOptions("buildNetwork", options, ["featureCount", "classCount", "hidden", "seed"]);
  return build("buildNetwork", outputFor("buildNetwork", options.classCount), options);
}

/** How a network that we build ends. */
export function outputFor(fn: string, classCount = 2): Output {
  checkCount(fn, "classCount", classCount, 2);
  return classCount === 2 ? SIGMOID : softmax(classCount);
}

/** Does the work of `buildNetwork`, with errors in the name of the function `fn`. */
export function build(fn: string, output: Output, options: NetworkOptions): tf.Sequential {
  const { featureCount = 8, hidden = [10, 10], seed = 1 } = options;
  checkCount(fn, "featureCount", featureCount);
  if (!Array.isArray(hidden)) {
    throw new TypeError(
      `${fn}: hidden must be an array of layer sizes, such as [10, 10], but is ${
        describe(hidden)
      }.`,
    );
  }
  for (const [i, size] of hidden.entries()) checkCount(fn, `hidden[${i}]`, size);
  const sizes = [featureCount, ...hidden, output.units];
  const shapes = sizes.slice(1).map((units, i) => ({ inputs: sizes[i], units }));
  const weightCount = shapes.reduce((sum, { inputs, units }) => sum + (inputs + 1) * units, 0);
  if (weightCount > MAX_WEIGHTS) {
    throw new RangeError(
      `${fn}: the network would have ${weightCount} weights, and the limit is ${MAX_WEIGHTS}. ` +
        "Use smaller hidden layers or fewer features.",
    );
  }

  const random = new TorchRandom(seed);
  // PyTorch first fills every weight and bias in its default way, and Xavier then overwrites them.
  for (let i = 0; i < weightCount; i++) random.nextUint32();

  const layers = shapes.map(({ inputs, units }, i) =>
    tf.layers.dense({
      name: i < hidden.length ? `hidden${i + 1}` : "output",
      units,
      activation: i < hidden.length ? "tanh" : output.activation,
      kernelInitializer: "zeros",
      inputShape: i === 0 ? [inputs] : undefined,
    })
  );
  const model = tf.sequential({ layers });
  tf.tidy(() => {
    shapes.forEach(({ inputs, units }, i) => {
      layers[i].weights[0].write(xavierUniform(random, inputs, units));
    });
  });
  return model;
}

function xavierUniform(random: TorchRandom, inputs: number, units: number): tf.Tensor2D {
  const bound = Math.sqrt(6 / (inputs + units));
  const draws = random.uniform(units * inputs, -bound, bound);
  // PyTorch keeps a layer's weights as [units, inputs], and TensorFlow.js as [inputs, units].
  return tf.transpose(tf.tensor2d(draws, [units, inputs]));
}
