// Reads and changes the values in a settings cell, even one with a typing mistake.
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { parseExpressionAt } from "acorn";
import type { Input } from "../../../lib/workshop/settings.ts";
import { edited, type Node } from "../kernel/syntax.ts";

/** A value that a form can show. */
export type Plain = number | string | boolean | Plain[];

/** One `name: value, // comment` of a settings cell. */
export interface Entry {
  name: string;
  /** Absent if its code is more than a plain value. */
  value?: Plain;
  comment: string;
  /** What the end of its comment asks for: `[0 to 1]`, `[1 to 9 whole]`, `[file]` or `[column]`. */
  input?: Input;
  start: number;
  end: number;
}

const HINT = / *\[(?:(file|columns?)|(-?[\d.]+) to (-?[\d.]+)( whole)?)\] *$/;

/** The entries of the first `{ ... }` in a cell. */
export function entriesOf(source: string): Entry[] {
  const cursor = typescriptLanguage.parser.parse(source).cursor();
  while (cursor.name !== "ObjectExpression") if (!cursor.next()) return [];
  return cursor.node.getChildren("Property").flatMap(({ firstChild: key, lastChild, to }) => {
    if (key?.nextSibling?.name !== ":") return [];
    const name = source.slice(key.from, key.to).replace(/^["']|["']$/g, "");
    const [start, end] = [lastChild!.from, to];
    const remark = source.slice(end).match(/^ *,? *\/\/ *(.*)/)?.[1] ?? "";
    const [, kind, least, most, whole] = remark.match(HINT) ?? [];
    const limits = { least: Number(least), most: Number(most), isWhole: whole !== undefined };
    const [comment, input] = [remark.replace(HINT, ""), least ? limits : kind as Input | undefined];
    return [{ name, value: plainValue(source.slice(start, end)), comment, input, start, end }];
  });
}

function plainValue(code: string): Plain | undefined {
  const valueOf = (node: Node | null): Plain => {
    if (node?.type === "Literal") return node.value as Plain;
    if (node?.type === "ArrayExpression") return node.elements.map(valueOf);
    if (node?.type === "UnaryExpression" && node.operator === "-") return -valueOf(node.argument);
    throw new TypeError("no plain value");
  };
  try {
    return valueOf(parseExpressionAt(code, 0, { ecmaVersion: "latest" }));
  } catch {
    return undefined;
  }
}

/** The cell with these entries changed, and all else as it was. */
export function withEntries(source: string, values: Record<string, Plain | undefined>): string {
  const asCode = (value: Plain): string =>
    Array.isArray(value) ? `[${value.map(asCode).join(", ")}]` : JSON.stringify(value);
  const changed = entriesOf(source).filter(({ name }) =>
    Object.hasOwn(values, name) && values[name] !== undefined
  );
  return edited(source, changed.map((entry) => ({ ...entry, text: asCode(values[entry.name]!) })));
}
