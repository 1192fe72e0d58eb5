/** How far each code of a font moves the pen. */
import { Encodings, Font, FontNames } from "@cantoo/pdf-lib/standard-fonts";
import { type Dictionary, resolve } from "../objects/values.ts";

export interface Widths {
  /** The bytes of a code. The rare fonts whose codes vary in length are measured wrongly. */
  codeBytes: number;
  /** In thousandths of the font's size. */
  measure(code: number): number;
}

const MAX_CODE = 0xffff;
const known = new WeakMap<Dictionary, Widths>();

export function findWidths(font: Dictionary): Widths {
  const [inner] = font.dictionaries("DescendantFonts");
  const holder = inner ?? font;
  if (!known.has(holder)) known.set(holder, inner ? readComposite(inner) : readSimple(font));
  return known.get(holder)!;
}

function readSimple(font: Dictionary): Widths {
  if (!font.has("Widths")) return readStandard(font);
  const widths = font.numbers("Widths");
  const first = font.number("FirstChar") ?? 0;
  const missing = font.dictionary("FontDescriptor")?.number("MissingWidth") ?? 0;
  const scale = (font.numbers("FontMatrix")[0] ?? 0.001) * 1000;
  return { codeBytes: 1, measure: (code) => (widths[code - first] ?? missing) * scale };
}

/** Its list has a first code and the widths from there on, or two codes and one width for all. */
function readComposite(inner: Dictionary): Widths {
  const list = inner.list("W");
  const widths = new Map<number, number>();
  for (let at = 0; at + 1 < list.length;) {
    const first = Number(list[at++]);
    const second = list[at++];
    if (Array.isArray(second)) {
      second.forEach((width, index) => widths.set(first + index, Number(resolve(width))));
      continue;
    }
    const width = Number(list[at++]);
    for (let code = first; code <= Math.min(Number(second), MAX_CODE); code++) {
      widths.set(code, width);
    }
  }
  const usual = inner.number("DW") ?? 1000;
  return { codeBytes: 2, measure: (code) => widths.get(code) ?? usual };
}

/** Every viewer knows these fonts, so a file need not say how wide their letters are. */
function readStandard(font: Dictionary): Widths {
  const metrics = Font.load(chooseStandard(font.name("BaseFont") ?? ""));
  const names = new Map(Encodings.WinAnsi.supportedCodePoints.map((point) => {
    const { code, name } = Encodings.WinAnsi.encodeUnicodeCodePoint(point);
    return [code, name];
  }));
  let code = 0;
  for (const entry of font.dictionary("Encoding")?.list("Differences") ?? []) {
    if (typeof entry === "number") code = entry;
    else names.set(code++, String(entry).slice(1));
  }
  return { codeBytes: 1, measure: (code) => metrics.getWidthOfGlyph(names.get(code) ?? "") || 0 };
}

function chooseStandard(name: string): FontNames {
  const isBold = /bold/i.test(name);
  if (/courier/i.test(name)) return FontNames.Courier;
  if (!/times/i.test(name)) return isBold ? FontNames.HelveticaBold : FontNames.Helvetica;
  if (/italic/i.test(name)) {
    return isBold ? FontNames.TimesRomanBoldItalic : FontNames.TimesRomanItalic;
  }
  return isBold ? FontNames.TimesRomanBold : FontNames.TimesRoman;
}
