/** What is said of a table, to a query and to a conversion alike. */
import { count, printable, quote } from "../base/words.ts";
import type { Assumption, Omission } from "./catalogue.ts";
import { quoteExample } from "./remarks.ts";

/** An argument as the caller would write it. */
export type Spell = (argument: string, value: string) => string;

/** A name as a query has to write it. */
export function sqlName(name: string): string {
  return `"${printable(name).replaceAll('"', '""')}"`;
}

export function wordAssumption(
  { column, text, value, otherwise }: Assumption,
  spell: Spell = (argument, value) => `${argument}: ${value}`,
): string {
  const [assumed, argument] = {
    point: ["a decimal comma", "decimal"],
    comma: ["a decimal point", "decimal"],
    dmy: ["the month first", "date_order"],
    mdy: ["the day first", "date_order"],
  }[otherwise];
  return `${sqlName(column)} is ambiguous: assumed ${assumed}, so ${quote(text)} is ${value}. ` +
    `${spell(argument!, otherwise)} changes that`;
}

export interface Framing {
  namesFiles: boolean;
  /** The table that has all that was set aside. */
  listing: string;
}

export function wordOmission(
  { reason, column, count: total, first }: Omission,
  { namesFiles, listing }: Framing,
): string {
  const places = first.map(({ file, row, text }) =>
    `${namesFiles ? `${printable(file)} ` : ""}row ${row} ${quoteExample(text)}`
  );
  if (total > first.length) {
    places.push(`and ${total - first.length} more (SELECT * FROM ${listing})`);
  }
  const what = column === undefined
    ? `Set aside ${count(total, "row")} (${reason})`
    : `${count(total, "cell")} of ${sqlName(column)} left out as NULL (${reason})`;
  return `${what}: ${places.join(", ")}`;
}

/** Ends the refusal of what has no table `t`, but may have records. */
export const TRY_RECORDS = "select FROM transactions or invoices";
export const IS_FOLDER = `it is a folder. Add a pattern, such as /*.csv, or ${TRY_RECORDS}`;
