import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import { toPolitics } from "../../lib/cli/demo/people.ts";
import { buildNetwork, predict, predictProbabilities, tf, train } from "../../lib/network/mod.ts";
import torch from "../fixtures/network/torch_softmax.json" with { type: "json" };
import { referenceDir } from "../support/environment.ts";
import { warningsOf } from "../support/warnings.ts";
import {
  assertClose,
  assertNoLeak,
  ENGINES,
  parsePeople,
  people,
  testPeople,
  weightsOf,
} from "./support.ts";

const politics = toPolitics(people), tested = toPolitics(testPeople).features;

for (const engine of ENGINES) {
  for (const { name, options, targets, losses, testProbabilities } of torch.runs) {
    Deno.test(`softmax, ${engine}, equals PyTorch: ${name}`, () =>
      assertNoLeak(async () => {
        const epochs = engine === "auto" ? options.epochs : Math.min(options.epochs, 20);
        const result = await train({ ...politics, targets }, { ...options, epochs, engine });
        assertEquals(result.engine, engine === "auto" ? "fused" : "tensorflow");
        assertClose(result.losses, losses.slice(0, epochs));
        const found = predictProbabilities(result.model, tested.slice(0, testProbabilities.length));
        if (epochs === options.epochs) assertClose(found.flat(), testProbabilities.flat(), 1e-5);
        result.model.dispose();
      }));
  }

  Deno.test(`softmax, ${engine}, keeps PyTorch's loss and slope for very large logits`, async () => {
    for (const { logits, target, loss, biases } of torch.large) {
      const model = buildNetwork({ featureCount: 1, hidden: [], classCount: 3 });
      model.weights[0].write(tf.tensor2d([logits]));
      assertClose([predictProbabilities(model, [[1]])[0].reduce((a, b) => a + b)], [1]);
      const options = { model, engine, epochs: 1, learningRate: 0.5 };
      const { losses } = await train({ features: [[1]], targets: [target] }, options);
      assertClose([...losses, ...weightsOf(model).slice(3)], [loss, ...biases]);
    }
  });

  Deno.test(`softmax, ${engine}, gives the blog's figures from the blog's rows`, {
    ignore: !referenceDir,
  }, async () => {
    const read = (name: string) => Deno.readTextFileSync(`${referenceDir}/${name}`);
    const rows = (set: string) => toPolitics(parsePeople(read(`people/people_${set}.txt`)));
    const expected = JSON.parse(read("politics.json"));
    const epochs = engine === "auto" ? 1000 : 50; // a whole run of the slow engine takes a minute
    const { model, losses } = await train(rows("train"), { classCount: 3, epochs, engine });
    assertClose(losses, expected.epochLosses.slice(0, epochs));
    if (engine !== "auto") return;
    const found = predictProbabilities(model, [...rows("test").features, [-1, 0.3, 0, 0, 1, 0.5]]);
    assertClose(found.flat(), [...expected.testProbabilities.flat(), ...expected.person], 1e-5);
  });
}

Deno.test("a model of one's own may end in a softmax in any way", async () => {
  const { dense, activation, softmax } = tf.layers;
  const linear = (more = {}) => dense({ inputShape: [6], units: 3, ...more });
  const { options: { hidden: _, ...options }, losses, testProbabilities } = torch.runs[3];
  for (
    const layers of [
      [linear({ activation: "softmax" })],
      [linear(), activation({ activation: "softmax" })],
      [linear(), softmax()],
      [tf.sequential({ layers: [linear({ activation: "softmax" })] })],
    ]
  ) {
    const model = tf.sequential({ layers });
    model.setWeights(
      buildNetwork({ featureCount: 6, hidden: [], classCount: 3, seed: 42 }).getWeights(),
    );
    assertClose(
      (await train(politics, { ...options, classCount: undefined, model })).losses,
      losses,
    );
    assertClose(predictProbabilities(model, tested).flat(), testProbabilities.flat());
  }
});

Deno.test("two classes use the sigmoid, which gives a column for each", async () => {
  const { model, losses } = await train(people, { classCount: 2, epochs: 2 });
  assertEquals(losses, (await train(people, { epochs: 2 })).losses);
  const rows = testPeople.features;
  assertEquals(
    predictProbabilities(model, rows),
    Array.from(predict(model, rows), (p) => [1 - p, p]),
  );
  assertEquals(predictProbabilities(model, []), []);
});

Deno.test("a mix-up between two classes and more says what to do", async () => {
  const model = buildNetwork({ featureCount: 6, classCount: 3 });
  assertThrows(() => predict(model, tested), RangeError, "Use predictProbabilities");
  const fromOne = { ...politics, targets: politics.targets.map((target) => target + 1) };
  const cases: [typeof politics, object, string][] = [
    [politics, {}, "give the option classCount: 3"],
    [fromOne, { classCount: 3 }, "from 0 to 2. Number the classes from 0"],
    [politics, { classCount: 1 }, "classCount is 1, but must be a whole number, 2 or more"],
    [politics, { classCount: 4, model }, "the model tells 3 classes apart"],
  ];
  for (const [data, options, part] of cases) {
    await assertRejects(() => train(data, options), RangeError, part);
  }
  const { warnings } = await warningsOf(() =>
    train(politics, { model, learningRate: 50, epochs: 20 })
  );
  assertEquals(warnings.length, 1);
});
