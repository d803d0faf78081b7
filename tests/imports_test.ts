// Holds lib/ to the rules of docs/architecture.md. Each rule is also shown some code that breaks it.
import { assert, assertEquals } from "@std/assert";
import { hasPermissions } from "./support/environment.ts";
import { importsOf, reach, readLib, type Sources, withoutComments } from "./support/imports.ts";

/** The folders that each folder may import. Each names only folders that stand above it here. */
const USES: Record<string, string[]> = {
  "text": [],
  "host": ["text"],
  "random": ["text"],
  "metrics": ["text", "random"],
  "report": ["text", "random", "metrics"],
  "mod.ts": ["text", "random", "metrics", "report"],
  "dataset": ["text", "host", "random", "metrics"],
  "data": ["text", "host", "random", "metrics", "report", "dataset"],
  "network": ["text", "host", "random", "metrics", "dataset"],
  "display": ["text", "host", "random", "metrics", "report", "dataset", "data", "network"],
  "workshop": [
    "text",
    "host",
    "random",
    "metrics",
    "report",
    "dataset",
    "data",
    "network",
    "display",
  ],
  "cli": ["text", "host", "random", "metrics", "report", "dataset", "data", "network", "display"],
};

/** The packages of each folder. No other may import them. */
const PACKAGES: Record<string, string[]> = {
  host: ["nodejs-polars"],
  data: ["fflate", "hucre", "hyparquet", "hyparquet-compressors", "pako", "papaparse"],
  network: ["@noble/hashes", "@tensorflow/tfjs"],
  display: ["@observablehq/plot", "linkedom"],
  cli: ["commander"],
};

/** The packages that each entry may load before it is asked to do anything. */
const LOADED_AT_ONCE: Record<string, string[]> = {
  "mod.ts": [],
  "data/mod.ts": ["papaparse"],
  "network/mod.ts": ["@tensorflow/tfjs"],
  "display/public.ts": [],
  "workshop/mod.ts": [],
  "cli/main.ts": ["commander", "papaparse"],
};

const folderOf = (file: string) => file.split("/")[0];

function betweenFolders(sources: Sources) {
  return importsOf(sources).filter(({ file, target, isPackage }) =>
    !isPackage && ![folderOf(file), ".."].includes(folderOf(target))
  );
}

const named = ({ file, target }: { file: string; target: string }) => `${file} > ${target}`;

function rule(name: string, faultsOf: (sources: Sources) => string[], ...strays: Sources[]) {
  Deno.test(`a break of the rule is noticed: ${name}`, () => {
    for (const stray of strays) assert(faultsOf(stray).length > 0, JSON.stringify(stray));
  });
  Deno.test(name, { ignore: !hasPermissions }, () => {
    const lib = readLib();
    assert(importsOf(lib).length > 100);
    assertEquals(faultsOf(lib), []);
  });
}

Deno.test("the folders stand in one order", () => {
  const order = Object.keys(USES);
  order.forEach((folder, i) =>
    assert(USES[folder].every((used) => order.indexOf(used) < i), folder)
  );
});

rule(
  "imports point one way",
  (sources) =>
    betweenFolders(sources)
      .filter(({ file, target }) => !USES[folderOf(file)]?.includes(folderOf(target)))
      .map(named),
  { "metrics/a.ts": 'import type { View } from "../display/mod.ts";' },
  { "mod.ts": 'export * from "./host/mod.ts";' },
  { "network/a.ts": 'await import("../data/mod.ts");' },
  { "new/a.ts": 'import {\n  recall,\n} from "../metrics/mod.ts";' },
);

rule(
  "no file leads back to itself, except through types",
  (sources) => {
    const imports = importsOf(sources).filter(({ kind }) => kind !== "type");
    return Object.keys(sources).flatMap((file) => reach(file, imports).get(file) ?? []);
  },
  { "a.ts": 'import "./b.ts";', "b.ts": 'export * from "./c.ts";', "c.ts": 'import("./a.ts");' },
);

rule(
  "each package has one home, and the main entry's folders have none",
  (sources) =>
    importsOf(sources)
      .filter(({ target, isPackage }) => isPackage && !target.startsWith("node:"))
      // The type of `.frame` is polars' own.
      .filter((one) => !(named(one) === "data/types.ts > nodejs-polars" && one.kind === "type"))
      .filter(({ file, target }) => !PACKAGES[folderOf(file)]?.includes(target))
      .map(named),
  { "data/a.ts": 'import pl from "nodejs-polars";' },
  { "metrics/a.ts": 'await import("hucre/xlsx");' },
  { "data/a.ts": 'import { assert } from "@std/assert";' },
);

rule(
  "a heavy package is loaded only where it is needed",
  (sources) => {
    const imports = importsOf(sources).filter(({ kind }) => kind === "static");
    return Object.entries(LOADED_AT_ONCE).flatMap(([entry, allowed]) => {
      const ways = reach(entry, imports);
      return Object.values(PACKAGES).flat()
        .flatMap((name) => allowed.includes(name) ? [] : ways.get(name) ?? []);
    });
  },
  { "workshop/mod.ts": 'import "../network/a.ts";', "network/a.ts": 'import "@tensorflow/tfjs";' },
);

rule(
  "only host/ and cli/ name Deno or Node, and only cli/ imports from node:",
  (sources) => [
    ...Object.keys(sources)
      .filter((file) => !["host", "cli"].includes(folderOf(file)))
      .filter((file) =>
        /\b(Deno|process|Buffer)\??\.\w|(\.|typeof )Deno\b|"node:/
          .test(withoutComments(sources[file]))
      ),
    ...importsOf(sources)
      .filter(({ file, target }) => target.startsWith("node:") && folderOf(file) !== "cli")
      .map(named),
  ],
  { "network/a.ts": "await Deno.readFile(path);" },
  { "display/a.ts": "if (globalThis.Deno) draw();" },
  { "data/a.ts": "Buffer.from(bytes);" },
  { "host/a.ts": 'import { join } from "node:path";' },
);
