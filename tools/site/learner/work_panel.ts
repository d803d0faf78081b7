/// <reference lib="dom" />
import { Answers } from "./answers.ts";
import { byId, download, element } from "./dom.ts";
import type { Files } from "./files.ts";
import {
  type Change,
  changesBy,
  type Keeper,
  readWork,
  WORK_FILE,
  writeWork,
} from "./work_file.ts";

/**
 * "Save my work" and "Load my work". `open` are the answers of this page's lesson, which include any
 * that the storage has refused. Gives the function that loads a file.
 */
export function setUpWorkPanel(
  files: Files,
  onLoad: () => void,
  open?: Answers,
): (file: File) => Promise<void> {
  const dialog = byId<HTMLDialogElement>("work");
  const chooser = byId<HTMLInputElement>("work-file");
  let wasRefused = false;
  const keeper: Keeper = {
    answersTo: (lesson) =>
      lesson === open?.lesson
        ? open
        : new Answers(lesson, () => localStorage, () => wasRefused = true),
    own: () => files.own(),
    read: (path) => files.read(path),
    write: (path, bytes) => files.write(path, bytes),
  };

  function tell(words: (Node | string)[], choices: Record<string, () => unknown> = {}): void {
    const buttons = Object.entries(choices).map(([name, onclick]) =>
      element("button", { onclick }, name)
    );
    const leave = buttons.length > 0 ? "Cancel" : "Close";
    buttons.push(element("button", { onclick: () => dialog.close() }, leave));
    byId("work-news").replaceChildren(
      ...words.map((one) => typeof one === "string" ? element("p", { role: "status" }, one) : one),
      element("p", { className: "choices" }, ...buttons),
    );
    if (!dialog.open) dialog.showModal();
    buttons[0].focus();
  }

  async function apply(changes: Change[]): Promise<void> {
    wasRefused = false;
    for (const change of changes) await change.apply();
    onLoad();
    tell([
      wasRefused
        ? "This browser's storage is blocked or full, so not all of your work could be loaded. " +
          "Keep the file, and load it from the page of the lesson that you want."
        : changes.length > 0
        ? "Your work is loaded."
        : "Nothing was changed: the file has nothing to add to your work in this browser.",
    ]);
  }

  async function load(file: File): Promise<void> {
    let changes: Change[];
    try {
      changes = await changesBy(readWork(await file.text()), keeper);
    } catch (error) {
      return tell([`Cannot load ${file.name}. ${(error as Error).message} Nothing was changed.`]);
    }
    const replaced = changes.flatMap(({ replaces }) => replaces ?? []);
    if (replaced.length === 0) return await apply(changes);
    tell([
      "These differ between this browser and the file. Which do you want to keep? The rest of " +
      "the file is loaded either way.",
      element("ul", {}, ...replaced.map((what) => element("li", {}, what))),
    ], {
      "Keep this browser's": () => apply(changes.filter(({ replaces }) => !replaces)),
      "Use the file's": () => apply(changes),
    });
  }

  byId("save-work").onclick = async () => {
    const lessons = new Set(open ? [open.lesson] : []);
    try {
      for (const lesson of Answers.lessons(localStorage)) lessons.add(lesson);
    } catch { /* The storage is blocked, so this page's work is all that there is. */ }
    const day = new Date().toISOString().slice(0, 10);
    download(`${WORK_FILE}-${day}.json`, await writeWork(keeper, [...lessons]));
  };
  byId("load-work").onclick = () => chooser.click();
  chooser.onchange = () => load(chooser.files![0]).finally(() => chooser.value = "");
  return load;
}
