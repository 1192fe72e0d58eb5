/** What is on the disk now: the walk that every answer from the index begins with. */
import { findDate } from "../content/file_date.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { GitIgnores } from "../walk/gitignore.ts";
import { isCloudStub, isOnlineOnly, isToolFolder, ONLINE_ONLY } from "../walk/kinds.ts";
import { type Coverage, walkInParallel } from "../walk/parallel.ts";
import { ROUTINE, skip } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import { type SeenFile, seenFile, splitIntoShares } from "./seen_file.ts";

/** The files under a folder, apart from those that a search passes over too. */
export async function listFiles(
  jobs: JobGroup<{ listFilesSlice: typeof listFilesSlice }>,
  start: CheckedPath,
  withDates = false,
): Promise<Coverage & { seen: SeenFile[] }> {
  const slices: SeenFile[][] = [];
  const run = (slice: Slice): Promise<Walked<SeenFile[]>> =>
    jobs.run("listFilesSlice", { ...slice, withDates });
  const coverage = await walkInParallel(jobs, { start }, run, (found) => slices.push(found));
  return { ...coverage, seen: slices.flat() };
}

/** Job: one slice of {@link listFiles}. */
export function listFilesSlice(
  slice: Slice & { withDates?: boolean },
  job: JobContext,
): Promise<Walked<SeenFile[]>> {
  const found: SeenFile[] = [];
  return walkSlice(slice, {
    found,
    gitIgnores: new GitIgnores(slice.start.root),
    folder: (name) => isToolFolder(name) ? ROUTINE.generated : undefined,
    file(fullPath, name, folder, skipped) {
      const path = joinRelative(folder, name);
      const info = Deno.lstatSync(fullPath);
      if (isCloudStub(name) || isOnlineOnly(info)) return skip(skipped, ONLINE_ONLY, path);
      const file = seenFile(path, info);
      if (!slice.withDates) return void found.push(...splitIntoShares(file));
      return findDate(fullPath, name, info).then(({ time }) => {
        found.push(...splitIntoShares({ ...file, date: time }));
      });
    },
  }, job);
}
