import type { Outcomes } from "../../metrics/mod.ts";
import { functionExercise, randomOutcomes, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, seed, wholeNumberFrom } from "../settings.ts";

const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "false negatives",
    solution: 4,
    mistakes: {
      "That is the false positives, not the false negatives. A false negative is spam that was called good.":
        9,
      "That is the true negatives, not the false ones. False means that the filter was wrong.": 80,
      "That is the true positives, the spam that was caught. Count the spam that got through.": 27,
      "That is both kinds of mistake together. Count only the spam that got through.": 13,
      "That is all the predicted negatives, true and false. Keep those that were spam.": 84,
      "That is all the spam, caught or not. Keep the spam that was called good.": 31,
    },
    lesson: "The second word is what the model said, and the first is whether that was so.",
  }),

  functionExercise<[Outcomes]>({
    name: "precision",
    cases: [
      [{ tp: 6, fp: 2, tn: 9, fn: 4 }],
      [{ tp: 1, fp: 9, tn: 30, fn: 0 }],
      [{ tp: 0, fp: 0, tn: 7, fn: 3 }],
    ],
    generate: (random) => [randomOutcomes(random)],
    solution: ({ tp, fp }) => tp / (tp + fp),
    mistakes: {
      "That is recall, not precision. Recall divides by tp + fn, the actual positives, and precision by the predicted ones.":
        ({ tp, fn }) => tp / (tp + fn),
      "That is accuracy, not precision. Precision looks only at the samples predicted positive.": (
        { tp, fp, tn, fn },
      ) => (tp + tn) / (tp + fp + tn + fn),
      "Brackets are missing under the line. tp / tp + fp divides first and adds afterwards.": (
        { tp, fp },
      ) => tp / tp + fp,
      "The formula is right, but 0/0 comes out as 0. With nothing predicted positive, 0 reads as a real score. Let it stay NaN.":
        ({ tp, fp }) => tp / (tp + fp) || 0,
      "That is tp divided by fp alone. The predicted positives are tp and fp together.": (
        { tp, fp },
      ) => tp / fp,
      "That is the share of predicted positives that are wrong. Precision is the share that is right.":
        ({ tp, fp }) => fp / (tp + fp),
      "That is specificity, not precision. Precision has tp above the line.": ({ tn, fp }) =>
        tn / (tn + fp),
    },
    lesson:
      "Precision reads down the column of predicted positives. If that is empty, there is no score to give.",
  }),

  functionExercise<[number, number]>({
    name: "f1",
    cases: [[1, 0.1], [0.5, 0.5], [0.6, 0.9]],
    generate: ({ integer }) => {
      // One of the two may be 0, but not both.
      const [low, high] = [integer(0, 10) / 10, integer(1, 10) / 10];
      return integer(0, 1) ? [low, high] : [high, low];
    },
    solution: (p, r) => 2 / (1 / p + 1 / r),
    mistakes: {
      "That is the ordinary mean, which lets a high precision hide a low recall. F1 is the harmonic mean.":
        (p, r) => (p + r) / 2,
      "That is half of F1: the factor 2 is missing. If precision and recall are equal, F1 should equal them.":
        (p, r) => p * r / (p + r),
      "That is the geometric mean, not the harmonic one. The harmonic mean lies closer still to the smaller value.":
        (p, r) => Math.sqrt(p * r),
      "Brackets are missing under the line. The whole of p + r goes there.": (p, r) =>
        2 * p * r / p + r,
      "The sum and the product have changed places. The product goes above the line.": (p, r) =>
        2 * (p + r) / (p * r),
      "That is the smaller of the two. F1 stays near it, but the larger one counts too.": (p, r) =>
        Math.min(p, r),
    },
    lesson: "F1 stays near the smaller of the two, so a model cannot win by giving one of them up.",
  }),

  valueExercise({
    name: "other positive",
    solution: 80 / 89,
    mistakes: {
      "That is the recall of spam, not of good mail. Now good mail is positive, so use its row.":
        27 / 31,
      "That is the precision of good mail, not its recall. Precision goes down its column, and recall along its row.":
        80 / 84,
      "That is the precision of spam. You need the row of actual good mail.": 27 / 36,
      "That is the accuracy, over all the mail. Recall looks only at the row of actual good mail.":
        107 / 120,
      "That is the share of good mail that was lost. Recall is the share that was recognised.": 9 /
        89,
      "That is the recognised good mail as a share of all the mail. Divide by the good mail alone.":
        80 / 120,
    },
    lesson: "The recall of the other class has a name of its own: specificity.",
  }),
];

const quiz: Lesson["quiz"] = {
  "A test for an illness has high recall and low precision. What does it do?": {
    "It misses many ill people.": "Misses are false negatives, and those lower recall.",
    "It alarms many healthy people.": {
      right: "It finds nearly all the ill, but many of its alarms are false positives.",
    },
    "It is wrong about most people.":
      "You cannot tell. Neither figure counts the true negatives, who may be nearly everyone.",
  },
  "A report gives a precision of 0, with a warning that it is undefined. What happened?": {
    "Every positive prediction was wrong.": "That would be a real 0, with no warning.",
    "There are no positive samples.":
      "That leaves recall undefined. Precision divides by the predictions.",
    "Nothing was predicted positive.": { right: "Precision is 0/0, and the 0 is only a stand-in." },
  },
  "The training loss is very low. What does that promise about the test set?": {
    "Nothing.": {
      right:
        "A network can learn its training rows by heart. Only rows that it has not seen can tell.",
    },
    "High accuracy.": "The loss was measured on the rows that the network was fitted to.",
    "As many false positives as false negatives.":
      "The loss is one sum, and does not say which way the mistakes go.",
  },
};

export const lesson: Lesson = {
  name: "binary",
  notebook: "01_binary_confusion_matrix.ipynb",
  settings: {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 5000, 500),
    learningRate: numberFrom(0, 100, 0.01),
    threshold: numberFrom(0, 1, 0.5),
  },
  exercises,
  quiz,
};
