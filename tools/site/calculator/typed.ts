// Reads what is typed into the calculator. An error's message follows the name of the field.

/** A whole number, perhaps with commas or spaces between its thousands. */
export function countIn(text: string): number {
  if (!/^(\d+|[1-9]\d{0,2}([,\s']\d{3})+)$/.test(text)) {
    throw new Error(`“${text}” is not a count. Type a whole number, 0 or more.`);
  }
  if (digitsIn(text) <= 1e12) return digitsIn(text);
  throw new Error("the number is too large. The most is a million million.");
}

/** A percentage, with a decimal point or comma, as a share. */
export function shareIn(text: string, below: number): number {
  const share = Number(`${/^(\d*[.,]?\d+)[.,]?\s*%?$/.exec(text)?.[1].replace(",", ".")}e-2`);
  if (share > 0 && share < below / 100) return share;
  throw new Error(`type a number above 0 and below ${below}, such as 5 or 0.5.`);
}

/** Bare numbers must be a square: nothing tells a column of totals or of names from a class. */
export function isSquare(matrix: string): boolean {
  if (!/^\d[\d\s,;]*$/.test(matrix)) return true;
  const cellsOf = (line: string): string[] =>
    matrix.includes("\t") ? line.split("\t") : line.trim().split(/[\s,;]+/);
  const lines = matrix.split("\n").filter((line) => line.trim());
  const rows = lines.map((line) => cellsOf(line).map(digitsIn));
  const endsInSum = (cells: number[]): boolean =>
    cells.reduce((a, b) => a + b) === 2 * cells.at(-1)!;
  const hasTotals = rows.length > 2 && [...rows, rows.map(([first]) => first)].every(endsInSum);
  return !hasTotals && rows.every(({ length }) => length === rows.length);
}

const digitsIn = (text: string): number => Number(text.replace(/\D/g, ""));
