// JSON Lines, and the ways in which pandas, R and scripts lay a table out in JSON.
import {
  MAX_COLUMNS,
  MAX_JSON_BYTES,
  MAX_JSON_VALUES,
  MAX_LINE_LENGTH,
  sizeInWords,
} from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import { counted } from "../../text/format.ts";
import { prepend } from "./bytes.ts";
import { foldName, isObject, parseJson, tidy } from "./cells.ts";
import { wantedCount } from "./dialect.ts";
import {
  type Batch,
  type Expectation,
  type Grid,
  inBatches,
  note,
  refusal,
  type Request,
} from "./grid.ts";
import { startsOf } from "./paths.ts";
import { inWholeLines } from "./text.ts";

/** The lines round JSON that was copied from a page. */
const FENCE = /^[ \t]*```\w*$/gm;

/** Whether a text starts as a JSON table does. "[id],label" does not. */
export function looksLikeJson(start: string): boolean {
  // One with comments is JSON too, though it is then refused.
  return /^(\s*\/\/.*\n)*\s*(\{\s*["'}/]|\[\s*([[\]{"/]|[-\d.]+\s*,))/.test(
    start.slice(0, 4096).replace(FENCE, ""),
  );
}

/** Opens a JSON document, or JSON Lines if one object's line is followed by another's. */
export async function openJson(
  texts: AsyncIterableIterator<string>,
  size: number | undefined,
  request: Request,
): Promise<Grid> {
  const { name } = request;
  const grid: Source = { name, unit: "record", typed: true, decimalComma: false, notes: [] };
  const tooLarge = refusal(request, {
    code: "too-large",
    reason: `a JSON document is read whole, and may have ${sizeInWords(MAX_JSON_BYTES)} and ` +
      `${counted(MAX_JSON_VALUES, "value")} at most. Save it as JSON Lines, CSV or Parquet.`,
  });
  let whole = "", values = 0;
  for (let next; !(next = await texts.next()).done;) {
    const mayBeLines = whole.length <= MAX_LINE_LENGTH;
    whole += next.value;
    if (mayBeLines && /^\s*\{.*\}[ \t]*\n\s*\{/.test(whole.replace(FENCE, ""))) {
      return await openLines(
        inWholeLines(prepend(whole, texts), name),
        { ...grid, unit: "line" },
        request,
      );
    }
    for (const marks = /[,[{]/g; marks.test(next.value);) values++;
    const length = Math.max(whole.length, mayBeLines ? 0 : size ?? 0);
    if (length > MAX_JSON_BYTES || values > MAX_JSON_VALUES) throw tooLarge;
  }
  const { columns, height, read } = tableIn(parse(whole, grid), grid, request);
  if (columns.length === 0) {
    throw refusal(grid, { code: "empty", reason: "it is empty. Check the program that wrote it." });
  }
  whole = "";
  return { ...grid, columns: columns.map(tidy), batches: (some) => inBatches(height, some, read) };
}

async function openLines(
  runs: AsyncGenerator<string>,
  grid: Source,
  request: Request,
): Promise<Grid> {
  const keys = new Map<string, string[]>();
  let line = 0;
  function recordsOf(text: string): { records: JsonObject[]; places: number[] } {
    const records: JsonObject[] = [], places: number[] = [];
    for (const one of text.replace(FENCE, "").slice(0, -1).split("\n")) {
      line++;
      if (one.trim() === "") continue;
      const record = parse(one.trim(), grid, line);
      if (!isObject(record)) {
        throw refusal(grid, { code: "json", at: line, reason: "each line must be an object." });
      }
      addKeys(keys, record, grid);
      records.push(record);
      places.push(line);
    }
    return { records, places };
  }
  // A log may start with lines of another kind, so read on until the keys looked for have come.
  const hasAll = (names: string[]): boolean =>
    wantedCount(names, request) > 1 &&
    (request.named ?? []).every((name) =>
      names.some((key) => startsOf(name).includes(foldName(key)))
    );
  const held: ReturnType<typeof recordsOf>[] = [];
  for (let size = 0, next; size < MAX_JSON_BYTES / 4 && !(next = await runs.next()).done;) {
    held.push(recordsOf(next.value));
    size += next.value.length;
    if (hasAll([...keys.keys()])) break;
  }
  const names = [...keys.keys()], paths = [...keys.values()];

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    const batch = ({ records, places }: typeof held[0]): Batch => ({
      places,
      columns: wanted.map((i) => ({ values: valuesAt(records, paths[i]) })),
      lastCell: (i) => valuesAt(records.slice(-1), paths[i])[0],
    });
    while (held.length > 0) yield batch(held.shift()!);
    for await (const text of runs) yield batch(recordsOf(text));
    if (keys.size === names.length) return;
    const late = quote([...keys.keys()][names.length]);
    const reason = `the key ${late} is not in the first lines, and was left out.`;
    note(grid, { code: "late-key", reason });
  }
  return { ...grid, columns: names.map(tidy), batches };
}

function parse(text: string, grid: Source, at?: number): unknown {
  try {
    return parseJson(at ? text : text.replace(FENCE, ""));
  } catch (cause) {
    const fault = quote((cause as Error).message.replace(/ at position \d+/, ""), 120);
    const reason = `not valid JSON: ${fault}. Correct it, or write the file again.`;
    throw refusal(grid, { code: "json", at, reason });
  }
}

/** What `{ ... }` parses to. */
type JsonObject = Record<string, unknown>;
type Source = Omit<Grid, "columns" | "batches">;
type IsWanted = (key: string) => boolean;

/** A table found in a JSON document. */
interface JsonTable {
  columns: string[];
  height: number;
  read(column: number, start: number, end: number): unknown[];
}

/** A place where the table may be. It is opened only if chosen, so its faults block no other. */
interface Candidate {
  path: string[];
  /** Whether it has the columns that are looked for. */
  fits: boolean;
  /** Its first record, if it is a list of them. */
  first?: JsonObject;
  open(source: Source): JsonTable;
}

/** How many objects deep keys are spelt out, and tables looked for. */
const DEPTH = 3;
/** An object with more keys than this holds rows, and is no wrapper. */
const WRAPPER_KEYS = 200;

/** Adds a record's keys, with the path to each: "meta.fold" is at ["meta", "fold"]. */
function addKeys(
  keys: Map<string, string[]>,
  record: JsonObject,
  source?: Source,
  path: string[] = [],
): Map<string, string[]> {
  const prefix = path.length > 0 ? `${path.join(".")}.` : "";
  for (const key in record) {
    const value = record[key];
    if (isObject(value) && path.length < DEPTH) addKeys(keys, value, source, [...path, key]);
    else if (!keys.has(prefix + key)) keys.set(prefix + key, [...path, key]);
    if (keys.size <= MAX_COLUMNS) continue;
    if (!source) break;
    const reason = `there are over ${MAX_COLUMNS} keys. Write one object for each sample.`;
    throw refusal(source, { code: "too-large", reason });
  }
  return keys;
}

/** What each record has at a path, or under the same name spelt out. */
function valuesAt(records: unknown[], path: string[]): unknown[] {
  const own = (value: unknown, key: string): unknown =>
    isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  const name = path.join("."), nested = name.split(".");
  return records.map((one) => own(one, name) ?? path.reduce(own, one) ?? nested.reduce(own, one));
}

/** The table in a document. Where it could be in several places, the names looked for decide. */
function tableIn(value: unknown, source: Source, expected: Expectation): JsonTable {
  if (!isObject(value)) return ofRows(value as unknown[], source);
  const { isWanted = (): boolean => false } = expected;
  const all = candidatesIn(value, [], isWanted), values = Object.values(value);
  const fitting = all.filter(({ fits }) => fits);
  const depth = fitting.reduce((least, { path }) => Math.min(least, path.length), Infinity);
  let best = fitting.filter(({ path }) => path.length === depth);
  if (best.length === 0) {
    if (fits(value, isWanted)) return ofRows([value], source); // JSON Lines of one line
    const isWrapper = values.filter(isObject).length === 1;
    const own = all.filter(({ path }) => path.length === 0);
    const lists = all.filter(({ path }) => path.length === 1 && Array.isArray(value[path[0]]));
    best = [lists, own, isWrapper ? all : []].find((some) => some.length > 0) ?? [];
  }
  const nameOf = ({ path }: Candidate): string => path.join(".");
  if (best.length > 1) {
    const reason = `there are several tables: ${quoteSome(best.map(nameOf))}. Save the one you ` +
      "mean on its own.";
    const keys = best.flatMap(({ first = {} }) => [...addKeys(new Map(), first).keys()]);
    const values = [...new Set(keys)];
    const remedies = !expected.named || fitting.length > 0 || values.length < 2 ? [] : [
      { purpose: "find it by its true classes", option: "actual", values },
      { purpose: "find it by its predicted classes too", option: "predicted", values },
    ];
    throw refusal(source, { code: "several-tables", reason, remedies });
  }
  if (best.length === 0) {
    const areAllObjects = values.length > 0 && values.every(isObject);
    return areAllObjects ? ofNestedObjects(value, source, isWanted) : ofRows([value], source);
  }
  if (all.length > 1 && best[0].path.length > 0) {
    note(source, { code: "json-table", reason: `read the table at ${quote(nameOf(best[0]))}.` });
  }
  return best[0].open(source);
}

function fits(record: JsonObject, isWanted: IsWanted): boolean {
  return [...addKeys(new Map(), record).keys()].filter(isWanted).length > 1;
}

function candidatesIn(value: unknown, path: string[], isWanted: IsWanted): Candidate[] {
  if (Array.isArray(value) && isObject(value[0])) {
    const [first] = value;
    return [{ path, first, fits: fits(first, isWanted), open: (source) => ofRows(value, source) }];
  }
  if (!isObject(value) || path.length > DEPTH) return [];
  const { columns, data, schema } = value;
  if (Array.isArray(data) && Array.isArray(columns)) {
    const fits = columns.map(String).filter(isWanted).length > 1;
    return [{ path, fits, open: (source) => ofArrays(data, columns, source) }];
  }
  if (Array.isArray(data) && isObject(schema)) return candidatesIn(data, path, isWanted);
  // pandas' rows are numbered, and there may be millions.
  if (path.length > 0 && "0" in value && WRAPPER_KEYS in value) return [];
  const keys = Object.keys(value);
  const lists = keys.filter((key) => Array.isArray(value[key]))
    .map((key) => [key, value[key]] as [string, unknown[]]);
  const wanted = lists.filter(([key, list]) => isWanted(key) && !isObject(list[0]));
  if (wanted.length > 1) {
    // Scripts save other lists beside the predictions, such as the classes or the losses.
    const used = lists.filter(([key, list]) =>
      isWanted(key) || list.length === wanted[0][1].length
    );
    return [{ path, fits: true, open: (source) => ofLists(used, source) }];
  }
  const inner = keys.length > WRAPPER_KEYS
    ? lists.flatMap(([key, list]) => candidatesIn(list, [...path, key], isWanted))
    : keys.flatMap((key) => candidatesIn(value[key], [...path, key], isWanted));
  if (lists.length < 2 || lists.every(([, list]) => isObject(list[0]))) return inner;
  return [...inner, { path, fits: false, open: (source) => ofLists(lists, source) }];
}

function ofRows(rows: unknown[], source: Source): JsonTable {
  const [first] = rows;
  if (Array.isArray(first)) {
    const names = new Set(first);
    const hasHeader = names.size === first.length &&
      first.every((cell) => typeof cell === "string") &&
      !rows.some((row, i) => i > 0 && Array.isArray(row) && row.some((cell) => names.has(cell)));
    return ofArrays(hasHeader ? rows.slice(1) : rows, first.map((n) => hasHeader ? n : ""), source);
  }
  const keys = new Map<string, string[]>();
  rows.forEach((row, i) => {
    if (isObject(row)) return addKeys(keys, row, source);
    const reason = `found ${
      quote(row)
    } where an object such as {"actual": 1, "predicted": 0} belongs.`;
    throw refusal(source, { code: "json", at: i + 1, reason });
  });
  const paths = [...keys.values()];
  return {
    columns: [...keys.keys()],
    height: rows.length,
    read: (i, start, end) => valuesAt(rows.slice(start, end), paths[i]),
  };
}

function ofArrays(rows: unknown[], columns: unknown[], source: Source): JsonTable {
  const at = rows.findIndex((row) => !Array.isArray(row) || row.length !== columns.length) + 1;
  const reason = `it must be a list of ${columns.length} values.`;
  if (at > 0) throw refusal(source, { code: "json", at, reason });
  return {
    columns: columns.map(String),
    height: rows.length,
    read: (i, start, end) => rows.slice(start, end).map((row) => (row as unknown[])[i]),
  };
}

/** `{ "actual": [...], "predicted": [...] }`. */
function ofLists(lists: [string, unknown[]][], source: Source): JsonTable {
  const [[firstName, { length }]] = lists;
  const odd = lists.find(([, list]) => list.length !== length);
  if (odd) {
    const reason = `${quote(firstName)} has ${length} values but ${quote(odd[0])} has ` +
      `${odd[1].length}. Each list needs one value for each sample.`;
    throw refusal(source, { code: "json", reason });
  }
  return {
    columns: lists.map(([key]) => key),
    height: length,
    read: (i, start, end) => lists[i][1].slice(start, end),
  };
}

/** pandas' default, `{ column: { row: value } }`, or its transpose, which has more rows than keys. */
function ofNestedObjects(value: JsonObject, source: Source, isWanted: IsWanted): JsonTable {
  const outer = Object.keys(value), parts = Object.values(value) as JsonObject[];
  const others = new Set<string>();
  for (const part of parts.slice(1)) {
    for (const key in part) if (!Object.hasOwn(parts[0], key)) others.add(key);
  }
  const inner = Object.keys(parts[0]).concat([...others]);
  const areNumbers = (keys: string[]): boolean => keys.every((key) => /^\d+$/.test(key));
  const wanted = (keys: string[]): number => keys.slice(0, MAX_COLUMNS).filter(isWanted).length;
  const lead = wanted(inner) - wanted(outer) ||
    Number(areNumbers(outer)) - Number(areNumbers(inner)) || outer.length - inner.length;
  if (lead > 0) return ofRows(parts, source);
  return {
    columns: outer,
    height: inner.length,
    read: (i, start, end) => inner.slice(start, end).map((key) => parts[i][key]),
  };
}
