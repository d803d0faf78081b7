// A cell's TypeScript as the body of an async function. Its top-level declarations become
// assignments to names that all cells share. What is hoisted takes the first line, and the cell's
// own lines follow, one for one.
import type * as acorn from "acorn";
import { type Edit, edited, type Node, nodesIn, parse } from "./syntax.ts";

export interface Compiled {
  /** Expects a `$cell` with `line`, `load` and `named`, and returns the cell's last value. */
  body: string;
  /** Each with its keyword: `const`, `let` or `var`. */
  names: Map<string, string>;
  /** The bodies of its functions and classes that may keep variables which no name reaches. */
  closures: string[];
}

/** Throws a SyntaxError with a `loc`, if the source is no TypeScript. */
export function compile(source: string): Compiled {
  const { code, program, scopes: [{ variables }] } = parse(source);
  const definitions = variables.flatMap(({ defs }) => defs);
  const names = new Map(definitions.map((one) => {
    const keyword = one.type === "ImportBinding" ? "const" : "let";
    return [one.name.name, one.type === "Variable" ? one.parent.kind : keyword];
  }));
  const shared = new Set<unknown>(definitions.flatMap(({ node, parent }) => [node, parent]));
  const hoisted: string[] = [];
  const closures: string[] = [];
  const edits: Edit[] = [];
  const textOf = ({ start, end }: acorn.Node): string => code.slice(start, end);
  const replace = (start: number, end: number, text: string): void =>
    void edits.push({ start, end, text: text + code.slice(start, end).replace(/[^\n]/g, "") });
  const insert = (at: number, text: string): void => replace(at, at, text);
  /** For errors that come with no line: a thrown string, or one that crossed an await in Firefox. */
  const mark = ({ start }: Node): string =>
    `$cell.line = ${code.slice(0, start).split("\n").length}; `;

  /** Turns the declaration of shared names into an assignment to them. */
  function share(node: Node, parent: Node): void {
    if (node.type === "FunctionDeclaration") {
      // Under another name, or this cell would go on calling it after a later one replaces it.
      const { name, end } = node.id!;
      insert(end, "$own");
      hoisted.push(`${name} = $cell.named(${name}$own, "${name}");`);
    } else if (node.type === "ClassDeclaration") {
      insert(node.start, `${node.id!.name} = `);
      insert(node.end, ";");
    } else if (node.type === "VariableDeclaration" && !node.kind.endsWith("using")) {
      const isLoopHead = parent.type.startsWith("For") && Reflect.get(parent, "body") !== node;
      replace(node.start, node.start + node.kind.length, isLoopHead ? "" : "void (");
      for (const { init, end } of node.declarations) {
        if (!init && node.kind === "let") insert(end, " = undefined");
      }
      if (!isLoopHead) insert(node.declarations.at(-1)!.end, ")");
    }
  }

  const last = lastStatementOf(program);
  for (const [node, around] of [...nodesIn(program)].slice(1)) {
    if (around.every(isBlock)) insert(node.start, mark(node));
    if (node === last && node.type === "ExpressionStatement") insert(node.start, "return ");
    if (shared.has(node)) share(node, around[0]);
    if (node.type === "ImportExpression") replace(node.start, node.start + 6, "$cell.load");
    if (node.type === "ImportDeclaration") hoisted.push(mark(node) + importing(node, textOf));
    if (/^(Import|Export.+)Declaration/.test(node.type)) {
      const { declaration } = node as acorn.ExportNamedDeclaration;
      replace(
        node.start,
        declaration && shared.has(declaration) ? declaration.start : node.end,
        "",
      );
    }

    const isInner = around.some(({ type }) => /Function|^Block|^For/.test(type));
    if ("params" in node && isInner) closures.push(textOf(node.body));
    if (node.type === "ClassBody" && (isInner || textOf(node).includes("#"))) {
      closures.push(textOf(node));
    }
  }
  const firstLine = hoisted.join("").replaceAll("\n", " ");
  return { body: `${firstLine}\n${edited(code, edits)}`, names, closures };
}

function isBlock(node: Node): node is acorn.Program | acorn.BlockStatement {
  return node.type === "Program" || node.type === "BlockStatement";
}

function lastStatementOf(node?: Node): Node | undefined {
  if (!node || !isBlock(node)) return node;
  return lastStatementOf(node.body.findLast(({ type }) => type !== "EmptyStatement"));
}

function importing(node: acorn.ImportDeclaration, textOf: (node: acorn.Node) => string): string {
  const attributes = node.attributes.map(textOf);
  const module = `await $cell.load(${textOf(node.source)}, { with: { ${attributes} } })`;
  const assignments = node.specifiers.map((one) => {
    if (one.type === "ImportNamespaceSpecifier") return `${one.local.name} = ${module};`;
    const key = one.type === "ImportSpecifier" ? textOf(one.imported) : "default";
    return `({ ${key}: ${one.local.name} } = ${module});`;
  });
  return `${module}; ${assignments.join("")}`;
}
