import type { OpenFile } from "../../host/mod.ts";
import { MAX_FILE_BYTES, sizeInWords } from "../limits.ts";
import { refusal, type Request } from "./grid.ts";

/** Large enough to tell a format by, and small enough to stay in the processor's cache. */
const PIECE_BYTES = 2 ** 20;

/** A source's bytes, a piece at a time. */
export interface Bytes {
  /** The first piece, to tell the format by; `pieces` starts with it too. */
  head: Uint8Array;
  pieces: AsyncIterable<Uint8Array>;
  /** Set if these are the bytes of a file that can be read in any order. */
  file?: OpenFile & { size: number };
}

/** The bytes of a stream, unpacked if they are gzipped. */
export async function openBytes(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  file: OpenFile | undefined,
  request: Request,
): Promise<Bytes> {
  const size = file?.size;
  checkSize(size ?? 0, request);
  const raw = await inPieces(
    () => reader.read(),
    request,
    (bytes) => request.onProgress?.({ bytes, totalBytes: size }),
  );
  if (raw.head[0] !== 0x1f || raw.head[1] !== 0x8b) {
    return size === undefined ? raw : { ...raw, file: { ...file!, size } };
  }
  const unpacked = gunzip(raw.pieces, request);
  return await inPieces(() => unpacked.next(), request);
}

/** All the bytes at once, for formats that cannot be read in pieces. */
export async function readWhole(bytes: Bytes, limit: number, tooLarge: Error): Promise<Uint8Array> {
  if ((bytes.file?.size ?? 0) > limit) throw tooLarge;
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of bytes.pieces) {
    if ((size += piece.length) > limit) throw tooLarge;
    pieces.push(piece);
  }
  return join(pieces, size);
}

function checkSize(size: number, request: Request): void {
  if (size <= MAX_FILE_BYTES) return;
  throw refusal(request, {
    code: "too-large",
    reason: `the file is larger than ${sizeInWords(MAX_FILE_BYTES)}. Group its rows in a database.`,
    remedies: [{ purpose: "name the column of counts", option: "count" }],
  });
}

async function inPieces(
  read: () => Promise<{ value?: Uint8Array | void }>,
  request: Request,
  onBytes?: (bytes: number) => void,
): Promise<Bytes> {
  let total = 0;
  async function next(): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    let size = 0;
    for (let part; size < PIECE_BYTES && (part = (await read()).value); size += part.length) {
      parts.push(part);
    }
    checkSize(total += size, request);
    onBytes?.(total);
    return join(parts, size);
  }
  const head = await next();
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (let piece = head; piece.length > 0; piece = await next()) {
      // A Blob may give all its bytes at once.
      for (let i = 0; i < piece.length; i += PIECE_BYTES) yield piece.subarray(i, i + PIECE_BYTES);
    }
  }
  return { head: head.subarray(0, PIECE_BYTES), pieces: pieces() };
}

function join(parts: Uint8Array[], size: number): Uint8Array {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** pako, unlike DecompressionStream, reads the several members that bgzip and `cat` make. */
async function* gunzip(
  pieces: AsyncIterable<Uint8Array>,
  request: Request,
): AsyncGenerator<Uint8Array, void> {
  const { Inflate } = await import("pako");
  const unpacked: Uint8Array[] = [];
  const start = (): InstanceType<typeof Inflate> =>
    Object.assign(new Inflate(), { onData: (bytes: Uint8Array) => unpacked.push(bytes) });
  let member = start();
  for await (const piece of pieces) {
    // In small steps, as each may grow a thousandfold.
    for (let i = 0; i < piece.length && !member.err; i += 2 ** 15) {
      if (member.ended && piece[i] !== 0) member = start();
      member.push(piece.subarray(i, i + 2 ** 15));
      yield* unpacked.splice(0);
    }
    if (member.err) break;
  }
  if (member.ended && !member.err) return;
  const reason = "the gzip file is damaged. Make or download it again.";
  throw refusal(request, { code: "damaged", reason });
}
