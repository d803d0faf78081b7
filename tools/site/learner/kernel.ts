/// <reference lib="dom" />
import type {
  FileReply,
  FileRequest,
  FromKernel,
  Outcome,
  Shown,
  ToKernel,
} from "../kernel/messages.ts";
import { startWorker } from "../start_worker.ts";

/** The page's end of the kernel. */
export class Kernel {
  #worker?: Promise<Worker>;
  #finish: (outcome: Outcome) => void = () => {};

  constructor(
    private answer: (request: FileRequest) => Promise<FileReply>,
    private show: (shown: Shown) => void,
  ) {}

  /** Starts it, unless it runs. */
  start(): Promise<Worker> {
    if (this.#worker) return this.#worker;
    const starting = startWorker("kernel");
    starting.then((worker) => {
      worker.onmessage = ({ data }) => this.#worker === starting && this.#hear(data, worker);
    }, () => this.#worker = undefined);
    return this.#worker = starting;
  }

  /** If the kernel is stopped first, this never settles. */
  run(cell: string, source: string): Promise<Outcome> {
    const { promise, resolve } = Promise.withResolvers<Outcome>();
    this.#finish = resolve;
    this.start().then((worker) => {
      if (this.#finish === resolve) tell(worker, { type: "run", cell, source });
    }, ({ name, message }: Error) => {
      if (this.#finish !== resolve) return;
      this.show({ type: "failure", cell, failure: { name, message, places: [] } });
      resolve({ succeeded: false, changed: [], opaque: [] });
    });
    return promise;
  }

  /** The names of a table's columns, read beside whatever is running. */
  async columnsOf(path: string): Promise<string[]> {
    const { port1, port2 } = new MessageChannel();
    (await this.start()).postMessage({ type: "columns", path } satisfies ToKernel, [port2]);
    const { data } = await new Promise<MessageEvent>((resolve) => port1.onmessage = resolve);
    if (Array.isArray(data)) return data;
    throw new Error(data);
  }

  stop(): void {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
    this.#finish = () => {};
  }

  async #hear(message: FromKernel, worker: Worker): Promise<void> {
    if (message.type === "finished") this.#finish(message.outcome);
    else if (message.type !== "file") this.show(message);
    else {
      const outcome = await this.answer(message.request)
        .then((reply) => ({ reply }), (error: Error) => ({ refusal: error.message }));
      tell(worker, { type: "file", id: message.id, ...outcome });
    }
  }
}

function tell(worker: Worker, message: ToKernel): void {
  worker.postMessage(message);
}
