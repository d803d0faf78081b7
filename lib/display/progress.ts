import type { EpochReport } from "../network/epoch_report.ts";
import { liveOutput } from "../host/output.ts";
import { fixed } from "../text/format.ts";
import { caption, drawingView, polyline } from "./drawing.ts";
import { BLUE, type Html, markup } from "./html.ts";
import { MadeView } from "./view.ts";

/**
 * An `onEpoch` for `train()`: a live bar and loss curve in a notebook, a bar on a terminal's
 * standard error, and nothing where that is a file or a pipe.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { progress } from "@confusion/lab/display";
 * import { train } from "@confusion/lab/network";
 *
 * const data = { features: [[0], [1]], targets: [0, 1] };
 * const { losses } = await train(data, { epochs: 3, onEpoch: progress() });
 * assertEquals(losses.length, 3);
 * ```
 */
export function progress(): (report: EpochReport) => Promise<void> | undefined {
  const update = progressBar();
  const losses: number[] = [];
  return ({ epoch, epochs, loss }) => {
    losses.length = epoch;
    losses.push(loss);
    return update(epoch + 1, epochs, () => ({
      words: `epoch ${epoch + 1} of ${epochs}, loss ${fixed(loss)}`,
      picture: lossSoFar(losses, epochs),
    }));
  };
}

const MILLISECONDS_BETWEEN_UPDATES = 150;
const BAR_WIDTH = 24;

/** `status` says what stands beside the bar. It is a function, as most updates come too soon. */
type Update = (
  done: number,
  total: number,
  status: () => { words: string; picture?: Html },
) => Promise<void> | undefined;

/** A bar that is redrawn in place. Await what an update returns. */
export function progressBar(): Update {
  const draw = liveOutput();
  let lastDrawn = -Infinity;
  return (done, total, status) => {
    if (done < total && performance.now() - lastDrawn < MILLISECONDS_BETWEEN_UPDATES) return;
    lastDrawn = performance.now();
    return draw(() => {
      const { words, picture } = status();
      const text = "#".repeat(Math.floor(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, ".");
      const bar =
        markup`<progress value="${done}" max="${total}" aria-label="progress"></progress>`;
      return new MadeView(`[${text}] ${words}`, markup`<div>${bar} ${words}</div>${picture}`);
    }, done >= total);
  };
}

/** Drawn without Observable Plot, which is too slow to follow the training. */
function lossSoFar(losses: readonly number[], epochs: number): Html {
  const [left, right, top, bottom] = [44, 326, 14, 110], stride = Math.ceil(epochs / 200);
  const highest = losses.reduce((most, loss) => Math.max(most, loss), Number.MIN_VALUE);
  const [width, height] = [right - left, bottom - top];
  const points = losses
    .map((loss, epoch) => [left + width * (epoch + 1) / epochs, bottom - height * loss / highest])
    .filter((_, epoch) => epoch % stride === 0 || epoch === losses.length - 1);
  const alt = `The loss so far, from ${fixed(losses[0] ?? NaN)} to ${fixed(losses.at(-1)!)}.`;
  return drawingView(340, 134, alt, [
    polyline([[left, top], [left, bottom], [right, bottom]], "#999", "1,0"),
    polyline(points, BLUE),
    caption(left - 6, top + 6, fixed(highest, 1), "end"),
    caption(left - 6, (top + bottom) / 2 + 4, "loss", "end"),
    caption(left - 6, bottom + 4, "0", "end"),
    caption(right, bottom + 16, `${epochs} epochs`, "end"),
  ]).body;
}
