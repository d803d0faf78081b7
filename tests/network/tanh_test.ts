import { assertAlmostEquals, assertEquals } from "@std/assert";
import { tanh } from "../../lib/network/sgd_epoch.ts";

Deno.test("the kernel's tanh is Math.tanh, near zero and between the table's points", () => {
  for (let size = 1e-30; size < 10; size *= size < 1e-3 ? 3 : 1.0003) {
    for (const x of [size, -size]) assertAlmostEquals(tanh(x) / Math.tanh(x), 1, 1e-12);
  }
});

Deno.test("the kernel's tanh is right at the ends of its table, and keeps NaN", () => {
  for (const x of [0, 10 - 2e-15, -10 + 2e-15, 10, -10, 1e300, Infinity, -Infinity, NaN]) {
    assertEquals(Math.fround(tanh(x)), Math.fround(Math.tanh(x)));
  }
});
