/// <reference lib="dom" />
// In Safari, a Worker of a page on disk cannot read a Blob, not even its own. The page can read
// them all, so there it reads for the Worker.

/** So that a large file is never in memory whole. */
const PIECE_BYTES = 2 ** 22;

/** In a Worker. If Blobs cannot be read, makes them ask the page, which must be sent this port. */
export async function mendBlobs(): Promise<MessagePort[]> {
  if (await new Blob(["?"]).text().catch(() => "")) return [];
  const { port1: page, port2 } = new MessageChannel();
  const methods: Partial<Blob> & ThisType<Blob> = {
    async arrayBuffer() {
      const { port1, port2 } = new MessageChannel();
      page.postMessage(this, [port2]);
      const { data } = await new Promise<MessageEvent>((resolve) => port1.onmessage = resolve);
      port1.close();
      if (typeof data === "string") throw new DOMException(data, "NotReadableError");
      return data;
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
  worker.onmessage = ({ data, ports: [asker] }: MessageEvent<Blob>) =>
    data.arrayBuffer().then(
      (buffer) => asker.postMessage(buffer, [buffer]),
      ({ message }) => asker.postMessage(message),
    );
}
