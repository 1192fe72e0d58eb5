/** Follows the commands that set text, to know where each glyph lands. */
import { Buffer } from "node:buffer";
import type { Point } from "../../../layout/page_layout.ts";
import { applyMatrix, type Matrix, multiply } from "../../../pdfium/page_object.ts";
import { type Dictionary, isText, type Value } from "../objects/values.ts";
import type { Command } from "./commands.ts";
import { findWidths } from "./font_widths.ts";
import { readMatrix, spellNumbers } from "./geometry.ts";

const SPACE = 32;
const INVISIBLE_MODES = [3, 7];
const SETTINGS = {
  Tc: "spacing",
  Tw: "wordSpacing",
  Tz: "stretch",
  TL: "leading",
  Ts: "rise",
  Tr: "mode",
} as const;

/** The part of the graphics state that places things. */
export interface State {
  matrix: Matrix;
  font?: Dictionary;
  size: number;
  spacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
}

export interface Glyph {
  /** The middle of a small letter. */
  middle: Point;
  isInvisible: boolean;
}

export function startState(): State {
  const settings = { spacing: 0, wordSpacing: 0, stretch: 100, leading: 0, rise: 0, mode: 0 };
  return { matrix: readMatrix([]), size: 0, ...settings };
}

export class Pen {
  #line = readMatrix([]);
  /** How far along the line it is. */
  #x = 0;

  /** `isRemoved` is asked of every glyph. */
  constructor(private isRemoved: (glyph: Glyph) => boolean) {}

  /** Gives the commands that take this one's place, if some of its glyphs are removed. */
  follow({ operator, operands }: Command, state: State): string | undefined {
    const [first = 0, second = 0] = operands as number[];
    if (Object.hasOwn(SETTINGS, operator)) {
      state[SETTINGS[operator as keyof typeof SETTINGS]] = first;
    }
    if (operator === "BT" || operator === "Tm") this.#startAt(readMatrix(operands as number[]));
    if (operator === "TD") state.leading = -second;
    if (operator === "Td" || operator === "TD") this.#moveLine(first, second);
    if (operator === '"') [state.wordSpacing, state.spacing] = [first, second];
    const startsLine = operator === "'" || operator === '"';
    if (startsLine || operator === "T*") this.#moveLine(0, -state.leading);
    if (!startsLine && operator !== "Tj" && operator !== "TJ") return undefined;
    const shown = this.#show([operands.at(-1) ?? []].flat(), state);
    const spacing = `${spellNumbers(state.wordSpacing)} Tw ${spellNumbers(state.spacing)} Tc`;
    return shown && startsLine ? `${spacing} T* ${shown}` : shown;
  }

  #startAt(line: Matrix): void {
    this.#line = line;
    this.#x = 0;
  }

  #moveLine(x: number, y: number): void {
    this.#startAt(multiply([1, 0, 0, 1, x, y], this.#line));
  }

  /** A run of removed glyphs becomes one gap, whose parts would tell their widths. */
  #show(pieces: Value[], state: State): string | undefined {
    const { font, size, stretch, rise } = state;
    if (!font) return undefined;
    const { codeBytes, measure } = findWidths(font);
    const matrix = multiply(this.#line, state.matrix);
    const unit = size / 1000 * stretch / 100;
    const isInvisible = INVISIBLE_MODES.includes(state.mode);
    let kept = "";
    let gap = 0;
    let isChanged = false;
    const closeGap = (): string => gap === 0 ? "" : `> ${spellNumbers(-gap)} <`;
    for (const piece of pieces) {
      if (typeof piece === "number") {
        gap -= piece;
        this.#x -= piece * unit;
      }
      const bytes = Buffer.from(isText(piece) ? piece.asBytes() : []);
      for (let at = 0; at + codeBytes <= bytes.length; at += codeBytes) {
        const code = bytes.readUIntBE(at, codeBytes);
        const width = measure(code);
        const spacing = state.spacing + (codeBytes === 1 && code === SPACE ? state.wordSpacing : 0);
        const extra = size && spacing * 1000 / size;
        const middle = applyMatrix(matrix, { x: this.#x + width * unit / 2, y: rise + size * 0.3 });
        // PDFium, which says what is where, drops the fractions of widths.
        this.#x += (Math.trunc(width + 0.001) + extra) * unit;
        if (this.isRemoved({ middle, isInvisible })) {
          gap += width + extra;
          isChanged = true;
        } else {
          kept += closeGap() + bytes.toString("hex", at, at + codeBytes);
          gap = 0;
        }
      }
    }
    return isChanged ? `[<${kept}${closeGap()}>] TJ`.replaceAll("<>", "") : undefined;
  }
}
