import { assert, assertEquals, assertNotEquals, assertRejects } from "@std/assert";
import { buildNetwork, predict, tf, train } from "../../lib/network/mod.ts";
import torch from "../fixtures/network/torch_training.json" with { type: "json" };
import { assertClose, assertNoLeak, people, testPeople, weightsOf } from "./support.ts";

const { dense } = tf.layers;
const first = (more = {}) => dense({ inputShape: [8], units: 4, activation: "tanh", ...more });
const last = (more = {}) => dense({ units: 1, activation: "sigmoid", ...more });
const stack = (...layers: tf.layers.Layer[]) => tf.sequential({ layers });

const KINDS = {
  sigmoid: () => stack(first({ activation: "sigmoid" }), last()),
  relu: () => stack(first({ activation: "relu" }), last()),
  noBias: () => stack(first({ useBias: false }), last({ useBias: false })),
  frozen: () => stack(first({ trainable: false }), last()),
  l2: () => stack(first({ kernelRegularizer: tf.regularizers.l2({ l2: 0.05 }) }), last()),
};

for (const kind of Object.keys(KINDS) as (keyof typeof KINDS)[]) {
  Deno.test(`train equals PyTorch on a learner's own model: ${kind}`, () =>
    assertNoLeak(async () => {
      const expected = torch.ownModels[kind];
      const model = KINDS[kind]();
      model.layers.forEach((layer, i) => {
        tf.tidy(() => void layer.weights[0].write(tf.tensor2d(expected.matrices[i])));
      });
      const options = { model, seed: 5, learningRate: 0.1, batchSize: 30, epochs: 5 };
      const result = await train(people, options);
      assert(result.model === model);
      assertEquals(result.engine, kind === "sigmoid" ? "fused" : "tensorflow");
      assertClose(result.losses, expected.losses);
      assertClose(predict(model, testPeople.features), expected.testScores);
      model.dispose();
    }));
}

Deno.test("train gives the same whether it builds the network or is handed it", async () => {
  const options = { seed: 9, epochs: 3 };
  const handed = await train(people, { ...options, model: buildNetwork({ seed: 9 }) });
  assertEquals(handed.losses, (await train(people, options)).losses);
});

Deno.test("dropout is on while training, and off while predicting", () =>
  assertNoLeak(async () => {
    const model = stack(first(), tf.layers.dropout({ rate: 0.5, seed: 1 }), last());
    const still = { model, learningRate: 0, epochs: 1, batchSize: 200 };
    const { losses, engine } = await train(people, still);
    const scores = predict(model, people.features);
    const terms = people.targets.map((y, i) => -Math.log(y ? scores[i] : 1 - scores[i]));
    assertEquals(engine, "tensorflow");
    assert(Math.abs(losses[0] - terms.reduce((a, b) => a + b) / 200) > 1e-5);
    assertEquals(predict(model, people.features), scores);
    model.dispose();
  }));

Deno.test("batch normalisation learns its averages", () =>
  assertNoLeak(async () => {
    const model = stack(first(), tf.layers.batchNormalization(), last());
    await train(people, { model, epochs: 1 });
    assertNotEquals([...model.layers[1].nonTrainableWeights[0].read().dataSync()], [0, 0, 0, 0]);
    model.dispose();
  }));

Deno.test("a constraint holds after training", () =>
  assertNoLeak(async () => {
    const model = stack(first({ kernelConstraint: "nonNeg" }), last());
    await train(people, { model, epochs: 2, learningRate: 1 });
    assert(model.getWeights()[0].dataSync().every((weight: number) => weight >= 0));
    model.dispose();
  }));

Deno.test("a layer frozen after the model was built stays as it is", async () => {
  const model = buildNetwork();
  model.layers[0].trainable = false;
  const before = [...model.layers[0].getWeights()[0].dataSync()];
  await train(people, { model, epochs: 1 });
  assertEquals([...model.layers[0].getWeights()[0].dataSync()], before);
  model.trainable = false;
  await assertRejects(() => train(people, { model }), RangeError, "no weights to train");
});

Deno.test("models that only look like a dense stack go to TensorFlow.js", async () => {
  const input = tf.input({ shape: [8] });
  const skip = tf.layers.concatenate().apply([input, first().apply(input) as tf.SymbolicTensor]);
  const shared = dense({ units: 4, activation: "tanh" });
  const Dense = first().constructor as new (args: object) => tf.layers.Layer;
  class Halved extends Dense {
    override call(inputs: tf.Tensor[], args: object) {
      return tf.div(super.call(inputs, args) as tf.Tensor, 2);
    }
  }
  for (
    const model of [
      tf.model({ inputs: input, outputs: last().apply(skip) as tf.SymbolicTensor }),
      stack(first(), shared, shared, last()),
      stack(stack(first()), last()),
      stack(first(), new Halved({ units: 1, activation: "sigmoid" })),
      stack(first(), dense({ units: 1 }), tf.layers.activation({ activation: "sigmoid" })),
    ]
  ) {
    const before = weightsOf(model);
    assertEquals((await train(people, { model, epochs: 1 })).engine, "tensorflow");
    assertNotEquals(weightsOf(model), before);
  }
});

Deno.test("a model of the wrong shape or range is refused, and stays usable", async () => {
  const cases: [tf.LayersModel, string][] = [
    [stack(first(), dense({ units: 2, activation: "sigmoid" })), "turns [8] into [2]"],
    [stack(first({ inputShape: [3] }), last()), "has 8 values, but the model takes 3"],
    [stack(first(), dense({ units: 1, biasInitializer: "ones" })), `activation: "sigmoid"`],
    [tf.sequential(), "no layers"],
  ];
  cases[2][0].layers[1].weights[1].write(tf.tensor1d([9]));
  for (const [model, message] of cases) {
    await assertNoLeak(() => assertRejects(() => train(people, { model }), RangeError, message));
  }
  assertEquals((await train(people, { epochs: 1, engine: "tensorflow" })).losses.length, 1);
});
