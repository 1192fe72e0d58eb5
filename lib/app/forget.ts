/** Takes what is known of files that were deleted for good, here or by another program, out of the index and the cache. */
import type { Cache } from "../cache/mod.ts";
import type { Deleted } from "../changes/empty_trash.ts";
import { findOrphans } from "../content/provenance.ts";
import { stampOf, tryLstat } from "../fs/stat.ts";
import { isIndexUnusable } from "../index/database/database.ts";
import type { Row } from "../index/database/deleted.ts";
import { removeIndex } from "../index/database/place.ts";
import { haveSameStamp } from "../index/seen_file.ts";
import type { TextIndex } from "../index/text_index.ts";
import { sketchOwner } from "../inventory/similar/sketch.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { Scope } from "../sandbox/scope.ts";
import type { Jobs } from "./jobs.ts";

/** The text of a file that has a copy elsewhere stays, if the index knows that copy. */
export async function forgetDeleted(
  files: Deleted[],
  jobs: Jobs,
  cache: Cache,
  scope: Scope,
  index?: TextIndex,
): Promise<void> {
  const orphans = await findOrphans(cache, new Hidden(scope));
  const hashes = [...files.flatMap(({ hashes }) => hashes), ...orphans];
  const lost = index ? await forgetInIndex(files, hashes, jobs, index) : hashes;
  await cache.purge(new Set([...lost, ...files.map(({ size }) => sketchOwner(size))]));
}

async function forgetInIndex(
  files: Deleted[],
  hashes: string[],
  jobs: Jobs,
  { place, runner }: TextIndex,
): Promise<string[]> {
  try {
    const alike = await jobs.on(runner).run("findRowsLike", { place, files });
    return await jobs.on(runner).run("forgetRows", { place, rows: alike.filter(isStale), hashes });
  } catch (error) {
    if (!isIndexUnusable(error)) throw error;
    // On a full disk it cannot be changed, but it can be deleted.
    if (place.kind === "disk") removeIndex(place.path);
    return hashes;
  }
}

function isStale({ path, identity }: Row): boolean {
  const info = tryLstat(path);
  return !info || !haveSameStamp(identity, stampOf(info));
}
