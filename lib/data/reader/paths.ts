// Columns that are named by a path through lists, structs and JSON in a cell: "reply.label",
// "choices.0.message.content".
import { refusal, remedy } from "../findings.ts";
import { quote, quoteSome } from "../wording.ts";
import { foldName, isObject, parseJson } from "./cells.ts";
import { cellAt, type Column, columnName, type Grid, type Request } from "./grid.ts";

const stepsOf = (name: string): string[] => name.replace(/\[(-?\w+)\]/g, ".$1").split(".");

/** The folded names of the columns in which a path may start, the longest first. */
export function startsOf(name: string): string[] {
  return stepsOf(name).map((_, i, steps) => foldName(steps.slice(0, steps.length - i).join("")));
}

/** The grid with one more column for each path that the user has named. */
export function withPaths(grid: Grid, request: Request): Grid {
  const width = grid.columns.length;
  const columnOf = new Map(grid.columns.map((name, i) => [foldName(name), i]));
  const paths = [...new Set(request.named)].flatMap((name) => {
    const starts = startsOf(name), depth = starts.findIndex((one) => one && columnOf.has(one));
    if (depth < 1 || columnOf.has(foldName(name))) return [];
    const column = columnOf.get(starts[depth])!, steps = stepsOf(name).slice(-depth);
    return { name, column, steps, isFound: false, example: undefined as unknown };
  });
  if (paths.length === 0) return grid;

  const batches: Grid["batches"] = async function* (wanted, isRow) {
    const holderOf = (i: number): number => paths[i - width]?.column ?? i;
    const real = [...new Set(wanted.map(holderOf))];
    const holders = wanted.map((i) => real.indexOf(holderOf(i)));
    const partOf = (cell: unknown, i: number): unknown =>
      i < width ? cell : paths[i - width].steps.reduce(inside, cell);
    const judge = isRow &&
      ((cells: string[]): boolean =>
        isRow(wanted.map((column, i) => `${partOf(cells[holders[i]], column) ?? ""}`)));
    for await (const { places, columns } of grid.batches(real, judge)) {
      const columnAt = (column: number, i: number): Column => {
        const path = paths[column - width], whole = columns[holders[i]];
        if (!path) return whole;
        const values = Array.from(places, (_, row) => partOf(cellAt(whole, row), column));
        path.isFound ||= values.some((value) => value !== undefined);
        path.example ||= cellAt(whole, 0) || null;
        return { values };
      };
      yield { places, columns: wanted.map(columnAt) };
    }
    const lost = paths.find(({ isFound, example }) => !isFound && example !== undefined);
    if (!lost) return;
    const others = pathsIn(lost.example, grid.columns[lost.column]);
    const reason = `there is no column ${quote(lost.name)}, and no cell of ` +
      `${columnName(grid, lost.column)} has ${quote(lost.steps.join("."))} in it.` +
      (others.length > 0 ? ` Its first cell has ${quoteSome(others)}.` : "");
    const remedies = Object.entries(request).filter(([, value]) => value === lost.name)
      .map(([option]) => remedy("choose another", option, ...others));
    throw refusal(grid, "no-such-column", reason, ...remedies);
  };
  return { ...grid, columns: [...grid.columns, ...paths.map(({ name }) => name)], batches };
}

/** The paths to the first few plain values in a cell, each starting with `name`. */
export function pathsIn(cell: unknown, name: string, depth = 8): string[] {
  const value = unpacked(cell);
  if (typeof value !== "object" || value === null) return depth < 8 ? [name] : [];
  return Object.entries(depth > 0 ? value : {}).slice(0, Array.isArray(value) ? 2 : 20)
    .flatMap(([key, inner]) => pathsIn(inner, `${name}.${key}`, depth - 1)).slice(0, 20);
}

/** What a list has at a number, counted from the end if negative, or an object at a key. */
function inside(cell: unknown, step: string): unknown {
  const value = unpacked(cell);
  if (Array.isArray(value)) return /^-?\d+$/.test(step) ? value.at(Number(step)) : undefined;
  if (!isObject(value)) return undefined;
  if (Object.hasOwn(value, step)) return value[step];
  return Object.entries(value).find(([key]) => foldName(key) === foldName(step))?.[1];
}

const PYTHON = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|\b(True|False|None)\b/gs;
const ESCAPES: Record<string, string> = { "\\'": "'", '"': '\\"', "\\x": "\\u00" };

/** A text or a word that Python has printed, as JSON. */
function asJson(token: string, inSingleQuotes?: string, word?: string): string {
  if (word) return word === "None" ? "null" : word.toLowerCase();
  if (inSingleQuotes === undefined) return token;
  return `"${inSingleQuotes.replace(/\\.|"/gs, (one) => ESCAPES[one] ?? one)}"`;
}

/** Text as the list or object that it spells: JSON, in a code fence or not, or as Python prints it. */
function unpacked(cell: unknown): unknown {
  if (typeof cell !== "string") return cell;
  const text = cell.trim().replace(/^```\w*\s*|```$/g, "");
  try {
    return /^[[{]/.test(text) ? parseJson(text.replace(PYTHON, asJson)) : cell;
  } catch {
    return cell; // a broken answer has no parts, and so is a missing value
  }
}
