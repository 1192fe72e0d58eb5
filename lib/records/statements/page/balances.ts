/** The figures that a statement calls its opening and its closing balance. */
import { readLabel } from "../../../tables/finding/labels.ts";
import { findLabels, type Label, listBeside, listUnder } from "../../paper/labels.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { Figure, PrintedDate, Token } from "../../paper/tokens.ts";
import type { Draft, Stated } from "../draft.ts";
import { CLOSING, DAY_BALANCE, MAYBE_CLOSING, OPENING, OTHER_BALANCE } from "../words.ts";
import type { Block } from "./blocks.ts";
import { findColumn } from "./headings.ts";

export interface Balance {
  line: PaperLine;
  /** A line may have the totals of other columns too. */
  figures: Figure[];
  date?: PrintedDate;
}

export type Ends = Pick<Draft, "openings" | "closings">;

const ANY_BALANCE = /^\W*(your |su |seu )?(balance|saldo|solde|kontostand)\b/;
const MAX_LABEL_WORDS = 8;
/** Among more amounts than these, one may fit by luck. */
const MAX_GUESSED = 12;

export function findBalances(lines: PaperLine[], pattern: RegExp): Balance[] {
  return findLabels(lines, pattern).filter(isLabel).flatMap((label) => {
    const line = lines[label.at]!;
    const beside = listBeside(lines, label);
    const own = listFigures([...beside, ...findApart(line, label, beside)]);
    const withDate = { ...label, right: beside.at(-1)?.right ?? label.right };
    const figures = own.length > 0 ? own : listFigures(listUnder(lines, withDate)).slice(0, 1);
    const date = [...beside, line.tokens[0]!].find(({ date, figure }) => date && !figure)?.date;
    return figures.length > 0 ? [{ line, figures, date }] : [];
  });
}

/** A line's one amount, where its column is before the label, or more words follow the label's date. */
function findApart({ tokens }: PaperLine, label: Label, beside: Token[]): Token[] {
  const [amount, ...others] = tokens.filter(({ figure, date }) => figure?.isMoney && !date);
  if (!amount?.isAlone || others.length > 0 || beside.includes(amount)) return [];
  const isBefore = tokens[label.token - 1] === amount &&
    tokens.slice(0, label.token - 1).every(({ date }) => date) && label.token === tokens.length - 1;
  const isAfterDate = beside[0]?.date !== undefined && tokens.at(-1) === amount &&
    tokens.at(-2)!.words[0]!.cell === tokens[label.token]!.words[0]!.cell;
  return isBefore || isAfterDate ? [amount] : [];
}

/** The figures in the debit column of a table that has none for the balance. */
export function listDebits(blocks: Block[]): Set<Figure> {
  return new Set(blocks.flatMap(({ headings, lines }) => {
    const debit = headings.find(({ role }) => role === "debit");
    if (!debit || headings.some(({ role }) => role === "balance")) return [];
    return lines.flatMap(({ tokens, height }) =>
      tokens.filter((token) =>
        token.figure && headings[findColumn(token, headings, height)] === debit
      )
        .map(({ figure }) => figure!)
    );
  }));
}

/** And no sentence of the small print. */
function isLabel({ before, after, match }: Label): boolean {
  const words = `${before} ${after}`;
  return (words.match(/[a-z]+/g) ?? []).length < MAX_LABEL_WORDS && !DAY_BALANCE.test(words) &&
    !OTHER_BALANCE.test(words + match[0].replace("contabilistico", ""));
}

function listFigures(tokens: Token[]): Figure[] {
  const figures = tokens.filter(({ date, figure }) => figure && (!date || figure.isMoney))
    .map(({ figure }) => figure!).filter(({ unit }) => unit !== "%");
  const money = figures.filter(({ isMoney }) => isMoney);
  const whole = tokens.filter(({ text, isAlone }) =>
    isAlone && /^-?(0|\d{1,3}([.,]\d{3})+)$/.test(text)
  );
  return money.length > 0 ? money : whole.map(({ figure }) => figure!);
}

/** `lines` are those that are no rows. */
export function findEnds(
  lines: PaperLine[],
  readDay: (date?: PrintedDate) => string | undefined,
  debits: Set<Figure> = new Set(),
): Ends {
  const state = (balances: Balance[], isSure: boolean): Stated[] =>
    balances.flatMap((balance) => listMeanings(balance, debits)).map((figure) => ({
      figure,
      isSure,
    }));
  const openings = findBalances(lines, OPENING);
  const closings = findBalances(lines, CLOSING);
  const named = new Set([...openings, ...closings].map(({ line }) => line));
  const dated = findBalances(lines, ANY_BALANCE)
    .filter(({ line, date }) => date && !named.has(line) && isBare(line))
    .map((balance) => ({ ...balance, day: readDay(balance.date) ?? "" }))
    .sort((a, b) => a.day.localeCompare(b.day));
  const [first, last] = [dated[0], dated.at(-1)];
  const isPair = first?.day !== last?.day;
  const on = (day?: string): Balance[] => dated.filter((balance) => balance.day === day);
  return {
    openings: [
      ...state(openings, true),
      ...state(on(first?.day), isPair && openings.length === 0)
        .map((stated) => ({ ...stated, isDated: true })),
    ],
    closings: [
      ...state(closings, true),
      ...state(on(last?.day), isPair && closings.length === 0),
      ...state(findBalances(lines, MAYBE_CLOSING), false),
    ],
  };
}

/** In a language that is not known, a summary begins with the opening balance. Only a fit counts. */
export function guessEnds(lines: PaperLine[]): Ends {
  const amounts = lines.flatMap(({ tokens }) => listFigures(tokens))
    .filter(({ isMoney }) => isMoney)
    .map((figure) => ({ figure, isSure: false }));
  if (amounts.length > MAX_GUESSED) return { openings: [], closings: [] };
  return { openings: amounts.slice(0, 1), closings: amounts.slice(1) };
}

function isBare({ tokens }: PaperLine): boolean {
  return tokens.some(({ text }) => readLabel(text.replace(/^(your|su|seu) /i, "")) === "balance");
}

/** A balance in the debit column is overdrawn, unless it only happens to be printed there. */
function listMeanings({ figures }: Balance, debits: Set<Figure>): Figure[] {
  const [only] = figures as [Figure];
  const mayBeOverdrawn = figures.length === 1 && debits.has(only) && !only.side && only.value > 0;
  return mayBeOverdrawn
    ? [only, { ...only, value: -only.value, side: "debit" }]
    : figures.toReversed();
}
