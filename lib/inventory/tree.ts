import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { type FileEntry, ORDERS, type Sort } from "../walk/file_entry.ts";
import { listFolder, skipUnreadable } from "../walk/listing.ts";
import type { Coverage } from "../walk/scan.ts";
import type { Skipped } from "../walk/skipped.ts";

export interface TreeEntry extends FileEntry {
  kind: "folder" | "file" | "link";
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
}

/** Job: a page of a folder's entries down to a depth, each subfolder followed by what it holds. */
export async function listTree(query: TreeQuery, job: JobContext): Promise<Tree> {
  const { start, depth, sort, offset, limit } = query;
  const hidden = new Hidden(job.scope);
  const skipped: Skipped = new Map();
  const tree: Tree = { files: 0, folders: 0, links: 0, page: [], skipped, isPartial: false };

  function measure(entry: TreeEntry): void {
    try {
      const { size, mtime } = Deno.lstatSync(absolute(below(start, entry.path)));
      entry.size = entry.kind === "file" ? size : 0;
      entry.modified = Number(mtime);
    } catch (error) {
      skipUnreadable(skipped, entry.path, error);
    }
  }

  async function list(folder: string, levels: number): Promise<void> {
    const { files, folders, links } = listFolder(below(start, folder), folder, hidden, skipped);
    const entry = (kind: TreeEntry["kind"]) => (name: string): TreeEntry => {
      return { kind, path: joinRelative(folder, name), size: 0, modified: 0 };
    };
    const subfolders = folders.map(entry("folder"));
    const others = [...files.map(entry("file")), ...links.map(entry("link"))];
    // In order of name, only the entries that are shown need measuring.
    for (const each of sort === "name" ? [] : [...subfolders, ...others]) {
      if (await mustStop()) return;
      measure(each);
    }
    const ordered = sort === "name"
      ? [...subfolders.sort(ORDERS.name), ...others.sort(ORDERS.name)]
      : [...others, ...subfolders].sort(ORDERS[sort]);
    for (const each of ordered) {
      const position = tree.files + tree.folders + tree.links;
      tree[`${each.kind}s`]++;
      if (position >= offset && position < offset + limit) {
        if (sort === "name") measure(each);
        tree.page.push(each);
      }
      if (each.kind !== "folder" || levels === 1) continue;
      if (await mustStop()) return;
      await list(each.path, levels - 1);
    }
  }

  async function mustStop(): Promise<boolean> {
    await job.yieldToCalls(() => `Listed ${tree.files} files`);
    return tree.isPartial = job.interruption !== undefined;
  }

  await list("", depth);
  return tree;
}

/** Job: the files that are directly in some folders. */
export function filesIn(folders: CheckedPath[], job: JobContext): CheckedPath[] {
  const hidden = new Hidden(job.scope);
  return folders.flatMap((folder) =>
    listFolder(folder, "", hidden, new Map()).files.map((name) => below(folder, name))
  );
}
