/** Turns many groups of identical files into one finding, where a whole folder is a copy. */
import { createHash } from "node:crypto";
import { hashFile } from "../changes/disk/hash.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import {
  absolute,
  below,
  type CheckedPath,
  isPlainRelative,
  joinRelative,
  nameOf,
  parentOf,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { byCodeUnit } from "../text/fold.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { LINKS_CUT_SHORT } from "../walk/links.ts";
import { skip, type Skipped } from "../walk/skipped.ts";
import { walkVisible } from "../walk/walker.ts";
import { Findings } from "./findings.ts";
import type { Copy } from "./keepers.ts";
import type { findNeeds } from "./needs.ts";

/** A folder of one file is better reported as that file. */
const MIN_FILES = 2;

export type FolderJobs = {
  summarizeFolders: typeof summarizeFolders;
  findUnpacked: typeof findUnpacked;
  findNeeds: typeof findNeeds;
};

/** A folder, as far as the files in it that have a twin tell. */
interface Outline extends FileEntry {
  files: number;
  /** Files and folders. It is greater than that of any folder inside. */
  entries: number;
  /** Each entry's name and what it holds. */
  lines: string[];
}

export interface Compared {
  start: CheckedPath;
  minSize: number;
  fileGroups: FileEntry[][];
  zips: FileEntry[];
  preferred?: string;
  /** All the links below `start`, if the walk has met them. */
  knownLinks?: string[];
}

/**
 * The findings, each with its keeper first. Larger folders come before what is inside them, so if
 * copies are removed in this order, each one's keeper is whole when it goes.
 */
export async function withCopiedFolders(
  jobs: JobGroup<FolderJobs>,
  { start, minSize, fileGroups, zips, preferred, knownLinks }: Compared,
  skipped: Skipped,
): Promise<Findings> {
  const { outlines, alike } = outlineFolders(fileGroups);

  async function addFolders(candidates: Outline[]): Promise<void> {
    const folders = candidates.filter((folder) => findings.isLeft(folder));
    if (folders.length < 2) return;
    const paths = folders.map(({ path }) => below(start, path));
    const summaries = await jobs.run("summarizeFolders", { paths, minSize });
    const whole = folders.flatMap(({ path, modified, files: compared }, index) => {
      const summary = summaries[index];
      if (summary?.compared !== compared) return [];
      return [{ path, modified, size: summary.size, files: summary.files, hash: summary.hash }];
    });
    for (const same of Map.groupBy(whole, ({ hash }) => hash).values()) findings.addIdentical(same);
  }

  const unpacked: [Copy, Copy][] = [];
  await jobs.each(zips, async (zip) => {
    const found = await jobs.run("findUnpacked", below(start, zip.path));
    if (!found) return;
    const path = joinRelative(foldersAbove(zip.path).at(-1) ?? "", found.name);
    unpacked.push([{ path, size: found.size, files: found.files, modified: zip.modified }, zip]);
  });
  const paths = [...fileGroups, ...alike, ...unpacked].flat().map(({ path }) => path);
  const { needs, isCutShort } = paths.length > 0
    ? await jobs.run("findNeeds", { start, paths, knownLinks })
    : { needs: new Map(), isCutShort: false };
  if (isCutShort) skip(skipped, LINKS_CUT_SHORT);
  const findings = new Findings(needs, preferred);
  const turns = [
    ...unpacked.map((pair) => ({
      path: pair[1].path,
      rank: (outlines.get(pair[0].path)?.entries ?? 0) + 0.5,
      take: () => findings.addUnpacked(...pair),
    })),
    ...alike.map((folders) => ({
      path: folders[0]!.path,
      rank: folders[0]!.entries,
      take: () => addFolders(folders),
    })),
  ];
  for (const { take } of turns.sort((a, b) => b.rank - a.rank || byCodeUnit(a.path, b.path))) {
    if (!jobs.interruption) await take();
  }
  findings.freeCopiedSets(fileGroups);
  for (const group of fileGroups) findings.addIdentical(group);
  return findings;
}

/** `alike` are the sets of folders that have the same twins under the same names. */
function outlineFolders(
  groups: FileEntry[][],
): { outlines: Map<string, Outline>; alike: Outline[][] } {
  const outlines = new Map<string, Outline>();
  function addToParent(child: FileEntry, holds: string, files: number, entries: number): void {
    const slash = child.path.lastIndexOf("/");
    if (slash < 0) return;
    const parent = outlines.get(child.path.slice(0, slash))!;
    parent.lines.push(`${child.path.slice(slash + 1)}\0${holds}`);
    parent.files += files;
    parent.entries += entries;
    parent.modified = Math.min(parent.modified, child.modified);
  }

  for (const [number, group] of groups.entries()) {
    for (const file of group) {
      for (const path of foldersAbove(file.path).filter((path) => !outlines.has(path))) {
        outlines.set(path, { path, size: 0, modified: Infinity, files: 0, entries: 0, lines: [] });
      }
      addToParent(file, `${number}`, 1, 1);
    }
  }
  // Backwards, each folder comes after those inside it.
  const innerFirst = [...outlines.values()].sort((a, b) => byCodeUnit(b.path, a.path));
  const byContent = Map.groupBy(innerFirst, (folder) => {
    const holds = createHash("sha256").update(folder.lines.sort().join("/")).digest("base64");
    addToParent(folder, holds, folder.files, folder.entries + 1);
    return holds;
  });
  const alike = [...byContent.values()].filter(([first, other]) => {
    return other && first!.files >= MIN_FILES;
  });
  return { outlines, alike };
}

/** Outermost first. */
function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

interface FolderSummary {
  /** Of every name and size, and of the content of the files too small to have been compared. */
  hash: string;
  /** How many files are large enough to have been compared. */
  compared: number;
  files: number;
  size: number;
}

/** Job: what is in each folder. Nothing for one in which anything cannot be seen. */
export async function summarizeFolders(
  { paths, minSize }: { paths: CheckedPath[]; minSize: number },
  job: JobContext,
): Promise<(FolderSummary | undefined)[]> {
  const summaries: (FolderSummary | undefined)[] = [];
  for (const path of paths) {
    summaries.push(await summarize(path, minSize, job).catch(() => undefined));
  }
  return summaries;
}

async function summarize(
  top: CheckedPath,
  minSize: number,
  job: JobContext,
): Promise<FolderSummary | undefined> {
  const skipped: Skipped = new Map();
  const hash = createHash("sha256");
  const totals = { compared: 0, files: 0, size: 0 };
  for (const { visit, listing } of walkVisible(top, new Hidden(job.scope), skipped)) {
    await job.checkpoint();
    if (skipped.size + listing.links.length > 0) return undefined;
    listing.folders.sort();
    hash.update(`\0/${visit.folder}`);
    for (const name of listing.files.sort()) {
      const path = absolute(below(top, joinRelative(visit.folder, name)));
      const info = Deno.lstatSync(path);
      if (isOnlineOnly(info)) return undefined;
      hash.update(`\0${name}\0${info.size}`);
      if (info.size >= Math.max(1, minSize)) totals.compared++;
      else if (info.size > 0) hash.update(await hashFile(path, job));
      totals.files++;
      totals.size += info.size;
    }
  }
  return { ...totals, hash: hash.digest("base64") };
}

/** Job: the folder beside a ZIP that holds all of its files. A damaged ZIP has none. */
export async function findUnpacked(
  zip: CheckedPath,
  job: JobContext,
): Promise<{ name: string; files: number; size: number } | undefined> {
  const { areUnpackedIn, filesOfZip, findTopFolder } = await import("../changes/disk/unpacked.ts");
  const files = await filesOfZip(zip).catch(() => []);
  const stem = nameOf(zip).slice(0, -".zip".length);
  for (
    const name of new Set([stem, stem.replace(/ ?\(\d+\)$/, ""), findTopFolder(files) ?? stem])
  ) {
    if (!isPlainRelative(name)) continue;
    if (!await areUnpackedIn(files, below(parentOf(zip), name), job).catch(() => false)) continue;
    return { name, files: files.length, size: files.reduce((sum, { size }) => sum + size, 0) };
  }
}
