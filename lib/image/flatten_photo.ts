/** A photo of a paper, as a scanner would have seen it. */
import { evenLight } from "./paper.ts";
import { type Corner, type Corners, findCorners } from "./paper_edges.ts";

/** A phone's usual lens, as a share of the photo's diagonal. */
const FOCAL_LENGTH = 0.62;

/** It is cropped only if all four edges of the paper are clear. */
export function flattenPhoto(photo: ImageData): ImageData {
  const corners = findCorners(photo);
  return evenLight(corners ? straighten(photo, corners) : photo);
}

/** From a point of the unit square, by `x = (a·u + b·v + c) / (g·u + h·v + 1)` and its like for y. */
type Projection = Record<"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h", number>;

function findProjection([p0, p1, p2, p3]: Corners): Projection {
  const cross = (a: Corner, b: Corner): number => a.x * b.y - a.y * b.x;
  const right = { x: p1.x - p2.x, y: p1.y - p2.y };
  const bottom = { x: p3.x - p2.x, y: p3.y - p2.y };
  const skew = { x: p0.x - p1.x + p2.x - p3.x, y: p0.y - p1.y + p2.y - p3.y };
  const g = cross(skew, bottom) / cross(right, bottom);
  const h = cross(right, skew) / cross(right, bottom);
  const [a, d] = [p1.x - p0.x + g * p1.x, p1.y - p0.y + g * p1.y];
  const [b, e] = [p3.x - p0.x + h * p3.x, p3.y - p0.y + h * p3.y];
  return { a, b, c: p0.x, d, e, f: p0.y, g, h };
}

/** A sheet that leans away looks shorter than it is, by as much as its sides converge. */
function findShape({ a, b, d, e, g, h }: Projection, { width, height }: ImageData): number {
  const focus = Math.hypot(width, height) * FOCAL_LENGTH;
  const across = Math.hypot(a - g * width / 2, d - g * height / 2, g * focus);
  return across / Math.hypot(b - h * width / 2, e - h * height / 2, h * focus);
}

function straighten(photo: ImageData, corners: Corners): ImageData {
  const projection = findProjection(corners);
  const { a, b, c, d, e, f, g, h } = projection;
  const [top, right, bottom, left] = corners.map((from, at) => {
    const to = corners[(at + 1) % 4]!;
    return Math.hypot(to.x - from.x, to.y - from.y);
  });
  const area = Math.max(top!, bottom!) * Math.max(left!, right!);
  const width = Math.round(Math.sqrt(area * findShape(projection, photo)));
  const height = Math.round(area / width);
  const flat = new Uint8ClampedArray(width * height * 4).fill(255);
  const { data } = photo;
  const row = photo.width * 4;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const u = (x + 0.5) / width;
      const v = (y + 0.5) / height;
      const depth = g * u + h * v + 1;
      const across = Math.min(Math.max((a * u + b * v + c) / depth - 0.5, 0), photo.width - 1.001);
      const down = Math.min(Math.max((d * u + e * v + f) / depth - 0.5, 0), photo.height - 1.001);
      const dx = across % 1;
      const dy = down % 1;
      for (
        let channel = 0, at = (down | 0) * row + (across | 0) * 4;
        channel < 3;
        channel++, at++
      ) {
        const above = data[at]! + (data[at + 4]! - data[at]!) * dx;
        const below = data[at + row]! + (data[at + row + 4]! - data[at + row]!) * dx;
        flat[to + channel] = above + (below - above) * dy;
      }
    }
  }
  return new ImageData(flat, width, height);
}
