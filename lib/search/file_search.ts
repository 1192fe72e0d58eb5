/** Searches one file, be it text or a document. */
import { searchableText } from "../content/driver.ts";
import { mayBeDocument } from "../formats/signatures.ts";
import { type Chunk, chunksOf, firstBytes, headOf, isBinary } from "../fs/chunks.ts";
import type { OpenFile } from "../fs/open_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { compose, isAscii } from "../text/fold.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { blocksOf } from "./blocks.ts";
import type { Excerpts } from "./excerpts.ts";
import { type Matcher, matcherFor } from "./matcher.ts";
import type { Query } from "./pattern.ts";

/** How many of a file's lines match, and why it or a part of it was not searched. */
export interface Outcome {
  count: number;
  unsearched?: string;
}

export interface Collecting {
  excerpts?: Excerpts;
  /** Stop once the excerpts are complete, and leave the rest uncounted. */
  stopWhenFull?: boolean;
}

/** Searches files for one query. */
export class FileSearch {
  #text: Matcher;
  #document?: Matcher;

  constructor(private query: Query, private job: JobContext) {
    this.#text = matcherFor(query, "text");
  }

  get overtime(): number {
    return this.#text.overtime + (this.#document?.overtime ?? 0);
  }

  /** Searches a file of any kind. */
  async any(file: OpenFile, collecting: Collecting = {}): Promise<Outcome> {
    const outcome = mayBeDocument(file.name, headOf(firstBytes(file))) &&
      await this.#inDocument(file, collecting);
    if (outcome) return outcome;
    const first = firstBytes(file);
    if (isBinary(headOf(first))) return { count: 0, unsearched: ROUTINE.binary };
    return await this.inText(chunksOf(file, first), collecting);
  }

  /** The matching lines of a text file that is all in one chunk, as most are. */
  countIn({ text, isAscii }: Chunk): number {
    return this.#text.spans(isAscii ? text : compose(text), isAscii).length / 2;
  }

  /** Searches a text of any length. If the call must stop, it gives what it has counted. */
  async inText(chunks: Iterable<Chunk>, { excerpts, stopWhenFull }: Collecting): Promise<Outcome> {
    let count = 0;
    let isLineCounted = false;
    for (const { text, isAscii, isLast, resumesLine, breaksLine } of blocksOf(chunks)) {
      const spans = this.#text.spans(text, isAscii);
      const hasMatch = spans.length > 0;
      const isRepeat = resumesLine && isLineCounted && hasMatch &&
        !text.slice(0, spans[0]).includes("\n");
      if (isRepeat) spans.splice(0, 2);
      isLineCounted = breaksLine && (hasMatch || isLineCounted);
      count += spans.length / 2;
      excerpts?.add(text, spans);
      if (isLast || (stopWhenFull && excerpts?.isFull)) break;
      await this.job.yieldToCalls(() => "Searching a large file");
      if (this.job.interruption) return { count, unsearched: UNFINISHED };
    }
    return { count };
  }

  async #inDocument(file: OpenFile, { excerpts }: Collecting): Promise<Outcome | undefined> {
    const work = { checkpoint: () => this.job.checkpoint(() => `Reading ${file.name}`) };
    const document = await searchableText(file, work, this.job.cache);
    if (!document) return undefined;
    this.#document ??= matcherFor(this.query, "document");
    let count = 0;
    for (const { place, cells, text: written } of document.sections) {
      const isPlain = isAscii(written);
      const text = isPlain ? written : compose(written).replaceAll("\u00ad", "");
      // A phrase does not run on from one cell into the next.
      const spans = (cells ? this.#text : this.#document).spans(text, isPlain);
      if (spans.length === 0) continue;
      count += spans.length / 2;
      excerpts?.startSection((line) => cells ? `${place}!${cells[line - 1]}` : place || undefined);
      excerpts?.add(text, spans);
    }
    return { count, unsearched: document.unsearched };
  }
}

export const UNFINISHED = "in part: time ran out";
