// A source's bytes, a piece at a time, and unpacked if they are gzipped.
import type { OpenFile } from "../../host/file_store.ts";
import { refusal, remedy } from "../findings.ts";
import { MAX_FILE_BYTES, sizeInWords } from "../limits.ts";
import type { Request } from "./grid.ts";

/** Large enough to tell a format by, and small enough to stay in the processor's cache. */
const PIECE_BYTES = 2 ** 20;

/** A source's bytes. */
export interface Bytes {
  /** The first piece, to tell the format by; `pieces` starts with it too. */
  head: Uint8Array;
  pieces: AsyncIterable<Uint8Array>;
  /** Set if these are the bytes of a file that can be read in any order. */
  file?: Required<OpenFile>;
}

/** The bytes that `reader` gives, which come from `file` unless the source is a stream. */
export async function openBytes(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  file: OpenFile | undefined,
  request: Request,
): Promise<Bytes> {
  const size = file?.size;
  checkSize(size ?? 0, request);
  const onBytes = (bytes: number): void => request.onProgress?.({ bytes, totalBytes: size });
  const raw = await withHead(inPieces(() => reader.read(), request, onBytes));
  if (raw.head[0] !== 0x1f || raw.head[1] !== 0x8b) {
    return size === undefined ? raw : { ...raw, file: { ...file!, size } };
  }
  const unpacked = gunzip(raw.pieces, request);
  return await withHead(inPieces(() => unpacked.next(), request));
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
  return join(pieces);
}

/** Puts back a piece that was taken from the front of the others. */
export async function* prepend<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

/** Some runs of bytes as one. */
export function join(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  for (let i = 0, at = 0; i < parts.length; at += parts[i++].length) whole.set(parts[i], at);
  return whole;
}

function checkSize(size: number, request: Request): void {
  if (size <= MAX_FILE_BYTES) return;
  const most = sizeInWords(MAX_FILE_BYTES);
  const reason = `the file is larger than ${most}. Group its rows in a database.`;
  throw refusal(request, "too-large", reason, remedy("name the column of counts", "count"));
}

async function withHead(pieces: AsyncGenerator<Uint8Array, void>): Promise<Bytes> {
  const head = (await pieces.next()).value ?? new Uint8Array();
  return { head, pieces: prepend(head, pieces) };
}

/** A pipe may give a few bytes at a time, and a Blob all its bytes at once. */
async function* inPieces(
  read: () => Promise<{ value?: Uint8Array | void }>,
  request: Request,
  onBytes?: (bytes: number) => void,
): AsyncGenerator<Uint8Array, void> {
  for (let total = 0, size = PIECE_BYTES; size >= PIECE_BYTES;) {
    const parts: Uint8Array[] = [];
    size = 0;
    for (let part; size < PIECE_BYTES && (part = (await read()).value); size += part.length) {
      parts.push(part);
    }
    checkSize(total += size, request);
    onBytes?.(total);
    const whole = join(parts);
    for (let i = 0; i < size; i += PIECE_BYTES) yield whole.subarray(i, i + PIECE_BYTES);
  }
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
  throw refusal(request, "damaged", "the gzip file is damaged. Make or download it again.");
}
