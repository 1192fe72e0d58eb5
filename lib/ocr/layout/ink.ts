/**
 * Measures, in a copy too small to read, how much of a picture is thin marks on an even ground.
 * Leaves and gravel have no even ground, and an object's edge is not thin.
 */
import { type Gray, toGray } from "../gray.ts";

export interface InkTest {
  /** The side of the squares that are judged, in pixels. */
  tile: number;
  /** In shades: how far the marks must stand out, and how uneven any ground may be. */
  depth: number;
  grain: number;
  /** How many marks a square's rows, and also its columns, must cross on average. */
  crossings: number;
  /** From 0 to 1: how strongly coloured a ground may be. */
  saturation: number;
}

/** -1 for dark ink, 1 for light ink, and 0 for none. */
type Tone = number;

/** The number of inked squares that have a neighbour with the same ink. */
export function inkedTiles(picture: ImageData, test: InkTest): number {
  const image = toGray(picture);
  const across = Math.floor(image.width / test.tile);
  const down = Math.floor(image.height / test.tile);
  // A spare column keeps the end of one row from the start of the next.
  const tones = new Int8Array((across + 1) * down);
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const corner = (y * image.width + x) * test.tile;
      if (saturationAt(picture, corner) > test.saturation) continue;
      tones[y * (across + 1) + x] = measureTone(image, corner, test);
    }
  }
  const steps = [-1, 1, -across - 1, across + 1];
  return tones.filter((tone, at) => tone && steps.some((step) => tones[at + step] === tone)).length;
}

/** What is nearly black has no colour to speak of. */
function saturationAt({ data }: ImageData, pixel: number): number {
  const channels = data.subarray(pixel * 4, pixel * 4 + 3);
  return (Math.max(...channels) - Math.min(...channels)) / Math.max(100, ...channels);
}

const counts = new Uint16Array(256);

function measureTone(image: Gray, corner: number, test: InkTest): Tone {
  const { width, data } = image;
  counts.fill(0);
  for (let row = corner; row < corner + test.tile * width; row += width) {
    for (let at = row; at < row + test.tile; at++) counts[data[at]!]!++;
  }
  for (let shade = 1; shade < 256; shade++) counts[shade]! += counts[shade - 1]!;
  for (const tone of [-1, 1]) {
    // From the marks' end of the shades to the ground's.
    const at = (share: number): number => percentile(tone < 0 ? share : 1 - share);
    const ground = at(0.8);
    const depth = Math.abs(ground - at(0.04));
    if (depth < test.depth || Math.abs(at(0.96) - at(0.65)) > test.grain + depth * 0.1) continue;
    const threshold = ground + tone * depth / 2;
    const inRows = crossings(data, corner, test.tile, width, 1, threshold, tone);
    const inColumns = crossings(data, corner, test.tile, 1, width, threshold, tone);
    if (Math.min(inRows, inColumns) >= test.crossings * test.tile) return tone;
  }
  return 0;
}

/** The shade under which this share of the square lies, by the running totals in `counts`. */
function percentile(share: number): number {
  const wanted = share * counts[255]!;
  let shade = 0;
  for (let step = 128; step > 0; step >>= 1) {
    if (counts[shade + step - 1]! <= wanted) shade += step;
  }
  return shade;
}

/** The marks that a square's rows or columns enter and leave again. */
function crossings(
  shades: Uint8Array,
  corner: number,
  side: number,
  lineStep: number,
  step: number,
  threshold: number,
  tone: Tone,
): number {
  let count = 0;
  for (let line = corner; line < corner + side * lineStep; line += lineStep) {
    let grounds = 0;
    let wasInk = true;
    for (let at = line; at < line + side * step; at += step) {
      const isInk = (shades[at]! - threshold) * tone > 0;
      if (wasInk && !isInk) grounds++;
      wasInk = isInk;
    }
    count += Math.max(0, grounds - 1);
  }
  return count;
}
