/** Between a PDF's own coordinates and those of a `PageLayout`. */
import type { Box } from "../../../layout/box.ts";
import { applyMatrix, type Matrix } from "../../../pdfium/page_object.ts";

export const UNIT_SQUARE: Box = { left: 0, top: 0, right: 1, bottom: 1 };

/** Left, bottom, right and top, as a file has them. */
export type Rectangle = [number, number, number, number];

/** Something that is drawn on, as it is shown: from the top left, with y running down. */
export interface Frame {
  width: number;
  height: number;
  /** To the file's coordinates. */
  matrix: Matrix;
}

/** Any two opposite corners may stand for a rectangle. Nothing if it has no area. */
export function readRectangle([a = 0, b = 0, c = 0, d = 0]: number[]): Rectangle | undefined {
  if (a === c || b === d) return undefined;
  return [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

/** A file's rectangle as a box in the file's coordinates, whose `top` is the lesser y. */
export function readBox(numbers: number[]): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = readRectangle(numbers) ?? [];
  return { left, top, right, bottom };
}

export function readMatrix(numbers: number[]): Matrix {
  return numbers.length === 6 ? numbers as Matrix : [1, 0, 0, 1, 0, 0];
}

/** Of a rectangle that is shown after some clockwise quarter turns. */
export function makeFrame([left, bottom, right, top]: Rectangle, turns: number): Frame {
  const matrices: Matrix[] = [
    [1, 0, 0, -1, left, top],
    [0, 1, 1, 0, left, bottom],
    [-1, 0, 0, 1, right, bottom],
    [0, -1, -1, 0, right, top],
  ];
  const [across, up] = [right - left, top - bottom];
  const [width, height] = turns % 2 === 0 ? [across, up] : [up, across];
  return { width, height, matrix: matrices[turns & 3]! };
}

export function invert([a, b, c, d, x, y]: Matrix): Matrix {
  const area = a * d - b * c;
  const inverse = [d, -b, -c, a, c * y - d * x, b * x - a * y];
  return inverse.map((factor) => factor / area) as Matrix;
}

/** The box around what a matrix makes of another. Its `top` is the lesser y. */
export function mapBox(matrix: Matrix, { left, top, right, bottom }: Box): Box {
  const corners = [left, right].flatMap((x) =>
    [top, bottom].map((y) => applyMatrix(matrix, { x, y }))
  );
  return enclose(corners.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
}

export function enclose(boxes: Box[]): Box {
  return boxes.reduce((all, one) => ({
    left: Math.min(all.left, one.left),
    top: Math.min(all.top, one.top),
    right: Math.max(all.right, one.right),
    bottom: Math.max(all.bottom, one.bottom),
  }));
}

export function growBox({ left, top, right, bottom }: Box, x: number, y = x): Box {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** The operands of a command. */
export function spellNumbers(...numbers: number[]): string {
  return numbers.map((number) => String(Number(number.toFixed(5)))).join(" ");
}

/** The command that adds a box to the path. */
export function spellBox({ left, top, right, bottom }: Box): string {
  return `${spellNumbers(left, top, right - left, bottom - top)} re`;
}
