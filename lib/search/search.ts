import { count } from "../base/words.ts";
import type { SeenFile } from "../index/seen_file.ts";
import { batches } from "../jobs/batches.ts";
import type { JobGroup } from "../jobs/group.ts";
import type { Backlog } from "../recognition/queue.ts";
import { below } from "../sandbox/checked_path.ts";
import { hasArchiveName } from "../text/file_names.ts";
import { type Area, type Coverage, walkInParallel } from "../walk/parallel.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import type { Counted, Provisional, SearchOptions } from "./counter.ts";
import type { Assignment, countInFiles, fetchExcerpts } from "./documents.ts";
import { firstMatches, type Line, type Wanted } from "./excerpts.ts";
import { countFromIndex, indexLater, prepareIndex, type SearchContext } from "./from_index.ts";
import { FirstHits, type Hit, pathOf } from "./hits.ts";
import { runawayError } from "./matcher.ts";
import { regexPattern } from "./regex.ts";
import { type Recognition, searchScans } from "./scans.ts";
import type { searchSlice } from "./text_files.ts";

/** A regex that is slow on file after file is as much a runaway as one that hangs on a line. */
const MAX_OVERTIME_MS = 4000;
/** The time after the deadline for fetching the lines of the matches that were counted. */
const EXCERPT_GRACE_MS = 3000;
const BATCH_DOCUMENTS = 16;
const BATCH_BYTES = 500_000;
/** An archive of this size is shared between Workers, though each must then read its outline. */
const SHARED_BYTES = 200_000;
const MAX_SHARES = 4;

interface SearchJobs {
  searchSlice: typeof searchSlice;
  countInFiles: typeof countInFiles;
  fetchExcerpts: typeof fetchExcerpts;
}

type Jobs = JobGroup<SearchJobs>;

type SetAside = Assignment & { size: number };

export interface SearchRequest extends SearchOptions, Area {
  /** The one file in `start` to search, instead of all that is under it. */
  only?: SetAside;
}

export interface SearchResult extends Coverage {
  matches: number;
  matchingFiles: number;
  documentsLeft: number;
  /** What still waits for recognition. */
  backlog: Backlog;
  /** There was a glob, and no file fitted it. */
  isGlobUnmet: boolean;
  /** The page, file by file. `expected` matches should be among a file's lines. */
  shown: { path: string; expected: number; lines: Line[] }[];
}

/** Counts every matching line under a folder, and gives one page of them in order of path. */
export async function search(
  context: SearchContext<SearchJobs> & { recognition: Recognition },
  request: SearchRequest,
): Promise<SearchResult> {
  const { jobs, recognition } = context;
  const { start, picked, only, ...options } = request;
  if (options.query.isRegex) regexPattern(options.query);
  const hits = new FirstHits(options.page.skip + options.page.take);
  const skipped: Skipped = new Map();
  const documents: SeenFile[] = [];
  const provisional: Provisional[] = [];
  let overtime = 0;
  let isGlobMet = false;
  const merge = (counted: Counted): void => {
    hits.merge(counted.hits);
    for (const one of counted.provisional) provisional.push(one);
    mergeSkipped(skipped, counted.skipped);
    isGlobMet ||= counted.isGlobMet;
    overtime += counted.overtime;
    if (overtime > MAX_OVERTIME_MS) throw runawayError();
  };

  if (!only) prepareIndex(context);
  const walked: Coverage = only
    ? { files: 1, skipped: new Map(), isPartial: false }
    : await walkInParallel(jobs, { start, picked }, (slice) =>
      jobs.run("searchSlice", { slice, options }), (found) => {
      merge(found.counted!);
      for (const document of found.documents) {
        documents.push(document);
      }
    });
  mergeSkipped(skipped, walked.skipped);
  const { unanswered, isBehind } = only
    ? { unanswered: [only], isBehind: false }
    : await countFromIndex(context, { start, options }, documents, merge);
  let documentsLeft = await countInDocuments(jobs, request, unanswered, merge);
  const { unfinished, backlog } = await searchScans(jobs, recognition, provisional.splice(0), {
    ...request,
    async recount(files) {
      const again = files.map((file) => ({ ...file, size: 0 }));
      documentsLeft += await countInDocuments(jobs, request, again, merge);
      return provisional;
    },
  });
  for (const { hit, unsearched } of unfinished) {
    hits.add(hit);
    for (const reason of unsearched) skip(skipped, reason, pathOf(hit));
  }
  const isPartial = walked.isPartial || documentsLeft > 0 || jobs.interruption !== undefined;

  const { matches, files: matchingFiles, first } = hits.summary();
  const shown = await fetchPage(jobs.extended(EXCERPT_GRACE_MS), request, first);
  const isGlobUnmet = options.glob !== undefined && !isGlobMet && !isPartial;
  if (isBehind && !isPartial) await indexLater(context, start, documents);
  const { files } = walked;
  return {
    files,
    skipped,
    isPartial,
    matches,
    matchingFiles,
    documentsLeft,
    backlog,
    isGlobUnmet,
    shown,
  };
}

/** Gives the number of documents that there was no time for. */
async function countInDocuments(
  jobs: Jobs,
  { start, only: _, ...options }: SearchRequest,
  documents: SetAside[],
  merge: (counted: Counted) => void,
): Promise<number> {
  // Small documents first, so that a search which meets its deadline has covered the most.
  documents.sort((a, b) => a.size - b.size);
  const shares = Math.min(jobs.concurrency, MAX_SHARES);
  const assignments = documents.flatMap((document): SetAside[] => {
    if (document.size < SHARED_BYTES || !hasArchiveName(document.path)) return [document];
    return Array.from(
      { length: shares },
      (_, index) => ({ ...document, share: { index, of: shares } }),
    );
  });
  const left = new Set(assignments);
  const work = batches(
    assignments,
    BATCH_DOCUMENTS,
    BATCH_BYTES,
    ({ size, share }) => share ? BATCH_BYTES : size,
  );
  await jobs.each(work, async (files) => {
    const counted = await jobs.run("countInFiles", { start, files, options });
    merge(counted);
    for (const file of files.slice(0, counted.done)) left.delete(file);
    jobs.progress(`${count(left.size, "document")} left to search`);
  });
  return new Set([...left].map(({ path }) => path)).size;
}

/** Reads again the few files that the page falls on, this time for their lines. */
async function fetchPage(
  jobs: Jobs,
  { start, query, page }: SearchRequest,
  hits: Hit[],
): Promise<SearchResult["shown"]> {
  let before = 0;
  const parts = hits.flatMap(({ file, inner, count, lines }) => {
    const skip = Math.max(0, page.skip - before);
    const take = Math.min(count, page.skip + page.take - before) - skip;
    before += count;
    const wanted: Wanted = { skip, take, context: page.context };
    return take > 0 ? [{ file, inner, wanted, lines: lines && firstMatches(lines, wanted) }] : [];
  });
  const unread = Map.groupBy(parts.filter(({ lines }) => !lines), ({ file }) => file);
  await jobs.each([...unread], async ([file, members]) => {
    const wanted = new Map(members.map(({ inner, wanted }) => [inner, wanted]));
    const lines = await jobs.run("fetchExcerpts", { file: below(start, file), query, wanted });
    for (const member of members) member.lines = lines.get(member.inner);
  });
  return parts.map((part) => ({
    path: pathOf(part),
    expected: part.wanted.take,
    lines: part.lines ?? [],
  }));
}
