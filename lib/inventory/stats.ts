import { Top } from "../base/top.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import { type FileEntry, ORDERS, smallestFirst } from "../walk/file_entry.ts";
import { isCloudStub, isOnlineOnly } from "../walk/kinds.ts";
import { type Area, type Coverage, walkInParallel } from "../walk/parallel.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import { CLEANUP_HINTS } from "./cleanup_hints.ts";

/** A number of files and their size. */
export interface Tally {
  count: number;
  size: number;
}

export interface Stats {
  folders: number;
  onlineOnly: Tally;
  byExtension: Map<string, Tally>;
  /** By the first folder below the start; the start's own files are under the empty name. */
  bySubfolder: Map<string, Tally>;
  byHint: Map<string, Tally>;
  /** The first files of each ranking, and the largest of each clean-up hint. */
  rankings: Map<string, FileEntry[]>;
}

const HINT_EXAMPLES = 3;

/** Gathers statistics, from files or from other statistics. */
class StatsCollector {
  readonly stats: Stats = {
    folders: 0,
    onlineOnly: { count: 0, size: 0 },
    byExtension: new Map(),
    bySubfolder: new Map(),
    byHint: new Map(),
    rankings: new Map(),
  };
  #general = {
    largest: new Top(10, ORDERS.size),
    smallest: new Top(5, smallestFirst),
    newest: new Top(5, ORDERS.date),
  };
  #tops = new Map([
    ...Object.entries(this.#general),
    ...CLEANUP_HINTS.map(({ label }) => [label, new Top(HINT_EXAMPLES, ORDERS.size)] as const),
  ]);
  #now = Date.now();

  addFile(name: string, folder: string, info: Deno.FileInfo): void {
    const { size } = info;
    const entry = { path: joinRelative(folder, name), size, modified: info.mtime?.getTime() ?? 0 };
    const slash = folder.indexOf("/");
    tally(this.stats.byExtension, extensionOf(name), 1, size);
    tally(this.stats.bySubfolder, slash < 0 ? folder : folder.slice(0, slash), 1, size);
    this.#general.largest.add(entry);
    this.#general.smallest.add(entry);
    this.#general.newest.add(entry);
    if (isCloudStub(name) || isOnlineOnly(info)) return grow(this.stats.onlineOnly, 1, size);
    for (const { label, fits } of CLEANUP_HINTS) {
      if (!fits(name, size, this.#now - entry.modified)) continue;
      tally(this.stats.byHint, label, 1, size);
      this.#tops.get(label)!.add(entry);
    }
  }

  addStats(part: Stats): void {
    this.stats.folders += part.folders;
    grow(this.stats.onlineOnly, part.onlineOnly.count, part.onlineOnly.size);
    for (const table of ["byExtension", "bySubfolder", "byHint"] as const) {
      for (const [key, { count, size }] of part[table]) tally(this.stats[table], key, count, size);
    }
    for (const [ranking, entries] of part.rankings) this.#tops.get(ranking)!.addAll(entries);
  }

  finish(): Stats {
    for (const [ranking, top] of this.#tops) this.stats.rankings.set(ranking, top.items);
    return this.stats;
  }
}

export function addTallies(tallies: Iterable<Tally>): Tally {
  const sum = { count: 0, size: 0 };
  for (const { count, size } of tallies) grow(sum, count, size);
  return sum;
}

function tally(table: Map<string, Tally>, key: string, count: number, size: number): void {
  const known = table.get(key);
  if (known) grow(known, count, size);
  else table.set(key, { count, size });
}

function grow(known: Tally, count: number, size: number): void {
  known.count += count;
  known.size += size;
}

/** The statistics of everything under a folder. */
export async function folderStats(
  jobs: JobGroup<{ statsSlice: typeof statsSlice }>,
  area: Area,
): Promise<Stats & Coverage> {
  const collector = new StatsCollector();
  const run = (slice: Slice): Promise<Walked<Stats>> => jobs.run("statsSlice", slice);
  const coverage = await walkInParallel(jobs, area, run, (part) => collector.addStats(part));
  return { ...coverage, ...collector.finish() };
}

/** Job: one slice of {@link folderStats}. */
export async function statsSlice(slice: Slice, job: JobContext): Promise<Walked<Stats>> {
  const collector = new StatsCollector();
  const walked = await walkSlice(slice, {
    found: collector.stats,
    file: (path, name, folder) => collector.addFile(name, folder, Deno.lstatSync(path)),
    folder: () => void collector.stats.folders++,
  }, job);
  collector.finish();
  return walked;
}
