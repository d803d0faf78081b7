// The sheets of an xlsx archive. hucre reads the cells. It is given one sheet at a time, with no
// empty cells, as a chart sheet or a far cell with only a colour would stop it.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readXlsx, streamXlsxRows } from "hucre/xlsx";
import { MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, sizeInWords } from "../limits.ts";
import { counted } from "../wording.ts";
import { InputError } from "../findings.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { isComment, tidy } from "./cells.ts";
import { cellText, refusal, type Request } from "./grid.ts";
import { HEAD_ROWS, type HeadRow } from "./_layout.ts";

/** A sheet of cells, which is read only when asked. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The first rows that are not blank. */
  head(): Promise<HeadRow[]>;
  /** All the rows that are not blank. */
  read(): Promise<{ rows: HeadRow[]; merges: Merge[] }>;
}

/** A range of merged cells, counted from 0. */
export type Merge = Record<"startRow" | "endRow" | "startCol", number>;

/** The parts that every sheet needs. */
const SHARED = /(^\[Content_Types\]|\bworkbook|sharedStrings|styles)\.xml(\.rels)?$|^_rels\//i;

/** The sheets of a workbook, without those that are only a chart. */
export async function sheetsOf(bytes: Bytes, request: Request): Promise<Sheet[]> {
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
