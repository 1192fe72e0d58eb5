/** The jobs of a search: count in text files, count in documents, then fetch one page of lines. */
import { UserError } from "../base/errors.ts";
import { mayBeDocument } from "../formats/signatures.ts";
import { CHUNK_BYTES, chunksOf, firstBytes, headOf, isBinary } from "../fs/chunks.ts";
import { OpenFile, withFile } from "../fs/open_file.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  nameOf,
} from "../sandbox/checked_path.ts";
import { pathGlobTest } from "../text/glob.ts";
import { GitIgnores } from "../walk/gitignore.ts";
import { skipUnreadable } from "../walk/listing.ts";
import { ROUTINE, skip, type Skipped } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import { Excerpts, type Line, type Wanted } from "./excerpts.ts";
import { FileSearch, type Outcome } from "./file_search.ts";
import type { Query } from "./pattern.ts";
import { Prefilter } from "./prefilter.ts";
import * as kinds from "../walk/kinds.ts";

/** A file this large is not read a second time for its lines, if its first ones will do. */
const READ_ONCE_BYTES = 32_000_000;

export interface SearchOptions {
  query: Query;
  glob?: string;
  includeIgnored: boolean;
  /** The lines to collect from a file that is too large to read twice. */
  early: Wanted;
}

/** A file with matching lines. Its path is relative to the start of the search. */
export interface Hit {
  path: string;
  count: number;
  /** Its first matches, if they were collected while counting. */
  lines?: Line[];
}

export interface Counted {
  hits: Hit[];
  /** Files to search with `countInFiles`, after the walk. */
  documents: { path: string; size: number }[];
  overtime: number;
}

/** Job: counts the matching lines in the text files of one slice, and lists its documents. */
export async function searchSlice(
  { slice, options }: { slice: Slice; options: SearchOptions },
  job: JobContext,
): Promise<Walked<Counted>> {
  const { query, glob, includeIgnored, early } = options;
  const search = new FileSearch(query, job);
  const sieve = Prefilter.for(query);
  const isWanted = glob ? pathGlobTest(glob) : undefined;
  const mayBeOnline = kinds.hasOnlineOnlyFiles();
  const found: Counted = { hits: [], documents: [], overtime: 0 };

  async function countInLong(file: OpenFile, path: string, skipped: Skipped): Promise<void> {
    try {
      const excerpts = file.size > READ_ONCE_BYTES ? new Excerpts(early) : undefined;
      const outcome = await search.inText(chunksOf(file, firstBytes(file)), { excerpts });
      record(found.hits, skipped, path, outcome, excerpts?.lines);
    } finally {
      file.close();
    }
  }

  const walked = await walkSlice(slice, {
    found,
    gitIgnores: includeIgnored ? undefined : new GitIgnores(slice.start.root),
    folder: (name) => !includeIgnored && kinds.isToolFolder(name) ? ROUTINE.generated : undefined,
    file(fullPath, name, folder, skipped) {
      const path = joinRelative(folder, name);
      if (kinds.isCloudStub(name)) return skip(skipped, kinds.ONLINE_ONLY, path);
      if (isWanted && !isWanted(path)) return;
      if (mayBeOnline && kinds.isOnlineOnly(Deno.lstatSync(fullPath))) {
        return skip(skipped, kinds.ONLINE_ONLY, path);
      }
      let file: OpenFile | undefined = new OpenFile(fullPath, name);
      try {
        const first = firstBytes(file);
        const head = headOf(first);
        if (mayBeDocument(name, head)) return void found.documents.push({ path, size: file.size });
        if (isBinary(head)) return skip(skipped, ROUTINE.binary, path);
        if (sieve?.rulesOut(file, first)) return;
        if (first.length < CHUNK_BYTES) {
          const count = search.countIn(chunksOf(file, first).next().value!);
          return record(found.hits, skipped, path, { count });
        }
        const long = file;
        file = undefined;
        return countInLong(long, path, skipped);
      } finally {
        file?.close();
      }
    },
  }, job);
  found.overtime = search.overtime;
  return walked;
}

/** Job: counts the matching lines in some files of any kind. `done` of them were dealt with. */
export async function countInFiles(
  { start, paths, query }: { start: CheckedPath; paths: string[]; query: Query },
  job: JobContext,
): Promise<Pick<Counted, "hits" | "overtime"> & { skipped: Skipped; done: number }> {
  const search = new FileSearch(query, job);
  const hits: Hit[] = [];
  const skipped: Skipped = new Map();
  let done = 0;
  for (const path of paths) {
    const file = below(start, path);
    try {
      await job.checkpoint();
      record(
        hits,
        skipped,
        path,
        await withFile(absolute(file), nameOf(file), (open) => search.any(open)),
      );
    } catch (error) {
      if (error instanceof UserError) throw error;
      if (error instanceof Interrupted) break;
      skipUnreadable(skipped, path, error);
    }
    done++;
  }
  return { hits, skipped, done, overtime: search.overtime };
}

/** Job: the wanted lines of a file that has been counted; none if it can no longer be read. */
export async function excerptsOf(
  { path, query, wanted }: { path: CheckedPath; query: Query; wanted: Wanted },
  job: JobContext,
): Promise<Line[]> {
  const excerpts = new Excerpts(wanted);
  try {
    const search = new FileSearch(query, job);
    await withFile(absolute(path), nameOf(path), (file) => {
      return search.any(file, { excerpts, stopWhenFull: true });
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
  }
  return excerpts.lines;
}

function record(
  hits: Hit[],
  skipped: Skipped,
  path: string,
  outcome: Outcome,
  lines?: Line[],
): void {
  const { count, unsearched } = outcome;
  if (count > 0) hits.push(lines ? { path, count, lines } : { path, count });
  if (unsearched) skip(skipped, unsearched, path);
}
