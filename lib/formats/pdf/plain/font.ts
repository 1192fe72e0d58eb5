/** What a font's codes say and how wide they are, where the file itself tells. */
import { decode } from "../../../text/decode.ts";
import { RIGHT_TO_LEFT } from "../words.ts";
import type { Objects } from "./objects.ts";
import type { StandardFonts } from "./standard_fonts.ts";
import { Bytes, type Dictionary, Keyword, Lexer, NotPlain, type Value } from "./syntax.ts";

const MAX_CODE = 0xffff;
/** What PDFium would turn round, drop or guess at. */
const DOUBTFUL = /^$|[\p{Cc}\p{Co}\p{Cs}\p{M}\u00ad\ufffd-\uffff]/u;
const WINDOWS_1252 = decode(Uint8Array.from({ length: 256 }, (_, code) => code), "windows-1252");

export interface Glyph {
  characters: string[];
  /** In font sizes. */
  width: number;
}

export class Font {
  readonly hasTwoByteCodes: boolean;
  /** From its descent to its ascent, in font sizes. */
  readonly height: number;
  #glyphs = new Map<number, Glyph>();
  #texts: Map<number, string>;
  #widthOf: (code: number) => number | undefined;
  #encoded: (code: number) => string | undefined = () => undefined;

  constructor(font: Dictionary, objects: Objects, standard: StandardFonts) {
    const type = objects.get(font, "Subtype");
    const toUnicode = objects.get(font, "ToUnicode");
    this.hasTwoByteCodes = type === "Type0";
    this.#texts = toUnicode ? readToUnicode(objects.textOf(toUnicode)) : new Map();
    const [inner = font] = objects.list(font, "DescendantFonts") as Dictionary[];
    const descriptor = objects.dictionary(inner, "FontDescriptor");
    const ascent = objects.number(descriptor, "Ascent") ?? 0;
    this.height = (ascent + Math.abs(objects.number(descriptor, "Descent") ?? 0)) / 1000;
    if (type === "Type0" && objects.get(font, "Encoding") === "Identity-H") {
      this.#widthOf = wideWidths(inner, objects);
    } else if (type === "Type1" || type === "TrueType") {
      const metrics = !font.has("Widths") && standard.metricsOf(objects.get(font, "BaseFont"));
      if (metrics) this.height = metrics.height;
      this.#encoded = encodingOf(font, objects);
      this.#widthOf = metrics
        ? (code) => metrics.widths.get(this.#encoded(code) ?? "")
        : narrowWidths(font, objects);
    } else {
      throw new NotPlain();
    }
    if (!(this.height > 0.5 && this.height < 2.5)) throw new NotPlain();
  }

  glyph(code: number): Glyph {
    const known = this.#glyphs.get(code);
    if (known) return known;
    const glyph = this.#make(code);
    this.#glyphs.set(code, glyph);
    return glyph;
  }

  #make(code: number): Glyph {
    const text = this.#texts.get(code) ?? this.#encoded(code) ?? "";
    const width = this.#widthOf(code);
    if (!width || DOUBTFUL.test(text) || RIGHT_TO_LEFT.test(text)) throw new NotPlain();
    const spelled = /[\ufb00-\ufb06]/.test(text) ? text.normalize("NFKC") : text;
    return { characters: Array.from(spelled), width: width / 1000 };
  }
}

/** Only Windows' encoding is taken on trust, and not for the codes that the font has changed. */
function encodingOf(font: Dictionary, objects: Objects): (code: number) => string | undefined {
  const encoding = objects.get(font, "Encoding");
  const own = encoding instanceof Map ? encoding : undefined;
  if ((own ? objects.get(own, "BaseEncoding") : encoding) !== "WinAnsiEncoding") {
    return () => undefined;
  }
  const changed = new Set<number>();
  let code = 0;
  for (const entry of objects.list(own, "Differences")) {
    if (typeof entry === "number") code = entry;
    else changed.add(code++);
  }
  return (code) => changed.has(code) ? undefined : WINDOWS_1252[code];
}

function narrowWidths(font: Dictionary, objects: Objects): (code: number) => number | undefined {
  const first = objects.number(font, "FirstChar") ?? 0;
  const widths = objects.list(font, "Widths") as number[];
  return (code) => widths[code - first];
}

/** `W` has `first [width ...]` and `first last width`. */
function wideWidths(font: Dictionary, objects: Objects): (code: number) => number | undefined {
  const entries = objects.list(font, "W");
  const usual = objects.number(font, "DW") ?? 1000;
  return (code) => {
    for (let at = 0; at < entries.length;) {
      const first = entries[at++] as number;
      const next = entries[at++];
      const width = Array.isArray(next) ? next[code - first] : entries[at++];
      const last = Array.isArray(next) ? first + next.length - 1 : next as number;
      if (code >= first && code <= last) return objects.resolve(width) as number;
    }
    return usual;
  };
}

function readToUnicode(cmap: string): Map<number, string> {
  const texts = new Map<number, string>();
  const lexer = new Lexer(cmap);
  let operands: Value[] = [];
  let room = MAX_CODE * 2;
  for (let value = lexer.next(); value !== undefined; value = lexer.next()) {
    if (!(value instanceof Keyword)) {
      operands.push(value);
      continue;
    }
    if (value.word === "usecmap") throw new NotPlain();
    const step = { endbfchar: 2, endbfrange: 3 }[value.word];
    for (let at = 0; step && at < operands.length; at += step) {
      const first = codeOf(operands[at]);
      const last = codeOf(operands[at + step - 2]);
      const target = operands[at + step - 1];
      room -= last - first + 1;
      if (room < 0 || last < first) throw new NotPlain();
      for (let code = first; code <= last; code++) {
        const isListed = Array.isArray(target);
        texts.set(code, isListed ? utf16(target[code - first], 0) : utf16(target, code - first));
      }
    }
    operands = [];
  }
  return texts;
}

function codeOf(value: Value | undefined): number {
  if (!(value instanceof Bytes) || value.text.length > 2) throw new NotPlain();
  return Array.from(value.text).reduce((code, byte) => code * 256 + byte.charCodeAt(0), 0);
}

/** Big-endian UTF-16, with `step` added to its last unit. */
function utf16(value: Value | undefined, step: number): string {
  if (!(value instanceof Bytes)) throw new NotPlain();
  const { text } = value;
  const units: number[] = [];
  for (let at = 0; at + 1 < text.length; at += 2) {
    const isLast = at + 3 >= text.length;
    units.push(text.charCodeAt(at) * 256 + text.charCodeAt(at + 1) + (isLast ? step : 0));
  }
  return String.fromCharCode(...units.slice(0, 16));
}
