/** The ways in which the columns of money may be meant, and the rows that each way gives. */
import { mentionsBalance } from "../../../tables/finding/labels.ts";
import type { Sign } from "../../../tables/loading/signs.ts";
import { anyOf, naming } from "../../../tables/vocabulary.ts";
import type { Figure } from "../../paper/tokens.ts";
import type { DraftRow, Section } from "../draft.ts";
import type { Calendar } from "./dates.ts";
import type { Entry, Run } from "./entries.ts";
import type { Heading } from "./headings.ts";

/** Each is a place among the headings. */
interface Columns {
  /** With which way each says that the money went, if it does. */
  amounts: Map<number, Sign | undefined>;
  balance?: number;
}

/** What a row is read by, of the statement as a whole. */
interface Habits {
  isDatedDaily: boolean;
  first?: Entry;
}

const namesOtherBalance = naming(anyOf("available disponible disponivel liquidacion"));
const namesDollars = naming("us\\$");

/** The likeliest first. Only the longest table is read in more than one way. */
export function listSections(runs: Run[], calendar: Calendar): Section[][] {
  const tables = [...Map.groupBy(runs, ({ headings }) => spellHeader(headings)).values()]
    .map((own) => ({ own, entries: own.flatMap(({ entries }) => entries) }))
    .sort((a, b) => b.entries.length - a.entries.length);
  const ways = new Map(tables.flatMap(({ own, entries }) => {
    const columns = listColumns(own[0]!.headings, entries);
    return own.map((run) => [run, columns] as const);
  }));
  const longest = ways.get(tables[0]?.own[0]!) ?? [undefined];
  const all = runs.flatMap(({ entries }) => entries);
  const habits = { isDatedDaily: findDatedDaily(all), first: all[0] };
  return longest.map((_, way) =>
    runs.map((run): Section => {
      const own = ways.get(run)!;
      const columns = own[own === longest ? way : 0]!;
      const rows = run.entries.flatMap((entry) => toRow(entry, columns, calendar, habits));
      const isAside = run.isAside || columns.amounts.size === 0;
      return { title: run.title, way: run.way, isAside, rows };
    })
  );
}

export function spellHeader(headings: Heading[]): string {
  return headings.map(({ role }) => role).join();
}

function listColumns(headings: Heading[], entries: Entry[]): Columns[] {
  const movements = entries.filter(({ kind }) => kind === "movement");
  const used = [...new Set(entries.flatMap(({ figures }) => [...figures.keys()]))].sort((a, b) =>
    a - b
  );
  const withRole = (...roles: Heading["role"][]): number[] =>
    used.filter((place) => roles.includes(headings[place]!.role));
  const rank = (place: number): number =>
    Number(namesOtherBalance(headings[place]!.text) || namesDollars(headings[place]!.text));
  const balances = withRole("balance").sort((a, b) => rank(a) - rank(b));
  const sides = withRole("debit", "credit");
  const hasBoth = ["debit", "credit"].every((role) => headings.some((one) => one.role === role));
  const sided = new Map(
    sides.map((place) => [place, headings[place]!.role === "debit" ? -1 : 1] as const),
  );
  const amounts = withRole("amount").reverse().sort((a, b) => rank(a) - rank(b));
  const single = (place: number): Columns["amounts"] => new Map([[place, undefined]]);
  if (headings.some(({ text }) => text !== "")) {
    const choices = [
      ...sides.length > 0 && (hasBoth || amounts.length === 0) ? [sided] : [],
      ...amounts.map(single),
    ];
    // Beside columns for money in and out, a last one called `Amount` may be the balance.
    const last = used.at(-1)!;
    const isRunning = hasBoth && balances.length === 0 && amounts.includes(last) &&
      movements.every(({ figures }) => figures.has(last)) &&
      movements.some(({ figures }) => isUnlikeRest(figures, last));
    const all = (choices.length > 0 ? choices : [new Map()]).flatMap((amounts) =>
      (balances.length > 0 ? balances : [undefined]).map((balance) => ({ amounts, balance }))
    );
    return isRunning ? [...all, { amounts: sided, balance: last }] : all;
  }
  const areApart = (a?: number, b?: number): boolean =>
    a !== undefined && b !== undefined &&
    !movements.some(({ figures }) => figures.has(a) && figures.has(b));
  const read = (places: number[], balance?: number): Columns[] => {
    const [a, b] = [places.at(-2), places.at(-1)];
    if (b === undefined) return [];
    if (!areApart(a, b)) return [{ amounts: single(b), balance }];
    const count = (place: number): number =>
      movements.filter(({ figures }) => figures.has(place)).length;
    const lean: Sign = count(a!) >= count(b) ? -1 : 1;
    return [lean, -lean as Sign].map((sign) => ({
      amounts: new Map([[a!, sign], [b, -sign as Sign]]),
      balance,
    }));
  };
  const withBalance = read(used.slice(0, -1), used.at(-1));
  const ways = areApart(used.at(-2), used.at(-1)) && used.length === 2
    ? read(used)
    : [...withBalance, ...read(used)];
  return ways.length > 0 ? ways : [{ amounts: new Map() }];
}

function isUnlikeRest(figures: Entry["figures"], place: number): boolean {
  const size = Math.abs(figures.get(place)!.value);
  return [...figures.values()].filter(({ value }) => Math.abs(value) === size).length === 1;
}

/** Whether a date is printed once for all the rows of its day. */
function findDatedDaily(entries: Entry[]): boolean {
  const dated = entries.filter(({ isUndated, kind }) => !isUndated && kind === "movement");
  const repeats = dated.slice(1).filter(({ dates }, at) =>
    JSON.stringify(dates) === JSON.stringify(dated[at]!.dates)
  );
  return repeats.length <= entries.filter(({ isUndated }) => isUndated).length / 4;
}

/** With no column of its own, a balance that is overdrawn stands among the debits. */
function readSidedBalance(figures: Entry["figures"], { amounts }: Columns): Figure | undefined {
  const [place = -1, figure] = [...figures].at(-1) ?? [];
  const isDebit = amounts.get(place) === -1 && amounts.keys().some((other) => other > place);
  const isOverdrawn = isDebit && figures.size === 1 && !figure!.side && figure!.value > 0;
  return isOverdrawn ? { ...figure, value: -figure!.value, side: "debit" } : figure;
}

function toRow(
  entry: Entry,
  columns: Columns,
  calendar: Calendar,
  { isDatedDaily, first }: Habits,
): DraftRow[] {
  const isFirst = entry === first;
  const { kind, figures, dates, line } = entry;
  const all = [...entry.above, entry, ...entry.below];
  const join = (texts: string[]): string => texts.filter(Boolean).join(" ");
  const date = calendar.read(dates[0]);
  const isBlotted = entry.isUndated && (entry.hasBlot || !isDatedDaily);
  const row: DraftRow = {
    date,
    otherDate: calendar.read(dates[1]),
    description: join(all.map(({ text }) => text)),
    category: join(all.map(({ category }) => category)) || undefined,
    place: line.place,
    isDateUnsure: line.page.isRecognised && (isBlotted || calendar.isFarOut(date)),
    balance: figures.get(columns.balance ?? -1),
  };
  if (kind !== "movement") {
    row.balance ??= readSidedBalance(figures, columns);
    return [{ ...row, endsDay: kind === "dayBalance" }];
  }
  const paid = [...columns.amounts].flatMap(([place, column]) => {
    const amount = figures.get(place);
    return amount ? [{ amount, column }] : [];
  });
  // The column that is not in use may be filled with a zero.
  const moved = paid.length > 1 ? paid.filter(({ amount }) => amount.value !== 0) : paid;
  const isStray = entry.isUndated && !entry.hasBlot && (!isDatedDaily || entry.isDoubtful) &&
    !row.balance;
  // A card lists the kinds of interest that it did not charge.
  // A line that only states a balance may have a zero for its amount.
  const isNothing = paid.every(({ amount }) => amount.value === 0) &&
    (entry.isUndated ||
      (row.balance !== undefined && (isFirst || mentionsBalance(row.description))));
  if (paid.length === 0 || isNothing) return row.balance ? [row] : [];
  return (moved.length > 0 ? moved : paid.slice(0, 1)).map((one, at, { length }) => {
    return { ...row, ...one, isStray, balance: at === length - 1 ? row.balance : undefined };
  });
}
