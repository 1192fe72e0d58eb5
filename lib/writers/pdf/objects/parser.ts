/** pdf-lib's parser, aimed at one object at a time. */
import {
  PDFArray,
  PDFBool,
  PDFContext,
  PDFDict,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFObjectParser,
  PDFRef,
} from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import { memorySource, sliceOf, type Source } from "../../../fs/source.ts";
import { Dictionary, Link, type Text, type Value } from "./values.ts";

/** Enough for an object's header, or for the keywords around a stream. */
const KEYWORD_BYTES = 64;
const FIRST_WINDOW_BYTES = 2048;
const MAX_WINDOW_BYTES = 50_000_000;
const SEARCH_BYTES = 1_000_000;
const HEADER = /^[\s\0]*(\d+)\s+\d+\s*obj/;
const STREAM_START = /^stream *(\r\n|\n|\r)/;
const STREAM_END = /^[\s\0]*endstream/;

/** The library's objects want one, and nothing is ever put in it. */
export const CONTEXT: PDFContext = PDFContext.create();

/** The library's own would look for a stream's end by its keyword, which the data may hold too. */
class StoppingAtStreams extends PDFObjectParser {
  static over(bytes: Uint8Array): StoppingAtStreams {
    const plain = PDFObjectParser.forBytes(bytes, CONTEXT) as StoppingAtStreams;
    return new StoppingAtStreams(plain.bytes, CONTEXT);
  }

  parseAt(offset: number): [object: PDFObject, end: number] {
    this.bytes.moveTo(offset);
    const object = this.parseObject();
    this.skipWhitespaceAndComments();
    return [object, this.bytes.offset()];
  }

  protected override parseDictOrStream(): PDFDict {
    return this.parseDict();
  }
}

/** A stretch of the file that is in memory. */
interface Window {
  start: number;
  end: number;
  parser: StoppingAtStreams;
}

/** It throws at anything that is not as the format has it. */
export class Parser {
  readonly source: Source;
  #isInMemory: boolean;
  #window?: Window;

  /** `load` gives the object with a number. */
  constructor(file: Uint8Array | Source, private load: (number: number) => Value) {
    this.#isInMemory = file instanceof Uint8Array;
    this.source = file instanceof Uint8Array ? memorySource("", file) : file;
  }

  valueAt(offset: number): Value {
    return this.readValue(offset)[0];
  }

  /** A value, and where the next thing starts. */
  readValue(offset: number): [value: Value, end: number] {
    const [object, end] = this.#parseAt(offset);
    return [this.#convert(object), end];
  }

  /** What follows a header such as `12 0 obj`, with its stream if it has one. */
  objectAt(offset: number, number?: number): Value {
    const header = HEADER.exec(this.textAt(offset));
    if (!header || (number !== undefined && Number(header[1]) !== number)) {
      throw new Error(`Object ${number} is not where the index says`);
    }
    const [object, end] = this.#parseAt(offset + header[0].length);
    const value = this.#convert(object);
    if (value instanceof Dictionary) value.stream = this.#streamAt(end, value);
    return value;
  }

  textAt(offset: number, length = KEYWORD_BYTES): string {
    return asBuffer(this.source.read(offset, length)).toString("latin1");
  }

  /** Where a keyword first comes, or -1. */
  indexOf(keyword: string, from = 0): number {
    for (let start = from; start < this.source.size; start += SEARCH_BYTES) {
      const at = asBuffer(this.source.read(start, SEARCH_BYTES + keyword.length)).indexOf(keyword);
      if (at >= 0) return start + at;
    }
    return -1;
  }

  /** An object's length shows only once it is parsed, so the window grows until it holds it all. */
  #parseAt(offset: number): [object: PDFObject, end: number] {
    for (let length = FIRST_WINDOW_BYTES;; length *= 8) {
      const { start, end, parser } = this.#windowOver(offset, length);
      const isLast = end === this.source.size || length > MAX_WINDOW_BYTES;
      try {
        const [object, after] = parser.parseAt(offset - start);
        if (isLast || start + after + KEYWORD_BYTES < end) return [object, start + after];
      } catch (error) {
        if (isLast) throw error;
      }
    }
  }

  #windowOver(offset: number, length: number): Window {
    if (this.#isInMemory && this.#window) return this.#window;
    const start = this.#isInMemory ? 0 : offset;
    const bytes = this.source.read(start, this.#isInMemory ? this.source.size : length);
    this.#window = { start, end: start + bytes.length, parser: StoppingAtStreams.over(bytes) };
    return this.#window;
  }

  #streamAt(offset: number, dictionary: Dictionary): Uint8Array | Source | undefined {
    if (this.source.read(offset, 1)[0] !== "s".charCodeAt(0)) return undefined;
    const start = offset + (STREAM_START.exec(this.textAt(offset))?.[0].length ?? NaN);
    const length = dictionary.number("Length") ?? NaN;
    const isWhole = start + length >= start && STREAM_END.test(this.textAt(start + length));
    if (!isWhole) throw new Error("A wrong length");
    return this.#isInMemory ? this.source.read(start, length) : sliceOf(this.source, start, length);
  }

  #convert(object: PDFObject): Value {
    if (object instanceof PDFName) return object.asString();
    if (object instanceof PDFNumber) return object.asNumber();
    if (object instanceof PDFRef) return new Link(object.objectNumber, this.load);
    if (object instanceof PDFArray) return object.asArray().map((item) => this.#convert(item));
    if (object instanceof PDFBool) return object.asBoolean();
    if (!(object instanceof PDFDict)) return "asBytes" in object ? object as Text : null;
    const entries = new Map<string, Value>();
    for (const [key, value] of object.entries()) {
      entries.set(key.asString().slice(1), this.#convert(value));
    }
    return new Dictionary(entries);
  }
}

/** A name from a page's commands, spelled as the keys of a dictionary are. */
export function spellKey(written: string): string {
  if (/^[\w.+-]*$/.test(written)) return written;
  const inCapitals = written.replace(/#[\da-f]{2}/gi, (escape) => escape.toUpperCase());
  return PDFName.of(inCapitals).asString().slice(1);
}

/** The same bytes, not copied. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
