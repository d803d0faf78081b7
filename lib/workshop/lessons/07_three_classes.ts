import { functionExercise, type Random, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, seed, wholeNumberFrom } from "../settings.ts";

type Cell = [actual: number, predicted: number];
type Losses = [training: number[], validation: number[]];

/** The fullest of the cells that `counts` is allowed to offer. */
function fullest(counts: number[][], isAllowed: (...cell: Cell) => boolean): Cell {
  return counts.flatMap((row, actual) => row.map((_, predicted): Cell => [actual, predicted]))
    .filter((cell) => isAllowed(...cell))
    .reduce((best, cell) => counts[cell[0]][cell[1]] > counts[best[0]][best[1]] ? cell : best);
}

const worstCell = (counts: number[][]): Cell => fullest(counts, (row, column) => row !== column);
const lowest = (values: number[]): number => values.indexOf(Math.min(...values));

/** Whole numbers of which no two are equal, so that no answer rests on a tie. */
function distinct(random: Random, length: number): number[] {
  const left = random.list(3 * length, (i) => i + 1);
  return random.list(length, () => left.splice(random.integer(0, left.length - 1), 1)[0]);
}

const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "true negatives of a class",
    solution: 6 + 1 + 2 + 11,
    mistakes: {
      "That counts only the other classes' right answers. A conservative who was called liberal is no moderate, and was not called one: a true negative too.":
        6 + 11,
      "That is everyone who is not moderate. Take out those who were called moderate: they are false positives.":
        11 + 15,
      "That is everyone who was not called moderate. Take out the one who is moderate: a false negative.":
        9 + 12,
      "Those are the true positives. The negatives are the other two classes.": 13,
      "That is everyone but the true positives. Cross out the whole row and the whole column.": 40 -
        13,
    },
    hint: "Cross out the moderates' row and their column, and add up what is left.",
    lesson: "Against the rest, a mix-up between two other classes counts as right.",
  }),

  functionExercise<[number[][]]>({
    name: "worst cell",
    cases: [[[[9, 4, 0], [1, 8, 2], [3, 0, 7]]], [[[9, 1, 0], [2, 8, 3], [0, 5, 7]]]],
    generate(random) {
      const size = random.integer(2, 2 + Math.ceil(random.size / 2));
      const counts = distinct(random, size * size);
      return [random.list(size, (row) => counts.slice(row * size, (row + 1) * size))];
    },
    solution: worstCell,
    mistakes: {
      "That is the fullest cell, right answers included. Skip the diagonal, where the row and the column are the same class.":
        (counts) => fullest(counts, () => true),
      "The two classes are the wrong way round. The row is the actual class, and comes first.": (
        counts,
      ) => worstCell(counts).reverse(),
      "That looks only above the diagonal. Taking A for B is not the same as taking B for A.": (
        counts,
      ) => fullest(counts, (row, column) => row < column),
      "That looks only below the diagonal. Taking A for B is not the same as taking B for A.": (
        counts,
      ) => fullest(counts, (row, column) => row > column),
    },
    hint: "Of the cells whose row and column differ, keep the one with the largest count.",
    lesson: "One cell often holds most of the mistakes. Its rows are the first to read.",
  }),

  functionExercise<Losses>({
    name: "when to stop",
    cases: [
      [[0.9, 0.6, 0.4, 0.2], [1, 0.8, 0.7, 0.9]],
      [[0.9, 0.7, 0.5, 0.4, 0.3], [0.9, 0.8, 0.85, 0.6, 0.7]],
    ],
    generate(random) {
      const losses = (): number[] => distinct(random, random.size + 2).map((one) => one / 10);
      return [losses().sort((a, b) => b - a), losses()];
    },
    solution: (_, validation) => lowest(validation),
    mistakes: {
      "That is where the training loss is lowest. It goes on falling while the network overfits, so ask the validation loss.":
        (training) => lowest(training),
      "That is the lowest loss itself. Return its place in the list.": (_, validation) =>
        Math.min(...validation),
      "That stops at the first rise. The validation loss wobbles, and may fall further afterwards.":
        (_, validation) => validation.findIndex((loss, i) => !(validation[i + 1] < loss)),
      "That is one epoch too late. The first epoch is number 0.": (_, validation) =>
        lowest(validation) + 1,
      "That is where the validation loss is highest. A lower loss is better.": (_, validation) =>
        validation.indexOf(Math.max(...validation)),
    },
    hint: "Only one of the two lists says how the network does on rows that it has not seen.",
    lesson: "That is early stopping. The validation rows made the choice, so report the test rows.",
  }),
];

const quiz: Lesson["quiz"] = {
  "A model gives three classes the probabilities 0.40, 0.35 and 0.25. What is its answer?": {
    "None, as no class reaches 0.5.":
      "A threshold of 0.5 belongs to two classes. Here the largest wins, however small.",
    "The first class.": {
      right:
        "The largest wins, though the model expects that answer to be wrong more often than not.",
    },
    "The first two, as they are close.":
      "Each sample has one class. Several labels at once are lesson 05's problem.",
  },
  "The training loss goes on falling, and the validation loss has begun to rise. Why?": {
    "The network needs more epochs.":
      "More epochs would lower the one and raise the other further.",
    "The learning rate is too large.":
      "Steps that are too large make the training loss rise or jump about too.",
    "The network is overfitting.": {
      right: "It is learning the accidents of its training rows, which other rows do not share.",
    },
  },
  "Five folds score from 0.75 to 0.90. What do you report?": {
    "The pooled figure, and that range.": {
      right:
        "The pooled matrix tests every row once, and the range shows what one split's luck can do.",
    },
    "0.90, and keep that fold's model.":
      "That fold most likely drew easier test rows. Its model need be no better.",
    "Nothing yet: folds that disagree mean a bug.":
      "Small test sets always disagree. With 40 rows, one row is worth 0.025.",
  },
};

export const lesson: Lesson = {
  name: "three classes",
  notebook: "07_three_classes.ipynb",
  settings: {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 3000, 1000),
    learningRate: numberFrom(0, 100, 0.01),
  },
  exercises,
  quiz,
};
