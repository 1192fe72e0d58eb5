import { namedOwner } from "../../cache/keys.ts";

/** What is kept of a picture, to compare it with others. */
export interface Sketch extends Shape {
  hasCaptureDate: boolean;
  /** A rough one has colours, and a detailed one brightnesses. */
  grid: Uint8Array;
  hash: number[];
  /** It looks like a page or a screenshot. Only a detailed sketch can tell. */
  isFlat: boolean;
}

interface Shape {
  width: number;
  height: number;
}

const SHAPE_TOLERANCE = 0.02;

export function hasSameShape(one: Shape, other: Shape): boolean {
  return Math.abs(one.width * other.height / (one.height * other.width) - 1) < SHAPE_TOLERANCE;
}

/** What the cache files a picture's sketches under. Unlike its hash, its size is known without reading it. */
export function sketchOwner(size: number): string {
  return namedOwner(`sketches ${size}`);
}
