// The package's main entry would load Node's file system.
import { parquetMetadataAsync, parquetScan, parquetSchema } from "hyparquet/src/index.js";
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { OpenFile } from "../../host/file_store.ts";
import { refusal } from "../findings.ts";
import { MAX_PIPED_PARQUET_BYTES, sizeInWords } from "../limits.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { clockText, isObject, tidy } from "./cells.ts";
import {
  columnName,
  type Grid,
  inBatches,
  type ReadCells,
  type Request,
  typedSource,
} from "./grid.ts";
import { exactDecimal, plainValues } from "./numbers.ts";

const FIRST_ROWS = 2 ** 17;

/** Opens Parquet. Only the columns that are asked for are read, a group of rows at a time. */
export async function openParquet(bytes: Bytes, request: Request): Promise<Grid> {
  const { size, slice } = bytes.file ?? await inMemory(bytes, request);
  const file = { byteLength: size, slice: (start: number, end = size) => slice(start, end) };
  const damaged = (what: string) => (cause: unknown): never => {
    const reason = `${what} is damaged, or is a kind of Parquet that cannot be read. Write the ` +
      "file again, or save it as CSV.";
    throw refusal({ ...request, cause }, "damaged", reason);
  };
  const { metadata, trees, columns } = await parquetMetadataAsync(file).then(prepare)
    .catch(damaged("the file"));
  const scan = await parquetScan({ file, metadata, compressors }).catch(damaged("the file"));
  const fields = trees.map(({ element }) => element);

  const batches: Grid["batches"] = async function* (wanted) {
    // A column may be wanted only for a look at the first rows, so those are read apart.
    const ranges = scan.ranges.flatMap((range, i) =>
      i > 0 || range.rowEnd < 4 * FIRST_ROWS
        ? range
        : [{ ...range, rowEnd: FIRST_ROWS }, { ...range, rowStart: FIRST_ROWS }]
    );
    const released = new Set<number>();
    for (const { rowStart, rowEnd } of ranges) {
      const stored: unknown[][] = [];
      const load = (i: number, from = rowStart): Promise<unknown[]> =>
        scan.readColumn({ column: fields[i].name, rowStart: from, rowEnd }) as Promise<unknown[]>;
      for (const i of wanted.filter((i) => !released.has(i))) {
        stored[i] = await load(i).catch(damaged(columnName({ columns }, i)));
      }
      const read: ReadCells = (i, start, end) =>
        valuesOf(stored[i]?.slice(start, end) ?? [], trees[i]);
      for (const batch of inBatches(rowEnd - rowStart, wanted, read, (row) => rowStart + row + 1)) {
        batch.columns.forEach((column, i) => column.release = () => released.add(wanted[i]));
        const peek = async (i: number): Promise<readonly unknown[]> => {
          // Only text is fetched, as another column may hold pictures. The last rows come alone.
          if (fields[i].converted_type !== "UTF8") return [];
          const start = batch.places[0] - 1, isLast = start + batch.places.length === rowEnd;
          if (isLast) return await load(i, start).catch(() => []);
          stored[i] ??= await load(i).catch(() => []);
          return await batch.peek!(i);
        };
        yield { ...batch, peek };
      }
      const done = size * rowEnd / Number(metadata.num_rows);
      if (bytes.file) request.onProgress?.({ bytes: done, totalBytes: size });
    }
  };
  return { ...typedSource(request, "row"), columns, storedTypes: fields.map(storedType), batches };
}

async function inMemory(
  bytes: Bytes,
  request: Request,
): Promise<Omit<Required<OpenFile>, "stream">> {
  const reason = `this is over ${sizeInWords(MAX_PIPED_PARQUET_BYTES)} of Parquet, which a ` +
    "stream has to hold whole. Give the plain file instead.";
  const tooLarge = refusal(request, "too-large", reason);
  const whole = await readWhole(bytes, MAX_PIPED_PARQUET_BYTES, tooLarge);
  return {
    size: whole.length,
    slice: (start, end) => Promise.resolve(new Uint8Array(whole.subarray(start, end)).buffer),
  };
}

const leavesOf = (tree: SchemaTree): SchemaElement[] =>
  tree.children.length > 0 ? tree.children.flatMap(leavesOf) : [tree.element];

/** Whether hyparquet would round a decimal, which is therefore read as the integer that is stored. */
const isLongDecimal = (field: SchemaElement): boolean =>
  field.precision! > 15 && field.type !== "BYTE_ARRAY";

/** Changes what the metadata says, so that hyparquet gives each column its own exact values. */
function prepare(
  metadata: FileMetaData,
): { metadata: FileMetaData; trees: SchemaTree[]; columns: string[] } {
  avoidBigInts(metadata);
  for (const field of metadata.schema.filter(isLongDecimal)) delete field.converted_type;
  const trees = parquetSchema(metadata).children;
  const columns = trees.map(({ element }) => tidy(element.name));
  // It finds a column by its name, which two may share.
  const owners = trees.flatMap((tree, i) => leavesOf(tree).map(() => tree.element.name = `c${i}`));
  for (const { columns } of metadata.row_groups) {
    columns.forEach(({ meta_data: chunk }, i) => chunk?.path_in_schema.splice(0, 1, owners[i]));
  }
  return { metadata, trees, columns };
}

/**
 * pandas' integers have 64 bits, and a BigInt for each row would take most of the time. Read as
 * decimals they come as numbers, which is exact where the file says that they are small.
 */
function avoidBigInts({ schema, row_groups: groups }: FileMetaData): void {
  const isSmall = (bound: unknown): boolean =>
    typeof bound === "bigint" && Number.isSafeInteger(Number(bound));
  schema.filter((field) => !field.num_children).forEach((field, i) => {
    const isPlain = !(field.precision || field.converted_type || field.logical_type);
    const areSmall = groups.map(({ columns }) => columns[i]?.meta_data?.statistics)
      .every((bounds) => isSmall(bounds?.min_value) && isSmall(bounds?.max_value));
    if (field.type === "INT64" && isPlain && areSmall) field.converted_type = "DECIMAL";
  });
}

function storedType(field: SchemaElement): NonNullable<Grid["storedTypes"]>[number] {
  const type = field.logical_type?.type ?? field.converted_type ?? field.type ?? "";
  if (/^(TIMESTAMP|INT96)/.test(type)) return "Datetime";
  return type === "DATE" ? "Date" : type === "TIME" ? "Time" : undefined;
}

function valuesOf(stored: unknown[], tree: SchemaTree): unknown[] {
  if (tree.children.length === 0) return leafValues(stored, tree.element);
  const arePlain = leavesOf(tree).every((leaf) => leaf.type === "BYTE_ARRAY");
  return arePlain ? stored : stored.map((value) => nestedValue(value, tree));
}

/** A list or a struct, with the values in it read as those of a column are. */
function nestedValue(value: unknown, tree: SchemaTree): unknown {
  const { children, element } = tree, [inner = tree] = children;
  const item = inner.children.length === 1 ? inner.children[0] : inner;
  if (Array.isArray(value)) return value.map((one) => nestedValue(one, item));
  if (children.length === 0) return leafValues([value], element)[0];
  if (!isObject(value) || element.logical_type?.type === "VARIANT") return value;
  const entries = Object.entries(value).map(([key, one]) => {
    const field = children.find((child) => child.element.name === key);
    const child = element.converted_type === "MAP" ? inner.children[1] : field;
    return [key, child ? nestedValue(one, child) : one];
  });
  return Object.fromEntries(entries);
}

/** A decimal is stored as an integer, in bytes if it is long, with the point left out. */
function decimalOf(stored: unknown, scale = 0): number | bigint | null {
  if (stored === null || stored === undefined) return null;
  const integer = stored instanceof Uint8Array
    ? BigInt.asIntN(8 * stored.length, stored.reduce((sum, byte) => sum << 8n | BigInt(byte), 0n))
    : BigInt(stored as bigint);
  const unit = 10n ** BigInt(scale);
  return exactDecimal(integer % unit === 0n ? `${integer / unit}` : `${integer}e-${scale}`);
}

function leafValues(stored: unknown[], field: SchemaElement): unknown[] {
  const { type, logical_type: logical } = field;
  if (type === "BYTE_ARRAY") return stored;
  if (isLongDecimal(field)) return Array.from(stored, (one) => decimalOf(one, field.scale));
  if (type === "FLOAT") return plainValues(stored, 32);
  if (logical?.type === "FLOAT16") return plainValues(stored, 16);
  if (logical?.type !== "TIME") return plainValues(stored);
  const perMillisecond = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 }[logical.unit];
  return plainValues(stored)
    .map((time) => time === null ? null : clockText(Number(time) / perMillisecond));
}
