import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import log from "../../data/ticket_log.csv" with { type: "text" };
import { ticketLog } from "../../tools/dev/make_tickets.ts";
import { cannotRun, cellsOf, figures, runEach } from "./_sitting.ts";

const judged = (text: string, name: string) => {
  const [rocAuc, ece, brier, logLoss] = figures(text, `\n${name} # # # #`);
  return { rocAuc, ece, brier, logLoss };
};
const kept = (text: string) =>
  figures(text, "coverage is #, and the accuracy on those tickets is #");

Deno.test("the ticket log is what its generator writes", () => {
  assertEquals(log.replaceAll("\r\n", "\n"), ticketLog());
});

Deno.test("lesson 08 under other settings", cannotRun(8), async (test) => {
  const shown = await runEach(8, {
    usual: cellsOf(8),
    honest: cellsOf(8, { boldness: 1, leastConfidence: 0.99 }),
    timid: cellsOf(8, { boldness: 0.3, leastConfidence: 0 }),
    few: cellsOf(8, { heldOutDays: 20 }),
    extreme: cellsOf(8, { boldness: 4, seed: 1e9, leastConfidence: 1 }),
  });

  await test.step("Ann and Bob always tie on ROC AUC", () => {
    for (const text of Object.values(shown)) {
      assert(!/NaN|undefined/.test(text), text);
      assertEquals(judged(text, "Bob").rocAuc, judged(text, "Ann").rocAuc);
      assert(judged(text, "always 50%").ece < 0.05);
    }
    assertStringIncludes(shown.extreme, "people sort every ticket");
  });

  await test.step("the log's figures are those of counting its lines", () => {
    const rows = log.trim().split(/\r?\n/).slice(1)
      .map((line) => line.toLowerCase().replace(",payments,", ",billing,").split(","));
    const answered = rows.filter((row) => !row[2].includes(" "));
    const sure = answered.filter((row) => Number(row[3]) >= 0.95);
    const right = (some: string[][]) => some.filter((row) => row[1] === row[2]).length;
    const rounded = (...shares: number[]) => shares.map((share) => Number(share.toFixed(4)));
    assertEquals(
      figures(shown.usual, "coverage is #. The accuracy is # if abstentions count as wrong, and #"),
      rounded(answered.length / 300, right(rows) / 300, right(rows) / answered.length),
    );
    assertEquals(
      kept(shown.usual),
      rounded(sure.length / 300, right(sure) / sure.length),
    );
    assertStringIncludes(shown.usual, "The confidence is far from calibrated");
  });

  await test.step("both calibrators correct Bob, and each What if? turns out as the lesson says", () => {
    const bob = judged(shown.usual, "Bob");
    for (const name of ["Bob, sigmoid", "Bob, isotonic"]) {
      const mended = judged(shown.usual, name);
      assert(mended.ece < bob.ece / 2 && mended.logLoss < bob.logLoss);
    }
    assertEquals(judged(shown.honest, "Bob"), judged(shown.honest, "Ann"));
    const bobsBins = shown.timid.split("Reliability diagram")[2];
    const [low, high] = ["0.3 to 0.4", "0.6 to 0.7"].map((bin) =>
      figures(bobsBins, `${bin} # # #`)
    );
    assert(high[2] - low[2] > 1.5 * (high[1] - low[1]), "a timid line is steep");
    assert(judged(shown.few, "Bob, isotonic").logLoss > bob.logLoss);
    assert(judged(shown.few, "Bob, sigmoid").logLoss < bob.logLoss);
    const [coverage, accuracy] = kept(shown.honest), before = kept(shown.usual);
    assert(coverage < 0.6 * before[0] && before[1] < accuracy && accuracy < 0.99);
  });
});
