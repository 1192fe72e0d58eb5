/** The printed words that tell a person what a field is for. */
import type { Box } from "../../../layout/box.ts";
import type { Word } from "../../../layout/page_layout.ts";

/** In points. */
const REACH = { left: 250, right: 30, above: 22, below: 8 };
const CLOSE = 5;
/** In heights of the font. */
const MAX_WORD_GAP = 1;
const MAX_WORDS = 14;

interface Label {
  words: Word[];
  /** Its distance from the field, with a handicap for the less usual sides. */
  cost: number;
}

export class Labels {
  #words: Word[];
  /** The page has its captions under the lines that are written on. */
  #areUnder: boolean;

  /** `fields` are the page's, which a label does not reach across. */
  constructor(words: Word[], private fields: Box[]) {
    this.#words = words.filter(({ text, turns }) => turns === 0 && /[\p{L}\p{N}]/u.test(text));
    const countClose = (read: (box: Box) => Label | undefined): number =>
      fields.filter((box) => (read(box)?.cost ?? Infinity) < CLOSE).length;
    this.#areUnder = countClose((box) => this.#readUnder(box, 0.1)) >
      countClose((box) => this.#readOver(box, 0.1)) * 1.2 + 1;
  }

  find(box: Box, isButton: boolean): string {
    const firstLine = { ...box, bottom: Math.min(box.bottom, box.top + 24) };
    const level = this.#words.filter((word) => isLevel(word.box, firstLine));
    // A small box that is set in a line of text may reach down only to the tops of its letters.
    const beside = level.length > 0 || !isButton
      ? level
      : this.#words.filter((word) => word.box.top < box.bottom && word.box.bottom > box.bottom);
    const walls = this.fields.filter((other) => other !== box && isLevel(other, firstLine));
    const [over, under] = isButton ? [40, 120] : this.#areUnder ? [60, 1] : [14, 120];
    const labels = [
      readLeft(box, beside, walls, isButton || this.#areUnder ? 12 : 0),
      isButton ? readRight(box, beside, walls) : undefined,
      this.#readOver(box, over),
      this.#readUnder(box, under),
    ];
    const [best] = labels.filter((label) => label !== undefined).sort((a, b) => a.cost - b.cost);
    return best?.words.map(({ text }) => text.replace(/[_.…]{3,}/g, "")).join(" ") ?? "";
  }

  #readOver(box: Box, handicap: number): Label | undefined {
    return readRow(box, this.#words, ({ bottom }) => box.top - bottom, REACH.above, handicap);
  }

  #readUnder(box: Box, handicap: number): Label | undefined {
    return readRow(box, this.#words, ({ top }) => top - box.bottom, REACH.below, handicap);
  }
}

function readLeft(box: Box, beside: Word[], walls: Box[], handicap: number): Label | undefined {
  const wall = Math.max(
    box.left - REACH.left,
    ...walls.map(({ right }) => right).filter((x) => x <= box.left + 2),
  );
  const nearestFirst = beside.filter((word) =>
    word.box.left < box.left - 2 && word.box.right > wall
  )
    .sort((a, b) => b.box.left - a.box.left);
  const words = takePhrase(nearestFirst).reverse();
  const last = words.at(-1);
  if (!last) return undefined;
  const distance = Math.max(0, box.left - last.box.right);
  return { words, cost: handicap + (last.text.includes(":") ? distance / 20 : distance / 4) };
}

function readRight(box: Box, beside: Word[], walls: Box[]): Label | undefined {
  const wall = Math.min(...walls.map(({ left }) => left).filter((x) => x >= box.right - 2));
  const words = takePhrase(
    beside.filter((word) => word.box.left > box.right - 3 && word.box.left < wall)
      .sort((a, b) => a.box.left - b.box.left),
  );
  const distance = (words[0]?.box.left ?? Infinity) - box.right;
  return distance < REACH.right ? { words, cost: distance / 4 } : undefined;
}

/** The nearest line over or under a field. `measureGap` is less than 0 on the other side. */
function readRow(
  box: Box,
  all: Word[],
  measureGap: (word: Box) => number,
  reach: number,
  handicap: number,
): Label | undefined {
  const near = all.filter(({ box: word }) => {
    return word.right > box.left && word.left < box.right && measureGap(word) > -4 &&
      measureGap(word) < reach;
  });
  const [nearest] = near.sort((a, b) => measureGap(a.box) - measureGap(b.box));
  if (!nearest) return undefined;
  const row = near.filter((word) => isLevel(word.box, nearest.box)).sort((a, b) =>
    a.box.left - b.box.left
  );
  // What starts over a field's own left edge was most likely set there for it.
  const isAligned = Math.abs(row[0]!.box.left - box.left) < 8;
  return {
    words: takePhrase(row),
    cost: measureGap(nearest.box) + handicap * (isAligned ? 0.3 : 2),
  };
}

/** The first words, up to a gap. A number by itself, such as that of a line, needs the next too. */
function takePhrase(words: Word[]): Word[] {
  const end = words.findIndex(({ box }, at) => {
    const hasWord = words.slice(0, at).some(({ text }) => /\p{L}{2}/u.test(text));
    const before = words[at - 1]?.box ?? box;
    const gap = Math.max(box.left, before.left) - Math.min(box.right, before.right);
    return at === MAX_WORDS || (hasWord && gap > (box.bottom - box.top) * MAX_WORD_GAP);
  });
  return end < 0 ? words : words.slice(0, end);
}

function isLevel(inner: Box, outer: Box): boolean {
  const middle = (inner.top + inner.bottom) / 2;
  return middle > outer.top - 1 && middle < outer.bottom + 1;
}
