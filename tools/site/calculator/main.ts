/// <reference lib="dom" />
// The calculator's script. It makes a small file of what is typed, which the Worker and the view of
// "Evaluate your file" then treat as any other.
import { Queue } from "../evaluate/queue.ts";
import { ReportView } from "../evaluate/report_view.ts";
import type { Answer, Job, Judged, News } from "../evaluate/worker.ts";
import { byId, download } from "../learner/dom.ts";
import { startWorker } from "../start_worker.ts";
import { BadField, checkBareCounts, countIn, inMatrixWords, shareIn } from "./typed.ts";

const CELLS = {
  tp: "positive,positive",
  fn: "positive,negative",
  fp: "negative,positive",
  tn: "negative,negative",
};

// A table is read in a moment, which is less than it takes to start another Worker.
const queue = new Queue(() => startWorker("evaluate"), { waitsForReading: true });
const report = new ReportView(byId("report"), { showsWorking: true });
const form = byId<HTMLFormElement>("form"), positive = byId<HTMLSelectElement>("positive");
let reading = 0, html = "";

form.oninput = update;
form.onsubmit = (event) => event.preventDefault();
byId("save-html").onclick = () => download("report.html", html);
update();

function update(): void {
  const turn = ++reading, isPasted = form.kind.value === "pasted";
  byId("four").hidden = isPasted;
  byId("pasted").hidden = !isPasted;
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  try {
    const prevalence = shareIn(...typedIn("prevalence"), 100);
    const margin = shareIn(...typedIn("margin"), 50);
    const table = isPasted ? pasted() : fourCounts();
    if (typeof table === "string") return setState("waiting", table);
    // The classes of a pasted matrix are known only once it has been read.
    const options = { ...table.options, ...table.options.positive && { prevalence } };
    const lacksClass = prevalence !== undefined && !options.positive;
    setState("updating", byId("shown").hidden ? "Working out the figures…" : undefined);
    const job = { ...table, options, reading, needsPreview: false, calculator: { margin } };
    queue.ask(job, (message) => turn === reading && hear(message, lacksClass));
  } catch (error) {
    if (!(error instanceof BadField)) throw error;
    byId(error.id).setAttribute("aria-invalid", "true");
    setState("refused", error.message);
  }
}

function typedIn(id: string): [id: string, label: string, text: string] {
  const { labels, value } = byId<HTMLInputElement>(id);
  return [id, labels![0].textContent!, value.normalize("NFKC").trim()];
}

/** The file to judge, or what is still to be done. */
type Table = Pick<Job, "file" | "options"> | string;

function fourCounts(): Table {
  const fields = Object.keys(CELLS).map(typedIn).filter(([, , text]) => text !== "");
  const counts = fields.map((field) => countIn(...field));
  if (counts.length < 4) return "Type all four counts. Type 0 where there are none.";
  if (!counts.some(Boolean)) throw new BadField("tp", "All four counts are 0. Type some samples.");
  const lines = Object.values(CELLS).map((cell, i) => `${cell},${counts[i]}\n`);
  return {
    file: new File(["actual,predicted,count\n", ...lines], "your counts"),
    options: { count: "count", positive: "positive", labels: ["positive", "negative"] },
  };
}

function pasted(): Table {
  const text = byId<HTMLTextAreaElement>("matrix").value, matrix = form.way.value;
  if (text.trim() === "") return "Paste a matrix.";
  checkBareCounts(text);
  if (!matrix) return "Say whether the rows of the matrix are the actual or the predicted classes.";
  const options = { matrix, positive: positive.value || undefined };
  return { file: new File([text], "Your matrix"), options };
}

async function hear(message: News | Answer, lacksClass: boolean): Promise<void> {
  if ("refused" in message) {
    if (message.refused.some(({ code }) => code === "unknown-positive")) {
      positive.value = ""; // it was a class of an earlier matrix
      return update();
    }
    if (!byId("pasted").hidden) byId("matrix").setAttribute("aria-invalid", "true");
    return setState("refused", inMatrixWords(message.refused[0]));
  }
  if (!("judged" in message)) return;
  const turn = reading;
  if (!byId("pasted").hidden) listClasses(message.judged);
  await report.show(html = message.judged.html);
  if (turn !== reading) return;
  const advice = lacksClass ? " To use the prevalence, choose the positive class." : "";
  setState("done", `The report is ready.${advice}`);
}

function listClasses({ labels }: Judged): void {
  const { value } = positive;
  positive.length = 1;
  positive.append(...labels.map(String).map((one) => new Option(one, one, false, one === value)));
}

function setState(state: "waiting" | "updating" | "done" | "refused", status?: string): void {
  byId("main").dataset.state = state;
  if (state !== "updating") byId("shown").hidden = state !== "done";
  if (status && byId("status").textContent !== status) byId("status").textContent = status;
}
