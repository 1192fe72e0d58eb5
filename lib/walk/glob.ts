import type { JobContext } from "../jobs/context.ts";
import { type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { globTest, type PathTest } from "../text/glob.ts";
import { isCloudStub, isToolFolder, ONLINE_ONLY, reasonToKeepAllFiles } from "./kinds.ts";
import type { Listing } from "./listing.ts";
import { ROUTINE, skip, type Skipped } from "./skipped.ts";
import { Sparer } from "./sparing.ts";
import { walkVisible } from "./walker.ts";

/** What a glob passes over unless it spells it out. Each passes over more than the one before. */
export type Sparing = "nothing" | "tool folders" | "bundles" | "projects" | "needed files";

/** A name that is typed exactly fits too, whatever signs it has. */
export function wholePathTest(glob: string): PathTest {
  const test = globTest(glob, { mayNegate: false });
  return (path) => path === glob || test(path);
}

/** What is below a folder and whose path from there fits a glob. */
export async function listFitting(
  folder: CheckedPath,
  glob: string,
  sparing: Sparing,
  job: JobContext,
): Promise<Listing & { skipped: Skipped }> {
  const test = wholePathTest(glob);
  const parts = glob.split("/");
  const depth = glob.includes("**") ? Infinity : parts.length - 1;
  const sparer = sparing === "projects" || sparing === "needed files"
    ? new Sparer(glob, sparing === "needed files")
    : undefined;
  const found: Listing = { files: [], folders: [], links: [] };
  const skipped: Skipped = new Map();

  function reasonToStayOut(name: string): string | undefined {
    if (sparing === "nothing" || parts.includes(name)) return undefined;
    if (sparing === "tool folders") return isToolFolder(name) ? ROUTINE.generated : undefined;
    return reasonToKeepAllFiles(name) ?? sparer?.reasonToStayOut(name);
  }

  for (const { visit, listing } of walkVisible(folder, new Hidden(job.scope), skipped)) {
    const pathTo = (name: string): string => joinRelative(visit.folder, name);
    const fits = (name: string): boolean => test(pathTo(name));
    for (const stub of listing.files.filter(isCloudStub)) {
      const name = stub.slice(1, -".icloud".length);
      if (fits(name) && !fits(stub)) skip(skipped, ONLINE_ONLY, pathTo(name));
    }
    sparer?.sift({ visit, listing }, fits, skipped);
    for (const kind of ["files", "folders", "links"] as const) {
      for (const name of listing[kind].filter(fits)) found[kind].push(pathTo(name));
    }
    listing.folders = visit.depth >= depth ? [] : listing.folders.filter((name) => {
      const reason = reasonToStayOut(name);
      if (reason) skip(skipped, reason, `${pathTo(name)}/`);
      return !reason;
    });
    await job.checkpoint();
  }
  return { ...found, skipped };
}
