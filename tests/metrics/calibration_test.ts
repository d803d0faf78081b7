import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import * as lab from "@confusion/lab";
import { isFarFromCalibrated } from "../../lib/metrics/09_calibration.ts";
import { areProbabilities } from "../../lib/metrics/checks/scores.ts";
import { scoresByColumn } from "../../lib/metrics/fast/columns.ts";
import text from "../fixtures/metrics/calibration.jsonl" with { type: "text" };
import calibratorsText from "../fixtures/metrics/calibrators.jsonl" with { type: "text" };
import stored from "../fixtures/metrics/calibrators_v1.json" with { type: "json" };
import { assertClose, eachCase, type Loose, parseCases, untyped, upTo } from "./support.ts";

Deno.test("bins, ECE and both losses equal scikit-learn's, on the edges too", () => {
  eachCase(parseCases(text), 90, (one) => {
    const result: Loose = lab.calibration(one.input);
    for (const name of ["count", "meanScore", "observed"]) {
      assertClose(result.bins.map((bin: Loose) => bin[name]), one[name], 1e-12, name);
    }
    for (const name of ["ece", "brierScore", "logLoss"]) {
      assertClose(result[name], one[name], 1e-12, name);
    }
  });
});

Deno.test("a bin has Wilson's interval, unless the rows are weighted", () => {
  const input = { actual: [1, 0], scores: [0.85, 0.85], positive: 1 };
  const [bin] = lab.calibration({ ...input, frequencies: [34, 6] }).bins;
  assertClose([bin.from, bin.to, bin.interval!.low], [0.8, 0.9, 0.7093], 1e-4);
  assertEquals(lab.calibration({ ...input, weights: [34, 6] }).bins[0].interval, undefined);
});

Deno.test("the losses of many float32 scores equal the plain functions'", () => {
  const random = new lab.TorchRandom(1);
  const scores = new Float32Array(5000).map((_, i) => i < 40 ? i % 2 : random.nextFloat64());
  const input = { actual: upTo(5000).map((i) => +(i % 3 === 0)), scores, positive: 1 };
  const { brierScore, logLoss } = lab.calibration(input);
  assertClose([brierScore, logLoss], [lab.brierScore(input), lab.logLoss(input)]);
});

Deno.test("scores that are held by column are judged without building their rows", () => {
  const rows = [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6], [0.3, 0.4, 0.3]];
  const rest = { actual: ["a", "b", "b"], labels: ["a", "b", "c"] };
  const held = scoresByColumn(rest, (column) => Float64Array.from(rows, (row) => row[column]));
  Object.defineProperty(held, "scores", { get: () => assert(false, "the rows were read") });
  assert(areProbabilities(held));
  assertEquals(lab.calibration(held), lab.calibration({ ...rest, scores: rows }));
});

Deno.test("rounding is let through; logits, percentages and partial rows are not", () => {
  const actual = [0, 1];
  const cases: [Loose, string?][] = [
    [{ scores: [-0.00001, 1.00001], positive: 1 }],
    [{ scores: [[0.33, 0.33, 0.33], [0, 1, 0]] }],
    [{ scores: [0.2, 1.4], positive: 1 }, "scores[1] is 1.4, but must be a probability"],
    [{ scores: [0.2, NaN], positive: 1 }, "scores[1] is NaN"],
    [{ predicted: actual, confidence: [90, 80] }, "Divide percentages by 100"],
    [{ scores: [[0.5, 0.5], [0.2, 0.3]] }, "scores[1] adds up to 0.5"],
    [{ scores: [[0.5, 0.5], [2, -1]] }, "scores[1][0] is 2"],
  ];
  for (const [input, message] of cases) {
    assertEquals(areProbabilities({ actual, ...input }), message === undefined);
    if (message) assertThrows(() => lab.calibration({ actual, ...input }), Error, message);
    else assert(Number.isFinite(lab.calibration({ actual, ...input }).logLoss));
  }
});

Deno.test("calibration names what is missing or misspelt", () => {
  const actual = [0, 1], scores = [0.2, 0.9];
  const cases: [Loose, string][] = [
    [undefined, "calibration: needs named arguments"],
    [{ actual, scores }, "say which class the scores are for"],
    [{ actual, scores, positive: 1, bins: 0 }, "bins is 0"],
    [{ actual, scores, positive: 1, nBins: 5 }, 'no option "nBins"'],
    [{ actual, confidence: scores }, "predicted must be an array"],
    [{ actual, scores: ["0.2", "0.9"], positive: 1 }, "Convert text to numbers"],
  ];
  for (const [input, message] of cases) {
    assertThrows(() => untyped.calibration(input), Error, message);
  }
});

/** Of 200 simulated test sets, the share that is called far from calibrated. */
function shareFlagged(size: number, score: (u: number) => number, truth: (s: number) => number) {
  const random = new lab.TorchRandom(size);
  return upTo(200).filter(() => {
    const confidence = upTo(size).map(() => score(random.nextFloat64()));
    const actual = confidence.map((one) => random.nextFloat64() < truth(one));
    const predicted = actual.map(() => true);
    return isFarFromCalibrated(lab.calibration({ actual, predicted, confidence }));
  }).length / 200;
}

Deno.test("honest scores are hardly ever called far from calibrated, however few they are", () => {
  for (const size of [1, 3, 10, 40, 400]) {
    for (const score of [(u: number) => u, (u: number) => 1 - u ** 4 / 2, () => 0.9]) {
      assert(shareFlagged(size, score, (s) => s) <= 0.02, `${size} samples`);
    }
  }
});

Deno.test("400 answers that claim 20 points too much are called far from calibrated", () => {
  assert(shareFlagged(400, (u) => 0.5 + u / 2, (s) => s - 0.2) >= 0.98);
});

Deno.test("each point of a coverage curve is what filtering the answers gives", async () => {
  const answer = fc.tuple(fc.boolean(), fc.integer({ min: -5, max: 900 }), fc.nat(2));
  const answers = fc.array(answer, { minLength: 1, maxLength: 700, size: "max" });
  await fc.assert(
    fc.property(answers, (rows) => {
      const count = (some: typeof rows) => some.reduce((sum, row) => sum + row[2] + 1, 0);
      const { thresholds, coverage, accuracy } = lab.coverageCurve({
        actual: rows.map(() => true),
        predicted: rows.map(([isRight]) => isRight),
        confidence: rows.map(([, confidence]) => confidence),
        frequencies: rows.map((row) => row[2] + 1),
      });
      const distinct = new Set(rows.map(([, confidence]) => confidence)).size;
      assert(distinct <= 200 ? thresholds.length === distinct : thresholds.length <= 200);
      assertEquals(coverage.at(-1), 1);
      thresholds.forEach((threshold, i) => {
        const kept = rows.filter(([, confidence]) => confidence >= threshold);
        const right = count(kept.filter(([isRight]) => isRight));
        assertClose([coverage[i], accuracy[i]], [count(kept) / count(rows), right / count(kept)]);
      });
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("a model that is always right has a coverage curve too", () => {
  const actual = upTo(300).map((i) => i % 2);
  const { accuracy } = lab.coverageCurve({ actual, predicted: actual, confidence: upTo(300) });
  assertEquals(new Set(accuracy), new Set([1]));
});

const METHODS = ["isotonic", "sigmoid"] as const;

Deno.test("both methods equal scikit-learn's, after a trip through JSON", () => {
  eachCase(parseCases(calibratorsText), 50, (one) => {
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
