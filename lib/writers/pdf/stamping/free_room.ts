/** Finds where a page is blank near some words. A line to write on counts as blank. */
import { evenLight } from "../../../image/paper.ts";
import type { Box } from "../../../layout/box.ts";
import { DESCENT } from "../../../layout/page_layout.ts";
import type { Size } from "../pixels/pictures.ts";

/** Pixels to a point. */
export const ROOM_SCALE = 2;
const INK_SHADE = 170;
/** In points. Letters have strokes this tall, and rules, dots and underscores have none. */
const STROKE_HEIGHT = 2.5;
const GAP = 4;
const REACH = { beside: 40, under: 16, above: 16 };
/** A rule this long, just over some words, is one that they are the caption of. */
const RULE_LENGTH = 50;
/** The share of a signature that hangs below the line that it is written on. */
const HANGING = [0.25, 0.4, 0.1, 0.55, 0.7];

type Side = keyof typeof REACH;

export class Room {
  #width: number;
  #height: number;
  #ink: Uint8Array;
  /** For each corner of a pixel, how many pixels of strokes are above it and to its left. */
  #strokes: Int32Array;

  constructor(page: ImageData) {
    const { width, height, data } = evenLight(page);
    [this.#width, this.#height] = [width, height];
    this.#ink = new Uint8Array(width * height).map((_, at) =>
      Number(Math.min(data[at * 4]!, data[at * 4 + 1]!) < INK_SHADE)
    );
    this.#strokes = new Int32Array((width + 1) * (height + 1));
    const runs = new Int32Array(width);
    for (let y = 0; y < height; y++) {
      for (let x = 0, inRow = 0; x < width; x++) {
        runs[x] = this.#ink[y * width + x] ? runs[x]! + 1 : 0;
        if (runs[x]! >= STROKE_HEIGHT * ROOM_SCALE) inRow++;
        this.#strokes[(y + 1) * (width + 1) + x + 1] = this.#strokes[y * (width + 1) + x + 1]! +
          inRow;
      }
    }
  }

  /** The sides of some words to try, the most natural first. */
  listSides(words: Box, isLabel: boolean): Side[] {
    return !isLabel && this.#findRuleOver(words)
      ? ["above", "beside", "under"]
      : ["beside", "under"];
  }

  /** `firstLine` is the height of a text's first line, which stands on the line of the words. */
  find(
    side: Side,
    words: Box,
    { width, height }: Size,
    firstLine?: number,
  ): Box | undefined {
    const baseline = words.bottom - (words.bottom - words.top) * DESCENT;
    const tops = firstLine
      ? [baseline - firstLine * (1 - DESCENT)]
      : HANGING.map((share) => baseline - height * (1 - share));
    const lefts = side === "above"
      ? [this.#centreOver(words, width), words.left]
      : [words.left, words.right - width];
    for (let step = 0; step <= REACH[side]; step += 2) {
      const top = side === "under"
        ? words.bottom + GAP / 2 + step
        : words.top - GAP / 2 - step - height;
      const corners = side === "beside"
        ? tops.map((top) => ({ left: words.right + GAP + step, top }))
        : lefts.map((left) => ({ left, top }));
      const boxes = corners.map(({ left, top }) => ({
        left,
        top,
        right: left + width,
        bottom: top + height,
      }));
      const free = boxes.find((box) => this.#isFree(box));
      if (free) return free;
    }
    return undefined;
  }

  #isFree(box: Box): boolean {
    // A stroke is counted from some way down it, so the look goes that much lower.
    const [left, top, right, bottom] = [box.left - 1, box.top + 1, box.right + 1, box.bottom + 1]
      .map((edge) => Math.round(edge * ROOM_SCALE)) as [number, number, number, number];
    if (left < 0 || top < 0 || right > this.#width || bottom > this.#height) return false;
    const upTo = (x: number, y: number): number => this.#strokes[y * (this.#width + 1) + x]!;
    // A scan has specks.
    return upTo(right, bottom) - upTo(left, bottom) - upTo(right, top) + upTo(left, top) <=
      ROOM_SCALE * 2;
  }

  /** The ends of a rule that is just over the middle of some words. */
  #findRuleOver({ left, top, right }: Box): [from: number, to: number] | undefined {
    const middle = Math.round((left + right) / 2 * ROOM_SCALE);
    for (let y = Math.max(0, Math.round((top - 10) * ROOM_SCALE)); y < top * ROOM_SCALE + 2; y++) {
      const row = this.#ink.subarray(y * this.#width, (y + 1) * this.#width);
      const end = row.indexOf(0, middle);
      const [from, to] = [row.lastIndexOf(0, middle) + 1, end < 0 ? row.length : end];
      if (to - from >= RULE_LENGTH * ROOM_SCALE) return [from / ROOM_SCALE, to / ROOM_SCALE];
    }
    return undefined;
  }

  /** Over the middle of some words, and as far as it can on their rule. */
  #centreOver(words: Box, width: number): number {
    const [from, to] = this.#findRuleOver(words)!;
    return Math.max(from, Math.min((words.left + words.right - width) / 2, to - width));
  }
}
