import { assert, assertEquals, assertThrows } from "@std/assert";
import * as lab from "@confusion/lab";
import text from "../fixtures/metrics/calibrators.jsonl" with { type: "text" };
import stored from "../fixtures/metrics/calibrators_v1.json" with { type: "json" };
import { assertClose, eachCase, type Loose, parseCases, untyped, upTo } from "./support.ts";

const METHODS = ["isotonic", "sigmoid"] as const;

Deno.test("both methods equal scikit-learn's, after a trip through JSON", () => {
  eachCase(parseCases(text), 50, (one) => {
    for (const method of METHODS) {
      const calibrator = JSON.parse(JSON.stringify(lab.fitCalibrator({ ...one.input, method })));
      // scikit-learn's search for the sigmoid stops a little short of the best one.
      const tolerance = method === "sigmoid" ? 2e-5 : 1e-12;
      assertClose(lab.calibrate(calibrator, one.fresh), one[method], tolerance, method);
    }
  });
});

Deno.test("calibrators of format version 1 still work, and are what fitting gives", () => {
  const [isotonic, sigmoid] = stored as lab.Calibrator[];
  assertEquals(lab.calibrate(isotonic, [-1, 0.3125, 0.6, Infinity]), [0, 0.25, 0.5, 1]);
  assertClose(lab.calibrate(sigmoid, [0.75, 1, -Infinity]), [0.5, 1 / (1 + 1 / Math.E), 0]);
  const input = { actual: ["ham", "spam", "ham", "spam"], scores: [0.125, 0.5, 0.75, 1] };
  assertEquals(lab.fitCalibrator({ ...input, positive: "spam", method: "isotonic" }), isotonic);
});

Deno.test("both methods recover a known S-curve from many logits", () => {
  const random = new lab.TorchRandom(1),
    truth = (score: number) => 1 / (1 + Math.exp(1 - score / 2));
  const scores = upTo(20_000).map(() => 20 * random.nextFloat64() - 10);
  const actual = scores.map((score) => random.nextFloat64() < truth(score)), some = [-6, 0, 2, 7];
  for (const method of METHODS) {
    const calibrator = lab.fitCalibrator({ actual, scores, positive: true, method });
    assertClose(lab.calibrate(calibrator, some), some.map(truth), 0.05);
    assert(JSON.stringify(calibrator).length < 10_000);
  }
});

Deno.test("scores that are all alike get one probability", () => {
  const input = { actual: [1, 0, 0, 0], scores: [0.9, 0.9, 0.9, 0.9], positive: 1 };
  const [isotonic, sigmoid] = METHODS
    .map((method) => lab.calibrate(lab.fitCalibrator({ ...input, method }), [0, Infinity]));
  assertEquals(isotonic, [0.25, 0.25]);
  assertClose(sigmoid, Array(2).fill((2 / 3 + 3 / 5) / 4), 1e-8); // Platt's targets
});

Deno.test("what cannot be fitted or is no calibrator is refused with the cause", () => {
  const input = { actual: [0, 1], scores: [0.2, 0.7], positive: 1, method: "sigmoid" };
  const [isotonic, sigmoid]: Loose[] = stored;
  const cases: [() => unknown, string][] = [
    [() => untyped.fitCalibrator({ ...input, method: undefined }), '"sigmoid" or "isotonic"'],
    [() => untyped.fitCalibrator({ ...input, actual: [0, 0] }), "no sample belongs to class 1"],
    [() => untyped.fitCalibrator({ ...input, scores: [0, NaN] }), "scores[1] is NaN"],
    [() => untyped.calibrate([0.5], sigmoid), "fitCalibrator first"],
    [() => untyped.calibrate(JSON.stringify(sigmoid), [0.5]), "JSON.parse"],
    [() => lab.calibrate({ ...sigmoid, formatVersion: 2 }, [0.5]), "Update the library"],
    [() => lab.calibrate({ ...sigmoid, slope: null }, [0.5]), "damaged"],
    [() => lab.calibrate({ ...isotonic, scores: [1, 0, 2, 3] }, [0.5]), "damaged"],
    [() => lab.calibrate({ ...isotonic, probabilities: [] }, [0.5]), "damaged"],
    [() => lab.calibrate(sigmoid, [NaN]), "scores[0] is NaN"],
  ];
  for (const [action, message] of cases) assertThrows(action, Error, message);
});
