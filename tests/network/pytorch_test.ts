import { assert, assertEquals } from "@std/assert";
import { buildNetwork, predict, train } from "../../lib/network/mod.ts";
import torch from "../fixtures/network/torch_training.json" with { type: "json" };
import { referenceDir } from "../support/environment.ts";
import { assertClose, ENGINES, parsePeople, people, testPeople, weightsOf } from "./support.ts";

for (const { name, featureCount, options, losses, testScores } of torch.runs) {
  const cut = (rows: number[][]) => rows.map((row) => row.slice(0, featureCount));
  const data = { features: cut(people.features), targets: people.targets };

  for (const engine of ENGINES) {
    Deno.test(`train, ${engine}, equals PyTorch: ${name}`, async () => {
      const epochs = engine === "auto" ? options.epochs : Math.min(options.epochs, 20);
      const result = await train(data, { ...options, epochs, engine });
      assertEquals(result.engine, engine === "auto" ? "fused" : "tensorflow");
      assertClose(result.losses, losses.slice(0, epochs));
      if (epochs === options.epochs) {
        assertClose(predict(result.model, cut(testPeople.features)), testScores);
      }
    });
  }
}

Deno.test("train's defaults are the demo's settings", async () => {
  assertClose((await train(people)).losses, torch.runs[0].losses);
});

for (const engine of ENGINES) {
  Deno.test(`train, ${engine}, treats scores at 0 and 1 as PyTorch's BCELoss does`, async () => {
    // At -95 TensorFlow.js's sigmoid is still above 0, where PyTorch's has overflowed.
    const cases = torch.saturated.filter(({ logit }) => engine === "auto" || logit !== -95);
    for (const { logit, target, loss, bias } of cases) {
      const model = buildNetwork({ featureCount: 1, hidden: [] });
      const [weight] = model.weights;
      weight.write(weight.read().mul(0).add(logit));
      const options = { model, engine, epochs: 1, learningRate: 0.5 };
      const { losses } = await train({ features: [[1]], targets: [target] }, options);
      assertClose([losses[0], weightsOf(model)[1]], [loss, bias]);
    }
  });

  Deno.test({
    name: `train, ${engine}, gives the blog's figures from the blog's rows`,
    ignore: !referenceDir,
    async fn() {
      const read = (name: string) => Deno.readTextFileSync(`${referenceDir}/${name}`);
      const expected = JSON.parse(read("torch.json")).binaryDemo;
      const { model, losses } = await train(parsePeople(read("people/people_train.txt")), {
        engine,
      });
      assertClose(losses, expected.epochLosses);
      assertEquals(
        [0, 100, 200, 300, 400].map((epoch) => losses[epoch].toFixed(4)),
        ["14.0666", "13.2986", "12.3895", "10.4304", "8.1987"],
      );
      const { features } = parsePeople(read("people/people_test.txt"));
      assertClose(predict(model, features), expected.testScores);
      assertEquals(predict(model, [[0.3, 0, 0, 1, 0.4, 0, 1, 0]])[0].toFixed(4), "0.3193");
    },
  });
}

Deno.test("the People rows teach what the blog's do: good scores, with unequal FP and FN", () => {
  const called = torch.runs[0].testScores.map((score) => Number(score >= 0.5));
  const fp = called.filter((label, i) => label > testPeople.targets[i]).length;
  const fn = called.filter((label, i) => label < testPeople.targets[i]).length;
  assert(fp > 0 && fn > 0 && fp !== fn && fp + fn <= 8, `fp ${fp}, fn ${fn}`);
});
