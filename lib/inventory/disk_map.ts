/** A folder as a tree of sizes, cut down to its heaviest parts. */
import { Top } from "../base/top.ts";
import { count } from "../base/words.ts";
import { listTrash } from "../changes/empty_trash.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import {
  absolute,
  type CheckedPath,
  folderPart,
  joinRelative,
  nameOf,
} from "../sandbox/checked_path.ts";
import { type Category, categoryOf } from "../text/categories.ts";
import { type FileEntry, ORDERS } from "../walk/file_entry.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { type Area, walkInParallel } from "../walk/parallel.ts";
import { describeSkipped } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import type { DiskMap, MapNode } from "./map_data.ts";

type Weight = Pick<MapNode, "size" | "files" | "split">;

interface Weighed {
  /** Each folder's own files. */
  folders: Map<string, Weight>;
  largest: FileEntry[];
}

/** How many files and folders a map draws at most. */
export interface Detail {
  files: number;
  folders: number;
}

/** The most subfolders that a map lists without drawing them. */
const MAX_UNDRAWN = 20_000;

type Jobs = JobGroup<{ mapSlice: typeof mapSlice; trashedFrom: typeof trashedFrom }>;

export async function diskMap(jobs: Jobs, area: Area, detail: Detail): Promise<DiskMap> {
  const { start } = area;
  const time = Date.now();
  const top = folderNode(nameOf(start));
  const folders = new Map([["", top]]);
  const largest = new Top(detail.files, ORDERS.size);
  const run = (slice: Slice): Promise<Walked<Weighed>> =>
    jobs.run("mapSlice", { slice, detail: detail.files });
  const { isPartial, skipped } = await walkInParallel(jobs, area, run, (found) => {
    largest.addAll(found.largest);
    for (const [folder, weight] of found.folders) addUpwards(folders, folder, weight);
  });
  const unlisted = growTree(folders, largest.items, detail.folders);
  const notes = [
    isPartial ? "Time ran out, so this is only a part of the folder." : "",
    unlisted > 0 ? `The smallest ${count(unlisted, "folder is", "folders are")} not listed.` : "",
    describeSkipped(skipped),
  ];
  const trash = await jobs.run("trashedFrom", start);
  return { path: absolute(start), time, top, trash, notes: notes.filter(Boolean) };
}

function addUpwards(folders: Map<string, MapNode>, folder: string, weight: Weight): void {
  for (let path = folder;; path = folderPart(path)) {
    if (!folders.has(path)) folders.set(path, folderNode(last(path)));
    add(folders.get(path)!, weight);
    if (path === "") return;
  }
}

/** Hangs the heaviest folders and files on their parents. Gives how many folders it cannot list. */
function growTree(folders: Map<string, MapNode>, files: FileEntry[], drawn: number): number {
  // A folder is at least as heavy as its subfolders, so the heaviest ones form a tree.
  const bySize = [...folders]
    .sort(([a, one], [b, other]) => other.size - one.size || a.length - b.length);
  const kept = new Map(bySize.slice(0, drawn));
  for (const [path, node] of kept) {
    if (path !== "") kept.get(folderPart(path))!.children!.push(node);
  }
  for (const { path, size } of files) {
    const name = last(path);
    kept.get(folderPart(path))?.children?.push({ name, kind: "file", ...weightOf(name, size) });
  }
  for (const folder of kept.values()) addRest(folder);
  const undrawn = bySize.slice(drawn).filter(([path]) => folderPart(path) === "");
  kept.get("")!.undrawn = undrawn.slice(0, MAX_UNDRAWN).map(([, node]) => node);
  return Math.max(0, undrawn.length - MAX_UNDRAWN);
}

/** Job: the weight of what was trashed from a folder, if anything was. */
export function trashedFrom({ root, relative }: CheckedPath, job: JobContext): MapNode | undefined {
  const prefix = relative === "" ? "" : `${relative}/`;
  const files = listTrash(root, job).files.filter(({ path }) => path.startsWith(prefix));
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size === 0) return undefined;
  return { name: "Trash", kind: "trash", size, files: files.length, split: {} };
}

/** Job: one slice of {@link diskMap}. */
export async function mapSlice(
  { slice, detail }: { slice: Slice; detail: number },
  job: JobContext,
): Promise<Walked<Weighed>> {
  const largest = new Top(detail, ORDERS.size);
  const found: Weighed = { folders: new Map(), largest: [] };
  const walked = await walkSlice(slice, {
    found,
    // An empty folder is listed too.
    folder(name, folder) {
      const path = joinRelative(folder, name);
      if (!found.folders.has(path)) found.folders.set(path, nothing());
      return undefined;
    },
    file(path, name, folder) {
      const info = Deno.lstatSync(path);
      const size = isOnlineOnly(info) ? 0 : info.size;
      if (!found.folders.has(folder)) found.folders.set(folder, nothing());
      add(found.folders.get(folder)!, weightOf(name, size));
      largest.add({ path: joinRelative(folder, name), size, modified: 0 });
    },
  }, job);
  found.largest = largest.items;
  return walked;
}

function addRest(folder: MapNode): void {
  const rest = nothing();
  add(rest, folder);
  for (const child of folder.children!) add(rest, child, -1);
  folder.children!.sort((a, b) => b.size - a.size);
  if (rest.files > 0) folder.children!.push({ name: "", kind: "rest", ...rest });
}

function add(to: Weight, { size, files, split }: Weight, sign = 1): void {
  to.size += sign * size;
  to.files += sign * files;
  for (const category of Object.keys(split) as Category[]) {
    to.split[category] = (to.split[category] ?? 0) + sign * split[category]!;
  }
}

const folderNode = (name: string): MapNode => ({
  name,
  kind: "folder",
  ...nothing(),
  children: [],
});
const nothing = (): Weight => ({ size: 0, files: 0, split: {} });
const weightOf = (name: string, size: number): Weight => ({
  size,
  files: 1,
  split: { [categoryOf(name)]: size },
});
const last = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
