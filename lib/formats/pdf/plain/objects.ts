/** The objects of a sound, unencrypted PDF, found through its cross-reference sections. */
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { type Dictionary, isKeyword, Lexer, NotPlain, Reference, type Value } from "./syntax.ts";

const MAX_STREAM_BYTES = 8_000_000;
/** Of all its streams together, against a small file that unpacks without end. */
const MAX_UNPACKED_BYTES = 200_000_000;
const PNG_UP = 2;

/** An offset in the file, the number of the object stream that holds it, or freed. */
type Entry = { offset: number } | { inStream: number } | undefined;

export class Objects {
  readonly trailer: Dictionary;
  #text: string;
  #entries = new Map<number, Entry>();
  #loaded = new Map<number, Value | undefined>();
  #streamStarts = new WeakMap<Dictionary, number>();
  #objectStreams = new Map<number, { text: string; offsets: Map<number, number> }>();
  #unpacked = 0;

  constructor(private bytes: Buffer) {
    this.#text = bytes.toString("latin1");
    const [, start] = /startxref\s+(\d+)\s+%%EOF\s*$/.exec(this.#text.slice(-100)) ?? [];
    if (!start || !this.#text.startsWith("%PDF-")) throw new NotPlain();
    this.trailer = this.#readSection(Number(start));
    const seen = new Set<Value | undefined>();
    for (let at = this.trailer.get("Prev"); at !== undefined;) {
      if (typeof at !== "number" || seen.has(at)) throw new NotPlain();
      seen.add(at);
      at = this.#readSection(at).get("Prev");
    }
    if (this.trailer.has("Encrypt")) throw new NotPlain();
  }

  /** A value, or what it refers to. */
  resolve(value: Value | undefined): Value | undefined {
    if (!(value instanceof Reference)) return value;
    const { number } = value;
    if (!this.#loaded.has(number)) {
      // An object that needs itself finds nothing.
      this.#loaded.set(number, undefined);
      this.#loaded.set(number, this.#load(number));
    }
    return this.#loaded.get(number);
  }

  get(dictionary: Dictionary | undefined, key: string): Value | undefined {
    return this.resolve(dictionary?.get(key));
  }

  dictionary(dictionary: Dictionary | undefined, key: string): Dictionary | undefined {
    const value = this.get(dictionary, key);
    return value instanceof Map ? value : undefined;
  }

  /** An array's values, resolved. A single value counts as an array of one. */
  list(dictionary: Dictionary | undefined, key: string): (Value | undefined)[] {
    const value = this.get(dictionary, key) ?? [];
    return Array.isArray(value) ? value.map((each) => this.resolve(each)) : [value];
  }

  number(dictionary: Dictionary | undefined, key: string): number | undefined {
    const value = this.get(dictionary, key);
    return typeof value === "number" ? value : undefined;
  }

  /** A stream's data, with each byte as one character. */
  textOf(stream: Value | undefined): string {
    return this.#dataOf(stream).toString("latin1");
  }

  #dataOf(stream: Value | undefined): Buffer {
    const start = stream instanceof Map ? this.#streamStarts.get(stream) : undefined;
    if (!(stream instanceof Map) || start === undefined) throw new NotPlain();
    const end = start + (this.number(stream, "Length") ?? NaN);
    if (!/^\s*endstream/.test(this.#text.slice(end, end + 20))) throw new NotPlain();
    const filters = this.list(stream, "Filter").join();
    if (filters !== "" && filters !== "FlateDecode") throw new NotPlain();
    const stored = this.bytes.subarray(start, end);
    const data = filters ? inflateSync(stored, { maxOutputLength: MAX_STREAM_BYTES }) : stored;
    this.#unpacked += data.length;
    if (data.length > MAX_STREAM_BYTES || this.#unpacked > MAX_UNPACKED_BYTES) throw new NotPlain();
    const [parameters] = this.list(stream, "DecodeParms");
    if (!(parameters instanceof Map) || (this.number(parameters, "Predictor") ?? 1) === 1) {
      return data;
    }
    return unpredicted(data, this.number(parameters, "Columns") ?? 1);
  }

  #load(number: number): Value | undefined {
    const entry = this.#entries.get(number);
    if (!entry) throw new NotPlain();
    if ("offset" in entry) return this.#objectAt(entry.offset, number);
    const { text, offsets } = this.#objectStream(entry.inStream);
    if (!offsets.has(number)) throw new NotPlain();
    return new Lexer(text, offsets.get(number)).next();
  }

  #objectAt(offset: number, number?: number): Value | undefined {
    const lexer = new Lexer(this.#text, offset);
    const found = lexer.next();
    lexer.next();
    if (!isKeyword(lexer.next(), "obj") || (number ?? found) !== found) throw new NotPlain();
    const value = lexer.next();
    const after = lexer.next();
    if (value instanceof Map && isKeyword(after, "stream")) {
      this.#streamStarts.set(value, lexer.at + (this.#text.startsWith("\r\n", lexer.at) ? 2 : 1));
    } else if (!isKeyword(after, "endobj")) {
      throw new NotPlain();
    }
    return value;
  }

  #objectStream(number: number): { text: string; offsets: Map<number, number> } {
    const known = this.#objectStreams.get(number);
    if (known) return known;
    const stream = this.resolve(new Reference(number)) as Dictionary;
    const text = this.textOf(stream);
    const first = this.number(stream, "First") ?? 0;
    const head = new Lexer(text.slice(0, first));
    const offsets = new Map<number, number>();
    for (let inner = head.next(); typeof inner === "number"; inner = head.next()) {
      offsets.set(inner, first + (head.next() as number));
    }
    this.#objectStreams.set(number, { text, offsets });
    return { text, offsets };
  }

  /** Gives the section's trailer. Later sections are read first, and their entries stand. */
  #readSection(offset: number): Dictionary {
    const lexer = new Lexer(this.#text, offset);
    if (!isKeyword(lexer.next(), "xref")) return this.#readStreamSection(offset);
    for (let first = lexer.next(); typeof first === "number"; first = lexer.next()) {
      const end = first + (lexer.next() as number);
      for (let number = first; number < end; number++) {
        const offset = lexer.next();
        lexer.next();
        if (typeof offset !== "number") throw new NotPlain();
        // A freed entry may be in the stream that Word writes beside its table.
        if (isKeyword(lexer.next(), "n")) this.#add(number, { offset });
      }
    }
    const trailer = lexer.next();
    if (!(trailer instanceof Map)) throw new NotPlain();
    const beside = trailer.get("XRefStm");
    if (typeof beside === "number") this.#readStreamSection(beside);
    return trailer;
  }

  #readStreamSection(offset: number): Dictionary {
    const stream = this.#objectAt(offset) as Dictionary;
    const data = this.#dataOf(stream);
    const [typeBytes = 0, valueBytes = 0, restBytes = 0] = this.list(stream, "W") as number[];
    const ranges = this.list(stream, "Index") as number[];
    if (ranges.length === 0) ranges.push(0, this.number(stream, "Size") ?? 0);
    let at = 0;
    for (let range = 0; range < ranges.length; range += 2) {
      const first = ranges[range]!;
      for (let number = first; number < first + ranges[range + 1]!; number++) {
        const type = typeBytes === 0 ? 1 : data.readUIntBE(at, typeBytes);
        const value = data.readUIntBE(at + typeBytes, valueBytes);
        this.#add(number, [undefined, { offset: value }, { inStream: value }][type]);
        at += typeBytes + valueBytes + restBytes;
      }
    }
    return stream;
  }

  #add(number: number, entry: Entry): void {
    if (!this.#entries.has(number)) this.#entries.set(number, entry);
  }
}

/** Undoes the one PNG filter that cross-reference streams use. */
function unpredicted(data: Buffer, columns: number): Buffer {
  if (!(columns >= 1)) throw new NotPlain();
  const rows = Math.floor(data.length / (columns + 1));
  const plain = Buffer.alloc(rows * columns);
  for (let row = 0; row < rows; row++) {
    const filter = data[row * (columns + 1)];
    if (filter !== 0 && filter !== PNG_UP) throw new NotPlain();
    for (let at = row * columns; at < (row + 1) * columns; at++) {
      const above = filter === PNG_UP && row > 0 ? plain[at - columns]! : 0;
      plain[at] = data[at + row + 1]! + above;
    }
  }
  return plain;
}
