// The People format of the demos: the target, then eight features.
import { refusal } from "./findings.ts";
import { foldName, isIndexName, parseBoolean, parseNumber, tidy } from "./reader/cells.ts";
import { frameOf } from "./reader/frame.ts";
import { cellsOf, cellText, type Grid } from "./reader/grid.ts";
import { withGrid } from "./reader/open.ts";
import type { DataFrame, Source } from "./types.ts";
import type { Dataset } from "../dataset/training_set.ts";
import { quote, quoteSome } from "./wording.ts";
import { counted, describe } from "../text/format.ts";

/** The values of the target, 0 and 1. */
const SEXES = ["male", "female"] as const;
/** The states, in the order of their one-hot columns. */
const STATES = ["Michigan", "Nebraska", "Oklahoma"] as const;
/** The political leanings, in the order of their one-hot columns. */
const POLITICS = ["conservative", "moderate", "liberal"] as const;
/** A file holds the age divided by this. */
const AGE_SCALE = 100;
/** A file holds the income divided by this. */
const INCOME_SCALE = 100_000;
/** The nine columns of a file. */
const COLUMNS: readonly string[] = ["sex", "age", ...STATES, "income", ...POLITICS];

/** What is wrong with a person's target and features, if anything. */
function faultOf(target: number, features: readonly number[]): string | undefined {
  if (target !== 0 && target !== 1) return `the sex is ${target}; it must be 0 or 1`;
  if (features.length !== 8) return `there are ${features.length} features; a person has 8`;
  for (const [name, start] of [["state", 1], ["politics", 5]] as const) {
    const cells = features.slice(start, start + 3);
    if (cells.toSorted().join() !== "0,0,1") {
      return `the ${name} is ${cells.join(", ")}, which is not one-hot; it needs one 1 and two 0s`;
    }
  }
}

/** What {@linkcode loadPeople} found. */
export interface People extends Dataset {
  /** The nine columns as a polars DataFrame. Only this needs polars, and loads it when used. */
  readonly frame: DataFrame;
}

/**
 * Reads a file in the People format: nine numbers a row, which are sex (0 male, 1 female),
 * age / 100, state (one-hot), income / 100,000 and politics (one-hot). Commas, tabs, semicolons or
 * spaces may separate them, `#` starts a comment, and a header is allowed. A bad row is refused
 * with its file, line and cause.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { loadPeople } from "@confusion/lab/data";
 *
 * const people = await loadPeople("data/people_test.txt");
 * assertEquals(people.targets.length, 40);
 * assertEquals(people.features[0].length, 8);
 * ```
 *
 * @param source The file's path, or any other source of a table.
 * @returns The sex of each person as the target, and the other eight numbers as features.
 */
export function loadPeople(source: Source): Promise<People> {
  return withGrid(source, { numbers: COLUMNS.length }, async (grid) => {
    const people: Dataset = { features: [], targets: [] };
    let order: number[] | undefined;
    for await (const { places, columns } of grid.batches([...grid.columns.keys()])) {
      const cells = columns.map(cellsOf);
      Array.from(places).forEach((at, row) => {
        const refuse = (fault: string): Error =>
          refusal({ ...grid, at }, "not-a-person", `${fault}.`);
        const texts = cells.map((column) => tidy(cellText(column[row])));
        order ??= columnOrder(grid, texts);
        if (order.length !== COLUMNS.length) {
          const nine = "sex, age, three for the state, income and three for politics";
          throw refuse(`found ${counted(order.length, "field")} where a person has 9: ${nine}`);
        }
        const [target, ...features] = order.map((column, i) => {
          const text = texts[column], value = Number(parseBoolean(text) ?? parseNumber(text));
          if (Number.isFinite(value)) return value;
          const shown = text === "" ? "empty" : quote(text);
          throw refuse(`field ${column + 1} (${COLUMNS[i]}) is ${shown}; it must be a number`);
        });
        const fault = faultOf(target, features);
        if (fault) throw refuse(fault);
        people.targets.push(target);
        people.features.push(features);
      });
    }
    if (!order) throw refusal(grid, "empty", "there are no rows of people.");
    return withFrame(people);
  });
}

/** The frame is not enumerable, so that copying, comparing or storing the data never loads polars. */
function withFrame(people: Dataset): People {
  const column = (i: number): number[] =>
    i === 0 ? people.targets : people.features.map((row) => row[i - 1]);
  let frame: DataFrame | undefined;
  const get = (): DataFrame =>
    frame ??= frameOf(COLUMNS.map((name, i) => [name, { type: "Float64", values: column(i) }]));
  return Object.defineProperty(people, "frame", { get }) as People;
}

/** Which of the file's columns hold the nine: by name if the header has them all, else in order. */
function columnOrder(grid: Grid, firstRow: string[]): number[] {
  const names = grid.columns.map(foldName);
  const named = COLUMNS.map((wanted) => names.findIndex((n) => n.includes(wanted.toLowerCase())));
  if (!named.includes(-1) && new Set(named).size === COLUMNS.length) return named;

  const used = [...names.keys()], isBlank = (i: number): boolean => !names[i] && !firstRow[i];
  while (used.length > COLUMNS.length && isBlank(used.length - 1)) used.pop();
  const hasIndex = isBlank(0) || (isIndexName(grid.columns[0]) && names.some(Boolean));
  return hasIndex && used.length === COLUMNS.length + 1 ? used.slice(1) : used;
}

/** A person in plain values. */
export interface Person {
  /** In years. */
  age: number;
  /** Michigan, Nebraska or Oklahoma. */
  state: string;
  /** In dollars a year. */
  income: number;
  /** conservative, moderate or liberal. */
  politics: string;
}

/**
 * Turns a person into the eight numbers that a network trained on People data takes.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { encodePerson } from "@confusion/lab/data";
 *
 * const features = encodePerson({ age: 30, state: "Oklahoma", income: 40000, politics: "moderate" });
 * assertEquals(features, [0.3, 0, 0, 1, 0.4, 0, 1, 0]);
 * ```
 *
 * @param person The person's age, state, income and politics. Letter case does not matter.
 * @returns Age / 100, the state one-hot, income / 100,000 and the politics one-hot.
 */
export function encodePerson(person: Person): number[] {
  const { age, state, income, politics } = person;
  return [
    amount("age", age) / AGE_SCALE,
    ...choice("state", state, STATES),
    amount("income", income) / INCOME_SCALE,
    ...choice("politics", politics, POLITICS),
  ];
}

function amount(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new RangeError(
    `encodePerson: ${name} is ${describe(value)}; it must be a number, 0 or more.`,
  );
}

function choice(name: string, value: string, choices: readonly string[]): number[] {
  const cells = choices.map((one) => one.toLowerCase() === String(value).toLowerCase() ? 1 : 0);
  if (cells.includes(1)) return cells;
  const rule = `it must be one of ${quoteSome(choices)}`;
  throw new RangeError(`encodePerson: ${name} is ${describe(value)}; ${rule}.`);
}

/**
 * Turns rows of People data back into values that a person can read.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { decodePeople } from "@confusion/lab/data";
 *
 * assertEquals(decodePeople({ features: [[0.29, 0, 0, 1, 0.4, 0, 1, 0]], targets: [1] }), [
 *   { sex: "female", age: 29, state: "Oklahoma", income: 40000, politics: "moderate" },
 * ]);
 * ```
 *
 * @param people What {@linkcode loadPeople} gave.
 * @returns A record for each row.
 */
export function decodePeople(people: Dataset): ({ sex: "male" | "female" } & Person)[] {
  return people.features.map((row, i) => {
    const fault = faultOf(people.targets[i], row);
    if (fault) throw new RangeError(`decodePeople: at index ${i}, ${fault}.`);
    return {
      sex: SEXES[people.targets[i]],
      age: unscale(row[0], AGE_SCALE),
      state: STATES[row.slice(1, 4).indexOf(1)],
      income: unscale(row[4], INCOME_SCALE),
      politics: POLITICS[row.slice(5).indexOf(1)],
    };
  });
}

/** 0.29 * 100 is 28.999999999999996 in floating point; rounding gives the 29 that was meant. */
function unscale(value: number, scale: number): number {
  return Number((value * scale).toPrecision(12));
}
