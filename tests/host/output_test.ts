import { progress, show } from "@confusion/lab/display";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { type MimeBundle, setSink } from "../../lib/host/output.ts";
import { shownInNotebook } from "../support/shown.ts";

Deno.test("an installed sink gets all output, as plain data, until it is taken away", async () => {
  const sent: { bundle: MimeBundle; place?: { id: string; update: boolean } }[] = [];
  setSink((bundle, place) => void sent.push(structuredClone({ bundle, place })));
  const inJupyter = await shownInNotebook(async () => {
    await show("a < b", 2);
    const onEpoch = progress();
    for (const epoch of [0, 1, 0, 1]) await onEpoch({ epoch, epochs: 2, loss: 1 });
    setSink(undefined);
    await show("later");
  }).finally(() => setSink(undefined));

  const [first, second, ...bars] = sent;
  assertEquals([first.bundle["text/plain"], second.bundle["text/plain"]], ["a < b", "2"]);
  assertStringIncludes(first.bundle["text/html"], "a &lt; b");
  assertEquals(first.place, undefined);
  assertEquals(bars.slice(0, 3).map(({ place }) => place!.update), [false, true, false]);
  assertEquals(bars.slice(0, 3).map(({ place }) => place!.id === bars[0].place!.id), [
    true,
    true,
    false,
  ]);
  assertEquals(inJupyter.map(({ text }) => text), ["later"]);
});
