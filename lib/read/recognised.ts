/** A scan's text for reading. It is recognised there and then, as far as the reply will reach. */
import { setTimeout } from "node:timers/promises";
import { UserError } from "../base/errors.ts";
import type { Document } from "../content/document.ts";
import type { Located } from "../content/locate.ts";
import { hasPrint, Scan } from "../content/scan.ts";
import type { Format } from "../formats/registry.ts";

/** No page is begun after this long, so that the call is answered in time. */
const PATIENCE_MS = 25_000;
const POLL_MS = 100;

/** `typed` is the file's document, or some pages of it. A picture has none. */
export async function withRecognisedText(
  { examiner, input }: Located,
  format: Format,
  characters: number,
  typed?: Document,
): Promise<Document> {
  if (!examiner.hasOcr) {
    if (typed?.sections.some(({ text }) => text !== "")) return typed;
    throw new UserError("it is a picture, and FileClerk was started with --no-ocr");
  }
  const scan = new Scan(examiner, await examiner.cache.hash(input), format, typed);
  const end = Date.now() + PATIENCE_MS;
  while (true) {
    const { document, pages } = await scan.recognised();
    if (pages === 0 || readSoFar(document) > characters || Date.now() > end) return document;
    const read = await scan.recognise(input, (done) => done === 0);
    // Someone else is at work on every page that is left.
    if (read === 0) await setTimeout(POLL_MS);
    await examiner.work.checkpoint();
  }
}

/** The characters before the first page that waits. */
function readSoFar({ sections }: Document): number {
  return sections.slice(0, sections.findIndex(hasPrint))
    .reduce((sum, { text }) => sum + text.length, 0);
}
