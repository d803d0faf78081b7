/// <reference lib="dom" />
import { byId, element } from "../../site/learner/dom.ts";
import type { BoardData } from "../app.ts";
import type { Row } from "../roster.ts";

/** More would not be read from the back of a room. The CSV has them all. */
const MOST_MISTAKES = 2;

/** Draws one lesson's results. */
export function drawResults(data: BoardData, lesson: number): void {
  // In a class without code, nobody is asked for a function.
  const isAsked = (row: Row): boolean =>
    !data.learners || row.passed + row.tried + row.notBegun > 0;
  const rows = data.rows.filter((row) => row.lesson === lesson && isAsked(row));
  byId("rows").replaceChildren(...rows.map(rowOf));
}

export function drawHeader(
  title: string,
  { learners, withoutCode, away, isFull }: BoardData,
): void {
  byId("title").textContent = title;
  byId("learners").textContent = [
    `${learners} learner${learners === 1 ? "" : "s"}`,
    withoutCode > 0 && `${withoutCode} without code`,
    away > 0 && `${away} away`,
    isFull && "the room is full",
  ].filter(Boolean).join(", ");
}

/** The largest type at which the whole lesson is in view, down to what can still be read. */
export function fit(): void {
  const [main, { style }] = [byId("main"), byId("results")];
  for (let percent = 120; percent >= 70; percent -= 5) {
    style.fontSize = `${percent}%`;
    if (main.scrollHeight <= main.clientHeight) return;
  }
}

function rowOf({ kind, title, passed, tried, notBegun, mistakes }: Row): Node {
  const learners = passed + tried + notBegun;
  const parts = { "passed": passed, "tried": tried, "not begun": notBegun };
  const counts = Object.entries(parts);
  const ariaLabel = counts.map(([words, count]) => `${count} ${words}`).join(", ");
  const shares = counts.filter(([, count]) => count > 0).map(([words, count]) => {
    const share = element("span", { className: words.replace(" ", "-") }, String(count));
    share.style.flexGrow = String(count);
    return share;
  });
  const lines = mistakes.slice(0, MOST_MISTAKES).map(({ count, text }) => {
    const className = count >= Math.max(2, learners / 4) ? "common" : "";
    return element("p", { className }, element("b", {}, `${count} of ${learners}:`), ` ${text}`);
  });
  if (lines.length === 0 && tried > 0) {
    lines.push(element("p", { className: "muted" }, "None that the check knows."));
  }
  return element(
    "tr",
    { className: kind },
    element("th", { scope: "row" }, title),
    element("td", {}, element("div", { className: "shares", role: "img", ariaLabel }, ...shares)),
    element("td", {}, ...lines),
  );
}
