/** The value that belongs to a label: beside it, or under it. */
import { centre, overlap, type Stretch } from "../../layout/tables/lines.ts";
import { folded } from "../../tables/vocabulary.ts";
import type { PaperLine } from "./lines.ts";
import { isPlain, type Token } from "./tokens.ts";

/** Some words of a line that a pattern fits. */
export interface Label extends Stretch {
  /** Its line's place among the lines. */
  at: number;
  /** Its token's place in that line. */
  token: number;
  /** What its cell says before it and after it, folded, up to any date or figure. */
  before: string;
  after: string;
  match: RegExpExecArray;
}

/** A value stands within this many lines under its label, and this many heights of the font. */
const UNDER = { lines: 3, drop: 3.6 };
/** Words that may come between a label and its value. */
const LINK =
  /^\W*((on|as|of|at|al?|em|en|am|vom|du|au|del?|do|op|per|el|in|eur|usd|gbp|mxn|r|m\.?n)\b\W*)*$/;

/** `pattern` is for folded text, and has no `g` flag. */
export function findLabels(lines: PaperLine[], pattern: RegExp): Label[] {
  return lines.flatMap((line, at) => {
    // An anchor of the pattern is for a cell, so a line cannot be ruled out by its whole text.
    return line.tokens.flatMap((one, token): Label[] => {
      const plain = isPlain(one) ? folded(one.text) : "";
      const match = pattern.exec(plain);
      if (!match) return [];
      const before = plain.slice(0, match.index);
      const after = plain.slice(match.index + match[0].length);
      const first = one.words[before.split(" ").length - 1] ?? one;
      const last = one.words.at(-after.split(" ").length) ?? one;
      return [{ at, token, before, after, match, left: first.left, right: last.right }];
    });
  });
}

/** The dates and figures that follow a label on its line, up to the next words. */
export function listBeside(lines: PaperLine[], { at, token }: Label): Token[] {
  const rest = lines[at]!.tokens.slice(token + 1)
    .filter((one) => !isPlain(one) || !LINK.test(folded(one.text)));
  const end = rest.findIndex(isPlain);
  return end < 0 ? rest : rest.slice(0, end);
}

/** What stands under a label, the nearest first. */
export function listUnder(lines: PaperLine[], label: Label): Token[] {
  const own = lines[label.at]!;
  const { left } = label;
  const next = own.tokens[label.token + 1];
  // A value may be set at the far side of a box that its label begins.
  const box = { left, right: next ? Math.max(label.right, next.left - own.height / 2) : Infinity };
  return lines.slice(label.at + 1, label.at + 1 + UNDER.lines)
    .filter((line) => line.baseline - own.baseline < UNDER.drop * Math.max(own.height, line.height))
    .filter((line) => line.page === own.page)
    .flatMap(({ tokens }) => {
      const overlapping = tokens.filter((token) => overlap(token, label) > 0);
      if (overlapping.length > 0) return overlapping;
      return tokens.filter((token) =>
        centre(token) > box.left && token.right < Math.min(box.right, left + own.height * 25)
      ).slice(0, 1);
    });
}
