import { type ClassOutcomes, ConfusionMatrix, type Outcomes } from "../../metrics/01_matrix.ts";
import { outcomesByClass } from "../../metrics/02_rates.ts";
import { sum } from "../../metrics/sum.ts";
import { mean, type Random, threeClasses } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, seed, wholeNumberFrom } from "../settings.ts";

/** Each class's counts, as `outcomesByClass` gives them. */
function classesOf(counts: number[][]): [ClassOutcomes[]] {
  return [outcomesByClass(ConfusionMatrix.fromCounts(counts))];
}

const CASES = [[[5, 3], [1, 1]], [[8, 1, 1], [3, 2, 0], [2, 1, 1]]].map(classesOf);

/** Each class is found at least once, so that no way of writing its F1 meets a 0/0. */
function generate({ size, integer, list }: Random): [ClassOutcomes[]] {
  const length = integer(2, Math.min(5, size + 1));
  return classesOf(list(length, (i) => list(length, (j) => integer(i === j ? 1 : 0, 2 * size))));
}

const f1Of = ({ tp, fp, fn }: Outcomes): number => 2 * tp / (2 * tp + fp + fn);
const precisionOf = ({ tp, fp }: Outcomes): number => tp / (tp + fp);
const recallOf = ({ tp, fn }: Outcomes): number => tp / (tp + fn);
const samples = (classes: ClassOutcomes[]): number => sum(classes.map(({ support }) => support));

function weighted(rate: typeof f1Of, classes: ClassOutcomes[]): number {
  return sum(classes.map((one) => one.support * rate(one))) / samples(classes);
}

const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "micro precision",
    solution: 45 / 60,
    mistakes: {
      "That is micro Jaccard, which divides by tp + fp + fn. Precision divides by tp + fp.": 0.6,
      "That is the share of wrong answers. Precision counts the right ones.": 15 / 60,
      "That is (tp + tn) / all on the summed table. The many true negatives make it too high. Precision does not use them.":
        150 / 180,
    },
    lesson:
      "Each wrong answer is one fp and one fn, so micro precision, recall and F1 all equal the accuracy.",
  }),

  functionExercise({
    name: "weighted precision",
    cases: CASES,
    generate,
    solution: (classes) => weighted(precisionOf, classes),
    mistakes(classes) {
      const each = classes.map(precisionOf);
      const total = weighted(precisionOf, classes) * samples(classes);
      return {
        "That gives the same number as the accuracy. You may have used recall, or used tp + fp as the weight. Multiply each precision by its support.":
          weighted(recallOf, classes),
        "That is macro precision, in which every class has the same weight. Weight each by its support.":
          mean(each),
        "That is the weighted sum, not yet a mean. Divide by the total support.": total,
        "The weighted sum is divided by the number of classes. A weighted mean divides by the sum of its weights.":
          total / classes.length,
        "The precisions are added without their weights. Multiply each by its support first.":
          sum(each) / samples(classes),
        "That is the precision of the last class alone. To add to a total, write += and not =.":
          each.at(-1),
        "That is the precision of the first class alone. Return only after the loop has ended.":
          each[0],
      };
    },
    lesson:
      "Support counts actual samples, so the weights depend only on the data, and not on the model.",
  }),

  functionExercise({
    name: "macro F1",
    cases: CASES,
    generate,
    solution: (classes) => mean(classes.map(f1Of)),
    mistakes(classes) {
      const each = classes.map(f1Of), weightedF1 = weighted(f1Of, classes);
      const [precision, recall] = [precisionOf, recallOf].map((rate) => mean(classes.map(rate)));
      return {
        "That is the F1 of macro precision and macro recall, which is a different number. Compute each class's F1 first, and then take the mean.":
          2 / (1 / precision + 1 / recall),
        "That is micro F1, which adds up the counts before it divides. Macro computes an F1 for each class first.":
          weighted(recallOf, classes),
        "That is weighted F1, not macro. In macro, every class has the same weight.": weightedF1,
        "That is macro recall, not macro F1. F1 counts the false positives too.": recall,
        "That is the sum of the F1 scores. Divide by the number of classes.": sum(each),
        "The sum is always divided by 4. There may be any number of classes: divide by classes.length.":
          sum(each) / 4,
        "That is macro precision, not macro F1. F1 counts the false negatives too.": precision,
        "That is macro Jaccard, not macro F1. F1 has 2 * tp in both the numerator and the denominator.":
          mean(classes.map(({ tp, fp, fn }) => tp / (tp + fp + fn))),
        "Only the last class's F1 is in the total. To add to a total, write += and not =.":
          each.at(-1)! / classes.length,
      };
    },
    lesson:
      "Macro F1 is the mean of the classes' F1 scores, so a small class counts as much as a large one.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "true negatives in total", covers: [1], form: "count",
  draw({ integer }) {
    const [classes, right, wrong] = [integer(4, 7), integer(25, 90), integer(6, 24)];
    const all = right + wrong;
    return {
      story: `A library's program puts each new book on one of ${classes} shelves. It puts ${right} of
        ${all} books on the right shelf. Count each book once for each shelf, as a true or false
        positive or negative.`,
      question: "How many true negatives are there in total?",
      solution: right * (classes - 1) + wrong * (classes - 2),
      mistakes: {
        "That counts only the books on the right shelf. A misplaced book is a true negative for some shelves too.": right * (classes - 1),
        "That includes the false positives. A misplaced book uses two shelves: the right one and the predicted one.": all * (classes - 1),
        "That is the true positives. A book is a true negative for each shelf that is neither right nor predicted.": right,
        "That is the false negatives, and also the false positives. Each misplaced book gives one of each.": wrong,
      },
      working: `A book on the right shelf gives 1 true positive and ${classes - 1} true negatives. Each of
        the ${wrong} others gives 1 false positive, 1 false negative and ${classes - 2} true negatives.
        Add them: ${right} × ${classes - 1} + ${wrong} × ${classes - 2}.`,
    };
  },
}, {
  name: "a weighted average", covers: [1, 2], form: "share",
  draw(random) {
    const { table, actual, predicted, right } = threeClasses(random, ["paper", "glass", "metal"], [35, 12, 4]);
    const each = right.map((tp, i) => tp / predicted[i]), all = sum(actual);
    return {
      story: "A machine at a recycling centre sorts waste into paper, glass and metal.",
      table,
      question: "What is its weighted precision?",
      solution: sum(each.map((p, i) => p * actual[i])) / all,
      mistakes: {
        "That is the macro precision, in which each class counts equally. Weight each class by its actual size.": mean(each),
        "That is the accuracy. You get it from recalls, or from the predicted counts as weights. Weight each precision by the total of its row.": sum(right) / all,
      },
      working: `Each precision is a column's right predictions divided by its total:
        ${right.map((tp, i) => `${tp} / ${predicted[i]} = ${each[i]}`).join(", ")}. The weights are the
        totals of the rows: (${each.map((p, i) => `${p} × ${actual[i]}`).join(" + ")}) / ${all}.`,
    };
  },
}, {
  name: "the average that fits", covers: [2, 3], form: "share",
  draw(random) {
    const { table, actual, predicted, right } = threeClasses(random, ["crow", "owl", "eagle"], [60, 12, 3]);
    const each = right.map((tp, i) => tp / actual[i]);
    return {
      story: `A program names birds in photos. A biologist wants one figure for its recall. To her, a
        rare species is as important as a common one.`,
      table,
      question: "Choose the average that fits her wish: micro, macro or weighted. What is that recall?",
      solution: mean(each),
      mistakes: {
        "That is the micro or weighted recall, in which each photo counts equally. She wants each species to count equally.": sum(right) / sum(actual),
        "That is the macro precision. The average fits, but recall divides by the total of a row.": mean(right.map((tp, i) => tp / predicted[i])),
        "That is the lowest recall of one species. She wants an average of all three.": Math.min(...each),
      },
      working: `The macro average gives each species the same weight. The recalls are
        ${right.map((tp, i) => `${tp} / ${actual[i]} = ${each[i]}`).join(", ")}. Add them, and divide by 3.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "Micro precision, micro recall and micro F1 are all the same number. Why?": {
    "There is a bug.":
      "With one label per sample, and all classes counted, the three are always equal.",
    "The classes are balanced.": "The three are equal for classes of any size.",
    "✓ Each mistake is one fp and one fn.":
      "So total fp equals total fn, and all three metrics equal the accuracy.",
  },
  "How does weighted recall compare with accuracy?": {
    "✓ They are equal.":
      "A class's recall times its support is its tp. The sum of all tp, divided by the number of samples, is the accuracy.",
    "It is lower when classes are imbalanced.":
      "That is often true of macro recall. In weighted recall, as in accuracy, large classes count more.",
    "It depends on the model.":
      "Recall divides by the support, and the weight multiplies by it again. That is so for every model.",
  },
  "Most parts in a factory are good, but you must find three rare kinds of fault. What do you report?":
    {
      "Weighted F1, because the data is imbalanced.":
        "It gives nearly all the weight to the common class.",
      "✓ Macro F1, and the per-class table.":
        "Each class has the same weight, and the table shows which class the model misses.",
      "Micro F1.": "That is the accuracy. It stays high even if the model never finds a fault.",
    },
};

export const lesson: Lesson = {
  name: "averages",
  notebook: "02_micro_macro_weighted.ipynb",
  settings: {
    seed: seed(7),
    weights: {
      mustBe: "a list of four numbers from 0 to 1000000, at least two of them above 0",
      fits: (value) =>
        Array.isArray(value) && value.length === 4 &&
        Array.from(value).every(numberFrom(0, 1e6, 1).fits) &&
        value.filter((weight) => Math.fround(weight) > 0).length >= 2,
      usual: [1, 10, 3, 1],
    },
    tickets: wholeNumberFrom(10, 10_000, 100),
  },
  exercises,
  practice,
  quiz,
};
