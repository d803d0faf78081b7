// Small helpers for what a lesson's cells show.
import { Html, markup, PARAGRAPH } from "../display/html.ts";
import { progressBar } from "../display/progress.ts";
import { render } from "../display/show.ts";
import { MadeView, sideBySide, type View } from "../display/view.ts";
import { fixed, printable } from "../text/format.ts";

/**
 * A sentence with computed figures in it, so that a lesson's words cannot drift from its numbers.
 * Fractions get four decimals, and `**stars**` in the sentence itself make it bold.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { say } from "@confusion/lab/workshop";
 *
 * assertEquals(say`Recall is **${13 / 14}**.`.text, "Recall is 0.9286.");
 * ```
 */
export function say(parts: TemplateStringsArray, ...values: unknown[]): View {
  const words = parts.map((part) => part.replace(/\s*\n\s*/g, " "));
  const figures = values.map((value) =>
    typeof value === "number" && !Number.isInteger(value) ? fixed(value) : printable(String(value))
  );
  let stars = 0;
  const nextTag = (): string => stars++ % 2 === 0 ? "<b>" : "</b>";
  const styled = (part: string): Html => new Html(markup`${part}`.markup.replaceAll("**", nextTag));
  const body = words.map((part, i) => [styled(part), figures[i]]);
  return new MadeView(
    words.map((part, i) => part.replaceAll("**", "") + (figures[i] ?? "")).join(""),
    markup`<div style="${PARAGRAPH}">${body}</div>`,
  );
}

/** Anything that `show()` takes, side by side. */
export async function beside(...things: unknown[]): Promise<View> {
  return sideBySide(...await Promise.all(things.map((thing) => render(thing))));
}

/** Does the work for each item in turn, under a progress bar, and gives the results. */
export async function withProgress<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const update = progressBar();
  const results: Result[] = [];
  const status = (): { words: string } => ({ words: `${results.length} of ${items.length} done` });
  await update(results.length, items.length, status);
  for (const item of items) {
    results.push(await work(item));
    await update(results.length, items.length, status);
  }
  return results;
}
