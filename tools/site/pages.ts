// The pages of the lessons, of the index, and of the files that lessons link to.
import { dirname } from "node:path";
import { counted } from "../../lib/text/format.ts";
import { ToolError } from "../project.ts";
import type { Lesson } from "./lesson.ts";
import { nameIn, type PageOf, relink } from "./links.ts";
import { codeBlock, renderDocument, withoutTags } from "./markdown.ts";
import { escapeHtml, page } from "./shell.ts";

const WORK_BUTTONS = `<button id="save-work">Save my work</button>
<button id="load-work">Load my work</button>`;

const WHERE_WORK_IS = `Your work is kept only in this browser. A private window forgets it when you
close it, and Safari after seven days without a visit.`;

const WORK_DIALOG =
  `<input id="work-file" type="file" accept=".json" aria-label="Saved work" hidden>
<dialog id="work" aria-labelledby="work-title"><h2 id="work-title">Load my work</h2>
<div id="work-news"></div></dialog>`;

const SHOW_CODE =
  `<label id="show-code-label"><input id="show-code" type="checkbox" autocomplete="off">Show code</label>`;

const CONTROLS = `<div id="controls" hidden><span id="running" class="muted"></span>
<span id="how-far" class="muted"><span id="progress"></span><span id="quiz-progress"></span></span>
${SHOW_CODE}
<span id="stage"><button id="step-back">Back</button><span id="step" class="muted"></span>
<button id="step-on">Next</button><button id="leave" title="Esc">Leave</button></span>
<button id="run-all" class="primary">Run all</button>
<button id="stop" disabled title="Esc" aria-keyshortcuts="Escape">Stop</button>
<details id="menu"><summary class="button">More</summary><div>
${WORK_BUTTONS}
<button id="present">Present</button>
<button id="download">Download as a notebook</button>
<button id="open-files">Your files</button>
<label><input id="unfold" type="checkbox" autocomplete="off"> Unfold all hints and answers</label>
<button id="reset">Reset the lesson</button>
</div></details></div>`;

const FILES_DIALOG = `<dialog id="files" aria-labelledby="files-title">
<h2 id="files-title">Your files</h2>
<p>What you add here and what your cells save stays in this browser, and is sent nowhere. A cell
reads a file by the path shown, as in <code>await readTable("mine.csv")</code>.</p>
<p><label>Add a file, or drop it on the page: <input id="add-file" type="file" multiple></label></p>
<p id="file-news" role="status"></p>
<ul id="file-list"></ul>
<form method="dialog"><button>Close</button></form>
</dialog>`;

const NO_SCRIPTS = `<noscript><p class="notice">Scripts are off, so the code does not run here.
Under each cell is its output. The quizzes work. Do the exercises on paper.</p></noscript>`;

/** The style sheet holds this back for some seconds, and the script removes it. */
const NOT_STARTED = `<p id="not-started" class="notice">The cells cannot run yet. If this stays,
copy or unzip the whole folder, or check the connection.</p>
<noscript><style>#not-started { display: none }</style></noscript>`;

/** What a script needs to show how far the learner is. */
function marksOf({ name, tasks }: Lesson): string {
  return `data-lesson="${escapeHtml(name)}" data-tasks="${escapeHtml(JSON.stringify(tasks))}"`;
}

export function lessonPage(
  lesson: Lesson,
  hidesCode: boolean,
  previous?: Lesson,
  next?: Lesson,
): string {
  const step = (rel: string, word: string, to?: Lesson): string =>
    to
      ? `<a rel="${rel}" href="${
        encodeURIComponent(to.file)
      }"><small>${word}</small> ${to.title}</a>`
      : "";
  const sections = lesson.sections.map(({ id, title }) => `<li><a href="#${id}">${title}</a></li>`);
  const notebook = JSON.stringify(lesson.notebook).replaceAll("<", "\\u003c");
  return page({
    title: lesson.title,
    bar: CONTROLS,
    hidesCode,
    scripts: ["parsers.js", "lesson.js"],
    body: `<main id="main" ${marksOf(lesson)}>
${NO_SCRIPTS}
${NOT_STARTED}
${lesson.body}
<section id="left-over"><h2>Your earlier work</h2>
<p>The lesson has changed since you wrote this. It is kept until you remove it.</p></section>
<p class="keeping muted">${WHERE_WORK_IS} To keep it, choose More > Save my work.</p>
<nav class="steps" aria-label="Lessons">${step("prev", "Previous", previous)}
${step("next", "Next", next)}</nav>
<div id="notices" role="alert"></div>
<div id="announcement" role="status"></div>
</main>
<nav class="contents" aria-label="In this lesson"><ol>${sections.join("")}</ol></nav>
${FILES_DIALOG}
${WORK_DIALOG}
<script id="notebook" type="application/json">${notebook}</script>`,
  });
}

export function indexPage(lessons: Lesson[], hidesCode: boolean): string {
  const start = lessons.slice(0, 1).map(({ file }) =>
    `<a id="start" class="button primary" href="${
      encodeURIComponent(file)
    }">Start the first lesson</a>`
  );
  return page({
    bar: `<div id="controls" hidden>${SHOW_CODE}</div>`,
    hidesCode,
    scripts: ["index.js"],
    body: `<main id="main" class="index">
<div class="hero"><div>
<h1>How good is that classifier?</h1>
<p>Learn to read a confusion matrix, and every metric that comes from one. You train real networks,
change their settings, and get told why an answer is wrong. You do not need to program: switch off
"Show code" at the top. It all runs in this browser, with nothing to
install and no network.</p>
${start}
</div>
<div class="emblem" aria-hidden="true"><b>TN</b><b>FP</b><b>FN</b><b>TP</b></div></div>
${NO_SCRIPTS}
<p id="blocked" class="notice" hidden>This browser's storage is blocked, so your answers will not be
saved. To keep them, choose More > Save my work before you leave a lesson.</p>
<ol class="cards">${lessons.map(card).join("\n")}
<li class="tool"><h2><a href="evaluate.html">Evaluate your file</a></h2>
<p>Drop a file of your own model's predictions, and get a full report. The file never leaves this
browser.</p></li>
<li class="tool"><h2><a href="calculator.html">Calculator</a></h2>
<p>Type four counts or paste a confusion matrix. Get sensitivity, specificity and predictive values
with their intervals and arithmetic, and the samples that a study needs.</p></li></ol>
<section class="keeping"><h2>Your work</h2><p>${WHERE_WORK_IS} Save it as one file, which you can
load in any browser.</p><p>${WORK_BUTTONS}</p></section>
<p id="unshared" class="muted" hidden>Firefox keeps the storage of each page on a disk apart. Your
answers are saved, but only each lesson's own page can show how far you are, and save or load its work.</p>
<section id="gone" hidden><h2>Your work in lessons that are not here</h2><div></div></section>
<div id="notices" role="alert"></div>
</main>
${WORK_DIALOG}`,
  });
}

function card(lesson: Lesson): string {
  const { file, title, goals, sections, minutes, tasks: { exercises, inCode } } = lesson;
  const [, number = "", words] = title.match(/^(?:(\d+) · )?(.*)$/s)!;
  const link = `<a href="${encodeURIComponent(file)}">${words}</a>`;
  const points = goals.length > 0 ? goals : sections.map(({ title }) => title);
  const plain = exercises.length - inCode.length;
  const facts = [minutes && `${minutes} minutes`, plain && counted(plain, "exercise")];
  const more = `<span class="with-code"> · ${counted(inCode.length, "exercise")} in code</span>`;
  return `<li ${marksOf(lesson)}>
<h2>${number && `<span class="number">${number}</span> `}${link}</h2>
<ul>${points.map((point) => `<li>${point}</li>`).join("")}</ul>
<p class="facts"><span>${facts.filter(Boolean).join(" · ")}${inCode.length > 0 ? more : ""}</span>
<span class="how-far"></span></p></li>`;
}

/** A Markdown or TypeScript file of the project in `root`. */
export function filePage(path: string, root: string, pageOf: PageOf): string {
  const [name, text] = [escapeHtml(nameIn(root, path)), Deno.readTextFileSync(path)];
  try {
    const html = path.endsWith(".ts")
      ? `<h1 class="file">${name}</h1>${codeBlock(text, "typescript")}`
      : `<div class="prose">${relink(renderDocument(text), dirname(path), pageOf)}</div>`;
    // No script comes to find out which tables scroll, and the keyboard must reach those.
    const body = `<main id="main">${html.replaceAll("<table>", '<table tabindex="0">')}</main>`;
    return page({ title: withoutTags(html.match(/<h1.*?<\/h1>/s)?.[0] ?? name), body });
  } catch (error) {
    throw new ToolError(`${path}: ${(error as Error).message.split("\n")[0]}`);
  }
}
