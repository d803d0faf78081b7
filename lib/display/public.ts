/**
 * Tables and plots for notebooks, pages and terminals. `await show(thing)` is usually all you need.
 *
 * @module
 */
export type { EpochReport } from "../network/epoch_report.ts";
export { type Curve, curvePlot, lossCurve } from "./curves.ts";
export { type Format, formatReport } from "./document.ts";
export { type MatrixOptions, matrixView } from "./matrix.ts";
export { progress } from "./progress.ts";
export { render, saveSvg, show } from "./show.ts";
export { table, type TableOptions } from "./table.ts";
export type { View } from "./view.ts";
