// Weights and counts.
import { columnName, type Grid, refusal } from "../reader/grid.ts";
import { present, type Roles } from "./_columns.ts";
import { pick, type Samples } from "./_samples.ts";

/** Refuses a weight or a count that means nothing. */
export function checkAmount(
  grid: Grid,
  roles: Roles,
  column: number,
  amount: number,
  at: number,
): void {
  const isCount = column === roles.count;
  if (amount >= 0 && (!isCount || Number.isSafeInteger(amount))) return;
  throw refusal(grid, {
    code: "bad-amount",
    at,
    reason: `${columnName(grid, column)} is ${amount}. ` +
      (isCount ? "A count is a whole number, 0 or more." : "A weight must be 0 or more."),
    remedies: isCount ? [{ purpose: "use fractions", option: "weight" }] : [],
  });
}

/** Refuses any such in all the rows, and rows of which none counts. */
export function checkAmounts(grid: Grid, samples: Samples, roles: Roles): void {
  for (const column of present(roles.weight, roles.count)) {
    samples.numbers.get(column)!
      .forEach((one, row) => checkAmount(grid, roles, column, one, samples.places[row]));
  }
  if (hasAmount(samples, roles)) return;
  const reason = "every row has a weight or count of 0, so nothing can be counted.";
  throw refusal(grid, { code: "bad-amount", reason });
}

/** Whether any of these rows, or of all, counts for something. */
export function hasAmount(samples: Samples, roles: Roles, rows?: Uint32Array): boolean {
  const amounts = present(roles.weight, roles.count)
    .map((column) => pick(samples.numbers.get(column)!, rows));
  return amounts[0]?.some((_, row) => amounts.every((column) => column[row] > 0)) ?? true;
}
