// Rows that may be no samples: each is read rightly, or asked about with answers that work.
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { accuracy } from "@confusion/lab";
import { InputError, type OddRowKind, readPredictions, readTable } from "@confusion/lab/data";
import { assertMatrix, assertRefused, file, fixture, noteOf, read, test } from "./support.ts";

type Answer = { skip?: OddRowKind[]; keep?: OddRowKind[] };

/** The reader must ask about this line. Gives the count of samples after each remedy. */
async function answers(count: (answer: Answer) => Promise<number>, line: number) {
  const { finding } = await assertRejects(() => count({}), InputError);
  assertEquals(finding.place?.number, line, finding.reason);
  const counts: Record<string, number> = {};
  for (const { option, values } of finding.remedies!) {
    counts[`${option} ${values![0]}`] = await count({ [option]: values![0] }).catch(() => NaN);
  }
  return counts;
}
const samples = (source: string | URL, options = {}) => async (answer: Answer) =>
  (await readPredictions(source instanceof URL ? source : file(source), { ...options, ...answer }))
    .matrix.total;
const records = (text: string) => async (answer: Answer) =>
  (await readTable(file(text), answer)).records.length;

const rows = (count: number) =>
  `id,actual,predicted\n${Array.from({ length: count }, (_, i) => `c${i},${i % 2},1\n`).join("")}`;

test("a last row of totals is asked about, in whichever column it says so", async () => {
  const both = (count: number) => ({ "skip totals": count, "keep totals": count + 1 });
  assertEquals(await answers(samples(fixture("totals_row.csv")), 32), both(30));
  for (const count of [4, 120]) {
    for (const last of ["Total,1,1", "Grand total,2,4\n,,\n,,", "Mean,1,1", ",8,9"]) {
      assertEquals(await answers(samples(`${rows(count)}${last}\n`), count + 2), both(count));
    }
  }
  assertEquals(await answers(records("k,x\na,1\nb,2\nTotal,3\n"), 4), both(2));
  assertEquals(await answers(records('{"k":["a","b","Total"],"x":[1,2,3]}'), 3), both(2));
  assertEquals(await answers(samples(fixture("totals.parquet")), 4), both(3));
  const lines = [["a", 1], ["b", 1], ["Total", 2]].map(([id, n]) =>
    JSON.stringify({ id, obs: n, pred: n })
  );
  assertEquals(await answers(samples(lines.join("\n")), 3), both(2));
  // Here the totals are in one piece of the file, and the empty rows run on into the next.
  const long = `${rows(300)}Total,9,9\n${`${" ".repeat(999)},,\n`.repeat(1100)}`;
  await assertRefused(read(long), "line 302", "totals");
  const twice = `${rows(2)}Total,1,1\nc2,0,1\nTotal,0,1\n`;
  assertEquals((await answers(samples(twice, { show: ["id"] }), 6))["skip totals"], 3);
  const subtotals = `${rows(300)}North Total,9,9\n${rows(300)}Grand Total,18,18\n`;
  assertEquals(await samples(subtotals)({ skip: ["totals"] }), 600);
});

Deno.test("a class in the last row is no total", async () => {
  for (
    const text of [
      "actual,predicted\na,a\nb,a\nzebra,a\n",
      "actual,predicted\n1,1\n0,1\n7,7\n",
      "actual,predicted\nsum,sum\ntotal,sum\ntotal,total\n",
      "word,actual,predicted\nthe,det,det\ncat,noun,noun\ntotal,adj,noun\n",
      "note,actual,predicted\nok,1,1\nok,0,1\n,0,0\n",
    ]
  ) assertEquals((await read(text)).matrix.total, 3);
  const graded = await read("actual,s\ngood,0.9\ngood,0.8\naverage,0.2\n", {
    score: "s",
    positive: "good",
  });
  assertEquals(graded.matrix.total, 3);
});

test("a workbook's declared totals are skipped, and a sum by formula is asked about", async () => {
  const declared = await readPredictions(fixture("totals_table.xlsx"));
  assertEquals([declared.matrix.total, accuracy(declared.matrix)], [40, 0.875]);
  assertStringIncludes(noteOf(declared, "totals-row"), "Row 42");
  assertEquals((await readTable(fixture("totals_table.xlsx"))).records.length, 40);
  const withHidden = (answer: Answer) =>
    samples(fixture("formulas.xlsx"))({ ...answer, keep: ["hidden-rows", ...answer.keep ?? []] });
  assertEquals((await answers(withHidden, 5))["skip totals"], 3);
});

test("a workbook's hidden rows are asked about, unless they hold no data", async () => {
  const book = fixture("hidden_rows.xlsx");
  const filtered = samples(book, { sheet: "Filtered" });
  assertEquals(await answers(filtered, 3), { "skip hidden-rows": 2, "keep hidden-rows": 4 });
  const visible = await readPredictions(book, { sheet: "Filtered", skip: ["hidden-rows"] });
  assertMatrix(visible, [0, 1], [[1, 0], [0, 1]]);
  assertStringIncludes(noteOf(visible, "skipped-hidden-rows"), "2 rows in all");
  assertEquals(await samples(book, { sheet: "Title" })({}), 2);
  assertEquals((await answers(samples(book, { sheet: "Sums" }), 4))["skip totals"], 4);
});

Deno.test("subtotals are asked about without a last total too, in text and in JSON", async () => {
  const asJson = (text: string) => JSON.stringify(text.trim().split("\n").map((l) => l.split(",")));
  const more = (count: number) => rows(count).replace(/.*\n/, "");
  for (const count of [4, 120]) {
    for (const subtotal of ["Subtotal,9,9", "North Total,1,1", "total,9,9", "Sum,0,1"]) {
      const text = `${rows(count)}${subtotal}\n${more(20)}${subtotal}\n${more(20)}`;
      const both = { "skip totals": count + 40, "keep totals": count + 42 };
      assertEquals(await answers(samples(text), count + 2), both);
      assertEquals(await answers(records(text), count + 2), both);
      assertEquals(await answers(samples(asJson(text)), count + 1), both);
    }
  }
  for (const subtotal of ["North Total,1,1", "Total,2,1"]) {
    const text = `region,actual,predicted\nNorth,1,0\nNorth,1,1\n${subtotal}\nSouth,0,0\n`;
    assertEquals(await answers(samples(text), 4), { "skip totals": 3, "keep totals": 4 });
  }
  for (const subtotal of ["Subtotal,2", "cat Total,"]) {
    const text = `actual,predicted\ncat,cat\ncat,dog\n${subtotal}\ndog,dog\n${subtotal}\nox,ox\n`;
    assertEquals((await answers(samples(text), 4))["skip totals"], 4);
  }
});

Deno.test("a class or a word that reads like a total is no subtotal", async () => {
  for (
    const text of [
      "word,actual,predicted\nthe,0,0\ntotal,1,0\nsum,1,1\nis,1,1\n",
      "id,actual,predicted\n1,Total,Total\n2,Subtotal,Total\n3,Subtotal,Tax\n4,Tax,Tax\n",
      "actual,predicted\nTax,Tax\nTotal,Total\nDate,Tax\nTax,Tax\n",
      "brand,actual,predicted\nShell,0,0\nTotal,1,0\nEsso,1,1\nShell,0,1\n",
      "text,actual,predicted\nLove it,1,1\nMy total,0,0\nAwful,0,1\nFine,1,1\n",
      '{"brand":["Shell","Total","Esso","Shell"],"actual":[0,1,1,0],"predicted":[0,0,1,1]}',
    ]
  ) assertEquals(await samples(text)({}), 4);
  assertEquals(await records("age,loss\n9,Total\n12,Total\n3,Partial\n4,Partial\n")({}), 4);
  const losses = "actual,s\nTotal,0.9\nPartial,0.2\nTotal,0.7\nPartial,0.4\n";
  assertEquals(await samples(losses, { score: "s", positive: "Total" })({}), 4);
});

Deno.test("a count of rows under the table is skipped, and any other footer asked about", async () => {
  for (const count of [4, 120]) {
    for (
      const footer of [
        "\n(700 rows affected)\n\nCompletion time: 2025-01-02T03:04:05",
        "(1 row(s) affected),,",
        "700 rows selected.",
      ]
    ) {
      assertEquals(await samples(`${rows(count)}${footer}\n`)({}), count);
      assertEquals(
        await samples(`${rows(count).replaceAll(",", " ")}${footer.replaceAll(",", "")}\n`)({}),
        count,
      );
    }
    for (const footer of ["Made by us\nPage 1", "Source: us,,", "Source: us, them, others"]) {
      for (const reader of [samples, records]) {
        const counts = await answers(reader(`${rows(count)}${footer}\n`), count + 2);
        assertEquals(counts["skip footer"], count);
      }
    }
  }
  const broken = `${rows(3)}c9\nc10,1,1\n`;
  await assertRefused(read(broken, { skip: ["footer"] }), "line 5", "found 1 field");
  await assertRefused(read(rows(3), { skip: ["feet" as never] }), "`skip`", '"footer"');
});

Deno.test("a row of units is asked about", async () => {
  const both = { "skip units": 3, "keep units": 4 };
  assertEquals(await answers(records("name,mass,length\n,g,mm\na,1,2\nb,2,3\nc,3,4\n"), 2), both);
  assertEquals(await answers(samples("actual,predicted\n(name),(name)\na,a\nb,a\nb,b\n"), 2), both);
  const { records: [first] } = await readTable(file("k,mass\n-,kg\na,1\nb,2\n"), {
    skip: ["units"],
  });
  assertEquals(first, { k: "a", mass: 1 });
  assertEquals(await samples("#obs,pred\n1,1\n0,1\n0,0\n")({}), 3);
  assertEquals(await records("k,mass\nz,NA\na,1\nb,2\n")({}), 3);
});

test("a line with a # that may be a sample is asked about", async () => {
  const both = (skip: number, keep: number) => ({ "skip comments": skip, "keep comments": keep });
  assertEquals(await answers(samples(fixture("hash_rows.csv")), 3), both(2, 4));
  for (const line of ["# c9,1,1", "#c9,1,1"]) {
    assertEquals(await answers(samples(`${rows(4)}${line}\n`), 6), both(4, 5));
  }
  assertEquals(await answers(samples("obs,pred\na,a\n#a,b\nb,b\n"), 3), both(2, 3));
  assertEquals(await answers(records("text,n\nhi,1\n# Heading,2\n"), 3), both(1, 2));
  assertEquals(
    await answers(samples("text,obs,pred\nbad,0,0\n#win, really,1,1\n"), 3),
    both(1, NaN),
  );
  const comments = "# done, at last, today\n# padded,,\n# id,actual,predicted\n";
  assertEquals(await samples(rows(4) + comments)({}), 4);
});

Deno.test("grades that look like a ruled line are asked about", async () => {
  const counts = await answers(samples("obs pred\n+++ +++\n--- +++\n"), 3);
  assertEquals(counts, { "skip rules": 1, "keep rules": 2 });
});

test("a row of data is not taken for the header", async () => {
  const { matrix } = await readPredictions(fixture("header_word.csv"));
  assertEquals([matrix.total, accuracy(matrix)], [4, 0.75]);
  const words = "a,b,Actual Tag,Predicted Tag\nthe,x,det,det\nlabel,prediction,n,n\ncat,y,n,det\n";
  assertMatrix(await read(words), ["det", "n"], [[1, 0], [1, 1]]);
  const sorted = samples(`fox,cat\n${"ant,ant\n".repeat(150)}cat,cat\n`, {
    actual: "1",
    predicted: "2",
  });
  assertEquals(await answers(sorted, 1), { "skip header": 151, "keep header": 152 });
});

test("with tags an empty row is a sample, and those at the end are asked about", async () => {
  const tagged = (source: string | URL) => async (answer: Answer) => {
    const options = { ...answer, multilabel: true as const };
    return accuracy(
      (await readPredictions(source instanceof URL ? source : file(source), options)).tags,
    );
  };
  const text = await Deno.readTextFile(fixture("untagged_rows.csv"));
  assertEquals(await tagged(text)({}), 5 / 8);
  assertEquals(await tagged("id,obs,pred\n1,a|b,a\n,,\n2,,\n,,\n")({}), 1 / 2);
  assertEquals(await tagged(text.replaceAll(",", "\t"))({}), 5 / 8);
  assertEquals(await answers(tagged(`${text},\n,\n`), 10), {
    "skip empty-rows": 5 / 8,
    "keep empty-rows": 7 / 10,
  });
  assertEquals(await answers(tagged(fixture("untagged.xlsx")), 5), {
    "skip empty-rows": 2 / 3,
    "keep empty-rows": 3 / 4,
  });
});

Deno.test("rows inside a quoted field can be declared to be its text", async () => {
  const text = 'text,obs,pred\nhi,1,0\n"Good,1,0\nfine,1,1\nend",0,0\n';
  for (const reader of [samples, records]) {
    assertEquals(await answers(reader(text), 3), { "keep quotes": 2 });
  }
});
