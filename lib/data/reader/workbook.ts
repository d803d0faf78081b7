// The table in a workbook: which sheet holds it, and which of its rows are samples.
import { note, refusal, remedy } from "../findings.ts";
import { MAX_SHEET_CELLS } from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Bytes } from "./bytes.ts";
import { foldName } from "./cells.ts";
import { columnName, type Grid, type Request, rowsInBatches, withFaults } from "./grid.ts";
import { findLayout, HEAD_ROWS, type Layout, type Row, wantedCount } from "./layout.ts";
import { MOST_LAST_ROWS, RowJudge } from "./odd_rows.ts";
import { type Contents, NOT_COMPUTED, type Sheet, sheetsOf } from "./xlsx.ts";

/** Opens the sheet of an xlsx workbook that holds the table. */
export async function openWorkbook(bytes: Bytes, request: Request): Promise<Grid> {
  const sheets = await sheetsOf(bytes, request), sheet = await chooseSheet(sheets, request);
  const name = sheets.length > 1 ? `${request.name}, sheet ${quote(sheet.name)}` : request.name;
  const contents = await sheet.read(), { rows, totals } = contents;
  if (rows.length === 0) throw refusal({ name }, "empty", "the sheet is empty.");
  const head = rows.slice(0, HEAD_ROWS), layout = findLayout(head, { ...request, name }, "row");
  if (totals.length > 0) {
    const reason = "skipped the row that the table declares as its totals.";
    note({ ...layout, at: Math.min(...totals) }, "totals-row", reason);
  }
  if (sheets.length > 1 && request.sheet === undefined) {
    note(layout, "sheet", `read the sheet ${quote(sheet.name)}.`, remedy("read another", "sheet"));
  }

  const batches: Grid["batches"] = function* (wanted, isRow) {
    const judge = new RowJudge(layout, request, wanted, isRow);
    const top = rows[head.length - layout.sample.length - 1]?.place ?? rows[0].place - 1;
    const hasBlanks = request.multilabel || request.keep?.includes("empty-rows");
    const body = rowsUnder(top, contents, layout, wanted)
      .filter(({ cells, place }) => (cells.length > 0 || hasBlanks) && !totals.includes(place));
    const lastRows = body.findLastIndex(({ cells }) => cells.length > 0) - MOST_LAST_ROWS;
    const samples = body.flatMap((row, i) => judge.add(row, i >= lastRows));
    yield* rowsInBatches(samples, wanted, (cell = "") => cell);
    yield* rowsInBatches(judge.finish(), wanted, (cell = "") => cell);
  };
  return withFaults({ ...layout, batches }, (cell, column, at) => {
    if (cell !== NOT_COMPUTED) return;
    const reason = `${columnName(layout, column)} has a formula whose result is not in the ` +
      "file. Open the workbook in a spreadsheet program, let it recalculate, and save it again.";
    return () => refusal({ ...layout, at }, "not-computed", reason);
  });
}

/** Every row under the row `top`, blank or not. A merged cell gives its value to each of its rows. */
function rowsUnder(top: number, sheet: Contents, table: Layout, wanted: readonly number[]): Row[] {
  const filled = new Map(sheet.rows.map((row) => [row.place, row]));
  let { height } = sheet, count = 0;
  for (const { startCol: column, startRow, endRow } of sheet.merges) {
    const value = filled.get(startRow + 1)?.cells[column];
    if (!value || startRow < top || !wanted.includes(column)) continue;
    if ((count += endRow - startRow) > MAX_SHEET_CELLS || endRow >= 2 ** 20) {
      const reason = "too many cells are merged. Unmerge them, or save the sheet as CSV.";
      throw refusal(table, "too-large", reason);
    }
    for (let place = startRow + 2; place <= endRow + 1; place++) {
      if (!filled.has(place)) filled.set(place, sheet.blankRow(place));
      filled.get(place)!.cells[column] = value;
      height = Math.max(height, place);
    }
  }
  const reason = "a cell that is merged over several rows was read as the value of each.";
  if (count > 0) note(table, "merged-cells", reason);
  const rowAt = (place: number): Row => filled.get(place) ?? sheet.blankRow(place);
  return Array.from({ length: height - top }, (_, i) => rowAt(top + 1 + i));
}

async function chooseSheet(sheets: Sheet[], request: Request): Promise<Sheet> {
  function refuse(fault: string, some: Sheet[]): never {
    const names = some.map(({ name }) => name), choice = remedy("choose one", "sheet", ...names);
    throw refusal(request, "sheet", `${fault} ${quoteSome(names)}.`, choice);
  }
  if (sheets.length === 0) throw refusal(request, "empty", "the workbook has no sheet of cells.");
  const wanted = request.sheet;
  if (wanted !== undefined) {
    return sheets.find(({ name }) => name === wanted) ??
      sheets.find(({ name }) => foldName(name) === foldName(wanted)) ??
      refuse(`there is no sheet ${quote(wanted)}, only`, sheets);
  }
  if (sheets.length === 1) return sheets[0];
  const merits: number[] = [];
  for (const sheet of sheets) merits.push(sheet.isHidden ? -1 : merit(await sheet.head(), request));
  const most = Math.max(...merits), best = sheets.filter((_, i) => merits[i] === most);
  return best.length === 1 || most === 0 ? best[0] : refuse("there are several sheets:", best);
}

/** A sheet with the columns that are looked for beats any table, which beats a sheet of notes. */
function merit(head: Row[], request: Request): number {
  const full = head.filter(({ cells }) => cells.filter(Boolean).length >= (request.numbers ?? 2));
  const found = Math.max(0, ...head.map(({ cells }) => wantedCount(cells, request)));
  return full.length > 1 ? 2 + Math.min(2, found) : Math.min(1, head.length);
}
