/** The layout of `.fileclerk`, and the lock that lets one change at a time into a folder. */
import { dirname } from "node:path";
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { below, type CheckedPath, rootPath } from "../sandbox/checked_path.ts";
import { STATE_FOLDER } from "../sandbox/hidden.ts";
import { Guard } from "./guard.ts";

const LOCK_RETRY_MS = 20;

/** A path inside an allowed folder's own state. */
export function statePath(root: string, relative: string): CheckedPath {
  return below(rootPath(root), `${STATE_FOLDER}/${relative}`);
}

/** Where an operation keeps what it took from a path. */
export function trashPath(operation: string, { root, relative }: CheckedPath): CheckedPath {
  return statePath(root, `trash/${operation}/${relative}`);
}

/** Where an operation prepares something new, and where undoing it puts that thing back. */
export function stagingPath(operation: string, path: CheckedPath): CheckedPath {
  return trashPath(`${operation}.new`, path);
}

/** Whether a path is in the trash, and if `operation` is given, in that operation's part of it. */
export function isInTrash({ relative }: CheckedPath, operation?: string): boolean {
  const folders = operation ? [`${operation}/`, `${operation}.new/`] : [""];
  return folders.some((folder) => relative.startsWith(`${STATE_FOLDER}/trash/${folder}`));
}

/** Runs `change` while no other call or server can change these folders. */
export async function withLocks<T>(
  roots: Iterable<string>,
  job: JobContext,
  change: () => Promise<T>,
): Promise<T> {
  const files: Deno.FsFile[] = [];
  try {
    // In one order for everyone, so that two holders cannot wait for each other.
    for (const root of [...new Set(roots)].sort()) {
      const file = openLock(root, new Guard(job.scope));
      files.push(file);
      while (!file.tryLockSync(true)) {
        if (job.interruption) {
          throw new UserError(`Another change to ${quote(root)} is still running. Try again.`);
        }
        await new Promise((resolve) => setTimeout(resolve, LOCK_RETRY_MS));
      }
    }
    return await change();
  } finally {
    for (const file of files) file.close();
  }
}

function openLock(root: string, guard: Guard): Deno.FsFile {
  try {
    const lock = guard.systemPath(statePath(root, "lock"));
    // One level only: an unplugged drive's folder must not be made anew.
    if (!tryLstat(dirname(lock))) makeState(dirname(lock));
    if (tryLstat(lock)?.isFile === false) throw new UserError("its lock is not a regular file");
    return Deno.openSync(lock, { create: true, write: true });
  } catch (error) {
    throw new UserError(
      `Nothing was changed, because ${STATE_FOLDER} cannot be written in ${quote(root)}: ${
        reasonOf(error)
      }.`,
    );
  }
}

function makeState(folder: string): void {
  try {
    // Private, since the trash may hold files from private subfolders.
    Deno.mkdirSync(folder, { mode: 0o700 });
    Deno.writeTextFileSync(`${folder}/.gitignore`, "*\n", { createNew: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}
