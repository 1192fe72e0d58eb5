/** Where the words and the rules of a file's pages are. */
import type { DocumentReader } from "../content/document_reader.ts";
import { Scan } from "../content/scan.ts";
import type { Input } from "../formats/input.ts";
import type { Place } from "../formats/place.ts";
import type { Format } from "../formats/registry.ts";
import type { PageLayout } from "../layout/page_layout.ts";

export interface PlacedLayout {
  place: Place;
  /** Absent for a damaged page, and for a scanned one that has not been recognised yet. */
  layout?: PageLayout;
  isScanned?: boolean;
}

/** For a format that has pages, or a picture. */
export async function* readLayouts(
  reader: DocumentReader,
  input: Input,
  format: Format,
  { onlyWords, onChild }: { onlyWords?: boolean; onChild?(): void } = {},
): AsyncGenerator<PlacedLayout> {
  const scan = new Scan(reader, await reader.cache.hash(input), format);
  // A page's picture follows its text, and tells that the text is not all.
  let typed: PlacedLayout | undefined;
  for await (
    const part of reader.partsOf(input, format, { onlyWords, withoutChildren: !onChild })
  ) {
    if (part.kind === "child") onChild?.();
    if (part.kind === "text") {
      if (typed) yield typed;
      typed = { place: part.place, layout: part.layout?.() };
    } else if (part.kind === "image" && part.role === "page") {
      const layout = addTyped(await scan.findLayout(part.place), typed?.layout);
      typed = undefined;
      yield { place: part.place, layout, isScanned: true };
    }
  }
  if (typed) yield typed;
}

/** Recognition does not see the text that a page has as text. A page that it turned is left as it is. */
function addTyped(recognised?: PageLayout, typed?: PageLayout): PageLayout | undefined {
  if (!recognised || !typed || Math.abs(recognised.width - typed.width) > 1) return recognised;
  return { ...recognised, words: [...recognised.words, ...typed.words] };
}
