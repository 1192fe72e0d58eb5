/** Reads lines in one language. */
import { gunzipSync } from "node:zlib";
import { release } from "../base/memory.ts";
import { batches } from "../jobs/batches.ts";
import type { Language } from "../text/categories.ts";
import type { Gray } from "./gray.ts";
import type { Line } from "./layout/lines.ts";
import { decodeLine } from "./network/decode.ts";
import { Dictionary } from "./network/dictionary.ts";
import { MAX_STEPS, Network } from "./network/network.ts";
import { readTrainedData, type TrainedData } from "./network/trained_data.ts";
import { cutStrip } from "./strip.ts";

/** A word of a line, from `left` to `right` in the picture. */
export interface LineWord {
  text: string;
  left: number;
  right: number;
  /** The odds that it is spelled so, from 0 to 1. */
  confidence: number;
  /** It is in the language's dictionary. */
  isKnown: boolean;
  /** Of a number: its other spellings, the likeliest first. */
  rivals?: string[];
}

export interface ReadLine {
  line: Line;
  words: LineWord[];
}

const DATA: Record<Language, () => Promise<{ default: Uint8Array }>> = {
  en: () =>
    import("@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz", { with: { type: "bytes" } }),
  es: () =>
    import("@tesseract.js-data/spa/4.0.0_best_int/spa.traineddata.gz", { with: { type: "bytes" } }),
  pt: () =>
    import("@tesseract.js-data/por/4.0.0_best_int/por.traineddata.gz", { with: { type: "bytes" } }),
};

const LINES_AT_ONCE = 64;
const loaded: Partial<Record<Language, Promise<Reader>>> = {};

export class Reader {
  #dictionary: Dictionary;
  #network: Network;
  #alphabet: string[];

  static for(language: Language): Promise<Reader> {
    return loaded[language] ??= DATA[language]().then((file) =>
      new Reader(readTrainedData(gunzipSync(file.default)))
    );
  }

  private constructor(data: TrainedData) {
    this.#dictionary = new Dictionary(data.words);
    this.#network = new Network(data);
    this.#alphabet = data.alphabet;
  }

  canSpell(text: string): boolean {
    return [...text].every((letter) => this.#alphabet.includes(letter) || !/\p{L}/u.test(letter));
  }

  /** The words of each line. */
  read(image: Gray, lines: Line[]): LineWord[][] {
    const strips = lines.map((line) => cutStrip(image, line, this.#network.height));
    const scores = batches(strips, LINES_AT_ONCE, MAX_STEPS, ({ steps }) => steps)
      .flatMap((batch) => this.#network.run(batch));
    const words = strips.map(({ left, stepWidth }, index) =>
      decodeLine(scores[index]!, this.#alphabet, this.#dictionary).map(({ from, to, ...word }) => {
        return { ...word, left: left + from * stepWidth, right: left + to * stepWidth };
      })
    );
    // Left to the collector, those of several pages would pile up.
    for (const { pixels } of strips) release(pixels);
    for (const { values } of scores) release(values);
    return words;
  }
}
