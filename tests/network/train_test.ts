import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { buildNetwork, predict, tf, train } from "../../lib/network/mod.ts";
import { warningsOf } from "../support/warnings.ts";
import { assertClose, assertNoLeak, ENGINES, people, weightsOf } from "./support.ts";

Deno.test("the two engines agree on any shape, seed and batch size", async () => {
  const settings = fc.record({
    seed: fc.nat(),
    hidden: fc.array(fc.integer({ min: 1, max: 7 }), { maxLength: 3 }),
    batchSize: fc.integer({ min: 1, max: 25 }),
    learningRate: fc.constantFrom(0.01, 0.3),
    rows: fc.integer({ min: 1, max: 23 }),
    width: fc.integer({ min: 1, max: 8 }),
  });
  await fc.assert(
    fc.asyncProperty(settings, async ({ rows, width, ...options }) => {
      const features = people.features.slice(0, rows).map((row) => row.slice(0, width));
      const data = { features, targets: people.targets.slice(0, rows) };
      const fused = await train(data, { ...options, epochs: 3 });
      const plain = await train(data, { ...options, epochs: 3, engine: "tensorflow" });
      assertClose(fused.losses, plain.losses);
      assertClose(weightsOf(fused.model), weightsOf(plain.model));
    }),
    { seed: 1, numRuns: 40 },
  );
});

for (const engine of ENGINES) {
  Deno.test(`train, ${engine}, and predict leave only the model's tensors`, () =>
    assertNoLeak(async () => {
      const { model } = await train(people, { engine, epochs: 2 });
      predict(model, people.features);
      model.dispose();
    }));

  Deno.test(`train, ${engine}, waits for onEpoch, with the model up to date`, async () => {
    const model = buildNetwork();
    const seen: unknown[] = [], weights: number[][] = [];
    const { losses } = await train(people, {
      model,
      engine,
      epochs: 2,
      async onEpoch(report) {
        await new Promise((resolve) => setTimeout(resolve));
        seen.push(report);
        weights.push(weightsOf(model));
      },
    });
    assertEquals(seen, losses.map((loss, epoch) => ({ epoch, epochs: 2, loss })));
    assertEquals(weights[0], weightsOf((await train(people, { engine, epochs: 1 })).model));
  });

  Deno.test(`train, ${engine}, leaves a copy of the weights as it was`, async () => {
    const model = buildNetwork();
    const copy = tf.clone(model.getWeights()[0]);
    const before = [...copy.dataSync()];
    await train(people, { model, engine, epochs: 1 });
    assertEquals([...copy.dataSync()], before);
  });

  Deno.test(`train, ${engine}, stops when the numbers overflow, and leaks nothing`, () =>
    assertNoLeak(async () => {
      const huge = { features: [[1e30, 0], [-1e30, 0], [0, 1]], targets: [0, 1, 1] };
      const options = { engine, learningRate: 1e39, hidden: [2], batchSize: 1 };
      await assertRejects(() => train(huge, options), RangeError, "loss became NaN in epoch 0");
      const oneStep = { ...options, batchSize: 3, epochs: 1 };
      await assertRejects(() => train(huge, oneStep), RangeError, "no longer finite");
    }));

  Deno.test(`train, ${engine}, passes on an error from onEpoch, and leaks nothing`, () =>
    assertNoLeak(() => {
      const onEpoch = () => Promise.reject(new Error("enough"));
      return assertRejects(() => train(people, { engine, onEpoch }), Error, "enough");
    }));
}

Deno.test("train warns of a training that has failed, and of no other", async () => {
  const dollars = { ...people, features: people.features.map((row) => row.with(4, row[4] * 1e5)) };
  const cases: [typeof people, object, RegExp][] = [
    [people, { learningRate: 5 }, /^train: the (loss|model).*learningRate below 5,/],
    [people, { learningRate: 1000 }, /every row the same score/],
    [dollars, {}, /every row the same score.*scale the features/],
    [people, {}, /^$/],
    [people, { epochs: 1 }, /^$/],
    [people, { learningRate: 0 }, /^$/],
  ];
  for (const [data, options, pattern] of cases) {
    const { warnings } = await warningsOf(() => train(data, { epochs: 100, ...options }));
    assert(pattern.test(warnings.join()), `${JSON.stringify(options)}: ${warnings}`);
  }
});

Deno.test("two trainings at once do not disturb each other", async () => {
  const run = async (seed: number) =>
    (await train(people, { seed, epochs: 3, onEpoch() {} })).losses;
  assertEquals(await Promise.all([run(1), run(2)]), [await run(1), await run(2)]);
});

Deno.test("train refuses bad options by name", async () => {
  const cases: [object, string][] = [
    [{ epoch: 5 }, "epoch"],
    [{ epochs: 1.5 }, "train: epochs is 1.5, but must be a whole number"],
    [{ batchSize: 0 }, "batchSize is 0, but must be a whole number, 1 or more"],
    [{ learningRate: "0.1" }, `learningRate is "0.1", but must be a number, 0 or more`],
    [{ hidden: 10 }, "train: hidden must be an array"],
    [{ hidden: [10, 0] }, "hidden[1]"],
    [{ hidden: [1e5, 1e5] }, "the limit is"],
    [{ seed: 0.5 }, "seed"],
    [{ engine: "fast" }, `"auto" or "tensorflow"`],
    [{ onEpoch: true }, "onEpoch is true, but must be a function"],
    [{ model: {} }, "must be a TensorFlow.js layers model"],
    [{ model: buildNetwork(), hidden: [3] }, "not both"],
  ];
  for (const [options, message] of cases) {
    await assertNoLeak(() => assertRejects(() => train(people, options), Error, message));
  }
});

Deno.test("train refuses bad data with its position", async () => {
  const cases: [unknown, string][] = [
    [Promise.resolve(people), "is an await missing?"],
    [{ features: [], targets: [] }, "empty"],
    [{ features: [[1], [2]], targets: [0] }, "2 rows of features but 1 targets"],
    [{ features: [[1], [2, 3]], targets: [0, 1] }, "features[1] has 2 values"],
    [{ features: [1, 2], targets: [0, 1] }, "features[0] must be an array"],
    [{ features: [[1], [null]], targets: [0, 1] }, "features[1][0] is null"],
    [{ features: [["1"]], targets: [0] }, `features[0][0] is "1"`],
    [{ features: [[1e39]], targets: [0] }, "not a finite 32-bit number"],
    [{ features: [[1], [2]], targets: [0, 2] }, "targets[1] is 2"],
  ];
  for (const [data, message] of cases) {
    await assertRejects(() => train(data as typeof people), Error, message);
  }
});

Deno.test("predict takes typed rows or none, and refuses the rest", () => {
  const model = buildNetwork({ featureCount: 2 });
  assertEquals(predict(model, [Float32Array.of(1, 2)]), predict(model, [[1, 2]]));
  assertEquals(predict(model, []), new Float32Array(0));
  assertThrows(() => predict(model, [1, 2] as never), TypeError, "Write a single row as [row]");
  assertThrows(() => predict(model, [[1]]), RangeError, "the model takes 2");
  assertThrows(() => predict({ model } as never, [[1, 2]]), TypeError, "const { model }");
  model.dispose();
  assertThrows(() => predict(model, [[1, 2]]), Error, "has been disposed");
});

Deno.test("tf runs on the CPU, and its tensors have their methods and gradients", () => {
  assertEquals(tf.getBackend(), "cpu");
  assert(tf.tidy(() => tf.grad((x) => x.square())(tf.scalar(3)).dataSync()[0] === 6));
});
