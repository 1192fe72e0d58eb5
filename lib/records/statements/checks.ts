/** What may make a sum over a ledger wrong. */
import { count, listSome, quote } from "../../base/words.ts";
import { addDays, addMonths, daysBetween } from "../../math/calendar.ts";
import { isSame } from "../../tables/finding/roles.ts";
import type { Overlap } from "../../tables/loading/overlaps.ts";
import type { Note } from "../../tables/note.ts";
import { byCodeUnit } from "../../text/fold.ts";
import { addUp } from "../money.ts";
import type { Booking, Filed, Ledger } from "./ledger.ts";
import type { Period } from "./statement.ts";

/** Money that is sent between one's own accounts arrives within this many days. */
const TRANSFER_DAYS = 5;
/** Printed periods that are this many days apart have a statement missing between them. */
const GAP_DAYS = 20;
const NAMED = 8;

export function describeCoverage({ statements }: Ledger): string {
  const counts = Map.groupBy(statements, ({ status }) => status);
  const tally = (status: Filed["status"]): number => counts.get(status)?.length ?? 0;
  const others = (["unchecked", "unbalanced"] as const).filter(tally)
    .map((status) => `, ${tally(status)} ${status}`);
  return `${count(statements.length, "statement")}: ${tally("balanced")} balanced${
    others.join("")
  }`;
}

export function listChecks({ statements, bookings, overlaps }: Ledger): Note[] {
  const unbalanced = statements.filter(({ status }) => status === "unbalanced");
  const rest = unbalanced.slice(NAMED).map(({ file }) => quote(file));
  const doubts = statements.flatMap(({ file, doubts = [] }) =>
    doubts.map((text) => ({ file, text }))
  );
  const texts = [
    ...unbalanced.slice(0, NAMED).map(({ file, detail }) =>
      `${quote(file)} is unbalanced. ${detail}`
    ),
    ...rest.length > 0 ? [`Also unbalanced: ${listSome(rest)}`] : [],
    ...listGaps(statements),
    ...describeUnproved(overlaps.filter(({ isProved }) => !isProved)),
    ...Array.from(
      Map.groupBy(doubts, ({ text }) => text),
      ([text, group]) => `In ${listFiles(group)}: ${text}`,
    ),
  ];
  const onSums = describeTransfers(bookings).map((text) => ({
    text,
    columns: ["amount"],
    isCheck: true,
  }));
  const [first, ...others] = texts.map((text) => ({ text, isCheck: true }));
  return first ? [first, ...onSums, ...others] : onSums;
}

export function describeRepeats({ overlaps }: Ledger): Note[] {
  const proved = overlaps.filter(({ isProved }) => isProved);
  if (proved.length === 0) return [];
  const rows = count(proved.length, "row that is", "rows that are");
  return [{ text: `${rows} in more than one file count once, and set_aside has the repeats` }];
}

function listFiles(items: { file: string }[]): string {
  return listSome([...new Set(items.map(({ file }) => file))].map(quote));
}

function describeUnproved(overlaps: Overlap<Booking>[]): string[] {
  if (overlaps.length === 0) return [];
  const total = addUp(overlaps.map(({ repeat }) => repeat.amount));
  const rows = overlaps.map(({ repeat: { movement, amount } }) =>
    `${movement.place} (${movement.date}, ${amount})`
  );
  return [
    `${count(overlaps.length, "row")} of ${
      listFiles(overlaps.map(({ repeat }) => repeat.statement))
    }, ` +
    `with ${total} in all, may be counted twice: ` +
    `${
      listFiles(overlaps.map(({ original }) => original.statement))
    } has the same date and amount, ` +
    `but no running balance or id proves it, so both count. See ${listSome(rows)}`,
  ];
}

/** Statements with no account's number are told apart by their layout. */
function nameAccount({ account, layout, currency }: Filed): string {
  return `${account ?? layout} ${currency}`;
}

function describeTransfers(bookings: Booking[]): string[] {
  const arrivals = Map.groupBy(bookings.filter(({ amount }) => amount > 0), ({ amount }) => amount);
  const pairs = bookings.filter(({ amount }) => amount < 0).flatMap((sent) => {
    const same = arrivals.get(-sent.amount) ?? [];
    while (same[0] && daysBetween(same[0].date, sent.date) > TRANSFER_DAYS) same.shift();
    const at = same.slice(0, 100).findIndex((arrived) =>
      nameAccount(arrived.statement) !== nameAccount(sent.statement) &&
      (!arrived.currency || !sent.currency || arrived.currency === sent.currency) &&
      Math.abs(daysBetween(sent.date, arrived.date)) <= TRANSFER_DAYS
    );
    return at < 0 ? [] : [{ sent, arrived: same.splice(at, 1)[0]! }];
  });
  if (pairs.length === 0) return [];
  const cases = pairs.sort((a, b) => a.sent.amount - b.sent.amount).map(({ sent, arrived }) =>
    `${arrived.amount} on ${sent.movement.date} (${
      quote(sent.movement.description.slice(0, 40))
    } to ${quote(arrived.movement.description.slice(0, 40))})`
  );
  const total = addUp(pairs.map(({ arrived }) => arrived.amount));
  return [
    `${count(pairs.length, "amount leaves", "amounts leave")} one account and ${
      pairs.length === 1 ? "enters" : "enter"
    } another, ` +
    `with ${total} in all. Such a transfer, or a card's repayment, is neither spending nor income, ` +
    `yet both rows are in the table: ${listSome(cases)}`,
  ];
}

export function findSpan({ rows, period }: Filed): Period | undefined {
  const dates = rows.flatMap(({ date }) => date ?? []).sort();
  return dates.length > 0 ? [dates[0]!, dates.at(-1)!] : period;
}

function listGaps(statements: Filed[]): string[] {
  const gaps = [...Map.groupBy(statements, nameAccount).values()].flatMap((own) => {
    const spans = own.flatMap((statement) => {
      const span = statement.period ?? findSpan(statement);
      return span ? [{ statement, span }] : [];
    }).sort((a, b) => byCodeUnit(a.span[0], b.span[0]));
    let latest = spans[0];
    return spans.slice(1).flatMap((next) => {
      const before = latest!;
      if (next.span[1] >= before.span[1]) latest = next;
      const [from, to] = [before.span[1], next.span[0]];
      const reason = from <= to && findGap(before.statement, next.statement, from, to);
      const files = `${quote(before.statement.file)} and ${quote(next.statement.file)}`;
      return reason ? [`between ${files} (${reason})`] : [];
    });
  });
  return gaps.length > 0 ? [`A statement seems to be missing ${listSome(gaps)}`] : [];
}

function findGap(before: Filed, after: Filed, from: string, to: string): string | undefined {
  const areSure = [before, after].every(({ status }) => status === "balanced");
  const isContinued = isSame(before.closing ?? NaN, after.opening ?? NaN);
  const hasPeriods = before.period && after.period;
  const nextMonth = addMonths(`${from.slice(0, 8)}01`, 1);
  const lacksMonth = hasPeriods
    ? daysBetween(from, to) > GAP_DAYS
    : !isContinued && addMonths(nextMonth, 1) <= to;
  if (lacksMonth) {
    return hasPeriods || addMonths(nextMonth, 2) <= to
      ? `nothing covers ${addDays(from, 1)} to ${addDays(to, -1)}`
      : `nothing covers ${nextMonth.slice(0, 7)}`;
  }
  const isBroken = areSure && !isContinued && from < to && before.account !== undefined;
  return isBroken
    ? `one closes at ${before.closing}, and the next opens at ${after.opening}`
    : undefined;
}
