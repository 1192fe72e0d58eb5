import { UserError } from "../../base/errors.ts";
import type { JobContext } from "../../jobs/context.ts";
import type { CheckedPath } from "../../sandbox/checked_path.ts";
import type { Disk } from "../disk/disk.ts";
import type { Item } from "../plan.ts";

export const KEEPER_GONE = "the copy to keep is no longer there, so this may be the last one";
const KEEPER_DIFFERS = "the copy to keep is no longer identical to it";

/** Throws unless all that a duplicate holds is, at this moment, in the copy that stays. */
export async function requireKeeper(
  { from, isFolder }: Item,
  keeper: CheckedPath,
  disk: Disk,
  job: JobContext,
): Promise<void> {
  const info = disk.info(keeper);
  if (!info || info.isSymlink) throw new UserError(KEEPER_GONE);
  const isSame = info.isDirectory && !isFolder
    ? await isUnpacked(from, keeper, job)
    : await disk.hash(from) === await disk.hash(keeper);
  if (!isSame) throw new UserError(KEEPER_DIFFERS);
}

async function isUnpacked(
  zip: CheckedPath,
  folder: CheckedPath,
  job: JobContext,
): Promise<boolean> {
  const { areUnpackedIn, filesOfZip } = await import("../disk/unpacked.ts");
  return await areUnpackedIn(await filesOfZip(zip), folder, job);
}
