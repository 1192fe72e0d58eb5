/** The statements on the pages of a PDF or a scan. It knows no bank. */
import { runsOf } from "../../../base/runs.ts";
import type { Conventions } from "../../../tables/finding/columns.ts";
import { folded } from "../../../tables/vocabulary.ts";
import { findCurrency, findUsualOrder } from "../../paper/currency.ts";
import type { PaperLine } from "../../paper/lines.ts";
import type { Draft } from "../draft.ts";
import { settle, type Settled } from "../settle.ts";
import type { Statement } from "../statement.ts";
import {
  BANK,
  CARD,
  CLOSING,
  MAYBE_CARD,
  OPENING,
  SCHEDULE,
  SCHEDULE_TITLE,
  STATEMENT,
} from "../words.ts";
import { findAccounts } from "./accounts.ts";
import { findEnds, guessEnds, listDebits } from "./balances.ts";
import { type Block, cutAtHeaders, cutAtPages, dropMargins, looksLikeRow } from "./blocks.ts";
import { listSections, spellHeader } from "./columns.ts";
import { readCalendar } from "./dates.ts";
import { listRuns, type Run } from "./entries.ts";
import { cutIntoParts, type Part } from "./parts.ts";

export interface PageRequest extends Conventions {
  /** The file's, which may have the year. */
  name: string;
}

/** The lines of the whole file that are no rows, and what they say of it. */
interface Paper extends PageRequest {
  others: PaperLine[];
  isCard: boolean;
}

const SPEAKS_OF_BALANCE = /\b(balance|saldo|solde|kontostand)|saldo\b/;
const BILL =
  /\b(invoice|factura|nota fiscal|rechnung|facture|fattura|factuur|payslip|nomina|receipt|kwh)\b/;
/** A paper says what it is within this many lines. */
const TITLE_LINES = 25;

export function readStatements(all: PaperLine[], request: PageRequest): Statement[] {
  const isCalled = all.some(({ plain }) => STATEMENT.test(plain) || CARD.test(plain));
  const hasBalance = all.some(({ plain }) => SPEAKS_OF_BALANCE.test(plain));
  if (!isCalled && !hasBalance && all.filter(mayBeRow).length < 5) return [];
  const lines = dropMargins(all);
  const headed = listRuns(cutAtHeaders(lines), false);
  const runs = headed.length > 0 ? headed : listRuns(cutAtPages(lines), false);
  if (!isCalled && isSchedule(lines, runs)) return [];
  const rows = listRowLines(runs);
  const others = lines.filter((line) => !rows.has(line));
  const paper = { ...request, others, isCard: isOfCard(others, runs) };
  const settled = runsOf(cutIntoParts(lines, rows), ({ mayContinue }) => Boolean(mayContinue))
    .flatMap((parts) => readParts(parts, paper));
  return isStatement(settled, paper)
    ? settled.map(({ statement }) => statement).filter(hasContent)
    : [];
}

function mayBeRow({ text }: PaperLine): boolean {
  return /^.{0,12}\d.*\d[.,]\d\d\b.*\d[.,]\d\d\b/.test(text);
}

function isSchedule(lines: PaperLine[], runs: Run[]): boolean {
  return lines.slice(0, TITLE_LINES).some(({ plain }) => SCHEDULE_TITLE.test(plain)) ||
    runs.some(({ headings }) => headings.some(({ text }) => SCHEDULE.test(folded(text))));
}

function listRowLines(runs: Run[]): Set<PaperLine> {
  const movements = runs.flatMap(({ entries }) => entries).filter(({ kind }) =>
    kind === "movement"
  );
  return new Set(
    movements.flatMap((entry) => [...entry.above, entry, ...entry.below]).map(({ line }) => line),
  );
}

function isOfCard(others: PaperLine[], runs: Run[]): boolean {
  const says = (pattern: RegExp, lines = others): boolean =>
    lines.some(({ plain }) => pattern.test(plain));
  const hasRunningBalance = runs.some(({ headings }) =>
    headings.some(({ role }) => role === "balance")
  );
  const title = others.slice(0, TITLE_LINES);
  if (hasRunningBalance) return says(CARD, title);
  return says(CARD) ||
    (says(MAYBE_CARD, title) &&
      !says(/\b(checking|savings|debit card|corrente|corriente)\b/, title));
}

/** Parts that balance as one are one. */
function readParts(parts: Part[], paper: Paper): Settled[] {
  const whole = readPart(parts.flatMap(({ lines }) => lines), paper);
  if (parts.length === 1 || whole.statement.status === "balanced") return [whole];
  const apart = parts.map(({ lines }) => readPart(lines, paper));
  const isProved = apart.some(({ statement }) => statement.status === "balanced");
  return isProved || whole.failed === 0 ||
      apart.every(({ failed }) => failed === 0) && !paper.isCard
    ? apart
    : [whole];
}

function readPart(lines: PaperLine[], paper: Paper): Settled {
  const headed = listDrafts(lines, cutAtHeaders(lines), paper);
  const hasRows = headed[0]!.sections.some(({ rows, isAside }) => !isAside && rows.length > 0);
  const first = hasRows ? settle(headed) : undefined;
  if (first?.statement.status === "balanced") return first;
  const second = settle(listDrafts(lines, cutAtPages(lines), paper));
  const isBetter = second.statement.status === "balanced" && second.statement.rows.length > 0;
  return !first || (isBetter && second.held >= first.held) ? second : first;
}

function listDrafts(lines: PaperLine[], blocks: Block[], paper: Paper): Draft[] {
  const runs = listRuns(blocks, paper.isCard);
  const entries = runs.flatMap(({ entries }) => entries);
  const rows = listRowLines(runs);
  const own = lines.filter((line) => !rows.has(line));
  const units = entries.flatMap(({ figures }) => [...figures.values()].map(({ unit }) => unit));
  const currency = findCurrency(units, own) ?? findCurrency([], paper.others);
  const dates = entries.filter(({ isUndated }) => !isUndated).flatMap(({ dates }) =>
    dates.slice(0, 1)
  );
  const around = [...own, ...paper.others];
  const calendar = readCalendar(dates, around, paper.name, paper, findUsualOrder(currency, around));
  const balances = new Set(
    entries.filter(({ kind }) => kind !== "movement").map(({ line }) => line),
  );
  const summary = own.filter((line) => !balances.has(line));
  const isForeign = !paper.isCard && !own.some(({ plain }) => SPEAKS_OF_BALANCE.test(plain));
  const ends = isForeign
    ? guessEnds(summary)
    : findEnds(summary, calendar.read, listDebits(blocks));
  const elsewhere = findEnds(paper.others, calendar.read);
  const unsure = (stated: Draft["openings"]): Draft["openings"] =>
    stated.map(({ figure }) => ({ figure, isSure: false }));
  const heading = {
    account: chooseAccount(own, entries[0]?.line) ?? chooseAccount(paper.others),
    currency,
    period: calendar.period,
    layout: spellHeader(runs[0]?.headings ?? []),
    doubts: calendar.doubts,
    isCard: paper.isCard,
    openings: [...ends.openings, ...unsure(elsewhere.openings)],
    closings: [...ends.closings, ...unsure(elsewhere.closings)],
  };
  return listSections(runs, calendar).map((sections) => ({ ...heading, sections }));
}

/** The fullest number of those just above the first row. A summary may list other accounts first. */
function chooseAccount(lines: PaperLine[], firstRow?: PaperLine): string | undefined {
  const isEarlier = ({ page, baseline }: PaperLine): boolean =>
    !firstRow || page.number < firstRow.page.number ||
    (page === firstRow.page && baseline < firstRow.baseline);
  const named = findAccounts(lines);
  const earlier = named.filter(({ line }) => isEarlier(line));
  const accounts = earlier.length > 0
    ? earlier
    : named.filter(({ line }) => /^\p{L}{4}/u.test(line.text));
  const above = earlier.filter(({ line }) => line.page === firstRow?.page);
  const near = above.filter(({ line }) => above.at(-1)!.line.dropFrom(line) < 3);
  const countDigits = (text: string): number => text.replace(/\D/g, "").length;
  const numbers = (near.length > 0 ? near : accounts.slice(0, 1)).map(({ number }) => number);
  return numbers.sort((a, b) => countDigits(b) - countDigits(a))[0];
}

/** An invoice or a timesheet has dated amounts too. */
function isStatement(settled: Settled[], { others, isCard }: Paper): boolean {
  const says = (pattern: RegExp, lines = others): boolean =>
    lines.some(({ plain }) => pattern.test(plain));
  const title = others.slice(0, TITLE_LINES);
  const rows = settled.flatMap(({ statement }) => statement.rows);
  const billed = rows.filter(({ description }) => /^(invoice|factura|fra\b)/i.test(description));
  if (billed.length * 3 > rows.length) return false;
  const isBill = says(BILL, title) && !says(CARD) && !says(STATEMENT, title);
  const isRunning = settled.some(({ held, failed }) => held >= 2 && held > failed);
  if (isRunning) return !isBill || says(SPEAKS_OF_BALANCE);
  if (isBill || !says(BANK)) return false;
  const hasEnds = says(OPENING) && says(CLOSING);
  const isCalled = says(STATEMENT, title) || (isCard && says(CARD));
  const isBalanced = settled.some(({ statement }) => statement.status === "balanced");
  return isCalled
    ? hasEnds || rows.length > 1 || isBalanced || others.filter(looksLikeRow).length > 4
    : hasEnds && isBalanced && rows.length > 0;
}

function hasContent({ rows, status }: Statement, _: number, all: Statement[]): boolean {
  return rows.length > 0 || status !== "unchecked" || all.length === 1;
}
