/** Writes a PDF from start to end, an object at a time, so that it is never held in memory. */
import { PDFNumber } from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import type { Write } from "../../write.ts";
import { Dictionary, Link, Slot, type Value } from "./values.ts";

/** The second line tells programs that the file is not text. */
const HEADER = "%PDF-1.7\n%\xe2\xe3\xcf\xd3\n";
const BLOCK_BYTES = 1024 * 1024;

export class ObjectWriter {
  #offsets: number[] = [];
  #block = Buffer.allocUnsafe(BLOCK_BYTES);
  #filled = 0;
  #position = 0;

  constructor(private write: Write) {
    this.#addText(HEADER);
  }

  /** A place that others can refer to. It must be filled before the end. */
  reserve(): Slot {
    return new Slot(this.#offsets.push(0));
  }

  fill(slot: Slot, value: Value): Slot {
    this.#offsets[slot.number - 1] = this.#position;
    if (value instanceof Dictionary && value.stream) {
      const about = value.with({ Length: value.stream.length });
      this.#addText(`${slot.number} 0 obj\n${spell(about)}\nstream\n`);
      this.#addBytes(value.stream);
      this.#addText("\nendstream\nendobj\n");
    } else {
      this.#addText(`${slot.number} 0 obj\n${spell(value)}\nendobj\n`);
    }
    return slot;
  }

  add(value: Value): Slot {
    return this.fill(this.reserve(), value);
  }

  end(catalog: Dictionary): void {
    const Root = this.add(catalog);
    const Size = this.#offsets.length + 1;
    const start = this.#position;
    const lines = this.#offsets.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`);
    this.#addText(`xref\n0 ${Size}\n0000000000 65535 f \n${lines.join("")}`);
    this.#addText(`trailer\n${spell(Dictionary.of({ Size, Root }))}\nstartxref\n${start}\n%%EOF\n`);
    this.#flush();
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

function spell(value: Value): string {
  if (typeof value === "number") return spellNumber(value);
  if (value instanceof Slot) return `${value.number} 0 R`;
  if (Array.isArray(value)) return `[${value.map(spell).join(" ")}]`;
  if (value instanceof Link) throw new Error("A reference into another file cannot be written");
  if (!(value instanceof Dictionary)) return String(value);
  let spelled = "<<";
  for (const [key, entry] of value.entries) spelled += `/${key} ${spell(entry)}`;
  return `${spelled}>>`;
}

/** The format has no exponents, and only a number with a point may be too large for an integer. */
function spellNumber(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const digits = PDFNumber.of(value).toString();
  return digits.includes(".") ? digits : `${digits}.0`;
}
