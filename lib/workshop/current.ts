// Keeps a lesson from showing old results as new ones. When a cell fails in Deno's kernel, its
// names keep their earlier values, and in a plain Jupyter the cells below still run. So while the
// settings or a lesson's data are not in order, all output and all saving is refused, with the
// reason. The site needs none of this, as it knows which cell depends on which.
import { inJupyter, setSink } from "../host/output.ts";

const SETTINGS = "the settings";

/** The steps that later cells rest on, in the order in which they first ran. */
const steps = [SETTINGS];
let failure: { step: string; reason: string } | undefined;
/** From the lesson's first cell until its settings cell has run. */
let awaitsSettings = false;

/**
 * Ends a lesson's first cell. A settings cell with a typing mistake does not run at all, so it can
 * only be noticed by its absence: after this call, the earlier settings no longer count.
 */
export function startLesson(): void {
  setFailure(undefined);
  awaitsSettings = true;
}

/**
 * Runs a step that the cells below rest on, such as reading a table. If it fails, they say what to
 * fix, until this step or an earlier one is run again.
 */
export async function needed<Result>(step: string, action: () => Result): Promise<Awaited<Result>> {
  if (!steps.includes(step)) steps.push(step);
  if (failure && steps.indexOf(step) <= steps.indexOf(failure.step)) setFailure(undefined);
  try {
    return await kindly(action);
  } catch (error) {
    if (!failure) setFailure({ step, reason: (error as Error).message });
    throw error;
  }
}

/**
 * Runs `action`. If it fails, the cell stops with the message alone: when the trouble is in a
 * learner's file, a trace through the library would only bury the advice.
 */
export async function kindly<Result>(action: () => Result): Promise<Awaited<Result>> {
  requireCurrent();
  try {
    return await action();
  } catch (error) {
    throw error instanceof Error ? withoutStack(new Error(error.message)) : error;
  }
}

/** The values of a settings cell, which can be read for as long as they are the latest. */
export function acceptSettings<Values extends object>(values: Values): Values {
  setFailure(undefined);
  awaitsSettings = false;
  if (!inJupyter()) return values;
  // The launcher announces a cell that could not be read, so that need not be guessed.
  addEventListener("unreadablecell", onUnreadableCell);
  return new Proxy(values, {
    get(target, name): unknown {
      if (awaitsSettings && !failure) refuseSettings(NOT_RUN);
      requireCurrent();
      return Reflect.get(target, name);
    },
  });
}

const NOT_RUN = "The settings cell has not run. If you did run it, it has a typing mistake, such " +
  "as 0,1 for 0.1, or a missing comma or quote.";

function onUnreadableCell(event: Event): void {
  if ((event as CustomEvent<string>).detail.includes("lessonSettings(")) refuseSettings(NOT_RUN);
}

export function refuseSettings(reason: string): void {
  setFailure({ step: SETTINGS, reason });
}

/** Throws what there is to fix, if there is anything. */
export function requireCurrent(): void {
  if (!failure) return;
  throw withoutStack(
    new Error(
      `This cell cannot run, because of a problem with ${failure.step} above.\n${failure.reason}\n` +
        "Fix that, and run the lesson again.",
    ),
  );
}

/** Runs what rests on no other cell, such as an exercise, whatever has failed. */
export async function regardless<Result>(action: () => Promise<Result>): Promise<Result> {
  const earlier = failure;
  if (!earlier) return await action();
  setFailure(undefined);
  return await action().finally(() => setFailure(earlier));
}

function setFailure(next: typeof failure): void {
  if (!inJupyter() || next === failure) return;
  failure = next;
  setSink(failure && requireCurrent);
}

export function withoutStack<Kind extends Error>(error: Kind): Kind {
  error.stack = error.message;
  return error;
}
