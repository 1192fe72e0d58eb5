import type { Match } from "../content/matches.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  locationFrom,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { type FileEntry, ORDERS, type Sort } from "../walk/file_entry.ts";
import { listFolder, skipUnreadable } from "../walk/listing.ts";
import type { Coverage } from "../walk/parallel.ts";
import { type Step, walkVisible } from "../walk/walker.ts";

export interface TreeEntry extends FileEntry {
  kind: "folder" | "file" | "link";
  /** Of a file inside another. */
  isLocked?: boolean;
  isSizeUnknown?: boolean;
}

export interface TreeQuery {
  start: CheckedPath;
  depth: number;
  sort: Sort;
  offset: number;
  limit: number;
}

export interface Tree extends Coverage {
  folders: number;
  links: number;
  page: TreeEntry[];
  /** What else its heading must say. */
  note?: string;
}

/** Job: a page of a folder's entries down to a depth, each subfolder followed by what it holds. */
export async function listTree(query: TreeQuery, job: JobContext): Promise<Tree> {
  const { start, depth, sort, offset, limit } = query;
  const tree: Tree = {
    files: 0,
    folders: 0,
    links: 0,
    page: [],
    skipped: new Map(),
    isPartial: false,
  };

  function measure(entry: TreeEntry): void {
    try {
      const { size, mtime } = Deno.lstatSync(absolute(below(start, entry.path)));
      entry.size = entry.kind === "file" ? size : 0;
      entry.modified = Number(mtime);
    } catch (error) {
      skipUnreadable(tree.skipped, entry.path, error);
    }
  }

  function add(entry: TreeEntry): void {
    const position = tree.files + tree.folders + tree.links;
    tree[`${entry.kind}s`]++;
    if (position < offset || position >= offset + limit) return;
    if (sort === "name") measure(entry);
    tree.page.push(entry);
  }

  async function mustStop(): Promise<boolean> {
    await job.yieldToCalls(() => `Listed ${tree.files} files`);
    tree.isPartial = job.interruption !== undefined;
    return tree.isPartial;
  }

  // The entries that come after the folder being listed, the next one last.
  const waiting: TreeEntry[] = [];
  for (const step of walkVisible(start, new Hidden(job.scope), tree.skipped)) {
    const entries = listEntries(step);
    // In order of name, only the entries that are shown need measuring.
    for (const entry of sort === "name" ? [] : entries) {
      if (await mustStop()) return tree;
      measure(entry);
    }
    sortEntries(entries, sort);
    const isEntered = ({ kind, path }: TreeEntry): boolean =>
      kind === "folder" && path.split("/").length < depth;
    step.listing.folders = entries.filter(isEntered).map(({ path }) => path.split("/").at(-1)!);

    for (const entry of entries.reverse()) waiting.push(entry);
    while (waiting.length > 0) {
      const entry = waiting.pop()!;
      add(entry);
      if (!isEntered(entry)) continue;
      if (await mustStop()) return tree;
      break;
    }
  }
  return tree;
}

/** Job: a page of a glob's matches, by their paths from `start`. */
export function listMatches(
  { matches, start, sort, offset, limit }: TreeQuery & { matches: Match[] },
): Tree {
  const entries = matches.map(({ location, isFolder, member }): TreeEntry => {
    const path = locationFrom(location, start);
    const info = member ? undefined : tryLstat(absolute(location.file));
    const size = member?.size ?? info?.size;
    const modified = member?.modified ?? Number(info?.mtime ?? 0);
    if (isFolder) return { kind: "folder", path, size: 0, modified };
    return { kind: "file", path, size: size ?? 0, modified, isSizeUnknown: size === undefined };
  });
  const folders = matches.filter(({ isFolder }) => isFolder).length;
  const page = sortEntries(entries, sort).slice(offset, offset + limit);
  const files = matches.length - folders;
  return { files, folders, links: 0, page, skipped: new Map(), isPartial: false };
}

/** Sorts one folder's entries. By name, its subfolders come first. */
export function sortEntries(entries: TreeEntry[], sort: Sort): TreeEntry[] {
  const rank = ({ kind }: TreeEntry): number => sort === "name" && kind === "folder" ? 0 : 1;
  return entries.sort((a, b) => rank(a) - rank(b) || ORDERS[sort](a, b));
}

function listEntries({ visit, listing }: Step): TreeEntry[] {
  return (["folder", "file", "link"] as const).flatMap((kind) =>
    listing[`${kind}s`].map((name) => {
      return { kind, path: joinRelative(visit.folder, name), size: 0, modified: 0 };
    })
  );
}

/** Job: the files that are directly in some folders. */
export function filesIn(folders: CheckedPath[], job: JobContext): CheckedPath[] {
  const hidden = new Hidden(job.scope);
  return folders.flatMap((folder) =>
    listFolder(folder, "", hidden, new Map()).files.map((name) => below(folder, name))
  );
}
