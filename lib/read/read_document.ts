import type { ByteCache } from "../base/cache.ts";
import { UserError } from "../base/errors.ts";
import { contentOf } from "../content/cached.ts";
import type { Reading } from "../formats/media/reading.ts";
import { blamingDocument, containerIn } from "../formats/registry.ts";
import type { Source, Work } from "../fs/source.ts";
import { present, withSheet } from "./present.ts";

export interface ReadOptions {
  pages?: string;
  sheet?: string;
  asImage?: boolean;
}

/** A document as a reply shows it, or nothing if it is not one after all. */
export async function readDocument(
  source: Source,
  { pages, sheet, asImage }: ReadOptions,
  work: Work,
  cache: ByteCache,
): Promise<Reading | undefined> {
  const isPdf = containerIn(source) === "pdf";
  if (!isPdf && (pages !== undefined || asImage)) {
    throw new UserError("only a PDF has pages to choose, and it is not one", "read by offset");
  }
  const pdf = isPdf ? await import("../formats/pdf.ts") : undefined;
  const content = pdf && pages !== undefined
    ? await blamingDocument(() => pdf.readPdf(source, work, pages))
    : await contentOf(source, work, cache);
  if (!content) return undefined;
  return present(sheet === undefined ? content : withSheet(content, sheet), (section) => {
    if (!pdf || !(asImage || section.isScanned)) return undefined;
    return (maxBytes) => blamingDocument(() => pdf.drawPage(source, section, maxBytes));
  });
}
