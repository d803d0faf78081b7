// Decides which rows are samples: not those with a gap. And their weights and counts must mean something.
import type { Remedy } from "../findings.ts";
import { isNumber, missingTest, parseBoolean } from "../reader/cells.ts";
import { asMissing, columnName, type Grid, note, placeOf } from "../reader/grid.ts";
import { quote } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { classColumns, type Job, present } from "./columns.ts";
import { AS_ABSTENTIONS, NO_ANSWER, type Rows } from "./rows.ts";
import { pick, release, where } from "./tally.ts";
import type { PredictionOptions } from "../options.ts";
import type { Reading } from "./types.ts";

type Dropped = Pick<Reading, "dropped" | "droppedAnswers">;

/** The rows that are samples, in the file's order, and how many had a gap. It uses `read` up. */
export function samplesAmong(job: Job, read: Rows): { rows: Rows } & Dropped {
  // A line that looked like a comment comes last.
  const { places } = read,
    isOrdered = where(places.length, (i) => places[i] < places[i - 1]).length === 0;
  const all = isOrdered
    ? read
    : only(read, where(places.length, () => true).sort((a, b) => places[a] - places[b]));

  const { kept, ...dropped } = findGaps(job, all), rows = kept ? only(all, kept) : all;
  objectToAmounts(job, rows);
  return { rows, ...dropped };
}

/** These rows, in this order. Each column is freed once it is copied, to need little memory. */
function only({ places, repeats, labels, numbers, clusters }: Rows, which: Int32Array): Rows {
  function moved<T extends Int32Array | Float64Array>(values: T): T {
    const picked = pick(values, which);
    release(values);
    return picked;
  }
  return {
    places: moved(places),
    repeats: repeats && moved(repeats),
    clusters: clusters && { ...clusters, codes: moved(clusters.codes) },
    labels: new Map([...labels].map(([i, one]) => [i, { ...one, codes: moved(one.codes) }])),
    numbers: new Map([...numbers].map(([i, values]) => [i, moved(values)])),
  };
}

/** Notes that rows with a gap are left out, or objects if that was not asked for. */
function findGaps(job: Job, rows: Rows): { kept?: Int32Array } & Dropped {
  const { grid, roles, options, objections } = job, { places, repeats } = rows;
  const gaps = gapsIn(job, rows);
  if (gaps.size === 0) return { dropped: 0 };
  const hasGap = new Uint8Array(places.length), [IN_ANSWER, ELSEWHERE] = [1, 2];
  const ofModels = present(
    roles.predicted,
    ...roles.against,
    ...roles.rivals,
    roles.confidence,
    ...roles.scores,
  );
  for (const [column, some] of gaps) {
    for (const row of some) hasGap[row] |= ofModels.includes(column) ? IN_ANSWER : ELSEWHERE;
  }
  const kept = where(places.length, (row) => !hasGap[row]), first = hasGap.findIndex(Boolean);
  const [dropped, droppedAnswers] = [Boolean, (gap: number) => gap === IN_ANSWER]
    .map((test) =>
      hasGap.reduce((sum, gap, row) => test(gap) ? sum + (repeats?.[row] ?? 1) : sum, 0)
    );

  const column = gaps.keys().find((one) => gaps.get(one)![0] === first)!, at = places[first];
  const coded = rows.labels.get(column);
  const text = coded?.texts[coded.codes[first]].replace(NO_ANSWER, "") ?? "";
  const fault = `${columnName(grid, column)} has no value${text ? ` (${quote(text)})` : ""}`;
  const asClass: Remedy[] = missingTest(options, true)(text)
    ? []
    : [{ purpose: `read ${quote(text)} as a class`, option: "notMissing", values: [[text]] }];
  // Leaving out the rows on which a model gave no answer would flatter it.
  const lacksAnswers = [roles.predicted!, ...roles.against].some((one) => gaps.has(one));
  const asNone = options.multilabel
    ? text ? [{ purpose: "read it as no tags", option: "untagged", values: [[text]] }] : []
    : lacksAnswers
    ? [AS_ABSTENTIONS]
    : [];
  const remedies = [...asNone, ...asClass];
  const code = "missing-value", some = counted(dropped, "row");
  if (kept.length === 0) {
    const reason = `${fault}, and no row has all its values.`;
    objections.add({ code, at, column, reason, remedies: asClass });
    objections.raise();
  } else if (options.dropMissing) {
    const { unit, number } = placeOf(grid, at, column);
    const reason = `dropped ${some} with a missing value. The first is ${unit} ${number}, ` +
      `where ${fault}.`;
    note(grid, { code: "dropped-missing", reason, remedies });
  } else {
    const advice = [...gaps.keys()].filter((one) => one !== column).slice(0, 5)
      .map((one) => ` There are missing values in ${columnName(grid, one)} too.`);
    if (options.multilabel && coded) advice.unshift(" No tags at all are written [].");
    const drop = {
      purpose: `leave out the ${some} with a missing value`,
      option: "dropMissing",
      values: [true],
    };
    const reason = `${fault}. Fill it in.${advice.join("")}`;
    const isNeeded = droppedAnswers < dropped || !lacksAnswers || asNone.length === 0;
    objections.add({
      code,
      at,
      column,
      reason,
      remedies: isNeeded ? [drop, ...remedies] : remedies,
    });
  }
  return { kept, dropped, ...droppedAnswers > 0 && { droppedAnswers } };
}

/** For each column that has gaps, the rows where they are. */
function gapsIn(job: Job, rows: Rows): Map<number, Int32Array> {
  const { roles, options } = job, isMissing = labelGapTest(job, rows);
  const gaps = new Map<number, Int32Array>(), answers = rows.labels.get(roles.predicted!);
  // A row without a group is still a sample.
  for (const column of classColumns(roles)) {
    const { codes, texts } = rows.labels.get(column)!, isGap = texts.map(isMissing);
    if (isGap.includes(true)) gaps.set(column, where(codes.length, (row) => isGap[codes[row]]));
  }
  for (const [column, values] of rows.numbers) {
    // An answer counts whether or not the model says how sure it is.
    if ((column === roles.confidence && !options.dropMissing) || !values.includes(NaN)) continue;
    // A model that gives no answer need not say how sure it is.
    const isNeeded = (row: number): boolean =>
      column === roles.weight || column === roles.count ||
      answers?.texts[answers.codes[row]] !== NO_ANSWER;
    gaps.set(column, where(values.length, (row) => Number.isNaN(values[row]) && isNeeded(row)));
  }
  return new Map([...gaps].filter(([, some]) => some.length > 0));
}

/** The labels that the options say are classes. */
function namedClasses({ notMissing = [], labels = [], positive }: PredictionOptions): string[] {
  return [...notMissing, ...labels, positive ?? ""].map(String);
}

/** A test of whether a label is a gap. A class that the user has named is none. */
export function gapTest(grid: Grid, options: PredictionOptions): (text: string) => boolean {
  return missingTest({ missing: options.missing, notMissing: namedClasses(options) }, grid.typed);
}

function labelGapTest(
  { grid, roles, options }: Job,
  { labels }: Rows,
): (text: string) => boolean {
  const isMissing = gapTest(grid, options);
  const mayBeNone = !grid.typed && !namedClasses(options).includes("None") && !isMissing("None");
  // In text an empty cell is how `a|b` writes no tags. Python's None is seldom a tag.
  if (options.multilabel) {
    return (text) =>
      !options.untagged?.includes(text) &&
      (text === NO_ANSWER || (text === "None" && mayBeNone) ||
        (text !== "" && !/[|;,]/.test(text) && isMissing(text)));
  }
  // Python prints a gap as None, but None, Mild and Severe are classes. It is a class where the
  // truth has it among other words.
  const truths = labels.get(roles.actual)!.texts;
  const isWord = (text: string): boolean =>
    !isMissing(text) && !isNumber(text) && parseBoolean(text) === undefined;
  const isClass = mayBeNone && truths.includes("None") && truths.filter(isWord).length > 1;
  if (isClass) {
    const reason = 'read "None" as a class.';
    note(grid, { code: "none-is-a-class", reason, remedies: [asMissing("None")] });
  }
  return (text) => isMissing(text) || (text === "None" && mayBeNone && !isClass);
}

/** Objects to a weight or a count that means nothing, and to rows of which none counts. */
function objectToAmounts(job: Job, rows: Rows): void {
  const { grid, roles, objections } = job, code = "bad-amount";
  for (const column of present(roles.weight, roles.count)) {
    const amounts = rows.numbers.get(column)!, isCount = column === roles.count;
    const row = amounts.findIndex((one) => one < 0 || (isCount && !Number.isSafeInteger(one)));
    if (row < 0) continue;
    return objections.add({
      code,
      at: rows.places[row],
      reason: `${columnName(grid, column)} is ${amounts[row]}. ` +
        (isCount ? "A count is a whole number, 0 or more." : "A weight must be 0 or more."),
      remedies: isCount ? [{ purpose: "use fractions", option: "weight" }] : [],
    });
  }
  const counts = countsTest(job, rows);
  if (rows.places.some((_, row) => counts(row))) return;
  objections.add({
    code,
    reason: "every row has a weight or count of 0, so nothing can be counted.",
  });
}

/** A test of whether a row counts for something: its weight and its count are above 0. */
export function countsTest({ roles }: Job, { numbers }: Rows): (row: number) => boolean {
  const amounts = present(roles.weight, roles.count).map((column) => numbers.get(column)!);
  return (row) => amounts.every((column) => column[row] > 0);
}
