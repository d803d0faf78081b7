import { lesson } from "../../../lib/workshop/lessons/10_screening.ts";
import { testAnswers } from "./_answers.ts";

testAnswers(lesson.exercises, {
  "a first guess": {
    right: [100 * 18 / (18 + 49), 25, 30, 33],
    known: [["100 ill people", 90], ["100 healthy people", 95], ["before any test", 2]],
    other: [50, 85, 10, 0.9],
  },
  "positive predictive value": {
    right: [50 * 0.8 / (50 * 0.8 + 950 * 0.1), 0.3, 0.296],
    known: [
      ["sensitivity", 40 / 50],
      ["false positives alone", 0.42],
      ["are wrong", 0.7],
      ["half of the people", 0.8 / (0.8 + 0.1)],
      ["10% of all people", 40 / (40 + 100)],
    ],
    other: [0.04, 0.9, 0.135, 40],
  },
  "odds after a test": {
    right: [0.1 * 6 / (0.1 * 6 + 0.9), 0.4],
    known: [
      ["odds after", 0.67],
      ["multiplies the probability", 0.1 * 6],
      ["before the test", 1 / 10],
      ["1 to 10", 0.6 / 1.6],
    ],
    other: [6, 6 / 7, 0.5],
  },
  "true pass rate": {
    right: [(0.6 + 0.7 - 1) / (0.9 + 0.7 - 1)],
    known: [
      ["judge reports", 0.6],
      ["last step", 0.6 - 0.3],
      ["multiplies", 0.6 * 0.9],
      ["sensitivity alone", 0.3 / 0.9],
    ],
    other: [0.75, 0.42, -0.5],
  },
});
