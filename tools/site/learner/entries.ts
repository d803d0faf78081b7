// Reads and changes the values in a settings cell, even one with a typing mistake.
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { parseExpressionAt } from "acorn";
import type * as acorn from "acorn";

/** A value that a form can show. */
export type Plain = number | string | boolean | Plain[];

/** One `name: value, // comment` of a settings cell. */
export interface Entry {
  name: string;
  /** Absent if its code is more than a plain value. */
  value?: Plain;
  comment: string;
  from: number;
  to: number;
}

/** The entries of the first `{ ... }` in a cell. */
export function entriesOf(source: string): Entry[] {
  const cursor = typescriptLanguage.parser.parse(source).cursor();
  while (cursor.name !== "ObjectExpression") if (!cursor.next()) return [];
  return cursor.node.getChildren("Property").flatMap(({ firstChild: key, lastChild, to }) => {
    if (key?.nextSibling?.name !== ":") return [];
    const name = source.slice(key.from, key.to).replace(/^["']|["']$/g, "");
    const { from } = lastChild!;
    const comment = source.slice(to).match(/^ *,? *\/\/ *(.*)/)?.[1] ?? "";
    return [{ name, value: plainValue(source.slice(from, to)), comment, from, to }];
  });
}

function plainValue(code: string): Plain | undefined {
  const valueOf = (node: acorn.AnyNode | null): Plain => {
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
export function withEntries(source: string, values: Record<string, Plain>): string {
  const asCode = (value: Plain): string =>
    Array.isArray(value) ? `[${value.map(asCode).join(", ")}]` : JSON.stringify(value);
  return entriesOf(source).reduceRight(
    (text, { name, from, to }) =>
      Object.hasOwn(values, name)
        ? text.slice(0, from) + asCode(values[name]) + text.slice(to)
        : text,
    source,
  );
}
