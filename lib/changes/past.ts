/** Questions about the history: what was done, and where a file went. */
import { ifPossible } from "../base/errors.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  nameOf,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { byCodeUnit } from "../text/fold.ts";
import { nameTest, type PathTest } from "../text/glob.ts";
import { listAll } from "../walk/listing.ts";
import { walk } from "../walk/walker.ts";
import { Guard } from "./guard.ts";
import { History } from "./journal/history.ts";
import { operationsInView, readJournal, summarize, type Summary } from "./journal/reader.ts";
import { listDepartures, type Track, tracksIn } from "./journal/tracks.ts";
import { changesOf } from "./report.ts";
import { isInTrash } from "./state.ts";
import { movesFolder } from "./step.ts";

const EXAMPLES = 2;

export interface PastQuery {
  /** A word or a glob, for the names of files and the titles of operations. */
  query?: string;
  since?: number;
  offset: number;
  limit: number;
}

export interface PastOperation extends Summary {
  items: number;
  itemsUndone: number;
  /** The names of its first items. */
  examples: string[];
}

export interface Whereabouts {
  /** Where it was before each operation, oldest first. A path in the trash means that it was made. */
  stops: { path: CheckedPath; operation: string }[];
  now: CheckedPath;
  /** Nothing is there any more. */
  isMissing: boolean;
}

export interface Past {
  operationCount: number;
  fileCount: number;
  /** One page of each list, the latest first. */
  operations: PastOperation[];
  files: Whereabouts[];
}

/** Job: the operations that fit a query and, if it has a name, the files that have had that name. */
export async function listChanges(
  { query, since = -Infinity, offset, limit }: PastQuery,
  job: JobContext,
): Promise<Past> {
  const recent = operationsInView(job.scope).map(summarize)
    .filter(({ time = Infinity }) => time >= since);
  const ids = new Set(recent.map(({ id }) => id));
  const fits = query ? nameTest(query) : undefined;
  const files = fits ? await filesNamed(fits, ids, job) : [];
  const involved = new Set(files.flatMap(({ stops }) => stops.map(({ operation }) => operation)));
  const operations = recent.filter(({ id, title }) => {
    return !fits || id === query || involved.has(id) || fits(title.replaceAll("/", " "));
  });
  const hidden = new Hidden(job.scope);
  return {
    operationCount: operations.length,
    fileCount: files.length,
    operations: operations.slice(offset, offset + limit).map((one) => withItems(one, hidden)),
    files: files.slice(offset, offset + limit).map((file) => {
      return { ...file, isMissing: !tryLstat(absolute(file.now)) };
    }),
  };
}

function withItems(summary: Summary, hidden: Hidden): PastOperation {
  const changes = summary.state === "unreadable" ? [] : changesOf(readJournal(summary));
  const paths = changes.values().map(({ from, to }) => from ?? to);
  return {
    ...summary,
    items: changes.length,
    itemsUndone: changes.filter(({ isUndone }) => isUndone).length,
    examples: paths.filter((path) => !hidden.has(path)).take(EXAMPLES).map(nameOf).toArray(),
  };
}

type Journey = Omit<Whereabouts, "isMissing">;

async function filesNamed(fits: PathTest, ids: Set<string>, job: JobContext): Promise<Journey[]> {
  const hidden = new Hidden(job.scope);
  const guard = new Guard(job.scope);
  const tracks = tracksIn(History.after("", job.scope));
  const tracked = new Set(tracks.map(({ now }) => absolute(now)));
  const found: Journey[] = [];
  for (const track of tracks) {
    await job.checkpoint();
    const whole = traceJourney(track);
    if (!whole.stops.some(({ operation }) => ids.has(operation))) continue;
    if (!job.scope.roots.includes(whole.now.root)) continue;
    const inner = movesFolder(track.legs[0]!.event.step) ? pathsIn(whole.now, guard) : [];
    for (const path of ["", ...inner]) {
      const journey = inside(whole, path);
      if (path !== "" && tracked.has(absolute(journey.now))) continue;
      const places = [...journey.stops.map(({ path }) => path), journey.now]
        .filter((place) => !isInTrash(place));
      if (!places.some(({ relative }) => fits(relative))) continue;
      if (!places.some((place) => hidden.has(place))) found.push(journey);
    }
  }
  const last = ({ stops }: Journey): string => stops.at(-1)!.operation;
  return found.sort((a, b) => byCodeUnit(last(b), last(a)));
}

function traceJourney(track: Track): Journey {
  const stops = listDepartures(track).map(({ from, event }) => {
    return { path: from, operation: event.operation };
  });
  return { stops, now: track.now };
}

/** The journey of something that a folder took along. */
function inside({ stops, now }: Journey, relative: string): Journey {
  return {
    stops: stops.map(({ path, operation }) => ({ path: below(path, relative), operation })),
    now: below(now, relative),
  };
}

/** All that is in a folder, which may be in the trash, or gone. */
function pathsIn(top: CheckedPath, guard: Guard): string[] {
  if (!ifPossible(() => Deno.lstatSync(guard.systemPath(top)).isDirectory)) return [];
  const steps = walk([{ folder: "", depth: 0 }], ({ folder }) => {
    return ifPossible(() => listAll(absolute(below(top, folder)))) ??
      { files: [], folders: [], links: [] };
  });
  return steps.flatMap(({ visit, listing }) => {
    return [...listing.files, ...listing.folders].map((name) => joinRelative(visit.folder, name));
  }).toArray();
}
