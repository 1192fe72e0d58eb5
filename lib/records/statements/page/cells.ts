/** What a line of a block has in each of its columns. */
import { overlap } from "../../../layout/tables/lines.ts";
import { anyOf, naming } from "../../../tables/vocabulary.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { Figure, PrintedDate, Token } from "../../paper/tokens.ts";
import { findColumn, type Heading, holdsMoney } from "./headings.ts";
import { mendCells } from "./misread.ts";

export interface Cells {
  line: PaperLine;
  /** The transaction's own is first. */
  dates: (PrintedDate | number)[];
  /** By the place of their headings. */
  figures: Map<number, Figure>;
  category: string;
  /** All its other words. */
  text: string;
  /** Something that is no date stands where its date should. */
  hasBlot: boolean;
  /** Where its words begin. */
  left: number;
}

const namesDeed = naming(anyOf("trans[a-z]* oper[a-z]* op mov[a-z]* compra purchase spent"));
const namesValueDay = naming(
  anyOf("valor value valuta valeur wert[a-z]* liq[a-z]* interest rente[a-z]*"),
);
const namesDayAlone = naming(anyOf("dia day tag"));

export function readCells(line: PaperLine, headings: Heading[]): Cells {
  const dates: { date: PrintedDate | number; rank: number }[] = [];
  const figures = new Map<number, Figure>();
  const category: Token[] = [];
  const words: Token[] = [];
  const { height } = line;
  const tokens = line.page.isRecognised ? mendCells(line, headings) : line.tokens;
  for (const [at, token] of tokens.entries()) {
    const column = findColumn(token, headings, height);
    const heading = headings[column]!;
    const date = readOwnDate(token, headings, at === dates.length && at < 2);
    const isLast = tokens.slice(at + 1).every(({ figure }) => figure);
    const isInCell = token.isAlone || isLast || overlap(token, heading) > 0;
    if (date) {
      dates.push({ date, rank: heading.role === "date" ? rankDate(heading.text) : 1 });
    } else if (token.figure && token.figure.unit !== "%" && holdsMoney(heading) && isInCell) {
      const isWeaker = figures.get(column)?.isMoney && !token.figure.isMoney;
      if (!isWeaker && (token.figure.isMoney || isLast)) figures.set(column, token.figure);
      else words.push(token);
    } else {
      (heading.role === "category" ? category : words).push(token);
    }
  }
  return {
    line,
    dates: dates.sort((a, b) => b.rank - a.rank).map(({ date }) => date),
    figures,
    category: spell(category),
    text: spell(words.filter(({ text }) => !/^[-–—]+$/.test(text))),
    hasBlot: words.some((word) => /\d/.test(word.text) && isUnderDate(word, headings)),
    left: words[0]?.left ?? line.left,
  };
}

function isUnderDate(token: Token, headings: Heading[]): boolean {
  return headings.some((heading) => heading.role === "date" && overlap(heading, token) > 0);
}

/** A date among the words is not the row's. A bare number is its day of the month. */
function readOwnDate(
  token: Token,
  headings: Heading[],
  isLeading: boolean,
): PrintedDate | number | undefined {
  const under = headings.find((heading) => heading.role === "date" && overlap(heading, token) > 0);
  if (!token.date) {
    const isDay = under && namesDayAlone(under.text) && /^([012]?\d|3[01])$/.test(token.text);
    return isDay ? Number(token.text) : undefined;
  }
  const firstOther = headings.find(({ role }) => role && role !== "date");
  const isBeforeWords = isLeading && token.right < (firstOther?.left ?? Infinity);
  const hasNoColumn = isLeading && !headings.some(({ role }) => role === "date");
  const isSecond = isLeading && token.isAlone && !token.figure &&
    headings.every(({ text }) => !text);
  return under || isBeforeWords || hasNoColumn || isSecond ? token.date : undefined;
}

/** By its heading: the day of the deed is the highest, and the value date the lowest. */
export function rankDate(text: string): number {
  return namesDeed(text) ? 2 : namesValueDay(text) ? 0 : 1;
}

function spell(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}
