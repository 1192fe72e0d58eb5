/** Reads a ZIP from its end, so that listing a huge archive costs no more than a small one. */
import { inflateRawSync } from "node:zlib";
import { formatSize } from "../../base/words.ts";
import type { Source } from "../../fs/source.ts";
import { decode, encodingOf } from "../../text/decode.ts";
import { bytesOf, MAX_EXPANSION_BYTES } from "../limits.ts";
import { corrupt, locked, tooLarge, truncated } from "../problem.ts";

const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const MAX_DIRECTORY_BYTES = 64_000_000;
/** Bytes 128 and up in code page 850, in which Windows names entries in Western Europe. */
const OEM_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐" +
  "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0";

export interface ZipEntry {
  size: number;
  packedSize: number;
  offset: number;
  isDeflated: boolean;
  isEncrypted: boolean;
}

export class Zip {
  readonly entries = new Map<string, ZipEntry>();

  constructor(private source: Source) {
    const directory = this.#directory();
    for (let at = 0; at < directory.byteLength;) {
      if (directory.getUint32(at, true) !== DIRECTORY_ENTRY) throw corrupt();
      const short = (offset: number): number => directory.getUint16(at + offset, true);
      const extra = at + 46 + short(28);
      const wide = wideValues(directory, extra, extra + short(30));
      const long = (offset: number): number => {
        const value = directory.getUint32(at + offset, true);
        return value === IN_ZIP64 ? wide.shift() ?? value : value;
      };
      this.entries.set(entryName(new Uint8Array(directory.buffer, at + 46, short(28))), {
        size: long(24),
        packedSize: long(20),
        offset: long(42),
        isDeflated: short(10) !== 0,
        isEncrypted: (short(8) & 1) === 1,
      });
      at = extra + short(30) + short(32);
    }
  }

  /** The media type that OpenDocument and EPUB files state in a part of its own. */
  get declaredType(): string {
    const entry = this.entries.get("mimetype");
    return entry && entry.size < 200 && !entry.isEncrypted ? this.text("mimetype") : "";
  }

  /** A part's text, or none if there is no such part. */
  text(name: string): string {
    const entry = this.entries.get(name);
    return entry ? decode(this.#unpack(entry)) : "";
  }

  /** Refuses a document whose parts say that they would unpack past the limit. */
  checkExpansion(): void {
    const size = this.entries.values().reduce((sum, entry) => sum + entry.size, 0);
    if (size - this.source.size <= MAX_EXPANSION_BYTES) return;
    throw tooLarge(`${formatSize(MAX_EXPANSION_BYTES)} when unpacked`);
  }

  /** The whole file for another parser, once every part is known to be the size that it says. */
  checkedBytes(): Uint8Array {
    this.checkExpansion();
    const bytes = bytesOf(this.source);
    for (const entry of this.entries.values()) if (entry.isDeflated) this.#unpack(entry);
    return bytes;
  }

  #unpack({ offset, packedSize, size, isDeflated, isEncrypted }: ZipEntry): Uint8Array {
    if (isEncrypted) throw locked();
    const header = this.#view(offset, 30);
    const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = this.source.read(start, packedSize);
    return isDeflated && packedSize > 0
      ? inflateRawSync(packed, { maxOutputLength: size || 1 })
      : packed;
  }

  #directory(): DataView {
    const tail = this.#view(Math.max(0, this.source.size - 66_000), 66_000);
    let end = tail.byteLength - 22;
    while (end >= 0 && tail.getUint32(end, true) !== END_RECORD) end--;
    if (end < 0) throw truncated();
    let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
    if (end >= 20 && tail.getUint32(end - 20, true) === ZIP64_LOCATOR) {
      const record = this.#view(uint64(tail, end - 12), 56);
      [size, offset] = [uint64(record, 40), uint64(record, 48)];
    }
    if (size > MAX_DIRECTORY_BYTES) throw tooLarge(`${formatSize(MAX_DIRECTORY_BYTES)} of names`);
    return this.#view(offset, size);
  }

  #view(position: number, length: number): DataView {
    const bytes = this.source.read(position, length);
    return new DataView(bytes.buffer, 0, bytes.length);
  }
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

/** The sizes and offset that did not fit in 32 bits, from an entry's extra fields. */
function wideValues(view: DataView, at: number, end: number): number[] {
  for (; at + 4 <= end; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    const length = view.getUint16(at + 2, true) >> 3;
    return Array.from({ length }, (_, index) => uint64(view, at + 4 + index * 8));
  }
  return [];
}

function entryName(bytes: Uint8Array): string {
  if (encodingOf(bytes) === "utf-8") return decode(bytes, "utf-8");
  return Array.from(bytes, (byte) => OEM_LETTERS[byte - 128] ?? String.fromCharCode(byte)).join("");
}
