// A quick run of the hardest rows of tools/dev/coverage.ts, whose full run is in docs/uncertainty.md.
import { assert } from "@std/assert";
import { simulate, TABLES } from "../../tools/dev/coverage.ts";

const ROWS: [keyof typeof TABLES, string, number][] = [
  ["Report", "50 rows, 5 positives", 100],
  ["Report", "1,000 rows, 10 positives", 200],
  ["Report", "10 clusters of 10", 200],
  ["Report", "30 classes of 10, skew 1.5", 40],
  ["Scores", "50 rows, 5 positives", 100],
  ["Scores", "10 clusters of 10", 60],
  ["Ratios", "1,000 rows, 10 positives", 300],
  ["Difference", "50 rows, 5 positives", 50],
  ["Difference", "10 clusters of 10", 50],
  ["Areas", "50 rows, 5 positives", 100],
  ["Areas", "10 clusters of 10", 60],
  ["False alarms", "300 rows, 30 positives; stricter", 400],
  ["False alarms", "10 clusters of 10; laxer", 60],
];

for (const [table, row, runs] of ROWS) {
  Deno.test(`${table}: ${row}`, () => {
    for (const [name, { share, withheld }] of Object.entries(simulate(TABLES[table][row], runs))) {
      assert(/false alarms/i.test(table + name) ? share < 0.05 : share >= 0.9, `${name}: ${share}`);
      assert(withheld < 0.05, `${name} was withheld in ${withheld} of the runs`);
    }
  });
}
