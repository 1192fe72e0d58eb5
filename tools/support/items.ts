import type { Context } from "../../lib/app/tool.ts";
import {
  describeLeftOut,
  expandGlob,
  keepOutermost,
  requireOnDisk,
} from "../../lib/content/expand.ts";
import type { Match, Matches } from "../../lib/content/matches.ts";
import type { CheckedPath } from "../../lib/sandbox/checked_path.ts";
import { unwrap } from "../../lib/sandbox/spelling.ts";
import { skip } from "../../lib/walk/skipped.ts";

export interface Items {
  paths: CheckedPath[];
  isGlob: boolean;
  leftOut: string;
}

/** What is to be moved, copied or trashed. A glob takes files, or folders if it ends in a slash. */
export async function findItems(
  typed: string,
  verb: "move" | "copy" | "trash",
  context: Context,
): Promise<Items> {
  const wantsFolders = /[\\/]$/.test(unwrap(typed));
  // To trash folders such as node_modules by a pattern is to mean what is in projects.
  const trash = wantsFolders ? "bundles" : "projects";
  const sparing = ({ move: "needed files", copy: "bundles", trash } as const)[verb];
  const keep = wantsFolders ? ({ matches }: Matches) => keepOutermost(matches) : keepFiles;
  const found = await expandGlob(typed, { verb, sparing, keep }, context);
  const paths = found?.matches.map(requireOnDisk) ??
    [await context.paths.existing(typed, verb === "copy" ? "file or folder" : "entry", verb)];
  return { paths, isGlob: found !== undefined, leftOut: describeLeftOut(found) };
}

function keepFiles({ matches, skipped }: Matches): Match[] {
  for (const { location } of matches.filter(({ isFolder }) => isFolder)) {
    const reason = "folders, which only a pattern that ends in a slash takes";
    skip(skipped, reason, `${location.file.relative}/`);
  }
  return matches.filter(({ isFolder }) => !isFolder);
}
