/**
 * Views of the library's results. public.ts is what the package promises as `./display`.
 *
 * @module
 */
export * from "./public.ts";

// For the lessons and the command only.
export { type Content, Html, markup } from "./html.ts";
export { PARAGRAPH } from "./html.ts";
export { documentOf, type Format } from "./document.ts";
export { axisFromZero, drawPlot, legend, LEGEND_ROW, lineStyle } from "./plot.ts";
export { progressBar } from "./progress.ts";
export { callout, MadeView, paragraph, sideBySide, stack, titled } from "./view.ts";
