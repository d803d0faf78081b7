import type { Outcomes } from "../../metrics/mod.ts";
import { functionExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, wholeNumberFrom } from "../settings.ts";

const exercises: Lesson["exercises"] = [
  functionExercise<[Outcomes]>({
    name: "false positive rate",
    cases: [[{ tp: 6, fp: 2, tn: 8, fn: 3 }], [{ tp: 30, fp: 15, tn: 35, fn: 20 }]],
    generate: ({ size, integer }) => {
      const count = (): number => integer(1, 10 * size);
      return [{ tp: count(), fp: count() - 1, tn: count(), fn: count() }];
    },
    solution: ({ fp, tn }) => fp / (fp + tn),
    mistakes: {
      "That is 1 − precision, a share of those who were flagged. Divide by all who really are negative.":
        ({ tp, fp }) => fp / (tp + fp),
      "That is a share of everyone. Only a negative can be wrongly flagged, so divide by those.": (
        { tp, fp, tn, fn },
      ) => fp / (tp + fp + tn + fn),
      "That is specificity, the share rightly left alone. You want the rest of them.": (
        { fp, tn },
      ) => tn / (fp + tn),
      "That is the false negative rate. Look at those who were flagged and should not have been.": (
        { tp, fn },
      ) => fn / (tp + fn),
      "The denominator has only the true negatives. Those wrongly flagged are negatives too.": (
        { fp, tn },
      ) => fp / tn,
      "That is a share of the mistakes. The real negatives are fp and tn.": ({ fp, fn }) =>
        fp / (fp + fn),
      "Brackets are missing round fp + tn. fp / fp + tn divides first, and then adds.": (
        { fp, tn },
      ) => fp / fp + tn,
    },
    lesson:
      "It is the question of someone who should be left alone: how likely am I to be flagged?",
  }),

  functionExercise<[number, number, number]>({
    name: "precision from rates",
    cases: [[0.2, 0.9, 0.3], [0.5, 0.8, 0.1], [0.1, 0.5, 0.25]],
    generate: ({ integer }) => [integer(1, 19) / 20, integer(1, 10) / 10, integer(0, 10) / 10],
    solution: (base, recall, fpr) => base * recall / (base * recall + (1 - base) * fpr),
    mistakes: {
      "The base rate plays no part in that. It would be right only if half the group were positive.":
        (_, recall, fpr) => recall / (recall + fpr),
      "The false positive rate is applied to everyone. It is a share of the negatives, who are 1 − baseRate of the group.":
        (base, recall, fpr) => base * recall / (base * recall + fpr),
      "That is the selection rate: all who are flagged. What share of them is tp?": (
        base,
        recall,
        fpr,
      ) => base * recall + (1 - base) * fpr,
      "That is the share of the flags that are wrong. Put tp on top.": (base, recall, fpr) =>
        (1 - base) * fpr / (base * recall + (1 - base) * fpr),
      "That is tp over fp alone. Divide by all who are flagged, tp + fp.": (base, recall, fpr) =>
        base * recall / ((1 - base) * fpr),
      "Brackets are missing round tp + fp. tp / tp + fp divides first, and then adds.": (
        base,
        _,
        fpr,
      ) => 1 + (1 - base) * fpr,
    },
    lesson: "Hold two of its inputs equal, and precision must follow the third: the base rate.",
  }),

  functionExercise<[number[]]>({
    name: "gap",
    cases: [[[0.2, 0.5]], [[0.4, 0.9, 0.1, 0.6]], [[0.7, 0.3, 0.5]]],
    generate: ({ size, integer, list }) => [list(size + 1, () => integer(1, 100) / 100)],
    solution: (rates) => Math.max(...rates) - Math.min(...rates),
    mistakes: {
      "Only the first two groups are compared. There may be any number of them.": (rates) =>
        Math.abs(rates[0] - rates[1]),
      "That is the last rate minus the first. The list is in no order.": (rates) =>
        rates.at(-1)! - rates[0],
      "The subtraction is the wrong way round. A gap is never negative.": (rates) =>
        Math.min(...rates) - Math.max(...rates),
      "That is the ratio of the two. It is used too, but a gap is their difference.": (rates) =>
        Math.max(...rates) / Math.min(...rates),
      "That is the largest rate alone. If you sought the smallest in a loop, did it start from 0?":
        (rates) => Math.max(...rates),
    },
    lesson: "It rests on the two most extreme groups, and those are often the smallest.",
  }),
];

const quiz: Lesson["quiz"] = {
  "A model has the same precision in two groups. What follows?": {
    "It is fair.":
      "One level rate does not settle that. Other gaps may be wide, and the labels may be skewed.",
    "A flag is right equally often in both.": {
      right: "That is all. Those who should not be flagged may still be flagged far more in one.",
    },
    "Its false positive rates are equal too.":
      "If the base rates differ and recall is level too, they cannot be.",
  },
  "You remove the group's column from the model's inputs. What happens to the gaps?": {
    "They close, as the model cannot see the group.":
      "The explorer's model scores both groups alike, and has a gap all the same.",
    "They no longer matter.": "The mistakes still fall on someone, whatever the model was shown.",
    "They may stay, so you must still measure them.": {
      right:
        "Base rates differ as before, and other columns, such as an address, can stand in for it.",
    },
  },
  "One group has 4 negatives, and 2 are flagged. Elsewhere the rate is 10%. What do you report?": {
    "2 of 4, with its interval, and that more samples are needed.": {
      right: "The interval runs from 15% to 85%. It is a reason to look, and no precise figure.",
    },
    "That its rate is five times as high.": "One person more or fewer would move that by a half.",
    "Nothing, as the group is too small.":
      "Then nobody learns that the model is all but untested on these people.",
  },
};

export const lesson: Lesson = {
  name: "groups",
  notebook: "09_for_whom_does_it_fail.ipynb",
  settings: {
    northPercent: numberFrom(1, 99, 50),
    southPercent: numberFrom(1, 99, 25),
    skill: numberFrom(0, 1, 0.8),
    townSize: wholeNumberFrom(5, 10_000, 25),
  },
  exercises,
  quiz,
};
