import { sum } from "../../metrics/sum.ts";
import { mean, type Random, threeClasses } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, seed, wholeNumberFrom } from "../settings.ts";

type Cell = [actual: number, predicted: number];

/** The fullest of the cells that `counts` is allowed to offer. */
function fullest(counts: number[][], isAllowed: (...cell: Cell) => boolean): Cell {
  return counts.flatMap((row, actual) => row.map((_, predicted): Cell => [actual, predicted]))
    .filter((cell) => isAllowed(...cell))
    .reduce((best, cell) => counts[cell[0]][cell[1]] > counts[best[0]][best[1]] ? cell : best);
}

const worstCell = (counts: number[][]): Cell => fullest(counts, (row, column) => row !== column);
const lowest = (values: number[]): number => values.indexOf(Math.min(...values));
const highest = (values: number[]): number => values.indexOf(Math.max(...values));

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
      "That counts only the right predictions of the other classes. A conservative who was predicted to be liberal is a true negative too, because neither class is moderate.":
        6 + 11,
      "That is everyone who is not moderate. Subtract those who were predicted to be moderate, because they are false positives.":
        11 + 15,
      "That is everyone who was not predicted to be moderate. Subtract the one who is moderate, because that is a false negative.":
        9 + 12,
      "Those are the true positives. The negatives are the other two classes.": 13,
      "That is everyone except the true positives. Ignore the whole row and the whole column of moderate.":
        40 - 13,
    },
    hint: "Ignore the row and the column of moderate, and add up the other cells.",
    lesson: "In one-vs-rest, a mistake between two other classes counts as a true negative.",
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
    mistakes: (counts) => ({
      "That is the largest cell, including the right predictions. Skip the diagonal, where the row and the column are the same class.":
        fullest(counts, () => true),
      "The two classes are in the wrong order. The row is the actual class, and comes first.":
        worstCell(counts).reverse(),
      "That looks only above the diagonal. Predicting B for an A is a different mistake from predicting A for a B.":
        fullest(counts, (row, column) => row < column),
      "That looks only below the diagonal. Predicting B for an A is a different mistake from predicting A for a B.":
        fullest(counts, (row, column) => row > column),
    }),
    hint: "Of the cells whose row and column differ, keep the one with the largest count.",
    lesson: "One cell often has most of the mistakes. Read its rows first.",
  }),

  functionExercise<[training: number[], validation: number[]]>({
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
    mistakes: (training, validation) => ({
      "That is where the training loss is lowest. It continues to fall while the network overfits, so use the validation loss.":
        lowest(training),
      "That is the lowest loss itself. Return its position in the list.": Math.min(...validation),
      "That stops at the first rise. The validation loss goes up and down, and may reach a lower value later.":
        validation.findIndex((loss, i) => !(validation[i + 1] < loss)),
      "That is one epoch too late. The first epoch is number 0.": lowest(validation) + 1,
      "That is where the validation loss is highest. A lower loss is better.": highest(validation),
    }),
    hint:
      "Only one of the two lists shows how well the network works on rows that it has not seen.",
    lesson:
      "That is called early stopping. You used the validation set to choose the epoch, so report the score on the test set.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "one class against the rest", covers: [1], form: "count",
  draw(random) {
    const names = ["walk", "cycle", "drive"], i = random.integer(0, 2);
    const { table, actual, predicted, right } = threeClasses(random, names, [25, 20, 30]);
    const all = sum(actual), tn = all - actual[i] - predicted[i] + right[i];
    return {
      story: `A watch predicts how its owner travels on each trip. Take "${names[i]}" as the positive
        class, and the two others together as the negative class.`,
      table,
      question: "How many true negatives are there?",
      solution: tn,
      mistakes: {
        "That is only the right predictions of the two other classes. A mistake between those two is a true negative as well.": sum(right) - right[i],
        "That is all the trips of the two other classes. Leave out those that were predicted positive.": all - actual[i],
        "That is all the trips that were predicted negative. Leave out those that really are positive.": all - predicted[i],
        "The true positives were subtracted twice. They are in the row and in the column.": tn - right[i],
      },
      working: `Cover the row and the column of "${names[i]}". The four cells that remain are the true
        negatives: ${table.slice(1).toSpliced(i, 1).flatMap((row) => row.slice(1).toSpliced(i, 1)).join(" + ")}.`,
    };
  },
}, {
  name: "the most common mistake", covers: [2], form: "share",
  draw(random) {
    const names = ["oak", "birch", "pine"];
    const { table, counts, actual } = threeClasses(random, names, [20, 20, 20]);
    const errors = counts.flatMap((row, i) => row.toSpliced(i, 1)), worst = Math.max(...errors);
    if (errors.indexOf(worst) !== errors.lastIndexOf(worst)) return;
    const row = Math.floor(errors.indexOf(worst) / 2);
    return {
      story: `A drone names trees from above. A forester will look at the photos behind the worst cell,
        which is the most common kind of mistake.`,
      table,
      question: "What share of all the mistakes is in that cell?",
      solution: worst / sum(errors),
      mistakes: {
        "That divides by all the trees. Divide by the mistakes alone.": worst / sum(actual),
        "That divides by the trees in the cell's row. Divide by all the mistakes.": worst / actual[row],
      },
      working: `The mistakes are the six cells outside the diagonal: ${errors.join(" + ")} = ${sum(errors)}.
        The largest is ${worst}, in the row of ${names[row]}. Divide: ${worst} / ${sum(errors)}.`,
    };
  },
}, {
  name: "the epoch to keep", covers: [3], form: "count",
  draw({ integer, list, pick }) {
    const [step, best, floor] = [pick([10, 20, 25, 50, 100]), integer(1, 4), integer(40, 55)];
    const rows = list(7, (i) => [
      step * (i + 1),
      (floor + 20 - 8 * i - integer(0, 4)) / 100,
      (floor + 22 + 5 * Math.abs(i - best) + integer(0, 3)) / 100,
    ]);
    return {
      story: `A network learns to recognise animal sounds. An epoch is one pass through the training
        data. You saved the network after each epoch in the table.`,
      table: [["epoch", "training loss", "validation loss"],
        ...rows.map(([epoch, ...losses]) => [epoch, ...losses.map((loss) => loss.toFixed(2))])],
      question: "You want the network that is best for new sounds. From which epoch is it?",
      solution: rows[best][0],
      mistakes: {
        "That epoch has the lowest training loss. By then the network is overfitting: look at the validation loss.": rows[6][0],
        "At that epoch the validation loss has already risen. Take the one before.": rows[best + 1][0],
        "After that epoch the network still improves. Find the lowest validation loss.": rows[0][0],
      },
      working: `The validation loss is lowest, ${rows[best][2]}, at epoch ${rows[best][0]}. After that it
        rises while the training loss falls, which is overfitting.`,
    };
  },
}, {
  name: "five folds", covers: [4], form: "share",
  draw({ integer, list, pick }) {
    const size = pick([20, 25, 40, 50]), right = list(5, () => integer(Math.ceil(0.6 * size), size - 2));
    const [best, worst] = [Math.max(...right) / size, Math.min(...right) / size];
    return {
      story: `A model predicts the grade of a wine. You test it by cross-validation with five folds. Each
        fold has ${size} test wines. The numbers of right predictions are ${right.join(", ")}.`,
      question: `A single split could have given any one of these results. How far apart are the highest
        and the lowest accuracy?`,
      solution: best - worst,
      mistakes: {
        "That is the pooled accuracy. The question asks how much the folds differ.": mean(right) / size,
        "That is the difference in wines. Divide it by the size of a fold.": (best - worst) * size,
        "That divides by all the wines. Each accuracy comes from one fold.": (best - worst) / 5,
      },
      working: `The highest accuracy is ${Math.max(...right)} / ${size} = ${best}, and the lowest is
        ${Math.min(...right)} / ${size} = ${worst}. Subtract: ${best} − ${worst}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "A model gives three classes the probabilities 0.40, 0.35 and 0.25. What is its prediction?": {
    "None, because no class reaches 0.5.":
      "A threshold of 0.5 is for two classes. Here the prediction is the class with the largest probability, even if that is small.",
    "✓ The first class.":
      "It has the largest probability. But the model expects that prediction to be wrong 60% of the time.",
    "The first two, because they are close.":
      "Here each sample has exactly one class. Lesson 05 is about samples with several labels.",
  },
  "The training loss continues to fall, and the validation loss has begun to rise. Why?": {
    "The network needs more epochs.":
      "More epochs would lower the training loss, and raise the validation loss further.",
    "The learning rate is too large.":
      "If the steps were too large, the training loss would also rise, or go up and down.",
    "✓ The network is overfitting.":
      "It is learning random details of its training rows, which other rows do not have.",
  },
  "The accuracies of five folds range from 0.75 to 0.90. What do you report?": {
    "✓ The pooled accuracy, and that range.":
      "The pooled accuracy uses every row once. The range shows how much a single split depends on chance.",
    "0.90, and keep that fold's model.":
      "That fold probably has easier test rows. Its model may not be better than the others.",
    "Nothing yet, because different scores mean that there is an error.":
      "Small test sets nearly always give different scores. With 40 rows, one row changes the accuracy by 0.025.",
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
  practice,
  quiz,
};
