import type { Outcomes } from "../../metrics/01_matrix.ts";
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
    mistakes({ tp, fp, tn, fn }) {
      const withoutBrackets = fp / fp + tn;
      return {
        "That is 1 − precision, a share of those who were flagged. Divide by all who really are negative.":
          fp / (tp + fp),
        "That is a share of everyone. Only a negative can be wrongly flagged, so divide by the negatives.":
          fp / (tp + fp + tn + fn),
        "That is specificity, the share of the negatives that were not flagged. You need the share that were flagged.":
          tn / (fp + tn),
        "That is the false negative rate. Look at those who were flagged and should not have been.":
          fn / (tp + fn),
        "The denominator has only the true negatives. The false positives are actual negatives too.":
          fp / tn,
        "That is a share of the mistakes. The actual negatives are fp and tn.": fp / (fp + fn),
        "Brackets are missing around fp + tn. fp / fp + tn divides first, and then adds.":
          withoutBrackets,
      };
    },
    lesson: "For a person who really is negative, this is the probability of being flagged.",
  }),

  functionExercise<[number, number, number]>({
    name: "precision from rates",
    cases: [[0.2, 0.9, 0.3], [0.5, 0.8, 0.1], [0.1, 0.5, 0.25]],
    generate: ({ integer }) => [integer(1, 19) / 20, integer(1, 10) / 10, integer(0, 10) / 10],
    solution: (base, recall, fpr) => base * recall / (base * recall + (1 - base) * fpr),
    mistakes(base, recall, fpr) {
      const [tp, fp] = [base * recall, (1 - base) * fpr];
      return {
        "That does not use the base rate. It would be right only if half the group were positive.":
          recall / (recall + fpr),
        "The false positive rate is applied to everyone. It is a share of the negatives, who are 1 − baseRate of the group.":
          tp / (tp + fpr),
        "That is the selection rate: all who are flagged. What share of them is tp?": tp + fp,
        "That is the share of the flags that are wrong. Use tp as the numerator.": fp / (tp + fp),
        "That is tp divided by fp alone. Divide by all who are flagged, tp + fp.": tp / fp,
        "Brackets are missing around tp + fp. tp / tp + fp divides first, and then adds.": 1 + fp,
      };
    },
    lesson:
      "If two groups have the same recall and false positive rate, their precisions depend only on their base rates.",
  }),

  functionExercise<[number[]]>({
    name: "gap",
    cases: [[[0.2, 0.5]], [[0.4, 0.9, 0.1, 0.6]], [[0.7, 0.3, 0.5]]],
    generate: ({ size, integer, list }) => [list(size + 1, () => integer(1, 100) / 100)],
    solution: (rates) => Math.max(...rates) - Math.min(...rates),
    mistakes(rates) {
      const low = Math.min(...rates), high = Math.max(...rates);
      const ofFirstTwo = Math.abs(rates[0] - rates[1]);
      return {
        "Only the first two groups are compared. There may be any number of them.": ofFirstTwo,
        "That is the last rate minus the first. The list is not sorted.": rates.at(-1)! - rates[0],
        "The subtraction is in the wrong order. A gap is never negative.": low - high,
        "That is the ratio of the two. It is used too, but a gap is their difference.": high / low,
        "That is the largest rate alone. If you used a loop to find the smallest, did it start from 0?":
          high,
      };
    },
    lesson:
      "The gap depends only on the two most extreme groups, and those are often the smallest groups.",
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
  "A model has the same precision in two groups. What can you conclude?": {
    "It is fair.":
      "One equal rate does not prove that. Other rates may differ a lot, and the labels may be biased.",
    "✓ A positive prediction is right equally often in both groups.":
      "You can conclude only that. The false positive rate may still be much higher in one group.",
    "Its false positive rates are equal too.":
      "If the base rates differ and the recalls are equal too, the false positive rates must differ.",
  },
  "You remove the group's column from the model's inputs. What happens to the gaps?": {
    "They disappear, because the model cannot see the group.":
      "The model for the north and the south treats both groups in the same way, and it still has a gap.",
    "They no longer matter.": "The mistakes still harm people, whichever columns the model uses.",
    "✓ They may stay, so you must still measure them.":
      "The base rates still differ. Other columns, such as an address, can also reveal the group.",
  },
  "One group has 4 negatives, and 2 are flagged. In the other groups, the false positive rate is 10%. What do you report?":
    {
      "✓ 2 of 4, with its confidence interval, and that more samples are needed.":
        "The 95% confidence interval is from 15% to 85%. That is a reason to investigate, but it is not a precise rate.",
      "That its rate is five times as high.":
        "With one flagged person more or fewer, the rate would be 75% or 25%.",
      "Nothing, because the group is too small.":
        "Then nobody learns that the model has hardly been tested on these people.",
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
