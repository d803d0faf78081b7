/// <reference lib="dom" />
// The script of "Evaluate your file". It holds the user's choices; the Worker holds the data.
import { proxy } from "comlink";
import type { Finding } from "../../../lib/data/findings.ts";
import { MAX_MODELS } from "../../../lib/data/limits.ts";
import { byId, download } from "../learner/dom.ts";
import type { Choice, Offer } from "./fields.ts";
import { cardsOf } from "./finding_card.ts";
import { onFiles, Settings, showRoles, showThreshold } from "./form.ts";
import { asModels, CONTROLS, isSame, modelsIn, type Options, withOption } from "./options.ts";
import { columnChoices, guessedColumns, previewTables, tellingColumns } from "./preview.ts";
import { Queue } from "./queue.ts";
import { ReportView, showStatus } from "./report_view.ts";
import type { Judged, Previews } from "./worker.ts";

/** A change makes a new object, so an answer can tell whether it is to the latest. */
let options: Options = {};
/** Each of these is forgotten when a change makes it necessary to read the files again. */
let previews: Previews | undefined, judged: Judged | undefined;
/** What the controls offer: the columns of each file, by its option, and the last report's classes. */
let columns: Record<string, Choice[]> = {}, classes: string[] = [];
/** The columns of the last file, while its answers are tried on a file with another name. */
let lastColumns: string[] | undefined;
/** What was asked for while the report was being made. */
let wish: (() => void) | undefined;
/** The codes of this file's refusals. */
const raised = new Set<string>();

const queue = new Queue(refuse), report = new ReportView(), settings = new Settings(set);
const progress = byId<HTMLProgressElement>("progress");

const offer: Offer = ({ kind, of = "first" }) => {
  if (kind.startsWith("column")) return columns[of] ?? columns.first ?? [];
  return kind === "class" ? classes.map((label) => [label, label]) : [];
};
const isComparing = (): boolean => "against" in options || modelsIn(options)[0].length > 1;
const forget = (): void => open({ first: options.first });

onFiles((files) => {
  if (files.length > MAX_MODELS) {
    return refuse([{ code: "too-many-files", reason: `choose ${MAX_MODELS} files at most.` }]);
  }
  if (files.length > 1 || Object.keys(options).length < 2) return open(asModels(files));
  // A corrected file has the same name or the same columns, and needs the same answers.
  const [file] = files, before = previews?.first.columns ?? [];
  const [namesake] = Object.entries(options)
    .find(([, one]) => one instanceof File && one.name === file.name) ?? [];
  if (namesake && namesake !== "first") return set(namesake, file);
  open({ ...options, first: file });
  byId("kept").hidden = false;
  if (!namesake) lastColumns = before;
});
for (const example of document.querySelectorAll<HTMLElement>("[data-example]")) {
  const { name, text, options } = JSON.parse(example.dataset.example!);
  example.onclick = () => open({ first: new File([text], name), ...options });
}
byId("forget").onclick = forget;

// Leaving a field starts an update, so a button that is pressed next has to wait for it.
const whenDone = (act: () => void) => () =>
  void (byId("main").dataset.state === "done" ? act() : wish = act);
byId("save-html").onclick = whenDone(() => save(judged!.html, "html"));
byId("save-json").onclick = whenDone(() => {
  const asked = options;
  setState("updating", "Writing the JSON…");
  queue.add(async (steps) => {
    save(await steps.json(asked), "json");
    if (asked === options) finish();
  });
});
byId("list-mistakes").onclick = whenDone(() => {
  // The answer is shown as it was written if it may have been taken for none.
  const { abstain, abstainUnknown } = options, { predicted } = judged!.columns;
  const answer = (abstain || abstainUnknown) && predicted && !isComparing() ? [predicted] : [];
  const used = Object.values({ ...judged!.columns, ...options }).flat();
  const [first, ...rest] = tellingColumns(previews!.first, used);
  apply({ ...options, mistakes: 50, show: [first ?? [], answer, rest].flat() });
});

function open(next: Options): void {
  previews = judged = undefined;
  lastColumns = wish = undefined;
  columns = {};
  classes = [];
  raised.clear();
  byId("name").textContent = next.first!.name;
  byId("shown").hidden = byId("columns").hidden = byId("kept").hidden = true;
  change(next);
}

function set(name: string, value: unknown): void {
  change(withOption(options, name, value));
}

/** For a button that is about to go. */
function apply(next: Options): void {
  byId("status").focus();
  change(next);
}

/** Takes other options, and repeats those of the steps to a report that depend on them. */
function change(next: Options): void {
  for (const name in { ...options, ...next }) {
    if (isSame(options[name], next[name])) continue;
    if (CONTROLS[name].kind === "file" || CONTROLS[name].stage === "reading") previews = undefined;
    if (!CONTROLS[name].isLate) judged = undefined;
  }
  options = next;
  if (!judged) queue.interrupt();
  setState(judged ? "updating" : "reading", judged ? "" : "Reading the file…");
  showColumns();
  queue.add(async (steps) => {
    if (!previews) {
      const tops = await steps.preview(next);
      if (lastColumns && !isSame(tops.first.columns, lastColumns)) return forget();
      showPreviews(tops);
    }
    if (!judged) {
      await steps.read(next, proxy((share: number) => void (progress.value = share)));
      setState("reading", "Working out the figures…");
    }
    // Not awaited, so that the Worker can go on to the next threshold.
    showReport(await steps.report(next), next);
  });
}

function showPreviews(tops: Previews): void {
  const isNewFile = byId("columns").hidden;
  previews = tops;
  lastColumns = undefined;
  columns = Object.fromEntries(Object.keys(tops).map((name) => [name, columnChoices(tops[name])]));
  showColumns();
  if (!isNewFile) return;
  byId("preview").querySelector(".used")?.scrollIntoView({ inline: "center" });
  byId("columns").scrollIntoView();
}

/** The preview and the form, with the reader's guesses wherever the user has not chosen. */
function showColumns(): void {
  if (!previews) return;
  const used = { ...judged?.columns ?? guessedColumns(previews.first, options), ...options };
  byId("columns").hidden = false;
  byId("preview").replaceChildren(...previewTables(previews, used));
  showRoles(options, open);
  settings.show({ positive: judged?.positive, ...used }, options, offer);
}

async function showReport(latest: Judged, asked: Options): Promise<void> {
  const isFirst = !judged, { cut, notes } = judged = latest;
  classes = latest.classes;
  if (isFirst) showColumns();
  byId("cut").hidden = !cut;
  byId("outcome").textContent = cut?.outcome ?? "";
  // An answer that is not the last must not pull the slider back.
  if (cut && asked === options) showThreshold(cut, (value) => set("threshold", value));
  byId("list-mistakes").textContent = `List the ${isComparing() ? "changes" : "mistakes"}`;
  byId("list-mistakes").hidden = !latest.hasUnlisted;
  const fold = byId("notes").closest("details")!;
  fold.hidden = notes.length === 0;
  // What was part of a refusal and is now only a note stays in view.
  if (isFirst) fold.open = notes.some(({ code }) => raised.has(code));
  byId("notes").replaceChildren(...cardsOf(notes, offer, () => options, apply));
  await report.show(latest.html);
  if (judged === latest) byId("shown").hidden = false;
  if (asked === options) finish();
}

function finish(): void {
  const listed = isComparing() ? "The rows that changed" : "Its mistakes", act = wish;
  const where = options.mistakes ? ` ${listed} are listed near the end.` : "";
  setState("done", `The report is ready.${where}`);
  wish = undefined;
  act?.();
}

function refuse(findings: Finding[]): void {
  if (lastColumns) return forget();
  judged = wish = undefined;
  for (const { code } of findings) raised.add(code);
  byId("shown").hidden = true;
  setState("refused", "There is no report yet:");
  byId("refusals").append(...cardsOf(findings, offer, () => options, apply));
}

function setState(state: "reading" | "updating" | "done" | "refused", status: string): void {
  showStatus(state, status);
  byId("result").hidden = false;
  byId("refusals").replaceChildren();
  progress.hidden = state !== "reading";
  progress.removeAttribute("value");
}

function save(contents: BlobPart, extension: string): void {
  download(`${options.first!.name.replace(/\.\w+(\.gz)?$/, "")}-report.${extension}`, contents);
}
