/**
 * What the lessons' pictures are made of. An explorer's script carries all that it imports, so
 * nothing here may lead to a package.
 *
 * @module
 */
export { type Content, Html, markup, svgImage } from "./html.ts";
export {
  ACROSS,
  BESIDE,
  BLUE,
  blue,
  CELL,
  CODE,
  FONT,
  grey,
  ORANGE,
  orange,
  ROW,
  RULE,
  SMALL,
  TABLE,
} from "./html.ts";
export { visiblePoints } from "./drawing.ts";
export { caption, type Draw, drawing, drawingView, polyline, px } from "./drawing.ts";
export { MadeView, type View } from "./view.ts";
