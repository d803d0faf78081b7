import { lesson } from "../../../lib/workshop/lessons/00_start.ts";
import { testAnswers } from "./_answers.ts";

testAnswers(lesson.exercises, {
  "warm-up": {
    right: [2, 5 - 3, 0.2 * 10],
    known: [["dogs called cats", 1], ["cats called cats", 3]],
    other: [0, 5, 2.004, -2, "2", [2]],
  },
});
