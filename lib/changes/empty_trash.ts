/** The one place where a user's file is deleted for good. No tool leads here. */
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { listAll } from "../walk/listing.ts";
import { type Visit, walk } from "../walk/walker.ts";
import { Guard } from "./guard.ts";
import { statePath, withLocks } from "./state.ts";

export interface TrashContents {
  /** The trash's own folders, one or two for each operation. */
  batches: string[];
  /** By the paths that they were taken from. */
  files: FileEntry[];
}

/** Job: what is in an allowed folder's trash. */
export function listTrash(root: string, job: JobContext): TrashContents {
  const trash = statePath(root, "trash");
  const isThere = tryLstat(new Guard(job.scope).systemPath(trash))?.isDirectory;
  const batches = isThere ? Object.values(listAll(absolute(trash))).flat() : [];
  return { batches, files: isThere ? filesIn(trash) : [] };
}

/** Job: deletes the batches that the user was shown, and none that has arrived since. */
export function emptyTrash(
  { root, batches }: { root: string; batches: string[] },
  job: JobContext,
): Promise<void> {
  return withLocks([root], job, async () => {
    const guard = new Guard(job.scope);
    for (const name of batches) {
      await Deno.remove(guard.systemPath(statePath(root, `trash/${name}`)), { recursive: true });
    }
  });
}

function filesIn(trash: CheckedPath): FileEntry[] {
  const files: FileEntry[] = [];
  // No limit on depth: the trash adds levels of its own to what it was given.
  const list = ({ folder }: Visit) => listAll(absolute(below(trash, folder)));
  for (const { visit, listing } of walk([{ folder: "", depth: 0 }], list)) {
    const [_batch, ...folders] = visit.folder.split("/");
    for (const name of [...listing.files, ...listing.links, ...listing.others]) {
      const info = tryLstat(absolute(below(trash, joinRelative(visit.folder, name))));
      const path = [...folders, name].join("/");
      files.push({ path, size: info?.size ?? 0, modified: Number(info?.mtime) });
    }
  }
  return files;
}
