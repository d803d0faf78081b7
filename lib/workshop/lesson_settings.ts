import { describe } from "../metrics/mod.ts";
import { acceptSettings, refuseSettings, withoutStack } from "./current.ts";
import {
  faultsOf,
  listOfTexts,
  numberFrom,
  seed,
  type Settings,
  text,
  wholeNumberFrom,
} from "./shared/settings.ts";

const WEIGHT = numberFrom(0, 1e6, 1);

/** The upper limits keep every cell to seconds, as a running cell is hard to stop. */
const LESSONS: Record<string, Settings> = {
  binary: {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 5000, 500),
    learningRate: numberFrom(0, 100, 0.01),
    threshold: numberFrom(0, 1, 0.5),
  },
  averages: {
    seed: seed(7),
    weights: {
      mustBe: "a list of four numbers from 0 to 1000000, at least two of them above 0",
      fits: (value) =>
        Array.isArray(value) && value.length === 4 && Array.from(value).every(WEIGHT.fits) &&
        value.filter((weight) => Math.fround(weight) > 0).length >= 2,
      usual: [1, 10, 3, 1],
    },
    tickets: wholeNumberFrom(10, 10_000, 100),
  },
  thresholds: {
    fraudPercent: numberFrom(0.1, 99, 1),
    falseAlarmCost: numberFrom(0, 1e6, 5),
    missedFraudCost: numberFrom(0, 1e6, 100),
  },
  uncertainty: {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 2000, 500),
    testSize: wholeNumberFrom(10, 10_000, 40),
    networks: wholeNumberFrom(2, 50, 20),
  },
  "own data": {
    file: text("../data/penguins.csv"),
    target: text("Sex"),
    features: listOfTexts([
      "Species",
      "Beak Length (mm)",
      "Beak Depth (mm)",
      "Flipper Length (mm)",
      "Body Mass (g)",
    ]),
    categorical: listOfTexts([]),
    missing: listOfTexts(["."]),
    epochs: wholeNumberFrom(1, 5000, 200),
  },
  "three classes": {
    seed: seed(1),
    epochs: wholeNumberFrom(1, 3000, 1000),
    learningRate: numberFrom(0, 100, 0.01),
  },
  calibration: {
    seed: seed(1),
    boldness: numberFrom(0.1, 4, 3),
    heldOutDays: wholeNumberFrom(20, 20_000, 1000),
    leastConfidence: numberFrom(0, 1, 0.95),
  },
  groups: {
    northPercent: numberFrom(1, 99, 50),
    southPercent: numberFrom(1, 99, 25),
    skill: numberFrom(0, 1, 0.8),
    townSize: wholeNumberFrom(5, 10_000, 25),
  },
};

/**
 * Gives back the settings of the named lesson, if they make sense. Otherwise it says what each
 * may be, and throws, so that the cells below do not run on.
 *
 * @example
 * ```ts
 * import { assertThrows } from "@std/assert";
 * import { lessonSettings } from "@confusion/lab/workshop";
 *
 * const values = { seed: 1, epochs: -5, learningRate: 0.01, threshold: 0.5 };
 * assertThrows(() => lessonSettings("binary", values), RangeError, "epochs must be a whole number");
 * ```
 */
export function lessonSettings<Values extends Record<string, unknown>>(
  lesson: string,
  values: Values,
): Values {
  const faults = Object.hasOwn(LESSONS, lesson)
    ? faultsOf(LESSONS[lesson], values ?? {})
    : [`There is no lesson ${describe(lesson)}. Undo your change to that word.`];
  if (faults.length === 0) return acceptSettings(values);
  refuseSettings(faults.join("\n"));
  throw withoutStack(new RangeError([...faults, "Fix that, and run this cell again."].join("\n")));
}
