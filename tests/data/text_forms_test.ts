import { assertEquals, assertStringIncludes } from "@std/assert";
import { readPredictions } from "@confusion/lab/data";
import { assertMatrix, assertRefused, file, FORMS, noteOf, read, test } from "./support.ts";

const ROWS = [
  ["y_true", "y_pred", "score"],
  ["bébé", "bébé", "0.1"],
  ["bébé", "dog", "0.7"],
  ["bébé", "dog", "0.8"],
  ["dog", "bébé", "0.3"],
  ["dog", "dog", "0.7"],
  ["dog", "dog", "0.9"],
  ["dog", "dog", "0.95"],
];

for (const [form, save] of Object.entries(FORMS)) {
  Deno.test(`predictions saved with ${form}`, async () => {
    assertMatrix(await read(save(ROWS)), ["bébé", "dog"], [[1, 2], [1, 3]]);
    const { score } = await read(save(ROWS), { score: "score", positive: "dog" });
    assertEquals(Array.from(score!.scores), [0.1, 0.7, 0.8, 0.3, 0.7, 0.9, 0.95]);
  });

  // The header is found among the first hundred rows, and these go on beyond.
  Deno.test(`many labels saved with ${form}`, async () => {
    const [header, ...rows] = ROWS.map((row) => row.slice(0, 2));
    const many = [header, ...Array(16).fill(rows).flat()];
    assertMatrix(await read(save(many)), ["bébé", "dog"], [[16, 32], [16, 48]]);
  });
}

test("any extension, and any folder name, will do", async () => {
  const folder = await Deno.makeTempDir({ suffix: " run [1] データ" });
  try {
    for (const name of ["a.txt", "a.CSV", "a.dat", "a.xlsx", "a.json", "a"]) {
      await Deno.writeTextFile(`${folder}/${name}`, "obs,pred\n1,1\n1,0\n0,0\n");
      assertMatrix(await readPredictions(`${folder}/${name}`), [0, 1], [[1, 0], [1, 1]]);
    }
    await assertRefused(readPredictions(folder), "is a folder");
    await assertRefused(readPredictions(`${folder}/b.csv`), "b.csv", "no such file");
    await assertRefused(readPredictions("absent.csv"), `looked for at ${Deno.cwd()}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

Deno.test("quotes may hold separators, quotes and line ends, or be only text", async () => {
  const text = 'actual,predicted\n"a,b","a,b"\n"x\ny","say ""hi"""\n5" nail,"say \\"hi\\""\n';
  const { matrix } = await read(text);
  assertEquals(matrix.labels, ['5" nail', "a,b", 'say "hi"', "x\ny"]);
  assertEquals(matrix.total, 3);
});

Deno.test("a bad row is refused with its line, counted as an editor counts", async () => {
  const start = '# note\nactual,predicted\n\n"a\nb",a\na,a\n';
  await assertRefused(read(`${start}a\n`), "line 7", "found 1 field where the header has 2");
  await assertRefused(read(`${start}a,a,a\n`), "line 7", "found 3 fields");
  await assertRefused(read("actual predicted\nbig cat big cat\n"), "line 2", "holds a space");
  await assertRefused(read(`${start}a,\n`), "line 7", "has no value");
  await assertRefused(read(`${start}"a,a\na,a\n`), "line 7", "never closed");
  await assertRefused(read(`${start}"a,a\na,"a"\n`), "line 7", "never closed");
});

Deno.test("lines keep their numbers across the pieces of a large file", async () => {
  const long = "x".repeat(500);
  const text = `actual,predicted,text\r\n${
    `é,é,${long}\r\n"b\r\nc${long}",é,\r\n\r\n`.repeat(1500)
  }`;
  assertMatrix(await read(text), [`b\nc${long}`, "é"], [[0, 1500], [0, 1500]]);
  await assertRefused(read(`${text}é,NA,\r\n`), "line 6002");
  const plain = `actual,predicted\n${"1,0\n0,0\n".repeat(150_000)}`;
  await assertRefused(read(`${plain}1,0,1\n`), "line 300002");
  await assertRefused(read(`${plain}1,\n`), "line 300002");
});

Deno.test("a very long name or field is read", async () => {
  const text = `actual,predicted,${"x".repeat(100_000)}\n"a",a,"${"word\n".repeat(300_000)}"\n`;
  assertMatrix(await read(text), ["a"], [[1]]);
});

Deno.test("what is skipped is said", async () => {
  const result = await read("My title\nactual,predicted\na,a\n,\n# a,b\nactual,predicted\nb,b\n");
  assertMatrix(result, ["a", "b"], [[1, 0], [0, 1]]);
  assertStringIncludes(noteOf(result, "title-rows"), "1 line");
  assertStringIncludes(noteOf(result, "empty-rows"), "1 line");
  assertStringIncludes(noteOf(result, "comment-rows"), "Line 5");
  assertStringIncludes(noteOf(result, "repeated-header"), "Line 6");
});

Deno.test("a label may start with #", async () => {
  const result = await read("actual,predicted\n#red,#red\n#blue,#red\n");
  assertMatrix(result, ["#blue", "#red"], [[0, 1], [0, 1]]);
  await assertRefused(read("actual,predicted\na,a\n#N/A,a\n"), "line 3", "#N/A");
});

Deno.test("without a header the columns go by number, and the first row counts", async () => {
  await assertRefused(read("1,0\n0,0\n"), "no header", '`actual: "1"`');
  const numbered = { actual: "1", predicted: "2" };
  assertMatrix(await read("1,2\n2,2\n", numbered), [1, 2], [[0, 1], [0, 1]]);
  assertMatrix(await read("a,b\nb,b\na,a\n", numbered), ["a", "b"], [[1, 1], [0, 1]]);
  assertMatrix(await read("a,b\nb,a\nb,c\n", numbered), ["a", "b", "c"], [
    [0, 1, 0],
    [1, 0, 1],
    [0, 0, 0],
  ]);
});

Deno.test("a row of units or of totals does not become a class", async () => {
  await assertRefused(read("actual,predicted\n-,-\n1,1\n0,1\n"), "line 2", "a mark for");
  await assertRefused(read("actual,predicted\n(name),(name)\na,a\nb,a\n"), "line 2", "units");
  await assertRefused(read("actual,predicted\na,a\nb,a\nTotal,2\n"), "line 4", "totals");
});

Deno.test("what is no table is refused for what it is", async () => {
  await assertRefused(read(""), "is empty");
  await assertRefused(read("actual,predicted\n"), "no rows");
  await assertRefused(read("<!DOCTYPE html>\n<html>"), "HTML");
  await assertRefused(read(new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0xa1])), ".xls");
  await assertRefused(
    read(Uint8Array.from({ length: 999 }, (_, i) => i * 7)),
    "not a kind of file",
  );
  await assertRefused(readPredictions("actual,predicted\n1,1"), "must be a path");
  await assertRefused(readPredictions([1, 2] as never), "must be a path");
});

Deno.test("input beyond a limit is refused without being read to its end", async () => {
  const endless = (text: (i: number) => string) => {
    let i = 0;
    const encoder = new TextEncoder();
    return new ReadableStream({ pull: (stream) => stream.enqueue(encoder.encode(text(i++))) });
  };
  await assertRefused(readPredictions(endless(() => "x".repeat(2 ** 16))), "longer than 8 MiB");
  const ids = (i: number) =>
    i ? Array.from({ length: 1000 }, (_, j) => `id${i}_${j},a\n`).join("") : "actual,predicted\n";
  await assertRefused(readPredictions(endless(ids)), '"actual"', "more than 4,096");
  await assertRefused(read(`${"a,".repeat(20_001)}b\n`), "20,002 columns");
  const groups = Array.from({ length: 1001 }, (_, i) => `a,a,${i}\n`).join("");
  await assertRefused(read(`actual,predicted,id\n${groups}`, { by: "id" }), "more than 1,000");
});

Deno.test("progress is reported up to the last byte", async () => {
  const seen: number[] = [];
  const text = `actual,predicted\n${"1,0\n0,0\n".repeat(300_000)}`;
  await readPredictions(file(text), { onProgress: ({ bytes }) => seen.push(bytes) });
  assertEquals(seen.at(-1), text.length);
});
