/** The page of a new document, and how things are fitted to it. All lengths are in points. */
import { type Block, listSpans, type Picture, type Span, type Table } from "./blocks.ts";

export interface Size {
  width: number;
  height: number;
}

/** 2.5 cm. */
export const MARGIN = 71;
/** On each side of a cell's text. */
export const CELL_PADDING = 5;
export const COLOURS = { link: "0B57A4", rule: "B8BEC6", shade: "EEF1F4", quiet: "555B63" };

export type Paper = Size & { name: string };

const A4: Paper = { name: "A4", width: 595.3, height: 841.9 };
const LETTER: Paper = { name: "US Letter", width: 612, height: 792 };
/** The regions that use US Letter, as Unicode's CLDR lists them. */
const LETTER_REGIONS = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split(" ");
/** A word that is longer than this, such as an address on the web, may be broken. */
const LONGEST_WORD = 130;

/** The time zone comes first: macOS tells a program that it starts nothing of the user's region. */
export function choosePaper(
  { locale, timeZone }: { locale: string; timeZone?: string } = new Intl.DateTimeFormat()
    .resolvedOptions(),
): Paper {
  const isPlace = timeZone?.includes("/") && !timeZone.startsWith("Etc/");
  if (!isPlace) {
    return LETTER_REGIONS.includes(new Intl.Locale(locale).maximize().region ?? "") ? LETTER : A4;
  }
  const zones = LETTER_REGIONS.flatMap((region) => {
    return new Intl.Locale("und", { region }).getTimeZones() ?? [];
  });
  return zones.includes(timeZone!) ? LETTER : A4;
}

/** A picture's size in the room that there is. It is never enlarged. */
export function fitPicture({ width, height }: Picture, room: Size): Size {
  const scale = Math.min(1, room.width / width, room.height / height);
  return { width: width * scale, height: height * scale };
}

/** How wide a column's content is: with every line broken, and with none. */
export interface Need {
  least: number;
  most: number;
}

export function measureColumns(table: Table, measure: (span: Span) => number): Need[] {
  const needs = table.alignments.map((): Need => ({ least: 8, most: 8 }));
  for (const [index, row] of table.rows.entries()) {
    const isHeader = table.hasHeader && index === 0;
    const measureCell = (span: Span): number =>
      measure(isHeader ? { ...span, isBold: true } : span);
    for (const [column, cell] of row.entries()) {
      for (const block of cell) widen(needs[column]!, block, measureCell);
    }
  }
  return needs;
}

function widen(need: Need, block: Block, measure: (span: Span) => number): void {
  let line = block.kind === "picture" ? block.width : 0;
  let word = line;
  for (const span of listSpans(block)) {
    // An amount stays on one line with its currency.
    for (const text of span.text.split(/(?<=\n|(?<![\d\p{Sc}]) | (?![\d\p{Sc}]))/u)) {
      const width = measure({ ...span, text: text.replace("\n", "") });
      line += width;
      word += width;
      need.least = Math.max(need.least, Math.min(word, LONGEST_WORD));
      need.most = Math.max(need.most, line);
      if (/\s$/.test(text)) word = 0;
      if (text.endsWith("\n")) line = 0;
    }
  }
  need.least = Math.max(need.least, Math.min(word, LONGEST_WORD));
  need.most = Math.max(need.most, line);
}

/** The width that a table must have if no word is to be broken. */
export function findLeastWidth(needs: Need[]): number {
  return needs.reduce((sum, { least }) => sum + least + 1, 0);
}

/** Shares out a width among columns, as a browser does. */
export function shareWidth(needs: Need[], width: number): number[] {
  const spare = width - findLeastWidth(needs);
  if (spare < 0) return needs.map(({ least }) => (least + 1) * width / (width - spare));
  const wanted = needs.reduce((sum, { least, most }) => sum + most - least, 0);
  const share = Math.min(1, spare / (wanted || 1));
  const extra = (spare - wanted * share) / needs.length;
  return needs.map(({ least, most }) => least + 1 + (most - least) * share + extra);
}
