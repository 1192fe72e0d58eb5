/** What one page says. */
import { type Box, hasMiddleIn } from "../../layout/box.ts";
import type { PageLayout, Word } from "../../layout/page_layout.ts";
import { printPage } from "../../layout/reading_order.ts";
import type { Annotation } from "../../pdfium/annotation.ts";
import type { Glyphs } from "../../pdfium/glyphs.ts";
import type { Page } from "../../pdfium/page.ts";
import type { Hyperlink, Image } from "../parts.ts";
import { findUnmappedFonts } from "./letter_maps.ts";
import { rejoinLastLetters } from "./letter_spacing.ts";
import { PageFrame } from "./page_frame.ts";
import { hasFigure, isPicture } from "./pictures.ts";
import { findRules } from "./rules.ts";
import { findStrokes, joinStrikes, markStrikes } from "./strikes.ts";
import { groupIntoWords, type TypedWord } from "./words.ts";

/** A scanner's app stamps a few words on a page that is otherwise a picture. */
const STAMP_CHARS = 50;

export interface PageText {
  /** Its own, then its form values and notes. */
  text: string;
  /** Where its links lead, outside the file. */
  links: Hyperlink[];
  /** What there is to recognise, if anything. */
  picture?: Image["role"];
  longSide: number;
  /** Without its rules. */
  layout: PageLayout;
}

export interface LetteredWord extends Word {
  /** A box for each code unit of its text. */
  letters: Box[];
}

/** With `onlyWords`, a page that is plainly typed gives no more than its words. */
export function readPage(page: Page, onlyWords = false): PageText {
  const { words, hasLostText } = readWords(page);
  const { width, height } = page;
  const longSide = Math.max(width, height);
  const layout: PageLayout = { width, height, words, rules: [], order: "drawn", slope: 0 };
  if (onlyWords && !hasLostText && words.length > STAMP_CHARS) {
    return { text: "", links: [], longSide, layout };
  }
  const lines = printPage(layout, () => findRules(page));
  const own = joinStrikes(lines).replace(/[^\P{Cc}\n\t]|\ufffe/gu, "").trim();
  const text = [own, ...annotationLines(page)].filter(Boolean).join("\n");
  const links = findLinks(page, words);
  const isScanned = hasLostText || (own.length < STAMP_CHARS && isPicture(page, own !== ""));
  const picture = isScanned ? "page" : hasFigure(page, words) ? "figure" : undefined;
  return { text, links, picture, longSide, layout };
}

export function readLetteredWords(page: Page): LetteredWord[] {
  const frame = new PageFrame(page);
  return readWords(page, (word, typed, glyphs) => {
    const letters: Box[] = [];
    for (let index = typed.first; index <= typed.last; index++) {
      const { box } = frame.placeWord({ ...typed, ...glyphs.boxAt(index, typed.turns) });
      letters.push(...Array<Box>(glyphs.characters[index]!.length).fill(box));
    }
    // A word that runs from right to left, or is marked as struck, is not its characters in order.
    const isInOrder = typed.text === glyphs.characters.slice(typed.first, typed.last + 1).join("");
    return { ...word, letters: isInOrder ? letters : Array(word.text.length).fill(word.box) };
  }).words as LetteredWord[];
}

/** Text in a font with no map to letters is left for recognition. */
function readWords(
  page: Page,
  extend: (word: Word, typed: TypedWord, glyphs: Glyphs) => Word = (word) => word,
): { words: Word[]; hasLostText: boolean } {
  widenEmptyText(page);
  return page.withGlyphs((glyphs) => {
    const unmapped = findUnmappedFonts(glyphs);
    for (const index of unmapped.size > 0 ? glyphs.characters.keys() : []) {
      if (unmapped.has(glyphs.fontAt(index))) glyphs.characters[index] = " ";
    }
    rejoinLastLetters(glyphs);
    const typed = groupIntoWords(glyphs);
    markStrikes(typed, findStrokes(page), glyphs);
    const frame = new PageFrame(page);
    return {
      words: typed.map((word) => extend(frame.placeWord(word), word, glyphs)),
      hasLostText: unmapped.size > 0,
    };
  });
}

/**
 * PDFium drops text that covers no area, which is the fate of a letter that is drawn by itself and
 * that the font at hand lacks. An outline gives it one.
 */
function widenEmptyText(page: Page): void {
  for (const object of page.objects) {
    if (object.kind !== "text") continue;
    const { left, right } = object.bounds;
    if (Math.abs(right - left) < 0.01) object.outline();
  }
}

function findLinks(page: Page, words: Word[]): Hyperlink[] {
  const frame = new PageFrame(page);
  return page.mapAnnotations((annotation) => {
    const target = annotation.kind === "link" && annotation.address;
    if (!target) return [];
    const area = frame.placeBounds(annotation.bounds);
    const text = words.filter(({ box }) => hasMiddleIn(box, area)).map((word) => word.text).join(
      " ",
    );
    return [{ text, target }];
  }).flat();
}

function annotationLines(page: Page): string[] {
  const lines = page.mapAnnotations(describe).map((line) => line.replace(/\r\n?/g, "\n"));
  return lines.filter((line, index) => line !== "" && line !== lines[index - 1]);
}

function describe(annotation: Annotation): string {
  if (annotation.kind !== "field") {
    const { note } = annotation;
    return note && `[Note] ${note}`;
  }
  const { name, value } = annotation.field;
  return value && value !== "Off" ? `[Form] ${name}: ${value}` : "";
}
