import { Top } from "../base/top.ts";
import { findDate } from "../content/file_date.ts";
import type { JobContext } from "../jobs/context.ts";
import type { JobGroup } from "../jobs/group.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import { byCodeUnit } from "../text/fold.ts";
import { type FileEntry, ORDERS, type Sort } from "../walk/file_entry.ts";
import { type Filter, meetsBounds, meetsDates, nameFilter, needsDate } from "../walk/filter.ts";
import { type Area, type Coverage, walkInParallel } from "../walk/parallel.ts";
import { type Slice, type Walked, walkSlice } from "../walk/slice.ts";

const FOLDERS_SHOWN = 10;

export interface FindQuery {
  filter: Filter;
  sort: Sort;
  /** How many of the first files to keep. */
  keep: number;
}

export interface Finds {
  count: number;
  size: number;
  first: FileEntry[];
  /** Folders with the name that was asked for, when nothing but a name was. */
  folderCount: number;
  folders: string[];
}

/** Every file under a folder that meets a filter: their number and size, and the first ones. */
export async function findFiles(
  jobs: JobGroup<{ findSlice: typeof findSlice }>,
  area: Area,
  query: FindQuery,
): Promise<Finds & Coverage> {
  const totals = { count: 0, size: 0, folderCount: 0 };
  const first = new Top(query.keep, ORDERS[query.sort]);
  const folders = new Top(FOLDERS_SHOWN, byCodeUnit);
  const run = (slice: Slice): Promise<Walked<Finds>> => jobs.run("findSlice", { slice, query });
  const coverage = await walkInParallel(jobs, area, run, (found) => {
    totals.count += found.count;
    totals.size += found.size;
    totals.folderCount += found.folderCount;
    first.addAll(found.first);
    folders.addAll(found.folders);
  });
  return { ...coverage, ...totals, first: first.items, folders: folders.items };
}

/** Job: one slice of {@link findFiles}. */
export async function findSlice(
  { slice, query: { filter, sort, keep } }: { slice: Slice; query: FindQuery },
  job: JobContext,
): Promise<Walked<Finds>> {
  const fitsPath = nameFilter(filter);
  const above = slice.start.relative;
  const fitsName = (name: string, folder: string): boolean =>
    fitsPath(name, above && folder ? `${above}/${folder}` : above || folder);
  const { name: wantedName, ...others } = filter;
  const wantsFolders = wantedName && Object.values(others).every((value) => value === undefined);
  const first = new Top(keep, ORDERS[sort]);
  const found: Finds = { count: 0, size: 0, first: [], folderCount: 0, folders: [] };
  function add(file: FileEntry): void {
    found.count++;
    found.size += file.size;
    first.add(file);
  }
  const walked = await walkSlice(slice, {
    found,
    file(path, name, folder) {
      if (!fitsName(name, folder)) return;
      const info = Deno.lstatSync(path);
      const modified = info.mtime?.getTime() ?? 0;
      if (!meetsBounds(filter, info.size, modified)) return;
      const file = { path: joinRelative(folder, name), size: info.size, modified };
      if (!needsDate(filter)) return add(file);
      return findDate(path, name, info).then(({ time, source }) => {
        if (meetsDates(filter, time)) add({ ...file, date: time, dateSource: source });
      });
    },
    folder(name, folder) {
      if (!wantsFolders || !fitsName(name, folder)) return undefined;
      found.folderCount = found.folders.push(joinRelative(folder, name));
    },
  }, job);
  found.first = first.items;
  return walked;
}
