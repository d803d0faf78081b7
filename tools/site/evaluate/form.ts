/// <reference lib="dom" />
// Where the user chooses: the preview of the file, the form under it, and the threshold.
import type { Preview } from "../../../lib/data/predictions/preview.ts";
import { byId, element } from "../learner/dom.ts";
import { type Choice, type Choices, choicesFor, type Field, fieldOf } from "./fields.ts";
import { CONTROLS, FORM, isSame } from "./options.ts";
import type { Judged } from "./worker.ts";

const MOST_SHOWN = 40;

/** Each column by its name, or by its number where the name would not tell which it is. */
export function columnChoices({ columns }: Preview): Choice[] {
  const copies = Map.groupBy(columns, (name) => name);
  return columns.map((name, i) =>
    name !== "" && copies.get(name)!.length === 1
      ? [name, name]
      : [String(i + 1), `${name} (column ${i + 1})`.trim()]
  );
}

/** Up to four columns that say most about a mistake: words, such as a prompt, before ids and times. */
export function tellingColumns(preview: Preview, used: unknown[]): string[] {
  const wordiness = (column: number): number =>
    preview.rows.flatMap((row) =>
      row[column]?.match(/(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/gu) ?? []
    ).join("").length;
  return columnChoices(preview).map(([name], column) => ({ name, words: wordiness(column) }))
    .filter(({ name }) => !used.includes(name))
    .sort((a, b) => b.words - a.words).slice(0, 4).map(({ name }) => name);
}

/** The first rows of a file, with the part that each column plays in `options`. */
export function previewTable(preview: Preview, options: object, file?: string): HTMLElement {
  const { rows } = preview, columns = columnChoices(preview);
  const shown = columns.slice(0, rows[0]?.length ?? MOST_SHOWN);
  const parts = shown.map(([value]) =>
    Object.entries(options)
      .filter(([name, given]) =>
        name !== "show" && CONTROLS[name].kind.startsWith("column") &&
        [given].flat().includes(value)
      )
      .map(([name]) => CONTROLS[name].label).join(", ")
  );
  const marked = (i: number): { className: string } => ({ className: parts[i] && "used" });
  const headings = shown.map(([, text], i) =>
    element("th", { scope: "col", ...marked(i) }, element("small", {}, parts[i]), text)
  );
  const lines = rows.map((row) =>
    element("tr", {}, ...row.map((cell, i) => element("td", marked(i), cell)))
  );
  const caption = (rows.length > 0 ? "The first rows" : "The header") +
    (file ? ` of ${file}` : "") +
    (shown.length < columns.length ? `, in ${shown.length} of the ${columns.length} columns` : "");
  return element(
    "table",
    {},
    element("caption", { className: "muted" }, caption),
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...lines),
  );
}

interface Fold {
  names: string[];
  details: HTMLDetailsElement;
  badge: HTMLElement;
  fields: HTMLElement;
}

/** The form: two columns in view, and all else in folds that are filled when they are opened. */
export class Settings {
  readonly #made = new Map<string, { field: Field; offered?: Choice[]; value: unknown }>();
  readonly #plain = element("div", { className: "fields" });
  readonly #more: Fold;
  readonly #folds: Fold[];
  #last?: [shown: object, chosen: object, choices: Choices];

  constructor(root: HTMLElement, private onChange: (name: string, value: unknown) => void) {
    this.#folds = FORM.slice(1).map(([title, names]) => this.#fold(title, names));
    // The rules for a threshold stand by its slider.
    const rules = this.#folds.find(({ names }) => names.includes("choose"))!;
    const others = this.#folds.filter((fold) => fold !== rules);
    this.#more = this.#fold("More options", others.flatMap(({ names }) => names));
    this.#more.fields.replaceWith(...others.map(({ details }) => details));
    byId("rules").append(rules.details);
    root.append(this.#plain, this.#more.details);
  }

  /** `shown` has the reader's guesses beside what the user has `chosen`. */
  show(shown: object, chosen: object, choices: Choices): void {
    this.#last = [shown, chosen, choices];
    byId("rules").hidden = !("score" in chosen || "choose" in chosen || "chooseOn" in chosen);
    for (const { names, badge } of [this.#more, ...this.#folds]) {
      const set = names.filter((name) => name in chosen).length;
      badge.textContent = set > 0 ? ` (${set} set)` : "";
    }
    const open = this.#folds.filter(({ details }) => details.open);
    for (const { names, fields } of [{ names: FORM[0][1], fields: this.#plain }, ...open]) {
      for (const name of names) this.#update(name, fields, Reflect.get(shown, name), choices);
    }
  }

  #fold(title: string, names: string[]): Fold {
    const fields = element("div", { className: "fields" }), badge = element("span");
    const details = element("details", {}, element("summary", {}, title, badge), fields);
    details.ontoggle = () => this.#last && this.show(...this.#last);
    return { names, details, badge, fields };
  }

  /** Leaves a field alone unless it has to change, as the user may be typing in it. */
  #update(name: string, parent: HTMLElement, value: unknown, choices: Choices): void {
    const old = this.#made.get(name), offered = choicesFor(CONTROLS[name], choices);
    if (old && old.offered === offered) {
      if (!isSame(old.value, value)) old.field.write(old.value = value);
      return;
    }
    const field = fieldOf(CONTROLS[name], offered), made = { field, offered, value };
    field.write(value);
    field.element.onchange = () => this.onChange(name, made.value = field.read());
    const hadFocus = old?.field.element.contains(document.activeElement);
    if (old) old.field.element.replaceWith(field.element);
    else parent.append(field.element);
    if (hadFocus) field.element.querySelector<HTMLElement>("select, input")?.focus();
    this.#made.set(name, made);
  }
}

/** The slider, and the box for an exact number. */
export class Threshold {
  readonly #slider = byId<HTMLInputElement>("slider");
  readonly #box = byId<HTMLInputElement>("threshold");
  #stops: number[] = [];

  constructor(onChange: (threshold: number) => void) {
    this.#slider.oninput = () => {
      const threshold = this.#stops[this.#slider.valueAsNumber];
      this.#box.value = this.#slider.ariaValueText = String(threshold);
      onChange(threshold);
    };
    this.#box.oninput = () => {
      if (Number.isFinite(this.#box.valueAsNumber)) onChange(this.#box.valueAsNumber);
    };
  }

  /** An answer that is not the last must not pull the slider back. */
  show(cut: Judged["cut"], isLast: boolean): void {
    byId("cut").hidden = !cut;
    if (!cut) return;
    byId("outcome").textContent = cut.outcome;
    if (!isLast) return;
    const { threshold, stops } = cut, max = stops.length - 1;
    const value = stops.findIndex((stop, i) => stop >= threshold || i === max);
    const text = Number.isFinite(threshold) ? String(threshold) : ""; // or nobody is flagged
    this.#stops = stops;
    Object.assign(this.#slider, { max, value, ariaValueText: text });
    if (this.#box.valueAsNumber !== threshold) this.#box.value = text;
  }
}
