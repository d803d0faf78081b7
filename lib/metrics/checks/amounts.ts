// Weights, frequencies and tables of counts.
import { describe } from "../../text/format.ts";
import type { Amounts } from "../01_matrix.ts";
import { BadValue, checkList, checkSameLength } from "./door.ts";
import { checkClassCount } from "./labels.ts";

/** The names of the options that {@linkcode checkAmounts} checks. */
export const AMOUNTS = ["weights", "frequencies", "clusters"];

/** What an amount is, by the option that holds it. */
const MEANINGS = {
  weights: "A weight is a finite number, 0 or more. Correct it, or give 0 to leave the sample out.",
  frequencies: "A frequency is a whole number of samples, 0 or more; for fractions use weights.",
  counts: "A count is a finite number, 0 or more.",
};

/** The checked weights times the frequencies, or undefined if every row counts once. */
export function checkAmounts(
  input: Amounts,
  actual: ArrayLike<unknown>,
): ArrayLike<number> | undefined {
  if (input.clusters !== undefined) checkSameLength({ actual, clusters: input.clusters });
  const given = (["weights", "frequencies"] as const).filter((name) => input[name] !== undefined);
  if (given.length === 0) return undefined;
  const [first, second] = given.map((name) => {
    const list = input[name]!;
    checkSameLength({ actual, [name]: list });
    // polars hands over counts as BigInt.
    const amounts = typeof list[0] !== "bigint"
      ? list
      : Array.from(list, (amount) => typeof amount === "bigint" ? Number(amount) : amount);
    checkEach(name, amounts);
    return amounts;
  });
  const amounts = second ? Float64Array.from(first, (weight, i) => weight * second[i]) : first;
  checkTotal(
    [amounts],
    `nothing to count, as every ${input.weights ? "weight" : "frequency"} is 0. ` +
      "Give at least one sample that counts.",
  );
  return amounts;
}

/** Refuses a table that a user typed, unless it is a square of counts. */
export function checkCounts(counts: ArrayLike<ArrayLike<number>>): void {
  checkList("counts", counts);
  checkClassCount(counts.length);
  for (let row = 0; row < counts.length; row++) {
    checkList(`counts[${row}]`, counts[row]);
    if (counts[row].length !== counts.length) {
      throw new BadValue(
        `there are ${counts.length} rows, but counts[${row}] has length ` +
          `${counts[row].length}. The matrix must be square: a row and a column for each class.`,
      );
    }
    checkEach("counts", counts[row], `counts[${row}]`);
  }
  checkTotal(Array.from(counts), "nothing to count. At least one cell must be above 0.");
}

function checkEach(
  option: keyof typeof MEANINGS,
  amounts: ArrayLike<number>,
  place: string = option,
): void {
  const isNumber = option === "frequencies" ? Number.isSafeInteger : Number.isFinite;
  for (let i = 0; i < amounts.length; i++) {
    if (isNumber(amounts[i]) && amounts[i] >= 0) continue;
    throw new BadValue(`${place}[${i}] is ${describe(amounts[i])}. ${MEANINGS[option]}`);
  }
}

/** Refuses a total of 0, and one so large that sums of its parts could overflow. */
function checkTotal(lists: ArrayLike<number>[], ifZero: string): void {
  let total = 0;
  for (const list of lists) for (let i = 0; i < list.length; i++) total += list[i];
  if (total === 0) throw new BadValue(ifZero);
  if (total > 1e300) {
    throw new BadValue(
      `the amounts add up to ${total}, which is too large to compute with. ` +
        "Divide them all by the same number; no metric will change.",
    );
  }
}
