// Divides a table's rows so that a test is fair: the rows of one group stay together, and with a
// column of times, the test rows are the later ones.
import type { Label } from "../metrics/label.ts";
import { TorchRandom } from "../random/torch_random.ts";
import { describe } from "../text/format.ts";
import { formsClusters, isClusterName } from "./lookalikes.ts";
import { type TableRecord, valueIn } from "./records.ts";

/** Row numbers that must not be divided. */
export type Unit = number[];

const DATE =
  /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:[T ](\d\d:\d\d[\d:.]*) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Of the columns that plainly name a person or an item and repeat it, that with the largest groups. */
export function groupColumn(records: TableRecord[], columns: string[]): string | undefined {
  return columns.filter(isClusterName)
    .map((column) => {
      const values = records.map((record) => valueIn(record, column) ?? null)
        .filter((value) => value !== null);
      return { column, groups: new Set(values).size, rows: values.length };
    })
    .filter(({ groups, rows }) => formsClusters(groups, rows))
    .sort((a, b) => b.rows / b.groups - a.rows / a.groups)[0]?.column;
}

/** A number for each record's group. A record with a gap there is a group of its own. */
export function groupNumbers(records: TableRecord[], column: string): number[] {
  const numbers = new Map<unknown, number>();
  return records.map((record, row) => {
    const value = valueIn(record, column) ?? null,
      key = value === null ? row : String(value).trim();
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key)!;
  });
}

/** A number that puts times in order. A date must begin with its year, as 3/4/2024 has two readings. */
export function timeOf(value: Label, column: () => string): number {
  const text = String(value).trim();
  const [, year, month, day = "1", clock = "00:00", zone = "Z"] = text.match(DATE) ?? [];
  const time = text !== "" && Number.isFinite(+text)
    ? +text
    : Date.parse(`${year}-${month?.padStart(2, "0")}-${day.padStart(2, "0")}T${clock}${zone}`);
  if (Number.isFinite(time)) return time;
  throw new TypeError(
    `${column()} holds ${describe(value)}, which cannot be put in order as a time. Write a ` +
      "number, or a date with its year first, such as 2024-03-31 or 2024-03-31 14:05.",
  );
}

/** The groups, or else single rows. With times, the earliest come first, and equal ones are joined. */
export function unitsOf(rowCount: number, groups?: number[], times?: number[]): Unit[] {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  const units = [...Map.groupBy(rows, (row) => groups?.[row] ?? row).values()];
  if (!times) return units;
  const startOf = (unit: Unit): number =>
    unit.reduce((t, row) => Math.min(t, times[row]), Infinity);
  return [...Map.groupBy(units, startOf)].sort(([a], [b]) => a - b).map(([, same]) => same.flat());
}

/** The units' rows, in the table's order. */
export function rowsOf(units: Unit[]): number[] {
  return units.flat().sort((a, b) => a - b);
}

/** Takes `count` units at random. Each stratum gives its share, to within one unit. */
export function takeAtRandom(
  units: Unit[],
  strata: string[],
  count: number,
  seed: number,
): [rest: Unit[], taken: Unit[]] {
  const stratumOf = (unit: Unit): string =>
    [...Map.groupBy(unit, (row) => strata[row])].sort(([, a], [, b]) => b.length - a.length)[0][0];
  const shuffled = new TorchRandom(seed).randperm(units.length).map((i) => units[i]);
  const lined = [...Map.groupBy(shuffled, stratumOf)]
    .sort(([a], [b]) => a < b ? -1 : 1)
    .flatMap(([, members]) => members);
  // Walk along the strata, lined up one after another, and take units at even steps.
  const dueBy = (i: number): number => Math.round(i * count / units.length);
  const taken = new Set(lined.filter((_, i) => dueBy(i + 1) > dueBy(i)));
  return [units.filter((unit) => !taken.has(unit)), units.filter((unit) => taken.has(unit))];
}

/** Takes the last units, with as nearly `rowCount` rows as can be, and leaves at least `least`. */
export function takeLatest(units: Unit[], rowCount: number, least = 1): [Unit[], Unit[]] {
  let cut = units.length, taken = 0;
  while (cut > least && taken < rowCount) {
    const size = units[cut - 1].length;
    if (taken > 0 && taken + size / 2 > rowCount) break;
    taken += size;
    cut--;
  }
  return [units.slice(0, cut), units.slice(cut)];
}
