/** What follows a query's result: a `Check:` line for whatever may make it wrong, and routine notes. */
import type { Context } from "../../lib/app/tool.ts";
import { count, printable, quote } from "../../lib/base/words.ts";
import type { Omission, TableInfo } from "../../lib/tables/catalogue.ts";
import type { Note } from "../../lib/tables/note.ts";
import type { QueryResult } from "../../lib/tables/query.ts";
import { notesBearingOn, notesOnQuery } from "../../lib/tables/query_notes.ts";
import { type Framing, sqlName, wordAssumption, wordOmission } from "../../lib/tables/wording.ts";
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
    return counts.length > 0 ? [`Rows in ${wordListing(result)}: ${counts.join(", ")}`] : [];
  };
  const notes = [
    ...gather(result, origin, context, countRows),
    ...aboutOtherSheets(result, origin),
  ];
  const routine = notes.filter(({ isCheck, standsAlone }) => !isCheck && !standsAlone);
  if (origin.files.length > 0) {
    routine.unshift({ text: `From ${count(origin.files.length, "file")}` });
  }
  const line = asSentences(routine, NOTE_LINE_CHARS).join(" ");
  const leads = asSentences(notes.filter(({ standsAlone }) => standsAlone), NOTES_CHARS);
  return lines(...leads, checkLines(notes), line && `Notes: ${line}`);
}

/** For a table's description, with the files and the rows that were set aside. */
export function wordFully(result: QueryResult, origin: Origin, context: Context): string {
  const { files } = origin;
  const listRows: Wording = (omissions) =>
    omissions.map((each) => wordOmission(each, framing(result, origin)));
  const notes = gather(result, origin, context, listRows);
  const routine = notes.filter(({ isCheck }) => !isCheck);
  return paragraphs(
    checkLines(notes),
    files.length > 0 &&
      `From ${count(files.length, "file")}: ${sample(files, 24, printable, 2000).join(", ")}`,
    section("Notes", asSentences(routine, NOTES_CHARS)),
  );
}

function checkLines(notes: Note[]): string {
  const checks = notes.filter(({ isCheck }) => isCheck);
  return lines(...asSentences(checks, CHECKS_CHARS).map((text) => `Check: ${text}`));
}

function asSentences(notes: Note[], room: number): string[] {
  return sample(notes, Infinity, ({ text }) => `${text}.`, room);
}

function gather(result: QueryResult, origin: Origin, context: Context, wordRows: Wording): Note[] {
  const check = (text: string): Note => ({ text, isCheck: true });
  const onTables = notesBearingOn(result).flatMap(({ table, assumptions, omissions, notes }) => {
    const { cells = [], rows = [] } = Object.groupBy(
      omissions,
      ({ column }) => column === undefined ? "rows" : "cells",
    );
    const prefix = table.sheets.length === 0 || table.storedAs === result.tables[0]!.storedAs
      ? ""
      : `In ${sqlName(table.names[0]!)}: `;
    return [
      ...assumptions.map((assumption) => check(wordAssumption(assumption, context.spell))),
      ...cells.map((omission) => check(wordOmission(omission, framing(result, origin)))),
      ...wordRows(rows).map((text) => ({ text })),
      ...notes,
    ].map((note) => ({ ...note, text: prefix + note.text }));
  });
  const distinct = new Map(onTables.map((note) => [note.text, note]));
  return [...notesOnQuery(result), ...distinct.values()];
}

/** A workbook with a sheet for each month gives only January, unless the query asks for more. */
function aboutOtherSheets({ tables, used }: QueryResult, { isSheetChosen }: Origin): Note[] {
  const [main, ...others] = tables.slice(0, -1) as [TableInfo, ...TableInfo[]];
  if (main.sheets.length === 0 || others.length === 0) return [];
  if (used.length !== 1 || used[0]!.storedAs !== main.storedAs) return [];
  const headerOf = ({ columns }: TableInfo): string => columns.map(({ name }) => name).join();
  const rest = sample(others, 12, ({ names }) => sqlName(names[0]!)).join(", ");
  return [{
    text: `t is the sheet ${main.sheets.map(quote).join(", ")}. Not in it: ${rest}`,
    isCheck: !isSheetChosen && others.some((other) => headerOf(other) === headerOf(main)),
  }];
}

function framing(result: QueryResult, { files }: Origin): Framing {
  return { namesFiles: files.length > 0, listing: wordListing(result) };
}

function wordListing({ tables }: QueryResult): string {
  return tables.at(-1)!.names[0]!;
}
