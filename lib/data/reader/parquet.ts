// The package's main entry would load Node's file system.
import { parquetMetadataAsync, parquetScan, parquetSchema } from "hyparquet/src/index.js";
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MAX_PIPED_PARQUET_BYTES, sizeInWords } from "../limits.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { isObject, tidy } from "./cells.ts";
import { type Batch, columnName, type Grid, inBatches, refusal, type Request } from "./grid.ts";
import { exactDecimal, plainValues } from "./numbers.ts";

const FIRST_ROWS = 2 ** 17;

/** Opens Parquet. Only the columns that are asked for are read, a group of rows at a time. */
export async function openParquet(bytes: Bytes, request: Request): Promise<Grid> {
  const { size, slice } = bytes.file ?? await inMemory(bytes, request);
  const file = { byteLength: size, slice: (start: number, end = size) => slice(start, end) };
  const damaged = (what: string) => (cause: unknown): never => {
    const reason = `${what} is damaged, or is a kind of Parquet that cannot be read. Write the ` +
      "file again, or save it as CSV.";
    throw refusal(request, { code: "damaged", reason }, { cause });
  };
  const metadata = await parquetMetadataAsync(file).catch(damaged("the file"));
  const { trees, columns } = await Promise.resolve(metadata).then(prepare).catch(
    damaged("the file"),
  );
  const scan = await parquetScan({ file, metadata, compressors }).catch(damaged("the file"));
  const fields = trees.map(({ element }) => element);

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    // A column may be wanted only for a look at the first rows, so those are read apart.
    const ranges = scan.ranges.flatMap((range, i) =>
      i > 0 || range.rowEnd < 4 * FIRST_ROWS
        ? range
        : [{ ...range, rowEnd: FIRST_ROWS }, { ...range, rowStart: FIRST_ROWS }]
    );
    const released = new Set<number>();
    for (const range of ranges) {
      const stored: ArrayLike<unknown>[] = [];
      for (const i of wanted) {
        stored[i] = released.has(i)
          ? []
          : await scan.readColumn({ column: fields[i].name, ...range })
            .catch(damaged(columnName({ columns }, i)));
      }
      const all = inBatches(
        range.rowEnd - range.rowStart,
        wanted,
        (i, start, end) => valuesOf((stored[i] as unknown[]).slice(start, end), trees[i]),
        (row) => range.rowStart + row + 1,
      );
      // Only text is fetched, as another column may hold pictures.
      const lastCell = async (i: number): Promise<unknown> =>
        fields[i].converted_type === "UTF8" &&
          (await scan.readColumn({ column: fields[i].name, ...range, rowStart: range.rowEnd - 1 })
            .catch(() => []))[0] || null;
      for (const batch of all) {
        batch.columns.forEach((column, i) => column.release = () => released.add(wanted[i]));
        yield { ...batch, lastCell };
      }
      const done = size * range.rowEnd / Number(metadata.num_rows);
      if (bytes.file) request.onProgress?.({ bytes: done, totalBytes: size });
    }
  }
  const grid = { name: request.name, typed: true, decimalComma: false, notes: [] };
  return { ...grid, unit: "row", columns, storedTypes: fields.map(storedType), batches };
}

async function inMemory(
  bytes: Bytes,
  request: Request,
): Promise<Pick<NonNullable<Bytes["file"]>, "size" | "slice">> {
  const reason = `this is over ${sizeInWords(MAX_PIPED_PARQUET_BYTES)} of Parquet, which a ` +
    "stream has to hold whole. Give the plain file instead.";
  const tooLarge = refusal(request, { code: "too-large", reason });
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
function prepare(metadata: FileMetaData): { trees: SchemaTree[]; columns: string[] } {
  avoidBigInts(metadata);
  for (const field of metadata.schema.filter(isLongDecimal)) delete field.converted_type;
  const trees = parquetSchema(metadata).children;
  const columns = trees.map(({ element }) => tidy(element.name));
  // It finds a column by its name, which two may share.
  const owners = trees.flatMap((tree, i) => leavesOf(tree).map(() => tree.element.name = `c${i}`));
  for (const { columns } of metadata.row_groups) {
    columns.forEach(({ meta_data: chunk }, i) => chunk?.path_in_schema.splice(0, 1, owners[i]));
  }
  return { trees, columns };
}

/**
 * pandas' integers have 64 bits, and a BigInt for each row would take most of the time. Read as
 * decimals they come as numbers, which is exact where the file says that they are small.
 */
function avoidBigInts({ schema, row_groups: groups }: FileMetaData): void {
  const isSmall = (bound: unknown): boolean =>
    typeof bound === "bigint" && Number.isSafeInteger(Number(bound));
  schema.filter((field) => !field.num_children).forEach((field, i) => {
    if (field.type !== "INT64" || field.precision || field.converted_type || field.logical_type) {
      return;
    }
    const bounds = groups.map(({ columns }) => columns[i]?.meta_data?.statistics);
    if (bounds.every((one) => isSmall(one?.min_value) && isSmall(one?.max_value))) {
      field.converted_type = "DECIMAL";
    }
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
  if (Array.isArray(value)) {
    return value.map((item) =>
      nestedValue(item, inner.children.length === 1 ? inner.children[0] : inner)
    );
  }
  if (children.length === 0) return leafValues([value], element)[0];
  if (!isObject(value) || element.logical_type?.type === "VARIANT") return value;
  const isMap = element.converted_type === "MAP";
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => {
      const child = isMap
        ? inner.children[1]
        : children.find((child) => child.element.name === key);
      return [key, child ? nestedValue(one, child) : one];
    }),
  );
}

/** A decimal is stored as an integer, in bytes if it is long, with the point left out. */
function decimalOf(stored: unknown, scale = 0): number | bigint {
  const integer = stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, stored.reduce((sum, byte) => sum << 8n | BigInt(byte), 0n))
      : BigInt(stored as bigint),
    unit = 10n ** BigInt(scale);
  return exactDecimal(integer % unit === 0n ? `${integer / unit}` : `${integer}e-${scale}`);
}

function leafValues(stored: unknown[], field: SchemaElement): unknown[] {
  const { type, logical_type: logical } = field;
  if (type === "BYTE_ARRAY") return stored;
  if (isLongDecimal(field)) {
    return Array.from(stored, (one) => (one ?? null) === null ? null : decimalOf(one, field.scale));
  }
  const floatBits = type === "FLOAT" ? 32 : logical?.type === "FLOAT16" ? 16 : undefined;
  const values = plainValues(stored, floatBits);
  if (logical?.type !== "TIME") return values;
  const perMillisecond = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 }[logical.unit];
  return values.map((time) =>
    time === null
      ? null
      : new Date(Number(time) / perMillisecond).toJSON().slice(11).replace(/(\.000)?Z/, "")
  );
}
