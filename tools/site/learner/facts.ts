// What a cell's code says, before it is run, about the names that it uses and may change.
import type * as acorn from "acorn";
import { boundBy, childrenOf, parse } from "../kernel/syntax.ts";

/** What a piece of code does with names that it does not itself keep. */
export interface Uses {
  reads: Set<string>;
  assigns: Set<string>;
  /** The names, its own too, inside which it seems to change something: `a.b = 1`, `a.sort()`. */
  alters: Set<string>;
  saves: boolean;
  /** It asks for the time or for an unseeded random number, so no two runs agree. */
  varies: boolean;
}

export interface Declaration {
  /** A `script` is an import from a file beside the notebook. */
  kind: "library" | "script" | "function" | "value";
  uses: Uses;
}

export interface Facts {
  declares: Map<string, Declaration>;
  /** What running it does, apart from what the functions that it calls do. */
  uses: Uses;
  /** The names that it reads before it declares them anew, as in `const n = n + 1`. */
  early: Set<string>;
  /** Its strings that look like paths. */
  paths: string[];
}

const SAVER = /^save(Model|Svg|Text)$/;
const ALTERING = new RegExp(
  "^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set.*|add|delete|clear|" +
    "next.*|rand|randperm|uniform|multinomial|dispose|fit|assign|minimize)$",
);
/** Methods that give a new list, which is therefore nobody else's. */
const COPYING = /^(map|filter|slice|flat|flatMap|concat|split|from|keys|values|entries|to[A-Z].*)$/;

const noUses = (): Uses => ({
  reads: new Set(),
  assigns: new Set(),
  alters: new Set(),
  saves: false,
  varies: false,
});

const known = new Map<string, Facts | undefined>();

/** Nothing, if the code has a syntax error. */
export function factsOf(source: string): Facts | undefined {
  if (known.has(source)) return known.get(source);
  if (known.size > 1000) known.clear();
  let program: acorn.Program | undefined;
  try {
    program = parse(source).program;
  } catch { /* Running it will say where. */ }
  known.set(source, program && study(program));
  return known.get(source);
}

function study(program: acorn.Program): Facts {
  const facts: Facts = { declares: new Map(), uses: noUses(), early: new Set(), paths: [] };
  const statements = program.body.map((node) => "declaration" in node && node.declaration || node);
  for (const statement of statements as acorn.AnyNode[]) {
    const isFunction = statement.type === "FunctionDeclaration" ||
      statement.type === "VariableDeclaration" &&
        statement.declarations.every(({ init }) => init?.type.includes("Function"));
    const uses = noUses();
    const names = declaredBy(statement);
    walk(statement, [], isFunction ? [uses] : [uses, facts.uses], facts.paths);
    if (!isFunction) {
      for (const name of uses.reads) if (!facts.declares.has(name)) facts.early.add(name);
    }
    let kind: Declaration["kind"] = isFunction ? "function" : "value";
    if (statement.type === "ImportDeclaration" && statement.attributes.length === 0) {
      kind = String(statement.source.value).startsWith(".") ? "script" : "library";
    }
    // A value such as `const [a, b] = pair()` may share its insides with its neighbour.
    if (kind === "value") { for (const name of names) uses.reads.add(name); }
    for (const name of names) {
      facts.declares.set(name, { kind, uses });
      if (kind !== "value") facts.early.delete(name); // hoisted
    }
  }
  return facts;
}

/** The names that a statement adds to the scope around it, with those of every `var` inside. */
function declaredBy(node: acorn.AnyNode, isInner = false): string[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "VariableDeclaration") {
    return isInner && node.kind !== "var" ? [] : node.declarations.flatMap(({ id }) => boundBy(id));
  }
  if (/Function|Class/.test(node.type)) {
    return isInner || !node.type.endsWith("Declaration") ? [] : boundBy((node as acorn.Class).id);
  }
  return childrenOf(node).flatMap((child) => declaredBy(child, true));
}

/** Each local name, and whether it holds a list or an object that was made on the spot. */
type Scope = Map<string, boolean>;

function scopeOf(node: acorn.AnyNode, isTop: boolean): Scope {
  const own = (names: string[]): Scope => new Map(names.map((name) => [name, false]));
  if ("params" in node) {
    const self = node.type === "FunctionExpression" ? [node.id] : [];
    return own([...self, ...node.params].flatMap(boundBy));
  }
  if (node.type === "CatchClause") return own(boundBy(node.param));
  if (!/^(Block|For|Switch|StaticBlock)/.test(node.type)) return own([]);
  // Outside a function, a `var` is shared by all cells.
  const shared = isTop ? declaredBy(node) : [];
  const inside = childrenOf(node);
  const scope = own(
    inside.flatMap((one) => declaredBy(one)).filter((name) => !shared.includes(name)),
  );
  for (const child of inside) {
    if (child.type !== "VariableDeclaration" || child.kind !== "const") continue;
    for (const { id, init } of child.declarations) {
      if (id.type === "Identifier" && init && isNew(init)) scope.set(id.name, true);
    }
  }
  return scope;
}

function isNew(node: acorn.AnyNode): boolean {
  if (node.type === "CallExpression") {
    const { callee } = node;
    return COPYING.test(memberName(callee)) ||
      callee.type === "Identifier" && callee.name === "Array";
  }
  return /^(Array|Object|New)Expression$/.test(node.type);
}

function memberName(node: acorn.AnyNode): string {
  const isPlain = node.type === "MemberExpression" && !node.computed;
  return isPlain ? (node.property as acorn.Identifier).name : "";
}

function rootOf(node: acorn.AnyNode): string {
  if (node.type === "MemberExpression") return rootOf(node.object);
  return node.type === "Identifier" ? node.name : "";
}

/** Notes what `node` does in each of `found`. */
function walk(
  node: acorn.AnyNode,
  outer: Scope[],
  found: Uses[],
  paths: string[],
  inFunction = false,
): void {
  const scopes = [scopeOf(node, !inFunction), ...outer];
  const holder = (name: string): Scope | undefined => scopes.find((scope) => scope.has(name));
  const note = (kind: "reads" | "assigns" | "alters", name: string): void => {
    for (const uses of found) uses[kind].add(name);
  };
  const alter = (object: acorn.AnyNode): void => {
    const isOwn = object.type === "Identifier"
      ? holder(object.name)?.get(object.name)
      : isNew(object);
    if (!isOwn) note("alters", rootOf(object));
  };
  const assign = (target: acorn.AnyNode): void => {
    if (target.type === "MemberExpression") alter(target.object);
    else if (target.type !== "Identifier") childrenOf(target).forEach(assign);
    else if (!holder(target.name)) note("assigns", target.name);
  };

  switch (node.type) {
    case "Identifier":
      if (!holder(node.name)) note("reads", node.name);
      break;
    case "Literal":
      if (typeof node.value === "string" && /^[^@].*[./]\w/.test(node.value)) {
        paths.push(node.value);
      }
      break;
    case "AssignmentExpression":
      assign(node.left);
      break;
    case "ForInStatement":
    case "ForOfStatement":
      if (node.left.type !== "VariableDeclaration") assign(node.left);
      break;
    case "UpdateExpression":
    case "UnaryExpression":
      if (["++", "--", "delete"].includes(node.operator)) assign(node.argument);
      break;
    case "CallExpression":
      if (/^(Object|Reflect)$/.test(rootOf(node.callee))) {
        const alters = /^(assign|define|delete|set|freeze)/.test(memberName(node.callee));
        if (alters && node.arguments[0]) alter(node.arguments[0]);
      } else if (ALTERING.test(memberName(node.callee))) {
        alter((node.callee as acorn.MemberExpression).object);
      }
      break;
    case "ObjectExpression":
      // `train` goes on training a model that it is given.
      for (const { key, value } of node.properties as acorn.Property[]) {
        if (key && rootOf(key) === "model" && value.type === "Identifier") alter(value);
      }
      break;
  }
  const name = node.type === "Identifier" ? node.name : memberName(node);
  for (const uses of found) {
    uses.saves ||= SAVER.test(name);
    uses.varies ||= /^(Date|performance|crypto)$/.test(name) ||
      name === "random" && rootOf(node) === "Math";
  }

  // Left out: the names of properties, labels and imports, and names that are being declared.
  const { key, property, label, id, computed } = node as object as Partial<
    Record<string, acorn.AnyNode>
  >;
  let children = childrenOf(node).filter((child) =>
    ![label, ...computed ? [] : [property]].includes(child)
  );
  if (key && !computed) children.splice(children.indexOf(key), 1);
  if (node.type === "ImportDeclaration") children = [node.source];
  if (id) children = [...children.filter((child) => child !== id), ...defaultsOf(id)];
  for (const child of children) walk(child, scopes, found, paths, inFunction || "params" in node);
}

/** The expressions inside a pattern, such as the `b` of `const { a = b }`. */
function defaultsOf(pattern: acorn.AnyNode): acorn.AnyNode[] {
  if (pattern.type === "AssignmentPattern") return [...defaultsOf(pattern.left), pattern.right];
  const key = pattern.type === "Property" && pattern.computed ? [pattern.key] : [];
  return [...key, ...childrenOf(pattern).filter((child) => child !== key[0]).flatMap(defaultsOf)];
}
