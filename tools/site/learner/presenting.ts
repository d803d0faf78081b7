// Projects a lesson a step at a time. The page's own elements are shown, so all of them still work.
import { announce, byId } from "./dom.ts";

/** The blocks that are shown together and, in a quiz, the one question among them. */
interface Step {
  blocks: Element[];
  question?: Element;
}

const [root, main] = [document.documentElement, byId("main")];
let at = 0;

const isOn = (): boolean => root.classList.contains("presenting");
const questionsIn = (root: Element): Element[] =>
  [...root.querySelectorAll('[data-quiz][data-option="0"]')].map((one) => one.parentElement!);

/** A step is a text and the cell that follows it. A heading or an explorer begins the next. */
function findSteps(): Step[] {
  const groups: Element[][] = [];
  for (const block of main.querySelectorAll<HTMLElement>(":scope > .prose, :scope > .cell")) {
    if (block.offsetHeight === 0) continue;
    const last = groups.at(-1);
    const isFolded = block.firstElementChild?.tagName === "DETAILS";
    const isFull = last?.some((one) => one.matches(".cell"));
    if (last && (isFolded || !isFull && !block.querySelector("h2, h3, [data-explorer]"))) {
      last.push(block);
    } else groups.push([block]);
  }
  return groups.flatMap((blocks) => {
    const questions = blocks.flatMap(questionsIn);
    if (questions.length === 0) return [{ blocks }];
    return questions.map((question) => ({ blocks, question }));
  });
}

/** Finds the steps anew each time, as the learner may have added a cell or shown the code. */
function go(choose: (steps: Step[]) => number): void {
  for (const one of main.querySelectorAll(".on-stage, .off-stage")) {
    one.classList.remove("on-stage", "off-stage");
  }
  root.classList.remove("presenting");
  const steps = findSteps();
  at = Math.max(0, Math.min(choose(steps), steps.length - 1));
  const { blocks, question } = steps[at];
  root.classList.add("presenting");
  for (const block of blocks) block.classList.add("on-stage");
  for (const one of blocks.flatMap(questionsIn)) {
    one.classList.toggle("off-stage", one !== question);
  }
  announce(byId("step").textContent = `${at + 1} of ${steps.length}`);
  scrollTo(0, 0);
}

/** A clicker has only two keys, so they first scroll through a step that is too tall. */
function move(direction: number): void {
  const room = direction > 0 ? root.scrollHeight - innerHeight - scrollY : scrollY;
  if (room > 24) scrollBy(0, direction * innerHeight * 0.75);
  else go(() => at + direction);
}

function leave(): void {
  root.classList.remove("presenting");
  main.querySelector(".on-stage")?.scrollIntoView();
  byId("menu").querySelector("summary")!.focus();
}

const holding = (steps: Step[], test: (block: Element) => boolean): number =>
  steps.findIndex(({ blocks }) => blocks.some(test));
byId("present").onclick = () => {
  go((steps) => holding(steps, (block) => block.getBoundingClientRect().bottom > 80));
  byId("step-on").focus();
};
main.addEventListener("click", ({ target }) => {
  const id = (target as Element).closest("a")?.getAttribute("href")?.match(/^#(.+)/)?.[1];
  const place = id && document.getElementById(decodeURIComponent(id));
  if (isOn() && place) go((steps) => holding(steps, (block) => block.contains(place)));
});
byId("step-back").onclick = () => move(-1);
byId("step-on").onclick = () => move(1);
byId("leave").onclick = leave;
addEventListener("keydown", (event) => {
  if (!isOn() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (document.querySelector("dialog[open]")) return;
  // In a field or on a slider the arrows are the control's. A clicker's keys always move on.
  const isInControl = (event.target as Element).closest(
    "input:not([type=checkbox]), select, .cm-editor",
  );
  const arrows = isInControl ? {} : { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  const direction = Reflect.get({ PageDown: 1, PageUp: -1, ...arrows }, event.key);
  if (event.key === "Escape" && byId<HTMLButtonElement>("stop").disabled) leave();
  if (!direction) return;
  event.preventDefault();
  event.stopPropagation();
  move(direction);
}, { capture: true });

/** To be called when blocks have come or gone. */
export function restage(): void {
  if (!isOn()) return;
  const shown = [...main.querySelectorAll(".on-stage")];
  go((steps) => {
    const same = holding(steps, (block) => shown.includes(block));
    return same < 0 || steps[at]?.blocks[0] === steps[same].blocks[0] ? at : same;
  });
}
