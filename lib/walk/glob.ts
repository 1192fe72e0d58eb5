import type { JobContext } from "../jobs/context.ts";
import { type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { globTest } from "../text/glob.ts";
import type { Listing } from "./listing.ts";
import { skip, type Skipped } from "./skipped.ts";
import { walkVisible } from "./walker.ts";

/**
 * What is below a folder and whose path from there fits a glob. `reasonToStayOut` is asked of each
 * subfolder that the glob does not spell out.
 */
export async function entriesFitting(
  folder: CheckedPath,
  glob: string,
  job: JobContext,
  reasonToStayOut: (name: string) => string | undefined = () => undefined,
): Promise<Listing & { skipped: Skipped }> {
  const test = globTest(glob, { mayNegate: false });
  const parts = glob.split("/");
  const depth = glob.includes("**") ? Infinity : parts.length - 1;
  const found: Listing = { files: [], folders: [], links: [] };
  const skipped: Skipped = new Map();
  for (const { visit, listing } of walkVisible(folder, new Hidden(job.scope), skipped)) {
    for (const kind of ["files", "folders", "links"] as const) {
      for (const name of listing[kind]) {
        const path = joinRelative(visit.folder, name);
        if (path === glob || test(path)) found[kind].push(path);
      }
    }
    listing.folders = visit.depth >= depth ? [] : listing.folders.filter((name) => {
      const reason = parts.includes(name) ? undefined : reasonToStayOut(name);
      if (reason) skip(skipped, reason, `${joinRelative(visit.folder, name)}/`);
      return !reason;
    });
    await job.checkpoint();
  }
  return { ...found, skipped };
}
