/// <reference lib="dom" />
// Each kind of control, as elements. An input is made with its value, and replaced to show another.
import type { Option as Control } from "../../../lib/data/options.ts";
import { button, element } from "../learner/dom.ts";
import { isSame } from "./options.ts";

/** A value, and what the page calls it. */
export type Choice = [value: string, text: string];

/** Those of the file's columns or classes that a control offers. */
export type Offer = (control: Control) => Choice[];

/** An element, and how to read it. That gives undefined if it is empty. */
type Input = [element: HTMLElement, read: () => unknown];

/** More than these are quicker to choose from a list, where Shift takes a range. */
const MOST_BOXES = 24;
/** More than these would take long to lay out, and longer to look through, so they are typed. */
const MOST_LISTED = 1200;

const VERBATIM = { autocapitalize: "off", spellcheck: false };

const INPUTS: Record<Control["kind"], (value: unknown, choices: Choice[]) => Input> = {
  column: (value, choices) => oneOf(value, choices, "A path into a list or JSON…"),
  class: oneOf,
  choice: oneOf,
  columns: someOf,
  pairs: pairsInput,
  file: fileInput,
  list: lines,
  classes: lines,
  text: (value) => typed(value, "text", String),
  number: (value) => typed(value, "number", Number),
  count: (value) => typed(value, "number", Number),
  numbers: (value) => typed(value, "text", (text) => text.match(/[^\s,;]+/g)?.map(Number)),
  tick(value): Input {
    const input = element("input", { type: "checkbox", checked: !!value });
    return [input, () => input.checked || undefined];
  },
};

let count = 0;

/** An input with its label and hint. */
export class Field {
  element: HTMLElement = element("div");
  value: unknown;
  #choices?: Choice[];

  constructor(private control: Control, private onChange: (value: unknown) => void) {}

  /** Leaves the input alone unless it has to change, as the user may be typing in it. */
  show(value: unknown, offered: Choice[]): void {
    const { label, kind, help, choices: own = {} } = this.control, id = `field-${count++}`;
    const all = [...Object.entries(own), ...offered], choices = all.length > MOST_LISTED ? [] : all;
    if (isSame(value, this.value) && isSame(choices, this.#choices)) return;
    this.value = value;
    this.#choices = choices;

    const [input, read] = INPUTS[kind](value, choices);
    const more = input instanceof HTMLTextAreaElement ? " Write one on each line." : "";
    const hint = element("small", { id: `${id}-hint`, className: "muted" }, help, more);
    input.id = id;
    input.setAttribute("aria-describedby", hint.id);
    if (kind === "text" && choices.length > 0) {
      hint.append(element("datalist", { id: `${id}-list` }, ...optionsOf(choices, value)));
      input.setAttribute("list", `${id}-list`);
    }
    const onchange = (): void => this.onChange(this.value = read());
    const whole = { className: `field ${kind}`, onchange }, old = this.element;
    this.element = input instanceof HTMLDivElement
      ? element("fieldset", whole, element("legend", {}, label), input, hint)
      : element("div", whole, element("label", { htmlFor: id }, label), input, hint);
    const hadFocus = old.contains(document.activeElement);
    old.onchange = null; // which Chrome would call as it takes a half-typed input away
    old.replaceWith(this.element);
    if (hadFocus) this.element.querySelector<HTMLElement>("select, input, textarea")?.focus();
  }
}

const unlessEmpty = (list: string[]): string[] | undefined => list.length > 0 ? list : undefined;
const textsOf = (value: unknown): string[] => [value ?? []].flat().map(String);

function optionsOf(choices: Choice[], value: unknown): HTMLOptionElement[] {
  const chosen = new Set(textsOf(value));
  return choices.map(([one, text]) => new Option(text, one, false, chosen.has(one)));
}

function typed(value: unknown, type: string, parse: (text: string) => unknown): Input {
  const input = element("input", { type, step: "any", value: String(value ?? ""), ...VERBATIM });
  return [input, () => input.value.trim() === "" ? undefined : parse(input.value.trim())];
}

function lines(value: unknown): Input {
  const input = element("textarea", { rows: 3, value: textsOf(value).join("\n"), ...VERBATIM });
  return [input, () => unlessEmpty(input.value.split("\n").flatMap((line) => line.trim() || []))];
}

/** One from a list. With `pathEntry`, the list ends in an entry that asks for a path instead. */
function oneOf(value: unknown, choices: Choice[], pathEntry?: string): Input {
  if (choices.length === 0) return typed(value, "text", String);
  const path = pathEntry === undefined ? undefined : new Option(pathEntry);
  const input = element("select", {}, ...optionsOf([["", "(none)"], ...choices], ""), path);
  function choose(one: unknown): void {
    const text = input.value = String(value = one ?? "");
    if (input.selectedIndex < 0) input.add(new Option(text, text, false, true));
  }
  choose(value);
  // This runs before the field hears of the change.
  input.onchange = () => {
    const question = "Type the path, such as reply.label or choices.0.message.content";
    choose(path?.selected ? prompt(question)?.trim() || value : input.value);
  };
  return [input, () => value || undefined];
}

function someOf(value: unknown, choices: Choice[]): Input {
  if (choices.length === 0) return lines(value);
  const boxes = (): HTMLElement[] =>
    choices.map(([one, text]) => {
      const box = { type: "checkbox", value: one, checked: textsOf(value).includes(one) };
      return element("label", {}, element("input", box), text);
    });
  const input = choices.length > MOST_BOXES
    ? element("select", { multiple: true, size: 8 }, ...optionsOf(choices, value))
    : element("div", {}, ...boxes());
  const chosen = (): Iterable<HTMLInputElement> => input.querySelectorAll(":checked");
  return [input, () => unlessEmpty(Array.from(chosen(), ({ value }) => value))];
}

/** Rows of "this means that", with an empty one at the end. */
function pairsInput(value: unknown): Input {
  const input = element("div"), rows: HTMLInputElement[][] = [];
  const side = (value: string, placeholder: string): HTMLInputElement =>
    element("input", { type: "text", value, placeholder, ariaLabel: placeholder, ...VERBATIM });
  function add(from = "", to = ""): void {
    const [left, right] = [side(from, "Other name"), side(to, "Class")];
    rows.push([left, right]);
    input.append(element("div", { className: "pair" }, left, "means", right));
  }
  function read(): object | undefined {
    const texts = rows.map((row) => row.map(({ value }) => value.trim()));
    const pairs = texts.filter((pair) => pair.every(Boolean));
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  }
  input.oninput = () => {
    for (const [from, to] of rows) [from.required, to.required] = [!!to.value, !!from.value];
    if (rows.at(-1)!.some(({ value }) => value)) add();
  };
  for (const pair of [...Object.entries(value ?? {}), []]) add(...pair);
  return [input, read];
}

/** A file, which unlike the browser's own input can be set and taken away. */
function fileInput(value: unknown): Input {
  const picker = element("input", { type: "file", hidden: true });
  const choose = button("", () => picker.click());
  const remove = button("Remove", () => {
    choose.focus();
    picker.dispatchEvent(new Event("change", { bubbles: true }));
  });
  function take(file?: File): void {
    value = file;
    choose.textContent = file?.name ?? "Choose a file";
    remove.hidden = !file;
    picker.value = "";
  }
  take(value as File | undefined);
  picker.onchange = () => take(picker.files![0]);
  return [element("div", {}, choose, remove, picker), () => value];
}
