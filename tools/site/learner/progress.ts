// How far the learner is in this lesson: the counts in the bar, and their choices in the quizzes.
import { byId } from "./dom.ts";
import { progressOf, record, type Result } from "./results.ts";
import { showsCode } from "./show_code.ts";
import { answers } from "./state.ts";

const main = byId("main");
const unfold = byId<HTMLInputElement>("unfold");

export function report(result: Result): void {
  record(answers, result);
  drawProgress();
}

export function drawProgress(): void {
  const parts = progressOf(answers, JSON.parse(main.dataset.tasks!), showsCode());
  const [passed, answered] = parts.map(({ max, words }) => max > 0 ? words : "");
  byId("progress").textContent = passed;
  byId("quiz-progress").textContent = answered;
  drawFolds(main);
  // Heard only by the script that a room adds to the page.
  dispatchEvent(new CustomEvent("answers", { detail: answers }));
}

/** Opens each quiz choice that the learner made or, in a new output, all if they asked for that. */
export function drawFolds(area: HTMLElement): void {
  for (const fold of area.querySelectorAll("details")) {
    const { quiz, question, option } = fold.dataset;
    const isChosen = answers.get("quiz", `${quiz}/${question}`)?.choice === Number(option);
    if (isChosen !== fold.matches(".chosen")) fold.open = fold.classList.toggle("chosen");
    if (unfold.checked && area !== main) fold.open = true;
  }
}

unfold.onchange = () => {
  for (const fold of main.querySelectorAll("details")) {
    fold.open = unfold.checked || fold.matches(".chosen");
  }
};

main.addEventListener("click", ({ target }) => {
  const fold = (target as Element).closest("summary")?.parentElement;
  const { quiz, question, option, right } = fold?.dataset ?? {};
  if (quiz === undefined) return;
  const result = { quiz, question: Number(question), choice: Number(option) };
  // Afterwards, or the click would close the fold that recording the choice has opened.
  setTimeout(() => report({ ...result, right: right === "true" }));
}, { capture: true });
