/** The one walker. It works in short slices, so that lanes can share a tree of any shape. */
import { UserError } from "../base/errors.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { GitIgnores, IgnoreChain } from "./gitignore.ts";
import { listFolder, skipUnreadable } from "./listing.ts";
import { ROUTINE, skip, type Skipped } from "./skipped.ts";

export const MAX_DEPTH = 200;
const FILES_PER_VISIT = 512;

/** A folder still to be listed, or some of its files still to be visited. */
export interface Visit {
  /** Relative to the start of the walk. */
  folder: string;
  depth: number;
  files?: string[];
  ignores?: IgnoreChain;
}

/** The part of a walk that one job does. */
export interface Slice {
  start: CheckedPath;
  visits: Visit[];
  milliseconds: number;
}

/** What a slice found, and what it leaves for the next ones. */
export interface Walked<Found> {
  found: Found;
  files: number;
  skipped: Skipped;
  pending: Visit[];
}

/** What a walk does with the things that it meets. `folder` is relative to the walk's start. */
export interface Visitor<Found> {
  found: Found;
  /** Visits the file at the absolute `path`. If this throws, the file is noted as unreadable. */
  file(path: string, name: string, folder: string, skipped: Skipped): void | Promise<void>;
  /** Returns a reason if the subfolder is not to be entered. */
  folder?(name: string, folder: string): string | undefined;
  gitIgnores?: GitIgnores;
}

/** Walks until the slice's time is up. It never follows a link, and nothing unreadable stops it. */
export async function walk<Found>(
  { start, visits: pending, milliseconds }: Slice,
  visitor: Visitor<Found>,
  job: JobContext,
): Promise<Walked<Found>> {
  const end = performance.now() + milliseconds;
  const hidden = new Hidden(job.scope);
  const walked: Walked<Found> = { found: visitor.found, files: 0, skipped: new Map(), pending };
  const { skipped } = walked;

  /** Queues a folder's subfolders and gives its files. */
  function open({ folder, depth, ignores: outer }: Visit, path: CheckedPath): string[] {
    const { files, folders, links } = listFolder(path, folder, hidden, skipped);
    for (const name of links) skip(skipped, ROUTINE.link, joinRelative(folder, name));
    const git = visitor.gitIgnores;
    const has = (name: string): boolean => files.includes(name) || folders.includes(name);
    const ignores = git?.within(path, depth === 0 ? git.above(start) : outer, has);
    const ignored = (name: string): string | undefined =>
      ignores && git?.ignores(ignores, joinRelative(path.relative, name))
        ? ROUTINE.ignored
        : undefined;
    const passes = (name: string, reason?: string): boolean => {
      if (reason) skip(skipped, reason, joinRelative(folder, name));
      return !reason;
    };
    for (const name of folders) {
      const reason = visitor.folder?.(name, folder) ?? ignored(`${name}/`) ??
        (depth >= MAX_DEPTH ? `more than ${MAX_DEPTH} folders deep` : undefined);
      if (!passes(`${name}/`, reason)) continue;
      pending.push({ folder: joinRelative(folder, name), depth: depth + 1, ignores });
    }
    return ignores ? files.filter((name) => passes(name, ignored(name))) : files;
  }

  function postpone({ folder, depth }: Visit, files: string[]): void {
    const size = Math.min(FILES_PER_VISIT, Math.ceil(files.length / 2));
    for (let from = 0; from < files.length; from += size) {
      pending.push({ folder, depth, files: files.slice(from, from + size) });
    }
  }

  do {
    const visit = pending.pop()!;
    const path = below(start, visit.folder);
    const files = visit.files ?? open(visit, path);
    const prefix = `${absolute(path)}/`;
    for (let index = 0; index < files.length; index++) {
      const name = files[index]!;
      let isSlow = false;
      try {
        const visiting = visitor.file(prefix + name, name, visit.folder, skipped);
        if (visiting) isSlow = true, await visiting;
      } catch (error) {
        if (error instanceof UserError) throw error;
        if (error instanceof Interrupted) return postpone(visit, files.slice(index)), walked;
        skipUnreadable(skipped, joinRelative(visit.folder, name), error);
      }
      walked.files++;
      if ((isSlow || index % 16 === 15) && performance.now() > end) {
        postpone(visit, files.slice(index + 1));
        return walked;
      }
    }
  } while (pending.length > 0 && performance.now() < end);
  return walked;
}
