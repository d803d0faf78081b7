// What scripts read from the command: its JSON, its CSV and its exit codes, as 0.1.0 gave them.
import { assert, assertEquals, assertThrows } from "@std/assert";
import { confusion as runCommand, ROOT } from "../cli/run.ts";
import { hasPermissions } from "../support/environment.ts";

type Json = ReturnType<typeof JSON.parse>;

const FIXTURES = `${ROOT}tests/fixtures/released`;
const ANIMALS = "animals.csv --actual truth";

/** Each is kept in outputs/ as the release wrote it: NAME.json and NAME.csv. */
const COMMANDS = {
  labels: `report ${ANIMALS} --predicted old`,
  declared_labels: `report ${ANIMALS} --predicted 4 --labels fox,owl --labels dog,cat`,
  odd_labels: "report odd_labels.jsonl",
  booleans: "report flags.json",
  encoding: "report shift_jis.csv --encoding shift_jis",
  sheet: "report book.xlsx --sheet Sheet1",
  score: "report spam.tsv --score p",
  threshold: "report spam.tsv --score p --positive 1 --threshold 0.3 --count n",
  score_by: "report spam.tsv --score p --predicted y_pred --by site",
  scores: `report ${ANIMALS} --scores cat,dog,fox`,
  scores_by: `report ${ANIMALS} --scores cat,dog,fox --weight weight --by fold`,
  by: `report ${ANIMALS} --predicted old --by weight --count n`,
  weight: `report ${ANIMALS} --predicted new --weight weight`,
  missing: "report gaps.csv --drop-missing --missing ? --not-missing NA",
  compare: `compare ${ANIMALS} --predicted old --against new`,
  compare_count: `compare ${ANIMALS} --predicted old --against new --count n --labels fox,dog,cat`,
};

/** Each is kept in outputs/ as NAME.txt. */
const DEMOS = { demo_binary: "demo binary", demo_multiclass: "demo multiclass" };

const confusion = (line: string) => runCommand(line, { cwd: `${FIXTURES}/inputs` });
const test = (name: string, fn: () => Promise<void>) =>
  Deno.test(name, { ignore: !hasPermissions }, fn);
const released = (file: string) => Deno.readTextFileSync(`${FIXTURES}/outputs/${file}`);

async function outputOf(line: string) {
  const { code, out, err } = await confusion(line);
  assertEquals(code, 0, err);
  return out;
}

/** JSON may gain fields and notes, and reword its prose. All else stays. */
function assertKeeps(now: Json, then: Json, path = "json") {
  if (path.endsWith(".notes")) {
    const codes = now.map((note: Json) => note.code);
    for (const { code } of then) assert(codes.includes(code), `${path} has lost "${code}"`);
  } else if (path.endsWith(".reason")) assertEquals(typeof now, "string", path);
  else if (then === null || typeof then !== "object") {
    assertEquals(now, then, `${path} was ${JSON.stringify(then)}, and is ${JSON.stringify(now)}`);
  } else {
    assert(now !== null && typeof now === "object", `${path} is gone`);
    if (Array.isArray(then)) assertEquals(now.length, then.length, `${path} changed its length`);
    for (const key of Object.keys(then)) assertKeeps(now[key], then[key], `${path}.${key}`);
  }
}

Deno.test("the comparison of JSON allows additions, and nothing else", () => {
  const then = { a: [1, null], notes: [{ code: "x", message: "old" }] };
  assertKeeps({ a: [1, null], b: 2, notes: [{ code: "y" }, { code: "x", message: "new" }] }, then);
  for (const change of [{ a: ["1", null] }, { a: [1] }, { a: [1, null, 3] }, { notes: [] }]) {
    assertThrows(() => assertKeeps({ ...then, ...change }, then));
  }
});

for (const [name, line] of Object.entries(COMMANDS)) {
  test(`released JSON and CSV: ${line}`, async () => {
    const [json, csv] = await Promise.all(
      ["json", "csv"].map((format) => outputOf(`${line} --format ${format}`)),
    );
    const then = JSON.parse(released(`${name}.json`));
    // CHANGELOG.md has this change. The ends are tested in tests/metrics/uncertainty_test.ts.
    for (const end of ["low", "high"]) delete then.difference?.[end];
    assertKeeps(JSON.parse(json), then);
    const withoutEnds = (text: string) =>
      then.difference ? text.replace(/(,[^,]+){2}(,0\.95,\w?\n)$/, "$2") : text;
    assertEquals(withoutEnds(csv), withoutEnds(released(`${name}.csv`)));
  });
}

for (const [name, line] of Object.entries(DEMOS)) {
  test(`released text, whatever the spacing: ${line}`, async () => {
    const lines = (text: string) => text.split("\n").map((one) => one.trim().replace(/ +/g, " "));
    assertEquals(lines(await outputOf(line)), lines(released(`${name}.txt`)));
  });
}

const EXIT_CODES = {
  "-V": 0,
  "report spam.tsv --format html --output -": 0,
  "report absent.csv": 1,
  "report gaps.csv": 1,
  "report spam.tsv --labels 0,2": 1,
  "report spam.tsv --absent": 2,
  "report spam.tsv --threshold 0.3": 2,
  "demo binary --train a.txt": 2,
};

for (const [line, expected] of Object.entries(EXIT_CODES)) {
  test(`released exit code ${expected}: ${line}`, async () => {
    const { code, out, err } = await confusion(line);
    assertEquals(code, expected, err);
    assertEquals(out === "", code !== 0, "only a result goes to standard output");
    assert(code === 0 || err !== "", "a failure says why");
  });
}
