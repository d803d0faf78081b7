/// <reference lib="dom" />
// An exercise for a value, as a box and a button.
import { element } from "./dom.ts";
import { faultLine, type Form, type FormHost } from "./form.ts";
import { blanksOf, inWords, readNumber } from "./typed.ts";

/** In a practice question: which of its variants is asked. */
const VARIANT = /(\bvariant = )(\d+)/;

export function answerForm(original: string, cell: FormHost): Form | undefined {
  const blanks = blanksOf(original);
  if (blanks.length === 0) return undefined;
  const boxes = blanks.map(() => element("input", { type: "text", autocomplete: "off" }));
  const fault = faultLine();
  /** The code as this form last wrote or read it. Until that changes, what was typed stays. */
  let known: string | undefined;

  function check(event: Event): void {
    event.preventDefault();
    let source = cell.source;
    for (const [i, blank] of blanks.entries()) {
      const { value } = boxes[i];
      // An answer such as 2 * p, typed while the code was shown, is checked as it is.
      if (value === blank.answerIn(source) && value !== "TODO") continue;
      const read = blank.type === "string"
        ? { code: JSON.stringify(value.trim()) }
        : readNumber(value);
      if ("fault" in read) return void (fault.textContent = read.fault, boxes[i].focus());
      source = blank.fill(source, read.code);
    }
    fault.textContent = "";
    cell.write(known = source);
    cell.run();
    // Leaves room for the verdict, which on a phone would come below the edge.
    if (dom.getBoundingClientRect().top > innerHeight / 2) dom.scrollIntoView({ block: "center" });
  }

  function askAnother(): void {
    const next = Number(cell.source.match(VARIANT)?.[2] ?? 1) + 1;
    fault.textContent = "";
    cell.write(original.replace(VARIANT, `$1${next}`));
    cell.run();
  }

  const hasVariants = VARIANT.test(original);
  const another = element(
    "button",
    { type: "button", className: "another", onclick: askAnother },
    "Another question",
  );
  const dom = element(
    "form",
    { className: `form answer${hasVariants ? " practice" : ""}`, onsubmit: check },
    ...boxes.map((box, i) =>
      element("label", {}, blanks.length > 1 ? inWords(blanks[i].name) : "Your answer", box)
    ),
    element("button", { className: "primary" }, "Check"),
    ...hasVariants ? [another] : [],
    fault,
  );
  return {
    dom,
    update(): void {
      if (known === cell.source) return;
      const answers = blanks.map((blank) => blank.answerIn(known = cell.source));
      // A box must not overwrite code that it cannot show.
      dom.parentElement!.toggleAttribute("data-keeps-code", answers.includes(undefined));
      answers.forEach((code = "", i) =>
        boxes[i].value = code === "TODO" ? "" : code.replace(/^"|"$/g, "")
      );
    },
  };
}
