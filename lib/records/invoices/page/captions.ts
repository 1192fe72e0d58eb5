/** What is printed beside and above each date and figure. */
import { centre, overlap } from "../../../layout/tables/lines.ts";
import { isCurrency } from "../../../math/currency.ts";
import { folded } from "../../../tables/vocabulary.ts";
import type { Cell, Cells } from "../../paper/cells.ts";
import type { PaperWord, Token } from "../../paper/tokens.ts";

export interface Captioned {
  token: Token;
  /** Its line's place among the lines. */
  at: number;
  /** The words before it, folded. */
  beside: string;
  /** The cell before those words, folded. */
  lead: string;
  /** The heading of its box or its column, folded. */
  above: string;
  /** The values that share the words before it, with itself. */
  row: Token[];
  heading?: Cell;
  /** Other values stand between it and its heading. */
  isInColumn: boolean;
}

/** In lines, and in heights of the font. */
const HEADING = { lines: 9, drop: 4, wrap: 1.6 };

export function listCaptioned(cells: Cells, isValue: (token: Token) => boolean): Captioned[] {
  return cells.lines.flatMap(({ tokens, text }, at) => {
    if (!/\d/.test(text)) return [];
    const captioned: Captioned[] = [];
    let before: Token[] = [];
    let group = { beside: "", lead: "", row: [] as Token[] };
    for (const token of tokens) {
      if (!isValue(token)) {
        before.push(token);
        continue;
      }
      const caption = spellCaption(before);
      if (caption) group = { ...caption, row: [] };
      group.row.push(token);
      captioned.push({ token, at, ...group, ...findHeading(cells, at, token, isValue) });
      before = [];
    }
    return captioned;
  });
}

/** The nearest cell that has a word, with any rates and signs after it. */
function spellCaption(tokens: Token[]): Pick<Captioned, "beside" | "lead"> | undefined {
  const words = tokens.flatMap((token) => token.words);
  const last = words.findLast(({ text }) => hasWord(text));
  if (!last) return undefined;
  const spell = (own: PaperWord[]): string => folded(own.map(({ text }) => text).join(" "));
  return {
    beside: spell(words.filter(({ cell }) => cell >= last.cell)),
    lead: spell(words.filter(({ cell }) => cell === last.cell - 1)),
  };
}

function hasWord(text: string): boolean {
  return /\p{L}\.?\p{L}/u.test(text) && !isCurrency(text.replace(/^\(|[):]+$/g, ""));
}

function findHeading(
  { lines, byLine }: Cells,
  at: number,
  token: Token,
  isValue: (token: Token) => boolean,
): Pick<Captioned, "above" | "heading" | "isInColumn"> {
  let below = lines[at]!;
  let isInColumn = false;
  for (let up = at - 1; up >= Math.max(0, at - HEADING.lines); up--) {
    const line = lines[up]!;
    if (below.dropFrom(line) > HEADING.drop) break;
    if (line.tokens.some((other) => isValue(other) && overlap(other, token) > 0)) {
      [below, isInColumn] = [line, true];
      continue;
    }
    const own = byLine[up]!.filter(({ words }) => words.some(({ text }) => hasWord(text)));
    const isBoxed = up === at - 1 && !line.tokens.some(isValue);
    const heading = findOver(own, token) ??
      (isBoxed ? findBox(own, token, lines[at]!.tokens) : undefined);
    if (!heading) continue;
    // Two headings may be so close that they pass for one.
    const shared = lines[at]!.tokens.filter((other) =>
      other.isAlone && overlap(other, heading) > 0
    );
    if (shared.length > 1) {
      const words = heading.words.filter((word) => overlap(word, token) > 0);
      return { above: folded(words.map(({ text }) => text).join(" ")), heading, isInColumn };
    }
    const isWrapped = up > 0 && line.dropFrom(lines[up - 1]!) < HEADING.wrap &&
      heading.words.length <= 2 && !/\d/.test(lines[up - 1]!.text);
    const start = isWrapped ? findOver(byLine[up - 1]!, heading) : undefined;
    return { above: [start?.plain, heading.plain].filter(Boolean).join(" "), heading, isInColumn };
  }
  return { above: "", isInColumn };
}

function findOver(cells: Cell[], value: Token | Cell): Cell | undefined {
  return cells.filter((cell) => overlap(cell, value) > 0)
    .sort((a, b) => overlap(b, value) - overlap(a, value))[0];
}

/** The label that begins a box, at whose far side the value is set. */
function findBox(labels: Cell[], token: Token, own: Token[]): Cell | undefined {
  const label = labels.findLast(({ left }) => left < centre(token));
  const isTaken = own.some((other) =>
    other !== token && label && other.right > label.left && other.left < token.left
  );
  return isTaken ? undefined : label;
}
