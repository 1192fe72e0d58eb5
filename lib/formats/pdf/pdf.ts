import { count, formatSize } from "../../base/words.ts";
import type { Input } from "../input.ts";
import { MAX_DOCUMENT_BYTES, MAX_PDF_MS } from "../limits.ts";
import { pagesIn } from "../page_range.ts";
import { facts, type Part, type Request } from "../parts.ts";
import type { Place } from "../place.ts";
import { corrupt, tooLarge, tooSlow, truncated } from "../problem.ts";
import { isCutShort } from "./cut_short.ts";
import { Pages } from "./pages.ts";

/** A PDF's attachments, then its pages. */
export async function* extract(input: Input, request: Request): AsyncGenerator<Part> {
  const source = await input.source();
  if (source.size > MAX_DOCUMENT_BYTES) throw tooLarge(formatSize(MAX_DOCUMENT_BYTES));
  using pdf = await Pages.open(source);
  const numbers = pagesIn(request.pages ?? "1-", pdf.count);
  if (!request.withoutChildren) yield* pdf.attachments();
  yield facts("PDF", count(pdf.count, "page"));
  let milliseconds = 0;
  let damaged = 0;
  let hasText = false;
  for (const number of numbers) {
    await request.checkpoint();
    const began = performance.now();
    const page = await pdf.read(number);
    milliseconds += performance.now() - began;
    if (milliseconds > MAX_PDF_MS) throw tooSlow();
    if (!page) damaged++;
    hasText ||= Boolean(page?.text);
    const place: Place = { kind: "page", number };
    yield { kind: "text", place, text: page?.text ?? "[This page is damaged.]" };
    if (page && (page.picture || request.asImages)) {
      yield {
        kind: "image",
        place,
        role: page.picture ?? "page",
        pixels: async (side) => (await pdf.inPdfium()).draw(number, side),
        print: (area) => pdf.print(number, area),
      };
    }
  }
  const isCut = isCutShort(source);
  if (isCut && (damaged > 0 || !hasText)) throw truncated();
  if (damaged === numbers.length) throw corrupt();
  if (isCut) yield { kind: "gap", reason: "its end is truncated" };
  if (damaged > 0) yield { kind: "gap", reason: "some pages are damaged" };
}
