/** Writes a ZIP from start to end, a block at a time. zip.js takes three times as long on small files. */
import { Buffer } from "node:buffer";
import { constants, crc32, deflateRawSync } from "node:zlib";
import { isAscii } from "../text/fold.ts";
import type { Write } from "./write.ts";

const STORED = 0;
const DEFLATED = 8;
const UTF8_NAME = 0x800;
const SIZES_FOLLOW = 0x8;
const MADE_ON_UNIX = 0x300;
const UNIX_FILE = 0o100000;
const UNIX_FOLDER = 0o40000;
const DOS_FOLDER = 0x10;
const SLASH = 0x2f;
const MAX_16 = 0xffff;
const MAX_32 = 0xffffffff;
/** A file of this size could pass 4 GB once packed, which its header has to allow for. */
const LARGE_BYTES = 0xf0000000;
const SAMPLE_BYTES = 4096;

export type Blocks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** What an entry holds. A folder has no blocks. */
export interface Content {
  modified: number;
  /** Its Unix permissions, if they are known. */
  mode?: number;
  blocks?: Blocks;
}

type Field = [bytes: 1 | 2 | 4 | 8, value: number];

interface Packed {
  name: Uint8Array;
  modified: number;
  offset: number;
  isLarge: boolean;
  flags: number;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
}

export class ZipWriter {
  #position = 0;
  #directory: Uint8Array[] = [];

  constructor(private write: Write) {}

  /** `size` need only be near enough to tell whether the file needs ZIP64. */
  async add(name: string, { modified, mode, blocks }: Content, size = 0): Promise<void> {
    const entry = this.#begin(blocks ? name : `${name}/`, modified, size);
    // One block is held back, so that a small file's header can be written complete.
    let held: Uint8Array | undefined;
    for await (const block of blocks ?? []) {
      if (held) this.#addBlock(entry, held, constants.Z_SYNC_FLUSH);
      held = block;
    }
    if (entry.flags & SIZES_FOLLOW) this.#addLastBlock(entry, held!);
    else this.#addWhole(entry, held ?? new Uint8Array(0));
    this.#list(entry, mode);
  }

  /** A file that is all in memory. `level` is zlib's. */
  addBytes(name: string, bytes: Uint8Array, { modified, mode }: Content, level?: number): void {
    const entry = this.#begin(name, modified, bytes.length);
    this.#addWhole(entry, bytes, level);
    this.#list(entry, mode);
  }

  end(): void {
    const start = this.#position;
    const entries = this.#directory.length;
    this.#put(Buffer.concat(this.#directory));
    const end = this.#position;
    if (entries >= MAX_16 || end >= MAX_32) {
      this.#put(fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [4, 0], [4, 0]));
      this.#put(fields([8, entries], [8, entries], [8, end - start], [8, start]));
      this.#put(fields([4, 0x07064b50], [4, 0], [8, end], [4, 1]));
    }
    const count: Field = [2, Math.min(entries, MAX_16)];
    const offset: Field = [4, Math.min(start, MAX_32)];
    this.#put(fields([4, 0x06054b50], [4, 0], count, count, [4, end - start], offset, [2, 0]));
  }

  #begin(name: string, modified: number, size: number): Packed {
    return {
      name: Buffer.from(name),
      modified,
      offset: this.#position,
      isLarge: size >= LARGE_BYTES,
      flags: isAscii(name) ? 0 : UTF8_NAME,
      method: DEFLATED,
      checksum: 0,
      size: 0,
      packedSize: 0,
    };
  }

  #list(entry: Packed, mode?: number): void {
    const isFolder = entry.name.at(-1) === SLASH;
    const permissions = (mode ?? (isFolder ? 0o755 : 0o644)) & 0o777;
    const unixMode = (isFolder ? UNIX_FOLDER : UNIX_FILE) | permissions;
    this.#directory.push(directoryRecord(entry, unixMode * 0x10000 + (isFolder ? DOS_FOLDER : 0)));
  }

  #addWhole(entry: Packed, bytes: Uint8Array, level?: number): void {
    const deflated = isCompressible(bytes) ? deflateRawSync(bytes, { level }) : bytes;
    const packed = deflated.length < bytes.length ? deflated : bytes;
    entry.method = packed === bytes ? STORED : DEFLATED;
    entry.checksum = crc32(bytes);
    entry.size = bytes.length;
    entry.packedSize = packed.length;
    this.#put(localHeader(entry));
    this.#put(packed);
  }

  /** Blocks that are deflated one by one, and flushed to a whole byte, join into one stream. */
  #addBlock(entry: Packed, block: Uint8Array, finishFlush: number): void {
    if (!(entry.flags & SIZES_FOLLOW)) {
      entry.flags |= SIZES_FOLLOW;
      this.#put(localHeader(entry));
    }
    const level = isCompressible(block) ? constants.Z_DEFAULT_COMPRESSION : 0;
    const packed = deflateRawSync(block, { level, finishFlush, chunkSize: block.length + 1024 });
    entry.checksum = crc32(block, entry.checksum);
    entry.size += block.length;
    entry.packedSize += packed.length;
    this.#put(packed);
  }

  #addLastBlock(entry: Packed, block: Uint8Array): void {
    this.#addBlock(entry, block, constants.Z_FINISH);
    const { isLarge, checksum, packedSize, size } = entry;
    const width = isLarge ? 8 : 4;
    this.#put(fields([4, 0x08074b50], [4, checksum], [width, packedSize], [width, size]));
  }

  #put(bytes: Uint8Array): void {
    this.write(bytes);
    this.#position += bytes.length;
  }
}

/** Deflating a photo or a video takes longest and gains nothing, so a few samples are tried first. */
function isCompressible(block: Uint8Array): boolean {
  if (block.length < SAMPLE_BYTES * 16) return true;
  const samples = Buffer.concat([0, 1, 2, 3].map((quarter) => {
    const start = (block.length >> 2) * quarter;
    return block.subarray(start, start + SAMPLE_BYTES);
  }));
  return deflateRawSync(samples, { level: 2 }).length < samples.length * 0.98;
}

function localHeader(entry: Packed): Uint8Array {
  const wide = entry.isLarge ? [entry.size, entry.packedSize] : [];
  const { common, extra } = describe(entry, wide);
  return Buffer.concat([fields([4, 0x04034b50], ...common), entry.name, extra]);
}

function directoryRecord(entry: Packed, attributes: number): Uint8Array {
  const { isLarge, size, packedSize, offset, name } = entry;
  const wide = isLarge || offset >= MAX_32 ? [size, packedSize, offset] : [];
  const { common, extra } = describe(entry, wide);
  const start = fields([4, 0x02014b50], [2, MADE_ON_UNIX | 45], ...common);
  const end = fields([2, 0], [2, 0], [2, 0], [4, attributes], [4, wide.length ? MAX_32 : offset]);
  return Buffer.concat([start, end, name, extra]);
}

/** What both of an entry's headers say. `wide` are the values that go in its ZIP64 field. */
function describe(entry: Packed, wide: number[]): { common: Field[]; extra: Uint8Array } {
  const isWide = wide.length > 0;
  const seconds = Math.floor(entry.modified / 1000);
  const zip64: Field[] = [[2, 1], [2, wide.length * 8], ...wide.map((value): Field => [8, value])];
  const exactTime: Field[] = [[2, 0x5455], [2, 5], [1, 1], [4, seconds]];
  const extra = fields(
    ...isWide ? zip64 : [],
    ...seconds > 0 && seconds < 2 ** 31 ? exactTime : [],
  );
  const common: Field[] = [
    [2, isWide ? 45 : 20],
    [2, entry.flags],
    [2, entry.method],
    [4, dosTime(entry.modified)],
    [4, entry.checksum],
    [4, isWide ? MAX_32 : entry.packedSize],
    [4, isWide ? MAX_32 : entry.size],
    [2, entry.name.length],
    [2, extra.length],
  ];
  return { common, extra };
}

/** Local time, in steps of two seconds, from 1980 to 2107. */
function dosTime(milliseconds: number): number {
  const [first, last] = [new Date(1980, 0, 1), new Date(2107, 11, 31)];
  const at = new Date(Math.min(Math.max(milliseconds, first.getTime()), last.getTime()));
  const date = (at.getFullYear() - 1980) << 9 | (at.getMonth() + 1) << 5 | at.getDate();
  return date * 0x10000 + (at.getHours() << 11 | at.getMinutes() << 5 | at.getSeconds() >> 1);
}

function fields(...list: Field[]): Uint8Array {
  const bytes = Buffer.alloc(list.reduce((sum, [width]) => sum + width, 0));
  let at = 0;
  for (const [width, value] of list) {
    at = width === 8
      ? bytes.writeBigUInt64LE(BigInt(value), at)
      : bytes.writeUIntLE(value, at, width);
  }
  return bytes;
}
