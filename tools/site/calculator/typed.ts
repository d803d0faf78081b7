// Reads what is typed into the calculator.
import type { Finding } from "../../../lib/data/findings.ts";
import { causeOf } from "../evaluate/options.ts";

/** A field that cannot be used as it is. */
export class BadField extends Error {
  constructor(readonly id: string, message: string) {
    super(message);
  }
}

/** A whole number, perhaps with commas or spaces between its thousands. */
export function countIn(id: string, label: string, text: string): number {
  const count = Number(text.replace(/\D/g, ""));
  if (!/^(\d+|[1-9]\d{0,2}([,\s']\d{3})+)$/.test(text)) {
    throw new BadField(id, `${label}: “${text}” is not a count. Type a whole number, 0 or more.`);
  }
  if (count <= 1e12) return count;
  throw new BadField(id, `${label}: the number is too large. The most is a million million.`);
}

/** A percentage, with a decimal point or comma, as a share. Nothing if the field is empty. */
export function shareIn(
  id: string,
  label: string,
  text: string,
  below: number,
): number | undefined {
  if (text === "") return;
  const share = Number(`${/^(\d*[.,]?\d+)[.,]?\s*%?$/.exec(text)?.[1].replace(",", ".")}e-2`);
  if (share > 0 && share < below / 100) return share;
  throw new BadField(id, `${label}: type a number above 0 and below ${below}, such as 5 or 0.5.`);
}

/** Among bare numbers, nothing tells a column of totals or of names from a class. */
export function checkBareCounts(text: string): void {
  if (!/^\d[\d\s,;]*$/.test(text)) return;
  const separator = text.includes("\t") ? "\t" : /[\s,;]+/;
  const rows = text.split("\n").filter((line) => line.trim()).map((line) =>
    (separator === "\t" ? line : line.trim()).split(separator).map((cell) =>
      Number(cell.replace(/\D/g, ""))
    )
  );
  const endsInSum = (cells: number[]): boolean =>
    cells.reduce((a, b) => a + b) === 2 * cells.at(-1)!;
  const hasTotals = rows.length > 2 && rows.every(endsInSum) &&
    endsInSum(rows.map(([first]) => first));
  if (!hasTotals && rows.every(({ length }) => length === rows.length)) return;
  throw new BadField(
    "matrix",
    "Your matrix needs as many rows as columns, one for each class. Leave out any totals, or copy " +
      "the names of the rows and columns too.",
  );
}

/** The reader speaks of a matrix's cells and sides as the columns of a file. */
export function inMatrixWords(finding: Finding): string {
  if (finding.code !== "no-common-label") {
    return causeOf(finding).replace('column "counts"', "a cell");
  }
  return "The rows and the columns of your matrix have different names. Use the same names on " +
    "both sides, or choose “Four counts”.";
}
