import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Notebook, readNotebook } from "../notebooks/notebook.ts";
import { ROOT, ToolError } from "../project.ts";
import { bundle, type Use } from "./bundle.ts";
import { calculatorPage } from "./calculator/page.ts";
import { evaluatePage } from "./evaluate/page.ts";
import { type Lesson, renderLesson } from "./lesson.ts";
import { LinkedFiles } from "./linked_files.ts";
import { dataUri, nameIn, pageName } from "./links.ts";
import { indexPage, lessonPage } from "./pages.ts";
import { SIGNATURE, STYLE_FILE } from "./shell.ts";
import { DATA_SCRIPT, WORKER_SCRIPT } from "./start_worker.ts";
import gate from "./support/gate.js" with { type: "text" };
import { type Site, writeSite } from "./write_site.ts";

const STYLES = [
  "style.css",
  "prose.css",
  "lesson.css",
  "without_code.css",
  "index.css",
  "evaluate/evaluate.css",
];

/** What the library itself reads, when lesson 00 checks the set-up. */
const SAMPLE_DATA = ["data/people_test.txt"];

/** Each bundled script of the site. */
const SCRIPTS: ({ file: string; entry: string } & Use)[] = [
  { file: "polyfills.js", entry: "support/polyfills.ts", isShared: true },
  { file: "parsers.js", entry: "support/parsers.ts", isShared: true },
  { ...WORKER_SCRIPT, entry: "worker.ts" },
  { file: "lesson.js", entry: "learner/lesson_page.ts" },
  { file: "index.js", entry: "learner/index_page.ts" },
  { file: "evaluate.js", entry: "evaluate/main.ts" },
  { file: "calculator.js", entry: "calculator/main.ts" },
];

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

/** Writes the site of these lessons, in this order, into `out`. */
export async function buildSite(lessons: (string | Source)[], out: string): Promise<void> {
  await writeSite(await siteOf(lessons), out);
}

/** Every file of that site. A notebook that is given by its path is taken as it is. */
export async function siteOf(lessons: (string | Source)[]): Promise<Site> {
  const site = await contentOf(lessons);
  await Promise.all(SCRIPTS.map(async ({ file, entry, ...use }) => {
    site.set(file, await bundle(new URL(entry, import.meta.url), use));
  }));
  return site;
}

/** All but the bundled scripts. `root` is the project, with its docs and its data. */
export async function contentOf(given: (string | Source)[], root: string = ROOT): Promise<Site> {
  const sources: Source[] = await Promise.all(
    given.map(async (one) =>
      typeof one === "string"
        ? { path: one, notebook: await readNotebook(one), files: new Map() }
        : one
    ),
  );
  const notebooks = sources.map(({ path }) => path);
  const lessonPages = new Map(notebooks.map((path) => [basename(path), pageName(path)]));
  const linked = new LinkedFiles(root, (path) => sources.some((one) => one.withholds?.(path)));
  const pageOf = (path: string): string | undefined => lessonPages.get(path) ?? linked.add(path);
  const lessons = sources.map(({ path, notebook }) => renderLesson(path, notebook, pageOf));
  const hidesCode = sources.some((one) => one.hidesCode);
  const files: Site = new Map([
    ["index.html", indexPage(lessons, hidesCode)],
    ["evaluate.html", evaluatePage()],
    ["calculator.html", calculatorPage()],
    [STYLE_FILE, styleSheet()],
    ["gate.js", `/* ${SIGNATURE} */\n${gate}`],
    [DATA_SCRIPT.file, dataScript(root, lessons, sources)],
    ...linked.pages(lessonPages),
  ]);
  lessons.forEach((lesson, index) => {
    // A question's worked solution is made in the page, so it can only be hidden there.
    if (sources[index].withholds) lesson.body += "<style>[data-working] { display: none }</style>";
    if (files.has(lesson.file)) {
      throw new ToolError(`The site has a ${lesson.file} already. Rename ${notebooks[index]}.`);
    }
    files.set(lesson.file, lessonPage(lesson, hidesCode, lessons[index - 1], lessons[index + 1]));
  });
  return files;
}

/** Only the data files that a cell names, so that a private one beside them is not published. */
function dataScript(root: string, lessons: Lesson[], sources: Source[]): string {
  const folder = join(root, "data");
  const code = lessons.flatMap(({ notebook }) => notebook.cells.map(({ source }) => source)).join();
  const entries = existsSync(folder)
    ? readdirSync(folder, { recursive: true, withFileTypes: true })
    : [];
  const files = entries.filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => nameIn(root, join(parentPath, name)))
    .filter((name) => code.includes(name) || SAMPLE_DATA.includes(name)).sort()
    .map((name) => [name, join(root, name)])
    .concat(sources.flatMap(({ files }) => [...files]))
    .map(([name, path]) => [name, Deno.readFileSync(path).toBase64()]);
  const json = JSON.stringify(Object.fromEntries(files));
  return `/* ${SIGNATURE} */\nglobalThis.${DATA_SCRIPT.as} = ${json};\n`;
}

/** Our styles and KaTeX's. Its fonts are embedded, as some browsers load none from file://. */
function styleSheet(): string {
  const katex = new URL(import.meta.resolve("katex/dist/katex.min.css"));
  const maths = Deno.readTextFileSync(katex).replace(
    /src:url\((.*?\.woff2)\)[^;}]*/g,
    (_, font) => {
      return `src:url(${dataUri("font/woff2", Deno.readFileSync(new URL(font, katex)))})`;
    },
  );
  return [
    `/* ${SIGNATURE} */`,
    ...STYLES.map((file) => Deno.readTextFileSync(new URL(file, import.meta.url))),
    `/* KaTeX and its fonts:\n${Deno.readTextFileSync(new URL("../LICENSE", katex))}*/`,
    maths,
  ].join("\n");
}
