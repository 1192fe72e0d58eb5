/** Strings marks together from left to right, as the letters of a line are. */
import type { Box } from "../../layout/box.ts";
import type { Mark } from "./marks.ts";

export interface Chain extends Box {
  marks: Mark[];
  isDark: boolean;
  /** The rows that its last few letters take up. */
  bandTop: number;
  bandBottom: number;
}

/** In heights of the letters. A wider gap is one between cells or columns. */
const MAX_GAP = 1.3;
const MAX_SIZE_RATIO = 2.2;
/** In pixels. No smaller print can be read. */
const MIN_HEIGHT = 5;
/** Chains are looked up by rows of this many pixels. */
const ROW = 16;

/** Dots, dashes and rules are in no chain. */
export function findChains(marks: Mark[]): Chain[] {
  const chains: Chain[] = [];
  const open: Set<Chain>[] = [];
  const letters = marks.filter(mayBeLetter);
  for (const mark of letters.sort((a, b) => a.left - b.left)) {
    let best: Chain | undefined;
    let bestFit = 0;
    const candidates = open[Math.floor((mark.top + mark.bottom) / 2 / ROW)];
    for (const chain of candidates ?? []) {
      const height = chain.bandBottom - chain.bandTop;
      if (mark.left - chain.right > height * MAX_GAP * MAX_SIZE_RATIO) candidates!.delete(chain);
      const fit = measureFit(mark, chain);
      if (fit <= bestFit) continue;
      best = chain;
      bestFit = fit;
    }
    if (best) extend(best, mark);
    else chains.push(best = startedWith(mark));
    const last = Math.floor((best.bandBottom + ROW / 2) / ROW);
    for (let row = Math.max(0, Math.floor(best.bandTop / ROW - 0.5)); row <= last; row++) {
      (open[row] ??= new Set()).add(best);
    }
  }
  return chains;
}

/** Not a speck, a rule, a frame, or the paper inside a table's cell. */
function mayBeLetter({ left, top, right, bottom, pixels }: Mark): boolean {
  const width = right - left;
  const height = bottom - top;
  const fill = pixels / (width * height);
  const isSlab = fill > 0.72 && height >= 14 && width > height * 0.7;
  const isRule = height > 20 * width || width > 25 * height;
  return height >= MIN_HEIGHT && fill >= 0.12 && !isSlab && !isRule;
}

/** How well a mark carries a chain on: 0 for not at all. */
function measureFit(mark: Mark, chain: Chain): number {
  if (mark.isDark !== chain.isDark) return 0;
  const own = mark.bottom - mark.top;
  const band = chain.bandBottom - chain.bandTop;
  const taller = Math.max(own, band);
  const shorter = Math.min(own, band);
  const overlap = Math.min(mark.bottom, chain.bandBottom) - Math.max(mark.top, chain.bandTop);
  const gap = Math.max(0, mark.left - chain.right);
  const fits = taller <= shorter * MAX_SIZE_RATIO && overlap >= shorter * 0.6 &&
    gap <= taller * MAX_GAP;
  return fits ? overlap / (taller + gap) * Math.min(chain.marks.length + 1, 4) : 0;
}

function startedWith(mark: Mark): Chain {
  const { left, top, right, bottom, isDark } = mark;
  return { left, top, right, bottom, isDark, marks: [mark], bandTop: top, bandBottom: bottom };
}

function extend(chain: Chain, mark: Mark): void {
  const weight = Math.max(0.3, 1 / chain.marks.push(mark));
  chain.bandTop += (mark.top - chain.bandTop) * weight;
  chain.bandBottom += (mark.bottom - chain.bandBottom) * weight;
  chain.top = Math.min(chain.top, mark.top);
  chain.right = Math.max(chain.right, mark.right);
  chain.bottom = Math.max(chain.bottom, mark.bottom);
}
