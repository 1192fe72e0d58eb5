/** Tells the paper in a photo from what is written on it, however the light falls. */

/** One value for each pixel or cell, row by row. */
export interface Plane {
  width: number;
  height: number;
  data: Float32Array;
}

/** In colour, with four values a pixel, or in grey, with one. */
interface Raster {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Cells along the longer side. */
const CELLS = 160;
/** In cells. A stroke or a heading is narrower than this, and a shadow is wider. */
const INK_REACH = 3;
/** Whatever is darker than this share of the brightest paper is a picture, and not a shadow. */
const DEEPEST_SHADOW = 0.35;
/** Paper is taken to be this much darker than its brightest grains, so that it comes out white. */
const GRAIN = 0.94;
/** How far a cell's colour may be from the paper's and still be paper, as a share of its shade. */
const MAX_TINT = 0.16;

/** Divides each pixel by the colour that bare paper has there. */
export function evenLight(image: ImageData): ImageData {
  const { width, height, data } = image;
  const cell = Math.ceil(Math.max(width, height) / CELLS);
  const paper = findPaper([0, 1, 2].map((channel) => averageCells(image, channel, cell)));
  const even = new ImageData(data.slice(), width, height);
  for (const [channel, plane] of paper.entries()) relight(even, channel, plane, cell, 255 / GRAIN);
  return even;
}

/** Changes one channel in place, so that the shade of `paper` becomes `white` all over. */
export function relight(
  { width, height, data }: Raster,
  channel: number,
  paper: Plane,
  cell: number,
  white: number,
): void {
  const channels = data.length / (width * height);
  const row = new Float32Array(paper.width + 1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < row.length; x++) row[x] = white / sample(paper, x, y / cell - 0.5);
    for (let x = 0, at = y * width * channels + channel; x < width; x++, at += channels) {
      const place = Math.max(0, x / cell - 0.5);
      const left = place | 0;
      const gain = row[left]! + (row[left + 1]! - row[left]!) * (place - left);
      data[at] = Math.min(255, data[at]! * gain);
    }
  }
}

/** The colour of the paper in each cell. Under a picture it is carried in from around. */
function findPaper(cells: Plane[]): Plane[] {
  const planes = cells.map((plane) => close(plane, INK_REACH));
  const usual = planes.map(({ data }) => data.toSorted()[Math.floor(data.length * 0.8)]! || 1);
  const isPaper = Array.from(planes[0]!.data, (_, at) => {
    const shares = planes.map(({ data }, channel) => data[at]! / usual[channel]!);
    const [least, most] = [Math.min(...shares), Math.max(...shares)];
    return most > DEEPEST_SHADOW && most - least < most * MAX_TINT;
  });
  return planes.map((plane, channel) => fillGaps(plane, isPaper, usual[channel]!));
}

/** A cell that is not paper takes the mean of the nearest that are, in its row and its column. */
function fillGaps(plane: Plane, isPaper: boolean[], otherwise: number): Plane {
  const { width, height, data } = plane;
  const filled = data.map((own, at) => {
    if (isPaper[at]) return own;
    let [sum, weights] = [otherwise / CELLS ** 2, 1 / CELLS ** 2];
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]] as const) {
      let [x, y, steps] = [at % width, Math.floor(at / width), 0];
      const isInside = (): boolean => x >= 0 && x < width && y >= 0 && y < height;
      while (isInside() && !isPaper[y * width + x]) [x, y, steps] = [x + dx, y + dy, steps + 1];
      if (!isInside()) continue;
      // The very edge of a picture may pass for paper in shadow.
      sum += Math.max(data[y * width + x]!, otherwise * 0.8) / steps;
      weights += 1 / steps;
    }
    return sum / weights;
  });
  return { width, height, data: filled };
}

/** The mean of one channel in each square of `cell` pixels. */
export function averageCells(
  { width, height, data }: Raster,
  channel: number,
  cell: number,
): Plane {
  const channels = data.length / (width * height);
  const [across, down] = [Math.ceil(width / cell), Math.ceil(height / cell)];
  const sums = new Float32Array(across * down);
  const counts = new Float32Array(across * down);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / cell) * across;
    for (let x = 0; x < width; x++) {
      const at = row + (x / cell | 0);
      sums[at]! += data[(y * width + x) * channels + channel]!;
      counts[at]!++;
    }
  }
  return { width: across, height: down, data: sums.map((sum, at) => sum / counts[at]!) };
}

/** Takes out dark marks that are up to twice `reach` wide, and leaves the edges of larger ones. */
export function close(plane: Plane, reach: number): Plane {
  return spread(spread(plane, reach, Math.max), reach, Math.min);
}

function spread(plane: Plane, reach: number, choose: (a: number, b: number) => number): Plane {
  const { width, height } = plane;
  const along = (data: Float32Array, step: number, length: number): Float32Array =>
    data.map((own, at) => {
      const place = Math.floor(at / step) % length;
      const last = Math.min(reach, length - 1 - place);
      for (let offset = -Math.min(reach, place); offset <= last; offset++) {
        own = choose(own, data[at + offset * step]!);
      }
      return own;
    });
  return { width, height, data: along(along(plane.data, 1, width), width, height) };
}

/** Between two rows of a column. Beyond an edge it is as at the edge. */
function sample({ width, height, data }: Plane, column: number, y: number): number {
  const x = Math.min(column, width - 1);
  const above = Math.min(Math.max(0, Math.floor(y)), height - 1);
  const below = Math.min(above + 1, height - 1);
  const share = Math.max(0, y - above);
  return data[above * width + x]! * (1 - share) + data[below * width + x]! * share;
}
