/** Bytes that can be read at any position: a file, a stretch of one, or a block of memory. */
export interface Source {
  readonly name: string;
  readonly size: number;
  /** Changes whenever the content does. Absent where that cannot be told without reading it. */
  readonly identity?: string;
  /** Whether it shows a change since it was first read. Absent where none can happen or be seen. */
  hasChanged?(): boolean;
  /** Gives fewer bytes only at the end. The caller must not alter them. */
  read(position: number, length: number): Uint8Array;
}

/** A long piece of work's link to the call that it serves. */
export interface Interruptible {
  /** Lets other calls run, and throws if this one must stop. */
  checkpoint(): Promise<void>;
}

export function memorySource(name: string, bytes: Uint8Array): Source {
  const read = (position: number, length: number): Uint8Array =>
    bytes.subarray(position, position + length);
  return { name, size: bytes.length, read };
}

/** The `size` bytes of a source that begin at `start`. */
export function sliceOf(source: Source, start: number, size: number): Source {
  const read = (position: number, length: number): Uint8Array =>
    source.read(start + position, Math.max(0, Math.min(length, size - position)));
  return { name: source.name, size, read, hasChanged: source.hasChanged?.bind(source) };
}

const BLOCK_BYTES = 512 * 1024;

/** A source from its start to its end. */
export function* readBlocks(source: Source): Generator<Uint8Array> {
  for (let position = 0; position < source.size; position += BLOCK_BYTES) {
    yield source.read(position, BLOCK_BYTES);
  }
}
