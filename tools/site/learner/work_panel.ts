import { Answers } from "./answers.ts";
import { button, byId, download, element, withStorage } from "./dom.ts";
import * as files from "./files.ts";
import { type Change, changesBy, readWork, WORK_FILE, writeWork } from "./work_file.ts";

const REFUSED = "This browser's storage is blocked or full, so not all of your work could be " +
  "loaded. Keep the file, and load it from the page of the lesson that you want.";

/**
 * "Save my work" and "Load my work". `open` are the answers of this page's lesson, which include any
 * that the storage has refused. `onChange` hears of work from a file or from another tab.
 * Gives the function that loads a file.
 */
export function setUpWorkPanel(onChange: () => void, open?: Answers): (file: File) => void {
  const dialog = byId<HTMLDialogElement>("work");
  const chooser = byId<HTMLInputElement>("work-file");
  let wasRefused = false;
  const answersTo = (lesson: string): Answers =>
    lesson === open?.lesson
      ? open
      : new Answers(lesson, () => localStorage, () => wasRefused = true);

  function tell(news: string, list?: Node, ...choices: HTMLElement[]): void {
    choices.push(button(list ? "Cancel" : "Close", () => dialog.close()));
    byId("work-news").replaceChildren(
      element("p", { role: "status" }, news),
      list ?? "",
      element("p", { className: "choices" }, ...choices),
    );
    if (!dialog.open) dialog.showModal();
    choices[0].focus();
  }

  async function apply(changes: Change[]): Promise<void> {
    wasRefused = false;
    for (const change of changes) await change.apply();
    onChange();
    if (wasRefused) tell(REFUSED);
    else if (changes.length > 0) tell("Your work is loaded.");
    else tell("Nothing was changed: the file has nothing to add to your work in this browser.");
  }

  async function load(file: File): Promise<void> {
    let changes: Change[];
    try {
      changes = await changesBy(readWork(await file.text()), { answersTo, ...files });
    } catch (error) {
      return tell(`Cannot load ${file.name}. ${(error as Error).message} Nothing was changed.`);
    }
    const replaced = changes.flatMap(({ replaces }) => replaces ?? []);
    if (replaced.length === 0) return await apply(changes);
    tell(
      "These differ between this browser and the file. Which do you want to keep? The rest of " +
        "the file is loaded either way.",
      element("ul", {}, ...replaced.map((what) => element("li", {}, what))),
      button("Keep this browser's", () => apply(changes.filter(({ replaces }) => !replaces))),
      button("Use the file's", () => apply(changes)),
    );
  }

  byId("save-work").onclick = async () => {
    const lessons = new Set([...open ? [open.lesson] : [], ...withStorage(Answers.lessons) ?? []]);
    const day = new Date().toISOString().slice(0, 10);
    download(`${WORK_FILE}-${day}.json`, await writeWork({ answersTo, ...files }, [...lessons]));
  };
  byId("load-work").onclick = () => chooser.click();
  chooser.onchange = () => load(chooser.files![0]).finally(() => chooser.value = "");
  // Another tab has saved something, now or while this page was kept for Back.
  addEventListener("storage", onChange);
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
  return load;
}
