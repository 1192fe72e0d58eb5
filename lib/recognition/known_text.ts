/** A scan's text for reading, as far as it is known, and the pages that the reply still needs. */
import { UserError } from "../base/errors.ts";
import type { Document } from "../content/document.ts";
import type { Located } from "../content/locate.ts";
import { Scan } from "../content/scan.ts";
import type { Format } from "../formats/registry.ts";
import type { WaitingAt } from "./queue.ts";

/** A full page. With emptier ones the reader asks again. */
const PAGE_CHARACTERS = 4000;

export interface KnownText extends Document {
  needed?: WaitingAt;
}

/** `typed` is the file's document, or some pages of it. A picture has none. */
export async function withRecognisedText(
  { reader, input, file, inner }: Located,
  format: Format,
  reach: number,
  typed?: Document,
): Promise<KnownText> {
  if (!reader.hasOcr) {
    if (typed?.sections.some(({ text }) => text !== "")) return typed;
    throw new UserError("it is a picture, and FileClerk was started with --no-ocr");
  }
  const scan = new Scan(reader, await reader.cache.hash(input), format, typed);
  const { document, places: waiting } = await scan.recognised();
  const firstWaiting = document.sections.findIndex(({ place }) => place === waiting[0]);
  const known = document.sections.slice(0, firstWaiting);
  const missing = reach - known.reduce((sum, { text }) => sum + text.length, 0);
  if (waiting.length === 0 || missing < 0) return document;
  const places = waiting.slice(0, Math.floor(missing / PAGE_CHARACTERS) + 1);
  const location = { file, inner };
  return {
    ...document,
    needed: { location, places, pages: places.length, textPresence: "likely", isForced: true },
  };
}
