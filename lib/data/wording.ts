import { printable } from "../text/format.ts";

/** A user's text, shortened, in double quotes and with nothing that a terminal would act on. */
export function quote(text: unknown, longest = 60): string {
  const whole = String(text);
  const short = whole.length > longest ? `${whole.slice(0, longest - 3)}...` : whole;
  return printable(JSON.stringify(short));
}

/** The first few of some items, each in words: `a, b and 7 more`. */
export function listSome<T>(items: readonly T[], most: number, word: (item: T) => string): string {
  const shown = items.slice(0, most).map((item) => word(item)).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The first few of some texts, quoted. */
export function quoteSome(texts: readonly unknown[], most = 8): string {
  return listSome(texts, most, quote);
}

/** "first" for position 0. It is right up to the 20th, which is the most models there can be. */
export function ordinal(position: number): string {
  return ["first", "second", "third"][position] ?? `${position + 1}th`;
}
