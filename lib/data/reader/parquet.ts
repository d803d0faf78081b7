// The package's main entry would load Node's file system.
import { parquetMetadataAsync, parquetScan, parquetSchema } from "hyparquet/src/index.js";
import type { FileMetaData, SchemaElement } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MAX_PIPED_PARQUET_BYTES, sizeInWords } from "../limits.ts";
import { type Bytes, readWhole } from "./bytes.ts";
import { tidy } from "./cells.ts";
import { type Batch, columnName, type Grid, inBatches, refusal, type Request } from "./grid.ts";
import { plainValues } from "./numbers.ts";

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
  avoidBigInts(metadata);
  const scan = await parquetScan({ file, metadata, compressors }).catch(damaged("the file"));
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const columns = fields.map(({ name }) => tidy(name));

  async function* batches(wanted: readonly number[]): AsyncGenerator<Batch> {
    for (const range of scan.ranges) {
      const stored: ArrayLike<unknown>[] = [];
      for (const i of wanted) {
        stored[i] = await scan.readColumn({ column: fields[i].name, ...range })
          .catch(damaged(columnName({ columns }, i)));
      }
      yield* inBatches(
        range.rowEnd - range.rowStart,
        wanted,
        (i, start, end) => valuesOf((stored[i] as unknown[]).slice(start, end), fields[i]),
        (row) => range.rowStart + row + 1,
      );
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

/**
 * pandas' integers have 64 bits, and a BigInt for each row would take most of the time. Read as
 * decimals they come as numbers, which is exact where the file says that they are small.
 */
function avoidBigInts({ schema, row_groups: groups }: FileMetaData): void {
  const isSmall = (bound: unknown): boolean =>
    typeof bound === "bigint" && Number.isSafeInteger(Number(bound));
  schema.filter((field) => !field.num_children).forEach((field, i) => {
    if (field.type !== "INT64" || field.converted_type || field.logical_type) return;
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

function valuesOf(stored: unknown[], { type, logical_type: logical }: SchemaElement): unknown[] {
  if (type === "BYTE_ARRAY") return stored;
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
