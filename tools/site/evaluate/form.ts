/// <reference lib="dom" />
// Where the user chooses: the files and what they are, the form of options, and the threshold.
import { OPTION_GROUPS } from "../../../lib/data/options.ts";
import { button, byId, element } from "../learner/dom.ts";
import { Field, type Offer } from "./fields.ts";
import { asModels, CONTROLS, modelsIn, type Options } from "./options.ts";
import type { Cut } from "./worker.ts";

/** Calls `take` with the files that are chosen, or dropped on the page. */
export function onFiles(take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("file");
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    if (input.files![0]) take([...input.files!]);
    input.value = ""; // or the same file, once corrected, could not be chosen again
  };
  document.ondragover = document.ondragleave = document.ondrop = (event) => {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && dataTransfer.files[0]) take([...dataTransfer.files]);
  };
}

/** Says what several files are taken for, and offers the other ways to `open` them. */
export function showRoles(options: Options, open: (options: Options) => void): void {
  const [models, { truth, ...rest }] = modelsIn(options), all = [...models, truth ?? []].flat();
  byId("roles").hidden = all.length < 2;
  if (all.length < 2) return;
  // Each file's columns were chosen for its old part, and the thresholds for the old order.
  const kept = Object.entries(rest).filter(([name]) => !CONTROLS[name].of && name !== "thresholds");
  function role(text: string, files: File[], ofTruth?: File): HTMLElement {
    const isNow = files[0] === models[0] && ofTruth === truth;
    const next = { ...asModels(files), ...Object.fromEntries(kept) };
    if (ofTruth) next.truth = ofTruth;
    return isNow
      ? element("button", { ariaCurrent: "true" }, text)
      : button(text, () => open(next));
  }
  // Beside the truth, two or more models are still compared. One is only judged.
  const [compared, beside] = models.length > 1 ? [models, truth] : [all];
  const comparisons = compared.map((old, i) => {
    const others = compared.toSpliced(i, 1);
    const name = others.length > 1 ? "the others" : `${others[0].name} (new)`;
    return role(`Compare ${old.name} (old) with ${name}`, [old, ...others], beside);
  });
  const truths = all.map((one, i) =>
    role(`${one.name} has the true classes`, all.toSpliced(i, 1), one)
  );
  const lead = element("span", {}, "What the files are:");
  byId("roles").replaceChildren(lead, ...comparisons, ...truths);
}

/** The form: two columns in view, and all else in folds. */
export class Settings {
  readonly #fields = new Map<string, Field>();
  /** Each fold says how many of its options are set. */
  readonly #badges = new Map<HTMLElement, string[]>();
  /** What is shown: the reader's guesses beside the user's choices, and what the lists offer. */
  #shown?: { values: Options; offer: Offer };

  constructor(onChange: (name: string, value: unknown) => void) {
    const fold = (title: string, names: string[], ...contents: HTMLElement[]): HTMLElement => {
      const badge = element("span"), summary = element("summary", {}, title, badge);
      this.#badges.set(badge, names);
      return element("details", { ontoggle: () => this.#fill() }, summary, ...contents);
    };
    const [plain, ...groups] = Object.entries(OPTION_GROUPS).map(([title, options]) => {
      // The threshold stands above the report, with a slider.
      const names = Object.keys(options).filter((name) => name !== "threshold")
        .flatMap((name) => name === "against" ? ["second", name] : name);
      const grid = element("div", { className: "fields" });
      for (const name of names) {
        const field = new Field(CONTROLS[name], (value) => onChange(name, value));
        this.#fields.set(name, field);
        grid.append(field.element);
      }
      return { names, grid, details: fold(title, names, grid) };
    });
    // So do the rules that choose it.
    const [rules] = groups.splice(groups.findIndex(({ names }) => names.includes("choose")), 1);
    const more = groups.map(({ details }) => details), names = groups.flatMap(({ names }) => names);
    byId("rules").append(rules.details);
    byId("settings").append(plain.grid, fold("More options", names, ...more));
  }

  /** `shown` has the reader's guesses beside what the user has `chosen`. */
  show(shown: Options, chosen: Options, offer: Offer): void {
    byId("rules").hidden = !(chosen.score || chosen.choose || chosen.chooseOn);
    for (const [badge, names] of this.#badges) {
      const set = names.filter((name) => name in chosen).length;
      badge.textContent = set > 0 ? ` (${set} set)` : "";
    }
    this.#shown = { values: shown, offer };
    this.#fill();
  }

  /** A closed fold waits until it is opened, as each of its lists may have a thousand columns. */
  #fill(): void {
    if (!this.#shown) return;
    const { values, offer } = this.#shown;
    for (const [name, field] of this.#fields) {
      if (field.element.closest("details:not([open])")) continue;
      field.show(values[name], offer(CONTROLS[name]));
    }
  }
}

/** The slider, and the box for an exact number. */
export function showThreshold(
  { threshold, stops }: Cut,
  onChange: (threshold: number) => void,
): void {
  const [slider, box] = ["slider", "threshold"].map(byId<HTMLInputElement>), max = stops.length - 1;
  const value = stops.findIndex((stop, i) => stop >= threshold || i === max);
  const text = Number.isFinite(threshold) ? String(threshold) : ""; // or nobody is flagged
  Object.assign(slider, { max, value, ariaValueText: text });
  if (box.valueAsNumber !== threshold) box.value = text;
  slider.oninput = () => {
    box.value = slider.ariaValueText = String(stops[slider.valueAsNumber]);
    onChange(box.valueAsNumber);
  };
  box.oninput = () => Number.isFinite(box.valueAsNumber) && onChange(box.valueAsNumber);
}
