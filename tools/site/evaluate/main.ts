/// <reference lib="dom" />
// The script of "Evaluate your file". It holds the user's choices; the Worker holds the data.
import type { Finding } from "../../../lib/data/findings.ts";
import { MAX_MODELS } from "../../../lib/data/limits.ts";
import { READING } from "../../../lib/data/options.ts";
import { byId, download, element } from "../learner/dom.ts";
import { startWorker } from "../start_worker.ts";
import type { Choice, Choices } from "./fields.ts";
import { cardOf } from "./finding_card.ts";
import { columnChoices, previewTable, Settings, tellingColumns, Threshold } from "./form.ts";
import {
  asModels,
  CONTROLS,
  fileOf,
  isSame,
  modelsIn,
  type Options,
  withOption,
} from "./options.ts";
import { Queue } from "./queue.ts";
import { ReportView } from "./report_view.ts";
import type { Answer, Job, Judged, News, Previews } from "./worker.ts";

type State = "reading" | "updating" | "done" | "refused";

let job: Job, judged: Judged | undefined;
/** The top of the file, and of each further file by its option. */
let previews: Previews | undefined;
/** The columns of the last file, while its answers are tried on a file with another name. */
let lastColumns: string[] | undefined;
/** What was asked for while the report was being made. */
let wish: (() => void) | undefined;
/** The codes of this file's refusals. */
const raised = new Set<string>();
let choices: Choices = { columns: [], classes: [] };

const queue = new Queue(() => startWorker("evaluate"));
const report = new ReportView(byId("report"));
const settings = new Settings(byId("settings"), set);
const threshold = new Threshold((value) => set("threshold", value));

onFiles(([file, ...later], options) => {
  if (later.length >= MAX_MODELS) {
    return refuse([{ code: "too-many-files", reason: `choose ${MAX_MODELS} files at most.` }]);
  }
  if (options || later.length > 0 || !job) return open(file, options ?? asModels(later));
  // A corrected file has the same name or the same columns, and needs the same answers.
  const further = Object.entries(job.options).find(([, one]) =>
    one instanceof File && one.name === file.name
  );
  if (further && file.name !== job.file.name) return set(further[0], file);
  const [isSameName, columns] = [file.name === job.file.name, previews?.file.columns ?? []];
  open(file, job.options);
  if (Object.keys(job.options).length === 0) return;
  byId("kept").hidden = false;
  if (!isSameName) lastColumns = columns;
});
byId("forget").onclick = () => open(job.file, {});

// Leaving a field starts an update, so a button that is pressed next has to wait for it.
const whenDone = (act: () => void) => () =>
  void (byId("main").dataset.state === "done" ? act() : wish = act);
byId("save-html").onclick = whenDone(() => save(judged!.html, "html"));
byId("save-json").onclick = whenDone(() => {
  setState("updating", "Writing the JSON…");
  queue.ask({ ...job, asJson: true }, hear);
});
byId("list-mistakes").onclick = whenDone(() => {
  // The answer is shown as it was written if it may have been taken for none.
  const { abstain, abstainUnknown } = job.options, { predicted } = judged!.columns;
  const answer = (abstain || abstainUnknown) && predicted && !isComparing() ? [predicted] : [];
  const used = Object.values({ ...judged!.columns, ...job.options }).flat();
  const [first, ...rest] = tellingColumns(previews!.file, used);
  byId("status").focus();
  change({ ...job.options, mistakes: 50, show: [first ?? [], answer, rest].flat() });
});

function isComparing(): boolean {
  return job.options.against !== undefined || modelsIn(job.options)[0].length > 0;
}

function open(file: File, options: Options): void {
  job = { file, options, reading: (job?.reading ?? 0) + 1, needsPreview: true };
  previews =
    judged =
    lastColumns =
    wish =
      undefined;
  raised.clear();
  choices = { columns: [], classes: [] };
  byId("name").textContent = file.name;
  byId("shown").hidden = byId("columns").hidden = byId("kept").hidden = true;
  ask("reading");
}

function set(name: string, value: unknown): void {
  change(withOption(job.options, name, value));
}

function change(options: Options): void {
  const changed = Object.keys({ ...options, ...job.options })
    .filter((name) => !isSame(Reflect.get(options, name), Reflect.get(job.options, name)));
  const isSameReading = judged && changed.every((name) => CONTROLS[name].isLate);
  const changesTable = (name: string): boolean => CONTROLS[name].kind === "file" || name in READING;
  if (changed.some(changesTable)) previews = undefined;
  if (!isSameReading) judged = undefined;
  job = {
    ...job,
    options,
    reading: job.reading + (isSameReading ? 0 : 1),
    needsPreview: !previews,
  };
  ask(isSameReading ? "updating" : "reading");
}

function ask(state: State): void {
  setState(state, state === "reading" ? "Reading the file…" : "");
  showColumns();
  queue.ask(job, hear);
}

async function hear(message: News | Answer): Promise<void> {
  if ("progress" in message) return showProgress(message.progress.share);
  if (lastColumns && !("preview" in message && isSame(message.preview.file.columns, lastColumns))) {
    return open(job.file, {});
  }
  lastColumns = undefined;
  if ("preview" in message) {
    previews = message.preview;
    const isNewFile = byId("columns").hidden;
    const lists = Object.entries(previews).map(([name, one]) => [name, columnChoices(one)]);
    choices = {
      ...choices,
      columns: columnChoices(previews.file),
      others: Object.fromEntries(lists),
    };
    showColumns();
    if (!isNewFile) return;
    byId("preview").querySelector(".used")?.scrollIntoView({ inline: "center" });
    return byId("columns").scrollIntoView();
  }
  if ("refused" in message) return refuse(message.refused);
  const asked = job, isLast = queue.isIdle;
  if ("json" in message) save(message.json, "json");
  else await showReport(message.judged, isLast);
  if (!isLast || asked !== job) return;
  const listed = isComparing() ? "The rows that changed" : "Its mistakes";
  const where = job.options.mistakes ? ` ${listed} are listed near the end.` : "";
  setState("done", `The report is ready.${where}`);
  const act = wish;
  wish = undefined;
  act?.();
}

function refuse(findings: readonly Finding[]): void {
  judged = wish = undefined;
  for (const { code } of findings) raised.add(code);
  showFindings("refusals", findings);
  byId("shown").hidden = true;
  setState("refused", "There is no report yet:");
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
  byId("list-mistakes").textContent = `List the ${isComparing() ? "changes" : "mistakes"}`;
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
  if (!previews) return;
  const guesses = Object.entries(previews.file.guessed)
    .map(([role, column]) => [role, choices.columns[column!]?.[0]])
    .filter(([role]) => role === "actual" || !(options.score ?? options.scores))
    .filter(([, value]) => !taken.includes(value));
  const used = { ...judged?.columns ?? Object.fromEntries(guesses), ...options };
  const isOneOfMany = Object.keys(previews).length > 1;
  const tables = Object.entries(previews).map(([name, preview]) => {
    const own = Object.entries(used).filter(([option]) => fileOf(option, options) === name);
    const file: File = Reflect.get({ ...options, ...job }, name);
    return previewTable(preview, Object.fromEntries(own), isOneOfMany ? file.name : undefined);
  });
  byId("columns").hidden = false;
  byId("preview").replaceChildren(...tables);
  showRoles();
  settings.show({ positive: judged?.positive, ...used }, options, choices);
}

/** Says what several files are taken for, and offers the other ways to take them. */
function showRoles(): void {
  const [later, { truth, ...rest }] = modelsIn(job.options), models = [job.file, ...later];
  const all = truth ? [...models, truth] : models;
  byId("roles").hidden = all.length < 2;
  if (all.length < 2) return;
  // Each file's columns were chosen for its old part, and the thresholds for the old order.
  const kept = Object.fromEntries(
    Object.entries(rest).filter(([name]) => !CONTROLS[name].of && name !== "thresholds"),
  );
  const button = (text: string, [first, ...others]: File[], ofTruth?: File): HTMLElement => {
    const more = { ...kept, ...asModels(others), ...ofTruth && { truth: ofTruth } };
    const isNow = first === job.file && ofTruth === truth;
    return element(
      "button",
      isNow ? { ariaCurrent: "true" } : { onclick: () => open(first, more) },
      text,
    );
  };
  // Beside the truth, two or more models are still compared. One is only judged.
  const compared = later.length > 0 ? models : all;
  const buttons = [
    ...compared.map((old) => {
      const others = compared.filter((one) => one !== old);
      const text = `Compare ${old.name} (old) with ${
        others.length > 1 ? "the others" : `${others[0].name} (new)`
      }`;
      return button(text, [old, ...others], later.length > 0 ? truth : undefined);
    }),
    ...all.map((one) =>
      button(`${one.name} has the true classes`, all.filter((file) => file !== one), one)
    ),
  ];
  byId("roles").replaceChildren(element("span", {}, "What the files are:"), ...buttons);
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
}

function showProgress(share?: number): void {
  if (share === undefined) setState("reading", "Working out the figures…");
  else byId<HTMLProgressElement>("progress").value = share;
}

function save(contents: BlobPart, extension: string): void {
  download(`${job.file.name.replace(/\.\w+(\.gz)?$/, "")}-report.${extension}`, contents);
}

/** Calls `open` with the files that are dropped on the page or chosen, and with each example. */
function onFiles(open: (files: File[], options?: Options) => void): void {
  const input = byId<HTMLInputElement>("file"), zone = byId("drop");
  byId("choose").onclick = () => input.click();
  input.onchange = () => {
    if (input.files![0]) open(Array.from(input.files!));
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
    if (event.dataTransfer!.files[0]) open(Array.from(event.dataTransfer!.files));
  };

  for (const button of document.querySelectorAll<HTMLElement>("[data-example]")) {
    const { name, text, options } = JSON.parse(button.dataset.example!);
    button.onclick = () => open([new File([text], name)], options ?? {});
  }
}
