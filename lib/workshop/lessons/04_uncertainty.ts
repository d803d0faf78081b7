import { functionExercise, sum, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { seed, wholeNumberFrom } from "../settings.ts";

type Answers = [actual: number[], a: number[], b: number[]];

/** The size of each class, in the order of first appearance. */
function sizes(actual: string[]): number[] {
  return [...Map.groupBy(actual, (label) => label).values()].map(({ length }) => length);
}

/** Adds up what each sample is worth, given whether A and B are right about it. */
function counted(
  worth: (a: boolean, b: boolean) => boolean | number,
): (...input: Answers) => number {
  return (actual, a, b) => sum(actual.map((truth, i) => +worth(a[i] === truth, b[i] === truth)));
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
    mistakes: {
      "That is the accuracy of guessing every class equally often. Always name the largest class.":
        (actual) => 1 / new Set(actual).size,
      "That is the size of the largest class. Accuracy is a share: divide by the number of samples.":
        (actual) => Math.max(...sizes(actual)),
      "That is the share of the first label, which need not be the most common one.": (actual) =>
        sizes(actual)[0] / actual.length,
      "That is the accuracy of guessing by prevalence. Always name the largest class.": (actual) =>
        sum(sizes(actual).map((size) => (size / actual.length) ** 2)),
      "That is the share of the rarest label. Take the most common one.": (actual) =>
        Math.min(...sizes(actual)) / actual.length,
      "That is the share that always naming the largest class gets wrong. Accuracy is the share that it gets right.":
        (actual) => 1 - Math.max(...sizes(actual)) / actual.length,
    },
    lesson: "Work this out before you train anything. It is the score to beat.",
  }),

  valueExercise({
    name: "test set size",
    solution: 640,
    tolerance: 70,
    mistakes: {
      "Four times the samples only halves the width. You need to halve it twice.": 160,
      "Twice the samples leaves about seven tenths of the width. It shrinks with the square root.":
        80,
      "Eight times the samples leaves about a third of the width. Go one doubling further.": 320,
      "That is the right factor, but not yet a number of samples. Multiply the 40 by it.": 16,
      "Fewer samples make the interval wider, not narrower.": 10,
    },
    lesson: "The width shrinks with the square root of the samples. Certainty is dear.",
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
    solution: counted((a, b) => b && !a),
    mistakes: {
      "That counts the samples on which only A is right. Swap the two.": counted((a, b) => a && !b),
      "That is all that B gets right. Leave out the samples that A gets right too.": counted((
        _,
        b,
      ) => b),
      "That is the difference of the two totals. Compare sample by sample.": counted((a, b) =>
        +b - +a
      ),
      "That is every sample on which the models disagree. Keep those where B is the one that is right.":
        (_, a, b) => a.filter((answer, i) => answer !== b[i]).length,
      "That is all that A gets wrong. Leave out the samples that B gets wrong too.": counted((a) =>
        !a
      ),
      "That counts the samples that both get right. A must be wrong: write !== for it.": counted((
        a,
        b,
      ) => a && b),
      "That counts the samples on which just one model is right, whichever it is. Keep those where it is B.":
        counted((a, b) => a !== b),
      "That is the share of such samples, not their number. Leave out the division.": (
        actual,
        a,
        b,
      ) => counted((a, b) => b && !a)(actual, a, b) / actual.length,
    },
    lesson:
      "Samples that both get right, or both get wrong, say nothing about which model is better.",
  }),
];

const quiz: Lesson["quiz"] = {
  "A model is right about 95 of 100 patients. What can you say of it?": {
    "It is clearly good.": "If 95 of them are healthy, calling everyone healthy does as well.",
    "That depends on the baseline.": {
      right: "Ask what always naming the largest class would score.",
    },
    "100 is too few to say anything.": "It gives a wide interval, but an interval all the same.",
  },
  "Two models are compared, and p = 0.4. What have you learnt?": {
    "They are equally good.":
      "The test set may be too small to show a real difference. Look at the interval.",
    "There is a 40% chance that they are equal.":
      "p is the chance of so uneven a split if they are equal, not the reverse.",
    "This test set cannot tell them apart.": {
      right: "Equal models would often split this unevenly.",
    },
  },
  "You train with twenty seeds. What do you report?": {
    "The middle and the spread.": {
      right: "That is what someone who repeats your work can expect.",
    },
    "The best test score.":
      "That picks the luckiest draw for this test set, and new data will not repeat the luck.",
    "The first one.": "It is honest, but hides how much is chance.",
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
  quiz,
};
