// A file gives scores a column at a time, and so they stay: as rows they take twice the memory.
import type { ClassScores } from "../06_curves.ts";

/** Scores whose rows are built only if someone asks for them. */
export interface ScoresByColumn extends ClassScores {
  /** The scores for one class. It is not enumerable, so a copy made with `...` has plain rows. */
  columnAt(index: number): Float64Array;
}

/** Scores that are held by column. */
export function scoresByColumn(
  rest: Omit<ClassScores, "scores"> & Required<Pick<ClassScores, "labels">>,
  columnAt: (index: number) => Float64Array,
): ClassScores {
  let rows: number[][] | undefined;
  const input = {
    ...rest,
    get scores(): ArrayLike<ArrayLike<number>> {
      if (rows) return rows;
      const rowAt = rowReader(input);
      return rows = Array.from(rest.actual, (_, row) => Array.from(rowAt(row)));
    },
  };
  return Object.defineProperty(input, "columnAt", { value: columnAt });
}

/** Whether the scores are held by column, so that reading `scores` would build the rows. */
export function isByColumn(input: object): input is ScoresByColumn {
  return (input as ScoresByColumn)?.columnAt !== undefined;
}

/** The scores for one class. The caller must not change them. */
export function scoreColumn(input: ClassScores, index: number): Float64Array {
  if (isByColumn(input)) return input.columnAt(index);
  const rows = input.scores, column = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) column[i] = rows[i][index];
  return column;
}

/** A reader of one sample's scores. A row is good only until the next is read. */
export function rowReader(input: ClassScores): (row: number) => ArrayLike<number> {
  if (!isByColumn(input)) return (row) => input.scores[row];
  const columns = Array.from(input.labels!, (_, column) => input.columnAt(column));
  const scores = new Float64Array(columns.length);
  return (row) => {
    for (let column = 0; column < columns.length; column++) scores[column] = columns[column][row];
    return scores;
  };
}
