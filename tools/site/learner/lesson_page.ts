/// <reference lib="dom" />
// The script of a lesson's page.
import { Answers } from "./answers.ts";
import { byId, download, warn } from "./dom.ts";
import { Files } from "./files.ts";
import { setUpFilesPanel } from "./files_panel.ts";
import { Lesson } from "./lesson.ts";
import { tidy } from "./outputs.ts";
import { setUpPresenting } from "./presenting.ts";
import { setUpShowCode } from "./show_code.ts";
import { setUpWorkPanel } from "./work_panel.ts";

const main = byId("main");
const name = main.dataset.lesson!;
const answers = new Answers(name, () => localStorage, (error) => {
  const cause = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
  warn(
    `This browser's storage is ${cause}, so your answers are not being saved. To keep them, ` +
      "choose More > Save my work before you leave this page.",
  );
});
const files = new Files();
const lesson = new Lesson(JSON.parse(byId("notebook").textContent!), answers, files);
const loadWork = setUpWorkPanel(files, () => lesson.load(), answers);
setUpFilesPanel(files, loadWork, (added) => lesson.offerFile(added));
const restage = setUpPresenting();
setUpShowCode(() => {
  lesson.followShowCode();
  restage();
  for (const link of document.querySelectorAll<HTMLAnchorElement>(".contents a")) {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    link.parentElement!.toggleAttribute("data-needs-code", !!heading?.closest("[data-needs-code]"));
  }
});
tidy(main);

const menu = byId<HTMLDetailsElement>("menu");
byId("run-all").onclick = () => lesson.runner.runAll();
byId("stop").onclick = () => {
  lesson.runner.stop();
  byId("run-all").focus();
};
byId("download").onclick = () =>
  download(`${name}.ipynb`, `${JSON.stringify(lesson.toNotebook(), null, 1)}\n`);
byId("reset").onclick = () => {
  if (confirm("Remove your answers, edits and cells from this lesson?")) lesson.reset();
};
byId<HTMLInputElement>("unfold").onchange = ({ target }) => {
  for (const fold of main.querySelectorAll("details")) {
    fold.open = (target as HTMLInputElement).checked || fold.classList.contains("chosen");
  }
};
byId("controls").hidden = false;
byId("not-started").remove();

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (!menu.open) return lesson.runner.stop();
  menu.open = false;
  menu.querySelector("summary")!.focus();
});
// Captured, so that the menu has closed and given up the focus before a dialog opens.
addEventListener("click", ({ target }) => {
  const clicked = target as HTMLElement;
  if (clicked.closest("#menu button")) menu.querySelector("summary")!.focus();
  if (!clicked.closest("#menu summary, #menu label")) menu.open = false;

  const choice = clicked.closest("summary")?.parentElement?.dataset;
  if (choice?.quiz === undefined) return;
  // Afterwards, or the click would close the fold that recording the choice has opened.
  setTimeout(() =>
    lesson.report({
      quiz: choice.quiz!,
      question: Number(choice.question),
      choice: Number(choice.option),
      right: choice.right === "true",
    })
  );
}, { capture: true });

// Another tab has saved something, now or while this page was kept for Back.
addEventListener("storage", () => lesson.load());
addEventListener("pageshow", ({ persisted }) => persisted && lesson.load());
addEventListener("beforeunload", (event) => answers.hasUnsaved && event.preventDefault());
