import { printable } from "../../metrics/mod.ts";
import { paragraph, type Section } from "../blocks.ts";
import type { Requirement, Result } from "../evaluation.ts";

/** A requirement's outcome in a sentence, with enough digits to show why. */
export function outcomeOf({ requirement, value, met }: Requirement): string {
  const found = Number.isFinite(value) ? Number(value.toPrecision(met ? 4 : 10)) : "undefined";
  return `${met ? "Met" : "Not met"}: ${printable(requirement)} (it is ${found}).`;
}

type Gated = Pick<Result, "requirements" | "notWorse">;

/** A sentence for each gate that failed, or with `met` for each that did not. */
export function failuresOf({ requirements = [], notWorse }: Gated, met = false): string[] {
  const lines = requirements.filter((one) => one.met === met).map(outcomeOf);
  return notWorse?.met === met ? [...lines, printable(notWorse.message)] : lines;
}

/** Whether each requirement is met, those that are not first. */
export function requirements(result: Gated): Section {
  const blocks = [false, true].flatMap((met) => {
    const lines = failuresOf(result, met);
    return lines.length > 0 ? [paragraph(lines.join("\n"), met ? "inform" : "caution")] : [];
  });
  return { title: "Requirements", blocks };
}
