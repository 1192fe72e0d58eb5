/** Undoes the general filters of a stream. A picture's own codec is left alone. */
import { decodePDFRawStream, PDFRawStream } from "@cantoo/pdf-lib";
import { Buffer } from "node:buffer";
import { constants, deflateSync, inflateRawSync } from "node:zlib";
import { MAX_PARSER_BYTES } from "../../../parsing/limits.ts";
import { asBuffer, CONTEXT } from "./parser.ts";
import { Dictionary, type Entries, type Value } from "./values.ts";

const ZLIB_HEADER_BYTES = 2;
const PNG_NONE = 0;
const PNG_UP = 2;

/** A stream's bytes after its first `count` filters, or all. It throws if it is damaged. */
export function decodeStream(stream: Dictionary, count = Infinity): Uint8Array {
  const settings = stream.list("DecodeParms");
  let bytes = stream.stream ?? new Uint8Array();
  for (const [index, filter] of stream.list("Filter").slice(0, count).entries()) {
    const own = settings[index] instanceof Dictionary ? settings[index] : new Dictionary();
    bytes = undoPrediction(undoFilter(bytes, filter, own), own);
  }
  return bytes;
}

/** The commands of a page or a form, a character for each byte. */
export function readCommands(stream: Dictionary): string {
  return asBuffer(decodeStream(stream)).toString("latin1");
}

/** A new stream, compressed. A text has a character for each byte. */
export function makeStream(content: string | Uint8Array, entries: Entries = {}): Dictionary {
  const bytes = typeof content === "string" ? Buffer.from(content, "latin1") : content;
  return Dictionary.of({ ...entries, Filter: "/FlateDecode" }, deflateSync(bytes));
}

/** Gives a stream other content, and keeps what else it says of itself. */
export function replaceContent(stream: Dictionary, content: string | Uint8Array): void {
  stream.set({ Filter: "/FlateDecode", DecodeParms: undefined, DL: undefined });
  stream.stream = makeStream(content).stream;
}

function undoFilter(bytes: Uint8Array, filter: Value, settings: Dictionary): Uint8Array {
  if (filter === "/FlateDecode") {
    // Like a viewer, it takes no notice of the checksum or of a missing end.
    const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_PARSER_BYTES };
    return inflateRawSync(bytes.subarray(ZLIB_HEADER_BYTES), options);
  }
  const DecodeParms = { EarlyChange: settings.number("EarlyChange") ?? 1 };
  const about = CONTEXT.obj({ Filter: String(filter).slice(1), DecodeParms });
  return decodePDFRawStream(PDFRawStream.of(about, bytes)).decode();
}

/** Outside pictures, programs only ever predict a row from the one above. */
function undoPrediction(bytes: Uint8Array, settings: Dictionary): Uint8Array {
  if ((settings.number("Predictor") ?? 1) === 1) return bytes;
  const width = settings.number("Columns") ?? 1;
  const rows = Math.floor(bytes.length / (width + 1));
  const plain = new Uint8Array(rows * width);
  for (let row = 0, from = 0, to = 0; row < rows; row++) {
    const method = bytes[from++];
    if (method !== PNG_NONE && method !== PNG_UP) throw new Error("An unusual predictor");
    for (let column = 0; column < width; column++, to++) {
      const above = method === PNG_UP && row > 0 ? plain[to - width]! : 0;
      plain[to] = bytes[from++]! + above;
    }
  }
  return plain;
}
