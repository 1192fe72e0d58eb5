/** A paper as lines of dates, figures and words, from its pages or from its text. */
import { runsOf } from "../../base/runs.ts";
import type { PageLayout } from "../../layout/page_layout.ts";
import { SPLIT_MARK, type WordSpan } from "../../layout/phrases.ts";
import { groupIntoLines, type Line, overlap } from "../../layout/tables/lines.ts";
import { listBodyWords } from "../../layout/tables/mod.ts";
import type { Conventions } from "../../tables/finding/columns.ts";
import { folded } from "../../tables/vocabulary.ts";
import { STRUCK_MARK } from "../../text/struck.ts";
import { chooseDecimal, type Decimal } from "./conventions.ts";
import { findTokens, type PaperWord, type Token } from "./tokens.ts";

export interface PaperPage {
  /** From 1, or 0 if the paper has no pages. */
  number: number;
  isRecognised: boolean;
  hasDollars?: boolean;
  lines: { words: PaperWord[]; baseline: number; height: number }[];
}

export class PaperLine {
  readonly text: string;
  /** Its text without case or accents. */
  readonly plain: string;
  #tokens?: Token[];

  constructor(
    readonly page: PaperPage,
    readonly words: PaperWord[],
    readonly baseline: number,
    readonly height: number,
    private decimal: Decimal,
  ) {
    this.text = words.map(({ text }) => text).join(" ");
    this.plain = folded(this.text);
  }

  /** Worked out on demand, since most papers are ruled out by their text. */
  get tokens(): Token[] {
    const { decimal, height, page: { isRecognised, hasDollars } } = this;
    return this.#tokens ??= findTokens(this.words, { decimal, height, isRecognised, hasDollars });
  }

  get left(): number {
    return this.words[0]!.left;
  }

  get place(): string {
    return this.page.number > 0 ? `page ${this.page.number}` : "";
  }

  /** The same line with only some of its words. */
  with(words: PaperWord[]): PaperLine {
    return new PaperLine(this.page, words, this.baseline, this.height, this.decimal);
  }

  /** How far it is below another, in heights of the font. Infinite across pages. */
  dropFrom(above: PaperLine): number {
    if (above.page !== this.page || above.baseline > this.baseline) return Infinity;
    return (this.baseline - above.baseline) / Math.min(this.height, above.height);
  }
}

/** The sizes that a text with no layout is given, in points. */
const TEXT = { height: 10, letter: 5, cell: 400 };
/** In heights of the font: two lines that are printed over each other differ by this much. */
const APART = 0.05;

export function listLines(pages: PaperPage[], conventions: Conventions): PaperLine[] {
  const words = pages.flatMap(({ lines }) => lines.flatMap(({ words }) => words));
  const decimal = chooseDecimal(words.map(({ text }) => text), conventions);
  return pages.flatMap((page) =>
    page.lines.map(({ words, baseline, height }) =>
      new PaperLine(page, words, baseline, height, decimal)
    )
  );
}

export function readLayout(layout: PageLayout, number: number): PaperPage {
  const isRecognised = layout.order === "none";
  const words = listBodyWords(layout, true).filter(({ text }) => !/^[|_]+$/.test(text));
  const lines = groupIntoLines(words, []).flatMap((line) => isRecognised ? line : untangle(line));
  const hasDollars = isRecognised && words.filter(({ text }) => /\$\d/.test(text)).length > 3;
  return { number, isRecognised, hasDollars, lines: lines.map(keepWords) };
}

/** Text whose tables are lines of `| a | b |`, and whose other cells are parted by tabs. */
export function layOutText(text: string): PaperPage {
  const lines = text.split("\n").flatMap((line, row) => {
    const cells = line.replace(/^\| /, "").split(/(?:^| )\|(?= |$)|\t| {3,}/);
    const words = cells.flatMap((content, cell) =>
      Array.from(content.matchAll(/\S+/g), ({ 0: text, index }): PaperWord => {
        const left = cell * TEXT.cell + index * TEXT.letter;
        return { text, left, right: left + text.length * TEXT.letter, cell };
      })
    );
    const { height } = TEXT;
    return words.length > 0 ? [{ words, baseline: row * height * 1.2, height }] : [];
  });
  return { number: 0, isRecognised: false, lines };
}

function keepWords({ pieces, baseline, height }: Line): PaperPage["lines"][number] {
  const words = pieces.flatMap((piece, cell) =>
    piece.words.flatMap(({ text: written, left, right, word }) => {
      const text = written.replace(SPLIT_MARK, "-").replaceAll(STRUCK_MARK, "")
        .replace(/^[.…·_]{3,}|[.…·_]{3,}$/g, "");
      const whole = { text, left, right, cell, rivals: word.rivals, confidence: word.confidence };
      // A space that does not break is a space still.
      return /\s/.test(text) ? cutWord(whole, /\S+/g) : [whole];
    })
  );
  const said = words.filter(({ text }) => text !== "");
  return { words: said.length > 0 ? said : words, baseline, height };
}

/** Into the pieces that a pattern finds. */
export function cutWord(word: PaperWord, pattern: RegExp): PaperWord[] {
  const pieces = [...word.text.matchAll(pattern)];
  if (pieces.length === 0 || pieces[0]![0] === word.text) return [word];
  const letter = (word.right - word.left) / word.text.length;
  return pieces.map(({ 0: text, index }) => {
    const left = word.left + index * letter;
    const rest = word.text.length - index - text.length;
    const rivals = word.rivals?.map((rival) => rival.slice(index, rival.length - rest));
    return { ...word, text, left, right: left + text.length * letter, rivals };
  });
}

/** A footer that is printed over a row differs from it a little, in size or in level. */
function untangle(line: Line): Line[] {
  const words = line.pieces.flatMap((piece) => piece.words);
  const collides = (word: WordSpan, at: number): boolean =>
    at > 0 && overlap(word, words[at - 1]!) > word.height * 0.3;
  if (!words.some(collides)) return [line];
  const isAlike = (a: WordSpan, b: WordSpan): boolean =>
    Math.abs(a.baseline - b.baseline) + Math.abs(a.height - b.height) < a.height * APART;
  const sorted = words.toSorted((a, b) => a.baseline - b.baseline || a.height - b.height);
  const layers = runsOf(sorted, (word, run) => isAlike(word, run[0]!));
  return layers.flatMap((layer) => groupIntoLines(layer, []));
}
