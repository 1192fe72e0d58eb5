/** Finds the patches of one tone that may be letters, whether dark on light or light on dark. */
import type { Box } from "../../layout/box.ts";
import type { Gray } from "../gray.ts";
import { findThresholds, TILE } from "./thresholds.ts";

/** In pixels. The right and bottom edges are just outside it. */
export interface Mark extends Box {
  isDark: boolean;
  pixels: number;
}

/** A mark that may yet turn out to be part of another. */
interface Patch extends Mark {
  whole?: Patch;
}

/** Pixels of one tone in a row, up to `end`. */
interface Run {
  end: number;
  patch: Patch;
}

const MIN_PIXELS = 3;
/** A page of small print has a tenth as many. More is a texture, of which this much is enough. */
const MAX_MARKS = 200_000;
/** No letter is taller and wider than this. */
const MAX_SIDE = 400;

export function findMarks(image: Gray): Mark[] {
  const thresholds = findThresholds(image);
  const marks: Mark[] = [];
  let above: Run[] = [];
  for (let y = 0; y <= image.height; y++) {
    const row = y < image.height ? joinRow(image, thresholds, y, above) : [];
    for (const { patch } of above) {
      const isComplete = !patch.whole && patch.bottom === y;
      if (!isComplete) continue;
      // It is met once for each of its runs, and must be taken once.
      patch.whole = patch;
      if (marks.length < MAX_MARKS && mayBePrint(patch, image)) marks.push(patch);
    }
    for (const run of row) run.patch = wholeOf(run.patch);
    above = row;
  }
  return marks;
}

function mayBePrint({ left, top, right, bottom, pixels }: Mark, { width, height }: Gray): boolean {
  const isGround = right - left === width || bottom - top === height;
  return pixels >= MIN_PIXELS && !isGround && Math.min(right - left, bottom - top) <= MAX_SIDE;
}

/** A row's runs, each joined to those of its tone that it touches in the row above. */
function joinRow({ width, data }: Gray, thresholds: Uint16Array, y: number, above: Run[]): Run[] {
  const tiles = Math.floor(y / TILE) * Math.ceil(width / TILE);
  const first = y * width;
  const row: Run[] = [];
  let next = 0;
  for (let start = 0, end = 0; start < width; start = end) {
    const isDark = data[first + start]! < thresholds[tiles + (start / TILE | 0)]!;
    while (end < width && data[first + end]! < thresholds[tiles + (end / TILE | 0)]! === isDark) {
      end++;
    }
    let patch: Patch | undefined;
    // Runs that meet at a corner touch.
    while (next < above.length && above[next]!.end < start) next++;
    for (let index = next; index < above.length; index++) {
      const other = above[index]!;
      if (other.patch.isDark === isDark) patch = joined(patch, wholeOf(other.patch));
      if (other.end > end) break;
    }
    patch ??= { left: start, top: y, right: end, bottom: y, isDark, pixels: 0, whole: undefined };
    patch.left = Math.min(patch.left, start);
    patch.right = Math.max(patch.right, end);
    patch.bottom = y + 1;
    patch.pixels += end - start;
    row.push({ end, patch });
  }
  return row;
}

function wholeOf(patch: Patch): Patch {
  while (patch.whole) patch = patch.whole;
  return patch;
}

function joined(a: Patch | undefined, b: Patch): Patch {
  if (!a || a === b) return b;
  const [larger, smaller] = a.pixels > b.pixels ? [a, b] : [b, a];
  smaller.whole = larger;
  larger.left = Math.min(a.left, b.left);
  larger.top = Math.min(a.top, b.top);
  larger.right = Math.max(a.right, b.right);
  larger.pixels += smaller.pixels;
  return larger;
}

/** The marks of a picture `height` high, once it has had a quarter turn clockwise. */
export function quarterTurnedMarks(marks: Mark[], height: number): Mark[] {
  return marks.map(({ left, top, right, bottom, isDark, pixels }) => {
    return { left: height - bottom, top: left, right: height - top, bottom: right, isDark, pixels };
  });
}
