/** A paper's lines cut at their wide gaps, and what stands around each piece. */
import { runsOf } from "../../base/runs.ts";
import { overlap, type Stretch } from "../../layout/tables/lines.ts";
import { folded } from "../../tables/vocabulary.ts";
import type { PaperLine } from "./lines.ts";
import type { PaperWord } from "./tokens.ts";

export interface Cell extends Stretch {
  line: PaperLine;
  /** Its line's place among the lines. */
  at: number;
  words: PaperWord[];
  text: string;
  /** Its text without case or accents. */
  plain: string;
}

/** In heights of the font: how far a line may be below the last one of its block. */
const BLOCK_DROP = 3;

export class Cells {
  readonly byLine: Cell[][];
  readonly all: Cell[];

  constructor(readonly lines: PaperLine[]) {
    this.byLine = lines.map((line, at) =>
      runsOf(line.words, (word, run) => word.cell === run[0]!.cell).map((words) => {
        const text = words.map((word) => word.text).join(" ");
        const [left, right] = [words[0]!.left, words.at(-1)!.right];
        return { line, at, words, text, plain: folded(text), left, right };
      })
    );
    this.all = this.byLine.flat();
  }

  /** The next on its line that has a letter or a digit. */
  findBeside(cell: Cell): Cell | undefined {
    return this.byLine[cell.at]!.find(({ left, text }) =>
      left > cell.left && /[\p{L}\d]/u.test(text)
    );
  }

  /** Those that go on down from a cell, one a line, up to a gap. */
  listUnder(cell: Cell, most: number): Cell[] {
    const under: Cell[] = [];
    // A value may be set at the far side of a box that its label begins.
    const box = { left: cell.left, right: this.findBeside(cell)?.left ?? cell.right };
    for (let at = cell.at + 1; at < this.lines.length && under.length < most; at++) {
      const line = this.lines[at]!;
      const last = (under.at(-1) ?? cell).line;
      const drop = (line.baseline - last.baseline) / Math.max(line.height, last.height);
      if (line.page !== last.page || drop > BLOCK_DROP) break;
      const own = this.byLine[at]!;
      const next = own.find((other) => overlap(other, cell) > 0) ??
        own.find(({ left, right }) => left > box.left && right < box.right);
      if (next) under.push(next);
    }
    return under;
  }
}

/** What a cell says, as it is printed, after so many characters of its plain text. */
export function cutAfter({ text, plain }: Cell, length: number): string {
  const rest = plain.slice(length);
  if (rest === "") return "";
  const [first, ...others] = rest.split(" ");
  const words = text.split(" ").slice(-others.length - 1);
  return [first ? words[0]!.slice(-first.length) : "", ...words.slice(1)].join(" ").trim();
}
