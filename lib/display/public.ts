/**
 * Tables and plots for notebooks, pages and terminals. `await show(thing)` is usually all you need.
 *
 * @module
 */
export { type Curve, curvePlot } from "./curves.ts";
export { lossCurve } from "./curves.ts";
export type { EpochReport } from "../network/mod.ts";
export { progress } from "./progress.ts";
export { render } from "./show.ts";
export { saveSvg } from "./show.ts";
export { show } from "./show.ts";
export type { View } from "./view.ts";
export { type MatrixOptions, matrixView } from "./matrix.ts";
export { table, type TableOptions } from "./table.ts";
