/** What a PDF is made of, both as it is read and as it is written. */
import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import type { Source } from "../../../fs/source.ts";
import { decode } from "../../../text/decode.ts";

/** A JavaScript string is a name as the file spells it, with its slash: `/Form`. */
export type Value = null | boolean | number | string | Text | Value[] | Dictionary | Link | Slot;

export type Text = PDFString | PDFHexString;

/** By key, without its slash. An entry that is `undefined` is left out. */
export type Entries = Record<string, Value | undefined>;

/** A reference in a file that is being read. */
export class Link {
  constructor(readonly number: number, readonly load: (number: number) => Value) {}
}

/** The place of an object in the file that is being written. */
export class Slot {
  constructor(readonly number: number) {}
}

export function resolve(value: Value | undefined): Value {
  return value instanceof Link ? value.load(value.number) : value ?? null;
}

/** Its getters follow references, and give nothing for a value of another kind. */
export class Dictionary {
  /** It has a number of its own, so others may share it. */
  isShared = false;
  #stream?: Uint8Array | Source;

  constructor(readonly entries: Map<string, Value> = new Map()) {}

  static of(entries: Entries, stream?: Uint8Array): Dictionary {
    const made = new Dictionary().with(entries);
    made.stream = stream;
    return made;
  }

  /** A stream's bytes, still encoded. Those of a large file are read from it each time. */
  get stream(): Uint8Array | undefined {
    const stream = this.#stream;
    return stream && "read" in stream ? stream.read(0, stream.size) : stream;
  }

  set stream(bytes: Uint8Array | Source | undefined) {
    this.#stream = bytes;
  }

  get isStream(): boolean {
    return this.#stream !== undefined;
  }

  get streamSize(): number {
    const stream = this.#stream;
    return stream && "read" in stream ? stream.size : stream?.length ?? 0;
  }

  /** A copy with some entries changed. */
  with(changes: Entries): Dictionary {
    const copy = new Dictionary(new Map(this.entries));
    copy.#stream = this.#stream;
    return copy.set(changes);
  }

  /** Changes some entries, for all that refer to it. */
  set(changes: Entries): this {
    for (const [key, value] of Object.entries(changes)) {
      if (value === undefined) this.entries.delete(key);
      else this.entries.set(key, value);
    }
    return this;
  }

  /** Takes another's entries and stream in place of its own. */
  become(other: Dictionary): void {
    const entries = [...other.entries];
    this.entries.clear();
    for (const [key, value] of entries) this.entries.set(key, value);
    this.#stream = other.#stream;
  }

  has(key: string): boolean {
    return (this.entries.get(key) ?? null) !== null;
  }

  get(key: string): Value | undefined {
    return resolve(this.entries.get(key)) ?? undefined;
  }

  dictionary(key: string): Dictionary | undefined {
    const value = this.get(key);
    return value instanceof Dictionary ? value : undefined;
  }

  name(key: string): string | undefined {
    const value = this.get(key);
    return typeof value === "string" ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.get(key);
    return typeof value === "number" ? value : undefined;
  }

  text(key: string): string | undefined {
    const value = this.get(key);
    return isText(value) ? decodeText(value) : undefined;
  }

  /** A lone value counts as a list of one. */
  list(key: string): Value[] {
    const value = this.get(key) ?? [];
    return Array.isArray(value) ? value.map(resolve) : [value];
  }

  numbers(key: string): number[] {
    return this.list(key).filter((item) => typeof item === "number");
  }

  dictionaries(key: string): Dictionary[] {
    return this.list(key).filter((item) => item instanceof Dictionary);
  }

  /** The dictionaries among its values. */
  children(): Dictionary[] {
    return Array.from(this.entries.values(), resolve).filter((one) => one instanceof Dictionary);
  }
}

export function isText(value: Value | undefined): value is Text {
  return value instanceof PDFString || value instanceof PDFHexString;
}

export function decodeText(text: Text): string {
  const bytes = Buffer.from(text.asBytes());
  // The library does not know the UTF-8 that PDF 2.0 allows.
  const isUtf8 = bytes.toString("hex", 0, 3) === "efbbbf";
  return isUtf8 ? bytes.toString("utf8", 3) : text.decodeText();
}

/** What a name spells, without its slash and its escapes. */
export function decodeName(name: string): string {
  const escaped = name.replace(/^\//, "");
  const spelled = escaped.replace(
    /#([\da-f]{2})/gi,
    (_, hex) => String.fromCharCode(parseInt(hex, 16)),
  );
  return decode(Buffer.from(spelled, "latin1"));
}

export function encodeName(text: string): string {
  const spelled = Buffer.from(text).toString("latin1");
  return `/${
    spelled.replace(/[^\w.+-]/g, (byte) =>
      `#${Buffer.from(byte, "latin1").toString("hex").toUpperCase()}`)
  }`;
}

export function encodeText(text: string): Text {
  const isAscii = /^[ -~]*$/.test(text);
  return isAscii ? PDFString.of(text.replace(/[\\()]/g, "\\$&")) : PDFHexString.fromText(text);
}

/** The entries of a tree of names, such as a file's attachments. Values are left unresolved. */
export function listNameTree(top: Dictionary | undefined): [name: Text, value: Value][] {
  const found: [Text, Value][] = [];
  // A Set's iterator also visits what is added on the way, and a loop adds nothing.
  const nodes = new Set(top && [top]);
  for (const node of nodes) {
    for (const kid of node.dictionaries("Kids")) nodes.add(kid);
    const pairs = node.get("Names");
    for (let at = 0; Array.isArray(pairs) && at + 1 < pairs.length; at += 2) {
      const name = resolve(pairs[at]);
      if (isText(name)) found.push([name, pairs[at + 1]!]);
    }
  }
  return found;
}
