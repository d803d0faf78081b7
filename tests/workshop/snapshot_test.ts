import { assertEquals, assertRejects } from "@std/assert";
import { runInThisContext } from "node:vm";
import { keepingLessonData } from "../../lib/workshop/grading/snapshot.ts";

// A script's `const` and `let` are shared as those of a notebook's cells are.
const inNotebook = runInThisContext;
const DATA = `({
  scores: [3, 1, 2], rows: [{ a: 1, b: 2 }], weights: new Float32Array([2, 1]),
  seen: new Set([1]), names: new Map([["a", [1]]]), day: new Date(0), get lazy() { return 1; },
})`;

Deno.test("an answer's changes to the notebook's data are undone, even if it throws", async () => {
  inNotebook(`const año = ${DATA}, hidden = [1, 2]; let total = 1; const give = () => hidden;`);
  const answer = inNotebook(`async () => {
    año.scores.sort().push(9); delete año.rows[0].a; año.rows[0].c = 3; año.weights.sort();
    año.seen.clear(); año.names.get("a").pop(); año.names.set("b", 1); año.day.setTime(5);
    año.scores = []; give().reverse(); total++;
    throw new Error(String([año.weights, total]));
  }`);
  await assertRejects(() => keepingLessonData(answer), Error, "1,2,2");
  assertEquals(inNotebook("[año, hidden, total]"), [inNotebook(DATA), [1, 2], 1]);
  assertEquals(Object.keys(inNotebook("año.rows[0]")), ["a", "b"]);
});
