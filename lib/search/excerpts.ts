import { countLineEnds } from "../text/lines.ts";

const MAX_LINE_CHARS = 400;

/** A line of a result: a match, or a neighbour of one. */
export interface Line {
  number: number;
  /** Where it is in a document, such as `page 12`. */
  place?: string;
  text: string;
  isMatch: boolean;
}

/** Which of a file's matches to show. */
export interface Wanted {
  skip: number;
  take: number;
  context: number;
}

/** Collects the wanted matches of a text, with their context, as its blocks go by. */
export class Excerpts {
  readonly lines: Line[] = [];
  #skip: number;
  #take: number;
  #context: number;
  /** The number of the first line of the next block. */
  #number = 1;
  #before: Line[] = [];
  #afterLeft = 0;
  #placeOf?: (line: number) => string | undefined;

  constructor({ skip, take, context }: Wanted) {
    this.#skip = skip;
    this.#take = take;
    this.#context = context;
  }

  /** No more text is needed. */
  get isFull(): boolean {
    return this.#take === 0 && this.#afterLeft === 0;
  }

  /** Starts a part of a document, which has its own lines and lends no context to another. */
  startSection(placeOf: (line: number) => string | undefined): void {
    this.#placeOf = placeOf;
    this.#number = 1;
    this.#before = [];
    this.#afterLeft = 0;
  }

  /** Takes in the next block, with the spans that a matcher found in it. */
  add(text: string, allSpans: number[]): void {
    if (this.isFull) return;
    const skipped = Math.min(this.#skip, allSpans.length / 2);
    const spans = allSpans.slice(skipped * 2, (skipped + this.#take) * 2);
    this.#skip -= skipped;
    this.#take -= spans.length / 2;

    let at = 0;
    for (let next = 0; at < text.length;) {
      if (this.#afterLeft === 0) at = this.#leap(text, at, spans[next] ?? text.length);
      if (at >= text.length) break;
      const isMatch = next < spans.length && spans[next]! <= lineEnd(text, at);
      const from = isMatch ? spans[next++]! : at;
      // In a document, a phrase may run on into the following lines.
      const end = lineEnd(text, isMatch ? Math.max(from, spans[next++]! - 1) : at);
      const whole = text.slice(at, end);
      const shown = clip(whole.replaceAll("\n", " "), from - at);
      const place = this.#placeOf?.(this.#number);
      const line = { number: this.#number, place, text: shown, isMatch };
      if (isMatch) this.#keepMatch(line);
      else this.#keepNeighbour(line, end < text.length);
      this.#number += countLineEnds(text.slice(at, end + 1));
      at = end + 1;
    }
  }

  /** Passes over the lines that are too far before `target` to be its context. */
  #leap(text: string, at: number, target: number): number {
    let start = target;
    for (let lines = 0; lines <= this.#context && start > at; lines++) {
      start = text.lastIndexOf("\n", start - 1);
    }
    if (start <= at) return at;
    this.#number += countLineEnds(text.slice(at, start + 1));
    this.#before = [];
    return start + 1;
  }

  #keepMatch(line: Line): void {
    // A very long line comes in pieces: the first stands for it, unless a later one matches.
    const holder = this.#holderOf(line);
    if (holder && !holder.at(-1)!.isMatch) holder.pop();
    const leading = this.#before.slice(Math.max(0, this.#before.length - this.#context));
    this.lines.push(...leading, line);
    this.#before = [];
    this.#afterLeft = this.#context;
  }

  #keepNeighbour(line: Line, isEnded: boolean): void {
    if (this.#holderOf(line)) return;
    if (this.#afterLeft > 0) {
      this.lines.push(line);
      this.#afterLeft--;
      return;
    }
    this.#before.push(line);
    // An unfinished line may yet turn out to match, and then needs all of its own context.
    const room = isEnded ? this.#context : this.#context + 1;
    if (this.#before.length > room) this.#before.shift();
  }

  /** The list that ends with an earlier piece of this line, if one does. */
  #holderOf({ number, place }: Line): Line[] | undefined {
    return [this.#before, this.lines].find((lines) => {
      return lines.at(-1)?.number === number && lines.at(-1)?.place === place;
    });
  }
}

/** Fewer of some excerpts' first matches, with their context. */
export function firstMatches(lines: Line[], { take, context }: Wanted): Line[] {
  const last = lines.filter(({ isMatch }) => isMatch)[take - 1];
  if (!last) return lines;
  const end = lines.indexOf(last) + 1;
  const after = lines.slice(end, end + context)
    .filter(({ number }, index) => number === last.number + index + 1)
    .map((line) => ({ ...line, isMatch: false }));
  return [...lines.slice(0, end), ...after];
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** A line, or the part of it around `focus` if it is long. */
function clip(line: string, focus: number): string {
  const start = Math.max(0, Math.min(focus - MAX_LINE_CHARS / 3, line.length - MAX_LINE_CHARS)) | 0;
  const end = start + MAX_LINE_CHARS;
  // Through an array, since a slice would keep its whole block in memory.
  return [start > 0 ? "…" : "", ...line.slice(start, end), end < line.length ? "…" : ""].join("")
    .toWellFormed();
}
