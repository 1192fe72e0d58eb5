/** Evens out the light on a paper that a hand, a phone or a fold has put partly in shadow. */
import { averageCells, close, relight } from "../image/paper.ts";
import type { Gray } from "./gray.ts";

/** Cells along the longer side. They are small, so as to follow a sharp edge. */
const CELLS = 250;
/** Print is narrower than twice this: in a picture's cells, and in a strip's columns. */
const INK_REACH = { picture: 4, strip: 8 };
/** Paper in shadow has between these shares of its shade in the light. */
const DEEPEST = 0.25;
const DIM = 0.75;
/** The share of a picture that a shadow covers, at least. */
const MIN_AREA = 0.005;

/**
 * The dim side of a shadow's edge passes for ink, and swallows the letters on it. This gives an
 * evenly lit copy, if part of the picture is dim. It spoils a band with light print on it.
 */
export function liftShadows(image: Gray): Gray | undefined {
  const cell = Math.ceil(Math.max(image.width, image.height) / CELLS);
  const paper = close(averageCells(image, 0, cell), INK_REACH.picture);
  const shades = paper.data.toSorted();
  const white = shades[Math.floor(shades.length * 0.9)]!;
  const shaded = shades.filter((shade) => shade > white * DEEPEST && shade < white * DIM);
  if (shaded.length < shades.length * MIN_AREA) return undefined;
  const even = { ...image, data: image.data.slice() };
  const data = paper.data.map((shade) => Math.max(shade, white * DEEPEST));
  relight(even, 0, { ...paper, data }, cell, white);
  return even;
}

/** Where a line of dark print runs into shadow, one contrast cannot serve both ends. In place. */
export function liftStripShadows(pixels: Float32Array, rows: number): void {
  const lightest = new Float32Array(pixels.length / rows);
  for (let column = 0, at = 0; column < lightest.length; column++) {
    for (let row = 0; row < rows; row++) {
      lightest[column] = Math.max(lightest[column]!, pixels[at++]!);
    }
  }
  const white = lightest.reduce((most, shade) => Math.max(most, shade), 1);
  const paper = close({ width: lightest.length, height: 1, data: lightest }, INK_REACH.strip).data;
  if (paper.every((shade) => shade > white * DIM)) return;
  for (const [column, shade] of paper.entries()) {
    const gain = white / Math.max(shade, white * DEEPEST);
    for (let at = column * rows; at < (column + 1) * rows; at++) pixels[at]! *= gain;
  }
}
