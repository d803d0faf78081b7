import { render } from "@confusion/lab/display";
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { elementsOf } from "../support/elements.ts";
import { everythingShowable } from "./examples.ts";

async function views(no: string, yes: string) {
  const entries = Object.entries(everythingShowable(no, yes));
  return await Promise.all(
    entries.map(async ([name, thing]) => ({ name, ...await render(thing) })),
  );
}

/** The elements and their attributes' names, which no label may change. */
function skeleton(markup = "") {
  return elementsOf(markup, "*").map((node) => `${node.tagName} ${node.getAttributeNames()}`);
}

const PIECES = [
  "<script>x</script>",
  '"><img src=x onerror=x>',
  "' onload='x",
  "</svg>",
  "<!--",
  "&lt;",
  "\x1b[2J",
  "\r",
  "\x07",
  "\u202e",
  "\x9b",
  "$x$",
  "%s",
  "猫",
  "\uffff",
  "\ud800 ",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((parts) =>
  parts.join("")
);

Deno.test("labels stay text in every view: no markup in HTML or SVG, no control codes in text", async () => {
  // Long names are laid out in another way, so all are made long.
  const a = "a".repeat(80), b = "b".repeat(80), plain = await views(a, b);
  const property = fc.asyncProperty(hostile, hostile, async (first, second) => {
    for (
      const [i, { name, text, html, svg }] of (await views(a + first, b + second)).entries()
    ) {
      assertEquals(skeleton(html), skeleton(plain[i].html), name);
      assertEquals(skeleton(svg), skeleton(plain[i].svg), name);
      assertEquals(
        (text + (svg ?? "")).replaceAll("\n", "").match(/[\p{Cc}\p{Cs}\p{Bidi_Control}\uffff]/u),
        null,
        name,
      );
    }
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 2,
    examples: [[PIECES.join(""), PIECES.join("")]],
    endOnFailure: true,
  });
});

Deno.test("every view has a text form, and uses only what an untrusted notebook keeps", async () => {
  for (const { name, text, html } of await views("a", "b")) {
    assert(text.trim() !== "" && !text.includes("[object"), name);
    const kept = html.replace(/<script>[^]*<\/script>/, ""); // an explorer's still picture
    assertEquals(kept.match(/<style|<svg|<input|var\(|rgb\(|[";]color:#/), null, name);
  }
});

Deno.test("a user's own { text, html } is data, not a view", async () => {
  const { html } = await render({ text: "hi", html: "<script>x</script>" });
  assert(html.includes("&lt;script&gt;") && !html.includes("<script"));
});
