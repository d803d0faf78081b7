// A script beside a notebook. A page on disk can load no module, so it runs as CommonJS.
import { transform } from "sucrase";
import { beside, isScript } from "./paths.ts";
import type { Load } from "./repl.ts";
import { type Edit, edited, type Node, parse } from "./syntax.ts";

/** Adds such scripts to what `load` can import. As in Jupyter, each runs once in a kernel. */
export function withOwnModules(load: Load): Load {
  const loaded = new Map<string, object>();

  const loadFrom = (importer: string): Load => async (name, options) => {
    if (!name.startsWith(".")) return await load(name, options);
    const path = beside(importer, name);
    if (options?.with?.type || !isScript(path)) return await load(path, options);
    if (loaded.has(path)) return loaded.get(path);
    const exports = Object.defineProperty({}, "__esModule", { value: true });
    // Before it runs, so that two scripts may import each other.
    loaded.set(path, exports);
    try {
      const file = await load(path, { with: { type: "text" } }) as { default: string };
      await run(path, file.default, exports, loadFrom(path));
      return exports;
    } catch (error) {
      loaded.delete(path);
      const { message } = error instanceof Error ? error : { message: String(error) };
      throw message.startsWith(path) ? error : new Error(`${path}: ${message}`);
    }
  };
  return loadFrom("./");
}

async function run(path: string, source: string, exports: object, load: Load): Promise<void> {
  const { code, program } = parse(source, { isScript: true });

  // `require` cannot wait, so all that the script imports is loaded first.
  const imported = new Map<unknown, unknown>();
  for (const node of program.body) {
    if (!("source" in node) || !node.source) continue;
    const name = String(node.source.value);
    const type = node.attributes[0]?.value.value as string | undefined;
    const module = await load(name, { with: { type } }) as object;
    imported.set(name, "__esModule" in module ? module : { ...module, __esModule: true });
  }

  // Sucrase turns `import(name)` into a promise of `require(name)`.
  const require = (name: string): unknown =>
    imported.get(name) ?? Object.assign(load(name), { __esModule: true });
  const whole = edited(code, program.body.flatMap(exportedSingly));
  const { code: body } = transform(whole, { disableESTransforms: true, transforms: ["imports"] });
  const script = `(async (exports, require) => {${body}\n})\n//# sourceURL=${encodeURI(path)}`;
  await (0, eval)(script)(exports, require);
}

/** Sucrase exports only the first name of `export const a = 1, b = 2`, so each gets a statement. */
function exportedSingly(node: Node): Edit[] {
  const declared = node.type === "ExportNamedDeclaration" ? node.declaration : undefined;
  if (declared?.type !== "VariableDeclaration") return [];
  const { declarations, kind } = declared;
  return declarations.slice(1)
    .map(({ start }, i) => ({ start: declarations[i].end, end: start, text: `; export ${kind} ` }));
}
