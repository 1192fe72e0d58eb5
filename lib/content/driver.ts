/** Documents for the rest of the program: as text to search, and as text to read. */
import { UserError } from "../base/errors.ts";
import type { Content, Section } from "../formats/parts.ts";
import { DocumentProblem } from "../formats/problem.ts";
import { blamingDocument, containerIn } from "../formats/registry.ts";
import type { Source, Work } from "../fs/source.ts";
import { present, withSheet } from "../read/present.ts";
import type { Reading } from "../read/reading.ts";
import { contentOf, type TextCache } from "./cached.ts";

export type { TextCache };

export interface ReadOptions {
  pages?: string;
  sheet?: string;
  asImage?: boolean;
}

/** A document's sections, and why some or all of it is not among them. */
export interface Searchable {
  sections: Section[];
  unsearched?: string;
}

/** The text to search in a document, or nothing if it is not one after all. */
export async function searchableText(
  source: Source,
  work: Work,
  cache: TextCache,
): Promise<Searchable | undefined> {
  try {
    const content = await contentOf(source, work, cache);
    return content && { sections: content.sections, unsearched: unsearchedIn(content) };
  } catch (error) {
    if (!(error instanceof DocumentProblem)) throw error;
    return { sections: [], unsearched: error.reason };
  }
}

function unsearchedIn({ sections, omitted }: Content): string | undefined {
  const scans = sections.filter(({ isScanned }) => isScanned).length;
  if (scans === 0) return omitted && `in part: ${omitted}`;
  const which = scans === sections.length ? "scanned" : "in part: some pages are scanned";
  return `${which}, with no text (read_file shows them as images)`;
}

/** A document as a reply shows it, or nothing if it is not one after all. */
export async function readDocument(
  source: Source,
  { pages, sheet, asImage }: ReadOptions,
  work: Work,
  cache: TextCache,
): Promise<Reading | undefined> {
  const isPdf = containerIn(source) === "pdf";
  if (!isPdf && (pages !== undefined || asImage)) {
    throw new UserError("pages and as_image are for PDFs, and it is not one. Use offset instead");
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
