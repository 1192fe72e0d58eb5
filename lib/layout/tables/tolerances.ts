/** Every measure by which a table is told. */

/** A page with more words is a map or a poster, and one with more rules a drawing. */
export const MAX_WORDS = 10_000;
export const MAX_RULES = 10_000;

/** In points: rules this close are one, and one that stops this short still meets another. */
export const RULE_SNAP = 3;

/** The rest are in heights of the font. This far from level, two words are still on one line. */
export const LEVEL = 0.45;
/** A gap this wide parts two cells, and a narrower one two figures. */
export const CELL_GAP = 0.8;
export const FIGURE_GAP = 0.45;
/** From one baseline to the next: the most for a line that wraps, and for the next row. */
export const WRAP_DROP = 1.5;
export const ROW_DROP = 4;
/** Lines that are further apart than this are two blocks, unless they are in line. */
export const BLOCK_DROP = 2.2;
/** A word that is this many times as tall as most is a title or a watermark. */
export const OUTSIZE = 2.2;
/** Edges this close are in line. */
export const ALIGNED = 0.5;

/** A line of prose has this many words, and a paragraph this many such lines. */
export const PROSE_WORDS = 6;
export const PARAGRAPH_LINES = 3;
/** The least share of a table's cells that hold something. A chart's labels fill fewer. */
export const FILLED = 0.4;
/** The least share of them that are figures, in a table that has no rules. */
export const FIGURES = 0.15;
