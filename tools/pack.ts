// deno task pack: the two npm packages, from the one source. See docs/setup.md.
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import config from "../deno.json" with { type: "json" };
import { outputOf, ROOT, runCommand, scratchFolder, ToolError, typedPath } from "./project.ts";

const USAGE = `Builds confusion-lab.tgz and confusion-metrics.tgz, for npm.

  deno task pack             into the folder that you are in
  deno task pack --out DIR   into another`;

/** Every Node can read this, so an old one says so before it meets code that it cannot run. */
const NEEDS_NODE = `const [major, minor] = (globalThis.process?.versions?.node ?? "99").split(".");
if (major < 22 || major == 22 && minor < 3) {
  throw new Error(\`Confusion Lab needs Node 22.3 or newer, and this is Node \${process.versions.node}. \` +
    "Get it from https://nodejs.org.");
}
`;

const COMMAND = `#!/usr/bin/env node
import("./needs_node.js").then(() => import("./cli/main.js")).then(({ run }) => run(), (error) => {
  console.error(\`error: \${error.message}\`);
  process.exitCode = 1;
});
`;

const NO_TRAINING = 'throw new Error("The demos that train a network are in the other package, ' +
  '@confusion/lab. Install that one to run them.");\n';

/** Stands in for polars' types, so that a DataFrame can be passed if the user has polars. */
const NO_POLARS = "declare namespace polars { interface DataFrame { getColumns(): unknown[] } }";

interface Manifest {
  name: string;
  exports: Record<string, unknown>;
  dependencies: Record<string, string>;
}

/** Unpacks what `deno pack` makes into `folder`, and adds what that leaves out. */
async function wholePackage(folder: string): Promise<Manifest> {
  const tarball = join(folder, "..", "plain.tgz");
  const pack = ["deno", "pack", "--no-source-maps", "--allow-dirty", "--output", tarball];
  await outputOf(pack, { cwd: ROOT });
  await outputOf(["tar", "xzf", "plain.tgz"], { cwd: join(folder, "..") });
  const at = (path: string): string => join(folder, "lib", path);
  const manifest = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));

  Deno.writeTextFileSync(at("needs_node.js"), NEEDS_NODE);
  Deno.writeTextFileSync(at("confusion.js"), COMMAND, { mode: 0o755 });
  // The main entry needs nothing new, and stays usable in an older Node.
  for (const entry of Object.values(config.exports).slice(1)) {
    const path = join(folder, entry.replace(/\.ts$/, ".js"));
    Deno.writeTextFileSync(path, `import "../needs_node.js";\n${Deno.readTextFileSync(path)}`);
  }
  // Without these types, every model would be `any`.
  cpSync(join(ROOT, "lib/network/_tensorflow_default.ts"), at("network/_tensorflow_default.d.ts"));
  const { dependencies } = manifest;
  for (const name in dependencies) dependencies[name] = dependencies[name].replace("^", "");
  return { ...manifest, bin: { confusion: "lib/confusion.js" }, engines: { node: ">=22.3" } };
}

/** Takes out of `folder` the network, its demos and the lessons, and so TensorFlow.js and polars. */
function metricsPackage(folder: string, whole: Manifest): Manifest {
  const lib = join(folder, "lib");
  for (const name of readdirSync(lib, { recursive: true, encoding: "utf8" })) {
    const [path, inLib] = [join(lib, name), name.replaceAll("\\", "/")];
    if (/^(workshop|network\/(?!epoch_report))/.test(inLib)) {
      rmSync(path, { recursive: true, force: true });
    } else if (inLib === "cli/demo/people.js") Deno.writeTextFileSync(path, NO_TRAINING);
    else if (inLib.endsWith(".d.ts")) {
      const types = Deno.readTextFileSync(path);
      Deno.writeTextFileSync(path, types.replace(/^import .*"nodejs-polars";/m, NO_POLARS));
    }
  }
  rmSync(join(folder, "data"), { recursive: true });
  const without = <Value>(record: Record<string, Value>, ...names: string[]): typeof record =>
    Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
  return {
    ...whole,
    name: "@confusion/metrics",
    exports: without(whole.exports, "./network", "./workshop"),
    dependencies: without(whole.dependencies, "@tensorflow/tfjs", "nodejs-polars", "@noble/hashes"),
  };
}

await runCommand(USAGE, { out: { type: "string", default: "." } }, async (values) => {
  const out = typedPath(values.out);
  if (existsSync(out) && !Deno.statSync(out).isDirectory) {
    throw new ToolError(`--out needs a folder, but ${out} is a file.`, 2);
  }
  using scratch = scratchFolder();
  const folder = join(scratch.path, "package");
  async function write(manifest: Manifest): Promise<void> {
    const name = `${manifest.name.slice(1).replace("/", "-")}.tgz`;
    Deno.writeTextFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
    await outputOf(["tar", "czf", name, "package"], { cwd: scratch.path });
    cpSync(join(scratch.path, name), join(out, name));
    console.log(`Wrote ${join(out, name)}`);
  }
  const whole = await wholePackage(folder);
  await write(whole);
  await write(metricsPackage(folder, whole));
});
