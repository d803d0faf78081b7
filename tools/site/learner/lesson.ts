// Keeps the cells of the page in line with the notebook and with the storage.
import type { Cell, Notebook } from "../../notebooks/notebook.ts";
import { CodeCell } from "./cell.ts";
import { byId, element } from "./dom.ts";
import * as files from "./files.ts";
import { drawProgress } from "./progress.ts";
import { answers, cells, cellWith, kernel, runner } from "./state.ts";

const notebook: Notebook = JSON.parse(byId("notebook").textContent!);

export function openLesson(): void {
  // It loads while the editors are made. If it fails, the first run tries again and says why.
  kernel.start().catch(() => {});
  for (const root of document.querySelectorAll<HTMLElement>("[data-cell]")) {
    const { source, outputs } = notebook.cells[Number(root.dataset.index)];
    const origin = { name: `cell ${cells.length + 1}`, original: `${source}`, outputs };
    cells.push(new CodeCell(root, origin, addAfter));
  }
  for (const cell of cells) runner.remember(cell, cell.original!);
  loadLesson();
  files.listeners.push((path, byCell) => runner.fileChanged(path, byCell));
  // The stored outputs were made without the learner's files.
  files.own().then((paths) => runner.noticeOwnFiles(paths));
}

/** Takes what the storage has, which another tab may have changed. */
export function loadLesson(): void {
  for (const [key, { after }] of answers.all("cell")) if (!cellWith(key)) insert(key, after);
  for (const cell of [...cells]) cell.load();
  runner.draw();
  drawProgress();
}

export function resetLesson(): void {
  runner.stop();
  answers.clear();
  for (const cell of cells) cell.rewind();
  loadLesson();
}

/** The notebook with the learner's code and cells, and each output that is not out of date. */
export function toNotebook(): Notebook {
  // Before nbformat 4.5, an id makes a notebook invalid.
  const hasIds = (notebook.nbformat_minor ?? 5) >= 5;
  const filled = (cell: CodeCell, base?: Cell): Cell => ({
    cell_type: "code",
    ...hasIds && { id: cell.key.replace(/[^\w-]/g, "-").slice(0, 64) },
    metadata: {},
    ...base,
    source: cell.source,
    execution_count: null,
    outputs: cell.state === "stale" ? [] : cell.outputs.shown,
  });
  const placed = notebook.cells.flatMap((base, index) => {
    const cell = cells.find(({ root }) => root.dataset.index === String(index));
    if (!cell) return [base];
    const own = cells.filter(({ origin }) => origin.after === cell.key);
    return [filled(cell, base), ...own.map((one) => filled(one))];
  });
  const rest = cells.filter(({ root }) => byId("left-over").contains(root));
  return { ...notebook, cells: [...placed, ...rest.map((one) => filled(one))] };
}

function addAfter(cell: CodeCell): void {
  // Keys sort by age, which is the order of the cells that follow the same one.
  const key = `own-${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
  const added = insert(key, cell.isOwn ? cell.origin.after ?? "" : cell.key);
  added.save();
  added.editor.focus();
}

/** A cell of the learner's own or, without `after`, their version of one that is gone. */
function insert(key: string, after?: string): CodeCell {
  const [tag, role] = after === undefined
    ? ["No longer in the lesson", "idle"]
    : ["Your cell", "scratch"];
  const innerHTML = `<p class="tag">${tag}</p><pre class="code"></pre><div data-output></div>`;
  const root = element("div", { className: "cell", innerHTML });
  Object.assign(root.dataset, { cell: key, role });
  const anchor = cells.find((cell) => cell.key === after && !cell.isOwn);
  const above = anchor && cells.findLast((cell) => cell === anchor || cell.origin.after === after);
  if (above) above.root.after(root);
  else byId("left-over").append(root);
  const name = anchor ? `your cell below ${anchor.origin.name}` : "your earlier cell";
  const cell = new CodeCell(root, { name, after }, addAfter);
  cells.splice(above ? cells.indexOf(above) + 1 : cells.length, 0, cell);
  return cell;
}
