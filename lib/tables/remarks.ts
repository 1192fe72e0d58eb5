/** What a reader of a loaded table has to be told about how it was read. */
import { count, listSome, quote } from "../base/words.ts";
import type { Assumption } from "./catalogue.ts";
import { localDay } from "./cells/dates.ts";
import { type Column, readValue } from "./finding/columns.ts";
import type { Tally } from "./finding/tally.ts";
import type { TableReading } from "./loading/file_table.ts";
import type { Note } from "./note.ts";
import { folded } from "./vocabulary.ts";

const EXAMPLE_CHARS = 70;

/** The start of a cell or a row, on one line. */
export function quoteExample(text: string): string {
  const flat = text.replace(/\s+/g, " ");
  return quote(
    flat.length > EXAMPLE_CHARS ? `${flat.slice(0, EXAMPLE_CHARS).toWellFormed()}…` : flat,
  );
}

export function listAssumptions(fileTables: TableReading[]): Assumption[] {
  const assumptions = new Map<string, Assumption>();
  for (const column of fileTables.flatMap(({ columns }) => columns)) {
    const { name, type, takesOther, assumed } = column;
    if (!assumed) continue;
    const [usual, other] = type === "date" ? ["dmy", "mdy"] as const : ["point", "comma"] as const;
    const otherwise = takesOther ? usual : other;
    const key = `${otherwise} ${name}`;
    if (assumptions.has(key)) continue;
    assumptions.set(key, {
      column: name,
      text: assumed.text,
      value: readValue(assumed, column)!,
      otherwise,
    });
  }
  return [...assumptions.values()];
}

export function listRemarks(fileTables: TableReading[]): Note[] {
  const notes = fileTables.flatMap(({ grid, columns, profile }): Note[] => [
    ...grid.remarks,
    ...grid.isHidden ? [{ text: `The sheet ${quote(grid.sheet!)} is hidden` }] : [],
    ...columns.flatMap((column) => {
      const tally = profile.tallies[column.index];
      const isUnnamed = profile.headings.length > 0 &&
        !profile.headings.slice(column.index).some(Boolean);
      const text = `Some rows have more cells than the header: see ${quote(column.name)}`;
      return [
        ...isUnnamed ? [{ text, isCheck: true }] : [],
        ...tally ? aboutColumn(column, tally) : [],
      ];
    }),
  ]);
  const distinct = new Map(notes.map((note) => [note.text, note]));
  return [...aboutMissingColumns(fileTables), ...aboutZones(fileTables), ...distinct.values()];
}

function aboutMissingColumns(fileTables: TableReading[]): Note[] {
  const keysOf = fileTables.map(({ columns }) => new Set(columns.map(({ name }) => folded(name))));
  const names = new Map(
    fileTables.flatMap(({ columns }) => columns.map(({ name }) => [folded(name), name])),
  );
  const lacking = Array.from(names, ([key, name]) => {
    const files = fileTables.filter((_, at) => !keysOf[at]!.has(key)).map(({ file }) =>
      quote(file)
    );
    return { name, files: listSome(files) };
  }).filter(({ files }) => files !== "");
  if (lacking.length === 0) return [];
  const checks = Array.from(Map.groupBy(lacking, ({ files }) => files), ([files, group]): Note => {
    const columns = group.map(({ name }) => name);
    const text = `The rows of ${files} are NULL in what they have no column for: ${
      listSome(columns.map(quote))
    }`;
    return { text, columns, isCheck: true };
  });
  return [{ text: "The files have different columns" }, ...checks];
}

function aboutZones(fileTables: TableReading[]): Note[] {
  const zoned = fileTables.flatMap(({ columns, profile }) =>
    columns.filter(({ type }) => type === "date")
      .map((column) => ({ column, count: 0, moved: 0, ...profile.tallies[column.index]?.zoned }))
  ).filter(({ count }) => count > 0);
  return Array.from(Map.groupBy(zoned, ({ column }) => column.name), ([name, group]): Note => {
    const text = `${quote(name)} has its times as written, without their time zones`;
    const { column, firstMoved } = group.find(({ firstMoved }) => firstMoved) ?? {};
    if (!column || !firstMoved) return { text, columns: [name] };
    const moved = group.reduce((sum, { moved }) => sum + moved, 0);
    const day = localDay(String(readValue(firstMoved, column)), firstMoved.unit!);
    return {
      text:
        `${text}. In this computer's zone ${count(moved, "row falls", "rows fall")} on another ` +
        `day: ${quote(firstMoved.text)} is on ${day} here`,
      columns: [name],
      isCheck: true,
    };
  });
}

function aboutColumn(column: Column, tally: Tally): Note[] {
  const { name, type, isDuration, hasMinutes, isDebitUnmarked } = column;
  if (type === "text") return [];
  const note = (text: string, isCheck?: boolean): Note => {
    return { text: `${quote(name)} ${text}`, columns: [name], isCheck };
  };
  const { usual, other } = type === "date" ? tally.date : tally.number;
  const ways = type === "date" ? "day-first and month-first dates" : "decimal points and commas";
  const hasMarks = tally.sides.credit + tally.sides.debit > 0 && !isDebitUnmarked;
  return [
    usual > 0 && other > 0 &&
    note(`mixes ${ways}; a cell that has only one reading was given that one`, true),
    tally.units.has("%") && note("has percentages, which are fractions in sql: 12% is 0.12"),
    isDuration && note(`is in hours: ${hasMinutes ? "7:30:00" : "7:30"} is 7.5`),
    hasMinutes && tally.shortClocks > 0 && note(
      "has cells with seconds, so those like 3:45 were read as minutes and seconds. " +
        `As hours and minutes they would be ${Number(tally.shortClocks.toFixed(2))} hours`,
      true,
    ),
    hasMarks && note("has debit and credit marks: a debit is negative"),
    isDebitUnmarked && note("marks only its credits, so an amount with no mark is negative"),
  ].filter((remark) => typeof remark === "object");
}
