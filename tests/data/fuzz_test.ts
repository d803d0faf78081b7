import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { confusionMatrix, outcomesByClass } from "@confusion/lab";
import { loadPeople, readPredictions, readTable, type Source } from "@confusion/lab/data";
import { Decoder, inWholeLines } from "../../lib/data/reader/text.ts";
import { Dictionary } from "../../lib/data/reader/dictionary.ts";
import { withGrid } from "../../lib/data/reader/open.ts";
import { InputError } from "../../lib/data/findings.ts";
import { openDelimited } from "../../lib/data/reader/delimited.ts";
import { cellsOf } from "../../lib/data/reader/grid.ts";
import { MOST_LAST_ROWS } from "../../lib/data/reader/odd_rows.ts";
import { hasPermissions } from "../support/environment.ts";
import { type Content, file, fixture, read, test, utf16 } from "./support.ts";

// FUZZ_RUNS=20000 deno test -A tests/data/fuzz_test.ts searches further.
const RUNS = { seed: 1, numRuns: Number(hasPermissions && Deno.env.get("FUZZ_RUNS")) || 100 };

const textOf = (units: string[], limits?: fc.StringConstraints) =>
  fc.string({ unit: fc.constantFrom(...units), ...limits });
/** Starts and ends with a letter, so that it is neither padded, a number nor a gap. */
const label = textOf([..."ab,;|\t \"'#\n\\=é猫😀-"], { maxLength: 4 }).map((text) => `k${text}z`);
const style = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|", " "),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  encode: fc.constantFrom<(text: string) => Content>(
    String,
    (text) => `\ufeff${text}`,
    (text) => utf16(`\ufeff${text}`),
  ),
  above: fc.constantFrom("", "# a, b; c\n", "My results\n\n", "\n"),
  between: fc.constantFrom("", "\n", "# note\n"),
  quoteAll: fc.boolean(),
  padding: fc.constantFrom("", " "),
  index: fc.boolean(),
  repeats: fc.constantFrom(1, 1, 8),
});

function save(pairs: string[][], chosen: typeof style extends fc.Arbitrary<infer T> ? T : never) {
  const { separator, lineEnd, encode, above, between, quoteAll, padding, index } = chosen;
  const field = (text: string) =>
    quoteAll || text === "" || text.includes(separator) || /["\n]/.test(text) ||
      (separator === " " && text.includes("\t"))
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  const lines = [["actual", "predicted"], ...pairs].map((pair, i) =>
    [...index ? [`${i || ""}`] : [], ...pair].map(field).join(separator + padding)
  );
  return encode(`${above}${lines.join(`\n${between}`)}\n`.replaceAll("\n", lineEnd));
}

Deno.test("any table, saved in any style, is read back exactly", async () => {
  const pairs = fc.array(fc.tuple(label, label), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(pairs, style, async (drawn, style) => {
      const rows = Array(style.repeats).fill([...drawn, [drawn[0][0], drawn[0][0]]]).flat();
      const { matrix: { labels, counts } } = await read(save(rows, style), {
        nearMisses: "keep",
        notMissing: drawn.flat(),
      });
      assertEquals(new Set(labels), new Set(rows.flat()));
      const count = (a: unknown, p: unknown) =>
        rows.filter((row) => row[0] === a && row[1] === p).length;
      assertEquals(counts, labels.map((a) => labels.map((p) => count(a, p))));
    }),
    RUNS,
  );
});

Deno.test("decoding does not depend on where the pieces are cut", async () => {
  const text = textOf(["a", ",", "é", "猫", "😀", "\n", "\r\n", "\rb", "\r\r\n"]);
  await fc.assert(
    fc.asyncProperty(
      text,
      fc.boolean(),
      fc.integer({ min: 1, max: 7 }),
      async (body, wide, size) => {
        const whole = `x${body}x`;
        const bytes = wide ? utf16(`\ufeff${whole}`) : new TextEncoder().encode(whole);
        async function* pieces() {
          for (let i = 0; i < bytes.length; i += size) yield bytes.subarray(i, i + size);
        }
        const texts = new Decoder({ head: bytes, pieces: pieces() }, { name: "x" }).texts();
        const runs = await Array.fromAsync(inWholeLines(texts, "x"));
        assert(runs.every((run) => run.endsWith("\n")));
        assertEquals(runs.join(""), `${wide ? "\ufeff" : ""}${whole.replace(/\r*\n|\r/g, "\n")}\n`);
      },
    ),
    RUNS,
  );
});

/** Our own errors name the source; one from a library, or a slip of ours, would not. */
async function assertReadOrRefused(content: Content) {
  const scored = (source: Source) => readPredictions(source, { score: "2", by: "1" });
  for (const reader of [readPredictions, scored, readTable, loadPeople]) {
    await reader(file(content)).catch((error) => {
      assert(error instanceof InputError && /^The input/.test(error.message), error);
    });
  }
}

Deno.test("any jumble of text gives a table or a clear error", async () => {
  const units = [...',,;\t| \n\n\n\r"\\#01.a%{}[]:-\0\ufeff', "obs", "pred", "NA", "sep=", "null"];
  const start = fc.constantFrom(
    "",
    "obs,pred\n",
    "obs pred\n1 1\n",
    '[{"obs":',
    '{"obs":1}\n',
    "[[",
  );
  await fc.assert(
    fc.asyncProperty(
      start,
      textOf(units, { size: "medium" }),
      (a, b) => assertReadOrRefused(a + b),
    ),
    RUNS,
  );
});

Deno.test("any JSON gives a table or a clear error", async () => {
  const key = fc.constantFrom(
    "obs",
    "pred",
    "data",
    "columns",
    "schema",
    "0",
    "1",
    "__proto__",
    "",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, 0.5, "a", "", null, true),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    ),
  }));
  await fc.assert(fc.asyncProperty(value, (one) => assertReadOrRefused(JSON.stringify(one))), RUNS);
});

test("any bytes, and any damage to a real file, give a table or a clear error", async () => {
  const names = ["pandas.csv.gz", "pandas.parquet", "pandas.xlsx"];
  const files = await Promise.all(names.map((name) => Deno.readFile(fixture(name))));
  const damaged = fc.tuple(fc.constantFrom(...files), fc.nat(), fc.nat(255))
    .map(([bytes, at, value]) => bytes.with(at % bytes.length, value));
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array({ size: "medium" }), damaged), assertReadOrRefused),
    { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) },
  );
});

Deno.test("the tuned loop reads any text as the general path does", async () => {
  const units = [...',,,\n\n\t;"" #\\.-é01ab', '"a"', '"a,b"', "obs,pred\n", "...", "1,0\n", "---"];
  const header = fc.constantFrom(
    "obs,pred\n",
    "obs\tpred\n",
    "id;obs;pred\n",
    "obs\n",
    "0,1\n",
    "obs pred\n",
  );
  async function outcome(text: string, isTuned: boolean) {
    try {
      const grid = await openDelimited(inWholeLines(once(text), "x"), { name: "x" }, isTuned);
      const rows = await Array.fromAsync(
        grid.batches([...grid.columns.keys()].slice(-2)),
        ({ places, columns }) => [Array.from(places), columns.map(cellsOf)],
      );
      return [rows, grid.notes];
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }
  const row = textOf(units, { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(header, fc.array(fc.tuple(row, row), { maxLength: 4 }), async (head, rows) => {
      const between = /[\t;, ]/.exec(head)?.[0] ?? "";
      // The last lines of a text never take the tuned loop.
      const all = [["1", "1"], ...rows, ...Array(MOST_LAST_ROWS + 1).fill(["1", "0"])];
      const text = head + all.map((pair) => `${pair.join(between)}\n`).join("");
      assertEquals(await outcome(text, true), await outcome(text, false));
    }),
    { ...RUNS, numRuns: 4 * RUNS.numRuns },
  );
});

Deno.test("the tuned loop reads a decimal to the last bit, as Number does", async () => {
  const digits = (maxLength: number) =>
    textOf([..."0123456789"], { minLength: 1, maxLength, size: "max" });
  const decimal = fc.oneof(
    fc.tuple(fc.constantFrom("", "-"), digits(3), digits(24)).map(([s, a, b]) => `${s}${a}.${b}`),
    fc.double({ min: 0, max: 1, noNaN: true }).map(String),
    fc.nat().map((n) => String(Math.sin(n))),
    // Just on, or just past, the point half way between two doubles.
    fc.tuple(fc.nat(), fc.constantFrom("0625", "06250001", "1875", "18749999"))
      .map(([n, end]) => `${2 ** 49 + n}.${end}`),
  );
  const texts = await fc.sample(decimal, { seed: 1, numRuns: 30 * RUNS.numRuns });
  const lines = texts.map((text, i) => `${i % 2},${text}\n`).join("");
  const { score } = await read(`obs,s\n${lines}`, { score: "s", threshold: 0 });
  assertEquals(Array.from(score!.scores), texts.map(Number));
});

Deno.test("a dictionary numbers texts as a Map would, across files", async () => {
  const id = textOf([..."01.aé ,"], { maxLength: 7 }).map((text) => `${text}0`);
  const normalise = (cell: unknown) => String(cell).trim().replace(/\.0$/, "");
  const ids = await fc.sample(id, { seed: 1, numRuns: 3000 });
  const dictionary = new Dictionary(), codes: number[] = [];
  const csv = `id,k\n${ids.map((one) => `${one.includes(",") ? `"${one}"` : one},k\n`).join("")}`;
  for (const text of [csv, JSON.stringify(ids.map((id) => ({ id })))]) {
    await withGrid(file(text), { isWanted: (name) => name === "id" }, async (grid) => {
      for await (const { columns } of grid.batches([0])) {
        codes.push(...dictionary.read(columns[0], normalise));
      }
    });
  }
  const texts = ids.map(normalise), different = [...new Set(texts)];
  assertEquals(codes, [...texts, ...texts].map((text) => different.indexOf(text)));
  assertEquals(different.map((_, code) => dictionary.text(code)), different);
});

async function* once(text: string) {
  yield text;
}

Deno.test("equal rows are tallied as a plain count would", async () => {
  const code = fc.nat(70);
  const rows = fc.array(fc.tuple(code, code, code, fc.nat(3)), { minLength: 1, size: "xlarge" });
  await fc.assert(
    fc.asyncProperty(rows, async (drawn) => {
      const all = [[0, 0, 0, 0], ...drawn, ...drawn.slice(0, 50)];
      const text = `obs,pred,other,fold\n${all.join("\n")}\n`;
      for (const { group, pairs } of (await read(text, { against: "other", by: "fold" })).groups!) {
        const { actual, a, b, frequencies } = pairs!;
        const plain = Map.groupBy(
          all.filter((row) => row[3] === group),
          (row) => `${row.slice(0, 3)}`,
        );
        assertEquals(
          Array.from(actual, (label, i) => [`${[label, a[i], b[i]]}`, frequencies![i]]),
          [...plain].map(([key, same]) => [key, same.length]),
        );
      }
    }),
    { ...RUNS, numRuns: 4 },
  );
});

Deno.test("pairs are counted alike on both sides of the tally's square", async () => {
  const pairs = Array.from({ length: 9000 }, (_, i) => [i % 3000, (i % 3000 + i % 2) % 3000]);
  const { matrix } = await read(`obs,pred\n${pairs.join("\n")}\n`);
  const plain = confusionMatrix({
    actual: pairs.map(([a]) => a),
    predicted: pairs.map(([, p]) => p),
  });
  assertEquals(outcomesByClass(matrix), outcomesByClass(plain));
});
