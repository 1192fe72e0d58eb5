/** Runs one language's network: pictures of lines in, each letter's odds at each step out. */
import { Kernel } from "./kernel.ts";
import { Dense, type Direction, Lstm, type Sequence, storeFilters } from "./layers.ts";
import type { TrainedData } from "./trained_data.ts";

/** The pixels of a line that make one step, across and down. */
export const STEP_PIXELS = 3;
/** For the lines that are run together. It bounds the kernel's memory. */
export const MAX_STEPS = 12_000;
const FILTERS = 16;
const DIRECTIONS: Direction[] = ["summary", "forwards", "backwards", "forwards"];

/** A line at the network's height, by column, with a margin of one pixel. Ink is -1 and paper 1. */
export interface Strip {
  steps: number;
  pixels: Float32Array;
}

/** A logit, times `UNIT`, for each step and each letter of the alphabet, in rows of `stride`. */
export interface Scores {
  steps: number;
  stride: number;
  values: Int16Array;
}

export class Network {
  readonly height: number;
  #kernel = new Kernel();
  #filters: number;
  #lstms: Lstm[];
  #output: Dense;

  constructor({ height, filters, lstms, output }: TrainedData) {
    this.height = height;
    this.#filters = storeFilters(this.#kernel, filters);
    this.#lstms = lstms.map((gates, index) => new Lstm(this.#kernel, gates, DIRECTIONS[index]!));
    this.#output = Dense.of(this.#kernel, output);
  }

  /** The strips have at most `MAX_STEPS` between them. */
  run(strips: Strip[]): Scores[] {
    const kernel = this.#kernel;
    let steps = 0;
    const lines = strips.map(({ steps: length }): Sequence => {
      steps += length;
      return { start: steps - length, length };
    });
    const cells = this.height / STEP_PIXELS;
    const columns = Array.from(
      { length: steps },
      (_, at) => ({ start: at * cells, length: cells }),
    );
    const longestFirst = lines.toSorted((a, b) => b.length - a.length);
    return kernel.temporarily(() => {
      const [down, ...along] = this.#lstms;
      let signals = down!.apply(this.#features(strips, steps), columns);
      for (const lstm of along) signals = lstm.apply(signals, longestFirst);
      const stride = this.#output.outputs;
      const scores = kernel.allocate(steps * stride * 2);
      this.#output.apply(signals, steps, scores);
      return lines.map(({ start, length }) => {
        const first = scores / 2 + start * stride;
        return {
          steps: length,
          stride,
          values: kernel.signals.slice(first, first + length * stride),
        };
      });
    });
  }

  #features(strips: Strip[], steps: number): number {
    const kernel = this.#kernel;
    const cells = this.height / STEP_PIXELS;
    const columnBytes = (this.height + 2) * 4;
    const features = kernel.allocate(steps * cells * FILTERS * 2);
    let to = features;
    for (const strip of strips) {
      kernel.temporarily(() => {
        const pixels = kernel.allocate(strip.pixels.byteLength);
        kernel.floats.set(strip.pixels, pixels / 4);
        for (let step = 0; step < strip.steps; step++) {
          const from = pixels + step * STEP_PIXELS * columnBytes;
          kernel.run.features(from, columnBytes, cells, this.#filters, to);
          to += cells * FILTERS * 2;
        }
      });
    }
    return features;
  }
}
