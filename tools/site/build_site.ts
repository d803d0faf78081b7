import { globSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { joined, type Notebook } from "../notebooks/notebook.ts";
import { ROOT, ToolError } from "../project.ts";
import { bundle, fetchBundler, type Script } from "./bundle.ts";
import { CALCULATOR_PAGE } from "./calculator/page.ts";
import { EVALUATE_PAGE } from "./evaluate/page.ts";
import { renderLesson } from "./lesson.ts";
import { dataUri, nameIn, pageName, type PageOf } from "./links.ts";
import { filePage, indexPage, lessonPage } from "./pages.ts";
import { signed, STYLE_FILE } from "./shell.ts";
import { DATA_SCRIPT, WORKER_SCRIPT } from "./start_worker.ts";
import gate from "./support/gate.js" with { type: "text" };
import type { Site } from "./write_site.ts";

const STYLES = ["style", "prose", "lesson", "without_code", "index", "evaluate/evaluate"];

/** What the library itself reads, when lesson 00 checks the set-up. */
const SAMPLE_DATA = "data/people_test.txt";

/** Each bundled script of the site, by its file. */
const SCRIPTS: Record<string, Script> = {
  [WORKER_SCRIPT.file]: ["worker.ts", "worker"],
  "polyfills.js": ["support/polyfills.ts", "both"],
  "parsers.js": ["support/parsers.ts", "both"],
  "lesson.js": ["learner/lesson_page.ts"],
  "index.js": ["learner/index_page.ts"],
  "evaluate.js": ["evaluate/main.ts"],
  "calculator.js": ["calculator/main.ts"],
};

/** A lesson as a course has prepared it. */
export interface Source {
  path: string;
  notebook: Notebook;
  /** The files that go with it: where each is on the disk, by its path in the site's kernel. */
  files: Map<string, string>;
  /** Whether a file that it links to must get no page. Only of a lesson without solutions. */
  withholds?: (path: string) => boolean;
  /** Whether its code is hidden until a learner asks for it. */
  hidesCode?: boolean;
}

/** Every file of the site of these lessons, in this order, with any `more` scripts. */
export async function siteOf(lessons: Source[], more: typeof SCRIPTS = {}): Promise<Site> {
  await fetchBundler();
  // The bundlers are other processes, which work while this one makes the pages.
  const scripts = Object.entries({ ...SCRIPTS, ...more })
    .map(async ([file, script]) => [file, await bundle(script)] as const);
  return new Map([...contentOf(lessons), ...await Promise.all(scripts)]);
}

/** All but the bundled scripts. `root` is the project, with its docs and its data. */
export function contentOf(sources: Source[], root: string = ROOT): Site {
  /** The page of each lesson by its file's name, and of each file that is linked to by its path. */
  const lessonPages = new Map(sources.map(({ path }) => [basename(path), pageName(path)]));
  const linked = new Map<string, string>();
  function pageOf(path: string): string | undefined {
    const name = nameIn(root, path);
    const isReadable = /^[^.].*\.(md|ts)$/.test(name) && statSync(path).isFile();
    if (!isReadable || sources.some((one) => one.withholds?.(path))) return lessonPages.get(path);
    return linked.getOrInsert(path, `${name.replaceAll("/", "-")}.html`);
  }
  const lessons = sources.map(({ path, notebook }) => renderLesson(path, notebook, pageOf));
  const hidesCode = sources.some((one) => one.hidesCode);
  const site: Site = new Map([
    ["index.html", indexPage(lessons, hidesCode)],
    ["evaluate.html", EVALUATE_PAGE],
    ["calculator.html", CALCULATOR_PAGE],
    [STYLE_FILE, styleSheet()],
    ["gate.js", signed(gate)],
    [DATA_SCRIPT.file, dataScript(sources, root)],
  ]);
  // A document's links to source are followed too. Those to further docs would bring them all.
  const fromDocument: PageOf = (path) => path.endsWith(".md") ? linked.get(path) : pageOf(path);
  for (const [path, file] of linked) site.set(file, filePage(path, root, fromDocument));
  lessons.forEach((lesson, i) => {
    // For a worked solution that comes from a script, or from a learner's own import.
    if (sources[i].withholds) lesson.body += "<style>[data-working] { display: none }</style>";
    if (site.has(lesson.file)) {
      throw new ToolError(`The site has a ${lesson.file} already. Rename ${sources[i].path}.`);
    }
    site.set(lesson.file, lessonPage(lesson, hidesCode, lessons[i - 1], lessons[i + 1]));
  });
  return site;
}

/** Only the data files that a cell names, so that a private one beside them is not published. */
function dataScript(sources: Source[], root: string): string {
  const cells = sources.flatMap(({ notebook }) => notebook.cells);
  const code = [SAMPLE_DATA, ...cells.map(({ source }) => joined(source))].join();
  const named = globSync("data/**", { cwd: root }).map((name) => name.replaceAll("\\", "/")).sort()
    .map((name) => [name, join(root, name)])
    .filter(([name, path]) => code.includes(name) && statSync(path).isFile());
  const files = [...named, ...sources.flatMap(({ files }) => [...files])]
    .map(([name, path]) => [name, Deno.readFileSync(path).toBase64()]);
  return signed(`globalThis.${DATA_SCRIPT.as} = ${JSON.stringify(Object.fromEntries(files))};\n`);
}

/** Our styles and KaTeX's. Its fonts are embedded, as some browsers load none from file://. */
function styleSheet(): string {
  const katex = new URL(import.meta.resolve("katex/dist/katex.min.css"));
  const maths = Deno.readTextFileSync(katex).replace(
    /src:url\((.*?\.woff2)\)[^;}]*/g,
    (_, font) => `src:url(${dataUri("font/woff2", Deno.readFileSync(new URL(font, katex)))})`,
  );
  const licence = Deno.readTextFileSync(new URL("../LICENSE", katex));
  const ours = STYLES.map((name) => Deno.readTextFileSync(new URL(`${name}.css`, import.meta.url)));
  return signed([...ours, `/* KaTeX and its fonts:\n${licence}*/`, maths].join("\n"));
}
