/** Finds files with identical content: by size, then by a checksum of their start, then by SHA-256 of all of it. */
import { crc32 } from "node:zlib";
import { count } from "../base/words.ts";
import { hashFile } from "../changes/disk/hash.ts";
import { OpenFile } from "../fs/open_file.ts";
import { batches } from "../jobs/batches.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { absolute, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { isCloudStub, isOnlineOnly, ONLINE_ONLY, reasonToKeepAllFiles } from "../walk/kinds.ts";
import { skipUnreadable } from "../walk/listing.ts";
import { type Area, type Coverage, walkInParallel } from "../walk/parallel.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import { type FolderJobs, withCopiedFolders } from "./copied_folders.ts";
import { byWaste, type Copy, type KeeperOrder, keeperOrder } from "./keepers.ts";

const SAMPLE_BYTES = 4096;
const BATCH_FILES = 500;
const BATCH_BYTES = 32_000_000;

interface Candidate extends FileEntry {
  /** Device and inode, for a file that has more than one name. */
  sharedAs?: string;
}

export interface Duplicates extends Coverage {
  /** In an order in which they can be removed. In each group, the copy to keep comes first. */
  groups: Copy[][];
  /** The copies that are in no group because something needs them. */
  needed: Skipped;
}

export interface DuplicatesQuery extends Area {
  minSize: number;
  /** The subfolder whose copies are kept, from `start`. */
  preferred?: string;
}

/** The groups of identical files and folders under a folder. */
export async function findDuplicates(
  jobs: JobGroup<{ sizesSlice: typeof sizesSlice; hashFiles: typeof hashFiles } & FolderJobs>,
  { start, picked, minSize, preferred }: DuplicatesQuery,
): Promise<Duplicates> {
  const bySize = new Map<number, Candidate[]>();
  const links: string[][] = [];
  async function run(slice: Slice): Promise<Walked<Candidate[]>> {
    const walked = await jobs.run("sizesSlice", { slice, minSize });
    links.push(walked.linkPaths);
    return walked;
  }
  const coverage = await walkInParallel(jobs, { start, picked }, run, (candidates) => {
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

  const order = keeperOrder(preferred);
  const sameSize = [...bySize.values()].map((group) => {
    return withoutHardLinks(group, order, coverage.skipped);
  });
  const sampled = await refine(sameSize.filter((group) => group.length > 1), false);
  const identical = await refine(sampled.sort(byWaste), true);
  const fileGroups = identical.map((group) => group.sort(order)).sort(byWaste);
  // What a ZIP was unpacked to may be outside a glob's matches.
  const zips = picked ? [] : sameSize.flat().filter(({ path }) => /.\.zip$/i.test(path));
  const knownLinks = picked || coverage.isPartial ? undefined : links.flat();
  const compared = { start, minSize, fileGroups, zips, preferred, knownLinks };
  const { groups, needed } = await withCopiedFolders(jobs, compared, coverage.skipped);
  coverage.isPartial ||= jobs.interruption !== undefined;
  return { ...coverage, groups, needed };
}

/** One name for each file: removing a second name would free nothing. */
export function withoutHardLinks(
  group: Candidate[],
  order: KeeperOrder,
  skipped: Skipped,
): FileEntry[] {
  if (!group.some(({ sharedAs }) => sharedAs)) return group;
  const seen = new Set<string>();
  return group.sort(order).filter(({ path, sharedAs }) => {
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
    folder: reasonToKeepAllFiles,
  }, job);
}

const sample = new Uint8Array(SAMPLE_BYTES);

function checksumOfStart(path: string): string {
  using file = new OpenFile(path, path);
  return `${crc32(file.fill(sample, 0))}`;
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
      hashes.push(isWhole ? await hashFile(prefix + path, work) : checksumOfStart(prefix + path));
    } catch (error) {
      if (error instanceof Interrupted) break;
      skipUnreadable(skipped, path, error);
      hashes.push("");
    }
  }
  return { hashes, skipped };
}
