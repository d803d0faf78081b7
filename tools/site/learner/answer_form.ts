// An exercise for a value, as a box and a button.
import type { CodeCell, Form } from "./cell.ts";
import { button, element } from "./dom.ts";
import { blanksOf, inWords, readNumber } from "./typed.ts";

/** In a practice question: which of its variants is asked. */
const VARIANT = /(\bvariant = )(\d+)/;

export function answerForm(cell: CodeCell): Form | undefined {
  const original = cell.original!;
  const blanks = blanksOf(original);
  if (blanks.length === 0) return undefined;
  const boxes = blanks.map(() => element("input", { type: "text", autocomplete: "off" }));
  const fault = element("p", { className: "fault", role: "alert" });
  /** The code as this form last wrote or read it. Until that changes, what was typed stays. */
  let known: string | undefined;

  function check(event: Event): void {
    event.preventDefault();
    let source = cell.source;
    for (const [i, blank] of blanks.entries()) {
      const { value } = boxes[i];
      // An answer such as 2 * p, typed while the code was shown, is checked as it is.
      if (value === blank.answerIn(source) && value !== "TODO") continue;
      const read = blank.type === "number" ? readNumber(value) : undefined;
      if (read?.fault) {
        fault.textContent = read.fault;
        return boxes[i].focus();
      }
      source = blank.fill(source, read?.code ?? JSON.stringify(value.trim()));
    }
    submit(known = source);
    // Leaves room for the verdict, which on a phone would come below the edge.
    if (dom.getBoundingClientRect().top > innerHeight / 2) dom.scrollIntoView({ block: "center" });
  }

  function askAnother(): void {
    const next = Number(cell.source.match(VARIANT)?.[2] ?? 1) + 1;
    submit(original.replace(VARIANT, `$1${next}`));
  }

  function submit(source: string): void {
    fault.textContent = "";
    cell.write(source);
    cell.run();
  }

  const hasVariants = VARIANT.test(original);
  const dom = element(
    "form",
    { className: `form answer${hasVariants ? " practice" : ""}`, onsubmit: check },
    ...boxes.map((box, i) =>
      element("label", {}, blanks.length > 1 ? inWords(blanks[i].name) : "Your answer", box)
    ),
    element("button", { className: "primary" }, "Check"),
    hasVariants && button("Another question", askAnother, { className: "another" }),
    fault,
  );
  return {
    dom,
    update(): void {
      cell.root.toggleAttribute("data-untried", !cell.isEdited && !hasVariants);
      if (known === cell.source) return;
      known = cell.source;
      const answers = blanks.map((blank) => blank.answerIn(cell.source));
      // A box must not overwrite code that it cannot show.
      cell.root.toggleAttribute("data-keeps-code", answers.includes(undefined));
      answers.forEach((code = "", i) =>
        boxes[i].value = code === "TODO" ? "" : code.replace(/^"|"$/g, "")
      );
    },
  };
}
