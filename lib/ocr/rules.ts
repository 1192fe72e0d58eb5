/** The lines that are ruled on a scanned page. */
import { release } from "../base/memory.ts";
import type { Segment } from "../layout/page_layout.ts";
import { type Gray, quarterTurned } from "./gray.ts";
import { findThresholds, TILE } from "./layout/thresholds.ts";

/** In points. A crooked rule is a staircase of runs, each longer than a letter's strokes. */
const MIN_RUN = 10;
const MIN_LENGTH = 28;
const MAX_THICKNESS = 3;

/** Dark runs in rows that follow each other, each touching the one above. In pixels. */
interface Streak {
  left: number;
  right: number;
  /** The rows in which it reaches those two ends. */
  leftRow: number;
  rightRow: number;
  pixels: number;
}

interface Run {
  start: number;
  end: number;
  streak: Streak;
}

/** `scale` is points to a pixel. */
export function findScannedRules(upright: Gray, scale: number): Segment[] {
  const level = findStreaks(upright, scale).map(({ left, right, leftRow, rightRow }) => ({
    from: { x: left * scale, y: leftRow * scale },
    to: { x: right * scale, y: rightRow * scale },
  }));
  const { height } = upright;
  const turned = quarterTurned(upright);
  const plumb = findStreaks(turned, scale).map((
    { left, right, leftRow, rightRow },
  ) => ({
    from: { x: rightRow * scale, y: (height - right) * scale },
    to: { x: leftRow * scale, y: (height - left) * scale },
  }));
  release(turned.data);
  return [...level, ...plumb];
}

function findStreaks(image: Gray, scale: number): Streak[] {
  const thresholds = findThresholds(image);
  const streaks: Streak[] = [];
  let above: Run[] = [];
  for (let y = 0; y < image.height; y++) {
    const runs = findDarkRuns(image, thresholds, y, MIN_RUN / scale);
    above = runs.map(([start, end]) => {
      const touched = above.find((run) => run.start <= end && run.end >= start)?.streak;
      const streak = touched ?? { left: start, right: end, leftRow: y, rightRow: y, pixels: 0 };
      if (!touched) streaks.push(streak);
      if (start < streak.left) Object.assign(streak, { left: start, leftRow: y });
      if (end > streak.right) Object.assign(streak, { right: end, rightRow: y });
      streak.pixels += end - start;
      return { start, end, streak };
    });
  }
  return streaks.filter(({ left, right, pixels }) => {
    return (right - left) * scale >= MIN_LENGTH && pixels / (right - left) * scale <= MAX_THICKNESS;
  });
}

function findDarkRuns(
  { width, data }: Gray,
  thresholds: Uint16Array,
  y: number,
  least: number,
): [start: number, end: number][] {
  const tiles = Math.floor(y / TILE) * Math.ceil(width / TILE);
  const runs: [number, number][] = [];
  for (let start = 0, x = 0; x <= width; x++) {
    if (x < width && data[y * width + x]! < thresholds[tiles + Math.floor(x / TILE)]!) continue;
    if (x - start >= least) runs.push([start, x]);
    start = x + 1;
  }
  return runs;
}
