/** The one place where a user's file is deleted for good. No tool leads here. */
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import type { FileEntry } from "../walk/file_entry.ts";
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
  const batches = isThere ? namesIn(trash) : [];
  return { batches, files: batches.flatMap((name) => filesAt(below(trash, name), "")) };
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

function filesAt(at: CheckedPath, path: string): FileEntry[] {
  const info = tryLstat(absolute(at));
  if (!info?.isDirectory) return [{ path, size: info?.size ?? 0, modified: Number(info?.mtime) }];
  return namesIn(at).flatMap((name) => filesAt(below(at, name), joinRelative(path, name)));
}

function namesIn(folder: CheckedPath): string[] {
  return Array.from(Deno.readDirSync(absolute(folder)), ({ name }) => name);
}
