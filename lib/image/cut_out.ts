/** Lifts a signature off the paper that it was photographed on. */
import type { Box } from "../layout/box.ts";
import { flattenPhoto } from "./flatten_photo.ts";

/** Shades of evenly lit paper: from this it is bare, and from the second it is all ink. */
const BARE = 215;
const INK = 120;
/** A picture with less bare paper than this is a portrait or a logo. */
const MIN_BARE_SHARE = 0.7;
/** Of the ink, the share at each edge that may be specks. */
const SPECKS = 0.001;
const MARGIN = 0.03;

/** Only the ink, cropped. A picture that is not writing on paper, or has transparency, stays. */
export function cutOutInk(photo: ImageData): ImageData {
  if (photo.data.some((value, at) => at % 4 === 3 && value < 255)) return photo;
  const image = flattenPhoto(photo);
  const { data } = image;
  let bare = 0;
  for (let at = 0; at < data.length; at += 4) {
    const shade = Math.min(data[at]!, data[at + 1]!, data[at + 2]!);
    data[at + 3] = (BARE - shade) / (BARE - INK) * 255;
    if (shade >= BARE) bare++;
  }
  const share = bare / (data.length / 4);
  return share < MIN_BARE_SHARE || share === 1 ? photo : crop(image, findInk(image));
}

function findInk({ width, height, data }: ImageData): Box {
  const columns = new Float64Array(width);
  const rows = new Float64Array(height);
  for (let at = 0; at < width * height; at++) {
    const weight = data[at * 4 + 3]! ** 2;
    columns[at % width]! += weight;
    rows[Math.floor(at / width)]! += weight;
  }
  const [[left, right], [top, bottom]] = [findExtent(columns), findExtent(rows)];
  return { left, top, right, bottom };
}

function findExtent(sums: Float64Array): [from: number, to: number] {
  const total = sums.reduce((sum, one) => sum + one);
  let passed = 0;
  const running = sums.map((one) => passed += one);
  const from = running.findIndex((sum) => sum > total * SPECKS);
  const to = running.findIndex((sum) => sum >= total * (1 - SPECKS)) + 1;
  const margin = Math.ceil((to - from) * MARGIN);
  return [Math.max(0, from - margin), Math.min(sums.length, to + margin)];
}

function crop({ width, data }: ImageData, { left, top, right, bottom }: Box): ImageData {
  const cropped = new ImageData(right - left, bottom - top);
  for (let y = top; y < bottom; y++) {
    cropped.data.set(
      data.subarray((y * width + left) * 4, (y * width + right) * 4),
      (y - top) * cropped.width * 4,
    );
  }
  return cropped;
}
