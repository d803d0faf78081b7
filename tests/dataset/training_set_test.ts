import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertThrows,
} from "@std/assert";
import * as fc from "fast-check";
import { readTable, type TableRecord, trainingSet } from "@confusion/lab/data";
import { test } from "../data/support.ts";
import { warningsOf } from "../support/warnings.ts";

const PENGUIN_OPTIONS = {
  target: "Sex",
  positive: "FEMALE",
  features: ["Body Mass (g)", "Species"],
  dropMissing: true,
};

test("the penguins keep their gaps, and the stray dot is caught", async () => {
  const raw = await readTable("data/penguins.csv");
  const gaps = (name: string) => raw.records.filter((penguin) => penguin[name] === null).length;
  assertEquals([raw.records.length, gaps("Sex"), gaps("Body Mass (g)")], [344, 10, 2]);
  assertThrows(() => trainingSet(raw, PENGUIN_OPTIONS), RangeError, '"." (1 row)');
  const strict = { ...PENGUIN_OPTIONS, dropMissing: false };
  assertThrows(() => trainingSet(raw, strict), RangeError, "data/penguins.csv, line 5");
});

test("a training set is scaled by its training rows alone, and leads back to its records", async () => {
  const table = await readTable("data/penguins.csv", { missing: ["."] });
  const { train, test, featureNames, encode } = trainingSet(table, PENGUIN_OPTIONS);
  assertEquals(
    featureNames.slice(1),
    ["Adelie", "Chinstrap", "Gentoo"].map((s) => `Species = ${s}`),
  );
  const masses = train.records.map((penguin) => Number(penguin["Body Mass (g)"]));
  const mean = masses.reduce((a, b) => a + b) / masses.length;
  const deviation = Math.hypot(...masses.map((mass) => mass - mean)) / Math.sqrt(masses.length);
  for (const { records, features, targets } of [train, test]) {
    records.forEach((penguin, i) => {
      assertAlmostEquals(
        features[i][0],
        (Number(penguin["Body Mass (g)"]) - mean) / deviation,
        1e-12,
      );
      assertEquals(featureNames[features[i].lastIndexOf(1)], `Species = ${penguin.Species}`);
      assertEquals(targets[i], penguin.Sex === "FEMALE" ? 1 : 0);
    });
  }
  assertEquals(encode({ "Body Mass (g)": mean, Species: "Gentoo" }), [0, 0, 0, 1]);
  assertThrows(() => encode({ "Body Mass (g)": 1, Species: "Emperor" }), RangeError, "Emperor");
  assertEquals(trainingSet(table.frame, PENGUIN_OPTIONS).test, test);
  assertNotEquals(trainingSet(table, { ...PENGUIN_OPTIONS, seed: 2 }).test.records, test.records);
});

Deno.test("a split holds each row once, and each stratum's share to within a row", async () => {
  const rows = fc.array(fc.record({ y: fc.boolean(), g: fc.nat(3) }), {
    minLength: 8,
    size: "medium",
  });
  await fc.assert(
    fc.property(rows, fc.nat(), fc.constantFrom(0, 0.1, 0.25, 0.5), (drawn, seed, testFraction) => {
      const all = [{ y: true, g: 0 }, { y: false, g: 0 }, ...drawn].map((r, x) => ({ ...r, x }));
      const options = { target: "y", features: ["x"], stratify: ["g"], seed, testFraction };
      const { train, test } = trainingSet(all, options);
      assertEquals(
        [...train.records, ...test.records].sort((a, b) => Number(a.x) - Number(b.x)),
        all,
      );
      assert(Math.abs(test.records.length - all.length * testFraction) < 1);
      for (const key of [({ y }: TableRecord) => y, ({ y, g }: TableRecord) => `${y} ${g}`]) {
        for (const [stratum, members] of Map.groupBy(all, key)) {
          const taken = test.records.filter((record) => key(record) === stratum).length;
          assert(Math.abs(taken - members.length * test.records.length / all.length) <= 1);
        }
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a training set refuses what would mislead", () => {
  const of = (xs: TableRecord[string][]) => xs.map((x, i) => ({ x, y: i % 2 ? "a" : "b" }));
  const refused = (records: TableRecord[], options: object, part: string) =>
    assertThrows(
      () => trainingSet(records, { target: "y", features: ["x"], positive: "a", ...options }),
      Error,
      part,
    );
  const plain = of([1, 2, 3, 4]);
  refused(plain, { positive: "c" }, '`positive: "a"` or `positive: "b"`');
  refused(plain, { features: ["x", "y"] }, "is the target");
  refused(plain, { features: ["z"] }, 'no column "z"');
  refused(plain, { testFraction: 20 }, "`testFraction` is 20");
  refused(plain, { testSize: 0.2 }, 'no option "testSize"');
  refused(Promise.resolve(plain) as never, {}, "await");
  refused(of([1, 2, null, 4]), {}, "index 2");
  refused(of(["1", "2", "3", "?"]), {}, 'also "?"');
  refused(of(["cat", "Cat", "dog"]), {}, "letter case");
  refused(of(Array.from({ length: 20 }, (_, i) => `${i} mm`)), {}, "units");
  const options = { target: "y", features: ["x"], positive: "a", categorical: ["x"] };
  assertEquals(trainingSet(of([10, 2, 2, 10]), options).featureNames, ["x = 2", "x = 10"]);
});

const table = (ys: unknown[], x = (i: number): unknown => i % 7) =>
  ys.map((y, i) => ({ y, x: x(i) }));
const XY = { target: "y", features: ["x"] };
const many = (...values: unknown[]) =>
  Array.from({ length: 120 }, (_, i) => values[i % values.length]);

Deno.test("labels are negative then positive, or else sorted, and targets point into them", () => {
  const cases: [unknown[], object, unknown[], unknown][] = [
    [[10, 2, 33], {}, [2, 10, 33], undefined],
    [["b", "__proto__", "B2", "a"], {}, ["B2", "__proto__", "a", "b"], undefined],
    [["yes", "no"], {}, ["no", "yes"], undefined],
    [["yes", "no"], { positive: "no" }, ["yes", "no"], "no"],
    [[true, false], {}, [false, true], true],
    [[1n, 0n], {}, [0, 1], 1],
    [["+", "-", "0"], {}, ["+", "-", "0"], undefined],
  ];
  for (const [classes, options, labels, positive] of cases) {
    const split = trainingSet(table(many(...classes)), { ...XY, ...options });
    assertEquals<unknown>([split.labels, split.positive, split.notes], [labels, positive, []]);
    assertEquals(
      split.test.targets.map((i) => String(labels[i])),
      split.test.records.map(({ y }) => String(y)),
    );
    assertEquals(JSON.parse(JSON.stringify(split.encoder)), split.encoder);
  }
  // @ts-expect-error: three classes have no positive one
  const none: string | number | boolean = trainingSet(table(many(0, 1, 2)), XY).positive;
  assertEquals(none, undefined);
  assertThrows(
    () => trainingSet(table(many(0, 1, 2)), { ...XY, positive: 1 }),
    RangeError,
    "leave `positive` out",
  );
});

Deno.test("a validation part is stratified, moves no test row, and has no say in the scale", () => {
  const rows = table(many("a", "b", "c"), (i) => i * i);
  const { train, validation, test, encoder } = trainingSet(rows, {
    ...XY,
    validationFraction: 0.25,
  });
  assertEquals(test.records, trainingSet(rows, XY).test.records);
  assertEquals(new Set([train, validation, test].flatMap((part) => part.records)).size, 120);
  assertEquals([0, 1, 2].map((y) => validation.targets.filter((one) => one === y).length), [
    10,
    10,
    10,
  ]);
  const { mean } = encoder.features[0] as { mean: number };
  assertAlmostEquals(mean, train.records.reduce((sum, { x }) => sum + Number(x), 0) / 66, 1e-9);
  assertThrows(
    () => trainingSet(rows, { ...XY, validationFraction: 0.8 }),
    RangeError,
    "`validationFraction` is 0.8",
  );
});

Deno.test("what is surely no class is refused", () => {
  const cases: [unknown[], string][] = [
    ...[".", "?", " ", "n/a"].map((
      stray,
    ): [unknown[], string] => [[...many("F", "M"), stray], `"${stray}" (1 row)`]),
    [[...many(0, 1), -999], "-999 (1 row), which would become a class"],
    [many("F", "M", "?"), '"?" (40 rows), which would become a class'],
    [many("cat", "Cat ", "dog"), '"Cat " (40 rows), "cat"'],
    [many(1, "1", 2), "Convert its values to one type"],
    [many(0.5, 1.5, 2.5), "measurements or IDs"],
    [many().map((_, i) => `id${i}`), "measurements or IDs"],
    [many("a"), "two classes or more"],
  ];
  for (const [ys, part] of cases) assertThrows(() => trainingSet(table(ys), XY), RangeError, part);
  const infinite = table(many(0, 1), (i) => i === 50 ? Infinity : i);
  assertThrows(
    () => trainingSet(infinite, XY),
    TypeError,
    'index 50: the column "x" holds Infinity',
  );
});

Deno.test("what was done is noted and warned of, and the split is still made", async () => {
  const bits = many(0, 1), day = (i: number) => new Date(Date.UTC(2024, 0, i % 30 + 1));
  const cases: [object[], string, RegExp][] = [
    [table([...many("F", "M"), "FEMAEL"]), "rare-class", /"FEMAEL" \(1 row\)/],
    [table(bits, (i) => i ? "FM"[i % 2] : "."), "stray-value", /became a category/],
    [table(bits, (i) => `C-${i}`), "many-categories", /120 features.*Leave IDs out/],
    [table(bits, day), "many-categories", /30 features.*Turn dates/],
    [table(bits, (i) => day(i).toJSON().slice(0, 10)), "many-categories", /Turn dates/],
  ];
  for (const [rows, code, pattern] of cases) {
    const options = { target: "y", features: [Object.keys(rows[0])[1]] };
    const { value: { notes }, warnings } = await warningsOf(() => trainingSet(rows, options));
    assertEquals(notes, [{ code, message: warnings[0] }]);
    assertMatch(warnings[0], pattern);
  }
  assertEquals(trainingSet(cases[4][0], { ...XY, categorical: ["x"] }).notes, []);
});

Deno.test("a doubt that would change a figure is refused, until an option settles it", () => {
  const ages = (mark: number) => table(many(0, 1), (i) => i % 10 ? 20 + i % 40 : mark);
  for (const mark of [-999, -99, -9999, 999, -1, -9]) {
    assertThrows(() => trainingSet(ages(mark), XY), RangeError, `holds ${mark} (12 rows)`);
    const { encoder } = trainingSet(ages(mark), { ...XY, numeric: ["x"], testFraction: 0 });
    const mean = ages(mark).reduce((sum, { x }) => sum + Number(x), 0) / 120;
    assertAlmostEquals((encoder.features[0] as { mean: number }).mean, mean, 1e-9);
  }
  for (const plain of [(i: number) => i, (i: number) => 9 * i - 999, (i: number) => i % 9 - 1]) {
    assertEquals(trainingSet(table(many(0, 1), plain), XY).notes, []);
  }
  const ids = many(0, 1).map((y, i) => ({ y, customerId: i })),
    byId = { ...XY, features: ["customerId"] };
  assertThrows(() => trainingSet(ids, byId), RangeError, "looks like an ID");
  assertEquals(trainingSet(ids, { ...byId, numeric: ["customerId"] }).notes, []);
  const { labels } = trainingSet(table(many("a", "A", "?")), { ...XY, categorical: ["y"] });
  assertEquals(labels, ["?", "A", "a"]);
});

Deno.test("a group stays in one part, and with time the test groups begin later", async () => {
  const row = fc.record({ y: fc.boolean(), ward: fc.nat(15), day: fc.nat(25) });
  await fc.assert(
    fc.property(
      fc.array(row, { size: "medium" }),
      fc.boolean(),
      fc.boolean(),
      (drawn, isGrouped, isTimed) => {
        const least = [0, 1, 2, 3, 4, 5].map((i) => ({ y: i % 2 === 0, ward: 20 + i, day: -i }));
        const all = [...least, ...drawn].map((one, x) => ({ ...one, x: x % 7 }));
        const { train, validation, test } = trainingSet(all, {
          ...XY,
          validationFraction: 0.2,
          group: isGrouped && "ward",
          time: isTimed ? "day" : undefined,
        });
        const parts = [train, validation, test].map(({ records }) => records as typeof all);
        assert(parts.every(({ length }) => length > 0));
        assertEquals([parts.flat().length, new Set(parts.flat()).size], [all.length, all.length]);
        const start = (one: typeof all[0]) =>
          Math.min(
            ...all.filter((other) => isGrouped ? other.ward === one.ward : other === one).map((
              { day },
            ) => day),
          );
        for (
          const [earlier, later] of [[0, 1], [0, 2], [1, 2]].map((two) => two.map((i) => parts[i]))
        ) {
          if (isGrouped) assert(earlier.every((a) => later.every((b) => a.ward !== b.ward)));
          if (isTimed) assert(Math.max(...earlier.map(start)) < Math.min(...later.map(start)));
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a column that plainly names a person groups the rows, unless that is turned off", async () => {
  const rows = many(0, 1).map((y, i) => ({ y, x: i % 7, "Patient ID": i < 2 ? null : i >> 2 }));
  const { value: split, warnings } = await warningsOf(() => trainingSet(rows, XY));
  assertEquals([split.group, split.dropped, split.notes[0].code], ["Patient ID", 0, "grouped"]);
  assertMatch(warnings[0], /group: false/);
  assert(split.test.clusters!.every((one) => !split.train.clusters!.includes(one)));
  const renamed = rows.map(({ y, x }, i) => ({ y, x, room: i >> 2, id: i }));
  for (const plain of [trainingSet(rows, { ...XY, group: false }), trainingSet(renamed, XY)]) {
    assertEquals([plain.group, plain.test.clusters, plain.notes], [undefined, undefined, []]);
  }
});

Deno.test("times are ordered as times, and one with two readings is refused", () => {
  const latest = (...times: unknown[]) =>
    trainingSet(times.map((t, x) => ({ t, x, y: x % 2 })), { ...XY, time: "t" }).test.records[0].x;
  assertEquals(latest("2024-10-1", "2024-9-30", "2024/02/01"), 0);
  assertEquals(latest("9", "10", "2"), 1);
  assertEquals(latest("2024-03-01 09:00", "2024-03-01T10:00+02:00", new Date(0)), 0);
  assertThrows(() => latest("2024-01-01", "3/4/2024"), TypeError, 'index 1: the column "t" holds');
  assertThrows(() => latest(1, 1, 1), RangeError, "different times");
});
