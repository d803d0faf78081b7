// The ways to install that docs/setup.md gives, each from an empty folder outside the checkout.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import config from "../../deno.json" with { type: "json" };
import { ROOT } from "../../tools/project.ts";
import { startKernel } from "../../tools/jupyter/kernel.ts";
import { prepareJupyter } from "../../tools/jupyter/prepare.ts";
import { startServer } from "../../tools/jupyter/server.ts";
import { launchBrowser, openPage } from "./_browser.ts";
import { copyProject, run, scratchFolder, succeed } from "./_processes.ts";

// Of two samples called 1, one is: precision is 1/2.
const PRECISION = `lab.precision(
  lab.confusionMatrix({ actual: [1, 1, 1, 0, 0], predicted: [1, 0, 0, 1, 0] }), { positive: 1 })`;

const sample = (type: string) => join(ROOT, `tests/fixtures/data/pandas.${type}`);

function emptyFolder(parent: string, name: string, files: Record<string, string> = {}) {
  const folder = join(parent, name);
  Deno.mkdirSync(folder);
  for (const file in files) Deno.writeTextFileSync(join(folder, file), files[file]);
  return folder;
}

/** Commits the working tree in a repository of its own, and clones that by its URL. */
async function clone(parent: string) {
  const cwd = await copyProject(join(parent, "origin"));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const step of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]]) {
    await succeed([...git, ...step], { cwd });
  }
  await succeed(["git", "clone", pathToFileURL(cwd).href, "confusion-lab"], { cwd: parent });
  Deno.removeSync(cwd, { recursive: true });
  return join(parent, "confusion-lab");
}

async function assertCommandWorks(confusion: string[], cwd: string) {
  const demos = await succeed([...confusion, "demo"], { cwd });
  assertMatch(demos, /epoch = +400 +loss = +\d/);
  assertStringIncludes(demos, "0.4318"); // scikit-learn's weighted precision in the second demo
  Deno.writeTextFileSync(join(cwd, "mine.csv"), "actual,predicted\na,a\na,b\na,b\nb,b\n");
  const json = await succeed([...confusion, "report", "mine.csv", "--format", "json"], { cwd });
  assertEquals(JSON.parse(json).counts, [[1, 2], [0, 1]]);
  const page = await succeed([...confusion, "report", "mine.csv", "--format", "html"], { cwd });
  assertStringIncludes(page, "<table");
}

Deno.test("from a git URL", async (test) => {
  using scratch = scratchFolder();
  const checkout = await clone(scratch.path);

  await test.step("the installed command runs in any folder", async () => {
    const install = "deno install -g -A --config deno.json --name confusion lib/cli/main.ts";
    await succeed(install.split(" "), { cwd: checkout, env: { DENO_INSTALL_ROOT: scratch.path } });
    await assertCommandWorks([join(scratch.path, "bin/confusion")], emptyFolder(scratch.path, "a"));
  });

  const program = `import * as lab from "@confusion/lab";
    import { loadPeople } from "@confusion/lab/data";
    import { show } from "@confusion/lab/display";
    import { train } from "@confusion/lab/network";
    const people = await loadPeople("../confusion-lab/data/people_test.txt");
    const { losses } = await train(people, { epochs: 3 });
    await show([{ result: [${PRECISION}, people.targets.length, losses.length].join("/") }]);`;
  const cwd = emptyFolder(scratch.path, "my project", {
    "deno.json": JSON.stringify({ links: ["../confusion-lab"] }),
    "main.ts": program,
  });

  await test.step("another project imports the library", async () => {
    const printed = await succeed(["deno", "run", "--check", "-A", "main.ts"], { cwd });
    assertStringIncludes(printed, "0.5/40/3");
  });

  await test.step("so does a notebook in it", async () => {
    const { argv, env } = await prepareJupyter();
    await using server = await startServer({ argv: [...argv, `--notebook-dir=${cwd}`], env });
    await using kernel = await startKernel(server, "");
    assertStringIncludes(JSON.stringify(await kernel.run(program)), "0.5/40/3");
  });
});

/** The folder of a Node 22's programs: the one on PATH if it is new enough, or conda-forge's. */
async function node22(scratch: string) {
  const { stdout } = await run([
    "node",
    "-p",
    "parseInt(process.versions.node) + process.execPath",
  ]);
  if (parseInt(stdout) >= 22) return join(stdout.trim().replace(/^\d+/, ""), "..");
  const prefix = Deno.env.get("NODE22") ?? join(scratch, "node");
  const channel = ["--override-channels", "-c", "conda-forge"];
  if (!Deno.env.get("NODE22")) {
    await succeed(["micromamba", "create", "-y", "-p", prefix, ...channel, "nodejs=22"]);
  }
  return join(prefix, "bin");
}

const USES_METRICS = `import { confusionMatrix, evaluate, f1 } from "PACKAGE";
import { readPredictions, readTable } from "PACKAGE/data";
import { formatReport, show } from "PACKAGE/display";
const result = evaluate(await readPredictions("mine.csv"));
const score: number = f1(confusionMatrix({ actual: [1, 0], predicted: [1, 1] }), { positive: 1 });
await show([result.accuracy, score.toFixed(2), (await readTable("mine.csv")).columns].join(" "));
await show(await formatReport(result, "markdown"));`;

const USES_NETWORK = `import { loadModel, saveModel, train } from "PACKAGE/network";
import "PACKAGE/workshop";
const { model } = await train({ features: [[0], [1]], targets: [0, 1] }, { epochs: 1 });
await saveModel(model, "model");
await show(\`layers: \${(await loadModel("model")).layers.length}\`);
await show(\`height: \${(await readTable("mine.csv")).frame.height}\`);
// @ts-expect-error: a model is not typed as any
model.noSuchField;`;

Deno.test("from the tarballs", async (test) => {
  using scratch = scratchFolder();
  const [bin] = await Promise.all([
    node22(scratch.path),
    succeed(["deno", "task", "pack", "--out", scratch.path], { cwd: ROOT }),
  ]);
  const env = { PATH: `${bin}:${Deno.env.get("PATH")}` };
  const types = emptyFolder(scratch.path, "types", { "package.json": "{}" });
  const install = ["npm", "install", "--no-audit", "--no-fund"];
  await succeed([...install, "typescript@5.9.3", "@types/node@22"], { cwd: types, env });

  for (const name of ["metrics", "lab"]) {
    const program = (USES_METRICS + (name === "lab" ? USES_NETWORK : ""))
      .replaceAll("PACKAGE", `@confusion/${name}`);
    const cwd = emptyFolder(scratch.path, `my ${name}`, {
      "package.json": '{ "type": "module" }',
      "main.ts": program,
      "mine.csv": "actual,predicted,old\na,a,a\na,b,a\na,b,a\nb,b,b\n",
    });
    const unpacked = join(cwd, "node_modules/@confusion", name);
    const confusion = join(cwd, "node_modules/.bin/confusion");
    await succeed([...install, join(scratch.path, `confusion-${name}.tgz`)], { cwd, env });

    await test.step(`${name}: it holds only what users need, at pinned versions`, async () => {
      const { dependencies } = JSON.parse(Deno.readTextFileSync(join(unpacked, "package.json")));
      for (const [one, version] of Object.entries(dependencies)) {
        assertEquals(Reflect.get(config.imports, one), `npm:${one}@${version}`);
      }
      for (const one of ["@tensorflow/tfjs", "nodejs-polars", "playwright-core"]) {
        assertEquals(one in dependencies, name === "lab" && one !== "playwright-core", one);
      }
      const kilobytes = parseInt(await succeed(["du", "-sk", "node_modules"], { cwd }));
      assert(name === "lab" || kilobytes * 1024 < 30e6, `${kilobytes} kB`);
    });

    await test.step(`${name}: a program passes a strict tsc, and runs under Node`, async () => {
      const tsc = [join(types, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext"];
      // TensorFlow.js's and polars' own declarations do not pass.
      const others = name === "lab" ? ["--skipLibCheck"] : [];
      await succeed([...tsc, "--target", "es2022", ...others, "main.ts"], { cwd, env });
      const printed = await succeed(["node", "main.js"], { cwd, env });
      assertMatch(printed, /^0\.5 0\.67 actual,predicted,old\n# Report on/);
      if (name === "lab") assertMatch(printed, /layers: 3\nheight: 4\n$/);
    });

    await test.step(`${name}: the command gives what it gives under Deno`, async () => {
      const lines = [
        "report - --format json < mine.csv",
        "report mine.csv --output out.html && cat out.html",
        "compare mine.csv --predicted old --against predicted --format json",
        'report mine.csv --require "accuracy>=0.9" --format json',
        "report gone.csv",
        "report mine.csv --no-such-flag",
        ...["parquet", "xlsx"].map((type) => `report "${sample(type)}" --format json`),
        ...name === "lab" ? ["demo"] : [],
      ];
      const codes = [];
      for (const line of lines) {
        const [node, deno] = await Promise.all(
          [`"${confusion}"`, `deno run -A --config "${ROOT}/deno.json" "${ROOT}/lib/cli/main.ts"`]
            .map((command, i) =>
              run(["sh", "-c", `${command} ${line.replaceAll("out.", `out${i}.`)}`], { cwd, env })
            ),
        );
        assertEquals(
          [node.code, node.stdout, node.stderr],
          [deno.code, deno.stdout, deno.stderr],
          line,
        );
        codes.push(node.code);
      }
      assertEquals(codes.slice(0, 8), [0, 0, 0, 3, 1, 2, 0, 0]);
    });

    if (name === "lab") continue;
    await test.step("a demo names the other package, and an old Node is told so", async () => {
      const demo = await run([confusion, "demo"], { cwd, env });
      assertEquals(demo.code, 1);
      assertStringIncludes(demo.stderr, "@confusion/lab");
      const old = `Object.defineProperty(process.versions, "node", { value: "20.1.0" })`;
      const argv = ["node", "--import", `data:text/javascript,${old}`, confusion, "--version"];
      assertMatch((await run(argv, { cwd, env })).stderr, /^error: .* needs Node 22\.3 .*\n$/);
    });

    await test.step("the main entry runs in this machine's Node, and in a browser with no bundler", async () => {
      const script = `import * as lab from "@confusion/metrics"; console.log(${PRECISION});`;
      assertEquals(
        await succeed(["node", "--input-type=module", "--eval", script], { cwd }),
        "0.5\n",
      );
      await using browser = await launchBrowser();
      const home = "http://localhost/"; // answered below from the files, not by a server
      const { page, strays } = await openPage(browser, home);
      await page.route(`${home}**`, (route) => {
        const file = route.request().url().slice(home.length);
        return route.fulfill(file ? { path: join(unpacked, file) } : { contentType: "text/html" });
      });
      await page.goto(home);
      assertEquals(await page.evaluate(`import("/lib/mod.js").then((lab) => ${PRECISION})`), 0.5);
      assertEquals(strays, []);
    });
  }
});
