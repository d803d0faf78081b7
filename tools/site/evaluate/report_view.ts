/// <reference lib="dom" />
import { byId, element } from "../learner/dom.ts";
import { offerForPaper } from "./for_paper.ts";

/** Characters that are parsed in one go: a few milliseconds' worth. */
const PIECE = 2 ** 17;

/** Rows of a table that are laid out in one go. Ten thousand would take seconds. */
const ROWS = 200;

/** The margin keeps a link's target clear of the threshold's slider. */
const OWN_STYLE = `a, details, summary, [tabindex] { scroll-margin-top: 5rem }
button { min-height: 2.75rem; margin-top: 0.5rem; font: inherit }
.take { position: sticky; left: 0; display: flex; flex-wrap: wrap; align-items: center; gap: 4px;
  margin: 4px 0 3px 2px; font-size: 12px }
.take button { min-height: 2rem; margin: 0; border: 1px solid var(--line); border-radius: 6px;
  color: var(--soft); background: none; cursor: pointer }
@media print { .take { display: none } }`;

/** A screen reader would say the same status again, so that is left alone, as it is for "". */
export function showStatus(state: string, status: string): void {
  byId("main").dataset.state = state;
  if (status && byId("status").textContent !== status) byId("status").textContent = status;
}

/** The report's own page, less its title, in a shadow root that keeps the two styles apart. */
export class ReportView {
  readonly #root = byId("report").attachShadow({ mode: "open" });
  #turn = 0;

  constructor(private habits = { showsWorking: false }) {
    // The browser looks for a link's target in the page, and not in here.
    this.#root.addEventListener("click", (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#']");
      const target = link && this.#root.getElementById(link.hash.slice(1));
      if (!target) return;
      event.preventDefault();
      history.pushState(null, "", link.hash); // so that Back returns to the link
      const fold = target.closest("details");
      if (fold) fold.open = true;
      (fold ?? target).scrollIntoView();
      target.focus({ preventScroll: true });
    });
  }

  /** Resolves once the report is in view, or a newer one has taken its place. */
  async show(html: string): Promise<void> {
    const turn = ++this.#turn, page = document.implementation.createHTMLDocument();
    // Many groups make megabytes, and only `write` can parse them with pauses.
    for (let start = 0; start < html.length; start += PIECE) {
      if (start > 0) await new Promise((resolve) => setTimeout(resolve));
      if (turn !== this.#turn) return;
      page.write(html.slice(start, start + PIECE));
    }
    page.close();
    const style = page.querySelector("style")!;
    style.textContent = style.textContent!.replaceAll(":root", ":host") + OWN_STYLE;
    page.querySelector("h1")!.remove();
    offerForPaper(page);
    page.querySelectorAll("table").forEach(inHelpings);

    const titleOf = (fold: Element): string | null => fold.querySelector("summary")!.textContent;
    const before = this.#root.querySelectorAll("details");
    const wasOpen = new Map(Array.from(before, (fold) => [titleOf(fold), fold.open]));
    for (const fold of page.querySelectorAll("details")) {
      fold.open ||= wasOpen.get(titleOf(fold)) ?? this.habits.showsWorking;
    }
    this.#root.replaceChildren(style, ...page.querySelector("main")!.children);
  }
}

/** Holds back the rest of a long table behind a button. */
function inHelpings(table: HTMLTableElement): void {
  const [body] = table.tBodies;
  if (!body || body.rows.length <= ROWS) return;
  const rest = [...body.rows], button = element("button");
  const more = (): void => {
    body.append(...rest.splice(0, ROWS));
    button.textContent = `Show more rows (${rest.length.toLocaleString("en")} left)`;
    if (rest.length > 0) return;
    table.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    button.remove();
  };
  body.replaceChildren();
  more();
  button.onclick = more;
  table.after(button);
}
