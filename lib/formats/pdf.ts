import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import type { Source, Work } from "../fs/source.ts";
import { checkTextSize, MAX_PAGES, MAX_PDF_MS } from "./limits.ts";
import { MAX_SIDE, pictureOf } from "./media/picture.ts";
import type { Picture } from "./media/reading.ts";
import type { Content, Section } from "./parts.ts";
import { isCutShort, PdfFile } from "./pdf_file.ts";
import { corrupt, tooLarge, tooSlow, truncated } from "./problem.ts";

/** A PDF's pages: all of them, or those in `range`, such as `3` or `10-14, 20`. */
export function readPdf(source: Source, work: Work, range = "1-"): Promise<Content> {
  return PdfFile.with(source, async (pdf) => {
    const sections: Section[] = [];
    let [characters, milliseconds, damaged] = [0, 0, 0];
    for (const number of pagesIn(range, pdf.pages)) {
      await work.checkpoint();
      const began = performance.now();
      const page = pdf.text(number);
      if (!page) damaged++;
      sections.push({ place: `page ${number}`, text: "[This page is damaged.]", ...page });
      checkTextSize(characters += page?.text.length ?? 0);
      if ((milliseconds += performance.now() - began) > MAX_PDF_MS) throw tooSlow();
    }
    const isCut = isCutShort(source);
    if (isCut && (damaged > 0 || characters === 0)) throw truncated();
    if (damaged === sections.length) throw corrupt();
    const omitted = isCut
      ? "its end is truncated"
      : damaged > 0
      ? "some pages are damaged"
      : undefined;
    return {
      facts: ["PDF", count(pdf.pages, "page"), ...omitted ? [omitted] : []],
      sections,
      omitted,
    };
  });
}

/** The picture of the page that a section came from. */
export async function drawPage(
  source: Source,
  { place }: Section,
  maxBytes: number,
): Promise<Picture> {
  const pixels = await PdfFile.with(source, (pdf) => pdf.draw(Number(place.slice(5)), MAX_SIDE));
  if (!pixels) throw corrupt();
  return await pictureOf(await createImageBitmap(pixels), maxBytes);
}

function pagesIn(range: string, pages: number): number[] {
  const numbers = new Set<number>();
  for (const part of range.split(",")) {
    const [, from, dash, to] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to || (dash ? Infinity : from))];
    if (!(first >= 1 && last >= first)) {
      throw new UserError(`${quote(range)} is not a range of pages. Write "3" or "10-14"`);
    }
    if (first > pages) {
      throw new UserError(`it has only ${count(pages, "page")}, so no page ${first}`);
    }
    for (let number = first; number <= Math.min(last, pages); number++) {
      if (numbers.add(number).size > MAX_PAGES) throw tooLarge(`${MAX_PAGES} pages`);
    }
  }
  return [...numbers];
}
