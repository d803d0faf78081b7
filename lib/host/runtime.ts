// What differs between Deno, Node and a browser, apart from files and output.

/** Whether this runs in a browser. */
export function isBrowser(): boolean {
  return !globalThis.process?.arch;
}

/** As `setTimeout`, but the wait does not keep a program from ending. */
export function inBackground(action: () => void, milliseconds: number): void {
  const timer = setTimeout(action, milliseconds);
  if (globalThis.Deno) Deno.unrefTimer(timer);
  else Object(timer).unref?.();
}

export function standardInput(): ReadableStream<Uint8Array> {
  return globalThis.Deno?.stdin.readable ?? ReadableStream.from(process.stdin);
}

/** A value on one line, as a programmer would type it. `depth` counts the levels inside it. */
export function inspect(value: unknown, depth: number): string {
  return globalThis.Deno?.inspect(value, { depth, breakLength: Infinity, compact: true }) ??
    inspectPlainly(value, depth);
}

/** For Node and browsers. It writes short plain data just as Deno does. */
export function inspectPlainly(value: unknown, depth: number): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function: ${value.name || "anonymous"}]`;
  if (typeof value !== "object" || value === null) {
    return Object.is(value, -0) ? "-0" : String(value);
  }
  const kind = value.constructor?.name ?? "Object";
  const isList = Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set ||
    value instanceof Map;
  const entries = isList ? [...Array.from(value as unknown[]).entries()] : Object.entries(value);
  if (depth < 0 && entries.length > 0) return `[${kind}]`;
  const items = entries.slice(0, 100).map(([key, item]) =>
    (isList ? "" : `${keyText(String(key))}: `) + inspectPlainly(item, depth - 1)
  );
  if (entries.length > 100) items.push(`... ${entries.length - 100} more items`);
  const name = kind === "Object" || kind === "Array" ? "" : `${kind} `;
  const inside = items.length > 0 ? ` ${items.join(", ")} ` : "";
  return isList ? `${name}[${inside}]` : `${name}{${inside}}`;
}

function keyText(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key);
}
