// Runs code so that an error's stack names its lines. In Safari that takes more than `eval`.
import { type Edit, edited, type Node, nodesIn, parse } from "./syntax.ts";

const isEvalTraced = (0, eval)("new Error().stack\n//# sourceURL=probe").includes("probe");

/** The value of an expression that makes a function. A stack then says `name:line`. */
export function evaluate(code: string, name: string): () => CallableFunction {
  const value = (0, eval)(`${code}\n//# sourceURL=${name}`);
  if (isEvalTraced) return value;
  // Safari names a script by its address alone, and this one ends in the name. `eval` came first
  // since it alone says what is wrong with code that it cannot read.
  const worker = self as unknown as { importScripts(url: string): void; $made: typeof value };
  const script = encodeURIComponent(`self.$made = ${code.toWellFormed()}\n//`);
  worker.importScripts(`data:text/javascript;charset=utf-8,${script}${name}`);
  return worker.$made;
}

/** A cell as Safari must have it, line for line, to give the lines that Chrome gives. */
export function traceable(source: string): string {
  if (isEvalTraced) return source;
  const { code, program } = parse(source);
  const edits: Edit[] = [];
  for (const [node, [parent]] of nodesIn(program)) {
    const [before, after] = parent ? wrapping(node, parent) : [];
    if (before) edits.push({ start: node.start, text: before });
    if (after) edits.unshift({ start: node.end, text: after }); // The inner one closes first.
  }
  return edited(code, edits);
}

function wrapping(node: Node, parent: Node): string[] {
  // Some errors, such as a change to a constant, get the line on which a field was last read.
  if (parent.type === "BlockStatement") return ["$cell.line; "];
  // A function that waits is not on the stack.
  if (parent.type === "AwaitExpression") return [" $cell.traced((", "))"];
  // Nor is one that ends in a call. If it calls itself, it never overflows and runs for ever.
  const isResult = parent.type === "ReturnStatement" ||
    parent.type === "ArrowFunctionExpression" && parent.body === node;
  return isResult && /^(Call|Chain|Conditional|Logical)/.test(node.type) ? ["[", "][0]"] : [];
}

/** Adds the place of an `await` to the stack of the error that it gets. */
export function traced(awaited: unknown): unknown {
  if (!(awaited instanceof Promise)) return awaited;
  const { stack } = new Error();
  return awaited.catch((error) => {
    if (error instanceof Error) Reflect.set(error, "stack", `${error.stack}\n${stack}`);
    throw error;
  });
}
