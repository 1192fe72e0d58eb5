/** Where on a page something is written, whether it was typed or recognised. */
import { runsOf } from "../../../base/runs.ts";
import type { LetteredWord } from "../../../formats/pdf/page_text.ts";
import type { Box } from "../../../layout/box.ts";
import type { Word } from "../../../layout/page_layout.ts";
import { enclose } from "../drawing/geometry.ts";
import { orderByColumns, orderByRows } from "./orders.ts";
import { Skeleton } from "./phrase.ts";
import type { Target } from "./targets.ts";

/** In heights of the font: between words, and between characters that each have a box. */
const MAX_GAP = { words: 1.2, boxed: 3 };

export interface Occurrence {
  target: Target;
  /** As the page has it. */
  text: string;
  /** One for each line that it is on. */
  boxes: Box[];
  /** The words that it is all or a part of. */
  words: Word[];
}

export type AnyWord = Word & Partial<LetteredWord>;

/** One code unit of the page's text. */
interface Letter {
  word: AnyWord;
  index: number;
}

/** A word with no boxes for its letters was recognised. `withNear` allows for misreadings. */
export function findOnPage(words: AnyWord[], targets: Target[], withNear = false): Occurrence[] {
  const isTyped = words.some(({ letters }) => letters);
  const orders = [...isTyped ? [words] : [], orderByRows(words), orderByColumns(words)].map(
    spellOut,
  );
  return targets.flatMap((target) => {
    const taken = new Set<Letter>();
    const found: Occurrence[] = [];
    for (const { skeleton, letters } of orders) {
      for (const { start, end } of withNear ? target.findNear(skeleton) : target.find(skeleton)) {
        const own = letters.slice(start, end).filter((letter) => letter !== undefined);
        const fresh = own.filter((letter) => !taken.has(letter));
        if (fresh.length === 0 || (withNear && fresh.length < own.length / 2)) continue;
        for (const letter of own) taken.add(letter);
        found.push(makeOccurrence(target, skeleton.text.slice(start, end), own));
      }
    }
    return found;
  });
}

/** The two parts of what starts in `before` and ends in `after`. Each has the whole text. */
export function findAcross(
  before: AnyWord[],
  after: AnyWord[],
  target: Target,
  withNear: boolean,
): [Occurrence, Occurrence][] {
  const { skeleton, letters } = spellOut([...before, ...after]);
  const joint = before.reduce((sum, { text }) => sum + 1 + text.length, 0);
  const spans = withNear ? target.findNear(skeleton) : target.find(skeleton);
  const place = spans.findIndex(({ start, end }) => start < joint && end > joint + 1);
  if (place < 0) return [];
  const { start, end } = spans[place]!;
  // A near match may be a likelier one with a short word from the other page.
  if (spans.slice(0, place).some((one) => one.start >= start && one.end <= end)) return [];
  const text = skeleton.text.slice(start, end);
  const makePart = (from: number, to: number): Occurrence =>
    makeOccurrence(target, text, letters.slice(from, to).filter((one) => one !== undefined));
  return [[makePart(start, joint), makePart(joint, end)]];
}

function makeOccurrence(target: Target, text: string, letters: Letter[]): Occurrence {
  return {
    target,
    text: text.replace(/\s+/g, " "),
    boxes: encloseLines(letters),
    words: [...new Set(letters.map(({ word }) => word))],
  };
}

/** Every order has the same letters, so that what two of them find is counted once. */
const lettersOf = new WeakMap<Word, Letter[]>();

function spellOut(words: AnyWord[]): { skeleton: Skeleton; letters: (Letter | undefined)[] } {
  const letters: (Letter | undefined)[] = [];
  let text = "";
  for (const [at, word] of words.entries()) {
    if (!lettersOf.has(word)) {
      lettersOf.set(
        word,
        Array.from({ length: word.text.length }, (_, index) => ({ word, index })),
      );
    }
    const joint = at === 0 || !isNextTo(words[at - 1]!, word) ? "\n" : " ";
    text += joint + word.text;
    letters.push(undefined);
    for (const letter of lettersOf.get(word)!) letters.push(letter);
  }
  return { skeleton: new Skeleton(text), letters };
}

/** On one line, and not in two columns of it. */
function isNextTo({ box: a, text: before }: Word, { box: b, turns, text }: Word): boolean {
  const across = Math.max(a.left, b.left) - Math.min(a.right, b.right);
  const down = Math.max(a.top, b.top) - Math.min(a.bottom, b.bottom);
  const [along, aside, height] = turns % 2 === 0
    ? [across, down, b.bottom - b.top]
    : [down, across, b.right - b.left];
  const maxGap = before.length + text.length === 2 ? MAX_GAP.boxed : MAX_GAP.words;
  return aside < -height / 2 && along < height * maxGap;
}

function encloseLines(letters: Letter[]): Box[] {
  const lines = runsOf(
    letters,
    ({ word }, run) => run.at(-1)!.word === word || isNextTo(run.at(-1)!.word, word),
  );
  return lines.map((line) => enclose(line.map(placeLetter)));
}

/** The letters of a recognised word are taken to be equally wide. */
function placeLetter({ word: { letters, box, text }, index }: Letter): Box {
  const width = (box.right - box.left) / text.length;
  return letters?.[index] ??
    { ...box, left: box.left + width * index, right: box.left + width * (index + 1) };
}
