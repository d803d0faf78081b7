/// <reference lib="dom" />
import { adviceOnCode } from "../../../lib/workshop/grading/slips.ts";
import type { Output, Text } from "../../notebooks/notebook.ts";
import type { Failure } from "../kernel/messages.ts";
import { element } from "./dom.ts";

/** What stands under a cell at one time: as a notebook stores it, and as it is drawn. */
interface Contents {
  outputs: Output[];
  nodes: Node[];
}

/** What stands under a cell. */
export class Outputs {
  /** As a notebook stores them. */
  shown: Output[];
  #stored: Contents;
  #beforeRun: Contents;
  #replaceable = new Map<string, { index: number; box: HTMLElement }>();

  constructor(readonly area: HTMLElement, stored: Output[] = []) {
    this.shown = stored;
    this.#stored = this.#beforeRun = { outputs: stored, nodes: [...area.childNodes] };
  }

  clear(): void {
    this.#put({ outputs: [], nodes: [] });
  }

  restore(): void {
    this.#put(this.#stored);
  }

  beginRun(): void {
    this.#beforeRun = { outputs: this.shown, nodes: [...this.area.childNodes] };
    // Holds the height for now, or the page would jump as the cells above are run.
    this.area.style.minHeight = `${this.area.offsetHeight}px`;
    this.clear();
  }

  endRun(): void {
    this.area.style.minHeight = "";
  }

  /** If the run showed the same again, the earlier drawing stays, with its sliders as they were. */
  keepIfSame(): void {
    const [earlier, now] = [this.#beforeRun.outputs, this.shown]
      .map((outputs) =>
        outputs.map(({ data }) => [data?.["text/html"] as Text ?? ""].flat().join(""))
      );
    // A stored explorer has the same picture, and gets its script from the page.
    const pictures = (all: string[]): string =>
      all.join("\0").replace(/<script>[^]*?<\/script>/g, "");
    const isWhole = !this.area.querySelector(".failure") &&
      this.#beforeRun.nodes.length === now.length;
    if (isWhole && now.every(Boolean) && pictures(earlier) === pictures(now)) this.undoRun();
  }

  undoRun(): void {
    this.#put(this.#beforeRun);
  }

  /** What a check said on an earlier visit. It comes from storage, so it is shown only as text. */
  showVerdict(said: string): void {
    const [heading, ...rest] = said.split("\n");
    const words = [element("b", {}, heading), ...rest.map((line) => `\n${line}`)];
    this.#put({
      outputs: [{ output_type: "display_data", data: { "text/plain": said }, metadata: {} }],
      nodes: [element("p", { className: "output verdict" }, ...words)],
    });
  }

  #put({ outputs, nodes }: Contents): void {
    this.shown = [...outputs];
    this.#replaceable.clear();
    this.area.replaceChildren(...nodes);
  }

  add(output: Output, id?: string): void {
    const last = this.shown.at(-1);
    const lastText = this.area.querySelector(":scope > :last-child > pre.stream");
    if (output.output_type === "stream" && last?.name === output.name && lastText) {
      last!.text += output.text as string;
      return lastText.append(output.text as string);
    }
    const place = this.#replaceable.get(id!) ?? {
      index: this.shown.length,
      box: this.area.appendChild(element("div", { className: "output" })),
    };
    if (id !== undefined) this.#replaceable.set(id, place);
    this.shown[place.index] = output;
    place.box.replaceChildren(draw(output));
    tidy(place.box);
  }

  /** `nameOf` words another cell's place on the page, and gives nothing for this cell. */
  addFailure(failure: Failure, source: string, nameOf: (cell: string) => string): void {
    const { name, message, places, isCaught } = failure;
    const lines = places.map(({ cell, line, code }) =>
      element("pre", {}, element("b", {}, `Line ${line}${nameOf(cell)}: `), code.trim())
    );
    const advice = adviceOn(name, message, isCaught ? "" : source); // a check gives its own
    this.area.append(element(
      "div",
      { className: "output failure" },
      ...isCaught ? [] : [element("p", {}, element("b", {}, name), `: ${message}`)],
      ...lines,
      ...advice ? [element("p", {}, advice)] : [],
    ));
  }
}

function adviceOn(name: string, message: string, source: string): string | undefined {
  if (name === "SyntaxError" && !message.includes("JSON")) {
    return adviceOnCode(source, { name }) ??
      "Look for a typing mistake in this line or just before it, such as an unclosed bracket.";
  }
  if (message === "Deno is not defined") {
    return "A browser has no Deno. To run this, choose More > Download, and open it in Jupyter.";
  }
  if (message.includes("no such file")) {
    return "If a cell above saves that file, run that cell first. To add a file of your own, " +
      "choose More > Your files.";
  }
  if (name === "TypeError") return adviceOnCode(source);
}

function draw({ output_type, name, text, data = {} }: Output): Node {
  if (output_type === "stream") {
    return element("pre", { className: `stream ${name}` }, text as string);
  }
  const html = data["text/html"] ?? data["image/svg+xml"];
  // Unlike innerHTML, such a fragment runs its scripts, which the explorers need.
  if (html) return document.createRange().createContextualFragment(String(html));
  return element("pre", {}, String(data["text/plain"] ?? ""));
}

const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) overflows.unobserve(target);
    else if (isScrollable(target)) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** Lets the keyboard scroll what is too wide, and keeps controls in step with their figures. */
export function tidy(root: ParentNode): void {
  const scrollers = '.output, .stream, .prose table, .katex-display, [style*="overflow"]';
  for (const box of root.querySelectorAll(scrollers)) overflows.observe(box);
  // After Back, a browser would restore their values without telling the explorer.
  for (const control of root.querySelectorAll("input, select")) {
    control.setAttribute("autocomplete", "off");
  }
}

function isScrollable(box: Element): boolean {
  return box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
}
