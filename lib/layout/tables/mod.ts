/** Finds the tables of a page, ruled or not, whether it was typed or scanned. */
import { type Box, turnBox } from "../box.ts";
import type { PlacedWords, Point, Segment, Word } from "../page_layout.ts";
import { straighten, type WordSpan } from "../phrases.ts";
import type { PageTable } from "./cells.ts";
import { centre, drop, groupIntoLines, middleOf } from "./lines.ts";
import { findRegions, isRow } from "./regions.ts";
import { findFrames, joinRules } from "./rules.ts";
import { readFramed, readOpen } from "./structure.ts";
import { MAX_RULES, MAX_WORDS, OUTSIZE, ROW_DROP } from "./tolerances.ts";

/** From the top down, fragments too. `findRules` is called only if the words may make a table. */
export function findTables(page: PlacedWords, findRules: () => Segment[]): PageTable[] {
  if (page.words.length > MAX_WORDS) return [];
  const words = new Set(listBodyWords(page));
  const unruled = groupIntoLines([...words], []);
  if (!unruled.some(isRow)) return [];
  const segments = findRules();
  const usable = segments.length > MAX_RULES ? [] : segments;
  const turns = findUsualTurns(page.words);
  const rules = joinRules(usable.map((rule) => straightenRule(rule, turns, page.slope)));
  const tables: PageTable[] = [];
  for (const frame of findFrames(rules)) {
    const inside = [...words].filter((word) => isInside(word, frame));
    const table = readFramed(groupIntoLines(inside, frame.uprights), frame);
    if (!table || table.isFragment) continue;
    tables.push(table);
    const taken = new Set(table.words);
    for (const word of inside) if (taken.has(word.word)) words.delete(word);
  }
  const rest = rules.uprights.length > 0 ? groupIntoLines([...words], rules.uprights) : unruled;
  for (const lines of findRegions(rest, rules.levels)) {
    const table = readOpen(lines, rules.levels);
    if (table) tables.push(table);
  }
  for (const table of tables) {
    const above = unruled.findLast(({ baseline, height }) => baseline < table.top - height / 2);
    const isNear = above && table.top - above.baseline < above.height * ROW_DROP;
    if (isNear) table.title = above.pieces.map(({ text }) => text).join(" ");
  }
  return tables.sort((a, b) => a.top - b.top);
}

export function findUsualTurns(words: Word[]): number {
  const counts = [0, 0, 0, 0];
  for (const { turns } of words) counts[turns]!++;
  return counts.indexOf(Math.max(...counts));
}

/** Upright, and without watermarks. `withTitles` keeps the outsize words that are level. */
export function listBodyWords({ words, slope }: PlacedWords, withTitles = false): WordSpan[] {
  const turns = findUsualTurns(words);
  const upright = words.filter((word) => word.turns === turns && !word.isSlanted)
    .map((word) => straighten(word, slope));
  const heights = Float64Array.from(upright, ({ height }) => height).sort();
  const usual = heights[heights.length >> 1] ?? 0;
  const isOutsize = ({ height }: WordSpan): boolean => height >= usual * OUTSIZE;
  const body = upright.filter((word) => word.height > 0 && !isOutsize(word));
  if (!withTitles || body.length === upright.length) return body;
  // A watermark's letters stand alone, and it lies across the middle of the page.
  const levels = Float64Array.from(upright, ({ baseline }) => baseline).sort();
  const head = levels[0]! + (levels.at(-1)! - levels[0]!) / 4;
  const titles = upright.filter((word) =>
    isOutsize(word) && word.text.length > 2 &&
    (word.height < usual * OUTSIZE * 2 || word.baseline < head)
  );
  const isInTitle = (word: WordSpan): boolean =>
    titles.some((title) => Math.abs(drop(title, word)) < 0.2);
  return [...body, ...upright.filter((word) => isOutsize(word) && isInTitle(word))];
}

function straightenRule({ from, to }: Segment, turns: number, slope: number): Box {
  const level = ({ x, y }: Point): Point => ({ x: x + slope * y, y: y - slope * x });
  const [start, end] = [level(from), level(to)];
  return turnBox({ left: start.x, top: start.y, right: end.x, bottom: end.y }, -turns);
}

function isInside(word: WordSpan, { left, top, right, bottom }: Box): boolean {
  const [x, y] = [centre(word), middleOf(word)];
  return x > left && x < right && y > top && y < bottom;
}
