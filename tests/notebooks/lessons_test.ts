import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import people from "../../data/people_train.txt" with { type: "text" };
import { IS_EDITED, LESSONS, twoDigits } from "../support/lessons.ts";

const printedBy = (lesson: number) =>
  LESSONS[lesson].flatMap((cell) => cell.outputs).map(({ text }) => text).join("\n");

for (const [number, cells] of LESSONS.entries()) {
  const ignore = IS_EDITED[number];

  Deno.test(
    `lesson ${twoDigits(number)} has minutes, objectives, key points and a way on`,
    { ignore },
    () => {
      assertMatch(cells[0].source, /\*\*\d+ minutes\.\*\*[^]*By\sthe\send\syou\scan:\n\n- /);
      assertMatch(cells.at(-1)!.source, /## Key points\n\n- /);
      const next = (number + 1) % LESSONS.length;
      assertMatch(
        cells.at(-1)!.source,
        new RegExp(`\\*\\*Next:\\*\\*[^]*\\(${twoDigits(next)}_\\w+\\.ipynb\\)`),
      );
      if (number > 0) assert(cells.some(({ source }) => source.startsWith("await quiz(")));
    },
  );

  Deno.test(
    `lesson ${twoDigits(number)} types no computed figure into its prose`,
    { ignore },
    () => {
      const prose = cells.filter(({ isCode }) => !isCode).map(({ source }) => source).join("\n")
        .replace(/```[^]*?```|\(https?:.*?\)|`\w+: [\d.]+`|\*\*\sto\s[\d.]+/g, ""); // code, addresses, settings to try
      assertEquals(prose.match(/\d*\.\d+/g), null, "Compute it in a cell, and print it with say.");
    },
  );

  Deno.test(
    `lesson ${
      twoDigits(number)
    } has a plain-text form of each output, and alt text on each picture`,
    { ignore },
    () => {
      for (const { text, html } of cells.flatMap((cell) => cell.outputs)) {
        assert(text !== "" && html !== "");
        for (const image of html.match(/<img src="data:image[^>]*>/g) ?? []) {
          assertMatch(image, / alt="[^"]{20,}"/);
        }
      }
    },
  );
}

Deno.test("lesson 01 shows the blog's matrix and figures", { ignore: IS_EDITED[1] }, () => {
  const text = printedBy(1);
  assertStringIncludes(
    text,
    "actual     0: 21  5\nactual     1:  1 13\n------------\npredicted      0  1",
  );
  assertMatch(text, /0\.8500 +0\.7222 +0\.9286 +0\.8125/);
  assertMatch(text, /0\.8500 +0\.9545 +0\.8077 +0\.8750/);
});

Deno.test("lesson 02 shows the post's samples and figures, by hand and by library", {
  ignore: IS_EDITED[2],
}, () => {
  const text = printedBy(2).replace(/ +/g, " ");
  assertMatch(text, /Predicted: 1 1 2 1 2 2 1 1 2 2( \d){90}\n/);
  const twice = [
    "40 60 240 60",
    "1 34 24 11 31 65",
    "recall 0.4000 0.1990 0.4000",
    "f1 0.4000 0.2007 0.4143",
    "jaccard 0.2500 0.1312 0.2797",
  ];
  for (const line of twice) assertEquals(text.split(line).length - 1, 2, line);
  for (
    const line of [
      "macro 0.2042 0.2042",
      "weighted 0.4318 0.4318",
      "0.6500 0.5121 0.1970",
      "MCC -0.0809",
      "is 0.7000",
    ]
  ) {
    assertStringIncludes(text, line);
  }
});

for (const number of [...LESSONS.keys()].slice(1)) {
  Deno.test(
    `lesson ${twoDigits(number)} tells the way back, and needs nothing that a browser lacks`,
    {
      ignore: IS_EDITED[number],
    },
    () => {
      const [opening, ...cells] = LESSONS[number];
      assertMatch(
        opening.source,
        new RegExp(`undoes[^]*deno task reset ${twoDigits(number)}[^]*Reset\\sthe\\slesson`),
      );
      for (const { source, tags } of cells.filter(({ isCode }) => isCode)) {
        assert(!/\bDeno\.|npm:|node:/.test(source), source);
        assertEquals(source.includes(".frame"), tags.includes("needs-deno"), source);
      }
    },
  );
}

Deno.test("lesson 01 opens with an exercise, and counts its classes with polars", {
  ignore: IS_EDITED[1],
}, () => {
  const code = LESSONS[1].filter(({ isCode }) => isCode);
  assertStringIncludes(code[1].source, "await check(");
  const withPolars = code.filter(({ tags }) => tags.includes("needs-deno"));
  assertEquals(withPolars.length, 1);
  const [{ text, html }] = withPolars[0].outputs;
  assertStringIncludes(html, "<table");
  const [men, women] = ["0", "1"].map((sex) => people.match(RegExp(`^${sex},`, "gm"))!.length);
  assertMatch(text, new RegExp(`0 +${men} .*\\n +1 +${women} `));
});
