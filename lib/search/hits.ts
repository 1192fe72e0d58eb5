import { pathsTo } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import type { Line } from "./excerpts.ts";

/** A file with matching lines. */
export interface Hit {
  /** Of the file on disk, relative to the start of the search. */
  file: string;
  /** Of the member of that file which matches; empty for the file itself. */
  inner: string;
  count: number;
  /** Its first matches, if they were collected while counting. */
  lines?: Line[];
}

/** How many matches there were, and the hits that hold the first ones. */
export interface HitSummary {
  matches: number;
  files: number;
  first: Hit[];
}

export function pathOf({ file, inner }: Pick<Hit, "file" | "inner">): string {
  return inner === "" ? file : `${file}/${inner}`;
}

const PRUNE_AFTER = 200;

/** Counts all hits, and keeps only those that hold the first `needed` matches in order of path. */
export class FirstHits {
  #all: HitSummary = { matches: 0, files: 0, first: [] };
  #pruneAt = PRUNE_AFTER;

  constructor(private needed: number) {}

  add(hit: Hit): void {
    if (hit.count > 0) this.merge({ matches: hit.count, files: 1, first: [hit] });
  }

  merge({ matches, files, first }: HitSummary): void {
    this.#all.matches += matches;
    this.#all.files += files;
    for (const hit of first) this.#all.first.push(hit);
    if (this.#all.first.length < this.#pruneAt) return;
    this.#pruneAt = this.summary().first.length * 2 + PRUNE_AFTER;
  }

  summary(): HitSummary {
    const sorted = this.#all.first.sort((a, b) => byCodeUnit(pathOf(a), pathOf(b)));
    let kept = 0;
    for (let matches = 0; kept < sorted.length && matches < this.needed; kept++) {
      matches += sorted[kept]!.count;
    }
    sorted.length = kept;
    return this.#all;
  }
}

/** The file's path, and those on the way to a member, its own included. */
export function listPrefixes(file: string, inner: string): string[] {
  return [file, ...pathsTo(inner).map((inner) => pathOf({ file, inner }))];
}
