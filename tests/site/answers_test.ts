import { assertEquals } from "@std/assert";
import { Answers } from "../../tools/site/learner/answers.ts";
import { progressOf, record } from "../../tools/site/learner/results.ts";
import { storage } from "./_storage.ts";
import version1 from "../fixtures/site/answers_v1.json" with { type: "json" };

Deno.test("answers of version 1 open whole", () => {
  const store = storage(version1);
  const answers = new Answers("01_first", () => store);
  assertEquals(Answers.lessons(store), ["01_first", "02_second"]);
  assertEquals(Object.fromEntries(answers.all("cell")), {
    "exercise:f1": { original: "return TODO;", source: "return 2 * p * r / (p + r);" },
    "fcee961d": { original: "const seed = 1;", source: "const seed = 3;" },
    "own-1790000000000-k3x9qa": { after: "fcee961d", source: "seed + 1" },
  });
  const tasks = {
    exercises: ["f1", "precision", "recall"],
    inCode: [],
    questions: ["binary/0", "binary/1"],
  };
  assertEquals(progressOf(answers, tasks).map(({ words }) => words), [
    "1 of 3 passed",
    "Quiz: 1 of 2 answered, 0 right",
  ]);
  assertEquals(answers.get("exercise", "precision")?.mistake, 0);
  assertEquals(answers.get("quiz", "binary/0"), { choice: 2, right: false });
});

Deno.test("a reset removes one lesson's records and nothing else", () => {
  const store = storage(version1);
  new Answers("01_first", () => store).clear();
  assertEquals([...store.items.keys()], Object.keys(version1).slice(-2));
});

Deno.test("a pass stays, and only a quiz's first choice counts", () => {
  const store = storage();
  const answers = new Answers("a", () => store);
  record(answers, { exercise: "f1", verdict: "blank" });
  assertEquals(store.length, 0);
  record(answers, { exercise: "f1", verdict: "correct" });
  record(answers, { exercise: "f1", verdict: "wrong", mistake: 1 });
  assertEquals(answers.get("exercise", "f1"), { verdict: "wrong", mistake: 1, passed: true });
  record(answers, { quiz: "q", question: 0, choice: 1, right: false });
  record(answers, { quiz: "q", question: 0, choice: 2, right: true });
  assertEquals(answers.get("quiz", "q/0"), { choice: 1, right: false });
});

Deno.test("what a full storage refuses is reported, kept, and saved once there is room", () => {
  const store = storage();
  const refusals: unknown[] = [];
  const answers = new Answers("a", () => store, (error) => refusals.push(error));
  store.isFull = true;
  answers.set("cell", "one", { source: "1" });
  assertEquals([refusals.length, answers.hasUnsaved, answers.all("cell").size], [1, true, 1]);
  store.isFull = false;
  answers.set("cell", "two", { source: "2" });
  assertEquals([answers.hasUnsaved, store.length], [false, 2]);
});

Deno.test("a damaged record is shown as it is", () => {
  const store = storage({ "confusion-lab/v1/a/cell/one": '{"source":"1 +' });
  assertEquals(new Answers("a", () => store).get("cell", "one"), { source: '{"source":"1 +' });
});
