import { accuracy } from "../../metrics/04_agreement.ts";
import { multilabel } from "../../metrics/14_multilabel.ts";
import { segmentation } from "../../metrics/15_segmentation.ts";
import { sum } from "../../metrics/sum.ts";
import { mean, type Random } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { wholeNumberFrom } from "../settings.ts";

/** At least one is 1, so that no 0/0 arises. */
function randomBits({ integer, list }: Random, length: number): number[] {
  return list(length, () => integer(0, 1)).with(integer(0, length - 1), 1);
}

const exercises: Lesson["exercises"] = [
  functionExercise<[actual: number[], predicted: number[]]>({
    name: "IoU",
    cases: [
      [[1, 1, 1, 0, 0, 0], [0, 1, 1, 1, 1, 0]],
      [[1, 0, 0, 0], [1, 1, 1, 0]],
      [[1, 1, 0], [1, 1, 0]],
    ],
    generate(random) {
      const mask = (): number[] => randomBits(random, random.size + 1);
      return [mask(), mask()];
    },
    solution: (actual, predicted) =>
      segmentation({ actual: [actual], predicted: [predicted], positive: 1 }).pooled.iou,
    mistakes(actual, predicted) {
      const both = sum(actual.map((on, i) => on * predicted[i]));
      const areas = sum(actual) + sum(predicted), ofAreas = both / areas;
      return {
        "That is pixel accuracy, which also counts the pixels that are 0 in both. IoU ignores those pixels.":
          mean(actual.map((on, i) => +(on === predicted[i]))),
        "That is Dice, which counts the intersection twice in both the numerator and the denominator.":
          2 * both / areas,
        "Adding the two areas counts their overlap twice. The union counts each pixel once.":
          ofAreas,
        "That is recall, which divides by the actual object only. The union also includes the false positives.":
          both / sum(actual),
        "The intersection is divided by all the pixels. The union has only those that are 1 in at least one mask.":
          both / actual.length,
        "That is precision, which divides by the predicted object only. The union also includes the false negatives.":
          both / sum(predicted),
        "The union lacks the pixels that are 1 in both masks. It must include every pixel that is 1 in at least one mask.":
          both / (areas - 2 * both),
        "That is the intersection alone. Divide it by the union.": both,
      };
    },
    lesson: "IoU is tp / (tp + fp + fn). It is the Jaccard index of lesson 02, counted in pixels.",
  }),

  valueExercise({
    name: "pooled IoU",
    solution: 90 / 110,
    mistakes: {
      "That is the mean of the two images' scores. To pool, add up the pixels first and divide once.":
        0.45,
      "That is the first image alone. The union must also include the 10 missed pixels of the second image.":
        0.9,
      "That is 100 / 110, as if the missed object were in the intersection. Its pixels belong only to the union.":
        100 / 110,
    },
    lesson:
      "The model missed one of the two objects completely, but the pooled score is still high.",
  }),

  functionExercise<[actual: number[][], predicted: number[][]]>({
    name: "exact match",
    cases: [
      [[[1, 0, 1], [0, 1, 0]], [[1, 0, 1], [0, 1, 1]]],
      [[[1, 1], [1, 0], [0, 1]], [[1, 0], [1, 0], [1, 0]]],
      [[[1, 0], [0, 1], [1, 1], [0, 1]], [[1, 0], [0, 1], [1, 1], [1, 0]]],
    ],
    generate: (random) => {
      const width = random.integer(2, 4);
      const row = (): number[] => randomBits(random, width);
      const actual = random.list(random.size, row);
      return [actual, actual.map((truth) => random.pick([[...truth], row()]))];
    },
    solution: (actual, predicted) => accuracy(multilabel({ actual, predicted })),
    mistakes(actual, predicted) {
      const marks = actual.map((row, i) => row.map((on, j) => +(on === predicted[i][j])));
      /** The share of rows in which all marks from `start` up to `end` are right. */
      const right = (start: number, end?: number): number =>
        mean(marks.map((row) => Math.min(...row.slice(start, end))));
      const someRight = mean(marks.map((row) => Math.max(...row)));
      const count = right(0) * marks.length, withoutLast = right(0, -1);
      return {
        "That is the share of single labels that are right. A sample counts as right only if all its labels are right.":
          mean(marks.flat()),
        "The result is always 0. Do you compare two rows with ===? That is false for two different arrays, even if their items are equal. Compare the items instead.":
          0,
        "A row is accepted if some label in it is right. Every label must be right.": someRight,
        "That is recall averaged over the samples. It ignores extra labels, and counts a row that is partly right.":
          mean(marks.map((row, i) => mean(row.filter((_, j) => actual[i][j] === 1)))),
        "That is the number of right samples. Divide by the number of samples.": count,
        "Only the last label of each row is checked. A row is wrong if any of its labels is wrong.":
          right(-1),
        "The first label of each row is skipped. Lists start at index 0.": right(1),
        "Only the first label of each row is checked. Every label must be right.": right(0, 1),
        "The last label of each row is skipped. Continue the loop while j < row.length.":
          withoutLast,
        "Rows are compared only by how many labels they have. Compare the two values at each position.":
          mean(actual.map((row, i) => +(sum(row) === sum(predicted[i])))),
      };
    },
    lesson:
      "One wrong label makes the whole sample wrong. That is why multilabel accuracy is often low.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "IoU of a lake", covers: [1], form: "share",
  draw({ integer }) {
    const [both, extra, missed] = [integer(40, 160), integer(15, 90), integer(15, 90)];
    const union = both + extra + missed, pixelAccuracy = 1 - (extra + missed) / 10_000;
    return {
      story: `A satellite image has 10000 pixels. A lake covers ${both + missed} of them. A model marks
        ${both + extra} pixels as lake, and ${both} of those really are lake.`,
      question: "What is the IoU (intersection over union) of the lake?",
      solution: both / union,
      mistakes: {
        "That is the pixel accuracy, which mostly measures the land. IoU leaves the true negatives out.": pixelAccuracy,
        "That counts the shared pixels twice in the union. Subtract them once.": both / (union + both),
        "That is the recall. The union also has the pixels that were marked by mistake.": both / (both + missed),
        "That is the precision. The union also has the lake pixels that were missed.": both / (both + extra),
      },
      working: `The intersection has ${both} pixels. The union has ${both + missed} + ${both + extra} −
        ${both} = ${union}. IoU is ${both} / ${union}. The pixel accuracy is ${pixelAccuracy}, because
        nearly all the pixels are land.`,
    };
  },
}, {
  name: "pooled or per image", covers: [2], form: "share",
  draw({ integer }) {
    const shared = [integer(600, 900), integer(20, 60), integer(2, 15)];
    const unions = shared.map((count, i) => count + integer([60, 20, 15][i], [200, 60, 40][i]));
    const each = shared.map((count, i) => count / unions[i]);
    return {
      story: `A model outlines a wound in a photo of each of three patients. A doctor wants one IoU, in
        which a patient with a small wound counts as much as a patient with a large wound.`,
      table: [["patient", "pixels in the intersection", "pixels in the union"],
        ...shared.map((count, i) => ["ABC"[i], count, unions[i]])],
      question: "Choose between the pooled IoU and the mean IoU per image. What is the figure that she wants?",
      solution: mean(each),
      mistakes: {
        "That is the pooled IoU, in which the large wound decides nearly everything. Each patient should count equally.": sum(shared) / sum(unions),
        "That is the sum of the three IoUs. Divide it by 3.": sum(each),
      },
      working: `The mean per image gives each patient the same weight. The IoUs are
        ${shared.map((count, i) => `${count} / ${unions[i]} = ${each[i]}`).join(", ")}. Add them, and divide by 3.`,
    };
  },
}, {
  name: "several labels", covers: [3], form: "share",
  draw({ integer, list }) {
    const songs = list(4, () => list(2, () => ["piano", "drums", "voice"].filter(() => integer(0, 4) > 1)));
    const hits = songs.map(([actual, said]) => actual.filter((tag) => said.includes(tag)).length);
    const [actual, said] = [0, 1].map((side) => sum(songs.map((song) => song[side].length)));
    if (songs.flat().some(({ length }) => length === 0) || sum(hits) < 2) return;
    return {
      story: "A music app gives each song a label for everything that it hears. A song may have several labels.",
      table: [["song", "actual labels", "predicted labels"],
        ...songs.map((song, i) => ["ABCD"[i], ...song.map((tags) => tags.join(", "))])],
      question: "What is the micro recall, over all the labels of all the songs?",
      solution: sum(hits) / actual,
      mistakes: {
        "That is the micro precision. Recall divides by the actual labels, not the predicted ones.": sum(hits) / said,
        "That is the exact match: the share of songs with every label right. Count single labels.": mean(songs.map(([a, b]) => +(`${a}` === `${b}`))),
      },
      working: `The songs have ${actual} actual labels in all. Of these, the app found
        ${hits.join(" + ")} = ${sum(hits)}. Divide: ${sum(hits)} / ${actual}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "A tumour covers 1% of the pixels. A model marks no pixel as tumour. What are its scores?": {
    "Low pixel accuracy, and a low IoU.": "The model gets 99% of the pixels right.",
    "✓ High pixel accuracy, and an IoU of 0.":
      "IoU ignores the true negatives, which are the background.",
    "IoU is undefined.":
      "IoU is undefined only if both masks are empty. Here the union is the tumour.",
  },
  "The pooled IoU is much higher than the mean IoU per image. What is the likely reason?": {
    "✓ The model misses small objects.":
      "They have few pixels, but in the mean each image has the same weight.",
    "The model misses large objects.":
      "That would lower the pooled IoU more than the mean per image.",
    "One of the two is computed wrongly.":
      "Both can be right. They answer different questions, like the micro and macro averages.",
  },
  "With several labels per sample, how do micro precision and micro recall compare?": {
    "They are still always equal.":
      "That is true only if every mistake is both one false positive and one false negative.",
    "✓ They can differ.":
      "A model can add a wrong label without missing a right one. So the numbers of false positives and false negatives can differ.",
    "Precision is always higher.":
      "If a model adds more wrong labels than it misses right ones, its recall is higher.",
  },
};

export const lesson: Lesson = {
  name: "shapes",
  notebook: "05_images_and_many_labels.ipynb",
  settings: { largeShift: wholeNumberFrom(0, 12, 1), smallRadius: wholeNumberFrom(0, 7, 0) },
  exercises,
  practice,
  quiz,
};

/** A 24×24 mask with a disc of 1s on a background of 0s. A radius of 0 gives an empty mask. */
export function disc({ x, y, radius }: { x: number; y: number; radius: number }): number[][] {
  const positions = Array.from({ length: 24 }, (_, i) => i);
  return positions.map((row) =>
    positions.map((column) => +((column - x) ** 2 + (row - y) ** 2 < radius ** 2))
  );
}
