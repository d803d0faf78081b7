import { loadPolars } from "../../host/mod.ts";
import type { DataFrame } from "../types.ts";
import { tidy } from "./cells.ts";
import type { Batch, Grid, Request } from "./grid.ts";
import { inBatches, plainValues } from "./_stored.ts";

/** Opens a DataFrame that the caller made. */
export function openDataFrame(frame: DataFrame, { name }: Request): Grid {
  function* batches(wanted: readonly number[]): Generator<Batch> {
    const all = frame.getColumns();
    yield* inBatches(frame.height, wanted, (column, start, end) => {
      const part = all[column].slice(start, end - start);
      const { variant } = part.dtype;
      const texts = (): (string | null)[] => part.cast(loadPolars().String).toArray();
      if (variant === "Decimal") return texts().map((text) => text && Number(text));
      const values = plainValues(part.toArray(), variant === "Float32" ? 32 : undefined);
      // polars rounds integers beyond 2^53, which would merge two labels.
      const isRounded = /Int/.test(variant) && values.some((n) => Math.abs(Number(n)) >= 2 ** 53);
      return isRounded ? plainValues(texts().map((text) => text && BigInt(text))) : values;
    });
  }
  const columns = frame.columns.map(tidy);
  return { name, unit: "row", columns, typed: true, decimalComma: false, notes: [], batches };
}
