import { assert } from "@std/assert";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

Deno.test("each What if? of lesson 05 turns out as it says", cannotRun(5), async () => {
  const shown = await runEach(5, {
    usual: cellsOf(5),
    found: cellsOf(5, { smallRadius: 2 }),
    shifted: cellsOf(5, { largeShift: 10 }),
    extreme: cellsOf(5, { largeShift: 12, smallRadius: 7 }),
  });
  const [usual, found, shifted] = Object.values(shown).map((text) =>
    figures(text, "pooled IoU is #, and the mean IoU per image is #")
  );
  assert(found[1] - usual[1] > 5 * (found[0] - usual[0]) && found[0] > usual[0]);
  assert(usual[0] - shifted[0] > 2 * (usual[1] - shifted[1]) && shifted[1] < usual[1]);
  assert(!shown.extreme.includes("NaN"), shown.extreme);
});
