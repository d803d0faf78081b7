// Refuses a model or rows that a network cannot work with. Call these inside a `door`.
import { BadType, BadValue, isList, type Rule } from "../metrics/checks/door.ts";
import { describe } from "../text/format.ts";
import { tf } from "./_tensorflow.ts";
import { lastSoftmax } from "./outputs.ts";
import type { TrainingSet } from "./train.ts";

export function wholeNumber(name: string, least = 1): Rule {
  const test = (value: number): boolean => Number.isSafeInteger(value) && value >= least;
  return { name, test, must: `be a whole number, ${least} or more.` };
}

export function checkModel(model: unknown): void {
  if (!(model instanceof tf.LayersModel)) {
    throw new BadType(
      `the model must be a TensorFlow.js layers model, but is ${describe(model)}. ` +
        "Get one with `const { model } = await train(data)`, buildNetwork or tf.sequential.",
    );
  }
  if (model.layers.length === 0) {
    throw new BadValue("the model has no layers. Add some with model.add(...).");
  }
  if (model.layers.some((layer) => layer.weights.some(isDisposed))) {
    throw new BadValue("the model has been disposed. Build, train or load it again.");
  }
}

function isDisposed(weight: tf.LayerVariable): boolean {
  try {
    return weight.read().isDisposed;
  } catch {
    return true;
  }
}

export function hasFiniteWeights(model: tf.LayersModel): boolean {
  return model.getWeights().every((weight) => weight.dataSync().every(Number.isFinite));
}

/** What goes in and comes out. Refuses a model that does not map a row to a row of scores. */
export function shapeOf(
  model: tf.LayersModel,
): Record<"featureCount" | "units" | "classCount", number> {
  checkModel(model);
  const [inputs, outputs] = [model.inputs, model.outputs].map((ends) =>
    ends.map(({ shape }) => `[${shape.slice(1)}]`).join(" and ")
  );
  const isFlat = [inputs, outputs].every((shape) => /^\[\d+\]$/.test(shape));
  if (!isFlat || (outputs !== "[1]" && !lastSoftmax(model))) {
    throw new BadValue(
      `the model must turn a row of numbers into one score or a softmax, but it turns ` +
        `${inputs} into ${outputs}. Start it with inputShape: [featureCount], and end it with ` +
        `tf.layers.dense({ units: 1, activation: "sigmoid" }) or, for more classes, with ` +
        `{ units: classCount, activation: "softmax" }.`,
    );
  }
  const [featureCount, units] = [model.inputs[0].shape[1]!, model.outputs[0].shape[1]!];
  return { featureCount, units, classCount: Math.max(2, units) };
}

/** Copies rows into one array, checking each value. Without `width`, the first row sets it. */
export function flattenRows(
  name: string,
  rows: readonly ArrayLike<number>[],
  width?: number,
): Float32Array {
  if (!isList(rows)) {
    throw new BadType(
      `${name} must be an array of rows, such as data.features, but is ${describe(rows)}.`,
    );
  }
  const expected = width ?? rows[0]?.length ?? 0;
  const flat = new Float32Array(rows.length * expected);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) {
      throw new BadType(
        `${name}[${i}] must be an array of numbers, but is ${describe(row)}. ` +
          "Write a single row as [row].",
      );
    }
    if (row.length !== expected) {
      const rule = width === undefined ? `${name}[0] has` : "the model takes";
      throw new BadValue(
        `${name}[${i}] has ${row.length} values, but ${rule} ${expected}. ` +
          "Encode every row in the same way.",
      );
    }
    for (let j = 0; j < expected; j++) {
      if (typeof row[j] !== "number" || !Number.isFinite(Math.fround(row[j]))) {
        throw new BadType(
          `${name}[${i}][${j}] is ${describe(row[j])}, not a finite 32-bit number. ` +
            "Fill or drop missing values, one-hot encode categories and scale large numbers.",
        );
      }
      flat[i * expected + j] = row[j];
    }
  }
  return flat;
}

/** A training set, checked and laid out flat. */
export function flattenTrainingSet(
  data: TrainingSet,
  classCount: number,
  featureCount?: number,
): [features: Float32Array, targets: Float32Array] {
  if (!isList(data?.features) || !isList(data.targets)) {
    throw new BadType(
      `the data must be { features, targets }, both arrays, but is ${describe(data)}.`,
    );
  }
  const rowCount = data.features.length;
  if (rowCount !== data.targets.length) {
    throw new BadValue(
      `there are ${rowCount} rows of features but ${data.targets.length} targets. ` +
        "Each row needs one target.",
    );
  }
  const features = flattenRows("features", data.features, featureCount);
  if (features.length === 0) {
    throw new BadValue("the data is empty. It needs at least one row with one feature.");
  }
  const targets = Float32Array.from(data.targets, (target, i) => {
    if (Number.isInteger(target) && target >= 0 && target < classCount) return target;
    const wanted = classCount > 2
      ? `a whole number from 0 to ${classCount - 1}`
      : "the number 0 or 1";
    const remedy = remedyFor([...new Set(Array.from(data.targets))]);
    throw new BadValue(
      `targets[${i}] is ${describe(target)}, but a target must be ${wanted}. ${remedy}`,
    );
  });
  return [features, targets];
}

function remedyFor(classes: number[]): string {
  return classes.every((one) => Number.isInteger(one) && one >= 0 && one < classes.length)
    ? `For these ${classes.length} classes, give the option classCount: ${classes.length}.`
    : "Number the classes from 0, as trainingSet does, and give classCount if there are more than two.";
}
