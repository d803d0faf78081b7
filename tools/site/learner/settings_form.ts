/// <reference lib="dom" />
// A settings cell as sliders, fields and lists.
import type { Input } from "../../../lib/workshop/settings.ts";
import { byId, element } from "./dom.ts";
import { factsOf } from "./facts.ts";
import { faultLine, type Form, type FormHost } from "./form.ts";
import { entriesOf, type Entry, type Plain, withEntries } from "./entries.ts";
import { inWords, readNumber } from "./typed.ts";

/** How long the learner must pause before the figures follow. */
const PAUSE_MILLISECONDS = 350;

/** At the end of a comment, in a lesson of one's own: `[0 to 1]`, `[file]` or `[column]`. */
const HINT = / *\[(?:(file|columns?)|(-?[\d.]+) to (-?[\d.]+)( whole)?)\] *$/;

interface Field {
  dom: HTMLElement;
  show(value: Plain | undefined, columns?: string[]): void;
  /** What is wrong with the value, if anything. */
  faultOf?(value: Plain | undefined): string | undefined;
}

/** `declared` has the limits and kinds that one of our lessons declares. */
export function settingsForm(
  original: string,
  declared: Record<string, Input>,
  cell: FormHost,
): Form | undefined {
  const entries = entriesOf(original).filter(({ value }) => value !== undefined);
  if (entries.length === 0) return undefined;
  const inputs = new Map(
    entries.map((entry) => [entry.name, declared[entry.name] ?? hinted(entry)]),
  );
  const file = entries.find(({ name }) => inputs.get(name) === "file")?.name;
  let [known, timer]: [string?, ReturnType<typeof setTimeout>?] = [];
  let table: { path: Plain | undefined; columns?: string[]; refusal?: string } | undefined;

  const values = (): Record<string, Plain | undefined> =>
    Object.fromEntries(entriesOf(cell.source).map(({ name, value }) => [name, value]));

  /** Says what is wrong, and gives whether all is well. */
  function review(): boolean {
    const now = values();
    return [...fields].map(([name, { dom, faultOf }]) => {
      const words = name === file ? table?.refusal : faultOf?.(now[name]);
      dom.querySelector("[name]")?.setAttribute("aria-invalid", String(Boolean(words)));
      const fault = dom.querySelector(".fault") ?? dom.appendChild(faultLine());
      const text = words ? `${inWords(name)}: ${words}` : "";
      if (fault.textContent !== text) fault.textContent = text;
      return !words;
    }).every(Boolean);
  }

  function change(changes: Record<string, Plain>): void {
    const now = values();
    // After a typing mistake in the code, the lesson's own is filled in with what can still be read.
    const isWhole = factsOf(cell.source) && entries.every(({ name }) => name in now);
    const readable = Object.entries(now).filter(([, value]) => value !== undefined);
    const base = isWhole
      ? cell.source
      : withEntries(original, Object.fromEntries(readable) as typeof changes);
    cell.write(known = withEntries(base, changes));
    clearTimeout(timer);
    timer = setTimeout(() => review() && cell.run(), PAUSE_MILLISECONDS);
  }

  /** Lists the columns of the chosen file. For a new one, drops the choices that it cannot have. */
  async function readColumns(isNew: boolean): Promise<void> {
    const read: typeof table = table = { path: values()[file!] };
    await cell.columnsOf(String(read.path))
      .then((columns) => read.columns = columns, ({ message }) => read.refusal = message);
    if (read !== table) return;
    const has = (name: unknown): boolean => read.columns?.includes(name as string) ?? true;
    if (isNew) {
      change(Object.fromEntries(
        Object.entries(values()).filter(([name]) => /^column/.test(`${inputs.get(name)}`))
          .map((
            [name, value],
          ) => [name, Array.isArray(value) ? value.filter(has) : has(value) ? value! : ""]),
      ));
    }
    draw();
  }

  function draw(): void {
    const now = values();
    known = cell.source;
    for (const [name, field] of fields) field.show(now[name], table?.columns);
    review();
  }

  const fields = new Map(entries.map((entry) => [
    entry.name,
    fieldOf(entry, inputs.get(entry.name), (value) => change({ [entry.name]: value })),
  ]));
  const dom = element(
    "form",
    { className: "form settings", onsubmit: (event) => event.preventDefault() },
    ...[...fields.values()].map((field) => field.dom),
  );
  return {
    dom,
    update(): void {
      if (known !== cell.source) draw();
      if (file && (!table || table.path !== values()[file])) readColumns(false);
    },
    takeFile(name): boolean {
      if (!file) return false;
      table = { path: name };
      change({ [file]: name });
      clearTimeout(timer);
      readColumns(true);
      dom.scrollIntoView();
      return true;
    },
  };
}

function hinted({ comment }: Entry): Input | undefined {
  const [, kind, least, most, whole] = comment.match(HINT) ?? [];
  if (least === undefined) return kind as Input | undefined;
  return { least: Number(least), most: Number(most), isWhole: whole !== undefined };
}

let fieldCount = 0;

function fieldOf(entry: Entry, input: Input | undefined, set: (value: Plain) => void): Field {
  const { name, value: usual } = entry;
  const id = `setting-${++fieldCount}`;
  const limits = typeof input === "object" ? input : undefined;
  const range = limits &&
    `${limits.isWhole ? "whole number" : "number"} from ${limits.least} to ${limits.most}`;
  const words = [entry.comment.replace(HINT, ""), range && `A ${range}`].filter(Boolean);
  const help = element(
    "small",
    { id: `${id}-help` },
    words.map((one) => `${inWords(one![0]) + one!.slice(1)}.`).join(" "),
  );
  const around = (control: HTMLElement, ...more: Node[]): HTMLElement => {
    Object.assign(control, { id, name }).setAttribute("aria-describedby", help.id);
    const label = element("label", { htmlFor: id }, inWords(name));
    return element(
      "div",
      { className: "setting" },
      label,
      help,
      element("div", {}, ...more, control),
    );
  };

  if (input === "file") {
    const [chooser, chosen] = [element("input", { type: "file" }), element("b")];
    // The page's own chooser stores the file, and then offers it to this form.
    chooser.onchange = () => {
      Object.assign(byId("add-file"), { files: chooser.files }).dispatchEvent(new Event("change"));
    };
    help.textContent = "Choose a file, or drop one anywhere on the page. It stays in this browser.";
    return {
      dom: around(chooser, chosen),
      show: (path) => chosen.textContent = `${path}`.split("/").at(-1)!,
    };
  }
  if (input === "column") {
    const list = element("select", { onchange: () => set(list.value) });
    return {
      dom: around(list),
      show(value, columns = [`${value}`]): void {
        const names = new Set(["", ...columns]);
        list.replaceChildren(
          ...[...names].map((one) => new Option(one || "(none)", one, false, one === value)),
        );
      },
      faultOf: (value) => value === "" && usual !== "" ? "choose a column." : undefined,
    };
  }
  if (input === "columns") {
    const ticks = element("div", { className: "ticks" });
    ticks.onchange = () =>
      set([...ticks.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value));
    return {
      dom: element(
        "fieldset",
        { className: "setting" },
        element("legend", {}, inWords(name)),
        help,
        ticks,
      ),
      show(value, columns): void {
        const chosen = [value ?? []].flat().map(String);
        ticks.replaceChildren(...(columns ?? chosen).map((one) => {
          const tick = element("input", {
            type: "checkbox",
            name,
            value: one,
            checked: chosen.includes(one),
          });
          return element("label", {}, tick, one);
        }));
      },
      faultOf: (value) =>
        `${value}` === "" && `${usual}` !== "" ? "choose at least one column." : undefined,
    };
  }
  if (typeof usual === "boolean") {
    const tick = element("input", { type: "checkbox", onchange: () => set(tick.checked) });
    return { dom: around(tick), show: (value) => tick.checked = value === true };
  }

  const box = element("input", { type: "text", autocomplete: "off" });
  // What is no number stays text, which the lesson then refuses.
  const numberIn = (text: string): Plain => Reflect.get(readNumber(text), "value") ?? text;
  if (typeof usual !== "number") {
    const isNumbers = Array.isArray(usual) && typeof usual[0] === "number";
    const itemsIn = (text: string): Plain =>
      text.split(/[,;]/).map((one) => one.trim()).filter(Boolean).map((one) =>
        isNumbers ? numberIn(one) : one
      );
    if (Array.isArray(usual)) help.append(" Put a comma between the items.");
    box.oninput = () => set(Array.isArray(usual) ? itemsIn(box.value) : box.value);
    return { dom: around(box), show: (value) => box.value = [value ?? ""].flat().join(", ") };
  }

  const stops = limits ? stopsOf(limits, usual) : [];
  const slider = element("input", { type: "range", max: String(stops.length - 1) });
  slider.setAttribute("aria-label", `${inWords(name)} slider`);
  const slideTo = (value: Plain | undefined): void => {
    const distances = stops.map((stop) => Math.abs(stop - Number(value)));
    slider.value = String(distances.indexOf(Math.min(...distances)));
    slider.setAttribute("aria-valuetext", box.value);
  };
  box.oninput = () => (slideTo(numberIn(box.value)), set(numberIn(box.value)));
  slider.oninput = () => {
    box.value = String(stops[Number(slider.value)]);
    box.oninput!(new InputEvent("input"));
  };
  if (limits) Object.assign(box, { min: limits.least, max: limits.most });
  if (limits && limits.least >= 0) box.inputMode = "decimal";
  return {
    dom: around(box, ...stops.length > 0 ? [slider] : []),
    show: (value) => (box.value = String(value ?? ""), slideTo(value)),
    faultOf(value): string | undefined {
      if (typeof value === "string") {
        return Reflect.get(readNumber(value), "fault") ?? "type a number.";
      }
      if (!limits || typeof value !== "number") return undefined;
      const fits = value >= limits.least && value <= limits.most &&
        (!limits.isWhole || value % 1 === 0);
      return fits ? undefined : `type a ${range}.`;
    },
  };
}

/** Where a slider stops: in even steps, or in growing ones if the usual value is near its low end. */
function stopsOf({ least, most, isWhole }: Exclude<Input, string>, usual: number): number[] {
  if (most >= 1e9) return []; // A seed, whose size means nothing.
  const span = most - least;
  const step = Math.max(10 ** Math.ceil(Math.log10(span / 100)), isWhole ? 1 : 0);
  const stops = usual >= 3 * step || usual <= 0 || step === 1 && isWhole
    ? Array.from({ length: 101 }, (_, i) => (Math.ceil(least / step) + i) * step)
    : [0.01, 0.1, 1, 10, 100, 1000, 10_000].flatMap((times) =>
      [1, 2, 3, 5, 7].map((digit) => digit * times * 10 ** Math.floor(Math.log10(usual)))
    );
  const inside = stops.map((stop) => Number(stop.toPrecision(10)))
    .filter((stop) => stop > least && stop < most && (!isWhole || stop % 1 === 0));
  return [...new Set([least, usual, most, ...inside])].sort((a, b) => a - b);
}
