/// <reference lib="dom" />
// A refusal or a note, with the controls that settle it.
import type { Finding, Remedy } from "../../../lib/data/findings.ts";
import { element } from "../learner/dom.ts";
import { type Choice, type Choices, choicesFor, fieldOf } from "./fields.ts";
import { causeOf, CONTROLS, type Options, textOf, withOption, withRemedy } from "./options.ts";

const MOST_BUTTONS = 12;

/** What a card starts from, and where its answer goes. */
export interface Context {
  options(): Options;
  choices: Choices;
  /** Keeps what was filled in, so that it counts whichever card's button is pressed. */
  draft(options: Options): void;
  apply(options: Options): void;
}

export function cardOf(finding: Finding, context: Context): HTMLElement {
  return element(
    "div",
    { className: "finding" },
    element("p", {}, causeOf(finding)),
    ...(finding.remedies ?? []).map((remedy) => {
      const offer = offerOf(remedy, context);
      Object.assign(offer, { className: "remedy" }).dataset.option = remedy.option;
      return offer;
    }),
  );
}

function offerOf(remedy: Remedy, { options, choices, draft, apply }: Context): HTMLElement {
  const { purpose, option, omit } = remedy, control = CONTROLS[option];
  const offered = choicesFor(control, choices);
  const values = remedy.values ?? (control.kind === "tick" ? [true] : []);
  const button = (text: string, value?: unknown): HTMLElement =>
    element("button", { onclick: () => apply(withRemedy(options(), remedy, value)) }, text);
  const wordsFor = (value: unknown): string =>
    offered?.find(([one]) => one === value)?.[1] ?? textOf(control, value);
  const lead = element("span", {}, `To ${purpose}:`);

  if (omit) return element("div", {}, lead, button(`Clear “${control.label}”`));
  if (values.length === 1 && control.kind !== "choice") {
    // The purpose says it all, unless the value is the user's own text or has to be remembered.
    const isPlain = control.kind === "tick" || Object.hasOwn(control.choices ?? {}, `${values[0]}`);
    const words = control.kind === "pairs" ? wordsFor(values[0]) : `“${wordsFor(values[0])}”`;
    const text = purpose[0].toUpperCase() + purpose.slice(1) + (isPlain ? "" : `: ${words}`);
    return element("div", {}, button(text, values[0]));
  }
  if (values.length > 0 && values.length <= MOST_BUTTONS) {
    const buttons = values.map((value) => {
      const isChosen = Reflect.get(options(), option) === value;
      return Object.assign(button(wordsFor(value), value), isChosen && { ariaCurrent: "true" });
    });
    return element("div", {}, lead, ...buttons);
  }
  // The control itself. It waits for its button, since an answer takes the card away.
  const listed = values.map((value): Choice => [String(value), wordsFor(value)]);
  const field = fieldOf(control, listed.length > 0 ? listed : offered);
  field.write(Reflect.get(options(), option));
  const filledIn = (): Options => withOption(options(), option, field.read());
  const form = element("form", {}, lead, field.element, element("button", {}, "Apply"));
  form.onchange = () => draft(filledIn());
  form.onsubmit = (event) => {
    event.preventDefault();
    apply({ ...filledIn(), ...remedy.also });
  };
  return form;
}
