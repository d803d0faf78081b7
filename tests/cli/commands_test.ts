import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import config from "../../deno.json" with { type: "json" };
import { withFlags } from "../../lib/cli/flags.ts";
import { test } from "../data/support.ts";
import { confusion, deno, FIXTURES, installed } from "./run.ts";

const input = "y_true,y_pred\n1,1\n1,0\n1,0\n0,1\n0,0\n0,0\n0,0\n";

async function inFolder(use: (cwd: string) => Promise<void>) {
  const cwd = await Deno.makeTempDir();
  await Deno.writeTextFile(`${cwd}/in.csv`, input);
  await use(cwd).finally(() => Deno.remove(cwd, { recursive: true }));
}

Deno.test("messages name flags in place of options, and leave the user's text alone", () => {
  const remedies = [
    { purpose: "drop", option: "dropMissing", values: [true] },
    { purpose: "choose", option: "positive", values: ["big cat", true] },
    { purpose: "skip", option: "notMissing", values: [["x", "y"]] },
  ];
  assertEquals(
    withFlags({ code: "any", reason: 'found "`by`".', remedies }),
    'Found "`by`". To drop, give --drop-missing. To choose, give --positive "big cat" or ' +
      "--positive true. To skip, give --not-missing x,y.",
  );
});

test("report reads standard input, and says which columns it took", async () => {
  const { code, out, err } = await installed("report -", { input });
  assertEquals([code, err], [0, ""]);
  assertStringIncludes(out, "7 samples; actual: y_true; predicted: y_pred");
  assertMatch(out, /^1 +0\.50 +0\.09 to 0\.91 +0\.33 +0\.06 to 0\.79 +0\.40 +3$/m);
});

test("bad input exits with 1, and one line that names the place and the flag", async () => {
  const { code, out, err } = await installed("report pets.csv --predicted old");
  assertEquals([code, out], [1, ""]);
  assertMatch(err, /^error: pets\.csv, line 9: [^\n]*--drop-missing[^\n]*--not-missing NA\.\n$/);
});

test("bad usage exits with 2", async () => {
  const misuses = {
    "report pets.csv --drop-mising": "--drop-missing",
    "report pets.csv --format xml": "markdown",
    "report pets.csv --threshold high": "must be a number",
    "report pets.csv --score a --scores b,c": "leave out --score",
    "report pets.csv --alias cat": "FROM=TO",
    "report pets.csv --multilabel --by fold": "leave out --by",
    "report": "file",
    "compare pets.csv": "--against",
    "demo binary --train a.txt": "--train and --test go together",
    "demo multiclass --train a.txt --test b.txt": "reads no files",
    "report pets.csv --output report.xlsx": ".csv or .html",
    "demo --seed 1.5": "whole number",
  };
  await Promise.all(
    Object.entries(misuses).map(async ([line, part]) => {
      const { code, out, err } = await confusion(line);
      assertEquals([line, code, out], [line, 2, ""]);
      assertStringIncludes(err, part);
    }),
  );
});

test("of a flag given twice the last counts, and a note says so", async () => {
  const { code, out, err } = await confusion("report - --format csv --format json", { input });
  assertEquals([code, JSON.parse(out).total], [0, 7]);
  assertEquals(err, 'note: --format is given as "csv" and as "json". The last one counts.\n');
});

test("the help has examples, and docs/commands.md has every flag", async () => {
  const manual = await Deno.readTextFile("docs/commands.md");
  for (const command of ["demo", "report", "compare"]) {
    const { code, out } = await confusion(`${command} --help`);
    assertEquals(code, 0);
    assertStringIncludes(out, `Examples:\n  confusion ${command} `);
    for (const [flag] of out.matchAll(/--[a-z-]+/g)) assertStringIncludes(manual, `\`${flag}`);
  }
});

test("--output takes its format from the name, and spares the input and the old file", () =>
  inFolder(async (cwd) => {
    assertEquals((await confusion("report in.csv --output out.json", { cwd })).out, "");
    const written = await Deno.readTextFile(`${cwd}/out.json`);
    assertEquals(JSON.parse(written).counts, [[3, 1], [2, 1]]);

    await Deno.link(`${cwd}/in.csv`, `${cwd}/same.csv`);
    const refusals = {
      "--output ./in.csv": "overwrite the input",
      "--output same.csv": "overwrite the input",
      "--output absent/out.txt": "no such folder",
      "--output out.json --actual nothing": "no column",
    };
    for (const [flags, part] of Object.entries(refusals)) {
      const { code, err } = await confusion(`report in.csv ${flags}`, { cwd });
      assertEquals(code, 1);
      assertStringIncludes(err, part);
    }
    assertEquals(await Deno.readTextFile(`${cwd}/in.csv`), input);
    assertEquals(await Deno.readTextFile(`${cwd}/out.json`), written);
    assertEquals([...Deno.readDirSync(cwd)].length, 3);
  }));

test("a relative path means the user's folder, whatever a parent left in INIT_CWD", async () => {
  const args = ["task", "-q", "report", "pets.csv", "--predicted", "old", "--drop-missing"];
  assertStringIncludes((await deno(args, { cwd: FIXTURES })).out, "7 samples; 1 dropped");
  const env = { INIT_CWD: "/stale" };
  assertEquals((await installed(args.slice(2).join(" "), { env })).code, 0);
  if (Deno.build.os === "linux") assertEquals((await deno(args, { env })).code, 0);
});

test("compare gives McNemar's test and a verdict, in every format", async () => {
  const grouped = "obs,old,new,n\n1,1,0,3\n1,0,1,12\n0,0,0,25\n";
  const run = (format: string) =>
    confusion(`compare - --predicted old --against new --count n --format ${format}`, {
      input: grouped,
    }).then(({ out }) => out);
  const [json, text, markdown, csv, html] = await Promise.all(
    ["json", "text", "markdown", "csv", "html"].map(run),
  );
  const { a, b, pValue, better } = JSON.parse(json);
  assertEquals([a, b, better], [28 / 40, 37 / 40, "b"]);
  assert(Math.abs(pValue - 0.03515625) < 1e-12);
  for (const form of [text, markdown, html]) {
    assertStringIncludes(form, "new is more accurate than old");
  }
  assertMatch(csv, /^modelA,modelB,total,.*,better\nold,new,40,.*,b\n$/);
});

test("what compare's help and errors advise works", async () => {
  const input = "actual,old,new\n1,1,1\n2,3,2\n3,1,3\n";
  const compare = (flags: string) => confusion(`compare - --against new ${flags}`, { input });
  const [, example] = /comparison\s+"(\S+)"/.exec((await confusion("compare --help")).out)!;
  assertEquals((await compare(`--predicted old --require ${example}`)).code, 0);
  assertStringIncludes((await compare("--predicted old --require macro.f1>0")).err, "as macroF1.b");
  const kappa = await compare("--predicted old --metric linearKappa --format json");
  assertEquals(JSON.parse(kappa.out).b, 1);
  const scores = await compare("--score old --threshold 2 --positive 3");
  assertStringIncludes(scores.err, "one score chooses between two classes");
});

Deno.test("a suggested value stays text when it is pasted into a shell", () => {
  const values = [{ "`bug`": "bug" }, { "it's $5": "cheap" }, { "a b": "c" }];
  assertEquals(
    withFlags({
      code: "x",
      reason: "So.",
      remedies: [{ purpose: "mend", option: "alias", values }],
    }),
    "So. To mend, give --alias '`bug`=bug' or --alias 'it'\\''s $5=cheap' or --alias \"a b=c\".",
  );
});

test("the command's version is the package's", async () => {
  assertEquals((await confusion("--version")).out.trim(), config.version);
});

Deno.test("the command's entry promises only `run`", async () => {
  assertEquals(Object.keys(await import("../../lib/cli/main.ts")), ["run"]);
});
