/** Cuts a file that has several accounts, or several months, into its statements. */
import type { PaperLine } from "../../paper/lines.ts";
import { OPENING } from "../words.ts";
import { findAccounts, type NamedAccount, shareAccount } from "./accounts.ts";
import { type Balance, findBalances } from "./balances.ts";
import { findPeriod } from "./dates.ts";
import { readHeader } from "./headings.ts";
import { CLOSING } from "../words.ts";

export interface Part {
  lines: PaperLine[];
  /** Only its account tells it from the part before, as with a second card on one statement. */
  mayContinue?: boolean;
}

/** What the part so far has said of itself. */
interface Known {
  accounts: NamedAccount[];
  openings: number[];
  closings: number[];
  period?: string;
}

/** `rows` are the lines that belong to movements. */
export function cutIntoParts(lines: PaperLine[], rows: Set<PaperLine>): Part[] {
  const gaps = listGaps(lines, rows);
  const parts: Part[] = [{ lines: [] }];
  let known = describe(gaps[0]?.start === 0 ? gaps.shift()!.lines : []);
  let from = 0;
  for (const [index, { start, lines: gap }] of gaps.entries()) {
    if (start + gap.length === lines.length) break;
    const cut = findCut(gap);
    const [ending, own] = [describe(gap.slice(0, cut)), describe(gap.slice(cut))];
    known.closings.push(...ending.closings);
    const later = own.openings.length > 0
      ? describe(gaps.slice(index + 1).flatMap((one) => one.lines))
      : own;
    const isOpened = own.openings.some((opening) => !known.openings.includes(opening));
    const isNamed = own.accounts.length > 0 && known.accounts.length > 0 &&
      !shareAccount(own.accounts, known.accounts) &&
      (isOpened || gap.some((_, at) => readHeader(gap, at)));
    const isLater = own.period !== undefined && known.period !== undefined &&
      own.period !== known.period;
    const isClosed = known.closings.length > 0 &&
      (own.openings.some((opening) => known.closings.includes(opening)) ||
        [...own.closings, ...later.closings].some((closing) => !known.closings.includes(closing)));
    if (!isNamed && !isLater && !(isOpened && isClosed)) continue;
    parts.at(-1)!.lines = lines.slice(from, start + cut);
    parts.push({ lines: [], mayContinue: !isOpened && !isLater });
    [from, known] = [start + cut, own];
  }
  parts.at(-1)!.lines = lines.slice(from);
  return parts;
}

/** The stretches of lines between rows. */
function listGaps(
  lines: PaperLine[],
  rows: Set<PaperLine>,
): { start: number; lines: PaperLine[] }[] {
  const gaps: { start: number; lines: PaperLine[] }[] = [];
  for (const [at, line] of lines.entries()) {
    if (rows.has(line)) continue;
    if (at === 0 || rows.has(lines[at - 1]!)) gaps.push({ start: at, lines: [] });
    gaps.at(-1)!.lines.push(line);
  }
  return gaps;
}

/** Where a statement would begin in a gap: on a new page, or after the last one's closing balance. */
function findCut(gap: PaperLine[]): number {
  const placeOf = ({ line }: Balance | NamedAccount): number => gap.indexOf(line);
  const opening = findBalances(gap, OPENING).map(placeOf).at(-1);
  const { page } = gap[opening ?? gap.length - 1]!;
  const top = gap.findIndex((line) => line.page === page);
  const closed = findBalances(gap.slice(0, opening), CLOSING).map(placeOf).find((at) => at >= top);
  const named = findAccounts(gap).map(placeOf).find((at) => at >= top) ?? Infinity;
  return top > 0 || closed === undefined || named < closed ? top : closed + 1;
}

function describe(lines: PaperLine[]): Known {
  const listSizes = (pattern: RegExp): number[] =>
    findBalances(lines, pattern).flatMap(({ figures }) =>
      figures.map(({ value }) => Math.abs(value))
    );
  const period = findPeriod(lines, (date) => date.dayFirst ?? date.monthFirst!)?.join();
  const accounts = findAccounts(lines);
  return { accounts, openings: listSizes(OPENING), closings: listSizes(CLOSING), period };
}
