import { AGE_SCALE, INCOME_SCALE, POLITICS, STATES } from "./_people.ts";
import { quote, quoteSome } from "./wording.ts";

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
  const got = typeof value === "string" ? quote(value) : value;
  throw new RangeError(`encodePerson: ${name} is ${got}; it must be a number, 0 or more.`);
}

function choice(name: string, value: string, choices: readonly string[]): number[] {
  const cells = choices.map((one) => one.toLowerCase() === String(value).toLowerCase() ? 1 : 0);
  if (cells.includes(1)) return cells;
  const got = typeof value === "string" ? quote(value) : value;
  throw new RangeError(`encodePerson: ${name} is ${got}; it must be one of ${quoteSome(choices)}.`);
}
