// The slider, field or list that stands for one setting.
import type { Input } from "../../../lib/workshop/settings.ts";
import { byId, type Child, element } from "./dom.ts";
import type { Entry, Plain } from "./entries.ts";
import { inWords, readNumber } from "./typed.ts";

/** The file that the settings name, with its columns or the reader's refusal. */
export interface Table {
  path?: Plain;
  columns?: string[];
  refusal?: string;
}

export interface Control {
  dom: HTMLElement;
  /** What stands before it. */
  lead?: Child;
  help?: string;
  /** What the learner has entered. */
  read?(): Plain;
  show(value: Plain | undefined, table: Table): void;
  faultOf?(value: Plain | undefined, table: Table): string | false | undefined;
}

export function controlOf({ name, input, value: usual }: Entry): Control {
  if (input === "file") return fileControl();
  if (input === "column") return columnControl(usual !== "");
  if (input === "columns") return columnsControl(name, `${usual}` !== "");
  if (typeof usual === "number") return numberControl(name, usual, input);
  if (typeof usual === "boolean") {
    const dom = element("input", { type: "checkbox" });
    return { dom, read: () => dom.checked, show: (value) => dom.checked = value === true };
  }
  const dom = element("input", { type: "text" });
  const show: Control["show"] = (value = "") => dom.value = [value].flat().join(", ");
  if (!Array.isArray(usual)) return { dom, read: () => dom.value, show };
  const read = (): Plain =>
    dom.value.split(/[,;]/).map((one) => one.trim()).filter(Boolean)
      .map((one) => typeof usual[0] === "number" ? numberIn(one) : one);
  return { dom, read, show, help: "Put a comma between the items." };
}

function fileControl(): Control {
  const [dom, lead] = [element("input", { type: "file" }), element("b")];
  // The page's own chooser stores the file, and then offers it to the form.
  dom.onchange = () =>
    Object.assign(byId("add-file"), { files: dom.files }).dispatchEvent(new Event("change"));
  return {
    dom,
    lead,
    help: "Choose a file, or drop one anywhere on the page. It stays in this browser.",
    show: (path) => lead.textContent = `${path}`.split("/").at(-1)!,
    faultOf: (_, { refusal }) => refusal,
  };
}

function columnControl(isNeeded: boolean): Control {
  const dom = element("select");
  return {
    dom,
    read: () => dom.value,
    show(value, { columns = [`${value}`] }): void {
      const option = (one: string): Node => new Option(one || "(none)", one, false, one === value);
      dom.replaceChildren(...[...new Set(["", ...columns])].map(option));
    },
    faultOf: (value) => isNeeded && value === "" && "choose a column.",
  };
}

function columnsControl(name: string, isNeeded: boolean): Control {
  const dom = element("div", { className: "ticks" });
  return {
    dom,
    read: () => [...dom.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value),
    show(values = [], { columns }): void {
      const chosen = [values].flat().map(String);
      dom.replaceChildren(...(columns ?? chosen).map((value) => {
        const tick = { type: "checkbox", name, value, checked: chosen.includes(value) };
        return element("label", {}, element("input", tick), value);
      }));
    },
    faultOf: (value) => isNeeded && `${value}` === "" && "choose at least one column.",
  };
}

function numberControl(name: string, usual: number, limits?: Exclude<Input, string>): Control {
  const { least = -Infinity, most = Infinity, isWhole = false } = limits ?? {};
  const range = `${isWhole ? "whole number" : "number"} from ${least} to ${most}.`;
  const advice = `type a ${limits ? range : "number."}`;
  const fits = (value: number): boolean =>
    value >= least && value <= most && (!isWhole || value % 1 === 0);
  const dom = element("input", { type: "text", inputMode: least >= 0 ? "decimal" : "text" });
  if (limits) Object.assign(dom, { min: least, max: most });

  // The size of a seed means nothing, so it gets no slider.
  const inside = most < 1e9 ? stopsOf(least, usual, most, isWhole).filter(fits) : undefined;
  const stops = [...new Set([least, usual, most, ...inside ?? []])].sort((a, b) => a - b);
  const slider = element("input", { type: "range", max: String(stops.length - 1) });
  slider.ariaLabel = `${inWords(name)} slider`;
  slider.oninput = () => dom.value = String(stops[slider.valueAsNumber]);

  /** Also moves the slider to the nearest stop. */
  function read(): Plain {
    const value = numberIn(dom.value);
    const distances = stops.map((stop) => Math.abs(stop - Number(value)));
    slider.value = String(distances.indexOf(Math.min(...distances)));
    slider.setAttribute("aria-valuetext", dom.value);
    return value;
  }
  function show(value: Plain = ""): void {
    dom.value = String(value);
    read();
  }
  function faultOf(value?: Plain): string | false {
    if (typeof value !== "string") return typeof value === "number" && !fits(value) && advice;
    // Digits can be unclear, as in 1,500. Other text gets no examples that the setting would refuse.
    return /\d/.test(value) && readNumber(value).fault || advice;
  }
  return { dom, lead: inside && slider, help: limits && `A ${range}`, read, show, faultOf };
}

/** Where a slider stops: in even steps, or in growing ones if the usual value is near its low end. */
function stopsOf(least: number, usual: number, most: number, isWhole: boolean): number[] {
  const step = Math.max(10 ** Math.ceil(Math.log10((most - least) / 100)), isWhole ? 1 : 0);
  const stops = usual >= 3 * step || usual <= 0 || step === 1 && isWhole
    ? Array.from({ length: 101 }, (_, i) => (Math.ceil(least / step) + i) * step)
    : [0.01, 0.1, 1, 10, 100, 1000, 10_000].flatMap((times) =>
      [1, 2, 3, 5, 7].map((digit) => digit * times * 10 ** Math.floor(Math.log10(usual)))
    );
  return stops.map((stop) => Number(stop.toPrecision(10)));
}

/** What is no number stays text, which the lesson then refuses. */
function numberIn(text: string): Plain {
  return readNumber(text).value ?? text;
}
