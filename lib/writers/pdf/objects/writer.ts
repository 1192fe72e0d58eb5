/** Writes a PDF from start to end, an object at a time, so that it is never held in memory. */
import { PDFNumber } from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import { release } from "../../../base/memory.ts";
import type { Write } from "../../write.ts";
import { type Lock, makeLock } from "./lock.ts";
import { makeStream } from "./streams.ts";
import { Dictionary, isText, Link, Slot, type Value } from "./values.ts";

/** The second line tells programs that the file is not text. */
const HEADER = "%PDF-1.7\n%\xe2\xe3\xcf\xd3\n";
const BLOCK_BYTES = 1024 * 1024;
const BUNDLE_OBJECTS = 500;

export interface WriterOptions {
  /** Objects other than streams are compressed in bundles, which can make a form a third the size. */
  isCompact?: boolean;
  /** It is locked with AES-256, unless this is empty. */
  password?: string;
}

/** An offset in the file, or a place in a bundle. */
type Place = number | { bundle: Slot; index: number };

export class ObjectWriter {
  #places: Place[] = [];
  #block = Buffer.allocUnsafe(BLOCK_BYTES);
  #filled = 0;
  #position = 0;
  #isCompact: boolean;
  #bundled: { slot: Slot; spelled: string }[] = [];
  #lock?: Lock;

  constructor(private write: Write, { isCompact = false, password }: WriterOptions = {}) {
    this.#isCompact = isCompact;
    if (password) this.#lock = makeLock(password);
    this.#addText(HEADER);
  }

  /** A place that others can refer to. It must be filled before the end. */
  reserve(): Slot {
    return new Slot(this.#places.push(0));
  }

  fill(slot: Slot, value: Value): Slot {
    const isStream = value instanceof Dictionary && value.isStream;
    if (isStream || !this.#isCompact) return this.#addObject(slot, value, this.#lock?.encrypt);
    this.#bundled.push({ slot, spelled: spell(value) });
    if (this.#bundled.length === BUNDLE_OBJECTS) this.#addBundle();
    return slot;
  }

  add(value: Value): Slot {
    return this.fill(this.reserve(), value);
  }

  /** `info` has the title, the author and the like. */
  end(catalog: Dictionary | Slot, info?: Slot): void {
    const Root = catalog instanceof Slot ? catalog : this.add(catalog);
    if (this.#bundled.length > 0) this.#addBundle();
    const lock = this.#lock;
    const Encrypt = lock && this.#addObject(this.reserve(), lock.settings);
    const trailer = Dictionary.of({ Root, Info: info, Encrypt, ID: lock && [lock.id, lock.id] });
    const start = this.#position;
    if (this.#isCompact) this.#addIndexStream(trailer);
    else this.#addIndexTable(trailer);
    this.#addText(`startxref\n${start}\n%%EOF\n`);
    this.#flush();
    release(this.#block);
  }

  #addObject(slot: Slot, value: Value, encrypt?: Lock["encrypt"]): Slot {
    this.#places[slot.number - 1] = this.#position;
    if (value instanceof Dictionary && value.isStream) {
      const stream = encrypt ? encrypt(value.stream!) : value.stream!;
      const about = value.with({ Length: stream.length });
      this.#addText(`${slot.number} 0 obj\n${spell(about, encrypt)}\nstream\n`);
      this.#addBytes(stream);
      this.#addText("\nendstream\nendobj\n");
    } else {
      this.#addText(`${slot.number} 0 obj\n${spell(value, encrypt)}\nendobj\n`);
    }
    return slot;
  }

  #addBundle(): void {
    const members = this.#bundled.splice(0);
    const bundle = this.reserve();
    let header = "";
    let body = "";
    for (const [index, { slot, spelled }] of members.entries()) {
      this.#places[slot.number - 1] = { bundle, index };
      header += `${slot.number} ${body.length} `;
      body += `${spelled}\n`;
    }
    const about = { Type: "/ObjStm", N: members.length, First: header.length };
    this.fill(bundle, makeStream(header + body, about));
  }

  #addIndexTable(trailer: Dictionary): void {
    const Size = this.#places.length + 1;
    const lines = this.#places.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`);
    this.#addText(`xref\n0 ${Size}\n0000000000 65535 f \n${lines.join("")}`);
    this.#addText(`trailer\n${spell(trailer.with({ Size }))}\n`);
  }

  /** Each row is a type in one byte, a place in four, and an index in two. */
  #addIndexStream(trailer: Dictionary): void {
    const slot = this.reserve();
    this.#places[slot.number - 1] = this.#position;
    const Size = this.#places.length + 1;
    const rows = Buffer.alloc(Size * 7).fill(0xff, 5, 7);
    for (const [index, place] of this.#places.entries()) {
      const at = (index + 1) * 7;
      const isBundled = typeof place !== "number";
      rows[at] = isBundled ? 2 : 1;
      rows.writeUInt32BE(isBundled ? place.bundle.number : place, at + 1);
      rows.writeUInt16BE(isBundled ? place.index : 0, at + 5);
    }
    const about = { ...Object.fromEntries(trailer.entries), Type: "/XRef", Size, W: [1, 4, 2] };
    this.#addObject(slot, makeStream(rows, about));
  }

  #addText(text: string): void {
    if (this.#filled + text.length > BLOCK_BYTES) {
      return this.#addBytes(Buffer.from(text, "latin1"));
    }
    this.#filled += this.#block.write(text, this.#filled, "latin1");
    this.#position += text.length;
  }

  #addBytes(bytes: Uint8Array): void {
    this.#position += bytes.length;
    if (this.#filled + bytes.length > BLOCK_BYTES) this.#flush();
    if (bytes.length > BLOCK_BYTES) return this.write(bytes);
    this.#block.set(bytes, this.#filled);
    this.#filled += bytes.length;
  }

  #flush(): void {
    this.write(this.#block.subarray(0, this.#filled));
    this.#filled = 0;
  }
}

/** A value as a file has it. */
export function spell(value: Value, encrypt?: Lock["encrypt"]): string {
  if (typeof value === "number") return spellNumber(value);
  if (value instanceof Slot) return `${value.number} 0 R`;
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, encrypt)).join(" ")}]`;
  if (value instanceof Link) throw new Error("A reference into another file cannot be written");
  if (encrypt && isText(value)) return `<${Buffer.from(encrypt(value.asBytes())).toString("hex")}>`;
  if (!(value instanceof Dictionary)) return String(value);
  let spelled = "<<";
  for (const [key, entry] of value.entries) spelled += `/${key} ${spell(entry, encrypt)}`;
  return `${spelled}>>`;
}

/** The format has no exponents, and only a number with a point may be too large for an integer. */
function spellNumber(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const digits = PDFNumber.of(value).toString();
  return digits.includes(".") ? digits : `${digits}.0`;
}
