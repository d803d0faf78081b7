import type { Outcomes } from "../../metrics/01_matrix.ts";
import { randomOutcomes } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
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
      "That is the true positives, the spam that was found. Count the spam that was called good.":
        27,
      "That is both kinds of mistake together. Count only the spam that was called good.": 13,
      "That is all the predicted negatives, true and false. Count only those that really are spam.":
        84,
      "That is all the spam, found or missed. Count only the spam that was called good.": 31,
    },
    lesson:
      "Positive or negative is what the model predicted. True or false says whether it was right.",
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
    mistakes: ({ tp, fp, tn, fn }) => ({
      "That is recall, not precision. Recall divides by tp + fn, the actual positives. Precision divides by the predicted positives.":
        tp / (tp + fn),
      "That is accuracy, not precision. Precision looks only at the samples predicted positive.":
        (tp + tn) / (tp + fp + tn + fn),
      "Brackets are missing around the denominator. tp / tp + fp divides first and adds afterwards.":
        tp / tp + fp,
      "The formula is right, but 0/0 comes out as 0. If nothing is predicted positive, precision is undefined, but 0 looks like a real score. Return NaN.":
        tp / (tp + fp) || 0,
      "That is tp divided by fp alone. The predicted positives are tp and fp together.": tp / fp,
      "That is the share of predicted positives that are wrong. Precision is the share that is right.":
        fp / (tp + fp),
      "That is specificity, not precision. The numerator of precision is tp.": tn / (tn + fp),
    }),
    lesson:
      "Precision uses the column of predicted positives. If that column is empty, precision is undefined.",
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
    mistakes(p, r) {
      const smaller = Math.min(p, r), swapped = 2 * (p + r) / (p * r);
      return {
        "That is the ordinary mean, which can be high even if recall is low. F1 is the harmonic mean.":
          (p + r) / 2,
        "That is half of F1: the factor 2 is missing. If precision and recall are equal, F1 should equal them.":
          p * r / (p + r),
        "That is the geometric mean, not the harmonic one. The harmonic mean is even closer to the smaller value.":
          Math.sqrt(p * r),
        "Brackets are missing around the denominator. Divide by (p + r).": 2 * p * r / p + r,
        "The sum and the product have changed places. Divide twice the product by the sum.":
          swapped,
        "That is the smaller of the two. F1 is near it, but also depends on the larger one.":
          smaller,
      };
    },
    lesson: "F1 is near the smaller of the two, so it is high only if both are high.",
  }),

  valueExercise({
    name: "other positive",
    solution: 80 / 89,
    mistakes: {
      "That is the recall of spam, not of good mail. Now good mail is positive, so use its row.":
        27 / 31,
      "That is the precision of good mail, not its recall. Precision uses its column, and recall uses its row.":
        80 / 84,
      "That is the precision of spam. You need the row of actual good mail.": 27 / 36,
      "That is the accuracy, over all the mail. Recall looks only at the row of actual good mail.":
        107 / 120,
      "That is the share of good mail that was called spam. Recall is the share that was called good.":
        9 / 89,
      "That is the correctly sorted good mail as a share of all the mail. Divide by the good mail only.":
        80 / 120,
    },
    lesson: "When spam is the positive class, this same number is called the specificity.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "sort the answers", covers: [1], form: "count",
  draw({ integer }) {
    const [tp, fp, fn, tn] = [integer(12, 40), integer(8, 45), integer(2, 11), integer(120, 380)];
    const all = tp + fp + fn + tn;
    return {
      story: `An airport scanner checks ${all} bags. ${tp + fn} of them contain a forbidden item.
        The scanner gives an alarm for ${tp + fp} bags, and ${tp} of those do contain one.`,
      question: "An alarm is a positive prediction. How many true negatives are there?",
      solution: tn,
      mistakes: {
        "That is all the bags with no alarm. Some of them contain an item: those are false negatives.": tn + fn,
        "That is all the bags with no forbidden item. Some of them got an alarm: those are false positives.": tn + fp,
        "That is the false negatives, the items that were missed. True means that the scanner was right.": fn,
        "That is the false positives, the false alarms. A true negative has no alarm and no item.": fp,
        "That is all the right answers. Leave out the true positives.": tn + tp,
        "The true positives were subtracted twice. They are among the alarms and among the bags with an item.": tn - tp,
      },
      working: `A true negative has no item and no alarm. ${all} − ${tp + fn} = ${tn + fp} bags have no
        item. Of these, ${tp + fp} − ${tp} = ${fp} got a false alarm. That leaves ${tn + fp} − ${fp}.`,
    };
  },
}, {
  name: "how often an alarm is right", covers: [2], form: "share",
  draw({ integer }) {
    const [tp, fp, fn, tn] = [integer(15, 60), integer(5, 40), integer(4, 30), integer(60, 200)];
    return {
      story: `A phone app looks at a photo of a leaf, and predicts whether the plant is sick. "Sick"
        is the positive class. A farmer tests the app.`,
      table: [["", "predicted healthy", "predicted sick"], ["is healthy", tn, fp], ["is sick", fn, tp]],
      question: `When the app says "sick", how often is it right?`,
      solution: tp / (tp + fp),
      mistakes: {
        "That is recall, the share of the sick plants that were found. The question asks for precision.": tp / (tp + fn),
        "That is accuracy, over all the plants. Use only the plants that were predicted sick.": (tp + tn) / (tp + fp + fn + tn),
        "That is how often the alarm is wrong. The question asks how often it is right.": fp / (tp + fp),
        "That divides by all the plants. Divide by the plants that were predicted sick.": tp / (tp + fp + fn + tn),
      },
      working: `This is precision. The app said "sick" ${fp} + ${tp} = ${tp + fp} times, and was right
        ${tp} times. Divide: ${tp} / ${tp + fp}.`,
    };
  },
}, {
  name: "F1 from counts", covers: [2], form: "share",
  draw({ integer }) {
    const [tp, fp, fn, tn] = [integer(12, 40), integer(2, 60), integer(2, 45), integer(100, 300)];
    const [p, r] = [tp / (tp + fp), tp / (tp + fn)];
    return {
      story: `A program searches a law firm's letters for those that matter to a court case. It has
        ${tp} true positives, ${fp} false positives, ${fn} false negatives and ${tn} true negatives.`,
      question: "What is its F1 score?",
      solution: 2 * p * r / (p + r),
      mistakes: {
        "That is the ordinary mean of precision and recall. F1 is their harmonic mean, which is lower.": (p + r) / 2,
        "That is the precision alone. F1 combines it with recall.": p,
        "That is the recall alone. F1 combines it with precision.": r,
        "That is half of F1. Multiply by 2.": p * r / (p + r),
        "That is the accuracy. F1 does not use the true negatives.": (tp + tn) / (tp + fp + fn + tn),
      },
      working: `Precision is ${tp} / ${tp + fp} = ${p}. Recall is ${tp} / ${tp + fn} = ${r}. F1 is
        2 × precision × recall / (precision + recall) = ${2 * p * r} / ${p + r}.`,
    };
  },
}, {
  name: "the other class as positive", covers: [2, 3], form: "share",
  draw({ integer }) {
    const [tp, fp, fn, tn] = [integer(15, 50), integer(10, 45), integer(5, 30), integer(60, 160)];
    return {
      story: `A camera in a factory sorts cups into "cracked" and "good". With "cracked" as the positive
        class, it has ${tp} true positives, ${fp} false positives, ${fn} false negatives and ${tn} true
        negatives. The sales team prefers "good" as the positive class.`,
      question: `What is the recall when "good" is positive?`,
      solution: tn / (tn + fp),
      mistakes: {
        "That is the recall of the cracked cups. Recall changes when the positive class changes.": tp / (tp + fn),
        "That is the precision of the good cups. Divide by the cups that really are good.": tn / (tn + fn),
        "That is 1 minus the recall of the cracked cups. Each class has its own cups, so count again.": fn / (tp + fn),
        "That is the accuracy, which is the same for either positive class. Use only the good cups.": (tp + tn) / (tp + fp + fn + tn),
      },
      working: `The good cups are the ${tn} true negatives and the ${fp} false positives: ${tn + fp} in
        all. The camera called ${tn} of them good. Divide: ${tn} / ${tn + fp}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "A test for an illness has high recall (sensitivity) and low precision. What does it do?": {
    "It misses many ill people.":
      "A missed ill person is a false negative. With many of those, recall would be low.",
    "✓ Many of its positive results are for healthy people.":
      "It finds nearly all ill people, but many of its positive results are false positives.",
    "It is wrong about most people.":
      "You cannot know that. Precision and recall ignore the true negatives, and most people may be true negatives.",
  },
  "A report gives a precision of 0, with a warning that it is undefined. What happened?": {
    "Every positive prediction was wrong.": "That would be a real 0, with no warning.",
    "There are no positive samples.":
      "Then recall is undefined. Precision divides by the number of positive predictions.",
    "✓ Nothing was predicted positive.":
      "Precision is 0/0, which has no value. The report shows 0 in its place.",
  },
  "The training loss is very low. What result does that guarantee on the test set?": {
    "✓ Nothing.": "A network can memorise its training set. Only new samples show how good it is.",
    "High accuracy.":
      "The loss was measured on the training set. The network may do much worse on new samples.",
    "As many false positives as false negatives.":
      "The loss is one number. It does not say which kind of mistake is more common.",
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
  practice,
  quiz,
};
