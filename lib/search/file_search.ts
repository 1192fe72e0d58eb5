/** Searches one file and whatever is inside it. */
import { type Document, labelOf } from "../content/document.ts";
import { visitContents } from "../content/driver.ts";
import { type Content, unreadReason, type VisitOptions } from "../content/item.ts";
import { locate, type Located } from "../content/locate.ts";
import type { Waiting } from "../content/scan.ts";
import { decodeText } from "../content/text.ts";
import { unreadParts } from "../content/unread.ts";
import type { JobContext } from "../jobs/context.ts";
import { MAX_HTML_BYTES } from "../parsing/limits.ts";
import { isHtml } from "../parsing/signatures.ts";
import type { WaitingAt } from "../recognition/queue.ts";
import type { Location } from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import type { Chunk, NamedEncoding } from "../text/chunk_decoder.ts";
import { compose, isAscii } from "../text/fold.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { readLineBlocks } from "./blocks.ts";
import type { Excerpts } from "./excerpts.ts";
import { type Matcher, matcherFor } from "./matcher.ts";
import type { Query } from "./pattern.ts";
import { UNSEARCHED } from "./unsearched.ts";

/** What Windows-1252 has besides ASCII and Latin-1. */
const FITS_WINDOWS_1252 = /^[\p{ASCII}\u00a0-\u00ff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]*$/u;

/** How many of a file's lines match, and why it or a part of it was not searched. */
export interface Outcome {
  count: number;
  unsearched?: string[];
  /** What of it waits for recognition. */
  waiting?: Waiting;
}

export interface Collecting {
  excerpts?: Excerpts;
  /** Stop once the excerpts are complete, and leave the rest uncounted. */
  stopWhenFull?: boolean;
}

/** Searches files for one query. */
export class FileSearch {
  readonly encoding?: NamedEncoding;
  #text: Matcher;
  #document?: Matcher;
  #cells?: Matcher;
  #fitsAssumedEncoding: boolean;

  constructor(private query: Query, private job: JobContext) {
    this.#text = matcherFor(query, "text");
    this.#fitsAssumedEncoding = FITS_WINDOWS_1252.test(compose(query.text));
    if (query.encoding) this.encoding = { label: query.encoding, isCertain: false };
  }

  get overtime(): number {
    return this.#text.overtime + (this.#document?.overtime ?? 0) + (this.#cells?.overtime ?? 0);
  }

  /** Whether the query is anywhere in a file. If not, `unsearched` says where it could still be. */
  anywhereIn(
    location: Location,
  ): Promise<{ isFound: boolean; unsearched: string[]; waiting: WaitingAt[] }> {
    return locate(location, this.job, async (start) => {
      const unsearched = new Set<string>();
      const waiting: WaitingAt[] = [];
      for await (const { inner = "", ...outcome } of this.each(start)) {
        if (outcome.count > 0) return { isFound: true, unsearched: [], waiting: [] };
        if (outcome.waiting) waiting.push({ ...outcome.waiting, location: { ...location, inner } });
        for (const reason of outcome.unsearched ?? []) unsearched.add(reason);
      }
      unsearched.delete(ROUTINE.binary);
      return { isFound: false, unsearched: [...unsearched], waiting };
    });
  }

  /** The outcome for each file at or inside a location. A hidden one has no `inner`. */
  async *each(
    start: Located,
    selection?: VisitOptions,
    collectingFor: (inner: string) => Collecting | undefined = () => ({}),
  ): AsyncGenerator<Outcome & Collecting & { inner?: string }> {
    let waiting: Waiting | undefined;
    for await (const { inner, content } of visitContents(start, selection)) {
      if (content.kind === "waiting") {
        waiting = { pages: content.pages, textPresence: content.textPresence };
        // A document follows, and the two make one outcome.
        if (content.format.kind !== "picture") continue;
      }
      const found = { inner, waiting };
      waiting = undefined;
      const collecting = collectingFor(inner ?? "");
      if (!collecting) continue;
      const outcome = await this.#inContent(content, collecting).catch((error): Outcome => {
        return { count: 0, unsearched: [unreadReason(error)] };
      });
      yield { ...found, ...outcome, ...collecting };
    }
  }

  /** Searches a text that is all in one chunk, as most are. */
  inChunk({ text, isAscii, isAssumed }: Chunk): Outcome {
    const count = this.#text.spans(isAscii ? text : compose(text), isAscii).length / 2;
    return this.#outcome(count, isAssumed);
  }

  /** Searches a text of any length. If the call must stop, it gives what it has counted. */
  async inText(
    chunks: Iterable<Chunk> | AsyncIterable<Chunk>,
    { excerpts, stopWhenFull }: Collecting,
  ): Promise<Outcome> {
    let count = 0;
    let isLineCounted = false;
    let isAssumed = false;
    for await (const block of readLineBlocks(chunks)) {
      const { text, isAscii, isLast, resumesLine, breaksLine } = block;
      const spans = this.#text.spans(text, isAscii);
      const hasMatch = spans.length > 0;
      const isRepeat = resumesLine && isLineCounted && hasMatch &&
        !text.slice(0, spans[0]).includes("\n");
      if (isRepeat) spans.splice(0, 2);
      isLineCounted = breaksLine && (hasMatch || isLineCounted);
      isAssumed ||= block.isAssumed ?? false;
      count += spans.length / 2;
      excerpts?.add(text, spans);
      if (isLast || (stopWhenFull && excerpts?.isFull)) break;
      await this.job.yieldToCalls(() => "Searching a large file");
      if (this.job.interruption) return { count, unsearched: [UNSEARCHED.unfinished] };
    }
    return this.#outcome(count, isAssumed);
  }

  #outcome(count: number, isAssumed?: boolean): Outcome {
    const mayHaveMissed = isAssumed && !this.#fitsAssumedEncoding;
    return mayHaveMissed ? { count, unsearched: [UNSEARCHED.assumedEncoding] } : { count };
  }

  async #inContent(content: Content, collecting: Collecting): Promise<Outcome> {
    if (content.kind === "unread") return { count: 0, unsearched: [content.reason] };
    if (content.kind === "waiting") return { count: 0 };
    if (content.kind === "passedOver") return { count: 0, unsearched: [ROUTINE.passedOver] };
    if (content.kind === "text") {
      const { input } = content;
      const { count, unsearched = [] } = await this.inText(
        decodeText(input, this.encoding),
        collecting,
      );
      const isLargePage = (input.size ?? 0) > MAX_HTML_BYTES &&
        isHtml(input.head, extensionOf(input.name));
      return {
        count,
        unsearched: isLargePage ? [...unsearched, UNSEARCHED.onlyAsWritten] : unsearched,
      };
    }
    if (content.kind === "names") {
      return await this.inText([{ text: content.text, isAscii: false, isLast: true }], collecting);
    }
    const outcome = this.inDocument(content.document, collecting);
    if (outcome.count > 0 || !content.markup) return outcome;
    // What a page does not show may still be in its tags or its scripts.
    const { declaredEncoding } = await import("../formats/html.ts");
    const encoding = this.encoding ?? declaredEncoding(content.markup.head);
    return await this.inText(decodeText(content.markup, encoding), collecting);
  }

  inDocument(document: Document, { excerpts }: Collecting): Outcome {
    this.#document ??= matcherFor(this.query, "document");
    this.#cells ??= matcherFor(this.query, "cells");
    let count = 0;
    for (const section of document.sections) {
      const isPlain = isAscii(section.text);
      const text = isPlain ? section.text : compose(section.text).replaceAll("\u00ad", "");
      // A phrase does not run on from one cell into the next.
      const spans = (section.cells ? this.#cells : this.#document).spans(text, isPlain);
      if (spans.length === 0) continue;
      count += spans.length / 2;
      excerpts?.startSection((line) => labelOf(section, line));
      excerpts?.add(text, spans);
    }
    return { count, unsearched: unreadParts(document, !this.job.scope.noOcr) };
  }
}
