import { sum } from "../../metrics/sum.ts";
import { mean } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { listOfTexts, optional, text, wholeNumberFrom } from "../settings.ts";

interface Row {
  species: string;
  actual: string;
  predicted: string;
}

const ROWS: Row[] = [
  { species: "Adelie", actual: "F", predicted: "F" },
  { species: "Adelie", actual: "M", predicted: "F" },
  { species: "Gentoo", actual: "M", predicted: "M" },
  { species: "Gentoo", actual: "F", predicted: "F" },
  { species: "Gentoo", actual: "F", predicted: "M" },
];

const isRight = ({ actual, predicted }: Row): number => +(actual === predicted);
const marksOf = (rows: Row[], species: string): number[] =>
  rows.filter((row) => row.species === species).map(isRight);

function place(value: number, among: number[]): number {
  return (value - Math.min(...among)) / (Math.max(...among) - Math.min(...among));
}

const exercises: Lesson["exercises"] = [
  functionExercise<[value: number, training: number[]]>({
    name: "scale",
    cases: [[4000, [3000, 5000, 3500]], [6000, [3000, 5000, 3500]], [10, [40, 20, 30]]],
    generate: ({ size, integer, list }) => {
      const training = list(size, () => integer(-2 * size, 10 * size));
      // One more that differs, so that the range is never 0.
      training.splice(integer(0, size), 0, training[0] + integer(1, 10));
      return [integer(-5, 15 * size), training];
    },
    solution: place,
    mistakes(value, training) {
      const [low, high] = [Math.min(...training), Math.max(...training)];
      return {
        "The result is kept within 0 to 1, by clipping or by counting the new value. Only the training values set the scale, and a result outside it is fine.":
          place(value, [...training, value]),
        "The value is only divided by the largest. The smallest should become 0.": value / high,
        "The distance from the smallest is divided by the largest value. Divide by the range: largest minus smallest.":
          (value - low) / high,
        "Brackets are missing in the numerator and the denominator. Subtract before you divide.":
          value - low / high - low,
        "The value is divided by the range without a subtraction. Subtract the smallest value first.":
          value / (high - low),
        "The scale is in the reverse direction. The smallest should become 0, and the largest 1.":
          1 - place(value, training),
        "Brackets are missing in the denominator. Divide by (largest - smallest).":
          (value - low) / high - low,
      };
    },
    lesson:
      "A test row may fall outside 0 to 1. That is correct, because the test rows must not influence the scaling.",
  }),

  functionExercise<[Row[], string]>({
    name: "accuracy of a group",
    cases: [[ROWS.slice(0, 3), "Adelie"], [ROWS, "Gentoo"], [ROWS, "Adelie"]],
    generate: ({ size, list, pick }) => {
      const rows = list(size + 1, () => ({
        species: pick(["Adelie", "Chinstrap", "Gentoo"]),
        actual: pick(["F", "M"]),
        predicted: pick(["F", "M"]),
      }));
      return [rows, pick(rows).species];
    },
    solution: (rows, species) => mean(marksOf(rows, species)),
    mistakes(rows, species) {
      const marks = marksOf(rows, species), ofAll = mean(rows.map(isRight));
      return {
        "That is the accuracy over all rows. First keep only the rows of that species.": ofAll,
        "The group's right answers are divided by all rows. Divide by the size of the group.":
          sum(marks) / rows.length,
        "That is the number of right answers. Accuracy is a share.": sum(marks),
        "That is the species' share of all rows. Count its right answers, and divide by its own rows.":
          marks.length / rows.length,
        "That is the share of the group that is wrong. Count the rows where actual equals predicted.":
          1 - mean(marks),
        "The right answers of every species are counted. Count them within the group.":
          sum(rows.map(isRight)) / marks.length,
      };
    },
    lesson: "An overall score is an average. It can hide a group for which the model works badly.",
  }),

  valueExercise({
    name: "read the axes",
    solution: 30 / 50,
    mistakes: {
      "That is precision, not recall. This table has the predictions in its rows, so the actual positives are a column.":
        30 / 40,
      "That is accuracy, not recall. Recall looks only at the actual positives.": 170 / 200,
      "That is the recall of the other class, 'no'. The positive class is 'yes'.": 140 / 150,
      "That is the share of actual positives that were missed. Recall is the share that was found.":
        20 / 50,
    },
    lesson:
      "Some tools put the actual classes in the rows, and others in the columns. Read the headings first.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "an honest accuracy", covers: [1], form: "share",
  draw({ integer }) {
    const [test, dropped] = [integer(40, 90), 5 * integer(4, 14)];
    const [learned, right] = [4 * test - integer(2, 15), test - integer(8, 22)];
    return {
      story: `A table of house sales has ${5 * test + dropped} rows. You drop ${dropped} rows with missing
        values. You train a model on 80% of the other rows, and keep 20% as a test set. The model gets
        ${learned} training rows and ${right} test rows right.`,
      question: "What accuracy should you report, as an estimate for new rows?",
      solution: right / test,
      mistakes: {
        "That is the accuracy on the training rows. The model has seen those, so use the test rows.": learned / (4 * test),
        "That mixes training rows and test rows. Use the test rows alone.": (learned + right) / (5 * test),
        "That takes 20% of the whole table. The dropped rows are in neither set.": right / (test + dropped / 5),
      },
      working: `${5 * test} rows remain, and 20% of them are ${test} test rows. The accuracy is
        ${right} / ${test}. Also report that ${dropped} rows were dropped.`,
    };
  },
}, {
  name: "the weakest group", covers: [2], form: "share",
  draw({ integer }) {
    const sizes = [integer(300, 500), integer(80, 150), integer(25, 60)];
    const right = sizes.map((size, i) => Math.round(size * integer(i ? 55 : 85, 95) / 100));
    const each = right.map((count, i) => count / sizes[i]);
    return {
      story: "A phone service recognises spoken commands. You check it for three groups of speakers.",
      table: [["speakers", "right", "wrong"],
        ...["adults", "older people", "children"].map((group, i) => [group, right[i], sizes[i] - right[i]])],
      question: "What is the accuracy for the group for which it works worst?",
      solution: Math.min(...each),
      mistakes: {
        "That is the accuracy for everyone, which hides a small group. Compute one accuracy for each row.": sum(right) / sum(sizes),
        "That is the accuracy for the adults. A large group can have many mistakes and still a high accuracy.": each[0],
        "That is the worst group's share of mistakes. Accuracy is the share that is right.": 1 - Math.min(...each),
      },
      working: `Divide each group's right answers by all of its answers:
        ${right.map((count, i) => `${count} / ${sizes[i]} = ${each[i]}`).join(", ")}. Take the lowest.`,
    };
  },
}, {
  name: "a matrix from another program", covers: [3], form: "share",
  draw({ integer }) {
    const [tp, fp, fn, tn] = [integer(20, 70), integer(5, 45), integer(5, 45), integer(100, 250)];
    return {
      story: `A colleague predicts which customers will leave a bank. Her program prints this table. It
        calls the actual class the "reference". Read the headings carefully.`,
      table: [["", "reference: leaves", "reference: stays"], ["prediction: leaves", tp, fp], ["prediction: stays", fn, tn]],
      question: `What is the recall of "leaves"?`,
      solution: tp / (tp + fn),
      mistakes: {
        "That is the precision. In this table the rows are the predictions, so recall uses a column.": tp / (tp + fp),
        "That is the recall of the customers who stay. Use the column of those who leave.": tn / (tn + fp),
        "That is the accuracy. Recall uses only the customers who really leave.": (tp + tn) / (tp + fp + fn + tn),
      },
      working: `Here the actual classes are the columns. ${tp} + ${fn} = ${tp + fn} customers really leave,
        and the model found ${tp}. Divide: ${tp} / ${tp + fn}.`,
    };
  },
}, {
  name: "scale a new row", covers: [4], form: "number",
  draw({ integer }) {
    const [low, high, newLow, newHigh] = [integer(90, 120), integer(200, 260), integer(125, 150), integer(265, 300)];
    const value = integer(newLow + 5, newHigh - 5);
    return {
      story: `You saved a model that grades apples. Its training apples weighed from ${low} to ${high}
        grams, and those weights were scaled to the range from 0 to 1. A month later you load the model
        for new apples, which weigh from ${newLow} to ${newHigh} grams.`,
      question: `One new apple weighs ${value} grams. What scaled weight must the model get?`,
      solution: place(value, [low, high]),
      mistakes: {
        "That uses the range of the new apples. The model needs the same scale as in training, so save it with the model.": place(value, [newLow, newHigh]),
        "That uses the range of all the apples, old and new. Only the training apples set the scale.": place(value, [low, newHigh]),
        "That only divides by the largest training weight. First subtract the smallest, and then divide by the range.": value / high,
      },
      working: `Use the range that was saved from training, even if the result is above 1:
        (${value} − ${low}) / (${high} − ${low}).`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "You dropped the rows with missing values. What should your report say about them?": {
    "Nothing, because that is a normal step.":
      "The dropped rows may be the hard ones, and the score says nothing about them.",
    "✓ How many rows you dropped, and why.":
      "Then a reader knows which samples the score is about.",
    "The score with those rows counted as right.":
      "The model made no predictions for those rows, so that score would be false.",
  },
  "Your column of predictions has the values 0.91, 0.07, 0.55 and so on. What do you do?": {
    "Use the values as the predicted classes.":
      "Every different value would become a class. These values are scores.",
    "Round the values to 0 or 1, and keep only the result.":
      "Then you can no longer change the threshold, or draw the curves.",
    "✓ Use the values as scores, and name the positive class.":
      "You get the matrix at any threshold, and the curves as well.",
  },
  "One species has a lower accuracy than the others, on 12 test birds. What do you do next?": {
    "✓ Look at its confidence interval.":
      "With so few birds, one or two mistakes can explain the whole difference.",
    "Conclude that the model is worse for it.":
      "That may be true, but 12 samples are usually too few to show it.",
    "Tune the model until that score rises.":
      "That fits the model to the test set, so the test is no longer fair.",
  },
};

export const lesson: Lesson = {
  name: "own data",
  notebook: "06_your_own_data.ipynb",
  settings: {
    file: text("../data/penguins.csv", "file"),
    target: text("Sex", "column"),
    features: listOfTexts([
      "Species",
      "Beak Length (mm)",
      "Beak Depth (mm)",
      "Flipper Length (mm)",
      "Body Mass (g)",
    ], "columns"),
    categorical: listOfTexts([], "columns"),
    numeric: optional(listOfTexts([], "columns")),
    missing: listOfTexts(["."]),
    group: optional({
      mustBe: "a column's name in quotes, or false",
      fits: (value) => typeof value === "string" || value === false,
      usual: "",
      input: "column",
    }),
    time: optional(text("", "column")),
    compareBy: optional(text("", "column")),
    epochs: wholeNumberFrom(1, 5000, 200),
  },
  exercises,
  practice,
  quiz,
};
