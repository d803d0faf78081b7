// What must and must not compile. A bare `deno test` checks the types; the values show that they
// tell the truth.
import { assertEquals, assertRejects } from "@std/assert";
import { evaluate } from "@confusion/lab";
import { InputError, readPredictions } from "@confusion/lab/data";

const file = new Blob(["actual,predicted,site\na,a,x\na,b,x\nb,b,y\nb,b,y\n"]);

Deno.test("a file's evaluation has an accuracy, unless it has groups", async () => {
  const accuracy: number = evaluate(await readPredictions(file)).accuracy;
  const grouped = evaluate(await readPredictions(file, { by: "site" }));
  assertEquals([accuracy, grouped.pooled.accuracy], [3 / 4, 3 / 4]);
  // @ts-expect-error: it stands under `pooled`
  assertEquals(grouped.accuracy, undefined);
});

Deno.test("lists of tags have no matrix", async () => {
  const read = await readPredictions(file, { multilabel: true });
  assertEquals(evaluate(read).hammingLoss, 2 / 8);
  // @ts-expect-error: there is `tags` in its place
  assertEquals(read.matrix, undefined);
  // @ts-expect-error: nor has their evaluation a grid
  assertEquals(evaluate(read).counts, undefined);

  for (const multilabel of [true, false]) {
    const either = await readPredictions(file, { multilabel });
    // @ts-expect-error: it may be either kind, until `"tags" in either` tells which
    assertEquals(either.matrix === undefined, multilabel);
  }
});

Deno.test("a refusal can be told by its class, and has findings", async () => {
  const error = await assertRejects(() => readPredictions(file, { actual: "y" }));
  assertEquals(error instanceof InputError && error.findings[0].code, "no-such-column");
});
