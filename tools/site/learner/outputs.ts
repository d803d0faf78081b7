import { adviceOnCode } from "../../../lib/workshop/grading/slips.ts";
import type { Output } from "../../notebooks/notebook.ts";
import type { Failure } from "../kernel/messages.ts";
import { element } from "./dom.ts";

/** One thing under a cell. An error has no `output`, as a notebook does not store it. */
interface Item {
  box: Element;
  output?: Output;
  /** Its place among the outputs of its run. */
  place?: number;
}

/** What stands under a cell. */
export class Outputs {
  #items: Item[];
  #stored: Item[];
  #beforeRun: Item[] = [];

  constructor(readonly area: HTMLElement, stored: Output[] = []) {
    this.#items = this.#stored = [...area.children].map((box, i) => ({ box, output: stored[i] }));
  }

  /** As a notebook stores them. */
  get shown(): Output[] {
    return this.#items.flatMap(({ output }) => output ?? []);
  }

  clear(): void {
    this.#put([]);
  }

  restore(): void {
    this.#put(this.#stored);
  }

  beginRun(): void {
    this.#beforeRun = this.#items;
    // Holds the height for now, or the page would jump as the cells above are run.
    this.area.style.minHeight = `${this.area.offsetHeight}px`;
    this.clear();
  }

  endRun(): void {
    this.area.style.minHeight = "";
  }

  /** If the run showed the same again, the earlier drawing stays, with its sliders as they were. */
  keepIfSame(): void {
    const [earlier, now] = [this.#beforeRun, this.#items].map((items) => items.map(pictureOf));
    const isSame = now.length === earlier.length && now.every((one, i) => one === earlier[i]);
    if (isSame && now.every(Boolean)) this.undoRun();
  }

  undoRun(): void {
    this.#put(this.#beforeRun);
  }

  /** What a check said on an earlier visit. It comes from storage, so it is shown only as text. */
  showVerdict(said: string): void {
    const [heading] = said.split("\n");
    const words = [element("b", {}, heading), said.slice(heading.length)];
    const box = element("p", { className: "output verdict" }, ...words);
    const data = { "text/plain": said };
    this.#put([{ box, output: { output_type: "display_data", data, metadata: {} } }]);
  }

  add(output: Output, place: number): void {
    const item = this.#items.find((one) => one.place === place) ??
      this.#append({ box: element("div", { className: "output" }), place });
    if (output.name && output.name === item.output?.name) {
      item.output.text += `${output.text}`;
      return item.box.firstElementChild!.append(`${output.text}`);
    }
    item.output = output;
    item.box.replaceChildren(draw(output));
    tidy(item.box);
  }

  /** `whose` words another cell's place on the page, and gives nothing for this cell. */
  addFailure(failure: Failure, source: string, whose: (cell: string) => string): void {
    const { name, message, places, isCaught } = failure;
    const heading = !isCaught && element("p", {}, element("b", {}, name), `: ${message}`);
    const lines = places.map(({ cell, line, code }) =>
      element("pre", {}, element("b", {}, `Line ${line}${whose(cell)}: `), code.trim())
    );
    const advice = adviceOn(name, message, isCaught ? "" : source); // a check gives its own
    const parts = [heading, ...lines, advice && element("p", {}, advice)];
    this.#append({ box: element("div", { className: "output failure" }, ...parts) });
  }

  #append(item: Item): Item {
    this.#items = [...this.#items, item];
    this.area.append(item.box);
    return item;
  }

  #put(items: Item[]): void {
    this.#items = items;
    this.area.replaceChildren(...items.map(({ box }) => box));
    tidy(this.area);
  }
}

/** A stored explorer has the same picture as a new one, but gets its script from the page. */
function pictureOf({ output }: Item): string {
  return [output?.data?.["text/html"]].flat().join("").replace(/<script>[^]*?<\/script>/g, "");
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

function draw({ name, text, data = {} }: Output): Node {
  if (name) return element("pre", { className: `stream ${name}` }, `${text}`);
  const html = data["text/html"] ?? data["image/svg+xml"];
  // Unlike innerHTML, such a fragment runs its scripts, which the explorers need.
  if (html) return document.createRange().createContextualFragment(String(html));
  return element("pre", {}, String(data["text/plain"] ?? ""));
}

const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = target;
    if (!target.isConnected) overflows.unobserve(target);
    else if (scrollWidth > clientWidth || scrollHeight > clientHeight) {
      target.setAttribute("tabindex", "0");
    } else target.removeAttribute("tabindex");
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
