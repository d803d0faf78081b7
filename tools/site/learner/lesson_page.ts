// The script of a lesson's page.
import { byId, download } from "./dom.ts";
import { setUpFilesPanel } from "./files_panel.ts";
import { loadLesson, openLesson, resetLesson, toNotebook } from "./lesson.ts";
import { tidy } from "./outputs.ts";
import { restage } from "./presenting.ts";
import { drawProgress } from "./progress.ts";
import { setUpShowCode, showsCode } from "./show_code.ts";
import { answers, cells, runner } from "./state.ts";
import { setUpWorkPanel } from "./work_panel.ts";

openLesson();
setUpFilesPanel(setUpWorkPanel(loadLesson, answers));
setUpShowCode(() => {
  runner.draw();
  drawProgress();
  // Without the code there is no Run button to look for, so changed settings are run at once.
  for (const cell of showsCode() ? [] : cells) {
    if (cell.isSettings && cell.state === "stale") cell.run();
  }
  restage();
});
for (const link of document.querySelectorAll<HTMLAnchorElement>(".contents a")) {
  const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
  link.parentElement!.toggleAttribute("data-needs-code", !!heading?.closest("[data-needs-code]"));
}
tidy(byId("main"));

const menu = byId<HTMLDetailsElement>("menu");
byId("run-all").onclick = () => runner.runAll();
byId("stop").onclick = () => {
  runner.stop();
  byId("run-all").focus();
};
byId("download").onclick = () =>
  download(`${answers.lesson}.ipynb`, `${JSON.stringify(toNotebook(), null, 1)}\n`);
byId("reset").onclick = () => {
  if (confirm("Remove your answers, edits and cells from this lesson?")) resetLesson();
};
byId("controls").hidden = false;
byId("not-started").remove();

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (!menu.open) return runner.stop();
  menu.open = false;
  menu.querySelector("summary")!.focus();
});
// Captured, so that the menu has closed and given up the focus before a dialog opens.
addEventListener("click", ({ target }) => {
  const clicked = target as HTMLElement;
  if (clicked.closest("#menu button")) menu.querySelector("summary")!.focus();
  if (!clicked.closest("#menu summary, #menu label")) menu.open = false;
}, { capture: true });
addEventListener("beforeunload", (event) => answers.hasUnsaved && event.preventDefault());
