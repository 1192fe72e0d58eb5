/** A web page as its text, with each word on the line where the source has it. */
import { ifPossible } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { MAX_HTML_BYTES } from "../parsing/limits.ts";
import { tooLarge } from "../parsing/problem.ts";
import { ChunkDecoder, type NamedEncoding } from "../text/chunk_decoder.ts";
import type { Input } from "./input.ts";
import { body, facts, type Hyperlink, type Part, type Pasted, type Request } from "./parts.ts";
import { visibleText } from "./support/visible_text.ts";

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const source = await sourceText(input);
  yield facts("HTML");
  if (withTables) yield (await import("./support/html_table.ts")).readHtmlTables(source);
  else yield body(visibleText(source));
}

export async function findLinks(input: Input): Promise<Hyperlink[]> {
  const { findAnchors } = await import("./support/hyperlinks.ts");
  return findAnchors(await sourceText(input));
}

export async function findPasted(input: Input): Promise<Pasted[]> {
  const { findInlinePictures } = await import("./support/pasted.ts");
  return findInlinePictures(await sourceText(input));
}

/** The encoding that a page declares, which is believed unless its bytes are valid UTF-8. */
export function declaredEncoding(head: Uint8Array): NamedEncoding | undefined {
  const declaration =
    /<meta\b[^>]*?charset\s*=\s*["']?\s*([\w-]+)|^<\?xml[^>]*encoding=["']([\w-]+)/i;
  const [, inMeta, inProlog] = declaration.exec(String.fromCharCode(...head)) ?? [];
  const label = ifPossible(() => new TextDecoder(inMeta ?? inProlog).encoding);
  return label && !label.startsWith("utf")
    ? { label, isCertain: label === "iso-2022-jp" }
    : undefined;
}

/** A page's markup. */
export async function sourceText(input: Input, encoding?: NamedEncoding): Promise<string> {
  const { size } = await input.source();
  if (size > MAX_HTML_BYTES) throw tooLarge(`${formatSize(MAX_HTML_BYTES)} for a web page`);
  const decoder = new ChunkDecoder(input.head, encoding ?? declaredEncoding(input.head));
  return decoder.decode(await input.bytes(), true).text;
}
