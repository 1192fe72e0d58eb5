import { count } from "../base/words.ts";
import { batches } from "../jobs/batches.ts";
import type { JobGroup } from "../jobs/group.ts";
import { below, type CheckedPath } from "../sandbox/checked_path.ts";
import { byCodeUnit } from "../text/fold.ts";
import { type Coverage, scan } from "../walk/scan.ts";
import { mergeSkipped } from "../walk/skipped.ts";
import type { Line, Wanted } from "./excerpts.ts";
import type * as searchJobs from "./jobs.ts";
import type { Counted, Hit } from "./jobs.ts";
import { runawayError } from "./matcher.ts";
import { type Query, regexPattern } from "./pattern.ts";

/** A regex that is slow on file after file is as much a runaway as one that hangs on a line. */
const MAX_OVERTIME_MS = 4000;
/** The time after the deadline for fetching the lines of the matches that were counted. */
const EXCERPT_GRACE_MS = 3000;
const BATCH_DOCUMENTS = 16;
const BATCH_BYTES = 500_000;

export interface SearchRequest {
  start: CheckedPath;
  /** The name of the one file in `start` to search, instead of all that is under it. */
  only?: string;
  query: Query;
  glob?: string;
  includeIgnored: boolean;
  page: Wanted;
}

export interface SearchResult extends Coverage {
  matches: number;
  matchingFiles: number;
  documentsLeft: number;
  /** The page, file by file. `expected` matches should be among a file's lines. */
  shown: { path: string; expected: number; lines: Line[] }[];
}

/** Counts every matching line under a folder, and gives one page of them in order of path. */
export async function search(
  jobs: JobGroup<typeof searchJobs>,
  request: SearchRequest,
): Promise<SearchResult> {
  const { start, only, query, glob, includeIgnored, page } = request;
  if (query.isRegex) regexPattern(query);
  const hits = new FirstHits(page.skip + page.take);
  const documents: Counted["documents"] = only ? [{ path: only, size: 0 }] : [];
  let overtime = 0;
  const merge = (found: Pick<Counted, "hits" | "overtime">): void => {
    for (const hit of found.hits) hits.add(hit);
    if ((overtime += found.overtime) > MAX_OVERTIME_MS) throw runawayError();
  };

  const early = { ...page, skip: 0, take: page.skip === 0 ? page.take : 0 };
  const options = { query, glob, includeIgnored, early };
  const coverage: Coverage = only
    ? { files: 1, skipped: new Map(), isPartial: false }
    : await scan(jobs, start, (slice) => jobs.run("searchSlice", { slice, options }), (found) => {
      merge(found);
      for (const document of found.documents) documents.push(document);
    });

  let documentsLeft = documents.length;
  // Small documents first, so that a search which meets its deadline has covered the most.
  documents.sort((a, b) => a.size - b.size);
  await jobs.each(
    batches(documents, BATCH_DOCUMENTS, BATCH_BYTES, ({ size }) => size),
    async (batch) => {
      const paths = batch.map(({ path }) => path);
      const found = await jobs.run("countInFiles", { start, paths, query });
      merge(found);
      mergeSkipped(coverage.skipped, found.skipped);
      jobs.progress(`${count(documentsLeft -= found.done, "document")} left to search`);
    },
  );
  coverage.isPartial ||= documentsLeft > 0 || jobs.interruption !== undefined;

  const shown = await fetchPage(jobs.extended(EXCERPT_GRACE_MS), request, hits.first);
  return { ...coverage, matches: hits.matches, matchingFiles: hits.files, documentsLeft, shown };
}

/** Reads again the few files that the page falls on, this time for their lines. */
async function fetchPage(
  jobs: JobGroup<typeof searchJobs>,
  { start, query, page }: SearchRequest,
  hits: Hit[],
): Promise<SearchResult["shown"]> {
  let before = 0;
  const parts = hits.flatMap(({ path, count, lines = [] }) => {
    const skip = Math.max(0, page.skip - before);
    const expected = Math.min(count, page.skip + page.take - before) - skip;
    before += count;
    return expected > 0 ? [{ path, skip, expected, lines }] : [];
  });
  const isComplete = ({ lines, expected }: typeof parts[number]): boolean =>
    lines.filter(({ isMatch }) => isMatch).length >= expected;
  await jobs.each(parts.filter((part) => !isComplete(part)), async (part) => {
    const wanted = { skip: part.skip, take: part.expected, context: page.context };
    part.lines = await jobs.run("excerptsOf", { path: below(start, part.path), query, wanted });
  });
  return parts;
}

/** Counts all hits, and keeps only those that hold the first `needed` matches. */
class FirstHits {
  matches = 0;
  files = 0;
  #hits: Hit[] = [];
  #pruneAt = 1000;

  constructor(private needed: number) {}

  add(hit: Hit): void {
    this.matches += hit.count;
    this.files++;
    if (this.#hits.push(hit) > this.#pruneAt) this.#pruneAt = this.first.length * 2 + 1000;
  }

  get first(): Hit[] {
    let before = 0;
    return this.#hits = this.#hits.sort((a, b) => byCodeUnit(a.path, b.path))
      .filter((hit) => (before += hit.count) - hit.count < this.needed);
  }
}
