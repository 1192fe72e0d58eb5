/** The later jobs of a search: count in documents and archives, then fetch one page of lines. */
import { UserError } from "../base/errors.ts";
import type { Share, VisitOptions } from "../content/item.ts";
import { locate } from "../content/locate.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { below, type CheckedPath } from "../sandbox/checked_path.ts";
import { hasContainerName, pathsTo } from "../text/file_names.ts";
import { isToolFolder } from "../walk/kinds.ts";
import { skipUnreadable } from "../walk/listing.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { type Counted, Counter, type SearchOptions } from "./counter.ts";
import { Excerpts, type Line, type Wanted } from "./excerpts.ts";
import { FileSearch } from "./file_search.ts";
import type { Query } from "./pattern.ts";
import { UNSEARCHED } from "./unsearched.ts";

/** A file for one job to search, or a part of one. */
export interface Assignment {
  /** Relative to the start of the search. */
  path: string;
  /** Only this member or folder of it. */
  inner?: string;
  share?: Share;
  /** Not the files inside it. */
  isAlone?: boolean;
}

/** Job: counts the matching lines in some files of any kind. The first `done` were finished. */
export async function countInFiles(
  { start, files, options }: { start: CheckedPath; files: Assignment[]; options: SearchOptions },
  job: JobContext,
): Promise<Counted & { done: number }> {
  const counter = new Counter(options, job);
  const { includeIgnored, everyPicture } = options;
  let done = 0;
  for (const { path, inner = "", share, isAlone } of files) {
    let hasBegun = false;
    try {
      await job.checkpoint();
      const isWanted = (inner: string): boolean => counter.fitsGlob(path, inner);
      await locate({ file: below(start, path), inner }, job, async (located) => {
        const wants = isAlone ? () => false : selection(isWanted, located.inner, includeIgnored);
        const chosen = { wants, share, everyPicture, defersHashing: !everyPicture };
        const outcomes = counter.search.each(located, chosen, (inner) => {
          return isWanted(inner) ? { excerpts: counter.earlyExcerpts() } : undefined;
        });
        for await (const outcome of outcomes) {
          hasBegun = true;
          counter.record(path, outcome.inner, outcome, outcome.excerpts?.lines);
        }
      });
    } catch (error) {
      if (error instanceof UserError) throw error;
      if (error instanceof Interrupted) {
        if (hasBegun && !share?.index) {
          counter.record(path, inner, { count: 0, unsearched: [UNSEARCHED.unfinished] });
        }
        break;
      }
      if (!share?.index) skipUnreadable(counter.skipped, path, error);
    }
    done++;
  }
  return { ...counter.finish(), done };
}

function selection(
  isWanted: (inner: string) => boolean,
  start: string,
  includeIgnored: boolean,
): VisitOptions["wants"] {
  return (inner) => {
    if (!isWanted(inner) && !hasContainerName(inner)) return false;
    const isGenerated = inner.slice(start.length).split("/").slice(0, -1).some(isToolFolder);
    return isGenerated && !includeIgnored ? ROUTINE.generated : true;
  };
}

/** Job: the wanted lines of a file and its members, by inner path. It leaves out what has gone. */
export async function fetchExcerpts(
  { file, query, wanted }: { file: CheckedPath; query: Query; wanted: Map<string, Wanted> },
  job: JobContext,
): Promise<Map<string, Line[]>> {
  const lines = new Map<string, Line[]>();
  const onTheWay = new Set([...wanted.keys()].flatMap(pathsTo));
  const wants = (inner: string): boolean => onTheWay.has(inner);
  try {
    await locate({ file, inner: "" }, job, async (start) => {
      const outcomes = new FileSearch(query, job).each(start, { wants }, (inner) => {
        const page = wanted.get(inner);
        return page && { excerpts: new Excerpts(page), stopWhenFull: true };
      });
      for await (const { inner, excerpts } of outcomes) {
        if (inner !== undefined && excerpts?.lines.length) lines.set(inner, excerpts.lines);
        if (lines.size === wanted.size) break;
      }
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
  }
  return lines;
}
