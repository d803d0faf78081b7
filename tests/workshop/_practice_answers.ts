// Each question, worked again from what a learner sees, and where possible by another road.
interface Seen {
  /** The numbers of the story and the question, in their order. */
  n: number[];
  /** The table without its headings. */
  t: number[][];
  story: string;
  table: (string | number)[][];
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const column = (t: number[][], c: number) => t.map((row) => row[c]);
const share = (part: number, rest: number) => part / (part + rest);
const lowest = (values: number[]) => values.indexOf(Math.min(...values));
const bayes = (prior: number, tpr: number, fpr: number) =>
  1 / (1 + (1 - prior) / prior * fpr / tpr);

export const WORKED_AGAIN: Record<string, (seen: Seen) => number> = {
  "sort the answers": ({ n: [all, items, alarms, both] }) => all - (items + alarms - both),
  "how often an alarm is right": ({ t }) => share(t[1][1], t[0][1]),
  "F1 from counts": ({ n: [tp, fp, fn] }) => share(2 * tp, fp + fn),
  "the other class as positive": ({ n: [, fp, , tn] }) => 1 - share(fp, tn),

  "true negatives in total": ({ n: [shelves, right, all] }) =>
    shelves * all - right - 2 * (all - right),
  "a weighted average": ({ t }) =>
    sum(t.map((row, i) => sum(row) / sum(t.flat()) * row[i] / sum(column(t, i)))),
  "the average that fits": ({ t }) => sum(t.map((row, i) => row[i] / sum(row))) / 3,

  "a lower threshold": ({ t: [high, middle] }) => (high[0] + middle[0]) / sum([...high, ...middle]),
  "from ROC to precision": ({ n: [tpr, fpr, ill, healthy] }) =>
    bayes(share(ill, healthy), tpr, fpr),
  "choose by cost": ({ n: [alarm, miss], t }) => {
    const costs = t.map(([fp, fn]) => alarm * fp + miss * fn);
    return costs[3 + lowest(costs.slice(0, 3))];
  },

  "better than the baseline": ({ n }) => n[3] - Math.max(...n.slice(0, 3)),
  "the lower end of an interval": ({ n: [k, all] }) =>
    (k - 2 * Math.sqrt(k * (all - k) / all)) / all,
  // The root of McNemar's statistic.
  "better or luckier": ({ t: [[, a], [b]] }) => Math.sqrt((a - b) ** 2 / (a + b)),

  "IoU of a lake": ({ n: [, lake, marked, both] }) => 1 / (lake / both + marked / both - 1),
  "pooled or per image": ({ t }) => sum(t.map(([shared, union]) => shared / union)) / 3,
  "several labels": ({ table }) => {
    const found = table.slice(1).flatMap(([, actual, said]) =>
      `${actual}`.split(", ").map((label) => +`${said}`.includes(label))
    );
    return sum(found) / found.length;
  },

  "an honest accuracy": ({ n: [all, dropped, , percent, , right] }) =>
    right / ((all - dropped) * percent / 100),
  "the weakest group": ({ t }) => Math.min(...t.map(([right, wrong]) => share(right, wrong))),
  "a matrix from another program": ({ t }) => t[0][0] / sum(column(t, 0)),
  "scale a new row": ({ n }) => (n[6] - n[0]) / (n[1] - n[0]),

  "one class against the rest": ({ story, table, t }) => {
    const i = table[0].indexOf(`predicted ${story.split('"')[1]}`) - 1;
    return sum(t.flatMap((row, r) => row.filter((_, c) => r !== i && c !== i)));
  },
  "the most common mistake": ({ t }) => {
    const errors = t.flat().filter((_, i) => i % 4 !== 0);
    return Math.max(...errors) / sum(errors);
  },
  "the epoch to keep": ({ table, t }) => +table[1 + lowest(column(t, 1))][0],
  "five folds": ({ n: [size, ...n] }) =>
    (Math.max(...n.slice(0, 5)) - Math.min(...n.slice(0, 5))) / size,

  "below the diagonal": ({ n: [, games, score, wins] }) => (score * games - wins) / games,
  "a better score": ({ t: [, [all, repaid]] }) => repaid / all,
  "when it does answer": ({ n: [all, unsure, wrong] }) => 1 - wrong / (all - unsure),

  "a gap between groups": ({ t: [, , fp, tn] }) =>
    Math.abs(share(fp[0], tn[0]) - share(fp[1], tn[1])),
  "equal rates, unequal precision": ({ n }) => bayes(n[5] / n[4], n[0], n[1]),
  "when the labels are wrong": ({ n: [healthy, flagged, ill] }) =>
    share(flagged - ill, healthy - flagged),

  "read a test's table": ({ t: [, [fp, tn]] }) => 1 - share(fp, tn),
  "from a study to a clinic": ({ n: [ill, found, healthy, alarms, percent] }) =>
    bayes(percent / 100, found / ill, alarms / healthy),
  "two positive results": ({ n: [before, first, second] }) =>
    bayes(bayes(before / 100, first, 1), second, 1),
  "correct a judge": ({ n: [sensitivity, specificity, all, passed] }) =>
    1 - (sensitivity - 100 * passed / all) / (sensitivity - (100 - specificity)),

  "new patients only": ({ t: [, [right, wrong]] }) => share(right, wrong),
  "known in time": ({ n: [deadline], t }) =>
    Math.max(...column(t.filter(([hour]) => hour <= deadline), 1)),
  "the last training day": ({ n: [wait, start] }) =>
    Array.from({ length: start }, (_, day) => day).findLast((day) => day + wait < start)!,
  "a test with wrong labels": ({ n: [right, noise] }) =>
    1 - (right * noise + (100 - right) * (100 - noise)) / 10_000,
};
