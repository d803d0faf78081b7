/// <reference lib="dom" />
// The calculator's script. It makes a small file of what is typed, which the Worker and the view of
// "Evaluate your file" then treat as any other.
import type { Finding } from "../../../lib/data/findings.ts";
import { causeOf, type Options } from "../evaluate/options.ts";
import { Queue } from "../evaluate/queue.ts";
import { ReportView, showStatus } from "../evaluate/report_view.ts";
import { byId, download } from "../learner/dom.ts";
import { countIn, isSquare, shareIn } from "./typed.ts";

const CELLS = {
  tp: "positive,positive",
  fn: "positive,negative",
  fp: "negative,positive",
  tn: "negative,negative",
};

const NOT_SQUARE = "Your matrix needs as many rows as columns, one for each class. Leave out any " +
  "totals, or copy the names of the rows and columns too.";
const OTHER_NAMES = "The rows and the columns of your matrix have different names. Use the same " +
  "names on both sides, or choose “Four counts”.";

// It is never interrupted: a table is read in less time than it takes to start another Worker.
const queue = new Queue(refuse), report = new ReportView({ showsWorking: true });
const form = byId<HTMLFormElement>("form"), positive = byId<HTMLSelectElement>("positive");
const isPasted = (): boolean => form.kind.value === "pasted";
let latest = 0, html = "";

form.oninput = update;
form.onsubmit = (event) => event.preventDefault();
byId("save-html").onclick = () => download("report.html", html);
update();

function update(): void {
  const turn = ++latest;
  byId("four").hidden = isPasted();
  byId("pasted").hidden = !isPasted();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  try {
    const prevalence = numberIn("prevalence", (text) => shareIn(text, 100));
    const margin = numberIn("margin", (text) => shareIn(text, 50));
    const table = isPasted() ? pasted() : fourCounts();
    if (typeof table === "string") return setState("waiting", table);
    // The classes of a pasted matrix are known only once it has been read.
    const options = table.positive ? { ...table, prevalence } : table;
    const advice = prevalence && !table.positive &&
      " To use the prevalence, choose the positive class.";
    setState("updating", byId("shown").hidden ? "Working out the figures…" : "");
    queue.add(async (steps) => {
      await steps.read(options);
      const judged = await steps.report(options, { margin });
      if (turn !== latest) return;
      if (isPasted()) listClasses(judged.classes);
      await report.show(html = judged.html);
      if (turn === latest) setState("done", `The report is ready.${advice || ""}`);
    });
  } catch (error) {
    setState("refused", (error as Error).message);
  }
}

/** Marks a field that cannot be used as it is. */
function badField(id: string, message: string): Error {
  byId(id).ariaInvalid = "true";
  return new Error(message);
}

/** Nothing if the field is empty. */
function numberIn(id: string, read: (text: string) => number): number | undefined {
  const { labels, value } = byId<HTMLInputElement>(id), text = value.normalize("NFKC").trim();
  try {
    return text === "" ? undefined : read(text);
  } catch (error) {
    throw badField(id, `${labels![0].textContent}: ${(error as Error).message}`);
  }
}

/** What to judge, or what is still to be done. */
function fourCounts(): Options | string {
  const counts = Object.keys(CELLS).map((id) => numberIn(id, countIn));
  if (counts.includes(undefined)) return "Type all four counts. Type 0 where there are none.";
  if (!counts.some(Boolean)) throw badField("tp", "All four counts are 0. Type some samples.");
  const lines = Object.values(CELLS).map((cell, i) => `${cell},${counts[i]}\n`);
  const first = new File(["actual,predicted,count\n", ...lines], "your counts");
  return { first, count: "count", positive: "positive", labels: ["positive", "negative"] };
}

function pasted(): Options | string {
  const text = byId<HTMLTextAreaElement>("matrix").value, matrix = form.way.value;
  if (text.trim() === "") return "Paste a matrix.";
  if (!isSquare(text)) throw badField("matrix", NOT_SQUARE);
  if (!matrix) return "Say whether the rows of the matrix are the actual or the predicted classes.";
  return { first: new File([text], "Your matrix"), matrix, positive: positive.value || undefined };
}

function refuse(findings: Finding[]): void {
  if (byId("main").dataset.state !== "updating") return; // the fields have changed since
  if (findings.some(({ code }) => code === "unknown-positive")) {
    positive.value = ""; // it was a class of an earlier matrix
    return update();
  }
  if (isPasted()) byId("matrix").ariaInvalid = "true";
  // The reader speaks of a matrix's cells and sides as the columns of a file.
  const cause = causeOf(findings[0]).replace('column "counts"', "a cell");
  setState("refused", findings[0].code === "no-common-label" ? OTHER_NAMES : cause);
}

function listClasses(classes: string[]): void {
  const { value } = positive;
  positive.length = 1;
  positive.append(...classes.map((one) => new Option(one, one, false, one === value)));
}

function setState(state: "waiting" | "updating" | "done" | "refused", status: string): void {
  showStatus(state, status);
  if (state !== "updating") byId("shown").hidden = state !== "done";
}
