import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { inspect, inspectPlainly } from "../../lib/host/runtime.ts";

Deno.test("a browser writes plain data as Deno does", async () => {
  const word = fc.constantFrom("tp", "a b", "猫", "1", "");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(word, fc.double(), fc.bigInt(), fc.constantFrom(true, null, undefined)),
      fc.array(tie("value"), { maxLength: 5 }),
      fc.dictionary(word, tie("value"), { noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, fc.nat(3), (value, depth) => {
    assertEquals(inspectPlainly(value, depth), inspect(value, depth));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
