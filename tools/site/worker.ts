// Every Worker of the site starts here, so that they share one copy of the library. Only the part
// that the Worker is named after is evaluated.
import type { WorkerName } from "./start_worker.ts";
import { mendBlobs } from "./support/blobs.ts";

const PARTS: Record<WorkerName, () => Promise<unknown>> = {
  evaluate: () => import("./evaluate/worker.ts"),
  kernel: () => import("./kernel/worker.ts"),
};

// The page sends nothing until it has heard this, so no message comes before its listener.
Promise.all([mendBlobs(), PARTS[self.name as WorkerName]()])
  .then(([transfer]) => self.postMessage("ready", { transfer }), reportError);
