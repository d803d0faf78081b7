import { BadType, BadValue, checkNamed, checkRule, door } from "../metrics/checks/door.ts";
import { TorchRandom } from "../random/torch_random.ts";
import { describe } from "../text/format.ts";
import { tf } from "./_tensorflow.ts";
import { wholeNumber } from "./checks.ts";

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
  return door("buildNetwork", () => build(options));
}

/** Does the work of `buildNetwork`, for a caller that has its own door. */
export function build(options: NetworkOptions): tf.Sequential {
  checkNamed(options, [
    wholeNumber("featureCount"),
    wholeNumber("classCount", 2),
    "hidden",
    "seed",
  ]);
  const { featureCount = 8, classCount = 2, hidden = [10, 10], seed = 1 } = options;
  if (!Array.isArray(hidden)) {
    const wanted = "an array of layer sizes, such as [10, 10]";
    throw new BadType(`hidden must be ${wanted}, but is ${describe(hidden)}.`);
  }
  for (const [i, size] of hidden.entries()) {
    checkRule({ ...wholeNumber(`hidden[${i}]`), isRequired: true }, size);
  }
  const sizes = [featureCount, ...hidden, classCount === 2 ? 1 : classCount];
  const shapes = sizes.slice(1).map((units, i) => ({ inputs: sizes[i], units }));
  const weightCount = shapes.reduce((sum, { inputs, units }) => sum + (inputs + 1) * units, 0);
  if (weightCount > MAX_WEIGHTS) {
    throw new BadValue(
      `the network would have ${weightCount} weights, and the limit is ${MAX_WEIGHTS}. ` +
        "Use smaller hidden layers or fewer features.",
    );
  }

  const random = new TorchRandom(seed);
  // PyTorch first fills every weight and bias in its default way, and Xavier then overwrites them.
  for (let i = 0; i < weightCount; i++) random.nextUint32();

  const lastActivation = classCount === 2 ? "sigmoid" : "softmax";
  const layers = shapes.map(({ inputs, units }, i) =>
    tf.layers.dense({
      name: i < hidden.length ? `hidden${i + 1}` : "output",
      units,
      activation: i < hidden.length ? "tanh" : lastActivation,
      kernelInitializer: "zeros",
      inputShape: i === 0 ? [inputs] : undefined,
    })
  );
  const model = tf.sequential({ layers });
  for (const [i, { inputs, units }] of shapes.entries()) {
    const bound = Math.sqrt(6 / (inputs + units)); // Xavier's
    const draws = random.uniform(units * inputs, -bound, bound);
    // PyTorch keeps a layer's weights as [units, inputs], and TensorFlow.js as [inputs, units].
    tf.tidy(() => void layers[i].weights[0].write(tf.transpose(tf.tensor(draws, [units, inputs]))));
  }
  return model;
}
