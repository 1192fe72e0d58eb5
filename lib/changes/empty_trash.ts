/** The one place where a user's file is deleted for good. No tool leads here. */
import { DocumentReader } from "../content/document_reader.ts";
import { hashContents } from "../content/hashes.ts";
import { Input } from "../formats/input.ts";
import { withFile } from "../fs/open_file.ts";
import { tryLstat } from "../fs/stat.ts";
import type { Likeness } from "../index/database/deleted.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, below, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { listAll } from "../walk/listing.ts";
import { type Step, type Visit, walk } from "../walk/walker.ts";
import { Guard } from "./guard.ts";
import { statePath, withLocks } from "./state.ts";

export interface TrashContents {
  /** The trash's own folders, one or two for each operation. */
  batches: string[];
  /** By the paths that they were taken from. */
  files: FileEntry[];
}

/** What the cache and the index may know a deleted file by. */
export interface Deleted extends Likeness {
  hashes: string[];
}

/** Job: what is in an allowed folder's trash. */
export function listTrash(root: string, job: JobContext): TrashContents {
  const trash = statePath(root, "trash");
  const isThere = tryLstat(new Guard(job.scope).systemPath(trash))?.isDirectory;
  const batches = isThere ? Object.values(listAll(absolute(trash))).flat() : [];
  return { batches, files: isThere ? filesIn(trash) : [] };
}

/** Job: what the files of some batches are known by. It must be asked while they are still there. */
export async function identifyTrash(
  { root, batches }: { root: string; batches: string[] },
  job: JobContext,
): Promise<Deleted[]> {
  const trash = statePath(root, "trash");
  const reader = new DocumentReader(job.withoutCaching().cache, job, false);
  const files: Deleted[] = [];
  for (const { visit, listing } of walkTrash(trash)) {
    if (visit.depth === 0) {
      listing.folders = listing.folders.filter((name) => batches.includes(name));
    }
    for (const name of listing.files) {
      const path = absolute(below(trash, joinRelative(visit.folder, name)));
      const info = Deno.lstatSync(path);
      const hash = () => withFile(path, name, (file) => hashContents(reader, Input.of(file)));
      const hashes = isOnlineOnly(info) ? [] : await hash().catch(() => []);
      files.push({ name, inode: info.ino, size: info.size, hashes });
    }
  }
  return files;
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
  for (const { visit, listing } of walkTrash(trash)) {
    const [_batch, ...folders] = visit.folder.split("/");
    for (const name of [...listing.files, ...listing.links, ...listing.others]) {
      const info = tryLstat(absolute(below(trash, joinRelative(visit.folder, name))));
      const path = [...folders, name].join("/");
      files.push({ path, size: info?.size ?? 0, modified: Number(info?.mtime) });
    }
  }
  return files;
}

/** No limit on depth: the trash adds levels of its own to what it was given. */
function walkTrash(trash: CheckedPath): Generator<Step<Visit, ReturnType<typeof listAll>>> {
  return walk([{ folder: "", depth: 0 }], ({ folder }) => listAll(absolute(below(trash, folder))));
}
