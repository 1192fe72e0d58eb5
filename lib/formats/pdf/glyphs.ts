/** The characters of a page, in the order in which they are drawn, and where each one is. */

/** In the direction of the writing: x runs along a line, and y up. */
export interface Box {
  left: number;
  right: number;
  baseline: number;
  /** Of the font, and not of this letter's own shape. */
  height: number;
}

/** PDFium's stand-in for a hyphen that splits a word, and for the line break after it. */
export const SPLIT_MARK = "\x02";

export interface Glyphs {
  readonly characters: string[];
  /** How many quarter turns clockwise the writing has at a character. */
  turnsAt(index: number): number;
  /** Whether the reader put this space or line break in, rather than the page. */
  isGenerated(index: number): boolean;
  boxAt(index: number, turns: number): Box;
}
