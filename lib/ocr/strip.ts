/** Cuts a line out of a picture, level and at the height that a network takes. */
import type { Gray } from "./gray.ts";
import { heightOf, type Line, median } from "./layout/lines.ts";
import { MAX_STEPS, STEP_PIXELS, type Strip } from "./network/network.ts";
import { liftStripShadows } from "./shadows.ts";

interface StripStyle {
  /** In heights of the line, above and below. */
  margin: number;
  /** The darkest share of the strip, which becomes black. Faint or broken print gains by more. */
  ink: number;
  /** How many times wider its letters become. A till's are narrower than the networks know. */
  stretch: number;
  /** Over how many of the strip's pixels each one is smeared, which joins a printer's dots. */
  blur: number;
}

const FINE: StripStyle = { margin: 0.15, ink: 0.035, stretch: 1, blur: 1 };
const COARSE: StripStyle = { margin: 0.26, ink: 0.145, stretch: 1.25, blur: 2.8 };
const COARSE_HEIGHT = 17;
/** All that is lighter than this share becomes white. */
const PAPER_SHARE = 0.6;
/** The networks take any more blank before the first letter for a quote or a dash. */
const LEFT_MARGIN = 0.13;
const RIGHT_MARGIN = 0.2;
/** The networks learnt from lines with room for tails, even where there were none. */
const TAILS = 0.2;

/** A strip, with where in the picture its steps begin and how many pixels each covers. */
export interface PlacedStrip extends Strip {
  left: number;
  stepWidth: number;
}

export function cutStrip(image: Gray, line: Line, height: number): PlacedStrip {
  const style = isCoarse(line) ? COARSE : FINE;
  const lowest = Math.max(line.bottom, line.baseline + (line.baseline - line.top) * TAILS);
  const margin = (lowest - line.top) * style.margin;
  const top = line.top - margin;
  const scale = (lowest + margin - top) / height;
  const left = line.left - heightOf(line) * LEFT_MARGIN;
  const width = line.right + heightOf(line) * RIGHT_MARGIN - left;
  const pitch = scale / style.stretch;
  const steps = Math.min(MAX_STEPS, Math.ceil(width / pitch / STEP_PIXELS));
  const rows = height + 2;
  const pixels = new Float32Array((steps * STEP_PIXELS + 2) * rows);
  // Where the picture is finer than the strip, a pixel is the mean of several samples.
  const samples = Math.min(4, Math.ceil(scale * style.blur - 0.3) || 1);
  for (let sample = 0; sample < samples * samples; sample++) {
    const across = ((sample % samples + 0.5) / samples - 0.5) * style.blur - 0.5;
    const down = ((Math.floor(sample / samples) + 0.5) / samples - 0.5) * style.blur - 0.5;
    for (let at = 0, column = 0; at < pixels.length; column++) {
      const x = left + (column + across) * pitch;
      const y = top + line.slope * x;
      for (let row = 0; row < rows; row++) {
        const upright = line.slope * (row - height / 2) * scale;
        pixels[at++]! += shadeAt(image, x - upright, y + (row + down) * scale);
      }
    }
  }
  if (line.isDark) liftStripShadows(pixels, rows);
  stretchContrast(pixels, samples * samples, line.isDark, style.ink);
  return { steps, pixels, left, stepWidth: pitch * STEP_PIXELS };
}

/** Small in the picture, or all of one height, as a till prints its capitals and figures. */
function isCoarse(line: Line): boolean {
  return heightOf(line) < COARSE_HEIGHT ||
    median(line.letters.map(heightOf)) > heightOf(line) * 0.8;
}

function shadeAt({ width, height, data }: Gray, x: number, y: number): number {
  x = Math.max(0, Math.min(width - 1.001, x - 0.5));
  y = Math.max(0, Math.min(height - 1.001, y - 0.5));
  const at = (y | 0) * width + (x | 0);
  const right = x - (x | 0);
  const upper = data[at]! + (data[at + 1]! - data[at]!) * right;
  const lower = data[at + width]! + (data[at + width + 1]! - data[at + width]!) * right;
  return upper + (lower - upper) * (y - (y | 0));
}

/** From sums of shades to -1 for ink and 1 for paper. */
function stretchContrast(
  pixels: Float32Array,
  samples: number,
  isDark: boolean,
  inkShare: number,
): void {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at++) {
    const shade = isDark ? pixels[at]! / samples : 255 - pixels[at]! / samples;
    pixels[at] = shade;
    counts[shade | 0]!++;
  }
  const [ink = 0, paper = 0] = [inkShare, PAPER_SHARE].map((share) => {
    let left = share * pixels.length;
    return counts.findIndex((count) => (left -= count) < 0);
  });
  const gain = 2 / Math.max(16, paper - ink);
  for (let at = 0; at < pixels.length; at++) {
    pixels[at] = Math.max(-1, Math.min(1, 1 + (pixels[at]! - paper) * gain));
  }
}
