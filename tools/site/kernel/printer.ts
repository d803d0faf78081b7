import { formatWithOptions, inspect } from "node-inspect-extracted";
import { setSink } from "../../../lib/host/output.ts";
import type { Output } from "../../notebooks/notebook.ts";

/** What one run may show. The rest is dropped here, so that a runaway loop cannot flood the page. */
const LIMITS = {
  stream: { count: 1000, characters: 200_000 },
  display: { count: 200, characters: 5_000_000 },
};

const AS_DENO = {
  depth: 4,
  stylize: (text: string, kind: string): string =>
    kind === "string" && /^'[^"]*'$/.test(text) ? `"${text.slice(1, -1)}"` : text,
};

/** From now on, what is logged or shown goes to the printer that `current` gives. */
export function capture(current: () => Printer): void {
  setSink((bundle, place) => current().display(bundle, place?.id));
  for (const method of ["log", "info", "debug", "dir", "table", "warn", "error"] as const) {
    const name = method === "warn" || method === "error" ? "stderr" : "stdout";
    console[method] = (...values: unknown[]) => current().print(name, values);
  }
}

/** The output of one run of a cell. */
export class Printer {
  /** As a notebook stores them. */
  readonly outputs: Output[] = [];
  #left = structuredClone(LIMITS);
  #places = new Map<string | undefined, number>();

  /** `send` hears of each new piece, and of its place in `outputs`. */
  constructor(private send: (output: Output, place: number) => void = () => {}) {}

  /** As `console.log` does. */
  print(name: "stdout" | "stderr", values: unknown[]): void {
    const { count, characters } = this.#left.stream;
    if (count < 0) return;
    const text = `${formatWithOptions(AS_DENO, ...values)}\n`;
    if (count > 0) this.#stream(name, text.slice(0, characters));
    this.#spend("stream", text.length);
  }

  /** With `id`, in place of the bundle that last had it. */
  display(bundle: Record<string, unknown>, id?: string): void {
    // A copy, so that what cannot be sent to the page is an error of the line that shows it.
    const data = structuredClone(bundle);
    const size = String(data["text/html"] ?? data["text/plain"]).length;
    if (!this.#places.has(id) && !this.#spend("display", size)) return;
    const place = this.#places.get(id) ?? this.outputs.length;
    if (id !== undefined) this.#places.set(id, place);
    this.outputs[place] = { output_type: "display_data", data, metadata: {} };
    this.send(this.outputs[place], place);
  }

  /** A cell's last value. */
  value(value: unknown): void {
    if (value === undefined) return;
    const own = Object(value)[Symbol.for("Jupyter.display")]?.call(value);
    this.display(own ?? { "text/plain": inspect(value, AS_DENO) });
  }

  #spend(kind: keyof typeof LIMITS, characters: number): boolean {
    const left = this.#left[kind];
    if (left.count < 0) return false;
    left.count--;
    left.characters -= characters;
    if (left.count >= 0 && left.characters >= 0) return true;
    left.count = -1;
    this.#stream("stderr", "\nThat is too much output, so the rest is left out.\n");
    return false;
  }

  #stream(name: string, text: string): void {
    const [last, piece] = [this.outputs.at(-1), { output_type: "stream", name, text } as const];
    if (last?.name === name) last.text += text;
    else this.outputs.push({ ...piece });
    this.send(piece, this.outputs.length - 1);
  }
}
