// "Evaluate your file" before it has a file, and made-up files for those who have none at hand.
import { OPTIONS, type Options } from "../../../lib/data/options.ts";
import { markup } from "../../../lib/display/html.ts";
import { TorchRandom } from "../../../lib/random/torch_random.ts";
import { page } from "../shell.ts";

/** No connection of any kind, in the page or its Worker. Parquet's Snappy is WebAssembly. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src blob:",
  "style-src 'self' 'unsafe-inline'",
  "img-src data:",
  "font-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");

/** This page or the calculator, which has the same style. Its script has the same `name`. */
export function toolPage(name: string, title: string, html: string): string {
  const head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const body = `<main id="main" class="evaluate ${name}"><h1>${title}</h1>
${html}
<div id="notices" role="alert"></div></main>`;
  return page({ title, head, body, scripts: [`${name}.js`] });
}

interface Example {
  /** What its button says. */
  title: string;
  name: string;
  text: string;
  options?: Options;
}

function spamFilter(): string {
  const random = new TorchRandom(1);
  const rows = Array.from({ length: 300 }, (_, i) => {
    const [kind, source, ...noise] = random.rand(6), isSpam = kind < 0.25;
    const logit = (isSpam ? 1 : -2.2) + 3 * (noise.reduce((a, b) => a + b) - 2);
    const score = (1 / (1 + Math.exp(-logit))).toFixed(3);
    return [i + 1, source < 0.6 ? "work" : "home", isSpam ? "spam" : "ham", score].join();
  });
  return ["message,inbox,actual,p_spam", ...rows, ""].join("\n");
}

const TICKETS: Record<string, string[]> = {
  billing: ["I was charged twice", "Where is my invoice?", "Please refund last month"],
  login: ["My password is refused", "The code never arrives", "I am locked out"],
  outage: ["The site is down", "Nothing loads since noon", "Every page gives an error"],
};

/** An LLM's answers, some with capitals, under another name, or no class at all. */
function ticketLog(): string {
  const random = new TorchRandom(2), teams = Object.keys(TICKETS);
  const pick = (list: string[]): string => list[Math.floor(random.nextFloat64() * list.length)];
  const rows = Array.from({ length: 200 }, (_, i) => {
    const team = pick(teams), language = pick(["English", "English", "Spanish"]);
    const [luck, mess, doubt] = random.rand(3);
    const isRight = luck < (language === "English" ? 0.9 : 0.7);
    let answer = isRight ? team : pick(teams.filter((other) => other !== team));
    if (mess < 0.05) answer = pick(["unsure", "unsure", "I cannot tell from this ticket"]);
    else if (mess < 0.15) answer = answer[0].toUpperCase() + answer.slice(1);
    else if (mess < 0.3 && answer === "billing") answer = "payments";
    const confidence = (0.99 - doubt * (isRight ? 0.25 : 0.4)).toFixed(2);
    return [i + 1, pick(TICKETS[team]), language, team, answer, confidence].join();
  });
  return ["ticket,text,language,label,prediction,confidence", ...rows, ""].join("\n");
}

export const EXAMPLES: Example[] = [
  {
    title: "A spam filter’s scores",
    name: "made-up-spam.csv",
    text: spamFilter(),
    options: { score: "p_spam" },
  },
  {
    title: "An LLM’s messy answers",
    name: "made-up-tickets.csv",
    text: ticketLog(),
    options: { confidence: "confidence" },
  },
];

const examples = EXAMPLES.map(({ title, ...example }) =>
  markup`<button data-example="${JSON.stringify(example)}">${title}</button>`
);

const BODY =
  `<p class="intro">Get a full report on a model’s predictions. The file needs a row for each sample,
with its true class and the model’s answer or score.</p>
<noscript><p class="notice">This page needs JavaScript. Without it, run <code>deno task report</code>
in the project’s folder.</p></noscript>
<div id="drop">
<p id="name"></p>
<p><button id="choose" class="primary">Choose a file</button> <span>or drop one here, or several to compare</span></p>
<input id="file" type="file" multiple hidden>
<p class="muted intro">CSV, TSV, text, Excel (xlsx), Parquet, JSON or JSON Lines</p>
<p class="private"><strong>Your file never leaves this browser.</strong> The page is barred from
making connections, and stores nothing.</p>
</div>
<p class="examples"><span class="muted">Or try a made-up file:</span> ${examples.join(" ")}</p>

<section id="columns" hidden>
<h2>Check the columns</h2>
<p id="kept" class="examples" hidden><span>Your answers for the last file were kept.</span>
<button id="forget">Forget them</button></p>
<p id="roles" class="examples" hidden></p>
<div id="preview" tabindex="0" role="group" aria-label="Preview of the file"></div>
<div id="settings"></div>
</section>

<section id="result" hidden>
<h2>Report</h2>
<div id="rules" hidden></div>
<p class="state"><span id="status" role="status" tabindex="-1"></span>
<progress id="progress" aria-labelledby="status"></progress></p>
<div id="refusals" role="alert"></div>
<div id="shown" hidden>
<p class="downloads"><button id="save-html">Download HTML</button>
<button id="save-json">Download JSON</button>
<button id="list-mistakes">List the mistakes</button></p>
<div id="cut" hidden>
<label id="cut-name" for="threshold">${OPTIONS.threshold.label}</label>
<input id="slider" type="range" aria-labelledby="cut-name">
<input id="threshold" type="number" step="any">
<output id="outcome" class="muted"></output>
</div>
<details class="notes"><summary>Act on the report’s notes</summary><div id="notes"></div></details>
<div id="report"></div>
</div>
</section>`;

export const EVALUATE_PAGE: string = toolPage("evaluate", "Evaluate your file", BODY);
