import { lesson } from "../../../lib/workshop/lessons/11_leaks.ts";
import { testAnswers } from "./_answers.ts";

const other = [0, 5, 2.5];

testAnswers(lesson.exercises, {
  "leak in model A": {
    right: [3],
    known: [["recordings", 1], ["voice", 2], ["scaling", 4]],
    other,
  },
  "leak in model B": { right: [4], known: [["age", 1], ["fever", 2], ["pulse", 3]], other },
  "leak in model C": { right: [2], known: [["genes", 1], ["split", 3], ["network", 4]], other },
  "leak in model D": { right: [1], known: [["sensors", 2], ["label", 3], ["date", 4]], other },
  "score with wrong labels": {
    right: [0.9 * 0.8 + 0.1 * 0.2, 1 - 0.9 * 0.2 - 0.1 * 0.8],
    known: [
      ["only right answers", 0.9 * 0.8],
      ["perfect model", 1 - 0.2],
      ["against the truth", 0.9],
      ["subtracts both", 1 - 0.1 - 0.2],
    ],
    other: [0.85, 0.26, 74],
  },
});
