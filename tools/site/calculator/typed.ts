// Reads what is typed into the calculator.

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
