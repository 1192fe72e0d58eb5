/** A folder as a tree of sizes, cut down to its heaviest parts. */
import { Top } from "../base/top.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { absolute, type CheckedPath, joinRelative, nameOf } from "../sandbox/checked_path.ts";
import { type Category, categoryOf } from "../text/categories.ts";
import { type FileEntry, ORDERS } from "../walk/file_entry.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { scan } from "../walk/scan.ts";
import { describeSkipped } from "../walk/skipped.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";
import type { DiskMap, MapNode } from "./map_data.ts";

type Weight = Pick<MapNode, "size" | "files" | "split">;

interface Weighed {
  /** Each folder's own files. */
  folders: Map<string, Weight>;
  largest: FileEntry[];
}

/** The map of a folder, with at most `detail` files and as many folders. */
export async function diskMap(
  jobs: JobGroup<{ mapSlice: typeof mapSlice }>,
  start: CheckedPath,
  detail: number,
): Promise<DiskMap> {
  const top: MapNode = { name: nameOf(start), kind: "folder", ...nothing(), children: [] };
  const folders = new Map([["", top]]);
  const largest = new Top(detail, ORDERS.size);
  const run = (slice: Slice): Promise<Walked<Weighed>> => jobs.run("mapSlice", { slice, detail });
  const { isPartial, skipped } = await scan(jobs, start, run, (found) => {
    largest.addAll(found.largest);
    for (const [folder, weight] of found.folders) {
      for (let path = folder;; path = parent(path)) {
        if (!folders.has(path)) {
          folders.set(path, { name: last(path), kind: "folder", ...nothing(), children: [] });
        }
        add(folders.get(path)!, weight);
        if (path === "") break;
      }
    }
  });

  // A folder is at least as heavy as its subfolders, so the heaviest ones form a tree.
  const kept = new Map(
    [...folders].sort(([a, one], [b, other]) => other.size - one.size || a.length - b.length).slice(
      0,
      detail,
    ),
  );
  for (const [path, node] of kept) if (path !== "") kept.get(parent(path))!.children!.push(node);
  for (const { path, size } of largest.items) {
    kept.get(parent(path))?.children?.push({
      name: last(path),
      kind: "file",
      ...weightOf(last(path), size),
    });
  }
  for (const folder of kept.values()) addRest(folder);
  const notes = [
    isPartial ? "Time ran out, so this is only a part of the folder." : "",
    describeSkipped(skipped),
  ];
  return { path: absolute(start), top, notes: notes.filter(Boolean) };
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

const nothing = (): Weight => ({ size: 0, files: 0, split: {} });
const weightOf = (name: string, size: number): Weight => ({
  size,
  files: 1,
  split: { [categoryOf(name)]: size },
});
const parent = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const last = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
