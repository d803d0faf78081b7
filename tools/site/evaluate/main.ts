/// <reference lib="dom" />
// The script of "Evaluate your file". It holds the user's choices; the Worker holds the data.
import type { Finding } from "../../../lib/data/findings.ts";
import type { Preview } from "../../../lib/data/predictions/preview.ts";
import { byId, download } from "../learner/dom.ts";
import { startWorker } from "../start_worker.ts";
import type { Choice, Choices } from "./fields.ts";
import { cardOf } from "./finding_card.ts";
import { columnChoices, previewTable, Settings, Threshold } from "./form.ts";
import { CONTROLS, isSame, type Options, withOption } from "./options.ts";
import { Queue } from "./queue.ts";
import { ReportView } from "./report_view.ts";
import type { Answer, Job, Judged, News } from "./worker.ts";

type State = "reading" | "updating" | "done" | "refused";

let job: Job;
let preview: Preview | undefined, judged: Judged | undefined;
/** The codes of this file's refusals. */
const raised = new Set<string>();
let choices: Choices = { columns: [], classes: [] };

const queue = new Queue(() => startWorker("evaluate"));
const report = new ReportView(byId("report"));
const settings = new Settings(byId("settings"), set);
const threshold = new Threshold((value) => set("threshold", value));

onFile((file, options = {}) => {
  job = { file, options, reading: (job?.reading ?? 0) + 1, needsPreview: true };
  preview = judged = undefined;
  raised.clear();
  choices = { columns: [], classes: [] };
  byId("name").textContent = file.name;
  byId("shown").hidden = byId("columns").hidden = true;
  ask("reading");
});
// The buttons are not `disabled` while there is work to do, as that would take the focus from them.
const whenDone = (act: () => void) => () => void (byId("main").dataset.state === "done" && act());
byId("save-html").onclick = whenDone(() => save(judged!.html, "html"));
byId("save-json").onclick = whenDone(() => {
  setState("updating", "Writing the JSON…");
  queue.ask({ ...job, asJson: true }, hear);
});

byId("list-mistakes").onclick = whenDone(() => {
  const used = Object.values({ ...judged!.columns, ...job.options }).flat();
  const show = choices.columns.map(([name]) => name).filter((name) => !used.includes(name));
  byId("status").focus();
  change({ ...job.options, mistakes: 50, show: show.slice(0, 4) });
});

function set(name: string, value: unknown): void {
  change(withOption(job.options, name, value));
}

function change(options: Options): void {
  const changed = Object.keys({ ...options, ...job.options })
    .filter((name) => !isSame(Reflect.get(options, name), Reflect.get(job.options, name)));
  const isSameReading = judged && changed.every((name) => CONTROLS[name].isLate);
  const changesTable = (name: string): boolean =>
    CONTROLS[name].kind === "file" || name === "sheet" || name === "encoding";
  if (changed.some(changesTable)) preview = undefined;
  if (!isSameReading) judged = undefined;
  job = { ...job, options, reading: job.reading + (isSameReading ? 0 : 1), needsPreview: !preview };
  ask(isSameReading ? "updating" : "reading");
}

function ask(state: State): void {
  setState(state, state === "reading" ? "Reading the file…" : "");
  showColumns();
  queue.ask(job, hear);
}

async function hear(message: News | Answer): Promise<void> {
  if ("progress" in message) return showProgress(message.progress.share);
  if ("preview" in message) {
    preview = message.preview;
    const isNewFile = byId("columns").hidden;
    const others = Object.entries(message.others).map(([name, one]) => [name, columnChoices(one)]);
    choices = { ...choices, columns: columnChoices(preview), others: Object.fromEntries(others) };
    showColumns();
    if (!isNewFile) return;
    byId("preview").querySelector(".used")?.scrollIntoView({ inline: "center" });
    return byId("columns").scrollIntoView();
  }
  if ("refused" in message) {
    judged = undefined;
    for (const { code } of message.refused) raised.add(code);
    showFindings("refusals", message.refused);
    byId("shown").hidden = true;
    return setState("refused", "There is no report yet:");
  }
  const asked = job, isLast = queue.isIdle;
  if ("json" in message) save(message.json, "json");
  else await showReport(message.judged, isLast);
  if (!isLast || asked !== job) return;
  const where = job.options.mistakes ? " Its mistakes are listed near the end." : "";
  setState("done", `The report is ready.${where}`);
}

async function showReport(latest: Judged, isLast: boolean): Promise<void> {
  const isFirst = !judged, { reading } = job;
  judged = latest;
  threshold.show(latest.cut, isLast);
  const classes = latest.labels.map((label): Choice => [String(label), String(label)]);
  if (!isSame(classes, choices.classes)) {
    choices = { ...choices, classes };
  }
  if (isFirst) showColumns();
  const notes = latest.notes.filter(({ remedies }) => remedies?.length);
  byId("list-mistakes").hidden = !latest.hasUnlisted;
  const fold = byId("notes").closest("details")!;
  fold.hidden = notes.length === 0;
  // What was part of a refusal and is now only a note stays in view.
  if (isFirst) fold.open = notes.some(({ code }) => raised.has(code));
  showFindings("notes", notes);
  await report.show(latest.html);
  if (reading === job.reading) byId("shown").hidden = false;
}

/** The preview and the form, with the reader's guesses wherever the user has not chosen. */
function showColumns(): void {
  const { options } = job, taken = [options.actual, options.predicted, options.score];
  const guesses = Object.entries(preview?.guessed ?? {})
    .map(([role, column]) => [role, choices.columns[column!]?.[0]])
    .filter(([role]) => role === "actual" || !(options.score ?? options.scores))
    .filter(([, value]) => !taken.includes(value));
  const used = { ...judged?.columns ?? Object.fromEntries(guesses), ...options };
  if (!preview) return;
  byId("columns").hidden = false;
  byId("preview").replaceChildren(previewTable(preview, choices.columns, used));
  settings.show({ positive: judged?.positive, ...used }, options, choices);
}

function showFindings(id: string, findings: readonly Finding[]): void {
  const apply = (options: Options): void => {
    byId("status").focus(); // the button is about to go
    change(options);
  };
  let drafted: Options | undefined;
  const draft = (options: Options): void => void (drafted = options);
  const context = { options: () => drafted ?? job.options, choices, draft, apply };
  byId(id).replaceChildren(...findings.map((finding) => cardOf(finding, context)));
}

function setState(state: State, status: string): void {
  byId("main").dataset.state = state;
  byId("result").hidden = false;
  if (status && byId("status").textContent !== status) byId("status").textContent = status;
  if (state !== "refused") byId("refusals").replaceChildren();
  byId("progress").hidden = state !== "reading";
  byId("progress").removeAttribute("value");
  for (const id of ["save-html", "save-json"]) byId(id).ariaDisabled = String(state !== "done");
}

function showProgress(share?: number): void {
  if (share === undefined) setState("reading", "Working out the figures…");
  else byId<HTMLProgressElement>("progress").value = share;
}

function save(contents: BlobPart, extension: string): void {
  download(`${job.file.name.replace(/\.\w+(\.gz)?$/, "")}-report.${extension}`, contents);
}

/** Calls `open` with each file that is dropped on the page or chosen, and with each example. */
function onFile(open: (file: File, options?: Options) => void): void {
  const input = byId<HTMLInputElement>("file"), zone = byId("drop");
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    if (input.files![0]) open(input.files![0]);
    input.value = ""; // or the same file, once corrected, could not be chosen again
  };

  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  };
  document.ondragleave = () => zone.classList.remove("over");
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    if (event.dataTransfer!.files[0]) open(event.dataTransfer!.files[0]);
  };

  for (const button of document.querySelectorAll<HTMLElement>("[data-example]")) {
    const { name, text, options } = JSON.parse(button.dataset.example!);
    button.onclick = () => open(new File([text], name), options);
  }
}
