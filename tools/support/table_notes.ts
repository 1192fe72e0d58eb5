/** What follows a query's result: a `Check:` line for whatever may make it wrong, and routine notes. */
import type { Context } from "../../lib/app/tool.ts";
import { count, printable, quote } from "../../lib/base/words.ts";
import type { Assumption, Omission, TableInfo } from "../../lib/tables/catalogue.ts";
import type { Note } from "../../lib/tables/note.ts";
import { notesBearingOn, notesOnQuery } from "../../lib/tables/query_notes.ts";
import type { QueryResult } from "../../lib/tables/query.ts";
import { quoteExample } from "../../lib/tables/remarks.ts";
import { lines, paragraphs, sample, section } from "./layout.ts";

const CHECKS_CHARS = 6000;
const NOTES_CHARS = 5000;
const NOTE_LINE_CHARS = 400;

/** What was asked about. */
export interface Origin {
  /** Those that fit a glob. */
  files: string[];
  isSheetChosen: boolean;
}

type Wording = (omissions: Omission[]) => string[];

/** For an answer. The routine notes take one line, so that they cannot bury a check. */
export function wordBriefly(result: QueryResult, origin: Origin, context: Context): string {
  const countRows: Wording = (omissions) => {
    const counts = omissions.map(({ reason, count }) => `${count} ${reason}`);
    return counts.length > 0 ? [`Rows in ${listingOf(result)}: ${counts.join(", ")}`] : [];
  };
  const notes = [
    ...gather(result, origin, context, countRows),
    ...aboutOtherSheets(result, origin),
  ];
  const routine = notes.filter(({ isCheck }) => !isCheck);
  if (origin.files.length > 0) {
    routine.unshift({ text: `From ${count(origin.files.length, "file")}` });
  }
  const line = sample(routine, Infinity, ({ text }) => `${text}.`, NOTE_LINE_CHARS).join(" ");
  return lines(checkLines(notes), line && `Notes: ${line}`);
}

/** For a table's description, with the files and the rows that were set aside. */
export function wordFully(result: QueryResult, origin: Origin, context: Context): string {
  const { files } = origin;
  const listRows: Wording = (omissions) =>
    omissions.map((each) => wordOmission(each, result, origin));
  const notes = gather(result, origin, context, listRows);
  const routine = notes.filter(({ isCheck }) => !isCheck);
  return paragraphs(
    checkLines(notes),
    files.length > 0 &&
      `From ${count(files.length, "file")}: ${sample(files, 24, printable, 2000).join(", ")}`,
    section("Notes", sample(routine, Infinity, ({ text }) => `${text}.`, NOTES_CHARS)),
  );
}

/** A name as a query has to write it. */
export function sqlName(name: string): string {
  return `"${printable(name).replaceAll('"', '""')}"`;
}

function checkLines(notes: Note[]): string {
  const checks = notes.filter(({ isCheck }) => isCheck);
  return lines(
    ...sample(checks, Infinity, ({ text }) => `${text}.`, CHECKS_CHARS).map((text) =>
      `Check: ${text}`
    ),
  );
}

function gather(result: QueryResult, origin: Origin, context: Context, wordRows: Wording): Note[] {
  const check = (text: string): Note => ({ text, isCheck: true });
  const onTables = notesBearingOn(result).flatMap(({ table, assumptions, omissions, notes }) => {
    const { cells = [], rows = [] } = Object.groupBy(
      omissions,
      ({ column }) => column === undefined ? "rows" : "cells",
    );
    const prefix = table.storedAs === result.tables[0]!.storedAs
      ? ""
      : `In ${sqlName(table.names[0]!)}: `;
    return [
      ...assumptions.map((assumption) => check(wordAssumption(assumption, context))),
      ...cells.map((omission) => check(wordOmission(omission, result, origin))),
      ...wordRows(rows).map((text) => ({ text })),
      ...notes,
    ].map((note) => ({ ...note, text: prefix + note.text }));
  });
  return [...notesOnQuery(result), ...onTables];
}

/** A workbook with a sheet for each month gives only January, unless the query asks for more. */
function aboutOtherSheets({ tables, used }: QueryResult, { isSheetChosen }: Origin): Note[] {
  const [main, ...others] = tables.slice(0, -1) as [TableInfo, ...TableInfo[]];
  if (others.length === 0 || used.length !== 1 || used[0]!.storedAs !== main.storedAs) return [];
  const headerOf = ({ columns }: TableInfo): string => columns.map(({ name }) => name).join();
  const rest = sample(others, 12, ({ names }) => sqlName(names[0]!)).join(", ");
  return [{
    text: `t is the sheet ${main.sheets.map(quote).join(", ")}. Not in it: ${rest}`,
    isCheck: !isSheetChosen && others.some((other) => headerOf(other) === headerOf(main)),
  }];
}

function wordAssumption(
  { column, text, value, otherwise }: Assumption,
  { spell }: Context,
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

function wordOmission(omission: Omission, result: QueryResult, { files }: Origin): string {
  const { reason, column, count: total, first } = omission;
  const places = first.map(({ file, row, text }) =>
    `${files.length > 0 ? `${printable(file)} ` : ""}row ${row} ${quoteExample(text)}`
  );
  if (total > first.length) {
    places.push(`and ${total - first.length} more (SELECT * FROM ${listingOf(result)})`);
  }
  const what = column === undefined
    ? `Set aside ${count(total, "row")} (${reason})`
    : `${count(total, "cell")} of ${sqlName(column)} left out as NULL (${reason})`;
  return `${what}: ${places.join(", ")}`;
}

function listingOf({ tables }: QueryResult): string {
  return tables.at(-1)!.names[0]!;
}
