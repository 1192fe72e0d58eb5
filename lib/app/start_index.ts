import { ifPossible } from "../base/errors.ts";
import { isGranted } from "../base/permissions.ts";
import { isUsable } from "../cache/mod.ts";
import { tryLstat } from "../fs/stat.ts";
import { inMemory, onDisk } from "../index/database/place.ts";
import type { TextIndex } from "../index/text_index.ts";
import { inProcess } from "../jobs/runner.ts";
import { WorkerPool } from "../jobs/worker_pool.ts";
import { onlyFolders } from "../sandbox/scope.ts";
import { runJob } from "./jobs.ts";
import { canStartWorkers, findProgramToRead, WORKER_SCRIPT } from "./start_runner.ts";

/**
 * Where this launch keeps the index, and runs its jobs. On disk it has a Worker that may touch the
 * cache folder and no user's file. In memory it stays on this thread, since an idle Worker ends.
 */
export function startIndex(cacheFolder?: string): TextIndex {
  const folder = isUsable(cacheFolder) && ifPossible(() => writableRealPath(cacheFolder));
  if (!folder || !isGranted({ name: "write", path: folder })) {
    return { place: inMemory(), runner: inProcess(runJob), isKept: true };
  }
  const permissions = (): Deno.PermissionOptions =>
    onlyFolders([folder, ...findProgramToRead()], [folder]);
  const runner = canStartWorkers()
    ? new WorkerPool(WORKER_SCRIPT, permissions, { isSerial: true })
    : inProcess(runJob);
  return { place: onDisk(folder), runner, isKept: true };
}

export function isIndexIn(cacheFolder?: string): boolean {
  return isUsable(cacheFolder) && tryLstat(onDisk(cacheFolder).path) !== undefined;
}

/** Throws if nothing can be written there. Deno's SQLite follows no link, hence the real path. */
function writableRealPath(folder: string): string {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  Deno.removeSync(Deno.makeTempFileSync({ dir: folder }));
  return Deno.realPathSync(folder);
}
