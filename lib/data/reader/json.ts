// JSON Lines, and the ways in which pandas, R and scripts lay a table out in JSON.
import { counted } from "../../text/format.ts";
import { note, refusal, remedy } from "../findings.ts";
import {
  MAX_COLUMNS,
  MAX_JSON_BYTES,
  MAX_JSON_VALUES,
  MAX_LINE_LENGTH,
  sizeInWords,
} from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import { prepend } from "./bytes.ts";
import { foldName, isObject, parseJson, tidy } from "./cells.ts";
import { type Grid, inBatches, type ReadCells, type Request, typedSource } from "./grid.ts";
import { wantedCount } from "./layout.ts";
import { startsOf } from "./paths.ts";
import { inWholeLines } from "./text.ts";

/** The lines round JSON that was copied from a page. */
const FENCE = /^[ \t]*```\w*$/gm;
/** How many objects deep keys are spelt out, and tables looked for. */
const DEPTH = 3;
/** An object with more keys than this holds rows, and is no wrapper. */
const WRAPPER_KEYS = 200;

/** What `{ ... }` parses to. */
type JsonObject = Record<string, unknown>;
type Source = ReturnType<typeof typedSource>;
type IsWanted = (key: string) => boolean;

/** Whether a text starts as a JSON table does. "[id],label" does not. */
export function looksLikeJson(text: string): boolean {
  const start = text.slice(0, 4096).replace(FENCE, "");
  // One with comments is JSON too, though it is then refused.
  return /^(\s*\/\/.*\n)*\s*(\{\s*["'}/]|\[\s*([[\]{"/]|[-\d.]+\s*,))/.test(start);
}

/** Opens a JSON document, or JSON Lines if one object's line is followed by another's. */
export async function openJson(
  texts: AsyncIterableIterator<string>,
  size: number | undefined,
  request: Request,
): Promise<Grid> {
  let whole = "", values = 0;
  for (let next; !(next = await texts.next()).done;) {
    const mayBeLines = whole.length <= MAX_LINE_LENGTH;
    whole += next.value;
    if (mayBeLines && /^\s*\{.*\}[ \t]*\n\s*\{/.test(whole.replace(FENCE, ""))) {
      return await openLines(inWholeLines(prepend(whole, texts), request.name), request);
    }
    for (const marks = /[,[{]/g; marks.test(next.value);) values++;
    const length = Math.max(whole.length, mayBeLines ? 0 : size ?? 0);
    if (length <= MAX_JSON_BYTES && values <= MAX_JSON_VALUES) continue;
    const reason = `a JSON document is read whole, and may have ${sizeInWords(MAX_JSON_BYTES)} ` +
      `and ${counted(MAX_JSON_VALUES, "value")} at most. Save it as JSON Lines, CSV or Parquet.`;
    throw refusal(request, "too-large", reason);
  }
  const source = typedSource(request, "record");
  const grid = tableIn(parse(whole.replace(FENCE, ""), source), source, request);
  if (grid.columns.length > 0) return grid;
  throw refusal(source, "empty", "it is empty. Check the program that wrote it.");
}

async function openLines(runs: AsyncGenerator<string>, request: Request): Promise<Grid> {
  const source = typedSource(request, "line"), keys = new Map<string, string[]>();
  let at = 0;
  function recordsOf(text: string): { records: JsonObject[]; places: number[] } {
    const records: JsonObject[] = [], places: number[] = [];
    for (const line of text.replace(FENCE, "").slice(0, -1).split("\n")) {
      at++;
      if (line.trim() === "") continue;
      const record = parse(line.trim(), source, at);
      if (!isObject(record)) {
        throw refusal({ ...source, at }, "json", "each line must be an object.");
      }
      addKeys(keys, record, source);
      records.push(record);
      places.push(at);
    }
    return { records, places };
  }
  // A log may start with lines of another kind, so read on until the keys looked for have come.
  const hasAll = (names: string[]): boolean => {
    const isThere = (name: string): boolean =>
      names.some((key) => startsOf(name).includes(foldName(key)));
    return wantedCount(names, request) > 1 && (request.named ?? []).every(isThere);
  };
  const held: ReturnType<typeof recordsOf>[] = [];
  for (let size = 0, next; size < MAX_JSON_BYTES / 4 && !(next = await runs.next()).done;) {
    held.push(recordsOf(next.value));
    size += next.value.length;
    if (hasAll([...keys.keys()])) break;
  }
  const columns = [...keys.keys()].map(tidy), paths = [...keys.values()];

  const batches: Grid["batches"] = async function* (wanted) {
    const batchesOf = ({ records, places }: typeof held[0]): ReturnType<typeof inBatches> =>
      inBatches(records.length, wanted, cellsIn(records, paths), (row) => places[row]);
    while (held.length > 0) yield* batchesOf(held.shift()!);
    for await (const text of runs) yield* batchesOf(recordsOf(text));
    if (keys.size === columns.length) return;
    const late = quote([...keys.keys()][columns.length]);
    note(source, "late-key", `the key ${late} is not in the first lines, and was left out.`);
  };
  return { ...source, columns, batches };
}

function parse(text: string, source: Source, at?: number): unknown {
  try {
    return parseJson(text);
  } catch (cause) {
    const fault = quote((cause as Error).message.replace(/ at position \d+/, ""), 120);
    const reason = `not valid JSON: ${fault}. Correct it, or write the file again.`;
    throw refusal({ ...source, at }, "json", reason);
  }
}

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
    throw refusal(source, "too-large", reason);
  }
  return keys;
}

const keysOf = (record: JsonObject): string[] => [...addKeys(new Map(), record).keys()];

/** Reads what records have at each path, or under the same name spelt out. */
function cellsIn(records: unknown[], paths: string[][]): ReadCells {
  const own = (value: unknown, key: string): unknown =>
    isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return (column, start, end) => {
    const path = paths[column], name = path.join("."), nested = name.split(".");
    return records.slice(start, end)
      .map((one) => own(one, name) ?? path.reduce(own, one) ?? nested.reduce(own, one));
  };
}

/** A place where the table may be. It is opened only if chosen, so its faults block no other. */
interface Candidate {
  path: string[];
  /** The names of its columns, by which it may be the one that is looked for. */
  names: string[];
  isRecords?: boolean;
  open(source: Source): Grid;
}

/** The table in a document. Where it could be in several places, the names looked for decide. */
function tableIn(value: unknown, source: Source, request: Request): Grid {
  if (!isObject(value)) return ofRows(value as unknown[], source);
  const { isWanted = (): boolean => false } = request;
  const fits = (names: string[]): boolean => names.filter(isWanted).length > 1;
  const all = candidatesIn(value, [], isWanted), values = Object.values(value);
  const fitting = all.filter(({ names }) => fits(names));
  // JSON Lines of one line
  if (fitting.length === 0 && fits(keysOf(value))) return ofRows([value], source);
  const depth = fitting.reduce((least, { path }) => Math.min(least, path.length), Infinity);
  const best = [
    fitting.filter(({ path }) => path.length === depth),
    all.filter(({ path }) => path.length === 1 && Array.isArray(value[path[0]])),
    all.filter(({ path }) => path.length === 0),
    values.filter(isObject).length === 1 ? all : [], // a wrapper
  ].find((some) => some.length > 0);
  if (!best) {
    const areAllObjects = values.length > 0 && values.every(isObject);
    return areAllObjects ? ofNestedObjects(value, source, isWanted) : ofRows([value], source);
  }
  const paths = best.map(({ path }) => path.join("."));
  if (best.length > 1) {
    const reason = `there are several tables: ${quoteSome(paths)}. ` +
      "Save the one you mean on its own.";
    const keys = new Set(best.flatMap(({ names, isRecords }) => isRecords ? names : []));
    const remedies = !request.named || fitting.length > 0 || keys.size < 2 ? [] : [
      remedy("find it by its true classes", "actual", ...keys),
      remedy("find it by its predicted classes too", "predicted", ...keys),
    ];
    throw refusal(source, "several-tables", reason, ...remedies);
  }
  const isOneOfSeveral = all.length > 1 && best[0].path.length > 0;
  if (isOneOfSeveral) note(source, "json-table", `read the table at ${quote(paths[0])}.`);
  return best[0].open(source);
}

function candidatesIn(value: unknown, path: string[], isWanted: IsWanted): Candidate[] {
  if (Array.isArray(value) && isObject(value[0])) {
    const names = keysOf(value[0]);
    return [{ path, names, isRecords: true, open: (source) => ofRows(value, source) }];
  }
  if (!isObject(value) || path.length > DEPTH) return [];
  const { columns, data, schema } = value;
  if (Array.isArray(data) && Array.isArray(columns)) {
    const names = columns.map(String);
    return [{ path, names, open: (source) => ofArrays(data, names, source) }];
  }
  if (Array.isArray(data) && isObject(schema)) return candidatesIn(data, path, isWanted);
  // pandas' rows are numbered, and there may be millions.
  if (path.length > 0 && "0" in value && WRAPPER_KEYS in value) return [];
  const listAt = (key: string): unknown[] => value[key] as unknown[];
  const keys = Object.keys(value), lists = keys.filter((key) => Array.isArray(value[key]));
  const plain = lists.filter((key) => !isObject(listAt(key)[0])), names = plain.filter(isWanted);
  const asColumns = (used: string[]): Candidate => (
    { path, names, open: (source) => ofLists(used, used.map(listAt), source) }
  );
  if (names.length > 1) {
    // Scripts save other lists beside the predictions, such as the classes or the losses.
    const { length } = listAt(names[0]);
    return [asColumns(lists.filter((key) => isWanted(key) || listAt(key).length === length))];
  }
  const inner = (keys.length > WRAPPER_KEYS ? lists : keys)
    .flatMap((key) => candidatesIn(value[key], [...path, key], isWanted));
  return lists.length < 2 || plain.length === 0 ? inner : [...inner, asColumns(lists)];
}

function gridOf(source: Source, names: string[], height: number, read: ReadCells): Grid {
  return { ...source, columns: names.map(tidy), batches: (some) => inBatches(height, some, read) };
}

function ofRows(rows: unknown[], source: Source): Grid {
  const [first] = rows;
  if (Array.isArray(first)) {
    const names = new Set(first), below = rows.slice(1);
    const hasHeader = names.size === first.length &&
      first.every((cell) => typeof cell === "string") &&
      !below.some((row) => Array.isArray(row) && row.some((cell) => names.has(cell)));
    return ofArrays(hasHeader ? below : rows, hasHeader ? first : first.map(() => ""), source);
  }
  const keys = new Map<string, string[]>();
  rows.forEach((row, i) => {
    if (isObject(row)) return addKeys(keys, row, source);
    const reason = 'where an object such as {"actual": 1, "predicted": 0} belongs.';
    throw refusal({ ...source, at: i + 1 }, "json", `found ${quote(row)} ${reason}`);
  });
  return gridOf(source, [...keys.keys()], rows.length, cellsIn(rows, [...keys.values()]));
}

function ofArrays(rows: unknown[], names: string[], source: Source): Grid {
  const at = rows.findIndex((row) => !Array.isArray(row) || row.length !== names.length) + 1;
  const reason = `it must be a list of ${names.length} values.`;
  if (at > 0) throw refusal({ ...source, at }, "json", reason);
  const read: ReadCells = (i, start, end) =>
    rows.slice(start, end).map((row) => (row as unknown[])[i]);
  return gridOf(source, names, rows.length, read);
}

/** `{ "actual": [...], "predicted": [...] }`. */
function ofLists(names: string[], lists: unknown[][], source: Source): Grid {
  const { length } = lists[0], odd = lists.findIndex((list) => list.length !== length);
  if (odd < 0) return gridOf(source, names, length, (i, start, end) => lists[i].slice(start, end));
  const reason = `${quote(names[0])} has ${length} values but ${quote(names[odd])} has ` +
    `${lists[odd].length}. Each list needs one value for each sample.`;
  throw refusal(source, "json", reason);
}

/** pandas' default, `{ column: { row: value } }`, or its transpose, which has more rows than keys. */
function ofNestedObjects(value: JsonObject, source: Source, isWanted: IsWanted): Grid {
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
  const read: ReadCells = (i, start, end) => inner.slice(start, end).map((key) => parts[i][key]);
  return lead > 0 ? ofRows(parts, source) : gridOf(source, outer, inner.length, read);
}
