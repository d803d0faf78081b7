// What a cell's code says, before it is run, about the names that it uses and may change.
import type * as acorn from "acorn";
import type { Reference } from "eslint-scope";
import { type Node, nodesIn, parse, type Parsed } from "../kernel/syntax.ts";

/** What a piece of code does with names that it does not itself keep. */
export interface Uses {
  reads: string[];
  assigns: string[];
  /** The names, its own too, inside which it seems to change something: `a.b = 1`, `a.sort()`. */
  alters: string[];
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

const ALTERING = new RegExp(
  "^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set.*|add|delete|clear|" +
    "next.*|rand|randperm|uniform|multinomial|dispose|fit|assign|minimize)$",
);
/** Methods that give a new list, which is therefore nobody else's. */
const COPYING = /^(map|filter|slice|flat|flatMap|concat|split|from|keys|values|entries|to[A-Z].*)$/;

const known = new Map<string, Facts | undefined>();

/** Nothing, if the code has a syntax error. */
export function factsOf(source: string): Facts | undefined {
  if (known.has(source)) return known.get(source);
  if (known.size > 1000) known.clear();
  try {
    known.set(source, study(parse(source)));
  } catch {
    known.set(source, undefined); // Running it will say where.
  }
  return known.get(source);
}

function study({ program, scopes }: Parsed): Facts {
  const references = new Map(
    scopes.flatMap((scope) => scope.references).map((one) => [one.identifier as Node, one]),
  );
  const declared = new Set(scopes[0].variables.flatMap(({ identifiers }) => identifiers as Node[]));
  const [declares, early] = [new Map<string, Declaration>(), new Set<string>()];
  const running: Node[][] = [];
  const paths: string[] = [];
  for (const statement of program.body) {
    const nodes = [...nodesIn(statement).keys()];
    const names = nodes.filter((node) => declared.has(node)).map(rootOf);
    const [kind, uses] = [kindOf(statement), usesOf(nodes, references)];
    paths.push(...nodes.flatMap(pathIn));
    if (kind !== "function") running.push(nodes);
    if (kind === "value") {
      for (const name of uses.reads) if (!declares.has(name)) early.add(name);
      // A value such as `const [a, b] = pair()` may share its insides with its neighbour.
      uses.reads.push(...names);
    } else for (const name of names) early.delete(name); // hoisted
    for (const name of names) declares.set(name, { kind, uses });
  }
  return { declares, early, paths, uses: usesOf(running.flat(), references) };
}

function kindOf(statement: Node): Declaration["kind"] {
  if ("declaration" in statement && statement.declaration) return kindOf(statement.declaration);
  if (statement.type === "ImportDeclaration" && statement.attributes.length === 0) {
    return String(statement.source.value).startsWith(".") ? "script" : "library";
  }
  const isFunction = statement.type === "VariableDeclaration"
    ? statement.declarations.every(({ init }) => init?.type.includes("Function"))
    : statement.type === "FunctionDeclaration";
  return isFunction ? "function" : "value";
}

function usesOf(nodes: Node[], references: Map<Node, Reference>): Uses {
  const used = nodes.flatMap((node) => references.get(node) ?? []).filter(({ init }) => !init);
  const shared = used.filter((one) => !isLocal(one));
  const nameOf = ({ identifier }: Reference): string => identifier.name;
  const words = [...used.map(nameOf), ...nodes.map(memberName).filter(Boolean)];
  const altered = nodes.flatMap(alteredBy)
    .filter((object) => !isNew(object) && !holdsNew(references.get(object)));
  return {
    reads: [...new Set(shared.map(nameOf))],
    assigns: shared.filter((one) => one.isWrite()).map(nameOf),
    alters: altered.map(rootOf),
    saves: words.some((word) => /^save(Model|Svg|Text)$/.test(word)),
    varies: words.some((word) => /^(Date|performance|crypto)$/.test(word)) ||
      nodes.some((node) => memberName(node) === "random" && rootOf(node) === "Math"),
  };
}

/** The objects inside which this one step seems to change something. */
function alteredBy(node: Node): Node[] {
  const ownersIn = (target: Node): Node[] =>
    [...nodesIn(target)].flatMap(([one, around]) => {
      const isOutermost = around.every(({ type }) => type !== "MemberExpression");
      return one.type === "MemberExpression" && isOutermost ? [one.object] : [];
    });
  switch (node.type) {
    case "AssignmentExpression":
    case "ForInStatement":
    case "ForOfStatement":
      return ownersIn(node.left);
    case "UpdateExpression":
    case "UnaryExpression":
      return ["++", "--", "delete"].includes(node.operator) ? ownersIn(node.argument) : [];
    case "CallExpression": {
      const method = memberName(node.callee);
      if (/^(Object|Reflect)$/.test(rootOf(node.callee))) {
        return /^(assign|define|delete|set|freeze)/.test(method) ? node.arguments.slice(0, 1) : [];
      }
      return ALTERING.test(method) ? ownersIn(node.callee) : [];
    }
    case "ObjectExpression":
      // `train` goes on training a model that it is given.
      return (node.properties as acorn.Property[])
        .filter(({ key, value }) => key && rootOf(key) === "model" && value.type === "Identifier")
        .map(({ value }) => value);
    default:
      return [];
  }
}

function isLocal({ resolved }: Reference): boolean {
  return !!resolved && resolved.scope.type !== "module";
}

/** Whether it is a local constant for a list or an object that was made on the spot. */
function holdsNew(reference?: Reference): boolean {
  const definition = reference && isLocal(reference) ? reference.resolved!.defs[0] : undefined;
  if (definition?.type !== "Variable" || definition.parent.kind !== "const") return false;
  const { id, init } = definition.node;
  return id.type === "Identifier" && !!init && isNew(init as Node);
}

function isNew(node: Node): boolean {
  if (node.type !== "CallExpression") return /^(Array|Object|New)Expression$/.test(node.type);
  const { callee } = node;
  return callee.type === "Identifier" ? callee.name === "Array" : COPYING.test(memberName(callee));
}

function pathIn(node: Node): string[] {
  const text = node.type === "Literal" && node.value;
  return typeof text === "string" && /^[^@].*[./]\w/.test(text) ? [text] : [];
}

function memberName(node: Node): string {
  return node.type === "MemberExpression" && !node.computed ? rootOf(node.property) : "";
}

function rootOf(node: Node): string {
  if (node.type === "MemberExpression") return rootOf(node.object);
  return node.type === "Identifier" ? node.name : "";
}
