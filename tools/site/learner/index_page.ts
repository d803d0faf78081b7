// The script of the index: how far the learner is.
import { Answers } from "./answers.ts";
import { byId, element, withStorage } from "./dom.ts";
import { progressOf } from "./results.ts";
import { setUpShowCode, showsCode } from "./show_code.ts";
import { setUpWorkPanel } from "./work_panel.ts";

const cards = [...document.querySelectorAll<HTMLElement>("[data-lesson]")];
const answersTo = (lesson: string): Answers => new Answers(lesson, () => localStorage);

function draw(): void {
  const stored = withStorage(Answers.lessons);
  const begun = stored ?? [];
  byId("blocked").hidden = stored !== undefined;
  // There, each page has a storage of its own, and this one's is always empty.
  byId("unshared").hidden = begun.length > 0 || location.protocol !== "file:" ||
    !navigator.userAgent.includes("Firefox");

  const unfinished = cards.filter((card) => {
    const { lesson, tasks } = card.dataset;
    const parts = progressOf(answersTo(lesson!), JSON.parse(tasks!), showsCode())
      .filter(({ max }) => max > 0);
    const bars = parts.map(({ value, max, words }) =>
      element("span", {}, element("progress", { value, max, ariaLabel: words }), words)
    );
    card.querySelector(".how-far")!.replaceChildren(...begun.includes(lesson!) ? bars : []);
    const isUnfinished = parts.some(({ value, max }) => value < max);
    card.classList.toggle("finished", parts.length > 0 && !isUnfinished);
    return isUnfinished;
  });
  const lastBegun = cards.findLastIndex((card) => begun.includes(card.dataset.lesson!));
  const next = unfinished.find((card) => cards.indexOf(card) >= lastBegun) ?? unfinished[0];
  if (lastBegun >= 0 && next) {
    const { href, textContent } = next.querySelector("a")!;
    Object.assign(byId("start"), { href, textContent: `Continue: ${textContent}` });
  }

  const gone = begun.filter((lesson) => !cards.some((card) => card.dataset.lesson === lesson));
  const kept = gone.flatMap((lesson) => {
    const cells = [...answersTo(lesson).all("cell").values()]
      .map(({ source }) => element("pre", { className: "code" }, element("code", {}, source)));
    return cells.length ? [element("details", {}, element("summary", {}, lesson), ...cells)] : [];
  });
  byId("gone").hidden = kept.length === 0;
  byId("gone").lastElementChild!.replaceChildren(...kept);
}

setUpShowCode(draw);
byId("controls").hidden = false;
setUpWorkPanel(draw);
