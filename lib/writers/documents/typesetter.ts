/** pdfmake, and the fonts that it embeds. Its build for Node reads files that a Worker may not. */
import { Buffer } from "node:buffer";
import library from "pdfmake/build/pdfmake.js";
import { UserError } from "../../base/errors.ts";
import { listSome, quote } from "../../base/words.ts";
import type { Span } from "./blocks.ts";

/** Each is loaded by the first document that uses it. */
const FACES = {
  regular: () => import("dejavu-fonts-ttf/ttf/DejaVuSans.ttf", { with: { type: "bytes" } }),
  bold: () => import("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf", { with: { type: "bytes" } }),
  italic: () => import("dejavu-fonts-ttf/ttf/DejaVuSans-Oblique.ttf", { with: { type: "bytes" } }),
  both: () =>
    import("dejavu-fonts-ttf/ttf/DejaVuSans-BoldOblique.ttf", { with: { type: "bytes" } }),
  code: () => import("dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf", { with: { type: "bytes" } }),
};

export type Face = keyof typeof FACES;

/** A node of pdfmake's description of a document, or the whole of one. */
export type Content = Record<string, unknown>;

/** What is used of pdfmake. Its published types would bring in those of another Node. */
interface Pdfmake {
  addVirtualFileSystem(files: Record<string, { data: Uint8Array }>): void;
  addFonts(families: Record<string, { normal: string }>): void;
  setUrlAccessPolicy(isAllowed: () => boolean): void;
  createPdf(document: Content): { getStream(): Promise<Kit>; getBuffer(): Promise<Uint8Array> };
}

/** What is used of PDFKit's document and of its fonts. */
interface Kit {
  provideFont(family: Face): KitFont;
}

interface KitFont {
  font: { hasGlyphForCodePoint(code: number): boolean };
  widthOfString(text: string, size: number): number;
}

/** The font has some of these scripts, but pdfmake would set their words in the wrong order. */
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Nko}]/u;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
const EMOJI = /\p{RGI_Emoji}|\p{Extended_Pictographic}/gv;
const LETTERS_NAMED = 8;
const TAB_STOP = 8;
/** In a font's list of tables, a name is followed by a checksum and then by where its table is. */
const OFFSET_IN_ENTRY = 8;

const pdfmake: Pdfmake = library;
pdfmake.setUrlAccessPolicy(() => false);
const fonts = new Map<Face, KitFont>();

/** Loads the faces that some spans need. It refuses a letter that none of them has. */
export async function loadFaces(spans: Span[]): Promise<void> {
  for (const face of new Set<Face>(["regular", ...spans.map(chooseFace)])) {
    if (!fonts.has(face)) fonts.set(face, await loadFace(face));
  }
  const letters = new Set(spans.map(({ text }) => tidy(text)).join(""));
  const lacking = [...letters].filter((letter) =>
    RIGHT_TO_LEFT.test(letter) || !hasLetter("regular", letter)
  );
  if (lacking.length === 0) return;
  const named = lacking.map((letter) => {
    const code = letter.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    return `${quote(letter)} (U+${code})`;
  });
  throw new UserError(
    `a PDF's font cannot print ${listSome(named, LETTERS_NAMED)}. It has Latin, Greek and ` +
      "Cyrillic letters and common signs. Leave those out, or write a .docx",
  );
}

/** Puts a word in the place of each emoji that the font lacks. */
export async function labelEmoji(text: string): Promise<string> {
  await loadFaces([]);
  return text.replace(EMOJI, (emoji) => {
    const isPrintable = [...tidy(emoji)].every((sign) => hasLetter("regular", sign));
    return isPrintable ? emoji : "[emoji]";
  });
}

async function loadFace(face: Face): Promise<KitFont> {
  const data = withoutGlyphNames((await FACES[face]()).default);
  pdfmake.addVirtualFileSystem({ [face]: { data } });
  pdfmake.addFonts({ [face]: { normal: face } });
  const kit = await pdfmake.createPdf({ content: [] }).getStream();
  return kit.provideFont(face);
}

/** Version 3 of the `post` table has none. No PDF gets them, and each would take long to read them. */
function withoutGlyphNames(font: Uint8Array): Uint8Array {
  const copy = Buffer.from(font);
  const table = copy.readUInt32BE(copy.indexOf("post") + OFFSET_IN_ENTRY);
  copy.writeUInt16BE(3, table);
  return copy;
}

/** A span's text and face. A sign that its own face lacks is taken from the regular one. */
export function splitByFace(span: Span): { text: string; font: Face }[] {
  const own = chooseFace(span);
  const pieces: { text: string; font: Face }[] = [];
  for (const text of tidy(span.text).split(/([^\n -~])/u)) {
    const font = text === "" || hasLetter(own, text) ? own : "regular";
    if (pieces.at(-1)?.font === font) pieces.at(-1)!.text += text;
    else if (text !== "") pieces.push({ text, font });
  }
  return pieces;
}

export function measureSpan(span: Span, size: number): number {
  const widths = splitByFace(span).map(({ text, font }) =>
    fonts.get(font)!.widthOfString(text, size)
  );
  return widths.reduce((sum, width) => sum + width, 0);
}

export async function typeset(definition: Content): Promise<Uint8Array> {
  return new Uint8Array(await pdfmake.createPdf(definition).getBuffer());
}

function chooseFace({ isCode, isBold, isItalic }: Span): Face {
  if (isCode) return "code";
  if (isBold) return isItalic ? "both" : "bold";
  return isItalic ? "italic" : "regular";
}

function hasLetter(face: Face, letter: string): boolean {
  return letter[0] === "\n" || fonts.get(face)!.font.hasGlyphForCodePoint(letter.codePointAt(0)!);
}

/** Text as it is to be set: composed, with spaces for its tabs, and without what has no shape. */
function tidy(text: string): string {
  const spaced = text.normalize().replace(/[\v\f\u0085\u2028\u2029]/g, "\n").replace(
    /([^\t\n]*)(\t|\n|$)/g,
    (all, before: string, end) =>
      end === "\t" ? before + " ".repeat(TAB_STOP - before.length % TAB_STOP) : all,
  );
  return spaced.replace(INVISIBLE, (sign) => sign === "\n" ? sign : "");
}
