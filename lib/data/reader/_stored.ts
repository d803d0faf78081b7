// What the readers of JSON, workbooks, Parquet and DataFrames share.
import type { Batch } from "./grid.ts";

const CELLS_IN_A_BATCH = 2 ** 17;

/** Cuts rows that are in memory into batches. Unless told otherwise, places count from 1. */
export function* inBatches(
  height: number,
  wanted: readonly number[],
  read: (column: number, start: number, end: number) => readonly unknown[],
  placeOf = (row: number): number => row + 1,
): Generator<Batch> {
  const size = Math.max(64, Math.floor(CELLS_IN_A_BATCH / wanted.length));
  for (let start = 0; start < height; start += size) {
    const places = new Uint32Array(Math.min(size, height - start));
    for (let i = 0; i < places.length; i++) places[i] = placeOf(start + i);
    const end = start + places.length;
    yield { places, columns: wanted.map((column) => ({ values: read(column, start, end) })) };
  }
}

/** Stored values as plain ones. `floatBits` says that they were floats of less than 64 bits. */
export function plainValues(stored: ArrayLike<unknown>, floatBits?: 16 | 32): unknown[] {
  const values = new Array(stored.length);
  for (let i = 0; i < values.length; i++) {
    const value = stored[i] ?? null;
    const number = typeof value === "bigint" ? Number(value) : value;
    if (typeof number !== "number") values[i] = value;
    else if (Number.isNaN(number)) values[i] = null;
    else if (floatBits) values[i] = shortest(number, floatBits);
    else values[i] = Number.isSafeInteger(number) ? number : value;
  }
  return values;
}

/** The float32 nearest to 0.7 is 0.699999988, yet it must meet a threshold of 0.7. */
function shortest(value: number, bits: 16 | 32): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 24) return value;
  const round = bits === 16 ? Math.f16round : Math.fround;
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = bits === 16 ? 3 : 6; digits <= 9; digits++) {
    // Dividing is exact, and far faster than text, while the power of ten is itself exact.
    const scale = POWERS_OF_TEN[digits - 1 - magnitude];
    const short = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (round(short) === value) return short;
  }
  return value;
}

const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
