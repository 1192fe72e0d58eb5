/** The figures that a statement calls its opening and its closing balance. */
import { readLabel } from "../../../tables/finding/labels.ts";
import { findLabels, type Label, listBeside, listUnder } from "../../paper/labels.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { Figure, PrintedDate, Token } from "../../paper/tokens.ts";
import type { Draft, Stated } from "../draft.ts";
import { CLOSING, DAY_BALANCE, MAYBE_CLOSING, OPENING, OTHER_BALANCE } from "../words.ts";

export interface Balance {
  line: PaperLine;
  /** A line may have the totals of other columns too. */
  figures: Figure[];
  date?: PrintedDate;
}

export type Ends = Pick<Draft, "openings" | "closings">;

const ANY_BALANCE = /^\W*(your |su |seu )?(balance|saldo|solde|kontostand)\b/;
const MAX_LABEL_WORDS = 8;

export function findBalances(lines: PaperLine[], pattern: RegExp): Balance[] {
  return findLabels(lines, pattern).filter(isLabel).flatMap((label) => {
    const line = lines[label.at]!;
    const beside = listBeside(lines, label);
    const own = listFigures(beside);
    const figures = own.length > 0 ? own : listFigures(listUnder(lines, label)).slice(0, 1);
    const date = [...beside, line.tokens[0]!].find(({ date, figure }) => date && !figure)?.date;
    return figures.length > 0 ? [{ line, figures, date }] : [];
  });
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
): Ends {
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
    openings: [...state(openings, true), ...state(on(first?.day), isPair && openings.length === 0)],
    closings: [
      ...state(closings, true),
      ...state(on(last?.day), isPair && closings.length === 0),
      ...state(findBalances(lines, MAYBE_CLOSING), false),
    ],
  };
}

function isBare({ tokens }: PaperLine): boolean {
  return tokens.some(({ text }) => readLabel(text.replace(/^(your|su|seu) /i, "")) === "balance");
}

function state(balances: Balance[], isSure: boolean): Stated[] {
  return balances.flatMap(({ figures }) =>
    figures.toReversed().map((figure) => ({ figure, isSure }))
  );
}
