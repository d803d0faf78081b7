// The ways in which a list of tags is written.
import { tidy } from "../reader/cells.ts";

const CALL =
  /^(?:set|frozenset|list|tuple|(?:np\.)?array|tensor|WrappedArray)\((.*?)(?:, dtype=[^,]*)?\)$/s;
const BRACKETED = /^(?:c?\((.*)\)|[[{](.*)[\]}]|character\(0\))$/s;
const ITEM = /(?:np\.\w+\()?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\)?|([^,\s][^,]*)/gs;

/** A list that is cut short, or has other text round it. */
export const BROKEN_LIST = /[[{] ?["']/;

/** The tags in each cell of the truth, and in each of the model's. */
export function tagsIn(truths: string[], answers: string[]): string[][][] {
  const sides = [truths, answers].map((texts) => texts.map((text) => bracketed(text) ?? text));
  // Beside "(other)|a", the brackets of "(other)" are part of a tag.
  const written = new Set(
    sides.flat().flatMap((cell) => typeof cell === "string" ? cell.split(/[|;]/).map(tidy) : []),
  );
  const [first, second] = [truths, answers]
    .map((texts, side) => texts.map((text, i) => written.has(text) ? text : sides[side][i]));
  const actual = listsIn(first, new Set());
  return [actual, listsIn(second, new Set(actual.flat()))];
}

/** One mark parts the tags of a whole column, so that beside "a|b" a tag may hold a comma. */
function listsIn(cells: (string | string[])[], known: Set<string>): string[][] {
  const bare = cells.filter((cell) => typeof cell === "string");
  const mark = ["|", ";"].find((mark) => bare.some((text) => text.includes(mark))) ?? ",";
  return cells.map((cell) =>
    (Array.isArray(cell) ? cell : known.has(cell) ? [cell] : cell.split(mark))
      .map(tidy).filter(Boolean)
  );
}

/** The items of a list as JSON, Python, NumPy, R or Spark print it. */
function bracketed(text: string): string[] | undefined {
  if (!/["']/.test(text) && /[\])}] ?[|;]/.test(text)) return; // tags in brackets: [bug]|[ui]
  const argument = CALL.exec(text)?.[1];
  const match = BRACKETED.exec(argument ?? text);
  const inner = match ? match[1] ?? match[2] ?? "" : argument;
  if (inner === undefined) return BROKEN_LIST.test(text) ? [text] : undefined;
  // NumPy prints numbers and booleans with only spaces between.
  const spaced = inner.split(/\s+/);
  if (spaced.every((item) => /^([\d.]*|True|False)$/.test(item))) {
    return spaced.map((item) => item.replace(/\.$/, ""));
  }
  const items = [...inner.matchAll(ITEM)];
  // A dictionary, or a list of lists, stays whole, and is then refused as no tag.
  if (items.some(([, , , bare]) => /^[:[{(]/.test(bare ?? ""))) return [text];
  // Where tags stand in quotes, Python's None and R's NA are gaps, as JSON's null is.
  const isGap = (bare?: string): boolean => /^(None|nan|NaN|NA)\s*$/.test(bare ?? "");
  const areQuoted = items.every(([, , , bare]) => bare === undefined || isGap(bare));
  return items.filter(([, , , bare]) => !(areQuoted && isGap(bare))).map(([, a, b, bare]) =>
    bare?.trim().replace(/^(?:np\.\w+\((.*)\)|np\.(True|False)_|(\d+)\.|null)$/, "$1$2$3") ??
      unescaped(a ?? b)
  );
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(.))/gs,
    (_, code, one) =>
      code ? String.fromCharCode(parseInt(code, 16)) : "\n\r\t"["nrt".indexOf(one)] ?? one,
  );
}
