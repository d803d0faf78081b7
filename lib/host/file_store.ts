/** Where a file is. */
export type Path = string | URL;

/** Where files are kept. Whatever it cannot do, it refuses with a {@linkcode FileError}. */
export interface FileStore {
  /** A file's bytes. */
  read(path: Path): Promise<Uint8Array<ArrayBuffer>>;
  /** Makes or replaces a file. If this fails, or `pieces` throws, the old file stays whole. */
  write(path: Path, pieces: AsyncIterable<Uint8Array>): Promise<void>;
  /** Makes a folder and those above it, unless they are there. */
  makeFolder(path: Path): Promise<void>;
  /** The names in a folder, in no particular order. */
  list(folder: Path): Promise<string[]>;
  /** Removes a file. */
  remove(path: Path): Promise<void>;
}

/** A file that is read a part at a time, as a Blob is. */
export interface OpenFile {
  /** Absent for a pipe or a device, which can only be streamed. */
  size?: number;
  stream(): ReadableStream<Uint8Array>;
  slice(start: number, end: number): Promise<ArrayBuffer>;
}

/** Why a file could not be read or written. The caller knows the remedy, and words the message. */
export class FileError extends Error {
  override readonly name = "FileError";
  /** Whether the file, or the folder for it, does not exist. */
  readonly isMissing: boolean;

  /** `reason` can follow a colon, as "it is read-only" can. */
  constructor(
    path: Path,
    readonly reason: string,
    options: { isMissing?: boolean; cause?: unknown } = {},
  ) {
    super(`${path}: ${reason}`, options);
    this.isMissing = options.isMissing ?? false;
  }
}
