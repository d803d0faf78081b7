// What makes the outputs of a cell unfit to be stored.
import { homedir, tmpdir } from "node:os";
import { sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../project.ts";
import { VERDICT_TYPE } from "../site/kernel/messages.ts";
import { type Cell, errorIn, hasTag, joined, type Output, plainText } from "./notebook.ts";
import { contentOf } from "./serialize.ts";

/** A stored "Ready" would pass for the learner's own, so that cell is stored with no output. */
export function outputsToStore(cell: Cell, fresh: Output[]): Output[] {
  return hasTag(cell, "readiness") ? [] : fresh;
}

/** Why a cell's fresh outputs may not be stored, if there is a reason. */
export function faultOf(cell: Cell, outputs: Output[]): string | undefined {
  const error = errorIn(outputs);
  if (error) return stripVTControlCharacters(`threw ${error.ename}: ${error.evalue}`);
  const texts = outputs.map(plainText);
  // An exercise catches its own error. Under a question's story, that is not on the first line.
  const crash = texts.find((text) => /^✗ Your code stopped/m.test(text));
  if (crash) return `has an exercise that fails:\n${crash}`;
  const shower = joined(cell.source).match(/^await (show|exercise)\(/m)?.[1];
  if (shower && outputs.length === 0) return `calls ${shower}() but has no output`;
  if (hasTag(cell, "readiness")) {
    return texts.at(-1)?.startsWith("✓ Ready") ? undefined : `is not ready:\n${texts.join("\n")}`;
  }
  const content = outputs.map(contentOf).join("");
  const path = [ROOT, homedir(), tmpdir()].filter((folder) => folder.length > 1)
    .find((folder) => content.includes(JSON.stringify(folder + sep).slice(1, -1)));
  return path && `shows a path of this machine (${path}); print a relative one`;
}

/** A stored lesson becomes the copy that `reset` restores, so it must not hold an answer. */
export function answerIn(outputs: Output[]): string | undefined {
  const verdicts = outputs.flatMap(({ data }) => data?.[VERDICT_TYPE] as { verdict: string } ?? []);
  if (verdicts.every(({ verdict }) => verdict === "blank")) return undefined;
  return "is answered, and a lesson is stored with its exercises blank. Your answer is untouched";
}

/** How a cell's fresh outputs differ from its stored ones, if they do. */
export function changeOf(cell: Cell, outputs: Output[]): string | undefined {
  const stored = cell.outputs ?? [];
  if (stored.length !== outputs.length) {
    return `has ${stored.length} stored output(s), but gave ${outputs.length}`;
  }
  for (const [index, output] of outputs.entries()) {
    const [before, after] = [stored[index], output].map(contentOf);
    if (before === after) continue;
    // Show the plain text where it differs, since that is what a person can read.
    const [plainBefore, plainAfter] = [stored[index], output].map(plainText);
    const [was, is] = plainBefore === plainAfter ? [before, after] : [plainBefore, plainAfter];
    let at = 0;
    while (was[at] === is[at]) at++;
    const excerpt = (text: string) => JSON.stringify(text.slice(Math.max(0, at - 50), at + 50));
    return `output ${index + 1} changed\n    stored: ${excerpt(was)}\n    now:    ${excerpt(is)}`;
  }
}
