// The sheets of an xlsx file. hucre reads the cells. It is given one sheet at a time, with no empty
// cells, as a chart sheet or a far cell with only a colour would stop it.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Cell, MergeRange } from "hucre";
import { colToLetter, readXlsx, streamXlsxRows } from "hucre/xlsx";
import { counted } from "../../text/format.ts";
import { InputError, refusal } from "../findings.ts";
import { MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, sizeInWords } from "../limits.ts";
import { quoteSome } from "../wording.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { clockText, isComment, tidy } from "./cells.ts";
import { cellText, type Request } from "./grid.ts";
import { HEAD_ROWS, type Row } from "./layout.ts";

/** A sheet of cells, which is read only when asked. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The first rows that are not blank. */
  head(): Promise<Row[]>;
  read(): Promise<Contents>;
}

/** All that a sheet holds. */
export interface Contents {
  /** All the rows that are neither blank nor among `totals`. */
  rows: Row[];
  blankRow(place: number): Row;
  merges: MergeRange[];
  /** The last row that has a cell, though it may be an empty one. */
  height: number;
  /** The rows that tables declare as their totals. */
  totals: number[];
}

/** Stands for the result of a formula that no program has worked out. */
export const NOT_COMPUTED = "=(not computed)";

/** The parts that every sheet needs. */
const SHARED =
  /(^\[Content_Types\]|\bworkbook|sharedStrings|styles)\.xml(\.rels)?$|^_rels\/|\btables\//i;

/** Other files that are zip archives: a part that each has, and what to do about it. */
const OTHER_ARCHIVES: [RegExp, string][] = [
  [/^content\.xml$/, "an OpenDocument file, such as .ods. Save the sheet as xlsx or CSV"],
  [/workbook\.bin$/, "a binary .xlsb workbook. Save it as xlsx or CSV"],
  [/\.iwa$/, "a file of Apple's Numbers. Export it as xlsx or CSV"],
  [/^(word|ppt)\//, "a Word or PowerPoint document. Copy the table into a spreadsheet"],
  [
    /\.(npy|weights\.h5)$|data\.pkl$/,
    "saved arrays or a model. Write the table with DataFrame.to_csv",
  ],
];

/** The sheets of a workbook, without those that are only a chart. */
export async function sheetsOf(bytes: Bytes, request: Request): Promise<Sheet[]> {
  const limits = `the most is ${sizeInWords(MAX_WORKBOOK_BYTES)} unzipped, and ` +
    `${counted(MAX_SHEET_CELLS, "cell")} up to a sheet's furthest value. Save the sheet as CSV.`;
  const tooLarge = refusal(request, "too-large", `this is too large a workbook: ${limits}`);
  function unreadable(cause: unknown): never {
    if (cause instanceof InputError) throw cause;
    if (/cells\), over the/.test(String(cause))) throw tooLarge;
    const reason = "the workbook or zip archive is damaged. Save the sheet again as xlsx or CSV.";
    throw refusal({ ...request, cause }, "damaged", reason);
  }
  const zip = await readWhole(bytes, MAX_WORKBOOK_BYTES, tooLarge), names = new Set<string>();

  function unzip(isNeeded: (name: string) => boolean): Record<string, Uint8Array> {
    let size = 0;
    function filter({ name, originalSize }: { name: string; originalSize: number }): boolean {
      names.add(name);
      if (isNeeded(name) && (size += originalSize) > MAX_WORKBOOK_BYTES) throw tooLarge;
      return isNeeded(name);
    }
    try {
      return unzipSync(zip, { filter });
    } catch (cause) {
      unreadable(cause);
    }
  }
  const shared = unzip((name) => SHARED.test(name));
  const pathOf = (link: string): string =>
    [...names].find((name) => `/${name}`.endsWith(link.replace(/^[./]*/, "/"))) ?? "";
  const textOf = (link: string): string => strFromU8(shared[pathOf(link)] ?? new Uint8Array());
  const book = textOf("workbook.xml"), links = tagsIn(textOf("workbook.xml.rels"), "Relationship");
  if (!book) {
    const known = OTHER_ARCHIVES.find(([part]) => [...names].some((name) => part.test(name)));
    const parts = quoteSome([...names], 3) || "nothing";
    const what = known?.[1] ?? `a zip archive of ${parts}. Unzip it, and give the table's own file`;
    throw refusal(request, "not-a-table", `this is ${what}.`);
  }

  // The streaming reader stops early, but its time grows with the square of a whole sheet's rows.
  async function head(sheet: number): Promise<Row[]> {
    const rows: Row[] = [];
    for await (const { index, values } of streamXlsxRows(zip, { sheet })) {
      if (rows.push(...rowOf(values.map(cellText), index)) === HEAD_ROWS) break;
    }
    return rows;
  }

  async function read(index: number, path: string): Promise<Contents> {
    const own = [path, path.replace(/[^/]*$/, "_rels/$&.rels")];
    const parts = unzip((name) => SHARED.test(name) || own.includes(name));
    const xml = strFromU8(parts[path]);
    // A cell without its address is needed to place the next one.
    parts[path] = strToU8(xml.replace(/<((?:\w+:)?c) (?=[^<>]*\br=)[^<>]*(?:\/>|><\/\1>)/g, ""));
    const opened = await readXlsx(zipSync(parts, { level: 0 }), { sheets: [index] });
    const [{ rows: values, cells = new Map(), tables = [], merges = [], rowDefs }] = opened.sheets;

    const start = opened.dateSystem === "1904" ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 31);
    const hasDurations = /formatCode="[^"]*\[(h+|m+|s+)\]|numFmtId="46"/.test(textOf("styles.xml"));
    const texts = values.map((row) =>
      row.map((one) => sheetText(one, start, hasDurations ? 60 : 1))
    );
    const isStale = /^(1|true)$/.test(tagsIn(book, "calcPr")[0]?.fullCalcOnLoad);
    const sums = markFormulas(cells, texts, isStale);
    const totals = tables.filter((table) => table.showTotalRow)
      .map(({ range = "" }) => Number(/\d*$/.exec(range)));
    const marked = ({ cells, place }: Row): Row => (
      { cells, place, isTotals: sums.has(place), isHidden: rowDefs?.get(place - 1)?.hidden }
    );
    const last = /^<c [^<>]*\br="[A-Z]+(\d+)"/.exec(xml.slice(xml.lastIndexOf("<c ")))?.[1];
    return {
      rows: texts.flatMap(rowOf).filter(({ place }) => !totals.includes(place)).map(marked),
      blankRow: (place) => marked({ cells: [], place }),
      height: Math.max(texts.length, Math.min(2 ** 20, Number(last ?? 0))),
      merges,
      totals,
    };
  }

  return tagsIn(book, "sheet").flatMap(({ name, state = "visible", id }, index) => {
    const link = links.find(({ Id }) => Id === id);
    if (!link?.Type?.endsWith("/worksheet")) return [];
    return {
      name,
      isHidden: state !== "visible",
      head: () => head(index).catch(unreadable),
      read: () => read(index, pathOf(link.Target ?? "")).catch(unreadable),
    };
  });
}

/** A sheet stores a time or a duration as a date within the first `days` after its calendar's `start`. */
function sheetText(value: unknown, start: number, days: number): string {
  const time = value instanceof Date ? value.getTime() - start : -1;
  return time >= 0 && time < days * 864e5 ? clockText(time) : cellText(value);
}

/** A formula that sums a part of one column. */
const SUM = /^(?:SUM|SUBTOTAL|AVERAGE|COUNTA?)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)$/;

/**
 * Marks the formulas that have no result, and gives the rows in which one sums its own column.
 * Scripts store no result, or store 0 and ask the next program to work them all out.
 */
function markFormulas(cells: Map<string, Cell>, texts: string[][], isStale: boolean): Set<number> {
  const formulas = [...cells].flatMap(([address, { formula, value }]) => {
    const [row, column] = address.split(",").map(Number);
    return formula === undefined ? [] : { row, column, value, summed: SUM.exec(formula)?.[1] };
  });
  for (const [column, some] of Map.groupBy(formulas, ({ column }) => column)) {
    const areZeros = isStale && some.every(({ row }) => /^[0:]*$/.test(texts[row][column]));
    for (const { row, value } of some) {
      if (value === null || areZeros) texts[row][column] = NOT_COMPUTED;
    }
  }
  const sums = formulas.filter(({ column, summed }) => summed === colToLetter(column));
  return new Set(sums.map(({ row }) => row + 1));
}

/** The row, or nothing if it is blank or a comment. */
function rowOf(texts: string[], index: number): Row[] {
  const cells = Array.from(texts, tidy);
  const isRow = cells.some((cell, i) => cell !== "" && (i > 0 || !isComment(cell)));
  return isRow ? [{ cells, place: index + 1 }] : [];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The attributes of each tag of this name. */
function tagsIn(xml: string, name: string): Record<string, string>[] {
  const plain = (text: string): string =>
    text.replace(/&#?(\w+);/g, (_, code) => ENTITIES[code] ?? String.fromCodePoint(+`0${code}`));
  const tags = xml.match(new RegExp(`<(?:\\w+:)?${name}\\s(?:"[^"<]*"|[^"<>])*>`, "g")) ?? [];
  return tags.map((tag) => {
    const found = [...tag.matchAll(/\b(\w+)\s*=\s*(["'])(.*?)\2/gs)];
    return Object.fromEntries(found.map(([, name, , value]) => [name, plain(value)]));
  });
}
