import { fullPath, pathInLesson } from "../kernel/paths.ts";
import { button, byId, download, element } from "./dom.ts";
import * as files from "./files.ts";
import { showsCode } from "./show_code.ts";
import { cells } from "./state.ts";
import { WORK_FILE } from "./work_file.ts";

/** A file is copied whole on its way to the kernel. */
const MOST_MEGABYTES = 200;

/** The dialog of the learner's files. */
export function setUpFilesPanel(loadWork: (file: File) => void): void {
  const dialog = byId<HTMLDialogElement>("files");
  const chooser = byId<HTMLInputElement>("add-file");

  function row(path: string): HTMLElement {
    const name = pathInLesson(path);
    const save = async (): Promise<void> =>
      download(path.split("/").at(-1)!, (await files.read(path))!);
    const remove = (): Promise<void> => files.write(path).then(() => chooser.focus());
    const buttons = Object.entries({ Download: save, Remove: remove })
      .map(([text, onclick]) => button(text, onclick, { ariaLabel: `${text} ${name}` }));
    return element("li", {}, element("code", {}, JSON.stringify(name)), ...buttons);
  }

  async function list(): Promise<void> {
    if (dialog.open) byId("file-list").replaceChildren(...(await files.own()).map(row));
  }

  function open(): void {
    if (!dialog.open) dialog.showModal();
    list();
  }

  async function addOne(file: File): Promise<string> {
    if (file.size > MOST_MEGABYTES * 1e6) {
      return `${file.name} is over ${MOST_MEGABYTES} MB. Add a part of it, or use Jupyter.`;
    }
    try {
      await files.write(fullPath(file.name), new Uint8Array(await file.arrayBuffer()));
      if (!showsCode() && cells.some(({ form }) => form?.takeFile?.(file.name))) return "";
      return `Added. In a cell, its path is ${JSON.stringify(file.name)}.`;
    } catch {
      return `Cannot read ${file.name}. If it is a folder, add the files in it.`;
    }
  }

  async function add(chosen: File[]): Promise<void> {
    if (chosen.length === 1 && chosen[0].name.startsWith(WORK_FILE)) return loadWork(chosen[0]);
    const news = (await Promise.all(chosen.map(addOne))).join("\n").trim();
    byId("file-news").textContent = news;
    if (news) open();
    chooser.value = "";
  }

  files.listeners.push(list);
  byId("open-files").onclick = open;
  chooser.onchange = () => add([...chooser.files!]);
  // Captured, or an editor would paste the file's text into its cell.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") add([...event.dataTransfer.files]);
    }, { capture: true });
  }
}
