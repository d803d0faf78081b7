import { lossCurve } from "../../display/curves.ts";
import { show } from "../../display/show.ts";
import { table } from "../../display/table.ts";
import { callout, paragraph, titled, type View } from "../../display/view.ts";
import { loadPolars } from "../../host/polars.ts";
import { isBrowser } from "../../host/runtime.ts";
import { valueExercise } from "../grading/exercise.ts";
import type { Lesson } from "../lessons.ts";
import { withProgress } from "../views.ts";

export const lesson: Lesson = {
  name: "start",
  notebook: "00_start_here.ipynb",
  exercises: [valueExercise({
    name: "warm-up",
    solution: 2,
    mistakes: {
      "That is the dogs called cats, not the cats called dogs. Look in the row of actual cats.": 1,
      "That is the cats called cats, or all mistakes together. Look in the column of predicted dogs.":
        3,
    },
    lesson: "The row says what an animal really is. The column says what the model predicted.",
  })],
};

const FETCH_AGAIN =
  "Connect to the internet, run `deno task lab --check` in the project's folder, " +
  "then choose Kernel > Restart Kernel.";
const POLARS_CELLS = "one cell each in lessons 01 and 06";

interface Part {
  part: string;
  neededFor: string;
  /** Does a little real work, and throws if it cannot. */
  attempt(): unknown;
  remedy: string;
}

const ESSENTIAL: Part[] = [{
  part: "plots (Observable Plot)",
  neededFor: "most lessons",
  attempt: () => lossCurve([2, 1]),
  remedy: FETCH_AGAIN,
}, {
  part: "networks (TensorFlow.js)",
  neededFor: "lessons that train a model",
  attempt: async () => {
    const { train } = await import("../../network/mod.ts");
    (await train({ features: [[0], [1]], targets: [0, 1] }, { epochs: 1 })).model.dispose();
  },
  remedy: FETCH_AGAIN,
}, {
  part: "data files",
  neededFor: "lessons that read a file",
  attempt: async () => (await import("../../data/mod.ts")).loadPeople("../data/people_test.txt"),
  remedy: "Keep this notebook in the notebooks folder, beside the data folder. If it is there: " +
    FETCH_AGAIN,
}];

const POLARS: Part = {
  part: "data frames (polars)",
  neededFor: POLARS_CELLS,
  attempt: () => loadPolars().DataFrame({ one: [1] }),
  remedy: "If you fix it, choose Kernel > Restart Kernel.",
};

/** Tries each package that the lessons need, says how to fix those that fail, and ends in a verdict. */
export async function checkSetup(): Promise<void> {
  const parts = isBrowser() ? ESSENTIAL : [...ESSENTIAL, POLARS];
  const failures = new Map<Part, View>();
  const rows = await withProgress(parts, async (one) => {
    const row = { part: one.part, "needed for": one.neededFor };
    try {
      await one.attempt();
      return { ...row, status: "✓ works" };
    } catch (error) {
      const remedy = isBrowser() ? "Reload the page, or try another browser." : one.remedy;
      const cause = error instanceof Error ? error.message : String(error);
      failures.set(one, titled(`To fix ${one.part}`, paragraph(`${cause}\n${remedy}`)));
      return { ...row, status: "✗ fails" };
    }
  });
  await show(table(rows), ...failures.values(), verdict([...failures.keys()]));
}

function verdict(failed: Part[]): View {
  const missing = failed.filter((part) => part !== POLARS).map(({ part }) => part);
  // A saved notebook keeps its outputs, so the time tells today's verdict from an old one.
  const time = new Date().toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const end = (tone: "inform" | "caution", heading: string, words: string): View =>
    callout(tone, titled(heading, paragraph(`${words}\nChecked on ${time}.`)));
  if (missing.length > 0) {
    const advice = "Follow the advice above, or show it to your instructor.";
    return end("caution", "✗ Not ready", `What fails: ${missing.join(", ")}. ${advice}`);
  }
  if (failed.length > 0) {
    const cause = "they use polars, which does not load on this computer";
    return end("inform", "✓ Ready", `Skip ${POLARS_CELLS}: ${cause}. Everything else runs.`);
  }
  // On the site, the cells that use polars say for themselves that they are skipped.
  const where = isBrowser() ? "in this browser" : "on this computer";
  return end("inform", "✓ Ready", `Every lesson runs ${where}.`);
}
