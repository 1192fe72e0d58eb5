/** The tables that are built from what files say, and not from one file's grid. */
import { listsIn, readPieces } from "../tables/sql/pieces.ts";
import { type Finding } from "./finding.ts";

export const RECORD_TABLES = ["transactions", "statements", "invoices"] as const;

export type RecordTable = typeof RECORD_TABLES[number];

/** Those that a query reads from, and does not define itself. */
export function findRecordTables(sql: string): RecordTable[] {
  if (!RECORD_TABLES.some((name) => sql.toLowerCase().includes(name))) return [];
  const named = new Set<string>();
  const defined = new Set<string>();
  for (const pieces of listsIn(readPieces(sql))) {
    let isInFrom = false;
    for (const [at, { key }] of pieces.entries()) {
      const before = pieces[at - 1]?.key;
      if (isInFrom && (before === "from" || before === "join" || before === ",")) named.add(key);
      if (key === "from") isInFrom = true;
      if (/^(select|where|group|order|having|limit)$/.test(key)) isInFrom = false;
      if (
        !isInFrom && /^(with|,)$/.test(before ?? "") && pieces[at + 1]?.key === "as" &&
        pieces[at + 2]?.kind === "brackets"
      ) defined.add(key);
    }
  }
  return RECORD_TABLES.filter((name) => named.has(name) && !defined.has(name));
}

/** A workbook's own sheet of the same name is the one that is meant. */
export function dropOwnSheets(names: readonly RecordTable[], findings: Finding[]): RecordTable[] {
  return names.filter((name) => !findings.some(({ sheets }) => sheets?.includes(name)));
}
