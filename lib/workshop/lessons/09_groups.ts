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

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "a gap between groups", covers: [1], form: "share",
  draw({ integer, list }) {
    const [a, b] = list(2, (i) => ({
      tp: integer(15, 45), fn: integer(5, 25), fp: integer(5, 20) + 25 * i, tn: integer(100, 200) - 40 * i,
    }));
    const gap = (rate: (group: Outcomes) => number): number => Math.abs(rate(b) - rate(a));
    const falseAlarms = ({ fp, tn }: Outcomes): number => fp / (fp + tn);
    return {
      story: `A program flags essays that it thinks were copied. A school checks it for students who
        write in their first language and in their second language.`,
      table: [["essays", "first language", "second language"],
        ["copied, flagged", a.tp, b.tp], ["copied, not flagged", a.fn, b.fn],
        ["honest, flagged", a.fp, b.fp], ["honest, not flagged", a.tn, b.tn]],
      question: "How large is the difference between the false positive rates of the two groups?",
      solution: gap(falseAlarms),
      mistakes: {
        "That is the rate of the second group alone. Subtract the rate of the first group.": falseAlarms(b),
        "That divides by the flagged essays. The false positive rate divides by the honest essays.": gap(({ fp, tp }) => fp / (fp + tp)),
        "That divides by all of a group's essays. Divide by its honest essays alone.": gap(({ tp, fn, fp, tn }) => fp / (tp + fn + fp + tn)),
      },
      working: `The false positive rate is the share of the honest essays that were flagged:
        ${[a, b].map((one) => `${one.fp} / ${one.fp + one.tn} = ${falseAlarms(one)}`).join(" and ")}.
        Subtract the smaller from the larger.`,
    };
  },
}, {
  name: "equal rates, unequal precision", covers: [2], form: "share",
  draw({ integer }) {
    const [recall, fpr] = [5 * integer(12, 18) / 100, 5 * integer(1, 5) / 100];
    const [old, young] = [20 * integer(15, 25), 20 * integer(2, 9)];
    const precision = (ill: number): number => recall * ill / (recall * ill + fpr * (1000 - ill));
    return {
      story: `A test for a heart problem has a recall of ${recall} and a false positive rate of ${fpr}, for
        both older and younger patients. Of 1000 older patients, ${old} have the problem. Of 1000 younger
        patients, ${young} have it.`,
      question: "What is the precision for the younger patients?",
      solution: precision(young),
      mistakes: {
        "That is the precision for the older patients. With another base rate, the same test has another precision.": precision(old),
        "That is the recall. Count the true and the false positives among the younger patients.": recall,
        "That is the precision for both groups together. Use the younger patients alone.": precision((old + young) / 2),
      },
      working: `True positives: ${recall} × ${young} = ${recall * young}. False positives: ${fpr} ×
        ${1000 - young} = ${fpr * (1000 - young)}. Precision is the true positives divided by the sum of
        both. For the older patients it is ${precision(old)}: with unequal base rates, the three rates
        cannot all be equal.`,
    };
  },
}, {
  name: "when the labels are wrong", covers: [3], form: "share",
  draw({ integer }) {
    const [fp, tn, mislabelled] = [integer(35, 70), integer(50, 120), integer(12, 30)];
    return {
      story: `A model flags patients who need extra care. The records call a patient "healthy" if they did
        not visit a doctor. In one village, ${fp + tn} patients are "healthy", and the model flags ${fp}
        of them. Then a nurse examines them all. She finds that ${mislabelled} of the flagged patients
        are ill, but could not travel to a doctor. All the others are healthy.`,
      question: "What is the false positive rate in this village, with the corrected labels?",
      solution: (fp - mislabelled) / (fp + tn - mislabelled),
      mistakes: {
        "That is the rate with the labels in the records. A rate cannot show that its labels are wrong.": fp / (fp + tn),
        "That still divides by all these patients. Those who are ill are no longer negatives.": (fp - mislabelled) / (fp + tn),
        "That divides by the flagged patients. Divide by the patients who really are healthy.": (fp - mislabelled) / fp,
      },
      working: `${fp + tn} − ${mislabelled} = ${fp + tn - mislabelled} patients really are healthy, and
        ${fp} − ${mislabelled} = ${fp - mislabelled} of them were flagged. Divide the second by the first.
        The records alone gave ${fp / (fp + tn)}, and no comparison of groups could have shown that this was wrong.`,
    };
  },
}];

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
  practice,
  quiz,
};
