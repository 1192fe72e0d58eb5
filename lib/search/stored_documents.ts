/** Searches the index's copy of documents, with the code that searches the documents themselves. */
import type { DatabaseSync } from "node:sqlite";
import { ifPossible } from "../base/errors.ts";
import type { Document } from "../content/document.ts";
import { IDS_PER_CONTENT, transact } from "../index/database/database.ts";
import { compare, type Folder, type KnownFile } from "../index/database/known_files.ts";
import { IndexReader } from "../index/database/read.ts";
import type { IndexedDocument } from "../index/indexed_document.ts";
import type { SeenFile } from "../index/seen_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { hasDocumentName } from "../text/file_names.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { type Counted, Counter, type SearchOptions } from "./counter.ts";
import type { Collecting, Outcome } from "./file_search.ts";
import { passageTest } from "./word_filter.ts";

/** How much text one job takes from the index. The rest is for the next. */
const PASSAGES_PER_JOB = 10_000;

interface Request extends Folder {
  seen: SeenFile[];
  options: SearchOptions;
}

interface Turn {
  /** The files that this job has searched, and those that another should. */
  answered: string[];
  later: SeenFile[];
  /** How many files the index lacks, and whether it has a document that the walk did not see. */
  unknown: number;
  hasLost: boolean;
}

/** An entry that may match or has something to report. One that cannot match has no text. */
interface Fetched {
  path: string;
  entry: IndexedDocument;
  document?: Document;
}

/** Job: counts the matching lines in the files that the index can answer for. */
export async function countInIndex(
  request: Request,
  job: JobContext,
): Promise<Turn & { counted: Counted }> {
  const counter = new Counter(request.options, job);
  // Without the index a search is slower, and no less right.
  const { fetched, ...turn } = ifPossible(() => {
    return transact(request.place, "read", (database) => fetch(database, request, counter, job));
  }) ?? { fetched: [], answered: [], later: [], unknown: 0, hasLost: false };
  for (const { path, entry, document } of fetched) {
    await job.yieldToCalls();
    const excerpts = counter.earlyExcerpts();
    const outcome = await makeOutcome(entry, document, counter, { excerpts });
    counter.record(path, entry.inner, outcome, excerpts?.lines);
  }
  return { ...turn, counted: counter.finish() };
}

function fetch(
  database: DatabaseSync,
  { start, seen, options }: Request,
  counter: Counter,
  { scope }: JobContext,
): Turn & { fetched: Fetched[] } {
  const { known, unknown, gone } = compare(database, start, seen, scope);
  const reader = new IndexReader(database);
  const mayMatch = passageTest(options.query, reader);
  const fetched: Fetched[] = [];
  const answered: string[] = [];
  const later: SeenFile[] = [];
  let passages = 0;
  for (const [path, shares] of Map.groupBy(known, ({ file }) => file.path)) {
    const isWanted = counter.fitsGlob(path);
    // Nothing is fetched of a file that does not fit, so its members that do must be read anew.
    const isTaken = (inner?: string): boolean => isWanted && counter.fitsGlob(path, inner);
    if (!canAnswer(shares, isTaken, options)) continue;
    if (passages > PASSAGES_PER_JOB) {
      later.push(...shares.map(({ file }) => file));
      continue;
    }
    answered.push(path);
    for (const { content, summary } of isWanted ? shares : []) {
      let first = content * IDS_PER_CONTENT;
      for (const [number, entry] of summary.entries.entries()) {
        const count = mayMatch(first, entry.passages) ? entry.passages : 0;
        if (count > 0 || entry.notes || entry.isAssumed) {
          const document = entry.isUnread ? undefined : reader.document(first, number, count);
          fetched.push({ path, entry, document });
        }
        passages += count;
        first += entry.passages;
      }
    }
  }
  return { fetched, answered, later, unknown: unknown.length, hasLost: gone.some(hasDocumentName) };
}

/** Whether a search with these options would meet just what was stored. */
function canAnswer(
  shares: KnownFile[],
  isTaken: (inner?: string) => boolean,
  { query, includeIgnored }: SearchOptions,
): boolean {
  const isSame = ({ inner, notes, isPlain }: IndexedDocument): boolean =>
    (inner === "" || isTaken(inner)) && !(query.encoding && isPlain) &&
    !(includeIgnored && notes?.includes(ROUTINE.generated));
  return shares.length === (shares[0]!.file.share?.of ?? 1) &&
    shares.every(({ summary }) => !summary.isInexact && summary.entries.every(isSame));
}

function makeOutcome(
  { notes, isPlain, isAssumed }: IndexedDocument,
  document: Document | undefined,
  { search }: Counter,
  collecting: Collecting,
): Outcome | Promise<Outcome> {
  if (!document) return { count: 0, unsearched: notes };
  if (!isPlain) return search.inDocument(document, collecting);
  const { text } = document.sections[0]!;
  return search.inText([{ text, isAscii: false, isLast: true, isAssumed }], collecting);
}
