/** Where dark ends and light begins, which changes across a page with its light and its colours. */
import type { Gray } from "../gray.ts";

export const TILE = 16;
/** Less than this between the darkest and lightest pixels nearby is noise or shading, not print. */
const MIN_CONTRAST = 40;
/** On grainy paper it takes this much more than the contrast of a blank tile, up to a point. */
const GRAIN = { times: 1.5, plus: 28, most: 80, blankShare: 0.25 };
/** Faint print is kept by leaning this far from the middle shade towards that of the paper. */
const LEAN = 0.45;

interface Tiles {
  darkest: Uint8Array;
  lightest: Uint8Array;
  mean: Uint8Array;
}

/** For each tile, row by row, the shade under which a pixel is dark. */
export function findThresholds(image: Gray): Uint16Array {
  const across = Math.ceil(image.width / TILE);
  const down = Math.ceil(image.height / TILE);
  const { darkest, lightest, mean } = measureTiles(image, across, down);
  const thresholds = new Uint16Array(across * down);
  const ranges = lightest.map((shade, tile) => shade - darkest[tile]!).sort();
  const grain = ranges[Math.floor(ranges.length * GRAIN.blankShare)] ?? 0;
  const leastContrast = Math.max(
    MIN_CONTRAST,
    Math.min(GRAIN.most, grain * GRAIN.times + GRAIN.plus),
  );
  // A plain tile is all dark or all light, as the last tile with print in it would have it.
  let inherited = 0;
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      let low = 255;
      let high = 0;
      let sum = 0;
      let tiles = 0;
      for (let y = Math.max(0, row - 1); y <= Math.min(down - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(across - 1, column + 1); x++) {
          low = Math.min(low, darkest[y * across + x]!);
          high = Math.max(high, lightest[y * across + x]!);
          sum += mean[y * across + x]!;
          tiles++;
        }
      }
      const tile = row * across + column;
      if (high - low < leastContrast) {
        thresholds[tile] = mean[tile]! < inherited ? 256 : 0;
      } else {
        inherited = (1 - LEAN) * (low + high) / 2 + LEAN * sum / tiles;
        thresholds[tile] = inherited;
      }
    }
  }
  return thresholds;
}

function measureTiles({ width, height, data }: Gray, across: number, down: number): Tiles {
  const darkest = new Uint8Array(across * down);
  const lightest = new Uint8Array(across * down);
  const mean = new Uint8Array(across * down);
  for (let tile = 0; tile < mean.length; tile++) {
    const left = tile % across * TILE;
    const top = Math.floor(tile / across) * TILE;
    const right = Math.min(width, left + TILE);
    const bottom = Math.min(height, top + TILE);
    let low = 255;
    let high = 0;
    let sum = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left, end = y * width + right; at < end; at++) {
        const shade = data[at]!;
        if (shade < low) low = shade;
        if (shade > high) high = shade;
        sum += shade;
      }
    }
    darkest[tile] = low;
    lightest[tile] = high;
    mean[tile] = sum / ((right - left) * (bottom - top));
  }
  return { darkest, lightest, mean };
}
