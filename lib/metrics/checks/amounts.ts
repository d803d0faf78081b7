// Weights, frequencies and tables of counts.
import { describe } from "../../text/format.ts";
import type { Amounts } from "../01_matrix.ts";
import { type Cells, filledCells } from "../fast/cells.ts";
import { MAX_CLASSES } from "../label.ts";
import { BadValue, checkList, checkSameLength } from "./door.ts";
import { tooManyClasses } from "./labels.ts";

/** The checked weights or frequencies, or undefined if every row counts once. */
export function checkAmounts(
  { weights, frequencies, clusters }: Amounts,
  actual: ArrayLike<unknown>,
): ArrayLike<number> | undefined {
  if (clusters !== undefined) checkSameLength({ actual, clusters });
  const weighted = weights !== undefined, repeated = frequencies !== undefined;
  if (!weighted && !repeated) return undefined;
  let amounts = weighted
    ? checkEach("weights", weights, actual)
    : checkEach("frequencies", frequencies!, actual);
  if (weighted && repeated) {
    const times = checkEach("frequencies", frequencies, actual);
    amounts = Float64Array.from(amounts, (weight, i) => weight * times[i]);
  }
  let total = 0;
  for (let i = 0; i < amounts.length; i++) total += amounts[i];
  if (total === 0) {
    throw new BadValue(
      `nothing to count, as every ${weighted ? "weight" : "frequency"} is 0. ` +
        "Give at least one sample that counts.",
    );
  }
  checkTotal(total);
  return amounts;
}

/** Refuses a total so large that sums of its parts could overflow. */
function checkTotal(total: number): void {
  if (total > 1e300) {
    throw new BadValue(
      `the amounts add up to ${total}, which is too large to compute with. ` +
        "Divide them all by the same number; no metric will change.",
    );
  }
}

function checkEach(
  name: "weights" | "frequencies",
  list: ArrayLike<number>,
  actual: ArrayLike<unknown>,
): ArrayLike<number> {
  checkSameLength({ actual, [name]: list });
  // polars hands over counts as BigInt.
  const amounts = typeof list[0] !== "bigint"
    ? list
    : Array.from(list, (amount) => typeof amount === "bigint" ? Number(amount) : amount);
  const whole = name === "frequencies";
  for (let i = 0; i < amounts.length; i++) {
    const amount = amounts[i];
    if ((whole ? Number.isSafeInteger(amount) : Number.isFinite(amount)) && amount >= 0) continue;
    throw new BadValue(
      `${name}[${i}] is ${describe(amount)}. ` +
        (whole
          ? "A frequency is a whole number of samples, 0 or more; for fractions use weights."
          : "A weight is a finite number, 0 or more. Correct it, or give 0 to leave the sample out."),
    );
  }
  return amounts;
}

/** The filled cells of a table that a user typed, which must be a square of counts. */
export function readCounts(counts: ArrayLike<ArrayLike<number>>): Cells {
  checkList("counts", counts);
  if (counts.length > MAX_CLASSES) throw tooManyClasses();
  let total = 0;
  for (let row = 0; row < counts.length; row++) {
    checkList(`counts[${row}]`, counts[row]);
    if (counts[row].length !== counts.length) {
      throw new BadValue(
        `there are ${counts.length} rows, but counts[${row}] has length ` +
          `${counts[row].length}. The matrix must be square: a row and a column for each class.`,
      );
    }
    for (let column = 0; column < counts.length; column++) {
      const amount = counts[row][column];
      if (!Number.isFinite(amount) || amount < 0) {
        throw new BadValue(
          `counts[${row}][${column}] is ${describe(amount)}. ` +
            "A count is a finite number, 0 or more.",
        );
      }
      total += amount;
    }
  }
  if (total === 0) {
    throw new BadValue(`nothing to count. At least one cell must be above 0.`);
  }
  checkTotal(total);
  return filledCells(counts.length, (row, column) => counts[row][column]);
}
