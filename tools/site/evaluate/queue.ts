/// <reference lib="dom" />
import { type Remote, wrap } from "comlink";
import type { Finding } from "../../../lib/data/findings.ts";
import { startWorker } from "../start_worker.ts";
import type { Steps } from "./worker.ts";

/** Some work with the Worker. */
export type Task = (steps: Remote<Steps>) => Promise<unknown>;

/** Runs one task at a time, and of those that wait only the newest. */
export class Queue {
  #started?: Promise<{ worker: Worker; steps: Remote<Steps> }>;
  #running?: Task;
  #waiting?: Task;

  /** `refuse` hears why a task failed, unless a newer one waits. */
  constructor(private refuse: (findings: Finding[]) => void, private start = startWorker) {}

  add(task: Task): void {
    this.#waiting = task;
    if (!this.#running) this.#next();
  }

  /** A Worker that is busy cannot listen, so it is ended. Its task then gets no answer. */
  interrupt(): void {
    if (!this.#running) return;
    this.#started?.then(({ worker }) => worker.terminate(), () => {});
    this.#started = this.#running = undefined;
  }

  async #next(): Promise<void> {
    const task = this.#running = this.#waiting;
    this.#waiting = undefined;
    if (!task) return;
    this.#started ??= this.start("evaluate").then((worker) => {
      worker.onerror = (error) => this.#fail(error);
      return { worker, steps: wrap<Steps>(worker) };
    });
    try {
      await task((await this.#started).steps);
    } catch (failure) {
      if (task !== this.#running) return;
      if (!Array.isArray(failure)) return this.#fail(failure as Error);
      if (!this.#waiting) this.refuse(failure);
    }
    if (task === this.#running) this.#next();
  }

  #fail({ message }: { message: string }): void {
    this.interrupt();
    this.refuse([{ code: "failed", reason: message || "the report could not be made." }]);
  }
}
