import { brierScore } from "../../metrics/08_losses.ts";
import { sum } from "../../metrics/sum.ts";
import { mean } from "../grading/draws.ts";
import { functionExercise, valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom, seed, wholeNumberFrom } from "../settings.ts";

const exercises: Lesson["exercises"] = [
  valueExercise({
    name: "ECE",
    solution: (80 * 0.2 + 20 * 0.1) / 100,
    mistakes: {
      "That gives the two bins the same weight. Weight each gap by its share of the days.": 0.15,
      "One gap cancels part of the other. A forecast that is too high and one that is too low are both errors, so make both gaps positive.":
        0.14,
      "That is the plain sum of the two gaps. Weight each by its share of the days.": 0.3,
      "That is a hundred times too large. Give a number from 0 to 1. For example, 20% is 0.2.": 18,
      "That is the gap of the larger bin alone. The other 20 days count too.": 0.2,
      "The two weights are swapped. The larger gap belongs to the 80 days.": 0.12,
    },
    hint:
      "For each bin, find the gap between the forecast and the share of days with rain. Then take the weighted mean.",
    lesson: "On average, the forecast differs from the observed share by 18 percentage points.",
  }),

  functionExercise<[number[], number[]]>({
    name: "Brier score",
    cases: [[[0.75, 0.5], [1, 0]], [[1, 0.5, 0.25], [0, 1, 1]]],
    generate: ({ size, integer, list }) => {
      const days = integer(1, size + 1);
      return [list(days, () => integer(0, 10) / 10), list(days, () => integer(0, 1))];
    },
    solution: (scores, actual) => brierScore({ actual, scores, positive: 1 }),
    mistakes(scores, actual) {
      const gaps = scores.map((score, i) => score - actual[i]), meanGap = mean(gaps);
      const total = sum(gaps.map((gap) => gap ** 2)), root = Math.sqrt(total / gaps.length);
      const withCaret = mean(gaps.map((gap) => gap ^ 2)), squareOfMean = meanGap ** 2;
      return {
        "That is the sum of the squares, not their mean. Divide by the number of days.": total,
        "The differences are not squared. Without the square, forecasts of exactly 0 or 1 would get the best result.":
          mean(gaps.map(Math.abs)),
        "Positive and negative differences cancel each other. Square each before you add it.":
          meanGap,
        "The mean is squared, instead of each difference. Square first, and then average.":
          squareOfMean,
        "That is the square root of the Brier score. Do not take the root.": root,
        "In TypeScript, ^ does not mean a power. Write gap ** 2, or gap * gap.": withCaret,
      };
    },
    lesson: "Over many days, you get the lowest Brier score only by giving the true probability.",
  }),

  functionExercise<[number[], boolean[], number]>({
    name: "accuracy when sure",
    cases: [
      [[0.9, 0.6, 0.95], [true, true, false], 0.8],
      [[0.7, 0.5, 0.9, 0.8], [false, false, true, true], 0.7],
    ],
    // The first answer is always kept, so that there is no 0/0.
    generate: ({ size, integer, pick, list }) => [
      [1, ...list(size, () => integer(3, 10) / 10)],
      list(size + 1, () => pick([true, true, false])),
      integer(4, 9) / 10,
    ],
    solution: (confidence, isRight, least) =>
      mean(isRight.filter((_, i) => confidence[i] >= least).map(Number)),
    mistakes(confidence, isRight, least) {
      const marks = isRight.map(Number);
      const kept = marks.filter((_, i) => confidence[i] >= least);
      const above = marks.filter((_, i) => confidence[i] > least), ofAll = mean(marks);
      return {
        "That counts every abstention as wrong. Report that number too, but here divide by the answers that are kept.":
          sum(kept) / marks.length,
        "That is the coverage, not the accuracy. Of the kept answers, count the right ones.":
          kept.length / marks.length,
        "An answer exactly at the threshold is dropped. It must be kept, so use >=.": mean(above),
        "That is the accuracy of all the answers. Leave out those below the threshold.": ofAll,
        "That is a count of right answers, not a share. Divide by how many are kept.": sum(kept),
        "Right answers below the threshold are counted too. Count only those that are kept.":
          sum(marks) / kept.length,
      };
    },
    lesson:
      "Always report the coverage too. A model that gives only one answer can have an accuracy of 100%.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "below the diagonal", covers: [1], form: "share",
  draw({ integer }) {
    const [score, games] = [integer(72, 94) / 100, integer(40, 120)];
    const wins = Math.round(games * (score - integer(8, 30) / 100)), all = games + 10 * integer(20, 50);
    return {
      story: `A model gives the probability that the home team wins, for ${all} football games. One point
        of its reliability diagram stands for ${games} of the games. Their mean score is ${score}, and
        the home team won ${wins} of them.`,
      question: "How far below the diagonal is this point?",
      solution: score - wins / games,
      mistakes: {
        "That is the height of the point: the share of games that were won. Subtract it from the mean score.": wins / games,
        "That divides the wins by all the games. A point uses only the games in its own bin.": score - wins / all,
        "That is the distance from the top of the diagram. The diagonal is at the height of the mean score.": 1 - wins / games,
      },
      working: `The point's height is ${wins} / ${games} = ${wins / games}. On the diagonal it would be
        ${score}, so the model is overconfident. The distance is ${score} − ${wins / games}.`,
    };
  },
}, {
  name: "a better score", covers: [2], form: "share",
  draw({ integer, list }) {
    const sizes = list(3, (i) => integer(50, 120) * (i ? 1 : 3));
    const repaid = sizes.map((size, i) => Math.round(size * integer(i ? 55 : 92, i ? 78 : 98) / 100));
    return {
      story: `A model gives some loans a score of 0.9 for being paid back. That is overconfident. You
        recalibrate it: the new score is the share of such loans that really were paid back. Afterwards
        you want a fair test of the new scores.`,
      table: [["loans with a score of 0.9", "all", "paid back"],
        ...["training set", "validation set", "test set"].map((set, i) => [set, sizes[i], repaid[i]])],
      question: "Use the correct set. What is the new score?",
      solution: repaid[1] / sizes[1],
      mistakes: {
        "That uses the training set. The model has seen those loans, so it looks better on them than it is.": repaid[0] / sizes[0],
        "That uses the test set. Keep it to judge the new scores.": repaid[2] / sizes[2],
        "That uses all three sets together. Use only one that the model has not seen, and keep the test set apart.": sum(repaid) / sum(sizes),
      },
      working: `The training set made the model, and the test set must judge the result. So recalibrate
        on the validation set: ${repaid[1]} / ${sizes[1]}.`,
    };
  },
}, {
  name: "when it does answer", covers: [3], form: "share",
  draw({ integer }) {
    const [right, wrong, unsure] = [integer(80, 200), integer(6, 40), integer(25, 90)];
    const answered = right + wrong, all = answered + unsure;
    return {
      story: `A chatbot gets ${all} questions about tax. For ${unsure} of them it says "I am not sure", and
        a person takes over. It answers the others, and ${wrong} of its answers are wrong.`,
      question: "What is its accuracy on the questions that it answers?",
      solution: right / answered,
      mistakes: {
        "That counts each unanswered question as wrong. Divide by the answered questions alone.": right / all,
        "That is the coverage, the share of questions that it answers. Now find how many of those are right.": answered / all,
        "That counts each unanswered question as right. Leave those questions out.": 1 - wrong / all,
      },
      working: `It answers ${all} − ${unsure} = ${answered} questions, and ${right} answers are right.
        Divide: ${right} / ${answered}. Report the coverage beside it: ${answered} / ${all} = ${answered / all}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "A model has a ROC AUC of 0.99, and gives a patient a score of 0.9. What is the patient's risk?":
    {
      "About 90%.":
        "That is true only if the scores are calibrated. ROC AUC does not show whether they are.",
      "About 99%.": "That is how often an ill patient gets a higher score than a healthy one.",
      "✓ You cannot tell from these numbers.":
        "ROC AUC measures only the order. Check how many other patients with a score of about 0.9 were ill.",
    },
  "It rains on 30% of days, and a forecaster says 30% every day. What is true of this forecast?": {
    "✓ It is calibrated, but it does not separate rainy days from dry days.":
      "Its ECE is 0 and its ROC AUC is 0.5. Useful scores need both calibration and a good order.",
    "It is badly calibrated.":
      "Of the days on which it says 30%, it rains on 30%. So it is calibrated.",
    "It has the best possible Brier score.":
      "A calibrated forecaster who can separate rainy days from dry days gets a lower, better Brier score.",
  },
  "Model A is right on 99% of the cases that it answers, and model B on 90%. Which is better?": {
    "A, by nine percentage points.":
      "A may answer only the easiest 10% of the cases, while B answers all of them.",
    "✓ That depends on how many cases each model answers.":
      "Compare them at the same coverage, or give a cost to each mistake and each abstention.",
    "The one that reports the higher confidence.":
      "A model can claim any confidence. Trust it only after you have checked its calibration.",
  },
};

export const lesson: Lesson = {
  name: "calibration",
  notebook: "08_can_you_trust_the_score.ipynb",
  settings: {
    seed: seed(1),
    boldness: numberFrom(0.1, 4, 3),
    heldOutDays: wholeNumberFrom(20, 20_000, 1000),
    leastConfidence: numberFrom(0, 1, 0.95),
  },
  exercises,
  practice,
  quiz,
};
