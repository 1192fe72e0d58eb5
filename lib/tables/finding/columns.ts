/** Settles each column's name, type and convention, from all that was seen of it. */
import { HOURS } from "../../formats/table.ts";
import { findFreeLabel } from "../../text/free_name.ts";
import type { ParsedCell } from "../cells/parsed_cell.ts";
import {
  folded,
  namesAccount,
  namesCode,
  namesDuration,
  namesHours,
  namesIdentifier,
  namesMoney,
} from "../vocabulary.ts";
import { type Evidence, isShortClock, type Profile, Tally } from "./tally.ts";

export type ColumnType = "text" | "integer" | "number" | "date";
export type Value = string | number | null;

/** How to read the cells that could be read in two ways. */
export interface Conventions {
  decimal?: "point" | "comma";
  dateOrder?: "dmy" | "mdy";
}

export interface Column {
  /** Its place in the grid. */
  index: number;
  name: string;
  type: ColumnType;
  /** Cells with two readings have a decimal comma, or their month first. */
  takesOther: boolean;
  /** A cell whose reading nothing settles. */
  assumed?: ParsedCell;
  /** Cells such as `7:30` are hours. */
  isDuration?: boolean;
  /** Beside `1:02:10`, a cell such as `3:45` is minutes and seconds. */
  hasMinutes?: boolean;
  /** Only its credits are marked, so a number with no mark is a debit. */
  isDebitUnmarked?: boolean;
}

type Subject = "number" | "date";

/** What a column has in common with those of the same name in other files. */
interface Shared {
  type: ColumnType;
  takesOther?: boolean;
  isDuration: boolean;
  hasMinutes: boolean;
}

/** The columns of each of some tables that are joined into one. */
export function settleColumns(profiles: Profile[], chosen: Conventions): Column[][] {
  const named = profiles.map(namedTallies);
  const shared = new Map<string, Shared>();
  for (const [key, alike] of Map.groupBy(named.flatMap((each) => [...each]), ([key]) => key)) {
    const tallies = alike.map(([, { tally }]) => tally);
    const { name } = alike[0]![1];
    const isDuration = holdsDurations(name, tallies);
    const type = isDuration ? "number" : chooseType(name, tallies);
    const takesOther = proven(tallies.map((tally) => tally[subjectOf(type)]));
    const hasMinutes = isDuration && !namesHours(name) && tallies.some((each) => each.hasSeconds);
    shared.set(key, { type, takesOther, isDuration, hasMinutes });
  }
  // A month with no refund has no mark at all, so the files of one bank are judged together.
  const layouts = Map.groupBy(profiles, ({ headings }) => headings.join());
  return named.map((columns, file) =>
    Array.from(columns, ([key, { index, name, tally }]): Column => {
      const profile = profiles[file]!;
      const { type, takesOther: inOtherFiles, isDuration, hasMinutes } = shared.get(key)!;
      // One shape for all, since every cell is read through these.
      const plain = {
        index,
        name,
        type,
        takesOther: false,
        assumed: undefined,
        isDuration,
        hasMinutes,
        isDebitUnmarked: false,
      };
      if (type === "text") return plain;
      const subject = subjectOf(type);
      const choice = subject === "date" ? chosen.dateOrder : chosen.decimal;
      const isOtherChosen = choice && (choice === "comma" || choice === "mdy");
      const settled = proven([tally[subject]]) ?? isOtherChosen ?? inOtherFiles;
      const takesOther = settled ?? likeliest(subject, name, tally, profile);
      const assumed = settled === undefined ? tally[subject].inDoubt : undefined;
      const isDebitUnmarked = type === "number" && !tally.hasNegatives && !namesDuration(name) &&
        layouts.get(profile.headings.join())!.some(({ tallies }) =>
          marksOnlyCredits(tallies[index])
        );
      return { index, name, type, takesOther, assumed, isDuration, hasMinutes, isDebitUnmarked };
    })
  );
}

/** A cell's value in its column, or nothing if it is not of the column's type. */
export function readValue(entry: ParsedCell | undefined, column: Column): Value | undefined {
  const { type, takesOther } = column;
  if (type === "text") return entry?.text || null;
  if (!entry || entry.kind === "blank") return null;
  if (entry.kind === "text") {
    const isMinutes = column.hasMinutes && isShortClock(entry.text);
    if (isMinutes) return Math.round(Number(entry.usual) * 60) / 3600;
    return column.isDuration ? entry.usual : undefined;
  }
  if ((entry.kind === "date") !== (type === "date")) return undefined;
  const value = takesOther ? entry.other ?? entry.usual : entry.usual ?? entry.other;
  return column.isDebitUnmarked && !entry.side ? 0 - Math.abs(value as number) : value;
}

/** `name`, or `name_2` if that is taken. SQL takes no notice of letter case, and nor does this. */
export function freeName(name: string, taken: { has(key: string): boolean }): string {
  return findFreeLabel(name, (label) => taken.has(folded(label)));
}

/** The columns that have a heading or a cell, by their folded names. */
function namedTallies(
  { headings, tallies }: Profile,
): Map<string, { index: number; name: string; tally: Tally }> {
  const columns = new Map<string, { index: number; name: string; tally: Tally }>();
  for (let index = 0; index < Math.max(headings.length, tallies.length); index++) {
    const tally = tallies[index] ?? new Tally();
    if (!headings[index] && tally.isEmpty && headings.length > 0) continue;
    if (headings.length === 0 && tallies.slice(index).every(({ isEmpty }) => isEmpty)) break;
    const name = freeName(headings[index] || `c${index + 1}`, columns);
    columns.set(folded(name), { index, name, tally });
  }
  return columns;
}

function subjectOf(type: ColumnType): Subject {
  return type === "date" ? "date" : "number";
}

function chooseType(name: string, tallies: Tally[]): ColumnType {
  const total = (count: (tally: Tally) => number): number =>
    tallies.reduce((sum, tally) => sum + count(tally), 0);
  const numbers = total(({ number }) => number.count);
  const dates = total(({ date }) => date.count);
  const texts = total(({ texts }) => texts);
  if (dates > 0 && dates >= numbers + texts) return "date";
  if (numbers === 0 || numbers < dates + texts) return "text";
  const hasDecimals = total(({ number }) => number.usual + number.other) > 0;
  // A column called Card may as well hold what was paid by card.
  const isAccount = namesAccount(name) && tallies.some(({ largest }) => largest >= 1e7);
  // A telephone or an identity card may be written in groups of three.
  const isLongAndWhole = tallies.some(({ largest }) => largest >= 1e7) && !namesMoney(name) &&
    tallies.every(({ hasFractions, units }) => !hasFractions && units.size === 0);
  if ((isAccount || namesIdentifier(name)) && (!hasDecimals || isLongAndWhole)) return "text";
  if (holdsLabels(name, tallies)) return "text";
  if (tallies.some(({ hasAmounts }) => hasAmounts)) return "number";
  return tallies.some(({ hasCodes }) => hasCodes) ? "text" : "integer";
}

/** Whether what can be read as amounts is flats, addresses or numbered sections. */
function holdsLabels(name: string, tallies: Tally[]): boolean {
  if (namesMoney(name) || tallies.some(({ units }) => units.size > 0)) return false;
  const hasFractions = tallies.some(({ hasFractions }) => hasFractions);
  if (!hasFractions) return tallies.some(({ hasLookalikes }) => hasLookalikes);
  if (tallies.some(({ hasNegatives }) => hasNegatives)) return false;
  if (namesDuration(name)) return false;
  // `Section` names codes, but `Section area` may not.
  const isCode = namesCode(name) &&
    (!/\p{L}\s+\p{L}{4}/u.test(name) || tallies.every(({ isNumbering }) => isNumbering));
  return isCode || tallies.some(({ hasTwinNumberings }) => hasTwinNumberings);
}

function holdsDurations(name: string, tallies: Tally[]): boolean {
  let lead = 0;
  for (const { clocks, texts, number, date } of tallies) {
    lead += clocks + number.count - (texts - clocks) - date.count;
  }
  const isSaid = namesDuration(name);
  return lead >= 0 &&
    tallies.some(({ clocks, hasLongClock, units }) =>
      units.has(HOURS) || hasLongClock || (isSaid && clocks > 0)
    );
}

function marksOnlyCredits(tally?: Tally): boolean {
  return tally !== undefined && tally.sides.credit > 0 && tally.sides.debit === 0 &&
    !tally.hasNegatives;
}

/** Whether cells show the other reading to be the one, if they show either and not both. */
function proven(evidence: Evidence[]): boolean | undefined {
  const hasUsual = evidence.some(({ usual }) => usual > 0);
  const hasOther = evidence.some(({ other }) => other > 0);
  return hasUsual === hasOther ? undefined : hasOther;
}

/** Whether the other reading is the likelier, going by the rest of the table. */
function likeliest(subject: Subject, name: string, tally: Tally, profile: Profile): boolean {
  const { usual, other, inDoubt } = tally[subject];
  if (usual !== other) return other > usual;
  const inTable = (wanted: Subject): boolean | undefined =>
    proven(profile.tallies.map((each) => each[wanted]));
  const isContinental = inTable("number") ?? profile.separator === ";";
  if (subject === "date") {
    const isAmerican = !isContinental && /\bdate\b/i.test(name) && !inDoubt?.text.includes(".") &&
      !profile.tallies.some(({ units }) => units.has("£") || units.has("€"));
    return inTable("date") ?? isAmerican;
  }
  // Money seldom has three decimals.
  const isMoney = inDoubt?.unit !== undefined && inDoubt.unit !== "%";
  return inTable("number") ?? (isMoney ? inDoubt.text.includes(".") : isContinental);
}
