/** Documents for the rest of the program: as text to search, and as text to read. */
import type { ByteCache } from "../base/cache.ts";
import type { Content, Section } from "../formats/parts.ts";
import { DocumentProblem } from "../formats/problem.ts";
import type { Source, Work } from "../fs/source.ts";
import { contentOf } from "./cached.ts";

/** A document's sections, and why some or all of it is not among them. */
export interface Searchable {
  sections: Section[];
  unsearched?: string;
}

/** The text to search in a document, or nothing if it is not one after all. */
export async function searchableText(
  source: Source,
  work: Work,
  cache: ByteCache,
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
  return `${which}, with no text`;
}
