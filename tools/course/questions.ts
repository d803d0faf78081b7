// Many variants of a question with fresh numbers: to check it, and to set it as homework.
import { type Practice, type Variant, variantOf } from "../../lib/workshop/practice.ts";

export const VARIANTS_TRIED = 1000;

/** What homework asks of each question. */
export interface Order {
  seed: number;
  count: number;
}

const askedIn = ({ story, table, question }: Variant): string =>
  JSON.stringify([story, table, question]);

/** That many different variants, or all that can be found. A larger count begins with the same. */
export function drawVariants(practice: Practice, { seed, count }: Order): Variant[] {
  const found = new Map<string, Variant>();
  for (let i = 0; found.size < count && i < 20 * count; i++) {
    const variant = variantOf(practice, `homework ${seed} ${i}`);
    if (!found.has(askedIn(variant))) found.set(askedIn(variant), variant);
  }
  return [...found.values()];
}

/** What is wrong with the question, of the things that `variantOf` cannot see in one variant. */
export function questionFaults(practice: Practice): string[] {
  const first = variantOf(practice, 1);
  const diagnoses = ({ mistakes }: Variant): string => `${mistakes.map((one) => one.diagnosis)}`;
  let varies = false;
  for (let number = 1; number <= VARIANTS_TRIED; number++) {
    try {
      const variant = variantOf(practice, number);
      const hole = `${askedIn(variant)} ${variant.working}`
        .match(/(?<!\b(?:is|are) )\bundefined\b|\bNaN\b|\bInfinity\b|\[object /)?.[0];
      if (hole) throw new Error(`Its text has "${hole}" in it.`);
      if (diagnoses(variant) !== diagnoses(first)) {
        throw new Error("Its diagnoses differ from those of variant 1. Keep numbers out of them.");
      }
      if (number <= 20 && JSON.stringify(variant) !== JSON.stringify(variantOf(practice, number))) {
        throw new Error(
          "It is different each time. Use only the random numbers that draw is given.",
        );
      }
      varies ||= askedIn(variant) !== askedIn(first);
    } catch (error) {
      return [`Variant ${number}: ${(error as Error).message}`];
    }
  }
  return varies ? [] : ["All its variants read the same. Put the drawn numbers in the story."];
}
