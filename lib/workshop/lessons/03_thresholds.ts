import { classify, type Outcomes, rocAuc } from "../../metrics/mod.ts";
import { TorchRandom } from "../../random/mod.ts";
import { functionExercise, mean, type Random, randomOutcomes, sum } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom } from "../settings.ts";

/** What each pair of a positive and a negative score is worth. */
function pairs(
  worth: (positive: number, negative: number) => number,
): (a: number[], b: number[]) => number[] {
  return (positives, negatives) => positives.flatMap((a) => negatives.map((b) => worth(a, b)));
}

const winOrHalf = pairs((a, b) => a > b ? 1 : a === b ? 0.5 : 0);

function area(positives: number[], negatives: number[]): number {
  const actual = [...positives.map(() => 1), ...negatives.map(() => 0)];
  return rocAuc({ actual, scores: [...positives, ...negatives], positive: 1 });
}

/** In tenths or hundredths, so that ties and near misses both occur. */
function randomScores({ size, integer, list }: Random): number[] {
  const steps = size < 5 ? 10 : 100;
  return list(integer(1, size), () => integer(0, steps) / steps);
}

const exercises: Lesson["exercises"] = [
  functionExercise<[number[], number]>({
    name: "apply a threshold",
    cases: [[[0.9, 0.4, 0.2], 0.3], [[0.7, 0.5, 0.1], 0.5], [[0.6, 0.8, 0.95], 0.8]],
    generate: (random) => [randomScores(random), randomScores(random)[0]],
    solution: (scores, threshold) => classify(scores, { threshold }),
    mistakes: {
      "A score equal to the threshold comes out as 0. It is positive too: use >=.": (
        scores,
        threshold,
      ) => scores.map((score) => +(score > threshold)),
      "The cut is always at 0.5. Use the threshold that is passed in.": (scores) =>
        classify(scores),
      "The 1s and 0s are the wrong way round. High scores are positive.": (scores, threshold) =>
        scores.map((score) => +(score < threshold)),
      "The cut is right, but these are true and false. Turn them into 1 and 0.": (
        scores,
        threshold,
      ) => scores.map((score) => score >= threshold),
      "The comparison points the wrong way round. Scores at or above the threshold are positive.": (
        scores,
        threshold,
      ) => scores.map((score) => +(score <= threshold)),
      "That is a list of the high scores themselves. Give a 1 or a 0 for every score, with map.": (
        scores,
        threshold,
      ) => scores.filter((score) => score >= threshold),
    },
    lesson: "This one comparison is all that stands between a score and a decision.",
  }),

  functionExercise<[number[], number[]]>({
    name: "ROC AUC",
    cases: [[[0.9, 0.4], [0.3, 0.1]], [[0.8, 0.6, 0.3], [0.7, 0.2]], [[0.9, 0.5], [0.5, 0.1]]],
    generate: (random) => [randomScores(random), randomScores(random)],
    solution: area,
    mistakes: {
      "A tie is counted as a loss. It is worth half a win.": (a, b) =>
        mean(pairs((x, y) => +(x > y))(a, b)),
      "A tie is counted as a whole win. It is worth half.": (a, b) =>
        mean(pairs((x, y) => +(x >= y))(a, b)),
      "That is the number of wins, not their share. Divide by the number of pairs.": (a, b) =>
        sum(winOrHalf(a, b)),
      "The wins are divided by the number of samples. Divide by the number of pairs, which is a product.":
        (a, b) => sum(winOrHalf(a, b)) / (a.length + b.length),
      "The pairs are judged the wrong way round. Count those in which the positive scores higher.":
        (a, b) => area(b, a),
      "That is the AUC of labels cut at 0.5, which have lost the order of the scores. Compare the scores themselves.":
        (a, b) => area(classify(a), classify(b)),
      "Brackets are missing round the number of pairs. wins / a * b divides by a, and then multiplies by b.":
        (a, b) => sum(winOrHalf(a, b)) / a.length * b.length,
      "The wins are divided by the number of positives. Each positive meets every negative, so there are more pairs.":
        (a, b) => sum(winOrHalf(a, b)) / a.length,
      "A loss is counted as half a win. Only a tie is worth half.": (a, b) =>
        mean(pairs((x, y) => x > y ? 1 : 0.5)(a, b)),
    },
    lesson: "No threshold appears in your function: ROC AUC judges only the order of the scores.",
  }),

  functionExercise<[Outcomes]>({
    name: "cost",
    cases: [
      [{ tp: 8, fp: 3, tn: 87, fn: 2 }],
      [{ tp: 10, fp: 40, tn: 50, fn: 0 }],
      [{ tp: 0, fp: 0, tn: 90, fn: 10 }],
    ],
    generate: (random) => [randomOutcomes(random)],
    solution: ({ fp, fn }) => 50 * fp + 2 * fn,
    mistakes: {
      "The two prices are swapped. Spam is positive, so a good mail in the spam folder is a false positive.":
        ({ fp, fn }) => 2 * fp + 50 * fn,
      "That counts the mistakes as if they were equally bad. Multiply each kind by its price.": (
        { fp, fn },
      ) => fp + fn,
      "Spam that was caught is charged for too. Only mistakes cost.": ({ tp, fp, fn }) =>
        50 * (tp + fp) + 2 * fn,
      "That is the cost of the lost mail alone. Add the spam that reached the inbox.": ({ fp }) =>
        50 * fp,
      "Good mail in the inbox is charged for, in place of spam there. Spam in the inbox is a false negative.":
        ({ fp, tn }) => 50 * fp + 2 * tn,
    },
    lesson: "Here the false positive is the dear mistake, which pushes the best threshold up.",
  }),
];

const quiz: Lesson["quiz"] = {
  "You raise the threshold. Which of these is certain?": {
    "Precision rises.":
      "Usually, but if the sample that drops out was a true positive, precision falls.",
    "Recall does not rise.": {
      right: "Samples can only leave the predicted positives, and recall's denominator is fixed.",
    },
    "ROC AUC changes.": "It sums up all thresholds at once, and depends on none.",
  },
  "Fraud becomes ten times rarer, and the model scores each kind as before. What changes?": {
    "Precision falls.": {
      right: "The false alarms stay, and there are far fewer true ones among them.",
    },
    "Recall falls.": "Recall looks only at the frauds, and the same share of them is caught.",
    "The ROC curve sinks.":
      "Each of its axes is a share within one class, so the mix does not enter.",
  },
  "On which data do you choose the threshold?": {
    "The test set.":
      "Then the test score includes the luck of your choice, and flatters the model.",
    "The training set.": "The model is surer there than it will be on new samples.",
    "A validation set.": { right: "It is new to the model, and it leaves the test set untouched." },
  },
};

export const lesson: Lesson = {
  name: "thresholds",
  notebook: "03_thresholds.ipynb",
  settings: {
    fraudPercent: numberFrom(0.1, 99, 1),
    falseAlarmCost: numberFrom(0, 1e6, 5),
    missedFraudCost: numberFrom(0, 1e6, 100),
  },
  exercises,
  quiz,
};

/** Card payments, each with the score that an imagined fraud detector gave it. */
export interface Payments {
  /** "fraud" or "honest". */
  actual: string[];
  /** From 0 to 1, with two decimals. */
  scores: number[];
  /** The class that the scores are for. */
  positive: "fraud";
}

/** Makes up payments. The detector is equally good whatever the numbers of the two kinds. */
export function payments(
  { fraud, honest, seed }: { fraud: number; honest: number; seed: number },
): Payments {
  const random = new TorchRandom(seed);
  const actual = [...Array(fraud).fill("fraud"), ...Array(honest).fill("honest")];
  const scores = actual.map((label) => {
    // Twelve uniform numbers, less 6, are close to a standard normal one.
    const noise = random.rand(12).reduce((sum, value) => sum + value) - 6;
    const logit = 1.2 * noise + (label === "fraud" ? 1.1 : -1.1);
    return Math.round(100 / (1 + Math.exp(-logit))) / 100;
  });
  return { actual, scores, positive: "fraud" };
}
