import { sum } from "../../metrics/sum.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { seed, wholeNumberFrom } from "../settings.ts";

type Answers = [actual: number[], a: number[], b: number[]];

/** The size of each class, in the order of first appearance. */
function sizes(actual: string[]): number[] {
  return [...Map.groupBy(actual, (label) => label).values()].map(({ length }) => length);
}

/** How many samples both models get right, only A, and only B. */
function whoIsRight(...[actual, a, b]: Answers): { both: number; onlyA: number; onlyB: number } {
  const count = (isARight: boolean, isBRight: boolean): number =>
    actual.filter((one, i) => (a[i] === one) === isARight && (b[i] === one) === isBRight).length;
  return { both: count(true, true), onlyA: count(true, false), onlyB: count(false, true) };
}

const exercises: Lesson["exercises"] = [
  functionExercise<[string[]]>({
    name: "baseline",
    cases: [
      [["ill", "well", "well", "well"]],
      [["a", "c", "b", "b", "b"]],
      [["x", "x", "x", "x", "y"]],
    ],
    generate: ({ size, integer, list, pick }) => {
      const labels = ["cat", "dog", "fox", "owl"].slice(0, integer(2, 4));
      return [list(integer(2, 2 * size), () => pick(labels))];
    },
    solution: (actual) => Math.max(...sizes(actual)) / actual.length,
    mistakes(actual) {
      const shares = sizes(actual).map((size) => size / actual.length);
      return {
        "That is the accuracy of guessing every class equally often. Always predict the largest class.":
          1 / shares.length,
        "That is the size of the largest class. Accuracy is a share: divide by the number of samples.":
          Math.max(...sizes(actual)),
        "That is the share of the first label, which may not be the most common one.": shares[0],
        "That is the accuracy of guessing each class as often as it occurs (its prevalence). Always predict the largest class.":
          sum(shares.map((share) => share ** 2)),
        "That is the share of the rarest label. Take the most common one.": Math.min(...shares),
        "That is the share of samples that this baseline gets wrong. Accuracy is the share that it gets right.":
          1 - Math.max(...shares),
      };
    },
    lesson: "Compute this baseline before you train a model. A model should score higher.",
  }),

  valueExercise({
    name: "test set size",
    solution: 640,
    tolerance: 70,
    mistakes: {
      "Four times the samples only halves the width. You need to halve it twice.": 160,
      "With twice the samples, the interval is still about 70% as wide. To halve it, you need four times the samples.":
        80,
      "With eight times the samples, the interval is about a third as wide. Double the samples once more.":
        320,
      "That is the right factor, but not yet a number of samples. Multiply the 40 by it.": 16,
      "Fewer samples make the interval wider, not narrower.": 10,
    },
    lesson: "To make an interval 4 times narrower, you need 4 × 4 times the samples.",
  }),

  functionExercise<Answers>({
    name: "only B",
    cases: [
      [[1, 1, 0, 0, 1, 0], [1, 0, 1, 0, 0, 1], [0, 1, 0, 0, 1, 1]],
      [[0, 1, 2, 2], [0, 2, 0, 1], [0, 0, 2, 2]],
      [[1, 0, 1], [1, 0, 1], [1, 1, 0]],
    ],
    generate: ({ size, integer, list }) => {
      const highest = integer(1, 2);
      const labels = (): number[] => list(size, () => integer(0, highest));
      return [labels(), labels(), labels()];
    },
    solution: (actual, a, b) => whoIsRight(actual, a, b).onlyB,
    mistakes(actual, a, b) {
      const { both, onlyA, onlyB } = whoIsRight(actual, a, b), total = actual.length;
      const wrongA = total - both - onlyA;
      return {
        "That counts the samples on which only A is right. Swap the two.": onlyA,
        "That is all that B gets right. Leave out the samples that A gets right too.": both + onlyB,
        "That is the difference of the two totals. Compare sample by sample.": onlyB - onlyA,
        "That is every sample on which the models disagree. Count only those where B is right.":
          a.filter((answer, i) => answer !== b[i]).length,
        "That is all that A gets wrong. Leave out the samples that B gets wrong too.": wrongA,
        "That counts the samples that both get right. A must be wrong: write !== for it.": both,
        "That counts the samples on which just one model is right, whichever it is. Count only those where B is right.":
          onlyA + onlyB,
        "That is the share of such samples, not their number. Do not divide.": onlyB / total,
      };
    },
    lesson:
      "Samples that both get right, or both get wrong, say nothing about which model is better.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "better than the baseline", covers: [1], form: "count",
  draw({ integer }) {
    const [onTime, late, cancelled] = [integer(130, 220), integer(25, 60), integer(5, 20)];
    const all = onTime + late + cancelled, right = onTime + integer(3, 22);
    return {
      story: `A test set has ${late} late flights, ${onTime} flights on time and ${cancelled} cancelled
        flights. A model predicts ${right} of these ${all} flights correctly. The baseline always
        predicts the most common class.`,
      question: "How many more flights does the model get right than the baseline?",
      solution: right - onTime,
      mistakes: {
        "That is what the baseline gets right. Subtract it from what the model gets right.": onTime,
        "That is the number of the model's mistakes. Compare its right answers with those of the baseline.": all - right,
        "That compares with a guess at random among three classes. This baseline always predicts the most common class.": right - Math.round(all / 3),
      },
      working: `The baseline always says "on time", so it gets ${onTime} right, an accuracy of
        ${onTime / all}. The model's accuracy is ${right / all}. The difference in flights is ${right} − ${onTime}.`,
    };
  },
}, {
  name: "the lower end of an interval", covers: [2], form: "share",
  draw({ integer }) {
    const all = 5 * integer(20, 40), right = Math.round(all * integer(60, 80) / 100);
    const p = right / all, error = Math.sqrt(p * (1 - p) / all);
    return {
      story: `A program reads handwritten addresses. It gets ${right} of ${all} test letters right. With
        this many samples, the 95% confidence interval is close to the accuracy ± 2 standard errors.
        The standard error is the square root of: accuracy × (1 − accuracy) / number of samples.`,
      question: "What is the lower end of that interval?",
      solution: p - 2 * error,
      mistakes: {
        "That is the upper end. Subtract the 2 standard errors.": p + 2 * error,
        "That is only 1 standard error below the accuracy. A 95% interval needs 2.": p - error,
        "That is the accuracy, or very near it. Take the square root, and subtract 2 standard errors.": p,
        "That is the distance from the accuracy to each end. Subtract it from the accuracy.": 2 * error,
      },
      working: `The accuracy is ${right} / ${all} = ${p}. The standard error is the square root of
        ${p} × ${1 - p} / ${all}, which is ${error}. The lower end is ${p} − 2 × ${error}.`,
    };
  },
}, {
  name: "better or luckier", covers: [3], form: "number",
  draw({ integer }) {
    const [both, onlyA, neither] = [integer(120, 260), integer(5, 22), integer(10, 40)];
    const lead = integer(3, 22), onlyB = onlyA + lead, z = lead / Math.sqrt(onlyA + onlyB);
    if (Math.abs(z - 2) < 0.25) return;
    return {
      story: `Two models, A and B, sort the same X-ray images. B gets more of them right. If the models
        are equally good, luck still gives one a lead. The usual size of such a lead is the square root
        of the number of images that only one model gets right.`,
      table: [["", "B is right", "B is wrong"], ["A is right", both, onlyA], ["A is wrong", onlyB, neither]],
      question: "Divide B's lead, in images, by that usual size. (Above 2, luck is an unlikely explanation.) What do you get?",
      solution: z,
      mistakes: {
        "That uses the square root of all the images. Those that both get right, or both get wrong, do not show which is better.": lead / Math.sqrt(both + onlyA + onlyB + neither),
        "The square root is missing. Divide by the square root of the number of images that only one model gets right.": lead / (onlyA + onlyB),
        "That takes all the images that only B gets right as its lead. Subtract those that only A gets right.": onlyB / Math.sqrt(onlyA + onlyB),
      },
      working: `B's lead is ${onlyB} − ${onlyA} = ${lead} images. Only one model is right for
        ${onlyA + onlyB} images, and the square root of that is ${Math.sqrt(onlyA + onlyB)}. The lead is
        ${z > 2 ? "more than twice that, so B is probably better" : "less than twice that, so it may be luck"}.
        Divide: ${lead} / ${Math.sqrt(onlyA + onlyB)}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "A model is right about 95 of 100 patients. Is it a good model?": {
    "Yes, clearly.":
      "If 95 of them are healthy, a model that calls everyone healthy has the same accuracy.",
    "✓ That depends on the baseline.":
      "Compare it with the accuracy of always predicting the largest class.",
    "100 is too few to say anything.":
      "100 samples give a wide confidence interval, but that is still useful information.",
  },
  "Two models are compared, and p = 0.4. What can you conclude?": {
    "They are equally good.":
      "The test set may be too small to show a real difference. Look at the confidence interval of the difference.",
    "There is a 40% chance that they are equal.":
      "p is not the probability that they are equal. It assumes that they are equal, and gives the probability of a difference at least this large.",
    "✓ This test set does not show which is better.":
      "Two equally good models would often differ this much by chance.",
  },
  "You train with twenty seeds. What do you report?": {
    "✓ The mean and the range of the scores.":
      "That is what someone who repeats your work can expect.",
    "The best test score.":
      "That seed was partly lucky on this test set. On new data it will probably score lower.",
    "The score of the first seed.":
      "That is fair, but it does not show how much the score depends on the seed.",
  },
};

export const lesson: Lesson = {
  name: "uncertainty",
  notebook: "04_how_sure_are_we.ipynb",
  settings: {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 2000, 500),
    testSize: wholeNumberFrom(10, 10_000, 40),
    networks: wholeNumberFrom(2, 50, 20),
  },
  exercises,
  practice,
  quiz,
};
