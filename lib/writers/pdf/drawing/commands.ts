/** Splits a drawing into its commands. pdf-lib parses the operands. */
import { Buffer } from "node:buffer";
import { Parser } from "../objects/parser.ts";
import { Dictionary, type Value } from "../objects/values.ts";

/** Spaces and comments, then a number, the start of another operand, or an operator. */
const TOKEN = /(?:[\0\t\n\f\r ]+|%[^\r\n]*)*(?:([-+.\d]+)|([/(<[])|([^\0\t\n\f\r /(<[%]+)|$)/y;
/** A picture's own bytes may spell EI too, but are not followed by text. */
const PICTURE_END = /[\0\t\n\f\r >]EI(?=[\t\n\r ][\t\n\r -~]{8}|[\t\n\r -~]{0,8}$)/g;
const KEYWORDS: Record<string, Value> = { true: true, false: false, null: null };

/** What a picture among the commands calls its entries and their values. */
const SHORT_KEYS: Record<string, string> = {
  BPC: "BitsPerComponent",
  CS: "ColorSpace",
  D: "Decode",
  DP: "DecodeParms",
  F: "Filter",
  H: "Height",
  I: "Interpolate",
  IM: "ImageMask",
  W: "Width",
};
const SHORT_NAMES: Record<string, string> = {
  "/G": "/DeviceGray",
  "/RGB": "/DeviceRGB",
  "/CMYK": "/DeviceCMYK",
  "/I": "/Indexed",
  "/AHx": "/ASCIIHexDecode",
  "/A85": "/ASCII85Decode",
  "/LZW": "/LZWDecode",
  "/Fl": "/FlateDecode",
  "/RL": "/RunLengthDecode",
  "/CCF": "/CCITTFaxDecode",
  "/DCT": "/DCTDecode",
};

export interface Command {
  operator: string;
  /** A picture that is among the commands is one, `BI`, with the picture as its operand. */
  operands: Value[];
  /** As it is written, without comments. */
  source: string;
}

/** `text` has a character for each byte. It throws at an operand that is damaged. */
export function* splitCommands(text: string): Generator<Command> {
  const parser = new Parser(Buffer.from(text, "latin1"), () => null);
  let operands: Value[] = [];
  let written: string[] = [];
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const [whole, number, opening, word] = TOKEN.exec(text)!;
    const start = at + whole.length - (number ?? opening ?? word ?? "").length;
    at += whole.length;
    if (number) operands.push(parseFloat(number) || 0);
    else if (opening) [operands[operands.length], at] = parser.readValue(start);
    else if (word && Object.hasOwn(KEYWORDS, word)) operands.push(KEYWORDS[word]!);
    else if (word === "ID") [operands, at] = readPicture(operands, text, at);
    written.push(text.slice(start, at));
    if (!word || word === "BI" || Object.hasOwn(KEYWORDS, word)) continue;
    yield { operator: word === "ID" ? "BI" : word, operands, source: written.join(" ") };
    operands = [];
    written = [];
  }
}

/** Gives it as any other picture is stored, and where its command ends. */
function readPicture(pairs: Value[], text: string, from: number): [Value[], end: number] {
  const picture = Dictionary.of({ Type: "/XObject", Subtype: "/Image" });
  for (let at = 0; at + 1 < pairs.length; at += 2) {
    const key = String(pairs[at]).slice(1);
    picture.entries.set(SHORT_KEYS[key] ?? key, spellOut(pairs[at + 1]!));
  }
  const bits = picture.number("Width")! * (picture.number("BitsPerComponent") ?? 1);
  const leastBytes = picture.has("Filter") ? 0 : Math.ceil(bits / 8) * picture.number("Height")!;
  PICTURE_END.lastIndex = from + (leastBytes || 0);
  const end = PICTURE_END.exec(text);
  if (!end) throw new Error("A picture has no end");
  picture.stream = Buffer.from(text.slice(from + 1, end.index + 1), "latin1");
  return [[picture], PICTURE_END.lastIndex];
}

function spellOut(value: Value): Value {
  if (Array.isArray(value)) return value.map(spellOut);
  return typeof value === "string" ? SHORT_NAMES[value] ?? value : value;
}
