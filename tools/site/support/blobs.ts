/// <reference lib="dom" />
// In Safari, a Worker of a page on disk cannot read a Blob, not even its own. The page can read
// them all, so there it reads for the Worker.
import { expose, transfer, wrap } from "comlink";

/** So that a large file is never in memory whole. */
const PIECE_BYTES = 2 ** 22;

/** In a Worker. If Blobs cannot be read, makes them ask the page, which must be sent this port. */
export async function mendBlobs(): Promise<MessagePort[]> {
  if (await new Blob(["?"]).text().catch(() => "")) return [];
  const { port1, port2 } = new MessageChannel();
  const readInPage = wrap<typeof read>(port1);
  const methods: Partial<Blob> & ThisType<Blob> = {
    arrayBuffer() {
      return readInPage(this as Blob);
    },
    async bytes() {
      return new Uint8Array(await this.arrayBuffer());
    },
    async text() {
      return new TextDecoder().decode(await this.bytes());
    },
    stream() {
      let done = 0;
      return new ReadableStream({
        pull: async (controller) => {
          if (done >= this.size) controller.close();
          else controller.enqueue(await this.slice(done, done += PIECE_BYTES).bytes());
        },
      });
    },
  };
  Object.assign(Blob.prototype, methods);
  return [port2];
}

/** In the page. */
export function readBlobsFor(worker: MessagePort): void {
  expose(read, worker);
}

function read(blob: Blob): Promise<ArrayBuffer> {
  return blob.arrayBuffer().then((buffer) => transfer(buffer, [buffer]));
}
