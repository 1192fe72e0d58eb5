/** Picks, from all that is known of some tables, what has a bearing on one query's result. */
import { count } from "../base/words.ts";
import type { Assumption, Omission, TableInfo } from "./catalogue.ts";
import type { Note } from "./note.ts";
import { quoteExample } from "./remarks.ts";
import type { SelectedRows } from "./sql/select.ts";

export interface TableNotes {
  table: TableInfo;
  assumptions: Assumption[];
  omissions: Omission[];
  notes: Note[];
}

/** Leaves out whatever is about a column that the query does not use. */
export function notesBearingOn({ used, usedColumns }: SelectedRows): TableNotes[] {
  const isUsed = (name?: string): boolean => name === undefined || usedColumns.includes(name);
  return used.map((table) => ({
    table,
    assumptions: table.assumptions.filter(({ column }) => isUsed(column)),
    omissions: table.omissions.filter(({ column }) => isUsed(column)),
    notes: table.notes.filter(({ columns }) => columns?.some(isUsed) ?? true),
  }));
}

/** What is to be said of the query itself. */
export function notesOnQuery({ skipped, notes }: SelectedRows): Note[] {
  const distinct = [...new Map(notes.map((note) => [note.text, note])).values()];
  if (skipped.count === 0) return distinct;
  const values = count(skipped.count, "value that is not a number", "values that are not numbers");
  const examples = [...skipped.first].map(quoteExample).join(", ");
  return [{ text: `A sum or average left out ${values}: ${examples}`, isCheck: true }, ...distinct];
}
