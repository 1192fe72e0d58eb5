/** A walk in short slices, so that Workers can share a tree of any shape. */
import { UserError } from "../base/errors.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { GitIgnores, IgnoreChain } from "./gitignore.ts";
import { type Listing, skipUnreadable } from "./listing.ts";
import { ROUTINE, skip, type Skipped } from "./skipped.ts";
import { listVisible, type Visit, walk } from "./walker.ts";

const FILES_PER_VISIT = 512;
const FILES_BETWEEN_CLOCK_READINGS = 16;

/** A folder still to be listed, or some of its files still to be visited. */
export interface SliceVisit extends Visit {
  files?: string[];
  ignores?: IgnoreChain;
}

/** The part of a walk that one job does. */
export interface Slice {
  start: CheckedPath;
  visits: SliceVisit[];
  milliseconds: number;
}

/** What a slice found, and what it leaves for the next ones. */
export interface Walked<Found> {
  found: Found;
  files: number;
  skipped: Skipped;
  /** The links that it met, which are among the skipped. */
  linkPaths: string[];
  pending: SliceVisit[];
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

/** Walks until the slice's time is up. Nothing unreadable stops it. */
export function walkSlice<Found>(
  slice: Slice,
  visitor: Visitor<Found>,
  job: JobContext,
): Promise<Walked<Found>> {
  return new SliceWalk(slice, visitor, new Hidden(job.scope)).run();
}

class SliceWalk<Found> {
  #walked: Walked<Found>;
  #end: number;

  constructor(private slice: Slice, private visitor: Visitor<Found>, private hidden: Hidden) {
    this.#walked = {
      found: visitor.found,
      files: 0,
      skipped: new Map(),
      linkPaths: [],
      pending: slice.visits,
    };
    this.#end = performance.now() + slice.milliseconds;
  }

  async run(): Promise<Walked<Found>> {
    for (const { visit, listing } of walk(this.#walked.pending, (visit) => this.#list(visit))) {
      const visited = await this.#visitFiles(visit.folder, listing.files);
      this.#walked.files += visited;
      this.#postpone(visit, listing.files.slice(visited));
      if (visited < listing.files.length || performance.now() > this.#end) break;
    }
    return this.#walked;
  }

  /** What is to be visited in a folder. The rest is noted as skipped. */
  #list(visit: SliceVisit): Listing {
    if (visit.files) return { files: visit.files, folders: [], links: [] };
    const { skipped } = this.#walked;
    const { files, folders, links } = listVisible(this.slice.start, visit, this.hidden, skipped);
    const passes = (name: string, reason?: string): boolean => {
      if (reason) skip(skipped, reason, joinRelative(visit.folder, name));
      return !reason;
    };
    for (const name of links) {
      passes(name, ROUTINE.link);
      this.#walked.linkPaths.push(joinRelative(visit.folder, name));
    }
    const ignored = this.#gitRules(visit, (name) => files.includes(name) || folders.includes(name));
    return {
      files: ignored ? files.filter((name) => passes(name, ignored(name))) : files,
      folders: folders.filter((name) => {
        const reason = this.visitor.folder?.(name, visit.folder) ?? ignored?.(`${name}/`);
        return passes(`${name}/`, reason);
      }),
      links: [],
    };
  }

  /** Says why a name in this folder is ignored, if any `.gitignore` is in force there. */
  #gitRules(
    visit: SliceVisit,
    has: (name: string) => boolean,
  ): ((name: string) => string | undefined) | undefined {
    const git = this.visitor.gitIgnores;
    if (!git) return undefined;
    const folder = below(this.slice.start, visit.folder);
    const inherited = visit.depth === 0 ? git.above(folder) : visit.ignores;
    const chain = git.within(folder, inherited, has);
    visit.ignores = chain;
    if (!chain) return undefined;
    return (name) => {
      return git.ignores(chain, joinRelative(folder.relative, name)) ? ROUTINE.ignored : undefined;
    };
  }

  /** Gives the number of files that there was time for. */
  async #visitFiles(folder: string, names: string[]): Promise<number> {
    const { skipped } = this.#walked;
    const prefix = `${absolute(below(this.slice.start, folder))}/`;
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      let visiting: void | Promise<void> = undefined;
      try {
        visiting = this.visitor.file(prefix + name, name, folder, skipped);
        if (visiting) await visiting;
      } catch (error) {
        if (error instanceof UserError) throw error;
        if (error instanceof Interrupted) return index;
        skipUnreadable(skipped, joinRelative(folder, name), error);
      }
      const mayBeLate = visiting || (index + 1) % FILES_BETWEEN_CLOCK_READINGS === 0;
      if (mayBeLate && performance.now() > this.#end) return index + 1;
    }
    return names.length;
  }

  /** Leaves files for later slices, in at least two lots so that they can be shared. */
  #postpone({ folder, depth }: Visit, files: string[]): void {
    const size = Math.min(FILES_PER_VISIT, Math.ceil(files.length / 2));
    for (let from = 0; from < files.length; from += size) {
      this.#walked.pending.push({ folder, depth, files: files.slice(from, from + size) });
    }
  }
}
