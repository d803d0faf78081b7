/// <reference lib="dom" />
// Brings the explorers to life. It runs in the page: `deno task bundle` turns it into _bundle.ts.
import { ACROSS, grey, type Html, markup } from "../../display/html.ts";
import { ConfusionMatrix } from "../../metrics/01_matrix.ts";
import { type AveragesInput, averagesPanel, layout, RATES } from "./averages.ts";
import { CALIBRATION } from "./calibration.ts";
import { GROUPS } from "./groups.ts";
import type { Explorer } from "./parts.ts";
import { SCREENING } from "./screening.ts";
import { STRIP, THRESHOLD } from "./threshold.ts";

/**
 * Calls `mount` on each explorer of this name that is still a picture. They are sought in the whole
 * page, since VS Code runs a copy of an output's script in another place than the original.
 */
function mountEach<Input>(name: string, mount: (root: HTMLElement, input: Input) => void): void {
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

function partOf(root: HTMLElement, role: string): HTMLElement {
  return root.querySelector(`[data-role="${role}"]`)!;
}

/** Gives each such explorer its sliders and, under them, the panel for their values. */
function mountSliders<Input>({ name, sliders, written, panel }: Explorer<Input>): void {
  mountEach(name, (root, input: Input) => {
    const labels = sliders(input).map(({ name, min, max, step, value }) =>
      markup`<label style="display:flex;align-items:center;gap:10px;margin:4px 0;max-width:520px"><span
      style="flex:0 0 8em">${name}</span><input type="range" min="${min}" max="${max}" step="${step}"
      value="${value}" style="flex:1 1 0;min-width:60px"><b style="flex:0 0 3.4em"></b></label>`
    );
    root.innerHTML = markup`${labels}<div data-role="samples" style="max-width:${STRIP.widest}px;
      cursor:ew-resize;touch-action:pan-y;user-select:none"></div><div data-role="results"></div>`
      .markup;
    const controls = [...root.querySelectorAll("input")];
    const update = (): void => {
      const values = controls.map((control) => control.valueAsNumber);
      const { strip, body, text, spoken = text.replaceAll("\n", " ") } = panel(input, values);
      partOf(root, "samples").innerHTML = strip?.markup ?? "";
      partOf(root, "results").innerHTML = body.markup;
      controls.forEach((control, i) => {
        control.nextElementSibling!.textContent = written?.(values[i]) ?? values[i].toFixed(2);
        control.setAttribute("aria-valuetext", spoken);
      });
    };
    for (const control of controls) control.addEventListener("input", update);
    followDrags(partOf(root, "samples"), controls[0], update);
    update();
  });
}

function followDrags(strip: HTMLElement, slider: HTMLInputElement, update: () => void): void {
  const follow = (event: PointerEvent): void => {
    if (!strip.hasPointerCapture(event.pointerId)) return;
    const { left, width } = strip.getBoundingClientRect();
    const percent = 100 * (event.clientX - left) / width;
    slider.valueAsNumber = (percent - STRIP.margin) / (100 - 2 * STRIP.margin);
    update();
  };
  strip.addEventListener("pointerdown", (event) => {
    strip.setPointerCapture(event.pointerId);
    follow(event);
  });
  strip.addEventListener("pointermove", follow);
  // So that the arrow keys fine-tune what the mouse began.
  strip.addEventListener("pointerup", () => slider.focus({ preventScroll: true }));
}

mountSliders(THRESHOLD);
mountSliders(CALIBRATION);
mountSliders(GROUPS);
mountSliders(SCREENING);

const LARGEST_COUNT = 999_999;
const FIELD = "box-sizing:border-box;width:100%;padding:2px 0 2px 2px;font:inherit;color:inherit;" +
  `background:transparent;border:1px solid ${grey(0.6)}`;

mountEach("averages", (root, { counts, labels }: AveragesInput): void => {
  const field = (i: number, j: number): Html =>
    markup`<input type="number" min="0" max="${LARGEST_COUNT}" value="${counts[i][j]}"
      aria-label="actual ${labels[i]}, predicted ${labels[j]}" style="${FIELD}">`;
  const options = [...RATES.keys()].map((name) => markup`<option>${name}</option>`);
  const controls = markup`<div style="${ACROSS};align-items:center;gap:8px 24px;
    margin:4px 0 8px"><label>Metric <select style="font:inherit">${options}</select></label><label
    style="display:flex;align-items:center;gap:10px;flex:0 1 420px;min-width:0">Imbalance
    <input type="range" min="1" max="30" value="1" style="flex:1 1 0;min-width:60px"> <span
    data-role="factor" style="flex:0 0 5.5em;white-space:nowrap"></span></label></div>`;
  root.innerHTML = `${controls}${layout(labels, field)}`;

  const fields = [...root.querySelectorAll<HTMLInputElement>('input[type="number"]')];
  const slider = root.querySelector<HTMLInputElement>('input[type="range"]')!;
  const select = root.querySelector("select")!;
  const averages = partOf(root, "averages"), classes = partOf(root, "classes");
  const size = labels.length;
  // The first row at an imbalance of 1. Unrounded, so that sliding back restores it.
  const firstRow = [...counts[0]];

  const update = (): void => {
    partOf(root, "factor").textContent = `${labels[0]} × ${slider.value}`;
    const bad = fields.find((field) => field.value === "" || !field.validity.valid);
    const values = fields.map((field) => field.valueAsNumber);
    classes.innerHTML = "";
    if (bad) {
      const wanted = `a whole number from 0 to ${LARGEST_COUNT}`;
      averages.textContent = `The cell "${bad.getAttribute("aria-label")}" needs ${wanted}.`;
    } else if (values.every((value) => value === 0)) {
      averages.textContent = "There is nothing to count. Put a number above 0 in a cell.";
    } else {
      const rows = labels.map((_, i) => values.slice(i * size, (i + 1) * size));
      const panel = averagesPanel(ConfusionMatrix.fromCounts(rows, { labels }), select.value);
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
