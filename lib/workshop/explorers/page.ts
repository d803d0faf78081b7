/// <reference lib="dom" />
// Brings the explorers to life. It runs in the page: `deno task bundle` turns it into _bundle.ts.
import { drawing } from "../../display/drawing.ts";
import { ACROSS, grey, type Html, markup } from "../../display/html.ts";
import { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { fixed } from "../../text/format.ts";
import { type AveragesInput, averagesPanel, layout, matrixTable, RATES } from "./averages.ts";
import { type CalibrationInput, calibrationPanel } from "./calibration.ts";
import { type GroupsInput, groupsPanel } from "./groups.ts";
import { type ScreeningInput, screeningPanel } from "./screening.ts";
import { STRIP, type ThresholdInput, thresholdPanel } from "./threshold.ts";

/**
 * Calls `mount` on each explorer of this name that is still a picture. They are sought in the whole
 * page, since VS Code runs a copy of an output's script in another place than the original.
 */
function mountEach<Input>(
  name: string,
  mount: (root: HTMLElement, input: Input) => void,
): void {
  for (const root of document.querySelectorAll<HTMLElement>(`[data-explorer="${name}"]`)) {
    // A property and no attribute, which a copy of the HTML would keep without the listeners.
    if ("isLive" in root) continue;
    Object.assign(root, { isLive: true });
    mount(root, JSON.parse(root.dataset.input!));
    for (const control of root.querySelectorAll<HTMLElement>("input, select")) {
      // After Back, a browser would put the old values in, and tell no listener.
      control.setAttribute("autocomplete", "off");
      shareKeys(control);
    }
  }
}

/**
 * JupyterLab takes arrows and digits for itself, unless the focused element has an attribute that
 * turns off all its shortcuts. So that is set key by key, before JupyterLab sees the event.
 */
function shareKeys(control: HTMLElement): void {
  const decide = ({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): void => {
    const runsCell = key === "Enter" && (shiftKey || ctrlKey || metaKey || altKey);
    // Undo and redo belong to the field. JupyterLab's would change the cell's code.
    const isCommand = (ctrlKey || metaKey) && !/^[zy]$/i.test(key);
    control.toggleAttribute("data-lm-suppress-shortcuts", !(runsCell || isCommand));
    // While a text field has the focus, JupyterLab runs no cell.
    if (runsCell) control.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
  };
  // JupyterLab would also cancel the browser's own undo.
  control.addEventListener("beforeinput", (event) => event.stopImmediatePropagation());
  control.addEventListener("focus", () => addEventListener("keydown", decide, true));
  control.addEventListener("blur", () => removeEventListener("keydown", decide, true));
}

/** A labelled range input. */
interface Slider {
  name: string;
  min: number;
  max: number;
  step: number;
  value: number;
}

/** Fills `root` with sliders and, under them, whatever `draw` makes of their values. */
function mountSliders(
  root: HTMLElement,
  sliders: Slider[],
  draw: (values: number[]) => { body: Html; text: string },
  written = (value: number): string => value.toFixed(2),
): void {
  root.innerHTML =
    markup`${
      sliders.map(({ name, min, max, step, value }) =>
        markup`<label style="display:flex;align-items:center;gap:10px;margin:4px 0;max-width:520px"><span
      style="flex:0 0 8em">${name}</span><input type="range" min="${min}" max="${max}" step="${step}"
      value="${value}" style="flex:1 1 0;min-width:60px"><b style="flex:0 0 3.4em"></b></label>`
      )
    }<div data-role="results"></div>`.markup;
  const inputs = [...root.querySelectorAll("input")];
  const update = (): void => {
    const { body, text } = draw(inputs.map((input) => input.valueAsNumber));
    root.querySelector('[data-role="results"]')!.innerHTML = body.markup;
    for (const input of inputs) {
      input.nextElementSibling!.textContent = written(input.valueAsNumber);
      input.setAttribute("aria-valuetext", text.replaceAll("\n", " "));
    }
  };
  for (const input of inputs) input.addEventListener("input", update);
  update();
}

const LARGEST_COUNT = 999_999;
const FIELD = "box-sizing:border-box;width:100%;padding:2px 0 2px 2px;font:inherit;color:inherit;" +
  `background:transparent;border:1px solid ${grey(0.6)}`;

mountEach("averages", (root, { counts, labels }: AveragesInput): void => {
  const matrix = matrixTable(
    labels,
    (i, j) =>
      markup`<input type="number" min="0" max="${LARGEST_COUNT}" value="${counts[i][j]}"
      aria-label="actual ${labels[i]}, predicted ${labels[j]}" style="${FIELD}">`,
  );
  root.innerHTML =
    markup`<div style="${ACROSS};align-items:center;gap:8px 24px;margin:4px 0 8px"><label>Metric
    <select style="font:inherit">${
      [...RATES.keys()].map((name) => markup`<option>${name}</option>`)
    }</select></label><label style="display:flex;align-items:center;gap:10px;flex:0 1 420px;min-width:0">Imbalance
    <input type="range" min="1" max="30" value="1" style="flex:1 1 0;min-width:60px"> <span
    data-role="factor" style="flex:0 0 5.5em;white-space:nowrap"></span></label></div>${
      layout("", matrix, "")
    }`.markup;

  const fields = [...root.querySelectorAll<HTMLInputElement>('input[type="number"]')];
  const slider = root.querySelector<HTMLInputElement>('input[type="range"]')!;
  const select = root.querySelector("select")!;
  const averages = root.querySelector('[data-role="averages"]')!;
  const classes = root.querySelector('[data-role="classes"]')!;
  const size = labels.length;
  // The first row at an imbalance of 1. Unrounded, so that sliding back restores it.
  const firstRow = [...counts[0]];

  const update = (): void => {
    root.querySelector('[data-role="factor"]')!.textContent = `${labels[0]} × ${slider.value}`;
    const bad = fields.find((field) => field.value === "" || !field.validity.valid);
    const values = fields.map((field) => field.valueAsNumber);
    classes.innerHTML = "";
    if (bad) {
      averages.textContent =
        `The cell "${bad.getAttribute("aria-label")}" needs a whole number from 0 to ` +
        `${LARGEST_COUNT}.`;
    } else if (values.every((value) => value === 0)) {
      averages.textContent = "There is nothing to count. Put a number above 0 in a cell.";
    } else {
      const rows = labels.map((_, i) => values.slice(i * size, (i + 1) * size));
      const cm = ConfusionMatrix.fromCounts(rows, { labels });
      const panel = averagesPanel(cm, select.value);
      averages.innerHTML = panel.averages.markup;
      classes.innerHTML = panel.classes.markup;
    }
  };
  slider.addEventListener("input", () => {
    firstRow.forEach((count, j) => {
      fields[j].valueAsNumber = Math.min(LARGEST_COUNT, Math.round(count * slider.valueAsNumber));
    });
    update();
  });
  fields.forEach((field, i) =>
    field.addEventListener("input", () => {
      if (i < size && field.valueAsNumber >= 0) {
        firstRow[i] = field.valueAsNumber / slider.valueAsNumber;
      }
      update();
    })
  );
  select.addEventListener("change", update);
  update();
});

mountEach("threshold", (root, input: ThresholdInput): void => {
  root.innerHTML = markup`<label style="display:flex;align-items:center;gap:10px;margin:4px 0">
    Threshold <input type="range" min="0" max="1" step="0.01" value="0.5" style="width:300px;max-width:50%">
    <b data-value="threshold"></b></label><div data-role="samples" style="max-width:${STRIP.widest}px;
    cursor:ew-resize;touch-action:pan-y;user-select:none"></div><div data-role="results"></div>`
    .markup;
  const slider = root.querySelector("input")!;
  const strip = root.querySelector<HTMLElement>('[data-role="samples"]')!;
  const drawAt = thresholdPanel(input, drawing);

  const update = (): void => {
    const { samples, results, text } = drawAt(slider.valueAsNumber);
    strip.innerHTML = samples.markup;
    root.querySelector('[data-role="results"]')!.innerHTML = results.markup;
    root.querySelector('[data-value="threshold"]')!.textContent = fixed(slider.valueAsNumber, 2);
    slider.setAttribute(
      "aria-valuetext",
      text.split("\n").filter((line) => /^(Thr|prec|rec)/.test(line)).join(". "),
    );
  };
  const dragTo = (event: PointerEvent): void => {
    const { left, width } = strip.getBoundingClientRect();
    const percent = 100 * (event.clientX - left) / width;
    slider.valueAsNumber = (percent - STRIP.margin) / (100 - 2 * STRIP.margin);
    update();
  };
  slider.addEventListener("input", update);
  strip.addEventListener("pointerdown", (event) => {
    strip.setPointerCapture(event.pointerId);
    dragTo(event);
  });
  strip.addEventListener("pointermove", (event) => {
    if (strip.hasPointerCapture(event.pointerId)) dragTo(event);
  });
  // So that the arrow keys fine-tune what the mouse began.
  strip.addEventListener("pointerup", () => slider.focus({ preventScroll: true }));
  update();
});

mountEach("calibration", (root, input: CalibrationInput): void => {
  mountSliders(root, [
    { name: "Boldness", min: 0.1, max: 4, step: 0.1, value: 1 },
    { name: "Lean", min: -3, max: 3, step: 0.1, value: 0 },
  ], (values) => calibrationPanel(input, values, drawing));
});

mountEach("groups", (root, input: GroupsInput): void => {
  // Short of 1, where nobody is flagged and precision is 0/0.
  const sliders = Object.keys(input.baseRates)
    .map((group) => ({ name: `${group} threshold`, min: 0, max: 0.95, step: 0.01, value: 0.5 }));
  mountSliders(root, sliders, (thresholds) => groupsPanel(input, thresholds, drawing));
});

mountEach("screening", (root, input: ScreeningInput): void => {
  const sliders = Object.values(input).map((value, i) => ({
    name: ["Prevalence", "Sensitivity", "Specificity"][i],
    min: 0,
    // Most happens where the illness is rare, so its slider has finer steps.
    max: i === 0 && value <= 50 ? 50 : 100,
    step: i === 0 || value % 1 !== 0 ? 0.1 : 1,
    value,
  }));
  mountSliders(root, sliders, (values) => screeningPanel(values, drawing), (value) => `${value}%`);
});
