import { encoderOfRows } from "../dataset/training_set.ts";
import { BadType, BadValue, checkNamed, door, type Known } from "../metrics/checks/door.ts";
import { TorchRandom } from "../random/torch_random.ts";
import { tf } from "./_tensorflow.ts";
import { build } from "./build_network.ts";
import { flattenTrainingSet, hasFiniteWeights, shapeOf, wholeNumber } from "./checks.ts";
import { fitsFusedKernel, fusedEngine, gradientEngine, type Job } from "./engines.ts";
import type { EpochReport } from "./epoch_report.ts";
import { trainedWith } from "./model_files.ts";
import { SIGMOID, SOFTMAX } from "./outputs.ts";
import { outputsOf } from "./predict.ts";

/** Samples to learn from, such as `loadPeople` returns. */
export interface TrainingSet {
  /** One row of numbers for each sample. */
  readonly features: readonly ArrayLike<number>[];
  /** The class of each sample: 0 or 1, or up to `classCount` - 1. */
  readonly targets: ArrayLike<number>;
}

/** Options of {@linkcode train}. The defaults are the binary demo's settings. */
export interface TrainOptions {
  /** Decides the first weights and each epoch's order, as `torch.manual_seed` does. Default 1. */
  seed?: number;
  /** How many classes there are. More than two get a softmax. Default 2, or as `model` has. */
  classCount?: number;
  /** The sizes of the hidden tanh layers. Default `[10, 10]`. */
  hidden?: readonly number[];
  /** The size of a step of gradient descent. Default 0.01. */
  learningRate?: number;
  /** How many samples each step looks at. The last batch may be shorter. Default 10. */
  batchSize?: number;
  /** How many passes to make over the samples. Default 500. */
  epochs?: number;
  /** Called after each epoch. If it returns a promise, training waits for it. */
  onEpoch?: (report: EpochReport) => unknown;
  /** A model of your own to train in place. It gives one score from 0 to 1, or ends in a softmax. */
  model?: tf.LayersModel;
  /**
   * `"auto"`, the default, uses the fused kernel if the model fits it. `"tensorflow"` always uses
   * TensorFlow.js's gradients and optimizer, which give the same figures more slowly.
   */
  engine?: "auto" | "tensorflow";
}

/** What {@linkcode train} gives back. */
export interface TrainResult {
  /** The trained model. `model.dispose()` frees its weights. */
  model: tf.LayersModel;
  /** For each epoch, the sum of the mean losses of its batches. */
  losses: number[];
  /** The engine that did the work. */
  engine: "fused" | "tensorflow";
}

/**
 * Trains a classifier by plain gradient descent on the mean cross-entropy, with the rows shuffled
 * anew for each epoch. The same data and seed give what PyTorch gives.
 *
 * @example
 * ```ts
 * import { train } from "@confusion/lab/network";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const data = { features: [[0, 0], [0, 1], [1, 0], [1, 1]], targets: [0, 1, 1, 0] };
 * const { model, losses, engine } = await train(data, { hidden: [4], learningRate: 0.5 });
 * assert(losses.at(-1)! < losses[0] / 10);
 * assertEquals(engine, "fused");
 * model.dispose();
 * ```
 *
 * @param data Rows of features, and for each its class as 0, 1 and so on.
 * @param options Settings that differ from the binary demo's.
 * @returns The model, each epoch's loss, and the engine that ran.
 */
export async function train(data: TrainingSet, options: TrainOptions = {}): Promise<TrainResult> {
  const job = door("train", () => jobFor(data, options));
  const { model, learningRate, batchSize } = job, rowCount = data.targets.length;
  const { seed = 1, epochs = 500, onEpoch } = options;
  const remedy =
    `Try a learningRate below ${learningRate}, and scale the features to be near -1 to 1.`;
  const diverged = (what: string, epoch: number): Error =>
    new RangeError(`train: ${what} in epoch ${epoch}, so training stopped. ${remedy}`);
  try {
    const nextOrder = shuffler(seed, model, rowCount);
    const isFused = options.engine !== "tensorflow" && fitsFusedKernel(model, job.output);
    const runEpoch = isFused ? fusedEngine(job) : gradientEngine(job);
    const losses: number[] = [];
    for (let epoch = 0; epoch < epochs; epoch++) {
      const loss = runEpoch(nextOrder());
      if (!Number.isFinite(loss)) throw diverged(`the loss became ${loss}`, epoch);
      losses.push(loss);
      if (onEpoch) await onEpoch({ epoch, epochs, loss });
    }
    // No loss follows the last step, and tanh can hide an infinite weight.
    if (epochs > 0 && !hasFiniteWeights(model)) {
      throw diverged("a weight was no longer finite", epochs - 1);
    }
    const means = losses.map((loss) => loss / Math.ceil(rowCount / batchSize));
    const fault = epochs > 0 && learningRate > 0 && whyStalled(model, data, means);
    if (fault) console.warn(`train: ${fault}. ${remedy}`);
    trainedWith.set(model, encoderOfRows.get(data.features));
    return { model, losses, engine: isFused ? "fused" : "tensorflow" };
  } catch (error) {
    if (!options.model) model.dispose();
    throw error;
  } finally {
    tf.dispose([job.features, job.targets]);
  }
}

const OPTIONS: Known = [
  "seed",
  wholeNumber("classCount", 2),
  "hidden",
  {
    name: "learningRate",
    test: (rate) => Number.isFinite(rate) && rate >= 0,
    must: "be a number, 0 or more.",
  },
  wholeNumber("batchSize"),
  wholeNumber("epochs", 0),
  { name: "onEpoch", test: (f) => typeof f === "function", must: "be a function.", error: BadType },
  "model",
  {
    name: "engine",
    test: (name: unknown) => name === "auto" || name === "tensorflow",
    must: 'be "auto" or "tensorflow".',
  },
];

/** Checks all that `train` was given, and only then makes the model and the tensors. */
function jobFor(data: TrainingSet, options: TrainOptions): Job {
  checkNamed(options, OPTIONS);
  const { model, hidden, seed, learningRate = 0.01, batchSize = 10 } = options;
  const own = model === undefined ? undefined : shapeOf(model);
  const { classCount = own?.classCount ?? 2 } = options;
  if (own && hidden !== undefined) {
    throw new BadType("give hidden or model, not both. A model has its layers already.");
  }
  if (own && classCount !== own.classCount) {
    throw new BadValue(
      `classCount is ${classCount}, but the model tells ${own.classCount} classes apart. ` +
        "Give it a softmax with one unit for each class, or let train build it.",
    );
  }
  const [features, targets] = flattenTrainingSet(data, classCount, own?.featureCount);
  const featureCount = features.length / targets.length;
  return {
    model: model ?? build({ featureCount, classCount, hidden, seed }),
    output: classCount > 2 || own?.units === 2 ? SOFTMAX : SIGMOID,
    features: tf.tensor(features, [targets.length, featureCount]),
    targets: tf.tensor(targets, [targets.length, 1]),
    learningRate,
    batchSize,
  };
}

/** Gives each epoch's order of rows, as a shuffling DataLoader does once `model` is built. */
function shuffler(seed: number, model: tf.LayersModel, rowCount: number): () => number[] {
  const random = new TorchRandom(seed);
  // PyTorch has one stream for everything. Building the model took a draw from it for each weight
  // and bias, and Xavier initialisation another for each entry of a matrix.
  for (const { shape } of model.weights) {
    const size = shape.reduce((product: number, length) => product * length!, 1);
    for (let i = shape.length === 2 ? 2 * size : size; i > 0; i--) random.nextUint32();
  }
  return () => {
    // A DataLoader draws two 64-bit seeds an epoch. The low half of the second decides the order.
    for (let i = 0; i < 3; i++) random.nextUint32();
    return new TorchRandom(random.nextUint32()).randperm(rowCount);
  };
}

const ROWS_TRIED = 200;

/** Why a finished training has plainly failed, if it has. `losses` are means over the batches. */
function whyStalled(
  model: tf.LayersModel,
  { features, targets }: TrainingSet,
  losses: number[],
): string | undefined {
  const counts: number[] = [];
  for (let i = 0; i < targets.length; i++) counts[targets[i]] = (counts[targets[i]] ?? 0) + 1;
  // The loss of a model that knows only how common each class is.
  const shares = counts.map((count) => count / targets.length);
  const guess = shares.reduce((sum, share) => sum - share * Math.log(share), 0);
  const first = losses[0], last = losses[losses.length - 1];
  if (guess === 0 || last < 0.95 * guess) return undefined;

  const step = Math.ceil(features.length / ROWS_TRIED);
  const tried = features.filter((_, i) => i % step === 0);
  const scores = outputsOf(model, tried), units = scores.length / tried.length;
  if (scores.every((score, i) => Math.abs(score - scores[i % units]) < 1e-4)) {
    return "the model gives every row the same score";
  }
  if (last > 1.1 * Math.max(first, guess)) {
    return "the loss has risen, and is worse than that of guessing";
  }
  if (last > 3 * Math.log(counts.length) && losses.length > 1 && last > 0.5 * first) {
    return "the loss is still far worse than that of guessing";
  }
}
