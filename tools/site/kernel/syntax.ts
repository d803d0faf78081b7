// A cell's code as a tree.
import * as acorn from "acorn";
import { transform } from "sucrase";

/** `code` is the source without its types. Throws a SyntaxError with a `loc`. */
export function parse(source: string): { code: string; program: acorn.Program } {
  const read = (text: string): ReturnType<typeof parse> => {
    const { code } = transform(text, {
      transforms: ["typescript"],
      disableESTransforms: true,
      keepUnusedImports: true,
    });
    const options = { ecmaVersion: "latest", sourceType: "module", locations: true } as const;
    return { code, program: acorn.parse(code, options) };
  };
  try {
    if (/^\s*\{.*\}\s*$/s.test(source)) return read(`(${source})`);
  } catch { /* It is a block, then, and no object. */ }
  return read(source);
}

export function childrenOf(node: acorn.Node): acorn.AnyNode[] {
  return Object.values(node).flat().filter((child) => child?.type);
}

/** The names that a declaration or an assignment gives values to. */
export function boundBy(pattern: acorn.AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(boundBy);
    case "ArrayPattern":
      return pattern.elements.flatMap(boundBy);
    case "Property":
      return boundBy(pattern.value);
    case "AssignmentPattern":
      return boundBy(pattern.left);
    case "RestElement":
      return boundBy(pattern.argument);
    default:
      return [];
  }
}
