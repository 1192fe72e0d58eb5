/** Finds the dates and the figures among the words of a line. */
import { isCurrency } from "../../math/currency.ts";
import { type Dated, isWeekday, monthNumber, readDate } from "../../tables/cells/dates.ts";
import { readAmount, type Side } from "../../tables/cells/numbers.ts";
import { folded } from "../../tables/vocabulary.ts";
import { type Decimal, readAs } from "./conventions.ts";

export interface PaperWord {
  text: string;
  left: number;
  right: number;
  /** Words that no wide gap parts have the same. */
  cell: number;
  /** Of a recognised word: what else it may say, the likeliest first. */
  rivals?: string[];
  confidence?: number;
}

/** A date, a figure, or the other words of a cell between them. */
export interface Token {
  text: string;
  left: number;
  right: number;
  words: PaperWord[];
  /** It is all that its cell holds. */
  isAlone: boolean;
  /** `02.10` has both a date and a figure. */
  date?: PrintedDate;
  figure?: Figure;
}

export interface PrintedDate extends Dated {
  /** Without one, its readings are in a leap year. */
  hasYear: boolean;
}

export interface Figure {
  /** With the sign that was printed. */
  value: number;
  /** A mark such as `CR` or `D`. */
  side?: Side;
  hasPlus?: boolean;
  /** A currency or `%`. */
  unit?: string;
  /** It has cents or a currency. */
  isMoney?: boolean;
  /** Of a recognised figure: the other values that its digits may have. */
  rivals?: number[];
  /** Recognition was not sure of it. */
  isUnsure?: boolean;
}

export interface LineStyle {
  decimal: Decimal;
  /** Of its font. */
  height: number;
  isRecognised: boolean;
  /** Its page has dollar signs, which recognition may take for digits. */
  hasDollars?: boolean;
}

const SURE = 0.7;
const LEAP_YEAR = 2000;
const MAX_DATE_WORDS = 6;
const MAX_NUMBER_WORDS = 4;
const SIGN = /^[-−–—+(]$/;
const AFTER_SIGN = /^[-−–+)]$/;
const MARK = /^([DCHS]|DR|CR|DB|OD|[DC]r|Af|Bij|\([-+DC]\))$/;
/** In heights of the font: how far further digits, a sign, and a currency or a mark, may stand from its digits. */
const REACH = { group: 0.65, sign: 2.5, afterSign: 1, unit: 7 };

export function findTokens(words: PaperWord[], style: LineStyle): Token[] {
  const tokens: Token[] = [];
  let plainFrom = 0;
  const addPlain = (end: number): void => {
    for (let at = plainFrom; at < end; at++) {
      if (at + 1 < end && words[at + 1]!.cell === words[at]!.cell) continue;
      tokens.push(toToken(words, plainFrom, at + 1));
      plainFrom = at + 1;
    }
  };
  for (let at = 0; at < words.length;) {
    const dated = findDateAt(words, at, style);
    const figured = findFigureAt(words, at, plainFrom, style);
    const isBoth = dated && figured?.from === at && figured.to === dated.to;
    const isFigureLonger = figured && (!dated || figured.from < at || figured.to > dated.to);
    const found = isBoth ? { ...dated, ...figured } : isFigureLonger ? figured : dated;
    if (!found) {
      at++;
      continue;
    }
    const { from, to, ...meaning } = found;
    addPlain(from);
    tokens.push({ ...toToken(words, from, to), ...meaning });
    at = plainFrom = to;
  }
  addPlain(words.length);
  return tokens;
}

export function isPlain({ date, figure }: Token): boolean {
  return !date && !figure;
}

function toToken(all: PaperWord[], from: number, to: number): Token {
  const words = all.slice(from, to);
  const [first, last] = [words[0]!, words.at(-1)!];
  const isAlone = all[from - 1]?.cell !== first.cell && all[to]?.cell !== last.cell;
  return { text: spell(words), left: first.left, right: last.right, words, isAlone };
}

function spell(words: PaperWord[]): string {
  return words.map(({ text }) => text).join(" ");
}

/** Where the words that are in one cell with the word at `from` end, up to `most` of them. */
function findCellEnd(words: PaperWord[], from: number, most: number): number {
  let end = from + 1;
  while (end < from + most && words[end]?.cell === words[from]!.cell) end++;
  return end;
}

function findDateAt(
  words: PaperWord[],
  from: number,
  { isRecognised }: LineStyle,
): { from: number; to: number; date: PrintedDate } | undefined {
  const { text } = words[from]!;
  const first = isRecognised ? mendDate(text) : text;
  const mayStart = /^\(?\d/.test(first) ||
    (words.slice(from + 1, from + 3).some((word) => /^\d/.test(word.text)) || /\d$/.test(first)) &&
      (namesMonth(first) || isWeekday(folded(first).replace(/[.,]+$/, "")));
  if (!mayStart) return undefined;
  for (let to = findCellEnd(words, from, MAX_DATE_WORDS); to > from; to--) {
    const written = [first, ...words.slice(from + 1, to).map((word) => word.text)].join(" ");
    // A network that has no cedilla sees a g in março.
    const mended = isRecognised ? written.replace(/ mar[gq]o /i, " março ") : written;
    const date = readPrinted(mended.replace(/^\(|[,:;)*]+$/g, ""), words[to]?.text ?? "");
    if (date) return { from, to, date };
  }
  return undefined;
}

/** `next` is the word after it. */
export function readPrinted(text: string, next = ""): PrintedDate | undefined {
  if (/\d[:h]\d\d|[(*]|as of/.test(text) && !/^\S+T/.test(text)) return undefined;
  const whole = readDate(text.replace(/\.$/, "").replace(/'(?=\d\d$)/, ""));
  // In `01 Jan 02 Jan` and `Jan 2 76 Fuel`, the last number is no year.
  const isFalseYear = / \d\d$/.test(text) && (namesMonth(next) || /^\D+\d\d? /.test(text));
  if (whole && !isFalseYear) {
    const year = parseInt(whole.dayFirst ?? whole.monthFirst!);
    if (year < 1950 || year > 2100) return undefined;
    const [dayFirst, monthFirst] = [whole.dayFirst, whole.monthFirst].map((at) => at?.slice(0, 10));
    return { dayFirst, monthFirst, hasYear: true };
  }
  if (/\d{3}/.test(text)) return undefined;
  const mark = /^\d\d?([-/.])\d\d?\.?$/.exec(text)?.[1];
  const yearless = readDate(`${text.replace(/\.$/, "")}${mark ?? " "}${LEAP_YEAR}`);
  return yearless && { ...yearless, hasYear: false };
}

function namesMonth(word: string): boolean {
  return monthNumber(/^\p{L}*/u.exec(folded(word))![0]) > 0;
}

/** A figure takes the signs, the currency and the mark around its digits, back to `earliest`. */
function findFigureAt(
  words: PaperWord[],
  at: number,
  earliest: number,
  style: LineStyle,
): { from: number; to: number; figure: Figure } | undefined {
  if (!/\d/.test(words[at]!.text)) return undefined;
  const read = (from: number, to: number): Figure | undefined =>
    readFigure(words.slice(from, to), style);
  const isWithin = (before: number, reach: number): boolean =>
    words[before + 1]!.left - words[before]!.right < reach * style.height;
  let [from, to] = [at, at + 1];
  // A typewriter's space is as wide as some tables' gaps.
  while (to < at + MAX_NUMBER_WORDS && to < words.length && isWithin(to - 1, REACH.group)) to++;
  while (to > at + 1 && !(/^[.,]?\d/.test(words[to - 1]!.text) && read(from, to))) to--;
  const bare = read(from, to);
  if (!bare) return undefined;
  let figure: Figure = bare;

  while (from > earliest) {
    const { text, cell } = words[from - 1]!;
    const startsCell = words[from - 2]?.cell !== cell;
    const isSign = SIGN.test(text) && isWithin(from - 1, REACH.sign) &&
      (startsCell || isCurrency(words[from - 2]!.text) || isCurrency(words[from]!.text));
    const isUnit = isCurrency(text.replace(/^[-−–+(]|[-−–]$/, "")) &&
      (cell === words[from]!.cell || (startsCell && isWithin(from - 1, REACH.unit)));
    const wider = (isSign || isUnit) && read(from - 1, to);
    if (!wider) break;
    [figure, from] = [wider, from - 1];
  }
  while (to < words.length) {
    const { text, cell } = words[to]!;
    const endsCell = words[to + 1]?.cell !== cell;
    const isOwn = cell === words[to - 1]!.cell;
    const isSign = AFTER_SIGN.test(text) && endsCell && isWithin(to - 1, REACH.afterSign);
    const isMark = MARK.test(text) &&
      (endsCell || /\d/.test(words[to + 1]!.text)) && isWithin(to - 1, REACH.unit);
    const isUnit = !figure.unit && (text === "%" || isCurrency(text.replace(/[-)]$/, ""))) &&
      (isOwn || (endsCell && /\p{L}/u.test(text) && isWithin(to - 1, REACH.unit)));
    const wider = (isSign || isMark || isUnit) && read(from, to + 1);
    if (!wider) break;
    [figure, to] = [wider, to + 1];
  }
  return { from, to, figure };
}

function readFigure(words: PaperWord[], style: LineStyle): Figure | undefined {
  const figure = readSpelling(spell(words), style);
  if (!figure || !style.isRecognised) return figure;
  const rivals = words.flatMap((word) =>
    (word.rivals ?? []).flatMap((text) => {
      const rival = readSpelling(spell(words.with(words.indexOf(word), { ...word, text })), style);
      return rival?.isMoney && Math.abs(rival.value) !== Math.abs(figure.value) ? rival.value : [];
    })
  );
  const afterSign = style.hasDollars && !figure.unit &&
    readSpelling(spell(words).replace(/^(\W*)[358](?=\d)/, "$1$$"), style);
  if (afterSign && afterSign.unit) rivals.push(afterSign.value);
  // The mark before the cents is easily lost.
  if (/^\D*\d{3,}\D*$/.test(spell(words)) && figure.isMoney) rivals.push(figure.value / 100);
  const isUnsure = words.some(({ text, confidence = 1 }) => /\d/.test(text) && confidence < SURE);
  return { ...figure, rivals, isUnsure };
}

function readSpelling(written: string, { decimal, isRecognised }: LineStyle): Figure | undefined {
  const tidy = written.replace(/^\*+|(?<=\d)[*†⧫]+$|(?<=[.,]\d\d)[.,;:]$/g, "")
    .replace(/ ?OD$| Af$/, " DR")
    .replace(/ Bij$/, " CR")
    .replace("—", "-");
  const text = isRecognised ? mendFigure(tidy, decimal) : tidy;
  const amount = readAmount(text);
  const value = amount && readAs(amount, decimal);
  if (value === undefined || /\d[eE]|\d[SH]$/.test(text)) return undefined;
  const { side, unit } = amount!;
  const mark = /\d([.,])\d\d(?!\d|[.,]\d)|^\W*([.,])\d\d$/.exec(text)?.slice(1).join("");
  // Where decimals follow a comma, `02.10` is a date.
  const hasCents = mark !== undefined && !(decimal === "comma" && /^\d\d?\.\d\d$/.test(text));
  const isMoney = unit !== "%" && (hasCents || unit !== undefined);
  return { value, side, unit, hasPlus: text.includes("+"), isMoney };
}

function mendDate(text: string): string {
  return mendDigits(text.replace(/^\W+(?=\w)/, "")).replace(/^[Oo]0?(?=\d)/, "0")
    .replace(/(?<!\d)0(?=[A-Za-z]{2})|(?<=[A-Za-z])0(?=[A-Za-z]|$)/g, "o");
}

/** Letters that recognition takes for digits, among digits. */
function mendDigits(text: string): string {
  if (!/^[\dOoIl|/.,-]+$/.test(text) || !/\d.*\d|\d$/.test(text)) return text;
  return text.replace(/[Oo]/g, "0").replace(/[Il|]/g, "1");
}

/** In a picture a point and a comma look alike, so only their places count. */
function mendFigure(text: string, decimal: Decimal): string {
  const [point, group] = decimal === "comma" ? [",", "."] : [".", ","];
  return text.replace(/^[|[_“‘]+|[|\]_~]+$/g, "").replace(/^[~=]/, "-").replace(
    /^RS(?= ?-?\d)/,
    "R$",
  )
    .replace(/[\dOoIl][\dOoIl.,]*[.,][\dOoIl]{2}(?!\w)/, mendDigits)
    .replace(/(?<=\d) ?([.,]) ?(?=\d)/g, "$1")
    .replace(
      /\d{1,3}(?:[.,]\d{3})+[.,]\d\d(?!\d)/,
      (digits) => digits.slice(0, -3).replace(/[.,]/g, group) + point + digits.slice(-2),
    );
}
