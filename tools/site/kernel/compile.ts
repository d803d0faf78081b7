// A cell's TypeScript as the body of an async function. Its top-level declarations become
// assignments to names that all cells share. What is hoisted takes the first line, and the cell's
// own lines follow, one for one.
import type * as acorn from "acorn";
import { boundBy, childrenOf, parse } from "./syntax.ts";

export type Kind = "const" | "let" | "var";

export interface Compiled {
  /** Expects a `$cell` with `line`, `load` and `named`, and returns the cell's last value. */
  body: string;
  names: Map<string, Kind>;
  /** The bodies of its functions and classes that may keep variables which no name reaches. */
  closures: string[];
}

type Statement = acorn.Statement | acorn.ModuleDeclaration;

/** Throws a SyntaxError with a `loc`, if the source is no TypeScript. */
export function compile(source: string): Compiled {
  const { code, program } = parse(source);
  const names = new Map<string, Kind>();
  const hoisted: string[] = [];
  const closures: string[] = [];
  const edits: { start: number; end: number; text: string }[] = [];
  const edit = (start: number, end: number, text: string): void =>
    void edits.push({ start, end, text: text + code.slice(start, end).replace(/[^\n]/g, "") });
  const insert = (at: number, text: string): void => edit(at, at, text);

  function share(node: acorn.VariableDeclaration, isLoopHead: boolean): void {
    edit(node.start, node.start + node.kind.length, isLoopHead ? "" : "void (");
    for (const { id, init, end } of node.declarations) {
      for (const name of boundBy(id)) names.set(name, node.kind as Kind);
      if (!init && node.kind === "let") insert(end, " = undefined");
    }
    if (!isLoopHead) insert(node.declarations.at(-1)!.end, ")");
  }

  function topLevel(node: Statement): void {
    if (node.type === "ImportDeclaration") {
      for (const { local } of node.specifiers) names.set(local.name, "const");
      hoisted.push(mark(node) + importing(node, code));
      edit(node.start, node.end, "");
    } else if (node.type === "FunctionDeclaration") {
      // Under another name, or this cell would go on calling it after a later one replaces it.
      const { name, end } = node.id;
      names.set(name, "let");
      insert(end, "$own");
      hoisted.push(`${name} = $cell.named(${name}$own, "${name}");`);
    } else if (node.type === "ClassDeclaration") {
      names.set(node.id.name, "let");
      insert(node.start, `${node.id.name} = `);
      insert(node.end, ";");
    } else if (node.type === "VariableDeclaration") {
      if (node.kind === "const" || node.kind === "let") share(node, false);
    } else if (node.type.startsWith("Export")) {
      const { declaration } = node as { declaration?: Statement & { id?: unknown } };
      const declares = declaration?.type.endsWith("Declaration") && declaration.id !== null;
      edit(node.start, declares ? declaration!.start : node.end, "");
      if (declares) topLevel(declaration!);
    }
  }

  function statements(body: Statement[], isTop: boolean, givesValue: boolean): void {
    const last = body.findLast(({ type }) => type !== "EmptyStatement");
    for (const node of body) {
      const isLast = givesValue && node === last;
      insert(node.start, mark(node));
      if (node.type === "BlockStatement") statements(node.body, false, isLast);
      else if (node.type === "ExpressionStatement" && isLast) insert(node.start, "return ");
      else if (isTop) topLevel(node);
    }
  }

  /** `import()` may stand anywhere, and `var` reaches out of any block but a function's. */
  function search(node: acorn.AnyNode, parent: acorn.AnyNode, inFunction: boolean): void {
    if (node.type === "ImportExpression") edit(node.start, node.start + 6, "$cell.load");
    if (node.type === "VariableDeclaration" && node.kind === "var" && !inFunction) {
      share(node, parent.type.startsWith("For") && (parent as { body?: unknown }).body !== node);
    }
    for (const child of childrenOf(node)) {
      search(child, node, inFunction || /Function|StaticBlock/.test(node.type));
    }
  }

  function findClosures(node: acorn.AnyNode, isInner: boolean): void {
    const isFunction = node.type.includes("Function");
    const body = isFunction || node.type.startsWith("Class") ? (node as acorn.Class).body : null;
    const text = body?.type ? code.slice(body.start, body.end) : "";
    if (text && (isFunction ? isInner : isInner || text.includes("#"))) closures.push(text);
    const opensScope = isFunction || /^(Block|For)/.test(node.type);
    for (const child of childrenOf(node)) findClosures(child, isInner || opensScope);
  }

  statements(program.body, true, true);
  search(program, program, false);
  findClosures(program, false);

  let body = `${hoisted.join("").replaceAll("\n", " ")}\n`, done = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    body += code.slice(done, start) + text;
    done = end;
  }
  return { body: body + code.slice(done), names, closures };
}

/** For errors that come with no line: a thrown string, or one that crossed an await in Firefox. */
function mark(node: acorn.Node): string {
  return `$cell.line = ${node.loc!.start.line}; `;
}

function importing(node: acorn.ImportDeclaration, code: string): string {
  const text = ({ start, end }: acorn.Node): string => code.slice(start, end);
  const attributes = node.attributes.map(({ key, value }) => `${text(key)}: ${text(value)}`);
  const module = `await $cell.load(${text(node.source)}, { with: { ${attributes} } })`;
  const assignments = node.specifiers.map((one) => {
    if (one.type === "ImportNamespaceSpecifier") return `${one.local.name} = ${module};`;
    const key = one.type === "ImportSpecifier" ? text(one.imported) : "default";
    return `({ ${key}: ${one.local.name} } = ${module});`;
  });
  return `${module}; ${assignments.join("")}`;
}
