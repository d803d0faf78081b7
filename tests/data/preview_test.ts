import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { type Predictions, readPredictions } from "@confusion/lab/data";
import { preview } from "../../lib/data/predictions/preview.ts";
import { holdPredictions } from "../../lib/data/predictions/read_predictions.ts";

const file = (text: string) => new Blob([text]);

Deno.test("a preview has the header, the first rows and the reader's guesses", async () => {
  assertEquals(await preview(file("Results\n\nid,Predicted Churn,Churn\n1,yes,no\n2,no,no\n")), {
    columns: ["id", "Predicted Churn", "Churn"],
    guessed: { actual: 2, predicted: 1 },
    rows: [["1", "yes", "no"], ["2", "no", "no"]],
  });
});

Deno.test("a file that would be refused still has a preview", async () => {
  const unclear = await preview(file(`{"truth":"a","answer":["${"b".repeat(99)}"]}\n`.repeat(9)));
  assertEquals(unclear.guessed, { actual: 0, predicted: undefined });
  assertEquals(unclear.rows, Array(5).fill(["a", `["${"b".repeat(78)}…`]));
  const ragged = await preview(file("actual,predicted\na,a\na,b,c\nb,b\n"));
  assertEquals(ragged.columns, ["actual", "predicted"]);
  await assertRejects(() => preview(file("%PDF-1.7")), Error, "PDF");
});

Deno.test("a preview stops reading long before the end", async () => {
  let pieces = 0;
  const endless = new ReadableStream({
    pull: (stream) =>
      stream.enqueue(new TextEncoder().encode(pieces++ ? "a,b\n".repeat(2 ** 16) : "y,pred\n")),
  });
  assertEquals((await preview(endless)).rows, Array(5).fill(["a", "b"]));
  assert(pieces < 20);
});

Deno.test("predictions that are held give, at any threshold, what a new reading gives", async () => {
  const logits = file("y,pred,s,g\n1,1,2.5,a\n0,1,0.3,a\n1,1,0.1,b\n0,0,-3,b\n");
  const options = { score: "s", by: "g" };
  const at = await holdPredictions(logits, options) as (threshold?: number) => Predictions;
  for (const threshold of [0.5, 0, 0.3, 0.5]) {
    const [held, fresh] = [at(threshold), await readPredictions(logits, { ...options, threshold })]
      .map((one) => [one.notes, one.matrix.counts, one.groups!.map(({ matrix }) => matrix.counts)]);
    assertEquals(held, fresh);
  }
  assertThrows(() => at(), Error, "does not hold probabilities");
  assertEquals(at(0.3).matrix.counts, [[1, 1], [1, 1]]);
});
