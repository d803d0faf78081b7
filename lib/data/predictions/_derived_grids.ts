// Tables that no file holds as such: one with crossed groups, and two files joined by an id.
import { MAX_JOINED_ROWS } from "../limits.ts";
import { counted, quote, quoteSome } from "../wording.ts";
import { InputError } from "../findings.ts";
import { tidy } from "../reader/cells.ts";
import {
  type Batch,
  cellsOf,
  cellText,
  type Grid,
  nameOrNumber,
  note,
  Objections,
  refusal,
} from "../reader/grid.ts";
import { aliaser } from "./_answers.ts";
import { loosely } from "./_coder.ts";
import { chooseColumns, present, type Roles } from "./_columns.ts";
import { gapTest } from "./_rows.ts";
import type { PredictionOptions } from "./types.ts";

/** A column with a gap turns to floats, and its 7 to 7.0. */
const plainText = (cell: unknown): string => tidy(cellText(cell)).replace(/^(-?\d+)\.0$/, "$1");

/** The grid with one more column, which crosses some of the others: "north, 2025". */
export function withCrossed(grid: Grid, parts: number[], options: PredictionOptions): Grid {
  const crossed = grid.columns.length, isGap = gapTest(grid, options);
  // In quotes, a comma within one part cannot make two groups look alike.
  const join = (texts: string[]): string =>
    texts.map((text) => /[,"]/.test(text) ? JSON.stringify(text) : text).join(", ");
  async function* batches(
    wanted: readonly number[],
    isRow?: (cells: string[]) => boolean,
  ): AsyncGenerator<Batch> {
    const real = present(...wanted.filter((column) => column !== crossed), ...parts);
    for await (const { places, columns } of grid.batches(real, isRow)) {
      const of = new Map(real.map((column, i) => [column, columns[i]]));
      const cells = parts.map((column) => cellsOf(of.get(column)!));
      const values = cells[0].map((_, row) => cells.map((column) => plainText(column[row])))
        .map((texts) => texts.some(isGap) ? "" : join(texts));
      yield { places, columns: wanted.map((column) => of.get(column) ?? { values }) };
    }
  }
  const name = join(parts.map((column) => nameOrNumber(grid, column)));
  return { ...grid, columns: [...grid.columns, name], batches };
}

interface Side {
  /** The names of the columns of the truth, the model and the id. */
  names: string[];
  rows: Map<string, { place: number; answer: string; truth?: string }>;
}

/** The truth and two models' answers, in the order of the first file. */
export async function joinedById(
  grids: Grid[],
  options: PredictionOptions,
): Promise<{ grid: Grid; roles: Roles }> {
  const name = `${grids[0].name} (joined with ${grids[1].name})`;
  const objections = new Objections({ name });
  const first = await readSide(grids[0], { ...options, against: undefined }, objections, false);
  const role = options.score === undefined ? "predicted" : "score";
  const own = { ...options, [role]: options.against ?? options[role], against: undefined };
  const second = await readSide(grids[1], own, objections, true).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    // In this file it is `against` that names the model's column.
    throw new InputError(error.findings.map(({ remedies, ...finding }) => ({
      ...finding,
      remedies: remedies?.map((one) => one.option === role ? { ...one, option: "against" } : one),
    })));
  });

  const object = (code: string, ids: string[], fault: string): void => {
    const reason = `${fault}: ${counted(ids.length, "id")} (${quoteSome(ids, 3)}). Both files ` +
      "must hold the same samples.";
    if (ids.length > 0) objections.add({ code, reason });
  };
  for (
    const [has, lacks, which] of [[first, second, "second"], [second, first, "first"]] as const
  ) {
    const ids = [...has.rows.keys().filter((id) => !lacks.rows.has(id))];
    object("unmatched-ids", ids, `missing from the ${which} file`);
  }
  const isGap = gapTest(grids[1], options), aliased = aliaser(options);
  const classOf = (text: string): string => loosely(aliased(text), options.letterCase === "keep");
  const disputed = first.rows.entries().filter(([id, { truth }]) => {
    const other = second.rows.get(id)?.truth;
    return other && other !== truth && !isGap(other) && classOf(other) !== classOf(truth!);
  });
  object("truths-differ", [...disputed.map(([id]) => id)], "the true classes differ");
  objections.raise();

  const rows = [...first.rows.values()];
  const cells = [
    rows.map(({ truth }) => truth),
    rows.map(({ answer }) => answer),
    [...first.rows.keys().map((id) => second.rows.get(id)!.answer)],
  ];
  const joined: Grid = {
    ...grids[0],
    name,
    typed: grids.every(({ typed }) => typed),
    columns: [
      first.names[0],
      first.names[1],
      `${second.names[1]} in the second file`,
      first.names[2],
    ],
    origin(at, column) {
      const isSecond = column === 2, { name: source, unit } = grids[Number(isSecond)];
      if (!isSecond) return { source, unit, number: at };
      const [id] = first.rows.entries().find(([, { place }]) => place === at)!;
      return { source, unit, number: second.rows.get(id)!.place };
    },
    batches: (wanted) => [{
      places: rows.map(({ place }) => place),
      columns: wanted.map((column) => ({ values: cells[column] })),
    }],
  };
  for (const { code, reason, remedies } of grids[1].notes) {
    note(joined, { code, reason: `in the second file: ${reason}`, remedies });
  }
  const models = role === "score"
    ? { scores: [1], rival: 2 }
    : { scores: [], predicted: 1, against: 2 };
  return { grid: joined, roles: { actual: 0, id: 3, ...models, groupings: [], shown: [] } };
}

async function readSide(
  grid: Grid,
  options: PredictionOptions,
  objections: Objections,
  mayLackTruth: boolean,
): Promise<Side> {
  const { actual, predicted, id, scores } = chooseColumns(grid, options, mayLackTruth);
  const answers = predicted ?? scores[0], rows: Side["rows"] = new Map();
  const blank: number[] = [], repeated = new Set<string>();
  const wanted = [id!, answers, ...actual < 0 ? [] : [actual]];
  for await (const { places, columns } of grid.batches(wanted)) {
    const [ids, said, truths] = columns.map(cellsOf);
    ids.map(plainText).forEach((key, row) => {
      if (key === "") return blank.push(places[row]);
      if (rows.has(key)) repeated.add(key);
      const truth = truths && tidy(cellText(truths[row]));
      rows.set(key, { place: places[row], answer: cellText(said[row]), truth });
    });
    if (rows.size <= MAX_JOINED_ROWS) continue;
    const reason = `a file that is joined may have ${counted(MAX_JOINED_ROWS, "row")} at most. ` +
      "Put both models' answers in one file.";
    throw refusal(grid, { code: "too-large", reason });
  }
  const refuse = (code: string, reason: string, at?: number): void =>
    objections.add({ code, at, reason: `${reason}. Give each sample an id of its own.` }, grid);
  const column = quote(grid.columns[id!]);
  if (blank.length > 0) {
    refuse("missing-ids", `${column} has no value in ${counted(blank.length, "row")}`, blank[0]);
  }
  if (repeated.size > 0) {
    const ids = `${counted(repeated.size, "id")} (${quoteSome([...repeated], 3)})`;
    refuse("repeated-ids", `${column} repeats ${ids}`);
  }
  return { names: [actual, answers, id!].map((column) => grid.columns[column]), rows };
}
