import { parseHTML } from "linkedom";
import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  type Cell,
  exerciseOf,
  hasTag,
  joined,
  type Notebook,
  type Output,
  type Text,
} from "../notebooks/notebook.ts";
import { SCRIPT } from "../../lib/workshop/explorers/_bundle.ts";
import { LESSONS } from "../../lib/workshop/lessons.ts";
import { ToolError } from "../project.ts";
import { parse } from "./kernel/syntax.ts";
import type { Tasks } from "./learner/results.ts";
import type { Role } from "./learner/survey.ts";
import { pageName, type PageOf, relink } from "./links.ts";
import { codeBlock, renderMarkdown, withoutTags } from "./markdown.ts";
import { exercisesInCode, wantsCode } from "./needs_code.ts";
import { escapeHtml } from "./shell.ts";

/** A notebook as HTML. */
export interface Lesson {
  /** The notebook's name, under which answers are stored. */
  name: string;
  file: string;
  title: string;
  /** The first list of the first cell. */
  goals: string[];
  minutes?: number;
  sections: { id: string; title: string }[];
  tasks: Tasks;
  body: string;
  /** With each source in one piece. */
  notebook: Notebook;
}

export function renderLesson(path: string, notebook: Notebook, pageOf: PageOf): Lesson {
  const { cells } = notebook;
  const keys = keysOf(cells);
  const rendered = cells.map((cell, index) => {
    try {
      return relink(renderCell(cells, keys[index], index), dirname(path), pageOf, cell);
    } catch (error) {
      throw new ToolError(`${path}, cell ${index + 1}: ${(error as Error).message.split("\n")[0]}`);
    }
  });
  const prose = rendered.filter((_, index) => cells[index].cell_type === "markdown");
  const headings = (level: number): Lesson["sections"] =>
    [...prose.join("").matchAll(new RegExp(`<h${level} id="([^"]*)">(.*?)</h${level}>`, "gs"))]
      .map(([, id, html]) => ({ id, title: withoutTags(html) }));
  const name = basename(path, ".ipynb");
  const goals = prose[0]?.match(/<ul>.*?<\/ul>/s)?.[0].match(/<li>.*?<\/li>/gs) ?? [];
  const quizzes = rendered.filter((html) => html.includes("data-quiz")).join("");
  const questions = [...parseHTML(quizzes).document.querySelectorAll("[data-quiz]")]
    .map((choice) => `${choice.getAttribute("data-quiz")}/${choice.getAttribute("data-question")}`);
  return {
    name,
    file: pageName(path),
    title: headings(1)[0]?.title ?? escapeHtml(name),
    goals: goals.map((goal) => withoutTags(goal).replace(/[;.]\s*$/, "")),
    minutes: Number(prose[0]?.match(/(\d+) minutes/)?.[1]) || undefined,
    sections: headings(2),
    tasks: {
      exercises: [...new Set(cells.flatMap((cell) => exerciseOf(cell) ?? []))],
      inCode: exercisesInCode(cells),
      questions: [...new Set(questions)],
    },
    body: rendered.join("\n"),
    notebook: { ...notebook, cells: cells.map((cell) => ({ ...cell, source: sourceOf(cell) })) },
  };
}

/** With the line ends that an editor gives back, or a cell would seem edited. */
function sourceOf(cell: Cell): string {
  return joined(cell.source).replace(/\r\n?/g, "\n");
}

/** What a cell's edit is stored under. An exercise keeps its name even if its cell is made anew. */
function keysOf(cells: Cell[]): string[] {
  const taken = new Set<string>();
  return cells.map((cell) => {
    const exercise = exerciseOf(cell);
    const id = cell.id ?? createHash("sha256").update(sourceOf(cell)).digest("hex").slice(0, 8);
    let key = exercise === undefined ? id : `exercise:${exercise}`;
    while (taken.has(key)) key += "+";
    taken.add(key);
    return key;
  });
}

function roleOf(cell: Cell): Role {
  if (hasTag(cell, "needs-deno")) return "idle";
  if (exerciseOf(cell) === undefined) return "lesson";
  try {
    return parse(sourceOf(cell)).scopes[0].variables.length === 0 ? "exercise" : "scratch";
  } catch {
    return "scratch";
  }
}

/** A text cell, as a block for each heading, so that each can be hidden or presented alone. */
function renderText(cells: Cell[], index: number): string {
  const blocks: string[] = [];
  const isOpen = (html = ""): boolean =>
    html.split(/<(?:details|div|blockquote)\b/).length >
      html.split(/<\/(?:details|div|blockquote)>/).length;
  // marked writes no line break between a fold and the heading after it.
  const beforeHeading = /(?<=^|<\/details>)(?=<h[23] id=)/m;
  for (const part of renderMarkdown(sourceOf(cells[index])).split(beforeHeading)) {
    blocks.push(isOpen(blocks.at(-1)) ? blocks.pop() + part : part);
  }
  return blocks.map((html, at) => {
    // An exercise in code takes with it the task above it, and the hints below.
    const needsCode = hasTag(cells[index], "code") ||
      at === blocks.length - 1 && /^<h\d[^>]*>Exercise/.test(html) && wantsCode(cells[index + 1]) ||
      html.startsWith("<details") && wantsCode(cells[index - 1]);
    return `<div class="prose"${needsCode ? " data-needs-code" : ""}>${html}</div>`;
  }).join("\n");
}

/** The limits and kinds that one of our lessons declares for the settings in this cell. */
function inputsOf(source: string): object {
  const { settings = {} } =
    LESSONS.find(({ name }) => source.includes(`lessonSettings("${name}"`)) ?? {};
  return Object.fromEntries(Object.entries(settings).map(([name, { input }]) => [name, input]));
}

function renderCell(cells: Cell[], key: string, index: number): string {
  const [cell, source] = [cells[index], sourceOf(cells[index])];
  if (cell.cell_type === "markdown") return renderText(cells, index);
  if (cell.cell_type === "raw" || source.trim() === "") return "";
  const outputs = (cell.outputs ?? []).map((o) => `<div class="output">${renderOutput(o)}</div>`);
  const [role, exercise] = [roleOf(cell), exerciseOf(cell)];
  const tag = role === "idle"
    ? '<p class="tag">Needs Deno, so it runs in Jupyter but not here. Nothing below depends on it.</p>'
    : exercise && '<p class="tag">Exercise <span class="passed" hidden>✓ Passed</span></p>';
  const marks = hasTag(cell, "code") || role === "idle" || wantsCode(cell)
    ? [" data-needs-code"]
    : [];
  if (exercise) marks.push(` data-exercise="${escapeHtml(exercise)}"`);
  if (hasTag(cell, "readiness")) marks.push(" data-on-request");
  if (hasTag(cell, "settings")) {
    marks.push(` data-settings="${escapeHtml(JSON.stringify(inputsOf(source)))}"`);
  }
  return `<div class="cell" data-cell="${escapeHtml(key)}" data-index="${index}" data-role="${role}"
data-state="stored"${marks.join("")}>${tag ?? ""}
${codeBlock(source, "typescript")}<div data-output>${outputs.join("")}</div></div>`;
}

/** A notebook stores only an explorer's still picture. */
function withExplorerScript(html: string): string {
  const isStill = html.includes("<div data-explorer=") && !html.includes("<script>");
  return isStill ? `${html}<script>${SCRIPT}</script>` : html;
}

function renderOutput(output: Output): string {
  if (output.output_type === "error") {
    throw new Error(`it holds an error (${output.ename}). Fix it, and run: deno task notebooks`);
  }
  const data = (output.data ?? {}) as Record<string, Text | undefined>;
  if (data["text/html"]) return withExplorerScript(joined(data["text/html"]));
  if (data["text/markdown"]) return renderMarkdown(joined(data["text/markdown"]));
  const text = escapeHtml(
    stripVTControlCharacters(joined(output.text ?? data["text/plain"] ?? "")),
  );
  if (data["image/svg+xml"]) return joined(data["image/svg+xml"]);
  if (data["image/png"]) {
    return `<img alt="${text}" src="data:image/png;base64,${joined(data["image/png"])}">`;
  }
  return `<pre>${text}</pre>`;
}
