/**
 * Where things are on a page, whether it was typed or scanned. All lengths are in points, from the
 * top left of the page as it is once upright.
 */
import type { Box } from "./box.ts";

export interface PageLayout {
  width: number;
  height: number;
  words: Word[];
  /** The lines that are ruled on it, each either along the rows or across them. */
  rules: Segment[];
  /** A typed page has its words in the order of drawing, which is mostly that of reading. */
  order: "drawn" | "none";
  /** How far its rows sink for each point to the right, as on a crooked scan. */
  slope: number;
  /** Of a scan that lay on its side or its head: the clockwise quarter turns that put it upright. */
  turns?: number;
}

/** All that it takes to read a page. */
export type PlacedWords = Pick<PageLayout, "words" | "order" | "slope">;

export interface Word {
  text: string;
  /** As tall as its font, whichever letters it has. */
  box: Box;
  /** How many quarter turns clockwise it is written at. */
  turns: number;
  /** It was not set straight after the word before it. */
  startsLine: boolean;
  /** It ends in a hyphen that only a line's end called for. */
  isBroken?: boolean;
  /** It runs across the lines, as a watermark does. */
  isSlanted?: boolean;
  /** Of a recognised word: the odds that it is spelled so, from 0 to 1. */
  confidence?: number;
  /** Of a recognised number: the other spellings that were seen in it, the likeliest first. */
  rivals?: string[];
}

export interface Point {
  x: number;
  y: number;
}

/** `from` is its left or its upper end. */
export interface Segment {
  from: Point;
  to: Point;
}

/** The share of a word's height that is below its baseline. */
export const DESCENT = 0.2;

/** The box of an upright word. */
export function boxOnBaseline(left: number, right: number, baseline: number, height: number): Box {
  const bottom = baseline + height * DESCENT;
  return { left, top: bottom - height, right, bottom };
}
