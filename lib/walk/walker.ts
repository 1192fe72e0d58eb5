/** The one walker. It goes depth first, a folder at a time, and never follows a link. */
import { UserError } from "../base/errors.ts";
import { below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import type { Hidden } from "../sandbox/hidden.ts";
import { listAll, listFolder, type Listing } from "./listing.ts";
import { skip, type Skipped } from "./skipped.ts";

export const MAX_DEPTH = 200;

/** A folder for a walk to list. Its subfolders' visits inherit any other fields. */
export interface Visit {
  /** Relative to the start of the walk, with `/` between names. */
  folder: string;
  depth: number;
}

export interface Step<V extends Visit = Visit, L extends Listing = Listing> {
  visit: V;
  /** The walk goes on into `listing.folders`, in order. Change it to prune or to sort. */
  listing: L;
}

/** Lists the `pending` folders and all below them. Stopped early, it leaves the rest there. */
export function* walk<V extends Visit, L extends Listing>(
  pending: V[],
  list: (visit: V) => L,
): Generator<Step<V, L>> {
  while (pending.length > 0) {
    const visit = pending.pop()!;
    const listing = list(visit);
    try {
      yield { visit, listing };
    } finally {
      for (const name of listing.folders.toReversed()) {
        const folder = joinRelative(visit.folder, name);
        pending.push({ ...visit, folder, depth: visit.depth + 1 });
      }
    }
  }
}

/** Walks what tools may see. Whatever is hidden, unreadable or too deep is noted in `skipped`. */
export function walkVisible(start: CheckedPath, hidden: Hidden, skipped: Skipped): Generator<Step> {
  return walk([{ folder: "", depth: 0 }], (visit) => listVisible(start, visit, hidden, skipped));
}

/** One folder of such a walk. */
export function listVisible(
  start: CheckedPath,
  { folder, depth }: Visit,
  hidden: Hidden,
  skipped: Skipped,
): Listing {
  if (depth <= MAX_DEPTH) return listFolder(below(start, folder), folder, hidden, skipped);
  skip(skipped, `more than ${MAX_DEPTH} folders deep`, `${folder}/`);
  return { files: [], folders: [], links: [] };
}

/** Walks everything below an absolute path, for work that may miss nothing: any trouble throws. */
export function walkAll(top: string): Generator<Step<Visit, Listing & { others: string[] }>> {
  return walk([{ folder: "", depth: 0 }], ({ folder, depth }) => {
    if (depth > MAX_DEPTH) throw new UserError(`it is more than ${MAX_DEPTH} folders deep`);
    return listAll(folder === "" ? top : `${top}/${folder}`);
  });
}
