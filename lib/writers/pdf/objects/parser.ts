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
import { Dictionary, Link, type Text, type Value } from "./values.ts";

/** Enough for an object's header, or for the keywords around a stream. */
const KEYWORD_BYTES = 64;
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

/** It throws at anything that is not as the format has it. */
export class Parser {
  readonly bytes: Buffer;
  #parser: StoppingAtStreams;

  /** `load` gives the object with a number. */
  constructor(bytes: Uint8Array, private load: (number: number) => Value) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#parser = StoppingAtStreams.over(bytes);
  }

  valueAt(offset: number): Value {
    return this.#convert(this.#parser.parseAt(offset)[0]);
  }

  /** What follows a header such as `12 0 obj`, with its stream if it has one. */
  objectAt(offset: number, number?: number): Value {
    const header = this.#match(HEADER, offset);
    if (!header || (number !== undefined && Number(header[1]) !== number)) {
      throw new Error(`Object ${number} is not where the index says`);
    }
    const [object, end] = this.#parser.parseAt(offset + header[0].length);
    const value = this.#convert(object);
    if (value instanceof Dictionary) value.stream = this.#streamAt(end, value);
    return value;
  }

  #streamAt(offset: number, dictionary: Dictionary): Uint8Array | undefined {
    if (this.bytes[offset] !== "s".charCodeAt(0)) return undefined;
    const start = offset + (this.#match(STREAM_START, offset)?.[0].length ?? NaN);
    const end = start + (dictionary.number("Length") ?? NaN);
    if (!(end >= start) || !this.#match(STREAM_END, end)) throw new Error("A wrong length");
    return this.bytes.subarray(start, end);
  }

  #match(pattern: RegExp, offset: number): RegExpExecArray | null {
    return pattern.exec(this.bytes.toString("latin1", offset, offset + KEYWORD_BYTES));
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
