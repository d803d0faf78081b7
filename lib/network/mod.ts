/**
 * Build, train, run, save and load a small classifier with TensorFlow.js. Given the same
 * data and seed, it starts from PyTorch's weights, shuffles as PyTorch does and learns the same.
 *
 * `tf` is TensorFlow.js itself, set to be quiet and to run on the CPU.
 *
 * ```ts
 * import { predict, train } from "@confusion/lab/network";
 * import { assert } from "@std/assert";
 *
 * const data = { features: [[-1], [-0.5], [0.5], [1]], targets: [0, 0, 1, 1] };
 * const { model } = await train(data, { seed: 1 });
 * const [low, high] = predict(model, [[-0.8], [0.8]]);
 * assert(low < 0.5 && high > 0.5);
 * model.dispose();
 * ```
 *
 * @module
 */
export { tf } from "./_tensorflow.ts";
export { buildNetwork, type NetworkOptions } from "./build_network.ts";
export { crossValidate, type CrossValidation } from "./cross_validate.ts";
export type { CrossValidationOptions, FoldResult } from "./cross_validate.ts";
export { type Classified, type Classifier, loadClassifier, loadModel } from "./load_model.ts";
export { predict, predictProbabilities } from "./predict.ts";
export { saveModel, type SaveOptions } from "./save_model.ts";
export { train, type TrainingSet, type TrainOptions, type TrainResult } from "./train.ts";
export type { EpochReport } from "./epoch_report.ts";
