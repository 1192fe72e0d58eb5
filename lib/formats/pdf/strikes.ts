/** Marks the words that a line is drawn through. */
import type { Glyphs } from "../../pdfium/glyphs.ts";
import type { Page } from "../../pdfium/page.ts";
import { joinRuns, STRUCK_MARK } from "../../text/struck.ts";
import { MAX_THICKNESS } from "./rules.ts";
import type { TypedWord } from "./words.ts";

/** In heights of the font: where above the baseline it may lie. An underline is lower. */
const LOWEST = 0.14;
const HIGHEST = 0.5;
/** In heights of the font. A line that goes on past the text is a table's or a chart's. */
const OVERSHOOT = 0.6;

interface Stroke {
  left: number;
  right: number;
  level: number;
}

/** Level lines that the page draws, and those of a reviewer's marks. */
export function findStrokes(page: Page): Stroke[] {
  const drawn = page.objects.filter(({ kind }) => kind === "path").map((path) => path.bounds)
    .filter(({ left, right, bottom, top }) => top - bottom < Math.min(MAX_THICKNESS, right - left));
  const marked = page.mapAnnotations((one) => one.kind === "strike" ? one.marked : []).flat();
  return [
    ...drawn.map(({ left, right, bottom, top }) => ({ left, right, level: (bottom + top) / 2 })),
    ...marked.map(({ left, right, bottom, top }) => ({
      left,
      right,
      level: bottom * 0.55 + top * 0.45,
    })),
  ];
}

export function markStrikes(words: TypedWord[], strokes: Stroke[], glyphs: Glyphs): void {
  if (strokes.length === 0) return;
  const byLevel = Map.groupBy(strokes, ({ level }) => Math.round(level));
  const crossed = new Map<Stroke, TypedWord[]>();
  for (const word of words) {
    for (const stroke of findCrossing(word, byLevel)) {
      crossed.set(stroke, [...crossed.get(stroke) ?? [], word]);
    }
  }
  const strikes = new Map<TypedWord, Stroke[]>();
  for (const [stroke, under] of crossed) {
    if (!staysOnText(stroke, under)) continue;
    for (const word of under) strikes.set(word, [...strikes.get(word) ?? [], stroke]);
  }
  for (const [word, own] of strikes) word.text = markLetters(word, own, glyphs);
}

/** Struck neighbours share one pair of marks. */
export function joinStrikes(text: string): string {
  return text.replaceAll(`${STRUCK_MARK} ${STRUCK_MARK}`, " ");
}

function findCrossing(word: TypedWord, byLevel: Map<number, Stroke[]>): Stroke[] {
  const { left, right, baseline, height, turns } = word;
  if (turns !== 0 || !(height < 200)) return [];
  const [low, high] = [baseline + height * LOWEST, baseline + height * HIGHEST];
  const found: Stroke[] = [];
  for (let level = Math.round(low); level <= Math.round(high); level++) {
    for (const stroke of byLevel.get(level) ?? []) {
      const overlap = Math.min(right, stroke.right) - Math.max(left, stroke.left);
      if (stroke.level >= low && stroke.level <= high && overlap > height / 4) found.push(stroke);
    }
  }
  return found;
}

function staysOnText(stroke: Stroke, words: TypedWord[]): boolean {
  const slack = words[0]!.height * OVERSHOOT;
  const left = Math.min(...words.map((word) => word.left));
  const right = Math.max(...words.map((word) => word.right));
  const inked = words.reduce((sum, word) => sum + word.right - word.left, 0);
  return stroke.left > left - slack && stroke.right < right + slack && inked > (right - left) / 2;
}

/** A price may be struck and its successor typed straight after it. */
function markLetters({ first, last, text }: TypedWord, strokes: Stroke[], glyphs: Glyphs): string {
  const runs = glyphs.characters.slice(first, last + 1).map((character, at) => {
    const { left, right } = glyphs.boxAt(first + at, 0);
    const middle = (left + right) / 2;
    return {
      text: character,
      isStruck: strokes.some((one) => one.left < middle && middle < one.right),
    };
  });
  const isWhole = runs.every((run) => run.isStruck || run.text === "");
  return joinRuns(isWhole ? [{ text, isStruck: true }] : runs);
}
