// The calculator, as it is before anything is typed.
import { toolPage } from "../evaluate/page.ts";

const PREVALENCE =
  "Optional. How common positives are where the test will be used. For 1 in 100, type 1.";
const MARGIN = "How far a 95% interval may reach to each side. It gives the samples needed.";

/** The keypad of a phone has no letters, and what is typed is checked by main.ts. */
function field(id: string, label: string, hint: string, more = 'inputmode="numeric"'): string {
  return `<div class="field"><label for="${id}">${label}</label>
<input id="${id}" type="text" ${more} autocomplete="off" aria-describedby="${id}-hint">
<small id="${id}-hint" class="muted">${hint}</small></div>`;
}

function radio(name: string, value: string, label: string, more = ""): string {
  return `<label><input type="radio" name="${name}" value="${value}" ${more}>${label}</label>`;
}

const BODY =
  `<p>Type the counts of a test or a model, and get a full report with its arithmetic. Nothing leaves
this browser.</p>
<noscript><p class="notice">This page needs JavaScript.</p></noscript>
<form id="form" autocomplete="off">
<fieldset class="field columns"><legend>What do you have?</legend><div>
${radio("kind", "four", "Four counts", "checked")}
${radio("kind", "pasted", "A matrix to paste")}</div></fieldset>
<div id="four" class="fields">
${field("tp", "True positives", "Really positive, and predicted positive")}
${field("fn", "False negatives", "Really positive, but predicted negative")}
${field("fp", "False positives", "Really negative, but predicted positive")}
${field("tn", "True negatives", "Really negative, and predicted negative")}
</div>
<div id="pasted" class="fields" hidden>
<div class="field columns"><label for="matrix">Matrix</label>
<textarea id="matrix" rows="6" wrap="off" spellcheck="false" autocapitalize="off"
aria-describedby="matrix-hint" placeholder="&#9;cat&#9;dog&#9;fox&#10;cat&#9;50&#9;3&#9;2&#10;dog&#9;4&#9;40&#9;6&#10;fox&#9;1&#9;5&#9;30"></textarea>
<small id="matrix-hint" class="muted">Copy the cells from a spreadsheet, with or without the names
of the classes. Without names they are 0, 1, 2 and so on. To type, put commas between the cells.</small></div>
<fieldset class="field columns"><legend>What are the rows?</legend><div>
${radio("way", "actual-rows", "Rows are the actual classes")}
${radio("way", "predicted-rows", "Rows are the predicted classes")}</div></fieldset>
<div class="field"><label for="positive">Positive class</label>
<select id="positive" aria-describedby="positive-hint"><option value="">(none)</option></select>
<small id="positive-hint" class="muted">The class that you look for.</small></div>
</div>
<div class="fields">
${field("prevalence", "Prevalence (%)", PREVALENCE, 'inputmode="decimal"')}
${field("margin", "Wanted margin (± %)", MARGIN, 'inputmode="decimal" value="5"')}
</div>
</form>
<section id="result">
<p class="state"><span id="status" role="status"></span></p>
<div id="shown" hidden>
<p class="downloads"><button id="save-html">Download HTML</button></p>
<div id="report"></div>
</div>
</section>`;

export const CALCULATOR_PAGE: string = toolPage("calculator", "Calculator", BODY);
