import { UserError } from "../base/errors.ts";
import { count } from "../base/words.ts";
import type { JobContext } from "../jobs/context.ts";
import { below, type CheckedPath } from "../sandbox/checked_path.ts";
import { entriesFitting } from "../walk/glob.ts";
import { reasonToKeepAllFiles } from "../walk/kinds.ts";
import { ROUTINE, skip } from "../walk/skipped.ts";
import { describeLeftOut, MAX_PLANNED } from "./common.ts";
import { Sparer } from "./sparing.ts";

export interface Matches {
  paths: CheckedPath[];
  /** What the glob might have been expected to take, and did not. Empty if there is nothing. */
  leftOut: string;
}

/** Job: the files that a glob stands for, or the folders if it ends in a slash. */
export async function expandGlob(
  { start, glob, verb }: { start: CheckedPath; glob: string; verb?: string },
  job: JobContext,
): Promise<Matches> {
  const wantsFolders = glob.endsWith("/");
  const pattern = glob.replace(/\/+$/, "");
  // To trash `**/node_modules/` is to mean what is in projects.
  const spares = verb === "move" || (verb === "trash" && !wantsFolders);
  const sparer = spares ? new Sparer(start, pattern, verb === "move") : undefined;
  const { files, folders, links, skipped } = await entriesFitting(
    start,
    pattern,
    job,
    (name) => reasonToKeepAllFiles(name) ?? sparer?.reasonToStayOut(name),
    (...step) => sparer?.sift(...step),
  );
  const fitting = wantsFolders ? outermost(folders) : files;
  const names = sparer ? sparer.withoutLinked(fitting, skipped) : fitting;
  if (names.length > MAX_PLANNED) {
    throw new UserError(`it fits ${count(names.length, "item")}, and a plan takes ${MAX_PLANNED}`);
  }
  for (const link of links) skip(skipped, ROUTINE.link, link);
  for (const folder of wantsFolders ? [] : folders) {
    skip(skipped, "folders, which only a pattern that ends in a slash takes", `${folder}/`);
  }
  return {
    paths: names.sort().map((name) => below(start, name)),
    leftOut: describeLeftOut(skipped, start, "The pattern leaves out"),
  };
}

function outermost(folders: string[]): string[] {
  const all = new Set(folders);
  return folders.filter((folder) => {
    return !folder.matchAll(/\//g).some(({ index }) => all.has(folder.slice(0, index)));
  });
}
