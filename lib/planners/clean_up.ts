/** Plans that trash what a folder does not need: duplicates, and empty folders. */
import { reasonOf } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import { inspectItem } from "../changes/inspect.ts";
import type { Plan } from "../changes/plan.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import { below, type CheckedPath, nameOf, parentOf, pathId } from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import { isLitter } from "../text/file_names.ts";
import { listFolder, type Listing } from "../walk/listing.ts";
import { mergeSkipped, skip, type Skipped } from "../walk/skipped.ts";
import { IS_PROJECT, projectMark, reasonToKeepWhole } from "../walk/untouchable.ts";
import { listVisible, type Visit, walk } from "../walk/walker.ts";
import { describeLeftOut } from "./common.ts";
import { PlanBuilder } from "./plan_builder.ts";

export interface DuplicatesRequest {
  folder: CheckedPath;
  /** Paths from the folder. The first of each group stays, and the groups go in this order. */
  groups: string[][];
  wording: string;
}

/** Job: the plan that trashes all but the first of each group. */
export async function planDuplicates(
  { folder, groups, wording }: DuplicatesRequest,
  job: JobContext,
): Promise<Plan> {
  const title = `Trash the duplicates in ${quote(nameOf(folder))}`;
  const subject = `duplicates\0${pathId(folder)}\0${wording}`;
  const plan = new PlanBuilder({ title, subject, base: folder }, job.scope);
  for (const [keeper, ...copies] of groups) {
    for (const copy of copies) await add(plan, below(folder, copy), job, below(folder, keeper!));
  }
  const mark = groups.length > 0 &&
    projectMark(listFolder(folder, "", new Hidden(job.scope), new Map()));
  if (mark) plan.warn(`This looks like a code project (it has ${mark}), which may need each copy.`);
  return plan.build({ needsPreview: Boolean(mark) });
}

/** Job: the plan that trashes the folders that hold nothing but folders. */
export async function planEmptyFolders(top: CheckedPath, job: JobContext): Promise<Plan> {
  const title = `Trash the empty folders in ${quote(nameOf(top))}`;
  const plan = new PlanBuilder({ title, subject: `empty\0${pathId(top)}`, base: top }, job.scope);
  const hidden = new Hidden(job.scope);
  const skipped: Skipped = new Map();
  const inUse = new Set([top.relative]);

  function list(visit: Visit): Listing {
    const unseen: Skipped = new Map();
    const listing = listVisible(top, visit, hidden, unseen);
    mergeSkipped(skipped, unseen);
    const isProject = visit.depth > 0 && projectMark(listing) !== undefined;
    if (isProject) skip(skipped, IS_PROJECT, `${visit.folder}/`);
    const folders = isProject ? [] : listing.folders.filter((name) => !reasonToKeepWhole(name));
    const isInUse = unseen.size + listing.links.length > 0 ||
      folders.length < listing.folders.length || listing.files.some((name) => !isLitter(name));
    let folder = below(top, visit.folder);
    while (isInUse && !inUse.has(folder.relative)) {
      inUse.add(folder.relative);
      folder = parentOf(folder);
    }
    return { ...listing, folders: folders.sort() };
  }

  const visited: CheckedPath[] = [];
  for (const { visit } of walk([{ folder: "", depth: 0 }], list)) {
    await job.checkpoint(() => `Looked at ${count(visited.length, "folder")}`);
    visited.push(below(top, visit.folder));
  }
  for (const folder of visited) {
    const isOutermost = !inUse.has(folder.relative) && inUse.has(parentOf(folder).relative);
    if (isOutermost) await add(plan, folder, job);
  }
  if (skipped.size > 0) plan.warn(describeLeftOut(skipped, top));
  return plan.build();
}

/** The user did not name these one by one, so one that cannot go does not stop the rest. */
async function add(
  plan: PlanBuilder,
  path: CheckedPath,
  job: JobContext,
  keeper?: CheckedPath,
): Promise<void> {
  try {
    await job.checkpoint();
    plan.requireChangeable(path);
    plan.trash(await inspectItem(path, job), keeper);
  } catch (error) {
    const isLate = error instanceof Interrupted;
    plan.leave(path, isLate ? "time ran out. Preview again for the rest" : reasonOf(error));
  }
}
