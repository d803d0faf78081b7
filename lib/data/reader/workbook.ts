// xlsx workbooks. hucre reads the cells. It is given one sheet at a time, with no empty cells, as a
// chart sheet or a far cell with only a colour would stop it.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readXlsx, streamXlsxRows } from "hucre/xlsx";
import { InputError } from "../findings.ts";
import { MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, sizeInWords } from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { foldName, isComment, tidy } from "./cells.ts";
import { findLayout, HEAD_ROWS, type HeadRow, wantedCount } from "./dialect.ts";
import {
  type Batch,
  cellText,
  type Column,
  columnName,
  type Grid,
  inBatches,
  note,
  refusal,
  type Request,
  withFault,
} from "./grid.ts";
import { MOST_LAST_ROWS, RowJudge } from "./odd_rows.ts";

/** Opens the sheet of an xlsx workbook that holds the table. */
export async function openWorkbook(bytes: Bytes, request: Request): Promise<Grid> {
  const sheets = await sheetsOf(bytes, request);
  const sheet = await chooseSheet(sheets, request);
  const name = sheets.length > 1 ? `${request.name}, sheet ${quote(sheet.name)}` : request.name;
  const { rows, merges, height, totals, hasHiddenRows } = await sheet.read();
  if (rows.length === 0) throw refusal({ name }, { code: "empty", reason: "the sheet is empty." });
  const layout = findLayout(rows.slice(0, HEAD_ROWS), request, "row"),
    { columns, headerPlace } = layout;
  const { notes } = layout;
  if (totals.size > 0) {
    const reason = "skipped the row that the table declares as its totals.";
    note({ notes, unit: "row" }, { code: "totals-row", at: Math.min(...totals), reason });
  }
  if (hasHiddenRows) {
    note({ notes }, { code: "hidden-rows", reason: "read the hidden and filtered rows too." });
  }
  if (sheets.length > 1 && request.sheet === undefined) {
    const remedies = [{ purpose: "read another", option: "sheet" }];
    note({ notes }, { code: "sheet", reason: `read the sheet ${quote(sheet.name)}.`, remedies });
  }

  const batches: Grid["batches"] = function* (wanted, isRow) {
    const judge = new RowJudge(layout, grid, request, wanted, isRow), used = new Set(wanted);
    const tall = merges.filter((one) => used.has(one.startCol) && one.endRow > one.startRow);
    let body = rows.slice(layout.firstRow);
    if (tall.length > 0) body = withMerged(body, tall, grid);
    if (request.multilabel || request.keep?.includes("empty-rows")) {
      const top = rows[layout.firstRow - 1]?.place ?? rows[0].place - 1;
      const filled = new Map(body.map((row) => [row.place, row]));
      body = Array.from(
        { length: height - top },
        (_, i) => filled.get(top + 1 + i) ?? { cells: [], place: top + 1 + i },
      )
        .filter(({ place }) => !totals.has(place));
    }
    const last = body.findLastIndex(({ cells }) => cells.length > 0);
    yield* batchesOf(body.flatMap((row, i) => judge.add(row, i >= last - MOST_LAST_ROWS)), wanted);
    yield* batchesOf(judge.finish(), wanted);
  };
  function* batchesOf(body: HeadRow[], wanted: readonly number[]): Generator<Batch> {
    const read = (column: number, start: number, end: number): string[] =>
      body.slice(start, end).map(({ cells }) => cells[column] ?? "");
    for (const { places, columns } of inBatches(body.length, wanted, read, (i) => body[i].place)) {
      const checked = (column: Column, i: number): Column => {
        const at = places[column.values.indexOf(NOT_COMPUTED)];
        if (at === undefined) return column;
        const reason = `${columnName(grid, wanted[i])} has a formula whose result is not in the ` +
          "file. Open the workbook in a spreadsheet program, let it recalculate, and save it again.";
        return withFault(column, () => refusal(grid, { code: "not-computed", at, reason }));
      };
      yield { places, columns: columns.map(checked) };
    }
  }
  const grid: Grid = {
    name,
    unit: "row",
    columns,
    headerPlace,
    typed: false,
    decimalComma: false,
    notes,
    batches,
  };
  return grid;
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
  read(): Promise<Contents>;
}

interface Contents {
  /** All the rows that are neither blank nor among `totals`. */
  rows: HeadRow[];
  merges: Merge[];
  /** The last row that has a cell, though it may be an empty one. */
  height: number;
  /** The rows that tables declare as their totals. */
  totals: Set<number>;
  hasHiddenRows: boolean;
}

/** Stands for the result of a formula that no program has worked out. */
const NOT_COMPUTED = "=(not computed)";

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
    const reason = "the workbook or zip archive is damaged. Save the sheet again as xlsx or CSV.";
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
  function textOf(ending: string): string {
    const [part = new Uint8Array()] = Object.values(unzip((name) => `/${name}`.endsWith(ending)));
    return strFromU8(part);
  }
  const names: string[] = [];
  let book = "", links: Record<string, string>[] = [];
  try {
    unzip((name) => !names.push(name));
    book = textOf("/workbook.xml");
    links = tagsIn(textOf("/workbook.xml.rels"), "Relationship");
  } catch (cause) {
    unreadable(cause);
  }
  if (!book) {
    const [, what] = OTHER_ARCHIVES.find(([pattern]) => names.some((name) => pattern.test(name))) ??
      [
        ,
        `a zip archive of ${
          quoteSome(names, 3) || "nothing"
        }. Unzip it, and give the table's own file`,
      ];
    throw refusal(request, { code: "not-a-table", reason: `this is ${what}.` });
  }
  const isOn = (tag: string, name: string): boolean =>
    /^(1|true)$/.test(tagsIn(book, tag)[0]?.[name]);

  // The streaming reader stops early, but its time grows with the square of a whole sheet's rows.
  async function head(sheet: number): Promise<HeadRow[]> {
    unzip((name) => SHARED.test(name)); // to check their size
    const rows: HeadRow[] = [];
    for await (const { index, values } of streamXlsxRows(zip, { sheet })) {
      if (rows.push(...rowOf(values.map(cellText), index)) === HEAD_ROWS) break;
    }
    return rows;
  }
  async function read(index: number, ending: string): Promise<Contents> {
    const parts = unzip((name) => SHARED.test(name) || `/${name}`.endsWith(ending));
    const path = Object.keys(parts).find((name) => `/${name}`.endsWith(ending))!;
    const xml = strFromU8(parts[path]);
    // A cell without its address is needed to place the next one.
    parts[path] = strToU8(xml.replace(/<((?:\w+:)?c) (?=[^<>]*\br=)[^<>]*(?:\/>|><\/\1>)/g, ""));
    const [sheet] = (await readXlsx(zipSync(parts, { level: 0 }), { sheets: [index] })).sheets;

    const totals = new Set(
      tagsIn(textOf(ending.replace(/[^/]*$/, "_rels/$&.rels")), "Relationship")
        .filter(({ Type }) => Type?.endsWith("/table"))
        .flatMap(({ Target }) => tagsIn(textOf(endingOf(Target)), "table"))
        .filter(({ totalsRowCount }) => Number(totalsRowCount) > 0)
        .map(({ ref }) => Number(/\d*$/.exec(ref))),
    );
    const start = isOn("workbookPr", "date1904") ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 31);
    const days = /formatCode="[^"]*\[(h+|m+|s+)\]|numFmtId="46"/.test(textOf("/styles.xml"))
      ? 60
      : 1;
    const cells = sheet.rows.map((row) => row.map((value) => sheetText(value, start, days)));
    const sums = markFormulas(xml, cells, isOn("calcPr", "fullCalcOnLoad"));
    const rows = cells.flatMap(rowOf).filter(({ place }) => !totals.has(place));
    for (const row of rows) if (sums.has(row.place)) row.isTotals = true;
    const last = /^<c [^<>]*\br="[A-Z]+(\d+)"/.exec(xml.slice(xml.lastIndexOf("<c ")))?.[1];
    const height = Math.max(cells.length, Math.min(2 ** 20, Number(last ?? 0)));
    const hasHiddenRows = /<(\w+:)?row [^<>]*\bhidden="(1|true)"/.test(xml);
    return { rows, merges: sheet.merges ?? [], height, totals, hasHiddenRows };
  }

  return tagsIn(book, "sheet").flatMap(({ name, state = "visible", id }, index) => {
    const link = links.find(({ Id }) => Id === id);
    if (!link?.Type?.endsWith("/worksheet")) return [];
    return {
      name,
      isHidden: state !== "visible",
      head: () => head(index).catch(unreadable),
      read: () => read(index, endingOf(link.Target)).catch(unreadable),
    };
  });
}

/** Other files that are zip archives: a part that each has, and what to do about it. */
const OTHER_ARCHIVES: [RegExp, string][] = [
  [/^content\.xml$/, "an OpenDocument file, such as .ods. Save the sheet as xlsx or CSV"],
  [/workbook\.bin$/, "a binary .xlsb workbook. Save it as xlsx or CSV"],
  [/\.iwa$/, "a file of Apple's Numbers. Export it as xlsx or CSV"],
  [/^(word|ppt)\//, "a Word or PowerPoint document. Copy the table into a spreadsheet"],
  [
    /\.npy$|data\.pkl$|\.weights\.h5$/,
    "saved arrays or a model. Write the table with DataFrame.to_csv",
  ],
];

const endingOf = (link: string): string => link.replace(/^[./]*/, "/");

/** A sheet stores a time or a duration as a date within the first `days` after its calendar's `start`. */
function sheetText(value: unknown, start: number, days: number): string {
  const time = value instanceof Date ? value.getTime() - start : -1;
  if (!(time >= 0 && time < days * 864e5)) return cellText(value);
  const hours = String(Math.floor(time / 36e5)).padStart(2, "0");
  return hours + new Date(time).toJSON().slice(13).replace(/(\.000)?Z/, "");
}

const FORMULA =
  /<(?:\w+:)?c ([^<>]*)><(?:\w+:)?f\b[^<>]*?(?:\/>|>([^<]*)<\/[\w:]+>)(?:<(?:\w+:)?v>([^<]*))?/g;

/**
 * Marks the formulas that have no result, and gives the rows in which one sums its own column.
 * Scripts store no result, or store 0 and ask the next program to work them all out.
 */
function markFormulas(xml: string, cells: string[][], isStale: boolean): Set<number> {
  const formulas = Array.from(
    /[<:]f[ >/]/.test(xml) ? xml.matchAll(FORMULA) : [],
    ([, tag, formula = "", value]) => {
      const [, letters = "", row = 0] = /\br="([A-Z]+)(\d+)"/.exec(tag) ?? [];
      const summed = /^(?:SUM|SUBTOTAL|AVERAGE|COUNTA?)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)$/
        .exec(formula);
      const isBlank = !value && !/\bt="str"/.test(tag);
      return { letters, place: Number(row), value, isBlank, isSum: summed?.[1] === letters };
    },
  );
  for (const [letters, some] of Map.groupBy(formulas, ({ letters }) => letters)) {
    const column = [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) - 1;
    const areZeros = isStale && some.every(({ value }) => !value || value === "0");
    for (const { place, isBlank } of some) {
      if ((isBlank || areZeros) && cells[place - 1]) cells[place - 1][column] = NOT_COMPUTED;
    }
  }
  return new Set(formulas.filter(({ isSum }) => isSum).map(({ place }) => place));
}

/** The row, or nothing if it is blank or a comment. */
function rowOf(texts: string[], index: number): HeadRow[] {
  const cells = Array.from(texts, (text = "") => tidy(text));
  const isRow = cells.some((cell, i) => cell !== "" && (i > 0 || !isComment(cell)));
  return isRow ? [{ cells, place: index + 1 }] : [];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The attributes of each tag of this name. */
function tagsIn(xml: string, name: string): Record<string, string>[] {
  const pattern = new RegExp(`<(?:\\w+:)?${name}\\s(?:"[^"<]*"|[^"<>])*>`, "g");
  return Array.from(xml.matchAll(pattern), ([tag]) => attributesOf(tag));
}

function attributesOf(tag: string): Record<string, string> {
  const plain = (text: string): string =>
    text.replace(/&#?(\w+);/g, (_, code) => ENTITIES[code] ?? String.fromCodePoint(+`0${code}`));
  const found = tag.matchAll(/\b(\w+)\s*=\s*(["'])(.*?)\2/gs);
  return Object.fromEntries(Array.from(found, ([, name, , value]) => [name, plain(value)]));
}
