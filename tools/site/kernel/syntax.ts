// A cell's code as a tree, and changes to its text.
import * as acorn from "acorn";
import { analyze, type Scope } from "eslint-scope";
import { transform } from "sucrase";

export type Node = acorn.AnyNode;

export interface Parsed {
  /** The source without its types, line for line. */
  code: string;
  program: acorn.Program;
  /** All its scopes. The first is the top level, whose names the cells share. */
  scopes: Scope[];
}

/** Throws a SyntaxError with a `loc`. In a script, an import that nothing uses may be a type's. */
export function parse(source: string, { isScript = false } = {}): Parsed {
  try {
    if (/^\s*\{.*\}\s*$/s.test(source)) return parse(`(${source})`);
  } catch { /* It is a block, then, and no object. */ }
  const { code } = transform(source, {
    transforms: ["typescript"],
    disableESTransforms: true,
    keepUnusedImports: !isScript,
  });
  const options = { ecmaVersion: "latest", sourceType: "module" } as const;
  const program = acorn.parse(code, { ...options, ranges: true });
  const tree = program as Parameters<typeof analyze>[0];
  const { scopes } = analyze(tree, { ...options, ecmaVersion: 2025, ignoreEval: true });
  return { code, program, scopes: scopes.slice(1) };
}

/** `root` and all the nodes inside it, outer ones first. Each has those around it, nearest first. */
export function nodesIn(root: Node): Map<Node, Node[]> {
  const found = new Map<Node, Node[]>();
  function visit(node: Node, around: Node[]): void {
    found.set(node, around);
    const inner = [node, ...around];
    for (const child of Object.values(node).flat()) if (child?.type) visit(child, inner);
  }
  visit(root, []);
  return found;
}

/** Text to put in place of that from `start` to `end`. Without an end, it is inserted. */
export interface Edit {
  start: number;
  end?: number;
  text: string;
}

/** Edits at one place keep their order. One inside text that is replaced is dropped. */
export function edited(code: string, edits: Edit[]): string {
  let [result, done] = ["", 0];
  for (const { start, end = start, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < done) continue;
    result += code.slice(done, start) + text;
    done = end;
  }
  return result + code.slice(done);
}
