/// <reference lib="dom" />
// A refusal or a note, with the controls that settle it.
import type { Finding, Remedy } from "../../../lib/data/findings.ts";
import { button, element } from "../learner/dom.ts";
import { type Choice, Field, type Offer } from "./fields.ts";
import { causeOf, CONTROLS, type Options, textOf, withOption, withRemedy } from "./options.ts";

const MOST_BUTTONS = 12;

/** The cards start from the options that are `current`, and give an answer to `apply`. */
export function cardsOf(
  findings: readonly Finding[],
  offer: Offer,
  current: () => Options,
  apply: (options: Options) => void,
): HTMLElement[] {
  /** What was filled in counts whichever card's button is pressed. */
  let draft: Options | undefined;
  const options = (): Options => draft ?? current();

  function remedyOf(remedy: Remedy): HTMLElement {
    const { purpose, option, omit, also } = remedy, control = CONTROLS[option], { kind } = control;
    const values = remedy.values ?? (kind === "tick" ? [true] : []);
    const answer = (text: string, value?: unknown, more = {}): HTMLElement =>
      button(text, () => apply(withRemedy(options(), remedy, value)), more);
    const wordsFor = (value: unknown): string =>
      offer(control).find(([one]) => one === value)?.[1] ?? textOf(control, value);
    const lead = element("span", {}, `To ${purpose}:`), row = { className: "remedy" };

    if (omit) return element("div", row, lead, answer(`Clear “${control.label}”`));
    if (values.length === 1 && kind !== "choice") {
      // The purpose says it all, unless the value is the user's own text or has to be remembered.
      const isPlain = kind === "tick" || Object.hasOwn(control.choices ?? {}, `${values[0]}`);
      const words = kind === "pairs" ? wordsFor(values[0]) : `“${wordsFor(values[0])}”`;
      const text = purpose[0].toUpperCase() + purpose.slice(1) + (isPlain ? "" : `: ${words}`);
      return element("div", row, answer(text, values[0]));
    }
    if (values.length > 0 && values.length <= MOST_BUTTONS) {
      const buttons = values.map((value) =>
        answer(wordsFor(value), value, options()[option] === value ? { ariaCurrent: "true" } : {})
      );
      return element("div", row, lead, ...buttons);
    }
    // The control itself. It waits for its button, since an answer takes the card away.
    const field = new Field(control, (value) => draft = withOption(options(), option, value));
    const listed = values.map((value): Choice => [String(value), wordsFor(value)]);
    field.show(options()[option], listed.length > 0 ? listed : offer(control));
    function onsubmit(event: Event): void {
      event.preventDefault();
      apply({ ...withOption(options(), option, field.value), ...also });
    }
    const submit = element("button", {}, "Apply");
    return element("form", { ...row, onsubmit }, lead, field.element, submit);
  }

  return findings.map((finding) => {
    const card = element("div", { className: "finding" }, element("p", {}, causeOf(finding)));
    for (const remedy of finding.remedies ?? []) {
      card.appendChild(remedyOf(remedy)).dataset.option = remedy.option;
    }
    return card;
  });
}
