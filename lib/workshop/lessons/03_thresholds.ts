import type { Outcomes } from "../../metrics/01_matrix.ts";
import { rocAuc } from "../../metrics/06_curves.ts";
import { classify } from "../../metrics/07_thresholds.ts";
import { TorchRandom } from "../../random/torch_random.ts";
import { mean, type Random, randomOutcomes } from "../grading/draws.ts";
import { functionExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { numberFrom } from "../settings.ts";

function area(positives: number[], negatives: number[]): number {
  const actual = [...positives.map(() => 1), ...negatives.map(() => 0)];
  return rocAuc({ actual, scores: [...positives, ...negatives], positive: 1 });
}

/** In tenths or hundredths, so that ties and near misses both occur. */
function randomScores({ size, integer, list }: Random): number[] {
  const steps = size < 5 ? 10 : 100;
  return list(integer(1, size), () => integer(0, steps) / steps);
}

const exercises: Lesson["exercises"] = [
  functionExercise<[number[], number]>({
    name: "apply a threshold",
    cases: [[[0.9, 0.4, 0.2], 0.3], [[0.7, 0.5, 0.1], 0.5], [[0.6, 0.8, 0.95], 0.8]],
    generate: (random) => [randomScores(random), randomScores(random)[0]],
    solution: (scores, threshold) => classify(scores, { threshold }),
    mistakes(scores, threshold) {
      const above = scores.map((score) => +(score > threshold));
      const below = scores.map((score) => +(score < threshold));
      const isHigh = scores.map((score) => score >= threshold);
      return {
        "A score equal to the threshold comes out as 0. It is positive too: use >=.": above,
        "Your threshold is always at 0.5. Use the threshold that is passed in.": classify(scores),
        "The 1s and the 0s are swapped. High scores are positive.": below,
        "The comparison is right, but the results are true and false. Turn them into 1 and 0.":
          isHigh,
        "The two sides of the comparison are swapped. Scores at or above the threshold are positive.":
          scores.map((score) => +(score <= threshold)),
        "That is a list of the high scores themselves. Give a 1 or a 0 for every score, with map.":
          scores.filter((score) => score >= threshold),
      };
    },
    lesson: "One comparison with the threshold turns a score into a decision.",
  }),

  functionExercise<[number[], number[]]>({
    name: "ROC AUC",
    cases: [[[0.9, 0.4], [0.3, 0.1]], [[0.8, 0.6, 0.3], [0.7, 0.2]], [[0.9, 0.5], [0.5, 0.1]]],
    generate: (random) => [randomScores(random), randomScores(random)],
    solution: area,
    mistakes(positives, negatives) {
      const leads = positives.flatMap((one) => negatives.map((other) => one - other));
      const won = mean(leads.map((lead) => +(lead > 0)));
      const tied = mean(leads.map((lead) => +(lead === 0)));
      const wins = (won + tied / 2) * leads.length;
      return {
        "A tie is counted as a loss. Count it as half a win.": won,
        "A tie is counted as a whole win. Count it as half a win.": won + tied,
        "That is the number of wins, not their share. Divide by the number of pairs.": wins,
        "The wins are divided by the number of samples. Divide by the number of pairs: positives times negatives.":
          wins / (positives.length + negatives.length),
        "The positives and the negatives are swapped. Count the pairs in which the positive scores higher.":
          1 - wins / leads.length,
        "That is the AUC of the predictions at a threshold of 0.5, not of the scores. Compare the scores themselves.":
          area(classify(positives), classify(negatives)),
        "Brackets are missing around the number of pairs. wins / a * b divides by a, and then multiplies by b.":
          wins / positives.length * negatives.length,
        "The wins are divided by the number of positives. Each positive is paired with every negative, so there are more pairs.":
          wins / positives.length,
        "A loss is counted as half a win. Only a tie counts as half.": won + (1 - won) / 2,
      };
    },
    lesson: "ROC AUC needs no threshold. It depends only on the order of the scores.",
  }),

  functionExercise<[Outcomes]>({
    name: "cost",
    cases: [
      [{ tp: 8, fp: 3, tn: 87, fn: 2 }],
      [{ tp: 10, fp: 40, tn: 50, fn: 0 }],
      [{ tp: 0, fp: 0, tn: 90, fn: 10 }],
    ],
    generate: (random) => [randomOutcomes(random)],
    solution: ({ fp, fn }) => 50 * fp + 2 * fn,
    mistakes({ tp, fp, tn, fn }) {
      const wrong = fp + fn, withFound = 50 * (tp + fp) + 2 * fn;
      return {
        "The two costs are swapped. Spam is positive, so a good mail in the spam folder is a false positive.":
          2 * fp + 50 * fn,
        "That counts the mistakes as if they were equally bad. Multiply each kind by its cost.":
          wrong,
        "That also adds a cost for spam that was found. Only mistakes have a cost.": withFound,
        "That is the cost of the lost mail alone. Add the spam that reached the inbox.": 50 * fp,
        "That adds a cost for good mail in the inbox, not for spam in the inbox. Spam in the inbox is a false negative.":
          50 * fp + 2 * tn,
      };
    },
    lesson: "Here a false positive is the expensive mistake, so the best threshold is higher.",
  }),
];

// deno-fmt-ignore
const practice: Lesson["practice"] = [{
  name: "a lower threshold", covers: [1], form: "share",
  draw({ integer }) {
    const [high, middle, low] = [integer(20, 50), integer(8, 25), integer(2, 12)];
    const [highSafe, middleSafe] = [integer(2, 10), integer(15, 60)];
    const [tp, fp] = [high + middle, highSafe + middleSafe];
    return {
      story: `A model gives each day a score for the risk of a flood. Days at or above the threshold
        get a warning. The town lowers the threshold from 0.7 to 0.4.`,
      table: [["score", "days with a flood", "days with no flood"], ["0.7 or more", high, highSafe],
        ["from 0.4 to below 0.7", middle, middleSafe], ["below 0.4", low, integer(150, 300)]],
      question: "What is the precision of the warnings now?",
      solution: tp / (tp + fp),
      mistakes: {
        "That is the precision at the old threshold. The days in the middle row now get a warning too.": high / (high + highSafe),
        "That is the new recall. Precision divides by the days with a warning.": tp / (tp + low),
        "That is the middle row alone. The days with a higher score still get a warning.": middle / (middle + middleSafe),
      },
      working: `The first two rows now get a warning: ${tp} days with a flood and ${fp} without.
        Precision is ${tp} / ${tp + fp}. It was ${high / (high + highSafe)}, so it has fallen. Recall has
        risen from ${high / (tp + low)} to ${tp / (tp + low)}.`,
    };
  },
}, {
  name: "from ROC to precision", covers: [2], form: "share",
  draw({ integer }) {
    const [ill, healthy] = [20 * integer(2, 10), 1000 * integer(3, 9)];
    const [tpr, fpr] = [5 * integer(14, 19) / 100, integer(2, 8) / 100];
    const [tp, fp] = [Math.round(ill * tpr), Math.round(healthy * fpr)];
    return {
      story: `A blood test has a good ROC curve. At one point of the curve, the true positive rate is
        ${tpr} and the false positive rate is ${fpr}. A clinic uses that threshold on ${ill} ill people
        and ${healthy} healthy people.`,
      question: "The precision-recall curve has a point for the same threshold. What is its precision?",
      solution: tp / (tp + fp),
      mistakes: {
        "That is the recall, which is another name for the true positive rate. Count the true and false positives first.": tpr,
        "That would be right if there were as many ill people as healthy people. Count the true and false positives first.": tpr / (tpr + fpr),
        "That is the share of the positive results that are false. Precision is the share that is true.": fp / (tp + fp),
      },
      working: `True positives: ${tpr} × ${ill} = ${tp}. False positives: ${fpr} × ${healthy} = ${fp}.
        Precision is ${tp} / ${tp + fp}. The ROC curve does not show how rare the illness is, but
        precision depends on that.`,
    };
  },
}, {
  name: "choose by cost", covers: [3], form: "count",
  draw({ integer, list }) {
    const [alarm, miss, thresholds] = [integer(2, 5), 10 * integer(2, 5), [0.2, 0.5, 0.8]];
    const [chosenOn, test] = list(2, () => list(3, (i) => [integer(5, 25) + 30 * (2 - i), integer(1, 6) + 4 * i]));
    const [costs, testCosts] = [chosenOn, test].map((set) => set.map(([fp, fn]) => fp * alarm + fn * miss));
    const best = costs.indexOf(Math.min(...costs)), [fp, fn] = test[best];
    if (new Set(costs).size < 3) return;
    return {
      story: `A sensor warns that a machine will break. A false alarm costs ${alarm} euros, and a miss
        costs ${miss} euros. Three thresholds were tried on a validation set and on a test set.`,
      table: [["set and threshold", "false alarms", "misses"],
        ...chosenOn.map((row, i) => [`validation, ${thresholds[i]}`, ...row]),
        ...test.map((row, i) => [`test, ${thresholds[i]}`, ...row])],
      question: "Choose the threshold by cost, in the correct way. What total cost in euros should you report for it?",
      solution: testCosts[best],
      mistakes: {
        "That is the cost on the validation set, which chose the threshold. Report the cost on the test set.": costs[best],
        "That is the lowest cost on the test set. Choose the threshold on the validation set, so that the test stays fair.": Math.min(...testCosts),
        "The two costs have changed places. A miss is the expensive mistake.": fp * miss + fn * alarm,
      },
      working: `On the validation set, the thresholds cost ${costs.join(", ")} euros. So choose
        ${thresholds[best]}. On the test set, that threshold costs ${fp} × ${alarm} + ${fn} × ${miss}.`,
    };
  },
}];

const quiz: Lesson["quiz"] = {
  "You raise the threshold. Which of these is certain?": {
    "Precision rises.":
      "It usually does. But if only true positives move below the threshold, precision can fall.",
    "✓ Recall does not rise.":
      "A higher threshold cannot find more positives, and the number of actual positives stays the same.",
    "ROC AUC changes.":
      "ROC AUC describes all thresholds together, so your choice does not change it.",
  },
  "Fraud becomes ten times rarer. The model and its threshold stay the same. What happens?": {
    "✓ Precision falls.":
      "There are about as many false positives as before, but far fewer true positives.",
    "Recall falls.": "Recall looks only at the frauds, and the same share of them is found.",
    "The ROC curve gets lower.":
      "Each of its axes is a share of one class, so the sizes of the classes do not matter.",
  },
  "On which data do you choose the threshold?": {
    "The test set.":
      "Then the threshold is fitted to the test set, and the test result looks better than it should.",
    "The training set.":
      "The model has seen those samples, so its scores there are better than on new samples.",
    "✓ A validation set.":
      "The model has not seen it, and the test set stays unused until the final test.",
  },
};

export const lesson: Lesson = {
  name: "thresholds",
  notebook: "03_thresholds.ipynb",
  settings: {
    fraudPercent: numberFrom(0.1, 99, 1),
    falseAlarmCost: numberFrom(0, 1e6, 5),
    missedFraudCost: numberFrom(0, 1e6, 100),
  },
  exercises,
  practice,
  quiz,
};

/** Card payments, each with the score that an imagined fraud detector gave it. */
export interface Payments {
  /** "fraud" or "honest". */
  actual: string[];
  /** From 0 to 1, with two decimals. */
  scores: number[];
  /** The class that the scores are for. */
  positive: "fraud";
}

/** Makes up payments. The detector is equally good whatever the numbers of the two kinds. */
export function payments(
  { fraud, honest, seed }: { fraud: number; honest: number; seed: number },
): Payments {
  const random = new TorchRandom(seed);
  const actual = [...Array(fraud).fill("fraud"), ...Array(honest).fill("honest")];
  const scores = actual.map((label) => {
    // Twelve uniform numbers, less 6, are close to a standard normal one.
    const noise = random.rand(12).reduce((sum, value) => sum + value) - 6;
    const logit = 1.2 * noise + (label === "fraud" ? 1.1 : -1.1);
    return Math.round(100 / (1 + Math.exp(-logit))) / 100;
  });
  return { actual, scores, positive: "fraud" };
}
