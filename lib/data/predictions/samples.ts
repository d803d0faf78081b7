// Decides which rows are samples: those with no gap. Their weights and counts must mean something.
import { counted } from "../../text/format.ts";
import { asMissing, note, placeOf, remedy } from "../findings.ts";
import { isNumber, missingTest, parseBoolean } from "../reader/cells.ts";
import { columnName } from "../reader/grid.ts";
import { quote } from "../wording.ts";
import { type Job, numberColumns, present } from "./columns.ts";
import { type Coded, NO_ANSWER } from "./labels.ts";
import { counts, type Rows } from "./rows.ts";
import { AS_ABSTENTIONS } from "./spelling.ts";
import { isAscending, moved, where } from "./tally.ts";
import type { Reading } from "./types.ts";

type Samples = { rows: Rows } & Pick<Reading, "dropped" | "droppedAnswers">;

/** The rows in which a column has no value. */
interface Gaps {
  column: number;
  rows: Int32Array;
}

/** The rows that are samples, in the file's order, and how many had a gap. It uses `read` up. */
export function samplesAmong(job: Job, read: Rows): Samples {
  // A line that looked like a comment comes last.
  const { places } = read;
  const inOrder = isAscending(places)
    ? read
    : only(read, Int32Array.from(places.keys()).sort((a, b) => places[a] - places[b]));
  const samples = withoutGaps(job, inOrder);
  objectToAmounts(job, samples.rows);
  return samples;
}

/** These rows, in this order. Each column is freed once it is copied, to need little memory. */
function only(rows: Rows, which: Int32Array): Rows {
  const recoded = (one: Coded): Coded => ({ ...one, codes: moved(one.codes, which) });
  return {
    places: moved(rows.places, which),
    classes: rows.classes.map(recoded),
    others: rows.others.map(recoded),
    scores: rows.scores.map((one) => moved(one, which)),
    confidence: moved(rows.confidence, which),
    weights: moved(rows.weights, which),
    frequencies: moved(rows.frequencies, which),
    clusters: moved(rows.clusters, which),
  };
}

/** Leaves out the rows with a gap, with a note; or with an objection, if that was not asked for. */
function withoutGaps(job: Job, rows: Rows): Samples {
  const { grid, roles, options, objections } = job;
  const gaps = gapsIn(job, rows);
  if (gaps.length === 0) return { rows, dropped: 0 };
  // A row with a count is one row of the file, whatever the count.
  const repeats = roles.count === undefined ? rows.frequencies : undefined;
  function rowsWith(some: Gaps[]): { hasGap: Uint8Array; total: number } {
    const hasGap = new Uint8Array(rows.places.length);
    for (const one of some) for (const row of one.rows) hasGap[row] = 1;
    const total = hasGap.reduce((sum, gap, row) => sum + gap * (repeats?.[row] ?? 1), 0);
    return { hasGap, total };
  }
  const { hasGap, total: dropped } = rowsWith(gaps);
  const notModels = [roles.actual, roles.weight, roles.count];
  const inOthers = rowsWith(gaps.filter(({ column }) => notModels.includes(column))).total;
  const kept = where(hasGap.length, (row) => !hasGap[row]);

  const first = hasGap.indexOf(1);
  const { column } = gaps.find((one) => one.rows[0] === first)!;
  const cell = { ...grid, at: rows.places[first], column };
  const coded = rows.classes.find((one) => one.column === column);
  const text = coded?.texts[coded.codes[first]].replace(NO_ANSWER, "") ?? "";
  const fault = `${columnName(grid, column)} has no value${text ? ` (${quote(text)})` : ""}`;
  const asClass = !missingTest(options, true)(text) &&
    remedy(`read ${quote(text)} as a class`, "notMissing", [text]);
  const lacksAnswers = gaps.some((one) => roles.predicted.includes(one.column));
  const asNone = options.multilabel
    ? text !== "" && remedy("read it as no tags", "untagged", [text])
    : lacksAnswers && AS_ABSTENTIONS;
  const some = `${counted(dropped, "row")} with a missing value`;
  if (kept.length === 0) {
    objections.add(cell, "missing-value", `${fault}, and no row has all its values.`, asClass);
    objections.raise();
  } else if (options.dropMissing) {
    const { unit, number } = placeOf(cell);
    const reason = `dropped ${some}. The first is ${unit} ${number}, where ${fault}.`;
    note(grid, "dropped-missing", reason, asNone, asClass);
  } else {
    const advice = gaps.filter((one) => one.column !== column).slice(0, 5)
      .map((one) => ` There are missing values in ${columnName(grid, one.column)} too.`);
    if (options.multilabel && coded) advice.unshift(" No tags at all are written [].");
    // Leaving out the rows on which a model gave no answer would flatter it.
    const wouldFlatter = inOthers === 0 && lacksAnswers && asNone;
    const drop = !wouldFlatter && remedy(`leave out the ${some}`, "dropMissing", true);
    const reason = `${fault}. Fill it in.${advice.join("")}`;
    objections.add(cell, "missing-value", reason, drop, asNone, asClass);
  }
  const droppedAnswers = dropped - inOthers;
  return { rows: only(rows, kept), dropped, ...droppedAnswers > 0 && { droppedAnswers } };
}

/** The gaps of each column that has some. A row without a group is still a sample. */
function gapsIn(job: Job, rows: Rows): Gaps[] {
  const { roles, options } = job;
  const [truth, answers] = rows.classes;
  const isMissing = labelGapTest(job, truth);
  const gaps: Gaps[] = [];
  for (const { column, codes, texts } of rows.classes) {
    const isGap = texts.map(isMissing);
    if (!isGap.includes(true)) continue;
    gaps.push({ column, rows: where(codes.length, (row) => isGap[codes[row]]) });
  }
  const numbers = present(...rows.scores, rows.confidence, rows.weights, rows.frequencies);
  for (const [i, column] of numberColumns(roles).entries()) {
    // An answer counts whether or not the model says how sure it is.
    if ((column === roles.confidence && !options.dropMissing) || !numbers[i].includes(NaN)) {
      continue;
    }
    // A model that gives no answer need not say how sure it is.
    const isAmount = column === roles.weight || column === roles.count;
    const isGap = (row: number): boolean =>
      isNaN(numbers[i][row]) && (isAmount || answers?.texts[answers.codes[row]] !== NO_ANSWER);
    gaps.push({ column, rows: where(rows.places.length, isGap) });
  }
  return gaps.filter(({ rows }) => rows.length > 0);
}

function labelGapTest(job: Job, truth: Coded): (text: string) => boolean {
  const { grid, options, named, isGap: isMissing } = job;
  const mayBeNone = !grid.typed && !named.includes("None") && !isMissing("None");
  // In text an empty cell is how `a|b` writes no tags. Python's None is seldom a tag.
  if (options.multilabel) {
    return (text) =>
      !options.untagged?.includes(text) &&
      (text === NO_ANSWER || (text === "None" && mayBeNone) ||
        (text !== "" && !/[|;,]/.test(text) && isMissing(text)));
  }
  // Python prints a gap as None, but None, Mild and Severe are classes. It is a class where the
  // truth has it among other words.
  const isWord = (text: string): boolean =>
    !isMissing(text) && !isNumber(text) && parseBoolean(text) === undefined;
  const isClass = mayBeNone && truth.texts.includes("None") &&
    truth.texts.filter(isWord).length > 1;
  if (isClass) note(grid, "none-is-a-class", 'read "None" as a class.', asMissing("None"));
  return (text) => isMissing(text) || (text === "None" && mayBeNone && !isClass);
}

/** Objects to a weight or a count that means nothing, or else to rows of which none counts. */
function objectToAmounts({ grid, roles, objections }: Job, rows: Rows): void {
  const code = "bad-amount";
  for (const column of present(roles.weight, roles.count)) {
    const isCount = column === roles.count;
    const amounts = isCount ? rows.frequencies! : rows.weights!;
    const row = amounts.findIndex((one) => one < 0 || (isCount && !Number.isSafeInteger(one)));
    if (row < 0) continue;
    const rule = isCount ? "A count is a whole number, 0 or more." : "A weight must be 0 or more.";
    const reason = `${columnName(grid, column)} is ${amounts[row]}. ${rule}`;
    const asWeights = isCount && remedy("use fractions", "weight");
    return objections.add({ ...grid, at: rows.places[row] }, code, reason, asWeights);
  }
  if (rows.places.some((_, row) => counts(rows, row))) return;
  objections.add(grid, code, "every row has a weight or count of 0, so nothing can be counted.");
}
