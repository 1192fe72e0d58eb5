import { count, formatSize } from "../../base/words.ts";
import { MAX_DOCUMENT_BYTES, MAX_PDF_MS, MAX_SCAN_MS } from "../../parsing/limits.ts";
import { corrupt, tooLarge, tooSlow, truncated } from "../../parsing/problem.ts";
import type { Attachment } from "../../pdfium/attachment.ts";
import { isCutShort } from "../../pdfium/cut_short.ts";
import { PdfFile } from "../../pdfium/file.ts";
import type { Input } from "../input.ts";
import { pagesIn } from "../page_range.ts";
import { type Child, facts, FORM, type Part, type Request } from "../parts.ts";
import type { Place } from "../place.ts";
import { readPage } from "./page_text.ts";
import { drawPrint } from "./pictures.ts";
import { findRules } from "./rules.ts";

/** A PDF's attachments, then its pages. */
export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const source = await input.source();
  if (source.size > MAX_DOCUMENT_BYTES) throw tooLarge(formatSize(MAX_DOCUMENT_BYTES));
  using pdf = await PdfFile.open(source, input.keyring);
  const numbers = pagesIn(request.pages ?? "1-", pdf.pages);
  if (!request.withoutChildren) yield* pdf.attachments().map(asChild);
  yield facts("PDF", count(pdf.pages, "page"), ...describeForm(pdf));
  let milliseconds = 0;
  let damaged = 0;
  let hasText = false;
  for (const number of numbers) {
    await request.checkpoint();
    const began = performance.now();
    const page = pdf.withPage(number, (page) => readPage(page, request.onlyWords));
    milliseconds += performance.now() - began;
    if (milliseconds > MAX_PDF_MS) throw tooSlow();
    if (!page) damaged++;
    hasText ||= Boolean(page?.text || page?.layout.words.length);
    const place: Place = { kind: "page", number };
    yield {
      kind: "text",
      place,
      text: page?.text ?? "[This page is damaged.]",
      links: page?.links,
      layout: page && (() => {
        const rules = request.onlyWords ? [] : pdf.withPage(number, findRules)!;
        return { ...page.layout, rules };
      }),
    };
    if (page && (page.picture || request.asImages)) {
      yield {
        kind: "image",
        place,
        role: page.picture ?? "page",
        longSide: page.longSide,
        pixels: (side) => pdf.draw(number, side),
        print: (area) => printPage(pdf, number, area),
      };
    }
  }
  const isCut = isCutShort(source);
  if (isCut && (damaged > 0 || !hasText)) throw truncated();
  if (damaged === numbers.length) throw corrupt();
  if (isCut) yield { kind: "gap", reason: "its end is truncated" };
  if (damaged > 0) yield { kind: "gap", reason: "some pages are damaged" };
}

function describeForm(pdf: PdfFile): string[] {
  const form = pdf.isXfaOnly
    ? ["an XFA form that only Adobe Reader can show"]
    : pdf.hasForm
    ? [FORM]
    : [];
  return pdf.countSignatures() > 0 ? [...form, "digitally signed (not verified)"] : form;
}

function asChild(attachment: Attachment): Child {
  const name = attachment.name.split(/[\\/]/).at(-1) || "attachment";
  return { kind: "child", name, open: () => attachment.read() };
}

function printPage(pdf: PdfFile, number: number, area: number): ImageData {
  const image = pdf.withPage(number, (page) => drawPrint(page, area), MAX_SCAN_MS);
  if (!image) throw corrupt();
  return image;
}
