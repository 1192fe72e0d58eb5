import type { Chunk } from "../text/chunk_decoder.ts";
import { compose } from "../text/fold.ts";

/** A line longer than this is searched in pieces. */
const MAX_WHOLE_LINE = 256 * 1024;
/** What the pieces share, so that a match up to this long is whole in one of them. */
const OVERLAP = 4096;

/** Composed text that ends at a line end, unless it is a piece of a very long line. */
export interface Block extends Chunk {
  /** Its first line began in the block before, or its last goes on in the next. */
  resumesLine: boolean;
  breaksLine: boolean;
}

/** Stands at the cut ends of a piece, where `^` and `$` must not match. */
const CUT = "…";

/** Regroups chunks so that no line is split, short of {@link MAX_WHOLE_LINE}. */
export async function* readLineBlocks(
  chunks: Iterable<Chunk> | AsyncIterable<Chunk>,
): AsyncGenerator<Block> {
  let carried = "";
  let isCarriedAscii = true;
  let resumesLine = false;
  for await (const chunk of chunks) {
    const { isLast, isAssumed } = chunk;
    const isAscii: boolean = chunk.isAscii && isCarriedAscii;
    const end = isLast ? chunk.text.length : chunk.text.lastIndexOf("\n") + 1;
    const hasLineEnd = end > 0 || isLast;
    const whole = carried + (hasLineEnd ? chunk.text.slice(0, end) : chunk.text);
    const breaksLine = !hasLineEnd && whole.length > MAX_WHOLE_LINE;
    if (hasLineEnd || breaksLine) {
      const text = (resumesLine ? CUT : "") + whole + (breaksLine ? CUT : "");
      yield {
        text: isAscii ? text : compose(text),
        isAscii,
        isLast,
        isAssumed,
        resumesLine,
        breaksLine,
      };
      resumesLine = breaksLine;
    }
    carried = hasLineEnd ? chunk.text.slice(end) : breaksLine ? whole.slice(-OVERLAP) : whole;
    isCarriedAscii = hasLineEnd ? chunk.isAscii : isAscii;
  }
}
