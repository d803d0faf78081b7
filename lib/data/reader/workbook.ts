import { MAX_SHEET_CELLS } from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import type { Bytes } from "./bytes.ts";
import { foldName } from "./cells.ts";
import { type Batch, type Grid, note, refusal, type Request } from "./grid.ts";
import { findLayout, HEAD_ROWS, type HeadRow, wantedCount } from "./_layout.ts";
import { inBatches } from "./_stored.ts";
import { type Merge, type Sheet, sheetsOf } from "./_xlsx.ts";

/** Opens the sheet of an xlsx workbook that holds the table. */
export async function openWorkbook(bytes: Bytes, request: Request): Promise<Grid> {
  const sheets = await sheetsOf(bytes, request);
  const sheet = await chooseSheet(sheets, request);
  const name = sheets.length > 1 ? `${request.name}, sheet ${quote(sheet.name)}` : request.name;
  const { rows, merges } = await sheet.read();
  if (rows.length === 0) throw refusal({ name }, { code: "empty", reason: "the sheet is empty." });
  const { columns, notes, header, firstRow } = findLayout(rows.slice(0, HEAD_ROWS), request, "row");
  if (sheets.length > 1 && request.sheet === undefined) {
    const remedies = [{ purpose: "read another", option: "sheet" }];
    note({ notes }, { code: "sheet", reason: `read the sheet ${quote(sheet.name)}.`, remedies });
  }
  let body = rows.slice(firstRow)
    .filter(({ cells }) => !header?.every((cell, i) => cell === cells[i]));
  if (body.length < rows.length - firstRow) {
    note({ notes }, {
      code: "repeated-header",
      reason: "skipped the header where it is repeated.",
    });
  }

  function batches(wanted: readonly number[]): Iterable<Batch> {
    const used = new Set(wanted);
    const tall = merges.filter((one) => used.has(one.startCol) && one.endRow > one.startRow);
    if (tall.length > 0) body = withMerged(body, tall, { name, notes });
    return inBatches(
      body.length,
      wanted,
      (column, start, end) => body.slice(start, end).map(({ cells }) => cells[column] ?? ""),
      (row) => body[row].place,
    );
  }
  return { name, unit: "row", columns, typed: false, decimalComma: false, notes, batches };
}

/** Only the top one of merged cells keeps the value, so a row of nothing else looks blank. */
function withMerged(
  body: HeadRow[],
  merges: Merge[],
  grid: Pick<Grid, "name" | "notes">,
): HeadRow[] {
  const rows = new Map(body.map((row) => [row.place, row]));
  let count = 0;
  for (const { startCol: column, startRow, endRow } of merges) {
    const top = startRow + 1, bottom = endRow + 1;
    const value = rows.get(top)?.cells[column];
    if (!value) continue;
    if ((count += bottom - top) > MAX_SHEET_CELLS || bottom > 2 ** 20) {
      const reason = "too many cells are merged. Unmerge them, or save the sheet as CSV.";
      throw refusal(grid, { code: "too-large", reason });
    }
    for (let place = top + 1; place <= bottom; place++) {
      if (!rows.has(place)) rows.set(place, { cells: [], place });
      rows.get(place)!.cells[column] = value;
    }
  }
  const reason = "a cell that is merged over several rows was read as the value of each.";
  if (count > 0) note(grid, { code: "merged-cells", reason });
  return [...rows.values()].sort((a, b) => a.place - b.place);
}

async function chooseSheet(sheets: Sheet[], request: Request): Promise<Sheet> {
  function refuse(fault: string, some: Sheet[]): never {
    const values = some.map(({ name }) => name);
    const remedies = [{ purpose: "choose one", option: "sheet", values }];
    throw refusal(request, { code: "sheet", reason: `${fault} ${quoteSome(values)}.`, remedies });
  }
  if (sheets.length === 0) {
    throw refusal(request, { code: "empty", reason: "the workbook has no sheet of cells." });
  }
  const wanted = request.sheet;
  if (wanted !== undefined) {
    return sheets.find(({ name }) => name === wanted) ??
      sheets.find(({ name }) => foldName(name) === foldName(wanted)) ??
      refuse(`there is no sheet ${quote(wanted)}, only`, sheets);
  }
  if (sheets.length === 1) return sheets[0];
  // A sheet with the columns that are looked for beats any table, which beats a sheet of notes.
  const merits: number[] = [];
  for (const sheet of sheets) {
    const head = sheet.isHidden ? [] : await sheet.head();
    const width = request.numbers ?? 2;
    const isTable = head.filter(({ cells }) => cells.filter(Boolean).length >= width).length > 1;
    const found = Math.max(0, ...head.map(({ cells }) => wantedCount(cells, request)));
    merits.push(sheet.isHidden ? -1 : isTable ? 2 + Math.min(2, found) : Math.min(1, head.length));
  }
  const most = Math.max(...merits), best = sheets.filter((_, i) => merits[i] === most);
  return best.length === 1 || most === 0 ? best[0] : refuse("there are several sheets:", best);
}
