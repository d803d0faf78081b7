// xlsx workbooks. hucre reads the cells. It is given one sheet at a time, with no empty cells, as a
// chart sheet or a far cell with only a colour would stop it.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readXlsx, streamXlsxRows } from "hucre/xlsx";
import { InputError } from "../findings.ts";
import { MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, sizeInWords } from "../limits.ts";
import { counted, quote, quoteSome } from "../wording.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { foldName, isComment, tidy } from "./cells.ts";
import { findLayout, HEAD_ROWS, type HeadRow, wantedCount } from "./dialect.ts";
import { type Batch, cellText, type Grid, inBatches, note, refusal, type Request } from "./grid.ts";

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

/** A sheet of cells, which is read only when asked. */
interface Sheet {
  name: string;
  isHidden: boolean;
  /** The first rows that are not blank. */
  head(): Promise<HeadRow[]>;
  /** All the rows that are not blank. */
  read(): Promise<{ rows: HeadRow[]; merges: Merge[] }>;
}

/** A range of merged cells, counted from 0. */
type Merge = Record<"startRow" | "endRow" | "startCol", number>;

/** The parts that every sheet needs. */
const SHARED = /(^\[Content_Types\]|\bworkbook|sharedStrings|styles)\.xml(\.rels)?$|^_rels\//i;

/** The sheets of a workbook, without those that are only a chart. */
async function sheetsOf(bytes: Bytes, request: Request): Promise<Sheet[]> {
  const tooLarge = refusal(request, {
    code: "too-large",
    reason: `this is too large a workbook: the most is ${sizeInWords(MAX_WORKBOOK_BYTES)} ` +
      `unzipped, and ${counted(MAX_SHEET_CELLS, "cell")} up to a sheet's furthest value. ` +
      "Save the sheet as CSV.",
  });
  function unreadable(cause: unknown): never {
    if (/cells\), over the/.test(String(cause))) throw tooLarge;
    const reason = "this is a zip archive, but no xlsx workbook that can be read. Unzip it, or " +
      "save the sheet again as xlsx or CSV.";
    throw cause instanceof InputError
      ? cause
      : refusal(request, { code: "damaged", reason }, { cause });
  }
  const zip = await readWhole(bytes, MAX_WORKBOOK_BYTES, tooLarge);

  function unzip(isNeeded: (name: string) => boolean): Record<string, Uint8Array> {
    let size = 0;
    return unzipSync(zip, {
      filter({ name, originalSize }): boolean {
        if (isNeeded(name) && (size += originalSize) > MAX_WORKBOOK_BYTES) throw tooLarge;
        return isNeeded(name);
      },
    });
  }
  function tagsIn(ending: string, tag: string): Record<string, string>[] {
    try {
      const [part] = Object.values(unzip((name) => `/${name}`.endsWith(ending)));
      const pattern = new RegExp(`<(?:\\w+:)?${tag}\\s(?:"[^"<]*"|[^"<>])*>`, "g");
      return Array.from(strFromU8(part.subarray()).matchAll(pattern), ([one]) => attributesOf(one));
    } catch (cause) {
      unreadable(cause);
    }
  }

  // The streaming reader stops early, but its time grows with the square of a whole sheet's rows.
  async function head(sheet: number): Promise<HeadRow[]> {
    unzip((name) => SHARED.test(name)); // to check their size
    const rows: HeadRow[] = [];
    for await (const { index, values } of streamXlsxRows(zip, { sheet })) {
      if (rows.push(...rowOf(values, index)) === HEAD_ROWS) break;
    }
    return rows;
  }
  async function read(index: number, ending: string): ReturnType<Sheet["read"]> {
    const parts = unzip((name) => SHARED.test(name) || `/${name}`.endsWith(ending));
    const path = Object.keys(parts).find((name) => `/${name}`.endsWith(ending))!;
    // A cell without its address is needed to place the next one.
    const empty = /<((?:\w+:)?c) (?=[^<>]*\br=)[^<>]*(?:\/>|><\/\1>)/g;
    parts[path] = strToU8(strFromU8(parts[path]).replace(empty, ""));
    const [sheet] = (await readXlsx(zipSync(parts, { level: 0 }), { sheets: [index] })).sheets;
    return { rows: sheet.rows.flatMap(rowOf), merges: sheet.merges ?? [] };
  }

  const links = tagsIn("/workbook.xml.rels", "Relationship");
  return tagsIn("/workbook.xml", "sheet").flatMap(({ name, state = "visible", id }, index) => {
    const link = links.find(({ Id }) => Id === id);
    if (!link?.Type?.endsWith("/worksheet")) return [];
    return {
      name,
      isHidden: state !== "visible",
      head: () => head(index).catch(unreadable),
      read: () => read(index, link.Target.replace(/^[./]*/, "/")).catch(unreadable),
    };
  });
}

/** The row, or nothing if it is blank or a comment. */
function rowOf(values: unknown[], index: number): HeadRow[] {
  const cells = values.map((value) => tidy(cellText(value)));
  const isRow = cells.some((cell, i) => cell !== "" && (i > 0 || !isComment(cell)));
  return isRow ? [{ cells, place: index + 1 }] : [];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function attributesOf(tag: string): Record<string, string> {
  const plain = (text: string): string =>
    text.replace(/&#?(\w+);/g, (_, code) => ENTITIES[code] ?? String.fromCodePoint(+`0${code}`));
  const found = tag.matchAll(/\b(\w+)\s*=\s*(["'])(.*?)\2/gs);
  return Object.fromEntries(Array.from(found, ([, name, , value]) => [name, plain(value)]));
}
