import { REPORTED_RATES } from "../../metrics/02_rates.ts";
import type { Label } from "../../metrics/label.ts";
import { amount, formatAmount, labelText } from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { fold, type Section, section, type Table, table } from "../blocks.ts";
import { AVERAGES, undefinedIn } from "../metrics.ts";
import type { ClassReport, Report, ReportRates } from "../report.ts";
import { figure } from "../wording.ts";

type Rated = Pick<Report, "classes" | "undefined" | typeof AVERAGES[number]>;

const WORST_SHOWN = 15;

/** The rates of each class, or of the worst among many, and their averages. */
export function classes(report: Rated): Section {
  const all = report.classes, title = "Each class";
  if (all.length <= MOST_CLASSES_IN_A_GRID) return section(title, ratesTable(report, all));

  // A class that never occurs has an F1 of 0 too, but says less than one that is missed.
  const worst = all.toSorted((a, b) => a.f1 - b.f1 || b.support - a.support).slice(0, WORST_SHOWN);
  const lowest = ratesTable(report, worst), count = amount(all.length);
  lowest.footer = `The ${WORST_SHOWN} classes with the lowest F1. The averages cover all ${count}.`;
  // A group's grid is built only on demand, and is not worth building for this.
  if (!("group" in report) && "counts" in report) {
    const mistakes = [
      "most often mistaken for",
      ...worst.map((one) => mistakenFor(report as Report, one)),
    ];
    lowest.words = [0, lowest.rows[0].length];
    lowest.rows.forEach((cells, i) => cells.push(mistakes[i] ?? ""));
  }
  return section(
    title,
    lowest,
    fold(`All ${count} classes`, [ratesTable(report, all)], ["markdown", "html"]),
  );
}

function ratesTable(report: Rated, shown: ClassReport[]): Table {
  const isUndefined = undefinedIn(report);
  const line = (name: string, rates: ReportRates, support: number, label?: Label | null) => [
    name,
    ...REPORTED_RATES.map(({ id }) =>
      figure(rates[id], label !== undefined && isUndefined(id, label))
    ),
    formatAmount(support),
  ];
  const support = report.classes.reduce((sum, one) => sum + one.support, 0);
  return table([
    ["class", ...REPORTED_RATES.map(({ name }) => name), "support"],
    ...shown.map((one) => line(labelText(one.label), one, one.support, one.label)),
    ...AVERAGES.map((name) =>
      line(`${name} average`, report[name], support, name === "micro" ? null : undefined)
    ),
  ], { ruleAbove: shown.length, bars: 1 + REPORTED_RATES.findIndex(({ id }) => id === "f1") });
}

function mistakenFor({ labels, counts }: Report, { label }: ClassReport): string {
  const own = labels.indexOf(label);
  const mistakes = counts[own].map((count, column) => column === own ? 0 : count);
  const most = mistakes.reduce((a, b) => Math.max(a, b));
  return most > 0 ? `${labelText(labels[mistakes.indexOf(most)])} (${formatAmount(most)})` : "–";
}
