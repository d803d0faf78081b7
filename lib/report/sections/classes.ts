import { REPORTED_RATES } from "../../metrics/02_rates.ts";
import type { Label } from "../../metrics/label.ts";
import { amount, formatAmount, labelText } from "../../text/format.ts";
import { MOST_CLASSES_IN_A_GRID } from "../../text/grid.ts";
import { fold, type Section, section, type Table, table } from "../blocks.ts";
import type { Evaluation } from "../evaluate.ts";
import { AVERAGES, hasTwoClasses, undefinedIn } from "../metrics.ts";
import type { ClassReport, Report, ReportRates } from "../report.ts";
import { figure, rangeAt, sizeOf } from "../wording.ts";

type Rated = Pick<
  Evaluation,
  "classes" | "classIntervals" | "undefined" | "basis" | "total" | typeof AVERAGES[number]
>;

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
  const isUndefined = undefinedIn(report), isPair = hasTwoClasses(report);
  const intervals = new Map(report.classIntervals?.map((one) => [one.label, one]));
  const columns = REPORTED_RATES.filter(({ id }) => !isPair || id !== "jaccard")
    .map(({ id, name }) => ({ id, name, hasInterval: id in (report.classIntervals?.[0] ?? {}) }));
  const line = (name: string, rates: ReportRates, support: number, label?: Label | null) => [
    name,
    ...columns.flatMap(({ id, hasInterval }) => {
      // Precision is a share of the answers, and those number tp / precision.
      const answers = id === "precision" && support * rates.recall / rates.precision;
      const size = sizeOf(report, Math.round(answers || support));
      const value = figure(rates[id], label !== undefined && isUndefined(id, label), size);
      return hasInterval ? [value, rangeAt(intervals.get(label!)?.[id as "recall"], size)] : value;
    }),
    formatAmount(support),
  ];
  const support = report.classes.reduce((sum, one) => sum + one.support, 0);
  const headings = columns.flatMap(({ name, hasInterval }) =>
    hasInterval ? [name, "95% interval"] : name
  );
  return table([
    ["class", ...headings, "support"],
    ...shown.map((one) => line(labelText(one.label), one, one.support, one.label)),
    ...(isPair ? [] : AVERAGES).map((name) =>
      line(`${name} average`, report[name], support, name === "micro" ? null : undefined)
    ),
  ], { ruleAbove: isPair ? undefined : shown.length, bars: 1 + headings.indexOf("F1") });
}

function mistakenFor({ labels, counts }: Report, { label }: ClassReport): string {
  const own = labels.indexOf(label);
  const mistakes = counts[own].map((count, column) => column === own ? 0 : count);
  const most = mistakes.reduce((a, b) => Math.max(a, b));
  return most > 0 ? `${labelText(labels[mistakes.indexOf(most)])} (${formatAmount(most)})` : "–";
}
