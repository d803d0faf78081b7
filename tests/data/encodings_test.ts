import { assertEquals, assertRejects } from "@std/assert";
import { InputError, readPredictions, readTable } from "@confusion/lab/data";
import { assertMatrix, assertRefused, file, read, utf16, windows1252 } from "./support.ts";

const utf8 = (text: string) => new TextEncoder().encode(text);

Deno.test("a label that is not UTF-8 is refused, with how each encoding would read it", async () => {
  const cyrillic = windows1252("actual,predicted\na,a\n\xea\xee\xf2,a\n");
  const { finding } = await assertRejects(() => read(cyrillic), InputError);
  assertEquals([finding.code, finding.place?.number], ["encoding", 3]);
  const offers = finding.remedies!.map(({ purpose, values }) => [values?.[0], purpose]);
  assertEquals(offers[0], ["windows-1252", 'read it as "êîò"']);
  assertEquals(offers[2], ["windows-1251", 'read it as "кот"']);
  assertMatrix(await read(cyrillic, { encoding: "windows-1251" }), ["a", "кот"], [[1, 0], [1, 0]]);
  await assertRefused(read(cyrillic, { encoding: "klingon" }), "not known");
  await assertRefused(read(cyrillic, { encoding: "shift_jis" }), "line 3", "SHIFT_JIS");
  const mixed = windows1252("obs,pred\né,é\né,Ã©\n");
  await assertRefused(read(mixed, { encoding: "windows-1252" }), "line 3", "mixes encodings");
  await assertRefused(readTable(file(cyrillic)), "line 3", "windows-1252");
  await assertRefused(read(windows1252('{"obs":"é","pred":"a"}')), '"é"');
  const lists = file(windows1252('[{"obs":["é"],"pred":["a"]}]'));
  await assertRefused(readPredictions(lists, { multilabel: true }), 'read it as "é"');
});

Deno.test("such a byte is found wherever it stands", async () => {
  for (const rows of [0, 2 ** 18 - 4, 2 ** 18]) {
    const text = windows1252(`obs,pred\n${"a,a\n".repeat(rows)}a,a\na,é`);
    await assertRefused(read(text), `line ${rows + 3}:`, 'read it as "é"');
  }
});

Deno.test("bytes that are not UTF-8 block nothing outside the cells that are used", async () => {
  const text = new Uint8Array([
    ...windows1252("Résultats\n\nréf,obs,pred,s\ncafé,"),
    ...utf8("é,\ufffd,0.5\nx,é,é,0.5\n"),
  ]);
  assertMatrix(await read(text), ["é", "\ufffd"], [[1, 1], [0, 0]]);
  await assertRefused(read(text, { by: "réf" }), "line 3", 'read it as "réf"');
  await assertRefused(read(text, { by: "1" }), "line 3", 'read it as "réf"');
  await assertRefused(read(windows1252("obs,s\n1,85\xa0%\n"), { score: "s" }), "windows-1252");
});

Deno.test("a byte-order mark decides, and UTF-16 without one must be named", async () => {
  const text = "obs,pred\né,é\n";
  assertMatrix(await read(`\ufeff${text}`, { encoding: "windows-1251" }), ["é"], [[1]]);
  await assertRefused(read(windows1252(`\xef\xbb\xbf${text}`)), "line 2", "mixes encodings");
  for (const [encoding, littleEndian] of [["utf-16le", true], ["utf-16be", false]] as const) {
    await assertRefused(read(utf16(text, { littleEndian })), encoding);
    assertMatrix(await read(utf16(text, { littleEndian }), { encoding }), ["é"], [[1]]);
  }
});
