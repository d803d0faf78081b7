/// <reference lib="dom" />
import type { Answer, News, Request } from "./worker.ts";

interface Turn {
  request: Request;
  hear(message: News | Answer): void;
}

/**
 * Gives the Worker one request at a time, and of those that wait only the newest. A Worker that is
 * busy cannot listen, so one that reads what is no longer wanted is ended.
 */
export class Queue {
  #worker?: Promise<Worker>;
  #running?: Turn;
  #waiting?: Turn;

  constructor(private start: () => Promise<Worker>, private habits = { waitsForReading: false }) {}

  /** Whether every request has been answered or replaced. */
  get isIdle(): boolean {
    return !this.#running;
  }

  ask(request: Request, hear: Turn["hear"]): void {
    this.#waiting = { request, hear };
    const isUnwanted = this.#running && this.#running.request.reading !== request.reading;
    if (isUnwanted && !this.habits.waitsForReading) this.#end();
    if (!this.#running) this.#next();
  }

  #end(): void {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = this.#running = undefined;
  }

  async #next(): Promise<void> {
    const turn = this.#running = this.#waiting;
    this.#waiting = undefined;
    if (!turn) return;
    const hear = (message: News | Answer): void => {
      if (turn !== this.#running) return;
      if (!("preview" in message || "progress" in message)) this.#next();
      turn.hear(message);
    };
    const fail = ({ message }: { message: string }): void => {
      if (turn !== this.#running) return;
      this.#end();
      turn.hear({
        refused: [{ code: "failed", reason: message || "the report could not be made." }],
      });
    };
    try {
      const worker = await (this.#worker ??= this.start());
      if (turn !== this.#running) return;
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = fail;
      worker.postMessage(turn.request);
    } catch (error) {
      fail(error as Error);
    }
  }
}
