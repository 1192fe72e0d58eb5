/** Finds a text that starts at the foot of one page and ends at the head of the next. */
import { type AnyWord, findAcross, type Occurrence } from "../finding/on_page.ts";
import type { Target } from "../finding/targets.ts";
import type { Finding, Search } from "./findings.ts";
import type { PageEnds, Row } from "./page_ends.ts";

/** A page's number, its footnotes or a table's headings may stand between the two parts. */
const MAX_ROWS_BETWEEN = 10;
/** With the words that say what it is. */
const KIND_LENGTH = 64;

export interface BrokenFinding {
  before: Finding;
  after: Finding;
}

/** Any line or cell near the foot of `first` may go on in any near the head of `second`. */
export function findAcrossBreak(
  first: PageEnds,
  second: PageEnds,
  { targets, withNear }: Search,
): BrokenFinding[] {
  const endings = listPassages(first.foot, second.foot, "foot");
  const openings = listPassages(second.head, first.head, "head");
  const isNear = withNear && (first.how === "seen" || second.how === "seen");
  const place = ({ how, locate }: PageEnds, part: Occurrence): Finding => {
    return { target: part.target, text: part.text, boxes: locate(part), how };
  };
  return targets.flatMap((target) => {
    const lasts = endings.map((words) => takeEnough(words.toReversed(), target).reverse());
    const firsts = openings.map((words) => takeEnough(words, target));
    return lasts.flatMap((last) => firsts.flatMap((next) => findAcross(last, next, target, isNear)))
      .map(([before, after]) => ({ before: place(first, before), after: place(second, after) }));
  });
}

/**
 * Each cell near an edge, with the row further in, since a text may take several lines. A row that
 * the `other` page has too is a header or a footer, and does not count towards the limit.
 */
function listPassages(rows: Row[], other: Row[], end: "head" | "foot"): AnyWord[][] {
  const repeated = new Set(other.map(spellWithoutDigits));
  const passages: AnyWord[][] = [];
  let passed = 0;
  for (const [index, row] of rows.entries()) {
    if (!repeated.has(spellWithoutDigits(row)) && passed++ > MAX_ROWS_BETWEEN) break;
    const inner = rows[index + 1] ?? [];
    for (const [column, cell] of row.entries()) {
      const neighbour = inner[column] ?? [];
      passages.push(end === "head" ? [...cell, ...neighbour] : [...neighbour, ...cell]);
    }
  }
  return passages;
}

function spellWithoutDigits(row: Row): string {
  return row.flat().map(({ text }) => text.replace(/\d/g, "")).join(" ");
}

/** As many of the first words as the target could reach over. */
function takeEnough(words: AnyWord[], { isKind, name }: Target): AnyWord[] {
  let left = isKind ? KIND_LENGTH : name.length * 2;
  const last = words.findIndex(({ text }) => (left -= text.length) < 0);
  return words.slice(0, last < 0 ? undefined : last + 1);
}
