/** Which of the files that a walk saw are in the index as they are now. */
import type { DatabaseSync } from "node:sqlite";
import type { JobContext } from "../../jobs/context.ts";
import { absolute, type CheckedPath } from "../../sandbox/checked_path.ts";
import type { Scope } from "../../sandbox/scope.ts";
import { withSlashes } from "../../text/glob_syntax.ts";
import type { Summary } from "../indexed_document.ts";
import { haveSameStamp, type SeenFile } from "../seen_file.ts";
import { viewTest } from "../view.ts";
import { readGeneration, transact } from "./database.ts";
import type { IndexPlace } from "./place.ts";

/** What every job of the index is told. */
export interface Folder {
  place: IndexPlace;
  start: CheckedPath;
}

export interface KnownFile {
  file: SeenFile;
  content: number;
  summary: Summary;
}

export interface Changes {
  /** New or changed. */
  unknown: SeenFile[];
  /** The rows of files that the walk did not see. */
  gone: string[];
  /** Unchanged files of which more can be read by now. */
  again?: SeenFile[];
}

type Row = [path: string, identity: string, content: number, summary: Summary];

/** The rows that were read last. `state` changes with the folder, and with any write by anyone. */
let last: { state: string; rows: Map<string, Row> } | undefined;

/** Job: how the index differs from what a walk saw. */
export function findChanges(
  { place, start, seen }: Folder & { seen: SeenFile[] },
  { scope }: JobContext,
): Changes {
  const { unknown, gone } = transact(place, "read", (database) => {
    return compare(database, start, seen, scope);
  });
  return { unknown, gone };
}

/**
 * Only what is `known` may reach an answer, which is why none can be stale or from elsewhere. Once a
 * call `isUpdated`, another server's look at the same new files is as good as its own.
 */
export function compare(
  database: DatabaseSync,
  start: CheckedPath,
  seen: SeenFile[],
  scope: Scope,
  isUpdated = false,
): Changes & { known: KnownFile[]; state: string } {
  const state = `${readGeneration(database)} ${prefixOf(start)}`;
  if (state !== last?.state) {
    last = { state, rows: new Map(rowsUnder(database, start).map((row) => [row[0], row])) };
  }
  const { rows } = last;
  let met = 0;
  const isInView = viewTest(scope, start);
  const known: KnownFile[] = [];
  const unknown: SeenFile[] = [];
  for (const file of seen) {
    const row = rows.get(rowName(file));
    if (row) met++;
    const isSame = row &&
      (row[1] === file.identity || (isUpdated && haveSameStamp(row[1], file.identity)));
    if (isSame && isInView(row[3], file.path)) {
      known.push({ file, content: row[2], summary: row[3] });
    } else {
      unknown.push(file);
    }
  }
  const gone = met === rows.size ? [] : new Set(rows.keys()).difference(new Set(seen.map(rowName)));
  return { known, unknown, gone: [...gone], state };
}

/** What the paths of a folder's rows begin with. */
export function prefixOf(start: CheckedPath): string {
  const folder = withSlashes(absolute(start));
  return folder.endsWith("/") ? folder : `${folder}/`;
}

/** A file's row, after the prefix. No real path has two slashes together. */
export function rowName({ path, share }: SeenFile): string {
  return share ? `${path}//${share.index}` : path;
}

/** One JSON text crosses from SQLite several times faster than its rows would. */
function rowsUnder(database: DatabaseSync, start: CheckedPath): Row[] {
  const { rows } = database.prepare(`
    SELECT group_concat(
      '[' || json_quote(substr(path, length(:prefix) + 1)) || ',"' || identity || '",' ||
      content || ',' || summary || ']'
    ) AS rows
    FROM files JOIN contents ON id = content
    WHERE path > :prefix AND path < :prefix || char(0x10ffff)
  `).get({ prefix: prefixOf(start) })!;
  return JSON.parse(`[${rows ?? ""}]`);
}
