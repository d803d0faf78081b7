// Runs a lesson's cells as a learner might: with other settings, and in any order. Plain Deno stands
// in for the kernel, whose one oddity matters here: declaring a name again replaces it everywhere.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { assert } from "@std/assert";
import { extractCells } from "../../tools/notebooks/extract_cells.ts";
import { hasPermissions } from "../support/environment.ts";
import { IS_EDITED, LESSONS } from "../support/lessons.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const IMPORT = /^import [^;]*;/gm;
const END = "-- end of cell --\n";

export const cannotRun = (lesson: number) => ({ ignore: !hasPermissions || IS_EDITED[lesson] });

/** A lesson's code after its imports, with some values of its settings cell typed anew. */
export function cellsOf(lesson: number, settings: Record<string, unknown> = {}): string[] {
  return LESSONS[lesson].filter(({ isCode }) => isCode).slice(1).map(({ source, tags }) => {
    if (!tags.includes("settings")) return source;
    return Object.entries(settings).reduce((code, [name, value]) => {
      const line = new RegExp(`^  ${name}: .*`, "m");
      assert(line.test(code), `lesson ${lesson} has no setting ${name}`);
      return code.replace(line, `  ${name}: ${JSON.stringify(value)},`);
    }, source);
  });
}

/** Runs cells after the lesson's imports, where polars cannot load, and gives what each printed. */
export async function run(lesson: number, cells: string[]): Promise<string[]> {
  const imports = extractCells({
    cells: [
      LESSONS[lesson].find(({ isCode }) => isCode)!.source,
      ...cells.join("\n").match(IMPORT) ?? [],
    ]
      .map((source) => ({ cell_type: "code", source })),
  }).map(({ text }) => text).join("\n");
  const body = cells.map((code) =>
    `${code.replace(IMPORT, "").replace(/^(const|let) /gm, "var ")}\nconsole.log(${
      JSON.stringify(END)
    });`
  );
  const folder = Deno.makeTempDirSync();
  try {
    cpSync(`${ROOT}data`, `${folder}/data`, { recursive: true });
    Deno.mkdirSync(`${folder}/notebooks`);
    const program = `${imports}\nawait (async () => {\n${body.join("\n")}\n})();`;
    Deno.writeTextFileSync(`${folder}/lesson.ts`, program);
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--deny-ffi", "--config", `${ROOT}deno.json`, "../lesson.ts"],
      cwd: `${folder}/notebooks`,
      env: { NO_COLOR: "1" },
    }).output();
    const printed = new TextDecoder().decode(stdout).split(END);
    assert(success, `${cells[printed.length - 1]}\n\n${new TextDecoder().decode(stderr)}`);
    return printed.slice(0, -1).map((text) => text.replace(/ +/g, " ").replace(/^ /gm, "").trim());
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** All that each list of cells printed. They share one process, as they would share a kernel. */
export async function runEach<Name extends string>(
  lesson: number,
  sittings: Record<Name, string[]>,
): Promise<Record<Name, string>> {
  const printed = await run(lesson, Object.values<string[]>(sittings).flat());
  return Object.fromEntries(
    Object.entries<string[]>(sittings).map(([name, { length }]) => {
      return [name, printed.splice(0, length).join("\n")];
    }),
  ) as Record<Name, string>;
}

/** The numbers that stand in the text where the phrase has a #. */
export function figures(text: string, phrase: string): number[] {
  const pattern = RegExp.escape(phrase).replaceAll("\\x23", "(-?\\d+(?:\\.\\d+)?|NaN)");
  const match = text.match(pattern);
  assert(match, `No "${phrase}" in:\n${text}`);
  return match.slice(1).map(Number);
}

/** The cells without those that hold any of the words, to spare a slow one. */
export function without(cells: string[], ...words: string[]): string[] {
  return cells.filter((code) => !words.some((word) => code.includes(word)));
}
