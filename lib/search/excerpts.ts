import { countLineEnds } from "../text/lines.ts";

export const MAX_LINE_CHARS = 400;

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
      this.#keep({ number: this.#number, place, text: shown, isMatch }, end < text.length);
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

  #keep(line: Line, isEnded: boolean): void {
    // A very long line comes in pieces: the first stands for it, unless a later one matches.
    const earlier = [this.#before, this.lines].find((lines) => {
      return lines.at(-1)?.number === line.number && lines.at(-1)?.place === line.place;
    });
    if (line.isMatch) {
      if (earlier && !earlier.at(-1)!.isMatch) earlier.pop();
      this.lines.push(...this.#before.splice(0).slice(-this.#context || Infinity), line);
      this.#afterLeft = this.#context;
    } else if (earlier) return;
    else if (this.#afterLeft > 0) {
      this.lines.push(line);
      this.#afterLeft--;
    } else if (this.#before.push(line) > this.#context + Number(!isEnded)) this.#before.shift();
  }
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
