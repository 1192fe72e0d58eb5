/** Finds the lines of print among a picture's marks. A table's cells are lines of their own. */
import type { Box } from "../../layout/box.ts";
import { type Chain, findChains } from "./chains.ts";
import { dropLeaders } from "./leaders.ts";
import type { Mark } from "./marks.ts";

/** A band that may slope. Its `top`, `bottom` and `baseline` are as they would be where x is 0. */
export interface Line extends Box {
  slope: number;
  baseline: number;
  isDark: boolean;
  letters: Mark[];
}

/** In heights of a line: how far from its end a word or a comma is still part of it. */
const REACH = 1.1;
/** In heights of a line: two pieces this close have no more than a space between them. */
const TOUCH = 0.6;
/** A line of this many heights shows its own slope as well as the whole page does. */
const SLOPE_SPAN = 8;
/** Lines are looked up by rows of this many pixels. */
const ROW = 32;

export function findLines(all: Mark[]): Line[] {
  const marks = dropLeaders(all);
  const chains = findChains(marks).sort((a, b) => measureStrength(b) - measureStrength(a));
  const slope = slopeOfPage(chains);
  const lines = new Lines(slope);
  for (const chain of chains) lines.add(chain);
  const chained = new Set(chains.flatMap((chain) => chain.marks));
  for (const mark of marks) if (!chained.has(mark)) lines.attach(mark);
  lines.joinTouching();
  // Paper that is caught between letters and rules looks like a few letters of the other tone.
  const isDarkPage = chains[0]?.isDark;
  return [...lines.all].filter(({ isDark, letters }) =>
    isDark === isDarkPage || letters.length > 2
  );
}

export function heightOf({ top, bottom }: Box): number {
  return bottom - top;
}

/** In heights of the line, each about two letters. Reading takes time in proportion. */
export function lengthOf(line: Line): number {
  return (line.right - line.left) / heightOf(line) + 1;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** Letters come before the holes in them, which are smaller and fewer. */
function measureStrength({ marks }: Chain): number {
  return marks.reduce((sum, mark) => sum + heightOf(mark), 0);
}

function slopeOfPage(chains: Chain[]): number {
  const long = chains.filter(({ marks }) => marks.length >= 6).slice(0, 30);
  return median(long.map(({ marks }) => measureSlope(marks)));
}

/** The median slope between letters half a line apart, so tails and capitals do not sway it. */
function measureSlope(letters: Mark[]): number {
  const half = Math.ceil(letters.length / 2);
  const slopes = letters.slice(half).flatMap((last, index) => {
    const first = letters[index]!;
    const run = Math.max(1, middleOf(last) - middleOf(first));
    return [(last.bottom - first.bottom) / run, (last.top - first.top) / run];
  });
  return median(slopes);
}

function middleOf({ left, right }: Box): number {
  return (left + right) / 2;
}

class Lines {
  readonly all = new Set<Line>();
  #rows: Set<Line>[] = [];

  constructor(private slope: number) {}

  /** A chain is a new line, part of a stronger one, or the holes and accents of one. */
  add({ marks, isDark }: Chain): void {
    let line = this.#lineOf(marks, isDark);
    const others = this.#near(line);
    const host = others.find((other) =>
      other.letters.length >= marks.length && isWithin(line, other)
    );
    if (host && (host.isDark !== isDark || heightOf(line) < heightOf(host) * 0.45)) {
      for (const mark of marks) this.attach(mark);
      return;
    }
    for (const other of others) {
      if (other !== host && !continues(line, other)) continue;
      this.all.delete(other);
      const letters = [...other.letters, ...line.letters].sort((a, b) => a.left - b.left);
      line = this.#lineOf(letters, isDark);
    }
    this.all.add(line);
    for (const row of this.#rowsOf(line)) row.add(line);
  }

  /** Widens a line to take in a dot, a dash or an accent. */
  attach(mark: Mark): void {
    const x = middleOf(mark);
    const y = (mark.top + mark.bottom) / 2;
    for (const line of this.#rows[Math.floor(y / ROW)] ?? []) {
      if (line.isDark !== mark.isDark || !this.all.has(line)) continue;
      const height = heightOf(line);
      const level = y - line.slope * x;
      const gap = Math.max(mark.left - line.right, line.left - mark.right);
      const isSmall = heightOf(mark) < height && mark.right - mark.left < 2 * height;
      if (!isSmall || level < line.top || level > line.bottom || gap > height * 0.7) continue;
      line.left = Math.min(line.left, mark.left);
      line.right = Math.max(line.right, mark.right);
      return;
    }
  }

  /** A bold letter may be too solid for a chain, and break its line. Attached, it closes the gap. */
  joinTouching(): void {
    for (const line of [...this.all].sort((a, b) => a.left - b.left)) {
      const before = this.#near(line).find((other) => other !== line && touches(other, line));
      if (!before) continue;
      const letters = [...before.letters, ...line.letters].sort((a, b) => a.left - b.left);
      const whole = { ...this.#lineOf(letters, line.isDark), left: before.left, right: line.right };
      this.all.delete(line);
      Object.assign(before, whole);
      for (const row of this.#rowsOf(before)) row.add(before);
    }
  }

  #lineOf(letters: Mark[], isDark: boolean): Line {
    const { left } = letters[0]!;
    const right = letters.reduce((most, letter) => Math.max(most, letter.right), 0);
    const span = (right - left) / median(letters.map(heightOf));
    const trust = letters.length < 6 ? 0 : span ** 2 / (span ** 2 + SLOPE_SPAN ** 2);
    const slope = this.slope + trust * (measureSlope(letters) - this.slope);
    const tops = letters.map((letter) => letter.top - slope * middleOf(letter));
    const bottoms = letters.map((letter) => letter.bottom - slope * middleOf(letter));
    // One blot in a long line must not make it taller.
    const outliers = Math.floor(letters.length / 25);
    const top = tops.sort((a, b) => a - b)[outliers]!;
    const bottom = bottoms.sort((a, b) => b - a)[outliers]!;
    return { left, right, top, bottom, slope, baseline: median(bottoms), isDark, letters };
  }

  #near(line: Line): Line[] {
    const near = new Set(this.#rowsOf(line).flatMap((row) => [...row]));
    return [...near].filter((other) => this.all.has(other));
  }

  #rowsOf({ left, right, top, bottom, slope }: Line): Set<Line>[] {
    const rises = [slope * left, slope * right];
    const first = Math.max(0, Math.floor((top + Math.min(...rises)) / ROW));
    const last = Math.floor((bottom + Math.max(...rises)) / ROW);
    return Array.from(
      { length: last - first + 1 },
      (_, at) => this.#rows[first + at] ??= new Set(),
    );
  }
}

/** The rows that two lines share, where the first one is. */
function overlapOf(line: Line, other: Line): number {
  const x = Math.min(Math.max(middleOf(other), line.left), line.right);
  const shift = (line.slope - other.slope) * x;
  return Math.min(line.bottom + shift, other.bottom) - Math.max(line.top + shift, other.top);
}

function isWithin(line: Line, other: Line): boolean {
  const shared = Math.min(line.right, other.right) - Math.max(line.left, other.left);
  return shared > (line.right - line.left) * 0.7 && overlapOf(line, other) > heightOf(line) * 0.6;
}

function touches(before: Line, line: Line): boolean {
  const gap = line.left - before.right;
  // A speck beside a line is no piece of it.
  const areWords = before.letters.length > 1 && line.letters.length > 1;
  return areWords && before.left < line.left && before.right < line.right &&
    Math.abs(gap) < heightOf(line) * TOUCH && continues(line, before);
}

function continues(line: Line, other: Line): boolean {
  const taller = Math.max(heightOf(line), heightOf(other));
  const shorter = Math.min(heightOf(line), heightOf(other));
  const gap = Math.max(line.left - other.right, other.left - line.right);
  const isAlike = taller < shorter * 1.7 || (heightOf(other) === taller && line.letters.length < 4);
  return line.isDark === other.isDark && isAlike && gap < taller * REACH &&
    overlapOf(line, other) > shorter * 0.7;
}
