/** Pictures as grids of average colours, which resizing and recompressing barely change. */

/** The most that two grids may differ by, out of 255: in any one cell, and on average. */
export interface Tolerance {
  cell: number;
  mean: number;
}

/** Red, green and blue for each cell, row by row. What is transparent counts as white. */
export function averageIntoGrid(
  { width, height, data }: ImageData,
  columns: number,
  rows: number,
): Uint8Array {
  const grid = new Uint8Array(columns * rows * 3);
  const line = new Float32Array(width * 3);
  for (let row = 0; row < rows; row++) {
    line.fill(0);
    const [top, bottom] = [row * height / rows, (row + 1) * height / rows];
    for (let y = Math.floor(top); y < bottom; y++) {
      const share = (Math.min(y + 1, bottom) - Math.max(y, top)) / (bottom - top);
      for (let x = 0, at = y * width * 4; x < width; x++, at += 4) {
        const opacity = data[at + 3]! / 255;
        for (let channel = 0; channel < 3; channel++) {
          line[x * 3 + channel]! += share * (255 - (255 - data[at + channel]!) * opacity);
        }
      }
    }
    narrow(line, grid.subarray(row * columns * 3, (row + 1) * columns * 3));
  }
  return grid;
}

/** Averages a line of pixels into fewer cells. A pixel on a border is shared between two. */
function narrow(line: Float32Array, cells: Uint8Array): void {
  const [width, columns] = [line.length / 3, cells.length / 3];
  for (let column = 0; column < columns; column++) {
    const left = column * width / columns;
    const right = (column + 1) * width / columns;
    for (let channel = 0; channel < 3; channel++) {
      let sum = 0;
      for (let x = Math.floor(left); x < right; x++) {
        sum += (Math.min(x + 1, right) - Math.max(x, left)) * line[x * 3 + channel]!;
      }
      cells[column * 3 + channel] = Math.round(sum / (right - left));
    }
  }
}

/** The brightness of each cell. JPEG keeps it much better than colour. */
export function toBrightness(grid: Uint8Array): Uint8Array {
  const cells = new Uint8Array(grid.length / 3);
  for (let cell = 0, at = 0; cell < cells.length; cell++, at += 3) {
    cells[cell] = (77 * grid[at]! + 150 * grid[at + 1]! + 29 * grid[at + 2]!) >> 8;
  }
  return cells;
}

export function areClose(one: Uint8Array, other: Uint8Array, tolerance: Tolerance): boolean {
  let room = tolerance.mean * one.length;
  for (let at = 0; at < one.length; at++) {
    const difference = Math.abs(one[at]! - other[at]!);
    room -= difference;
    if (difference > tolerance.cell || room < 0) return false;
  }
  return true;
}

const BACKGROUND_SHADES = 8;
const BACKGROUND_SHARE = 0.4;

/** Whether much of a picture is one flat shade, as in a page of text or a screenshot. */
export function hasFlatBackground(brightness: Uint8Array): boolean {
  const counts = new Uint32Array(256);
  for (const shade of brightness) counts[shade]!++;
  return counts.some((_, shade) => {
    const cells = counts.subarray(shade, shade + BACKGROUND_SHADES).reduce((a, b) => a + b);
    return cells > BACKGROUND_SHARE * brightness.length;
  });
}
