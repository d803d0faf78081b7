/** Something to look at, as text and as HTML. */
interface Shown {
  readonly text: string;
  readonly html: string;
  /** More forms, by MIME type, for a program that reads the output. */
  readonly data?: Record<string, unknown>;
}

/** One output as Jupyter has it, by MIME type. Unlike a view, it survives `postMessage`. */
export type MimeBundle = { "text/plain": string; "text/html": string; [type: string]: unknown };

/** Puts a bundle under the running cell or, with `update`, in place of the one with that id. */
export type Sink = (
  bundle: MimeBundle,
  place?: { id: string; update: boolean },
) => void | Promise<void>;

let installed: Sink | undefined;

/** Sends all output to `sink` from now on. `undefined` goes back to Jupyter or the terminal. */
export function setSink(sink: Sink | undefined): void {
  installed = sink;
}

/** The installed sink, or else the notebook that this runs in. A terminal has none. */
function currentSink(): Sink | undefined {
  return installed ?? (inJupyter() ? sendToJupyter : undefined);
}

/** Shows each view for good, in order. */
export async function output(views: readonly Shown[]): Promise<void> {
  const sink = currentSink();
  if (!sink) return console.log("%s", views.map(({ text }) => text).join("\n\n"));
  for (const view of views) await sink(mimeBundle(view));
  await letOutputLeave(sink);
}

/** A place that is drawn again and again. `view` is called only if someone can see it. */
export function liveOutput(): (view: () => Shown, isLast: boolean) => Promise<void> | undefined {
  const sink = currentSink();
  if (!sink) return redrawLine;
  let id: string | undefined;
  return async (view, isLast) => {
    const update = id !== undefined;
    // A page served over plain http has no crypto.randomUUID.
    id ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    await sink(mimeBundle(view()), { id, update });
    if (!isLast) return;
    id = undefined;
    await letOutputLeave(sink);
  };
}

function redrawLine(view: () => Shown, isLast: boolean): undefined {
  if (!globalThis.process?.stderr?.isTTY) return;
  // The cursor returns to the line's start, so that whatever is printed next replaces the line.
  process.stderr.write(`\x1b[K${isLast ? "" : view().text}\r`);
}

/** Runs `action`, and drops whatever it shows or logs. */
export async function silently<Result>(action: () => Promise<Result>): Promise<Result> {
  const [sink, log] = [installed, console.log];
  installed = console.log = () => {};
  try {
    return await action();
  } finally {
    [installed, console.log] = [sink, log];
  }
}

/** A view as Jupyter wants it. */
export function mimeBundle({ text, html, data }: Shown): MimeBundle {
  return { "text/plain": text, "text/html": html, ...data };
}

/** Outside a notebook, even looking at `Deno.jupyter` throws. */
export function inJupyter(): boolean {
  try {
    return typeof Deno.jupyter.display === "function";
  } catch {
    return false;
  }
}

const sendToJupyter: Sink = (bundle, place) =>
  Deno.jupyter.display(bundle, {
    raw: true,
    ...place && { display_id: place.id, update: place.update },
  });

/**
 * Deno's kernel reports a cell as finished before its output has left, and late output is lost or
 * lands under the next cell. A short wait lets it leave first.
 */
async function letOutputLeave(sink: Sink): Promise<void> {
  if (sink === sendToJupyter) await new Promise((resolve) => setTimeout(resolve, 50));
}
