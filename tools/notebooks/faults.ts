import { homedir, tmpdir } from "node:os";
import { sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../project.ts";
import { VERDICT_TYPE } from "../site/kernel/messages.ts";
import { type Cell, joined, type Output } from "./notebook.ts";
import { contentOf } from "./serialize.ts";

/** Whether the cell says if this computer is ready. */
function testsReadiness(cell: Cell): boolean {
  return [cell.metadata?.tags].flat().includes("readiness");
}

/** A stored "Ready" would pass for the learner's own, so that cell is stored with no output. */
export function outputsToStore(cell: Cell, fresh: Output[]): Output[] {
  return testsReadiness(cell) ? [] : fresh;
}

/** Why a cell's fresh outputs may not be stored, if there is a reason. */
export function faultOf(cell: Cell, outputs: Output[]): string | undefined {
  const error = outputs.find((output) => output.output_type === "error");
  if (error) return stripVTControlCharacters(`threw ${error.ename}: ${error.evalue}`);
  const crash = outputs.map(plainText).find((text) => text.startsWith("✗ Your code stopped"));
  if (crash) return `has an exercise that fails:\n${crash}`;
  if (outputs.length === 0 && /^await show\(/m.test(joined(cell.source))) {
    return "calls show() but has no output";
  }
  if (testsReadiness(cell)) {
    const texts = outputs.map(plainText);
    return texts.at(-1)?.startsWith("✓ Ready") ? undefined : `is not ready:\n${texts.join("\n")}`;
  }
  const content = outputs.map(contentOf).join("");
  const path = [ROOT, homedir(), tmpdir()].filter((folder) => folder.length > 1)
    .find((folder) => content.includes(JSON.stringify(folder + sep).slice(1, -1)));
  return path && `shows a path of this machine (${path}); print a relative one`;
}

/** A stored lesson becomes the copy that `reset` restores, so it must not hold an answer. */
export function answerIn(outputs: Output[]): string | undefined {
  const verdicts = outputs.map(({ data }) =>
    data?.[VERDICT_TYPE] as { verdict: string } | undefined
  );
  if (verdicts.every((one) => !one || one.verdict === "blank")) return undefined;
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

function plainText(output: Output): string {
  return joined(output.text ?? output.data?.["text/plain"] as string ?? "");
}
