/** A page of a file that is read as the text that it is. */
import type { Located } from "../content/locate.ts";
import { decodeText } from "../content/text.ts";
import type { Input } from "../formats/input.ts";
import { isHtml } from "../parsing/signatures.ts";
import { extensionOf } from "../text/categories.ts";
import { type Chunk, ChunkDecoder, type NamedEncoding } from "../text/chunk_decoder.ts";
import { cutPage, cutTail, type Page, type PageRequest } from "./page.ts";

export async function plainTextPage(
  { input, reader: { work } }: Located,
  request: PageRequest & { encoding?: string },
): Promise<{ page: Page; isEncodingAssumed: boolean }> {
  const encoding = await namedEncoding(input, request.encoding);
  let isEncodingAssumed = false;
  async function* chunks(): AsyncGenerator<Chunk> {
    const end = request.tail ? endOf(input, request.maxChars, encoding) : undefined;
    for await (const chunk of end ? [end] : decodeText(input, encoding)) {
      isEncodingAssumed ||= chunk.isAssumed ?? false;
      yield chunk;
    }
  }
  if (!request.tail) {
    const page = await cutPage(chunks(), request, work);
    return { page, isEncodingAssumed };
  }
  let ending = "";
  for await (const { text } of chunks()) {
    ending = ending.slice(-request.maxChars - 4) + text;
    await work.checkpoint();
  }
  return { page: cutTail(ending, request), isEncodingAssumed };
}

async function namedEncoding(input: Input, label?: string): Promise<NamedEncoding | undefined> {
  if (label) return { label, isCertain: true };
  if (!isHtml(input.head, extensionOf(input.name))) return undefined;
  const { declaredEncoding } = await import("../formats/html.ts");
  return declaredEncoding(input.head);
}

/** More than `characters` of a file's end, if that can be reached without reading the rest. */
function endOf(
  { readySource: source, head }: Input,
  characters: number,
  encoding?: NamedEncoding,
): Chunk | undefined {
  if (!source) return undefined;
  // A character takes at most four bytes, and UTF-16 is read from an even position.
  const wanted = source.size - (characters + 4) * 4;
  const position = Math.max(0, wanted - wanted % 2);
  const bytes = source.read(position, source.size - position);
  const decoder = new ChunkDecoder(head, encoding);
  return decoder.decode(bytes.subarray(position > 0 ? decoder.boundaryBefore(bytes, 4) : 0), true);
}
