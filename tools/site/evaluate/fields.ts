/// <reference lib="dom" />
// Each kind of control, as elements.
import type { Option as Control } from "../../../lib/data/options.ts";
import { element } from "../learner/dom.ts";

/** A value, and what the page calls it. */
export type Choice = [value: string, text: string];

/** What there is to choose from. */
export interface Choices {
  columns: Choice[];
  /** The columns of each further file, by its option. */
  others?: Record<string, Choice[]>;
  classes: Choice[];
}

interface Input {
  input: HTMLElement;
  /** Undefined if it is empty. */
  read(): unknown;
  write(value: unknown): void;
}

/** An input with its label and hint. */
export interface Field extends Omit<Input, "input"> {
  element: HTMLElement;
}

/** More than these are quicker to choose from a list, where Shift takes a range. */
const MOST_BOXES = 24;
/** More than these would take long to lay out, and longer to look through, so they are typed. */
const MOST_LISTED = 1200;

const INPUTS: Record<Control["kind"], (choices: Choice[]) => Input> = {
  column: oneColumn,
  class: oneOf,
  choice: oneOf,
  columns: (choices) => choices.length > MOST_BOXES ? someOf(choices) : boxes(choices),
  pairs: pairsInput,
  file: fileInput,
  list: lines,
  classes: lines,
  text: () => typed("text", String),
  number: () => typed("number", Number),
  numbers: () => typed("text", (text) => text.split(/[\s,;]+/).filter(Boolean).map(Number)),
  count: () => typed("number", Number),
  tick(): Input {
    const input = element("input", { type: "checkbox" });
    return { input, read: () => input.checked || undefined, write: (on) => input.checked = !!on };
  },
};

/** Those of the file's columns or classes that a control offers. */
export function choicesFor({ kind, of }: Control, all: Choices): Choice[] | undefined {
  if (kind.startsWith("column")) return of && all.others?.[of] || all.columns;
  return kind === "class" ? all.classes : undefined;
}

let count = 0;

export function fieldOf(control: Control, offered?: Choice[]): Field {
  const { label, kind } = control;
  const choices = [...Object.entries(control.choices ?? {}), ...offered ?? []];
  const { input, read, write } = INPUTS[kind](choices), id = input.id = `field-${count++}`;
  const hint = control.help +
    (input instanceof HTMLTextAreaElement ? " Write one on each line." : "");
  const help = element("small", { id: `${id}-hint`, className: "muted" }, hint);
  input.setAttribute("aria-describedby", help.id);
  const className = `field ${kind}`;
  const suggestions = kind === "text" && choices.length > 0 &&
    element(
      "datalist",
      { id: `${id}-list` },
      ...choices.map(([one, text]) => new Option(text, one)),
    );
  if (suggestions) input.setAttribute("list", help.appendChild(suggestions).id);
  const whole = input instanceof HTMLDivElement
    ? element("fieldset", { className }, element("legend", {}, label), input, help)
    : element("div", { className }, element("label", { htmlFor: id }, label), input, help);
  return { element: whole, read, write };
}

function typed(type: string, parse: (text: string) => unknown): Input {
  const input = element("input", { type, step: "any", autocapitalize: "off", spellcheck: false });
  return {
    input,
    read: () => input.value.trim() === "" ? undefined : parse(input.value.trim()),
    write: (value) => input.value = String(value ?? ""),
  };
}

const unlessEmpty = (list: string[]): string[] | undefined => list.length > 0 ? list : undefined;
const textsOf = (value: unknown): string[] => [value ?? []].flat().map(String);

function lines(): Input {
  const input = element("textarea", { rows: 3, autocapitalize: "off", spellcheck: false });
  return {
    input,
    read: () => unlessEmpty(input.value.split("\n").map((line) => line.trim()).filter(Boolean)),
    write: (value) => input.value = textsOf(value).join("\n"),
  };
}

function listOf(choices: Choice[]): HTMLSelectElement {
  return element("select", {}, ...choices.map(([value, text]) => new Option(text, value)));
}

function oneOf(choices: Choice[]): Input {
  if (choices.length === 0 || choices.length > MOST_LISTED) return typed("text", String);
  const input = listOf([["", "(none)"], ...choices]);
  return {
    input,
    read: () => input.value || undefined,
    write(value): void {
      const text = input.value = String(value ?? "");
      if (input.selectedIndex < 0) input.add(new Option(text, text, false, true));
    },
  };
}

/** A column from the list, or a path into one, which is typed. */
function oneColumn(choices: Choice[]): Input {
  const field = oneOf(choices), { input } = field;
  if (!(input instanceof HTMLSelectElement)) return field;
  const path = input.appendChild(new Option("A path into a list or JSON…", ""));
  let last: unknown;
  // This runs before the form hears of the change.
  input.onchange = () => {
    const question = "Type the path, such as reply.label or choices.0.message.content";
    if (path.selected) field.write(prompt(question)?.trim() || last);
    last = field.read();
  };
  return { ...field, write: (value) => field.write(last = value) };
}

function someOf(choices: Choice[]): Input {
  if (choices.length > MOST_LISTED) return lines();
  const input = Object.assign(listOf(choices), { multiple: true, size: 8 });
  return {
    input,
    read: () => unlessEmpty(Array.from(input.selectedOptions, ({ value }) => value)),
    write(value): void {
      const chosen = new Set(textsOf(value));
      for (const option of input.options) option.selected = chosen.has(option.value);
    },
  };
}

function boxes(choices: Choice[]): Input {
  const all = choices.map(([value]) => element("input", { type: "checkbox", value }));
  return {
    input: element("div", {}, ...all.map((box, i) => element("label", {}, box, choices[i][1]))),
    read: () => unlessEmpty(all.filter(({ checked }) => checked).map(({ value }) => value)),
    write: (value) => all.forEach((box) => box.checked = textsOf(value).includes(box.value)),
  };
}

/** Rows of "this means that", with an empty one at the end. */
function pairsInput(): Input {
  const input = element("div");
  const rows = (): HTMLInputElement[][] =>
    Array.from(input.children, (row) => [...row.querySelectorAll("input")]);
  function add(from = "", to = ""): void {
    const [left, right] = [[from, "Other name"], [to, "Class"]].map(([value, placeholder]) =>
      element("input", {
        type: "text",
        value,
        placeholder,
        ariaLabel: placeholder,
        autocapitalize: "off",
      })
    );
    input.append(element("div", { className: "pair" }, left, "means", right));
  }
  function read(): object | undefined {
    const pairs = rows().map((row) => row.map(({ value }) => value.trim()))
      .filter((pair) => pair.every(Boolean));
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  }
  input.oninput = () => {
    for (const [from, to] of rows()) [from.required, to.required] = [!!to.value, !!from.value];
    if (rows().at(-1)!.some(({ value }) => value)) add();
  };
  add();
  return {
    input,
    read,
    write(value): void {
      if (JSON.stringify(value) === JSON.stringify(read())) return;
      input.replaceChildren();
      for (const pair of [...Object.entries(value ?? {}), []]) add(...pair);
    },
  };
}

/** A file, which unlike the browser's own input can be set and taken away. */
function fileInput(): Input {
  let file: File | undefined;
  const picker = element("input", { type: "file", hidden: true });
  const choose = element("button", { type: "button", onclick: () => picker.click() });
  const remove = element("button", { type: "button" }, "Remove");
  function write(value: unknown): void {
    file = value as File | undefined;
    choose.textContent = file?.name ?? "Choose a file";
    remove.hidden = !file;
    picker.value = "";
  }
  picker.onchange = () => write(picker.files![0]);
  remove.onclick = () => {
    choose.focus();
    picker.dispatchEvent(new Event("change", { bubbles: true }));
  };
  return { input: element("div", {}, choose, remove, picker), read: () => file, write };
}
