import { assert, assertEquals } from "@std/assert";
import { blanksOf, readNumber } from "../../tools/site/learner/typed.ts";
import { hasPermissions } from "../support/environment.ts";

Deno.test("a number may be typed as people write it", () => {
  const typed = {
    0.75: [
      "0.75",
      "0,75",
      "75%",
      " 75 % ",
      "3/4",
      "3 / 4",
      ".75",
      "¾",
      "０．７５",
      "7,5e-1",
      "0,750",
    ],
    0.333: ["33.3%", "33,3 %"],
    [-4]: ["-4", "−4", "-4."],
  };
  for (const [value, forms] of Object.entries(typed)) {
    for (const form of forms) {
      const read = readNumber(form);
      assert(read.code, form);
      assertEquals([read.value, (0, eval)(read.code)], [Number(value), Number(value)], form);
    }
  }
  for (const form of ["", "four", "3/0", "1.2.3", "4; alert(1)", "1 000", "%"]) {
    assert("fault" in readNumber(form), form);
  }
  assertEquals(readNumber("1,250"), {
    fault: "1,250 can be read in two ways. Type 1250 or 1.250.",
  });
});

Deno.test("a form changes one setting, and leaves the rest of the code as it was", {
  ignore: !hasPermissions,
}, async () => {
  // The editor's parser reads the environment as it loads.
  const { entriesOf, withEntries } = await import("../../tools/site/learner/entries.ts");
  const source = `const settings = lessonSettings("a", {
  seed: -1, // where to begin [0 to 9]
  names: [
    'a', "b",
  ],
  rate: 1 / 3,
}); // { not: 1 }`;
  assertEquals(entriesOf(source).map(({ name, value, comment }) => [name, value, comment]), [
    ["seed", -1, "where to begin"],
    ["names", ["a", "b"], ""],
    ["rate", undefined, ""],
  ]);
  assertEquals(entriesOf(source)[0].input, { least: 0, most: 9, isWhole: false });
  const changed = withEntries(source, { seed: 2, names: ['"$&\n'] });
  assertEquals(entriesOf(changed).map(({ value }) => value), [2, ['"$&\n'], undefined]);
  assertEquals(withEntries(source, { seed: 2 }), source.replace("-1", "2"));
});

Deno.test("only an exercise for plain values has blanks, and filling one keeps the other lines", () => {
  const cell = (body: string) =>
    `await exercise(async () => {\n${body}\n  await check("a", a);\n});`;
  const [blank] = blanksOf(cell("  const a: number = TODO; // a count"));
  const edited = cell("  const b = 2;\n  const a: number = b * 2; // mine");
  assertEquals([blank.answerIn(edited), blank.fill(edited, "7")], [
    "b * 2",
    edited.replace("b * 2", "7"),
  ]);
  assertEquals(blank.answerIn("await check('a', 4)"), undefined);
  for (
    const body of [
      "function a() {\n  const x = TODO;\n}",
      "const a = (x) => TODO;",
      "const a = [TODO];",
    ]
  ) {
    assertEquals(blanksOf(cell(body)), []);
  }
});
