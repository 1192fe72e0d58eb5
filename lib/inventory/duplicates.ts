/** Finds files with identical content: by size, then by a checksum of their start, then by SHA-256 of all of it. */
import { crc32 } from "node:zlib";
import { count } from "../base/words.ts";
import { hashOf } from "../changes/disk/hash.ts";
import { OpenFile } from "../fs/open_file.ts";
import { batches } from "../jobs/batches.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { absolute, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { isCopyName } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { isBundle, isCloudStub, isOnlineOnly, isToolFolder, ONLINE_ONLY } from "../walk/kinds.ts";
import { skipUnreadable } from "../walk/listing.ts";
import { type Coverage, scan } from "../walk/scan.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";

const SAMPLE_BYTES = 4096;
const BATCH_FILES = 500;
const BATCH_BYTES = 32_000_000;

export const KEEP_RULE =
  'a name without a mark such as "(1)" or "Copy", then the oldest, then the shortest path';

interface Candidate extends FileEntry {
  /** Device and inode, for a file that has more than one name. */
  sharedAs?: string;
}

export interface Duplicates extends Coverage {
  /** Most space wasted first. In each group, the copy to keep comes first. */
  groups: FileEntry[][];
}

/** The groups of identical files under a folder. */
export async function findDuplicates(
  jobs: JobGroup<{ sizesSlice: typeof sizesSlice; hashFiles: typeof hashFiles }>,
  start: CheckedPath,
  minSize: number,
): Promise<Duplicates> {
  const bySize = new Map<number, Candidate[]>();
  const run = (slice: Slice): Promise<Walked<Candidate[]>> =>
    jobs.run("sizesSlice", { slice, minSize });
  const coverage = await scan(jobs, start, run, (candidates) => {
    for (const one of candidates) bySize.get(one.size)?.push(one) ?? bySize.set(one.size, [one]);
  });

  /** Splits groups by a hash of each file, and drops the files that are left alone. */
  async function refine(groups: FileEntry[][], isWhole: boolean): Promise<FileEntry[][]> {
    const byHash = new Map<string, FileEntry[]>();
    let left = groups.reduce((sum, group) => sum + group.length, 0);
    const work = batches(groups.flat(), BATCH_FILES, BATCH_BYTES, ({ size }) => isWhole ? size : 0);
    await jobs.each(work, async (batch) => {
      const paths = batch.map(({ path }) => path);
      const { hashes, skipped } = await jobs.run("hashFiles", { start, paths, isWhole });
      mergeSkipped(coverage.skipped, skipped);
      hashes.forEach((hash, index) => {
        const file = batch[index]!;
        const key = `${file.size} ${hash}`;
        if (hash) byHash.get(key)?.push(file) ?? byHash.set(key, [file]);
      });
      jobs.progress(`${count(left -= hashes.length, "file")} left to compare`);
    });
    coverage.isPartial ||= left > 0;
    return [...byHash.values()].filter((group) => group.length > 1);
  }

  const sameSize = [...bySize.values()].map((group) => withoutHardLinks(group, coverage.skipped));
  const sampled = await refine(sameSize.filter((group) => group.length > 1), false);
  const groups = await refine(sampled.sort(byWaste), true);
  return { ...coverage, groups: groups.map((group) => group.sort(keeperFirst)).sort(byWaste) };
}

/** The bytes that keeping only one of a group would free. */
export function wasteOf(group: FileEntry[]): number {
  return group[0]!.size * (group.length - 1);
}

function byWaste(a: FileEntry[], b: FileEntry[]): number {
  return wasteOf(b) - wasteOf(a) || byCodeUnit(a[0]!.path, b[0]!.path);
}

function keeperFirst(a: FileEntry, b: FileEntry): number {
  const marks = ({ path }: FileEntry): number => path.split("/").filter(isCopyName).length;
  return marks(a) - marks(b) || a.modified - b.modified || a.path.length - b.path.length ||
    byCodeUnit(a.path, b.path);
}

/** One name for each file: removing a second name would free nothing. */
function withoutHardLinks(group: Candidate[], skipped: Skipped): FileEntry[] {
  if (!group.some(({ sharedAs }) => sharedAs)) return group;
  const seen = new Set<string>();
  return group.sort(keeperFirst).filter(({ path, sharedAs }) => {
    if (sharedAs && seen.has(sharedAs)) skip(skipped, "hard links, which take no space", path);
    else return seen.add(sharedAs ?? "");
  });
}

/** Job: the sizes of the files in one slice. */
export function sizesSlice(
  { slice, minSize }: { slice: Slice; minSize: number },
  job: JobContext,
): Promise<Walked<Candidate[]>> {
  const found: Candidate[] = [];
  return walkSlice(slice, {
    found,
    file(fullPath, name, folder, skipped) {
      const info = Deno.lstatSync(fullPath);
      const { size, mtime, nlink, dev, ino } = info;
      const path = joinRelative(folder, name);
      if (isCloudStub(name) || isOnlineOnly(info)) return skip(skipped, ONLINE_ONLY, path);
      if (size === 0 || size < minSize) return;
      const candidate: Candidate = { path, size, modified: mtime?.getTime() ?? 0 };
      if (ino && (nlink ?? 1) > 1) candidate.sharedAs = `${dev}:${ino}`;
      found.push(candidate);
    },
    folder: (name) =>
      isToolFolder(name) || isBundle(name) ? "folders whose program needs every file" : undefined,
  }, job);
}

const sample = new Uint8Array(SAMPLE_BYTES);

function checksumOfStart(path: string): string {
  const file = new OpenFile(path, path);
  try {
    return `${crc32(file.fill(sample, 0))}`;
  } finally {
    file.close();
  }
}

/** Job: a hash for each file, of its start or of all of it. It is empty if the file is unreadable. */
export async function hashFiles(
  { start, paths, isWhole }: { start: CheckedPath; paths: string[]; isWhole: boolean },
  job: JobContext,
): Promise<{ hashes: string[]; skipped: Skipped }> {
  const hashes: string[] = [];
  const skipped: Skipped = new Map();
  const prefix = `${absolute(start)}/`;
  for (const [index, path] of paths.entries()) {
    try {
      if (index % 64 === 0) await job.checkpoint();
      const work = { checkpoint: () => job.checkpoint(() => `Comparing ${path}`) };
      hashes.push(isWhole ? await hashOf(prefix + path, work) : checksumOfStart(prefix + path));
    } catch (error) {
      if (error instanceof Interrupted) break;
      skipUnreadable(skipped, path, error);
      hashes.push("");
    }
  }
  return { hashes, skipped };
}
