import type { Interruptible } from "../fs/source.ts";
import { countLineEnds } from "../text/lines.ts";

/** Which part of a text to read. At most one of `offset`, `startLine` and `tail` is given. */
export interface PageRequest {
  maxChars: number;
  offset?: number;
  startLine?: number;
  tail?: number;
}

export interface Page {
  text: string;
  /** The characters before this page. Unknown for a tail, which does not read them. */
  start?: number;
  /** Something that was asked for did not fit. */
  isCut: boolean;
  /** The request began after the text's end, which has this many lines. */
  linesInAll?: number;
}

/** The page that starts at `offset` or `startLine`, reading no further than it reaches. */
export async function cutPage(
  chunks: Iterable<{ text: string }> | AsyncIterable<{ text: string }>,
  { maxChars, offset = 0, startLine = 1 }: PageRequest,
  work: Interruptible,
): Promise<Page> {
  let start = 0;
  let line = 1;
  let taken = "";
  let endsLine = true;
  for await (const { text } of chunks) {
    let from = Math.min(text.length, Math.max(0, offset - start));
    if (from > 0) line += countLineEnds(text.slice(0, from));
    for (; line < startLine && from < text.length; line++) {
      from = text.indexOf("\n", from) + 1 || text.length + 1;
      if (from > text.length) break;
    }
    from = Math.min(from, text.length);
    start += from;
    taken += text.slice(from);
    if (text !== "") endsLine = text.endsWith("\n");
    if (taken.length > maxChars + 1) break;
    await work.checkpoint();
  }
  const end = splitsPair(taken, maxChars) ? maxChars - 1 || 2 : maxChars;
  const isPastEnd = taken === "" && (offset > start || startLine > 1);
  return {
    text: taken.slice(0, end),
    start,
    isCut: taken.length > end,
    linesInAll: isPastEnd ? line - Number(endsLine) : undefined,
  };
}

/** The last `tail` lines of a text, or as much of their end as fits. */
export function cutTail(text: string, { maxChars, tail = 1 }: PageRequest): Page {
  let from = text.endsWith("\n") ? text.length - 1 : text.length;
  for (let lines = 0; lines < tail && from >= 0; lines++) {
    from = from === 0 ? -1 : text.lastIndexOf("\n", from - 1);
  }
  const wanted = text.slice(from + 1);
  if (wanted.length <= maxChars) return { text: wanted, isCut: false };
  const cut = wanted.length - maxChars;
  return { text: wanted.slice(splitsPair(wanted, cut) ? cut + 1 : cut), isCut: true };
}

/** Whether a cut at `index` would fall inside one character, such as an emoji. */
function splitsPair(text: string, index: number): boolean {
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00;
}
