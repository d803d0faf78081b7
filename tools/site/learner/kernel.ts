/// <reference lib="dom" />
import { expose, type Remote, wrap } from "comlink";
import type { KernelCalls, Outcome, PageCalls } from "../kernel/messages.ts";
import { startWorker } from "../start_worker.ts";

/** The page's end of the kernel. */
export class Kernel {
  #started?: Promise<{ worker: Worker; calls: Remote<KernelCalls> }>;
  #nextStop = Promise.withResolvers<undefined>();

  constructor(private page: PageCalls) {}

  /** Starts it, unless it runs. */
  async start(): Promise<Remote<KernelCalls>> {
    this.#started ??= startWorker("kernel").then((worker) => {
      expose(this.page, worker);
      return { worker, calls: wrap<KernelCalls>(worker) };
    }, (error) => {
      this.#started = undefined;
      throw error;
    });
    return (await this.#started).calls;
  }

  /** If the kernel is stopped first, this never settles. */
  run(cell: string, source: string): Promise<Outcome> {
    return this.start().then((calls) => calls.run(cell, source)).catch(({ name, message }) => {
      this.page.fail(cell, { name, message, places: [] });
      return { succeeded: false, changed: [], opaque: [] };
    });
  }

  /** The names of a table's columns. If the kernel is stopped first, the next one is asked. */
  async columnsOf(path: string): Promise<string[]> {
    const asked = this.start().then((calls) => calls.columnsOf(path));
    return await Promise.race([asked, this.#nextStop.promise]) ?? this.columnsOf(path);
  }

  stop(): void {
    this.#started?.then(({ worker }) => worker.terminate(), () => {});
    this.#started = undefined;
    this.#nextStop.resolve(undefined);
    this.#nextStop = Promise.withResolvers();
  }
}
