// Blocks as views: the text for a terminal, and the HTML that a notebook and the page share.
import type { Calibration, CoverageCurve } from "../metrics/09_calibration.ts";
import type { ByGroup } from "../metrics/13_groups.ts";
import type { Block, Section } from "../report/blocks.ts";
import {
  calibrationBlocks,
  coverageBlocks,
  miscalibration,
} from "../report/sections/calibration.ts";
import { groupRateBlocks } from "../report/sections/groups.ts";
import { printable } from "../text/format.ts";
import { chartView } from "./charts.ts";
import { describePlot, plotView } from "./curves.ts";
import { markup, SMALL } from "./html.ts";
import { explanationView, smallMatrix } from "./matrix.ts";
import { tableView } from "./table.ts";
import { callout, MadeView, paragraph, sideBySide, stack } from "./view.ts";

/** "text" draws no plot, and so loads no plotting library. */
type Medium = "text" | "notebook" | "html";

/** Sections one under another, each under its heading. */
export async function sectionsView(sections: Section[], medium: Medium): Promise<MadeView> {
  const views: MadeView[] = [];
  for (const { title, blocks } of sections) {
    const shown = await viewsOf(blocks, medium);
    if (shown.length > 0 && title !== undefined) views.push(heading(title));
    views.push(...shown);
  }
  return stack(...views);
}

/** A view of each block that the medium has room for. */
export async function viewsOf(blocks: Block[], medium: Medium): Promise<MadeView[]> {
  const shown = blocks.filter((block) => fits(block, medium));
  return await Promise.all(shown.map((block) => viewOf(block, medium)));
}

function fits(block: Block, medium: Medium): boolean {
  if (block.kind === "chart") return medium !== "text";
  if (block.kind === "row") return block.blocks.some((inner) => fits(inner, medium));
  return block.kind !== "fold" || (block.only?.some((format) => format === medium) ?? true);
}

async function viewOf(block: Block, medium: Medium): Promise<MadeView> {
  switch (block.kind) {
    case "paragraph":
      if (block.tone === "inform" || block.tone === "caution") {
        return callout(block.tone, paragraph(block.text));
      }
      return paragraph(block.text, block.tone === "aside" ? SMALL : undefined);
    case "table":
      return tableView(block);
    case "matrix":
      return smallMatrix(block, { positive: block.positive }, medium === "html" ? block.links : []);
    case "plot":
      return medium === "text" ? paragraph(describePlot(block)) : await plotView(block);
    case "chart":
      return await chartView(block);
    case "working":
      return explanationView(block.explanation);
    case "row":
      return sideBySide(...await viewsOf(block.blocks, medium));
    case "fold": {
      const { text, body } = stack(...await viewsOf(block.blocks, medium));
      return new MadeView(
        `-- ${printable(block.title)} --\n\n${text}`,
        markup`<details><summary>${block.title}</summary>${body}</details>`,
      );
    }
  }
}

function heading(title: string): MadeView {
  return new MadeView(
    `== ${printable(title)} ==`,
    markup`<div style="font-size:16px;font-weight:bold;margin-top:20px">${title}</div>`,
  );
}

/** The reliability diagram and its bins, under a warning if one is due. */
export async function calibrationView(calibration: Calibration): Promise<MadeView> {
  const warning = miscalibration(calibration);
  const view = await withPicture(calibrationBlocks(calibration));
  if (warning === undefined) return view;
  const { text, body } = stack(callout("caution", paragraph(warning)), view);
  return new MadeView(text, body, view.svg);
}

/** Accuracy against coverage. */
export function coverageView(curve: CoverageCurve): Promise<MadeView> {
  return withPicture(coverageBlocks(curve));
}

/** The rates of the groups side by side, however many there are. */
export async function byGroupView(result: ByGroup): Promise<MadeView> {
  const blocks = groupRateBlocks(result);
  const { text } = stack(...await viewsOf(blocks, "text"));
  return new MadeView(text, stack(...await viewsOf(blocks, "html")).body);
}

/** Blocks that begin with a chart, which is then also the view's picture for `saveSvg`. */
async function withPicture(blocks: Block[]): Promise<MadeView> {
  const [first] = blocks;
  const [{ svg }] = await viewsOf(first.kind === "row" ? first.blocks : blocks, "notebook");
  const { text, body } = stack(...await viewsOf(blocks, "notebook"));
  return new MadeView(text, body, svg);
}
