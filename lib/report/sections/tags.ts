// Samples that have several labels at once.
import { accuracy } from "../../metrics/04_agreement.ts";
import { wilsonInterval } from "../../metrics/11_intervals.ts";
import type { MultilabelCounts, TagCounts } from "../../metrics/14_multilabel.ts";
import { sumOf } from "../../metrics/sum.ts";
import { counted, describe } from "../../text/format.ts";
import { paragraph, type Section, section, table } from "../blocks.ts";
import type { Evaluation, EvaluationInput } from "../evaluate.ts";
import { eachRate } from "../metrics.ts";
import { ratesOf, type Report, type ReportRates } from "../report.ts";
import { figure, percent, percents, sizeOf } from "../wording.ts";
import { aboutRows, aboutSource } from "./opening.ts";

/** What {@linkcode evaluate} judges if samples have several labels. */
export interface TagsToEvaluate
  extends Pick<EvaluationInput, "mistakes" | "columns" | "notes" | "dropped"> {
  /** What `multilabel` counted. */
  tags: MultilabelCounts;
}

/** What {@linkcode evaluate} gives for samples that have several labels. */
export interface TagEvaluation
  extends
    Pick<Report, "formatVersion" | "labels" | "total" | "basis" | "undefined" | "notes">,
    Pick<Report, "classes" | "micro" | "macro" | "weighted">,
    Pick<Evaluation, "accuracyInterval" | "clusterCount" | "mistakes" | "columns" | "dropped"> {
  /** Tells this kind of report from the others. */
  multilabel: true;
  /** The share of the samples whose tags are all right. */
  accuracy: number;
  /** The share of all the yes-or-no decisions that are wrong. */
  hammingLoss: number;
  /** The mean over the samples. */
  samples: ReportRates;
}

/** The figures of samples that have several labels at once. */
export function evaluateTags(input: TagsToEvaluate): TagEvaluation {
  const { tags, columns, mistakes } = input;
  const { labels, total, classes } = tags;
  const isWeighted = columns !== undefined && "weight" in columns || !Number.isInteger(total);
  const matches = (tags as TagCounts).exactMatches(),
    options = { average: "samples", zeroDivision: 0 } as const;
  return {
    formatVersion: 1,
    multilabel: true,
    labels,
    total,
    basis: isWeighted ? "weights" : "samples",
    accuracy: accuracy(tags),
    ...!isWeighted && { accuracyInterval: wilsonInterval(accuracy, matches) },
    ...matches.clusterCount !== undefined && { clusterCount: matches.clusterCount },
    hammingLoss: sumOf(classes, ({ fp, fn }) => fp + fn) / total / labels.length,
    ...ratesOf(classes),
    samples: eachRate(({ of }) => of(tags, options)),
    ...mistakes && { mistakes },
    ...aboutSource(input),
  };
}

/** What matters most about samples that have several tags. */
export function tagVerdict(report: TagEvaluation): Section {
  const { accuracy, accuracyInterval: interval, total, basis, micro, classes } = report;
  const all = basis === "weights" ? "the total weight" : counted(total, "sample");
  const sure = interval
    ? ` (95% interval ${percents(interval).join(" to ")}). ${aboutRows(report)}`
    : ".";
  const [worst] = classes.filter(({ support }) => support > 0).toSorted((a, b) => a.f1 - b.f1);
  const gives = classes.some(({ label }) =>
    !report.undefined.some((one) => one.label === label && one.metric === "precision")
  );
  const sentences = [
    `Every tag is right on ${percent(accuracy)} of ${all}${sure}`,
    worst && `The model finds ${percent(micro.recall)} of the true tags` +
      (gives ? `, and ${percent(micro.precision)} of those that it gives are right.` : "."),
    worst?.f1 < 1 &&
    `No tag does worse than ${describe(worst.label)}, with an F1 of ` +
      `${figure(worst.f1, false, sizeOf(report, worst.support))}.`,
  ];
  return section(undefined, paragraph(sentences.filter(Boolean).join("\n"), "lead"));
}

/** The figures that judge a sample's tags together. */
export function tagOverall(report: TagEvaluation): Section {
  const { accuracy, hammingLoss, samples } = report, size = sizeOf(report);
  const rows = [
    ["metric", "value"],
    ["accuracy (exact match)", figure(accuracy, false, size)],
    ["Hamming loss", figure(hammingLoss, false, size)],
    ["F1, averaged over the samples", figure(samples.f1, false, size)],
    ["Jaccard, averaged over the samples", figure(samples.jaccard, false, size)],
  ];
  const footer = "A sample with no true and no predicted tag counts as 0 in the last two.";
  return section("Overall figures", table(rows, { footer }));
}
