import type { JobContext } from "../jobs/context.ts";
import { type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { globTest } from "../text/glob.ts";
import type { Listing } from "./listing.ts";
import { skip, type Skipped } from "./skipped.ts";
import { type Step, walkVisible } from "./walker.ts";

/**
 * What is below a folder and whose path from there fits a glob. `reasonToStayOut` is asked of each
 * subfolder that the glob does not spell out. `sift` may take names out of each folder's listing.
 */
export async function entriesFitting(
  folder: CheckedPath,
  glob: string,
  job: JobContext,
  reasonToStayOut: (name: string) => string | undefined = () => undefined,
  sift?: (step: Step, fits: (name: string) => boolean, skipped: Skipped) => void,
): Promise<Listing & { skipped: Skipped }> {
  const test = globTest(glob, { mayNegate: false });
  const parts = glob.split("/");
  const depth = glob.includes("**") ? Infinity : parts.length - 1;
  const found: Listing = { files: [], folders: [], links: [] };
  const skipped: Skipped = new Map();
  for (const { visit, listing } of walkVisible(folder, new Hidden(job.scope), skipped)) {
    const fits = (name: string): boolean => {
      const path = joinRelative(visit.folder, name);
      return path === glob || test(path);
    };
    sift?.({ visit, listing }, fits, skipped);
    for (const kind of ["files", "folders", "links"] as const) {
      for (const name of listing[kind].filter(fits)) {
        found[kind].push(joinRelative(visit.folder, name));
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
