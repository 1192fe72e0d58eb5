/** Finds the four edges of a sheet in a photo: straight lines with the brighter side inward. */
import { averageCells, close, type Plane } from "./paper.ts";

export interface Corner {
  x: number;
  y: number;
}

/** Clockwise, from the top left. */
export type Corners = [Corner, Corner, Corner, Corner];

/** The points at which x·cos + y·sin is `distance`. The brighter side is where that is more. */
interface Line {
  angle: number;
  distance: number;
}

const CELLS = 400;
/** In cells. Print and ruled lines are narrower, and so give no edge. */
const PRINT_REACH = 4;
const ANGLES = 720;
const LINES_TRIED = 14;
/** In shades of grey, from two cells outside an edge to two inside. */
const MIN_STEP = 12;
/** Of each side, the share along which the edge must show. A thumb may cover some. */
const MIN_SUPPORT = 0.75;
const MIN_AREA = 0.1;
/** In cells. It keeps the table out of the page. */
const INSET = 1.2;

/** Nothing unless all four edges are clear. */
export function findCorners(image: ImageData): Corners | undefined {
  const cell = Math.ceil(Math.max(image.width, image.height) / CELLS);
  // Paper has more blue than wood or skin has, even where those are as bright.
  const plane = close(averageCells(image, 2, cell), PRINT_REACH);
  const lines = findLines(plane);
  const facing = (quarters: number): Line[] =>
    lines.filter(({ angle }) => Math.cos(angle - quarters * Math.PI / 2) > 0.6);
  let best: { sides: Line[]; area: number } | undefined;
  // The left edge is brighter towards the right, the top edge downwards, and so on round.
  for (const sides of combine([0, 1, 2, 3].map(facing))) {
    const corners = intersectAll(sides);
    const area = measureArea(corners) / plane.data.length;
    const isLarger = area > (best?.area ?? MIN_AREA);
    if (isLarger && isClear(corners, sides, plane)) best = { sides, area };
  }
  const inset = best?.sides.map(({ angle, distance }) => ({ angle, distance: distance + INSET }));
  const toPixels = ({ x, y }: Corner): Corner => ({ x: (x + 0.5) * cell, y: (y + 0.5) * cell });
  return inset && intersectAll(inset).map(toPixels) as Corners;
}

/** A Hough transform, in which each step in brightness votes only for lines that lie its way. */
function findLines({ width, height, data }: Plane): Line[] {
  const reach = Math.ceil(Math.hypot(width, height));
  const votes = new Float32Array(ANGLES * reach * 2);
  const turn = 2 * Math.PI / ANGLES;
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const step = (along: number, across: number): number =>
        [-across, 0, 0, across].reduce(
          (sum, to) => sum + data[at + to + along]! - data[at + to - along]!,
          0,
        ) / 4;
      const [dx, dy] = [step(1, width), step(width, 1)];
      const strength = Math.hypot(dx, dy);
      if (strength < MIN_STEP / 2) continue;
      const own = Math.round(Math.atan2(dy, dx) / turn);
      for (let angle = own - 24; angle <= own + 24; angle++) {
        const distance = Math.round(x * Math.cos(angle * turn) + y * Math.sin(angle * turn));
        votes[(angle + ANGLES) % ANGLES * reach * 2 + distance + reach]! += Math.sqrt(strength);
      }
    }
  }
  const peaks = [...votes.keys()].filter((at) => votes[at]! > CELLS / 4);
  const lines: Line[] = [];
  const fromMiddle = ({ angle, distance }: Line): number =>
    distance - width / 2 * Math.cos(angle) - height / 2 * Math.sin(angle);
  for (const at of peaks.sort((a, b) => votes[b]! - votes[a]!)) {
    const line = { angle: Math.floor(at / (reach * 2)) * turn, distance: at % (reach * 2) - reach };
    const isKnown = lines.some((other) =>
      Math.cos(other.angle - line.angle) > 0.98 &&
      Math.abs(fromMiddle(other) - fromMiddle(line)) < 12
    );
    if (!isKnown && lines.push(line) === LINES_TRIED) break;
  }
  return lines;
}

function combine([first, ...others]: Line[][]): Line[][] {
  if (!first) return [[]];
  return combine(others).flatMap((rest) => first.map((line) => [line, ...rest]));
}

function intersectAll(sides: Line[]): Corners {
  return sides.map((a, at) => {
    const b = sides[(at + 1) % 4]!;
    const sine = Math.sin(b.angle - a.angle);
    return {
      x: (a.distance * Math.sin(b.angle) - b.distance * Math.sin(a.angle)) / sine,
      y: (b.distance * Math.cos(a.angle) - a.distance * Math.cos(b.angle)) / sine,
    };
  }) as Corners;
}

function measureArea(corners: Corners): number {
  return corners.reduce((sum, a, at) => {
    const b = corners[(at + 1) % 4]!;
    return sum + (a.x * b.y - b.x * a.y) / 2;
  }, 0);
}

function isClear(corners: Corners, sides: Line[], { width, height, data }: Plane): boolean {
  const shadeAt = (x: number, y: number): number =>
    x > -0.5 && x < width - 0.5 && y > -0.5 && y < height - 0.5
      ? data[Math.round(y) * width + Math.round(x)]!
      : NaN;
  return sides.every(({ angle }, at) => {
    const [from, to] = [corners[(at + 3) % 4]!, corners[at]!];
    const [dx, dy] = [Math.cos(angle) * 2.5, Math.sin(angle) * 2.5];
    const steps = Array.from({ length: 50 }, (_, step) => {
      const x = from.x + (to.x - from.x) * (step + 0.5) / 50;
      const y = from.y + (to.y - from.y) * (step + 0.5) / 50;
      return shadeAt(x + dx, y + dy) - shadeAt(x - dx, y - dy);
    });
    return steps.filter((step) => step >= MIN_STEP).length >= steps.length * MIN_SUPPORT;
  });
}
