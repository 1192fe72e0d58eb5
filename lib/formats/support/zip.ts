/** A ZIP file: an archive, or the container of a document. */
import { type Entry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { isUtf8 } from "node:buffer";
import { crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import { formatSize } from "../../base/words.ts";
import { readBlocks, sliceOf, type Source } from "../../fs/source.ts";
import { MAX_EXPANSION_BYTES, MAX_MEMBERS, MAX_QUERIED_BYTES } from "../../parsing/limits.ts";
import {
  blameParts,
  corrupt,
  libraryProblem,
  locked,
  tooLarge,
  truncated,
} from "../../parsing/problem.ts";
import { decode } from "../../text/decode.ts";
import { byCodeUnit } from "../../text/fold.ts";
import type { Input, Opened } from "../input.ts";
import { Bytes } from "./bytes.ts";
import { through, verified, ZLIB_OPTIONS } from "./streams.ts";
import { decodeName, guessCodePage } from "./zip_names.ts";

const STORED = 0;
const DEFLATED = 8;
/** The top four bits of a Unix mode. */
const UNIX_LINK = 0xa;
/** Unix and macOS, as the system that made an entry. */
const UNIX_SYSTEMS = [3, 19];
/** Up to this size an entry is unpacked in one step, which is far quicker than a stream. */
const AT_ONCE_BYTES = 4_000_000;

/** What is kept of the library's entries, each of which takes 10 kB. */
export interface ZipEntry {
  name: string;
  size: number;
  packedSize: number;
  offset: number;
  method: number;
  checksum?: number;
  modified: number;
  isEncrypted: boolean;
  isLink: boolean;
  mode?: number;
  assumedEncoding?: string;
}

class SourceReader extends Reader<Source> {
  constructor(private source: Source) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(position: number, length: number): Promise<Uint8Array> {
    // A copy, since the library takes a block's buffer to begin where the block does.
    return Promise.resolve(new Uint8Array(this.source.read(position, length)));
  }
}

/** The library's own entries. */
export function listEntries(source: Source): AsyncGenerator<Entry, unknown> {
  const reader = new ZipReader(new SourceReader(source), { strictness: "tolerant", decodeText });
  return reader.getEntriesGenerator();
}

/** Reads a ZIP's directory, and nothing else. */
export async function openZip(input: Input): Promise<Zip> {
  const source = await input.source();
  const entries: ZipEntry[] = [];
  const oldNames = new Map<ZipEntry, Uint8Array>();
  try {
    for await (const entry of listEntries(source)) {
      if (entries.length === MAX_MEMBERS) throw tooLarge(`${MAX_MEMBERS} files inside it`);
      entries.push(essentialsOf(entry));
      if (isInCodePage(entry)) oldNames.set(entries.at(-1)!, entry.rawFilename.slice());
    }
  } catch (error) {
    const hasNoEnd = /^End of central|not recognized/.test((error as Error).message);
    throw blameParts(hasNoEnd ? truncated() : libraryProblem(error), input.name);
  }
  if (oldNames.size > 0) nameInCodePage(oldNames, input.nameEncoding);
  return new Zip(source, entries);
}

export class Zip {
  #byName?: Map<string, ZipEntry>;

  constructor(readonly source: Source, readonly entries: ZipEntry[]) {}

  /** The media type that OpenDocument and EPUB files state in a part of its own. */
  get declaredType(): string {
    const entry = this.entry("mimetype");
    return entry && entry.size < 200 && !entry.isEncrypted ? this.text("mimetype") : "";
  }

  /** Whether every entry is packed in one of the two usual ways. */
  get hasUsualMethods(): boolean {
    return this.entries.every(({ method }) => method === STORED || method === DEFLATED);
  }

  entry(name: string): ZipEntry | undefined {
    this.#byName ??= new Map(this.entries.map((entry) => [entry.name, entry]));
    return this.#byName.get(name);
  }

  /** The names that fit a pattern, with their numbers in order. */
  names(pattern: RegExp): string[] {
    const names = this.entries.map(({ name }) => name).filter((name) => pattern.test(name));
    return names.sort((a, b) => a.length - b.length || byCodeUnit(a, b));
  }

  /** A part's text, or none if there is no such part. */
  text(name: string): string {
    const entry = this.entry(name);
    return entry ? decode(this.unpack(entry)) : "";
  }

  /** Refuses a document whose parts say that they would unpack past the limit. */
  checkExpansion(most = MAX_EXPANSION_BYTES): void {
    const size = this.entries.reduce((sum, entry) => sum + entry.size, 0);
    if (size - this.source.size <= most) return;
    throw tooLarge(`${formatSize(most)} when unpacked`);
  }

  /** Like {@link checkExpansion}, and proves the sizes too, for a parser that would trust them. */
  checkSizes(): void {
    this.checkExpansion();
    for (const entry of this.entries) {
      if (entry.method !== STORED) this.unpack(entry);
    }
  }

  /** An entry in memory. The library's own streams take thirty times as long on a small one. */
  unpack(entry: ZipEntry): Uint8Array {
    const packed = this.#packed(entry).read(0, entry.packedSize);
    if (entry.method === STORED || entry.packedSize === 0) return packed;
    try {
      // One chunk for the whole, so that no second copy has to be joined from several.
      const chunkSize = Math.max(64, Math.min(entry.size + 1, MAX_QUERIED_BYTES));
      return inflateRawSync(packed, { maxOutputLength: entry.size || 1, chunkSize });
    } catch {
      throw corrupt();
    }
  }

  /** An entry of any size. */
  open(entry: ZipEntry): Opened {
    if (entry.size <= AT_ONCE_BYTES && entry.packedSize <= AT_ONCE_BYTES * 2) {
      const bytes = this.unpack(entry);
      if (entry.checksum !== undefined && crc32(bytes) !== entry.checksum) throw corrupt();
      return bytes;
    }
    const packed = this.#packed(entry);
    if (entry.method === STORED) return packed;
    const blocks = through(readBlocks(packed), createInflateRaw(ZLIB_OPTIONS));
    return verified(blocks, entry.size, entry.checksum);
  }

  #packed({ offset, packedSize, isEncrypted }: ZipEntry): Source {
    if (isEncrypted) throw locked();
    const header = new Bytes(this.source.read(offset, 30));
    const start = offset + 30 + header.short(26) + header.short(28);
    if (start + packedSize > this.source.size) throw corrupt();
    return sliceOf(this.source, start, packedSize);
  }
}

function essentialsOf(entry: Entry): ZipEntry {
  const isUnmarkedFolder = entry.directory && !entry.filename.endsWith("/");
  const hasMode = UNIX_SYSTEMS.includes(entry.versionMadeBy >> 8);
  return {
    name: isUnmarkedFolder ? `${entry.filename}/` : entry.filename,
    size: entry.uncompressedSize,
    packedSize: entry.compressedSize,
    offset: entry.offset,
    method: entry.compressionMethod,
    checksum: entry.crc32,
    modified: Number(entry.lastModDate),
    isEncrypted: entry.encrypted,
    isLink: entry.externalFileAttributes >>> 28 === UNIX_LINK,
    mode: hasMode && entry.externalFileAttributes >>> 16 || undefined,
  };
}

/** macOS writes UTF-8 without saying so, and Windows the code page of its console. */
function isInCodePage({ filenameUTF8, rawFilename }: Entry): boolean {
  return !filenameUTF8 && !isUtf8(rawFilename);
}

function nameInCodePage(names: Map<ZipEntry, Uint8Array>, given?: string): void {
  const codePage = given ?? guessCodePage([...names.values()]);
  for (const [entry, stored] of names) {
    const name = decodeName(stored, codePage, !given);
    entry.name = entry.name.endsWith("/") ? name.replace(/\/?$/, "/") : name;
    entry.assumedEncoding = given ? undefined : codePage;
  }
}

function decodeText(bytes: Uint8Array): string {
  return decode(bytes, "utf-8");
}
