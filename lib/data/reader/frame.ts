// polars DataFrames: one as a source, and one made of a table's columns.
import { loadPolars } from "../../host/polars.ts";
import type { DataFrame } from "../types.ts";
import { tidy } from "./cells.ts";
import { cellText, type Grid, inBatches, type Request, typedSource } from "./grid.ts";
import { exactDecimal, plainValues } from "./numbers.ts";

const TEXT = /String|Utf8|Categorical/;

/** Opens a DataFrame that the caller made. */
export function openDataFrame(frame: DataFrame, request: Request): Grid {
  const all = frame.getColumns();
  function read(column: number, start: number, end: number): unknown[] {
    const part = all[column].slice(start, end - start), { variant } = part.dtype;
    const texts = (): (string | null)[] => part.cast(loadPolars().String).toArray();
    if (variant === "Decimal") return texts().map((text) => text && exactDecimal(text));
    const values = plainValues(part.toArray(), variant === "Float32" ? 32 : undefined);
    // polars rounds integers beyond 2^53, which would merge two labels.
    const isRounded = /Int/.test(variant) && values.some((n) => Math.abs(Number(n)) >= 2 ** 53);
    return isRounded ? plainValues(texts().map((text) => text && BigInt(text))) : values;
  }
  const batches: Grid["batches"] = (wanted) => {
    // Of the other columns only text is looked at, as polars cannot hand over every type.
    const isRead = all.map(({ dtype }, i) => wanted.includes(i) || TEXT.test(dtype.variant));
    return inBatches(frame.height, wanted, (i, start, end) => isRead[i] ? read(i, start, end) : []);
  };
  return { ...typedSource(request, "row"), columns: frame.columns.map(tidy), batches };
}

/** A whole column, whose values are all of one type. A gap is null. */
export interface TypedColumn {
  /** As polars calls it. Lists and objects are "Nested". */
  type: "Float64" | "Bool" | "String" | "Nested" | NonNullable<Grid["storedTypes"]>[number];
  values: unknown[];
  /** The same values, if they came from a DataFrame. */
  series?: ReturnType<DataFrame["getColumn"]>;
}

/** Some columns as a polars DataFrame. */
export function frameOf(columns: [name: string, column: TypedColumn][]): DataFrame {
  const pl = loadPolars();
  return pl.DataFrame(columns.map(([name, { type, values, series }]) => {
    if (series) return series.alias(name);
    if (type === "String" || type === "Bool") return pl.Series(name, values, pl[type]);
    const integers = (convert: (value: unknown) => number): ReturnType<DataFrame["getColumn"]> =>
      pl.Series(name, values.map((one) => one === null ? null : convert(one)), pl.Float64).cast(
        pl.Int64,
      );
    if (type === "Date") return integers((day) => Number(day) / 864e5).cast(pl.Int32).cast(pl.Date);
    if (type === "Datetime") {
      return integers(Number).cast(pl.Datetime("ms")).cast(pl.Datetime("us"));
    }
    if (type === "Time") {
      return integers((time) => Date.parse(`1970-01-01T${time}Z`) * 1e6).cast(pl.Time);
    }
    if (type === "Float64") {
      // Not Int64, which polars hands to JavaScript as BigInt.
      const areSmall = values.every((one) => one === null || one === (Number(one) | 0));
      return pl.Series(name, values, pl.Float64).cast(areSmall ? pl.Int32 : pl.Float64);
    }
    const json = cellText(values.map((value) => ({ value })));
    return pl.readJSON(json, { format: "json", inferSchemaLength: values.length })
      .getColumn("value").alias(name);
  }));
}
