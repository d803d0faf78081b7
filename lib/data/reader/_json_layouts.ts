// The ways in which pandas, R and scripts lay a table out in JSON.
import { MAX_COLUMNS } from "../limits.ts";
import { quote, quoteSome } from "../wording.ts";
import { type Expectation, type Grid, note, refusal } from "./grid.ts";

/** What `{ ... }` parses to. */
export type JsonObject = Record<string, unknown>;
type Source = Pick<Grid, "name" | "unit" | "notes">;
type IsWanted = (key: string) => boolean;

/** A table found in a JSON document. */
export interface JsonTable {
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

/** Whether a JSON value is an object. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Adds a record's keys, with the path to each: "meta.fold" is at ["meta", "fold"]. */
export function addKeys(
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
export function valuesAt(records: unknown[], path: string[]): unknown[] {
  const own = (value: unknown, key: string): unknown =>
    isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  const name = path.join("."), nested = name.split(".");
  return records.map((one) => own(one, name) ?? path.reduce(own, one) ?? nested.reduce(own, one));
}

/** The table in a document. Where it could be in several places, the names looked for decide. */
export function tableIn(value: unknown, source: Source, expected: Expectation): JsonTable {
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
