/** Where two lists differ, in time that grows with their length however much they do. */
import { diffArrays } from "diff";

/** From `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** These items of the first list stand where those of the second do. One range may be empty. */
export interface Difference {
  before: Range;
  after: Range;
}

/** The shortest edit takes time with the square of its length, so a longer one is split first. */
const QUICK_EDITS = 200;
const MAX_EDITS = 2000;
/** A stretch is split at runs of this many items that occur once on each side. */
const ANCHOR_LENGTHS = [4, 1];
const MAX_DEPTH = 8;

export function differences(first: string[], second: string[]): Difference[] {
  const found: Difference[] = [];
  const compare = (whole: Difference, depth: number): void => {
    const { before, after } = trimmed(first, second, whole);
    const [a, b] = [first.slice(before.start, before.end), second.slice(after.start, after.end)];
    if (a.length + b.length === 0) return;
    const quick = a.length > 0 && b.length > 0 ? shortestEdit(a, b, QUICK_EDITS) : [all(a, b)];
    const anchors = quick || depth >= MAX_DEPTH ? [] : findAnchors(a, b);
    if (anchors.length === 0) {
      for (const edit of quick ?? shortestEdit(a, b, MAX_EDITS) ?? [all(a, b)]) {
        found.push({
          before: moved(edit.before, before.start),
          after: moved(edit.after, after.start),
        });
      }
      return;
    }
    let [fromA, fromB] = [0, 0];
    for (const [atA, atB] of [...anchors, [a.length, b.length] as const]) {
      compare({
        before: moved({ start: fromA, end: atA }, before.start),
        after: moved({ start: fromB, end: atB }, after.start),
      }, depth + 1);
      [fromA, fromB] = [atA + 1, atB + 1];
    }
  };
  compare(all(first, second), 0);
  return found;
}

function all(a: string[], b: string[]): Difference {
  return { before: { start: 0, end: a.length }, after: { start: 0, end: b.length } };
}

function moved({ start, end }: Range, by: number): Range {
  return { start: start + by, end: end + by };
}

/** Without the items that both sides start with, or end with. */
function trimmed(first: string[], second: string[], whole: Difference): Difference {
  const [before, after] = [{ ...whole.before }, { ...whole.after }];
  const haveItems = (): boolean => before.start < before.end && after.start < after.end;
  while (haveItems() && first[before.start] === second[after.start]) {
    before.start++;
    after.start++;
  }
  while (haveItems() && first[before.end - 1] === second[after.end - 1]) {
    before.end--;
    after.end--;
  }
  return { before, after };
}

function shortestEdit(a: string[], b: string[], maxEditLength: number): Difference[] | undefined {
  const changes = diffArrays(a, b, { maxEditLength });
  if (!changes) return undefined;
  const edits: Difference[] = [];
  let [atA, atB] = [0, 0];
  let open: Difference | undefined;
  for (const { added, removed, count } of changes) {
    if (!added && !removed) {
      open = undefined;
    } else if (!open) {
      open = { before: { start: atA, end: atA }, after: { start: atB, end: atB } };
      edits.push(open);
    }
    if (!added) atA += count;
    if (!removed) atB += count;
    if (open) [open.before.end, open.after.end] = [atA, atB];
  }
  return edits;
}

/** Places in `a` and `b` that surely belong together, in order on both sides. */
function findAnchors(a: string[], b: string[]): [number, number][] {
  for (const length of ANCHOR_LENGTHS) {
    const [inA, inB] = [uniqueRuns(a, length), uniqueRuns(b, length)];
    const pairs: [number, number][] = [];
    for (const [run, atA] of inA) {
      const atB = inB.get(run) ?? -1;
      if (atA >= 0 && atB >= 0 && a[atA] === b[atB]) pairs.push([atA, atB]);
    }
    if (pairs.length > 0) return longestRising(pairs);
  }
  return [];
}

/** Where each run of items starts, or -1 for one that is repeated. */
function uniqueRuns(items: string[], length: number): Map<string, number> {
  const starts = new Map<string, number>();
  for (let at = 0; at + length <= items.length; at++) {
    const run = items.slice(at, at + length).join("\0");
    starts.set(run, starts.has(run) ? -1 : at);
  }
  return starts;
}

/** The most pairs whose second numbers rise, by patience sorting. */
function longestRising(pairs: [number, number][]): [number, number][] {
  interface Card {
    pair: [number, number];
    previous?: Card;
  }
  const piles: Card[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle]!.pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair, previous: piles[low - 1] };
  }
  const rising: [number, number][] = [];
  for (let card = piles.at(-1); card; card = card.previous) rising.push(card.pair);
  return rising.reverse();
}
