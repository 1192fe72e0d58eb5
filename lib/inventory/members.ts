/** A container as a folder. */
import { UserError } from "../base/errors.ts";
import { locate, type Located, visibleMembers } from "../content/locate.ts";
import { describeAssumed } from "../content/members.ts";
import { detectFormat } from "../formats/registry.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import { folderPart, type Location } from "../sandbox/checked_path.ts";
import { ROUTINE, skip, type Skipped } from "../walk/skipped.ts";
import { sortEntries, type Tree, type TreeEntry, type TreeQuery } from "./tree.ts";

/** Job: like `listTree`, inside a file. `inner` is the location as the file itself spells it. */
export function listMembers(
  { location, depth, sort, offset, limit }: Omit<TreeQuery, "start"> & { location: Location },
  job: JobContext,
): Promise<Tree & { inner: string }> {
  return locate(location, job, async (at) => {
    const skipped: Skipped = new Map();
    const { entries, ...coverage } = await entriesIn(at, depth, skipped);
    const byFolder = Map.groupBy(entries, ({ path }) => folderPart(path));
    const under = (folder: string): TreeEntry[] =>
      sortEntries(byFolder.get(folder) ?? [], sort)
        .flatMap((entry) => entry.kind === "folder" ? [entry, ...under(entry.path)] : [entry]);
    const files = entries.filter(({ kind }) => kind === "file").length;
    const page = under("").slice(offset, offset + limit);
    const inner = [at.inner, at.folder].filter(Boolean).join("/");
    return { files, folders: entries.length - files, links: 0, page, skipped, ...coverage, inner };
  });
}

/** The files down to a depth, and the folders that their paths imply. */
async function entriesIn(
  at: Located,
  depth: number,
  skipped: Skipped,
): Promise<{ entries: TreeEntry[]; isPartial: boolean; note?: string }> {
  const format = await detectFormat(at.input);
  if (!format || format.kind === "picture") {
    throw new UserError("it is a file, not a folder. Give the folder that holds it");
  }
  const files: TreeEntry[] = [];
  const folders = new Map<string, TreeEntry>();
  let isPartial = false;
  let note: string | undefined;
  try {
    for await (const member of visibleMembers(at, format, () => skip(skipped, ROUTINE.hidden))) {
      const names = member.path.split("/").slice(
        at.folder === "" ? 0 : at.folder.split("/").length,
      );
      if (member.assumedEncoding) note = describeAssumed(member.assumedEncoding);
      const modified = member.modified || at.modified;
      const levels = Math.min(depth, member.isFolder ? names.length : names.length - 1);
      for (let level = 1; level <= levels; level++) {
        const path = names.slice(0, level).join("/");
        if (!folders.has(path)) folders.set(path, { kind: "folder", path, size: 0, modified });
      }
      if (member.isFolder || names.length > depth || names.length === 0) continue;
      const { size, isLocked } = member;
      files.push({
        kind: "file",
        path: names.join("/"),
        size: size ?? 0,
        modified,
        isLocked,
        isSizeUnknown: size === undefined,
      });
    }
  } catch (error) {
    isPartial = error instanceof Interrupted;
    const isCut = error instanceof DocumentProblem && files.length + folders.size > 0;
    if (isCut) skip(skipped, `the rest of it, which is ${error.reason}`);
    if (!isCut && !isPartial) throw error;
  }
  if (format.kind !== "archive" && files.length + folders.size + skipped.size === 0) {
    throw new UserError("it is a file, not a folder, and has no files inside it");
  }
  return { entries: [...folders.values(), ...files], isPartial, note };
}
