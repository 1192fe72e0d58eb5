/** Plans the sorting of a folder's files into subfolders. */
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import { fileItem, inspectItem } from "../changes/inspect.ts";
import type { Item, Plan } from "../changes/plan.ts";
import type { WaitingAt } from "../content/recognition_queue.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import {
  absolute,
  ancestorsOf,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  pathId,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { Scope } from "../sandbox/scope.ts";
import type { Language } from "../text/categories.ts";
import { byCodeUnit, nameKey } from "../text/fold.ts";
import { isBundle } from "../walk/kinds.ts";
import type { Listing } from "../walk/listing.ts";
import { describeSkipped, type Skipped } from "../walk/skipped.ts";
import { MAX_DEPTH, walkVisible } from "../walk/walker.ts";
import { explained } from "./common.ts";
import { companionsIn } from "./companions.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";
import { type Rule, Sorter } from "./rules.ts";
import { holdsProgram } from "./running_program.ts";
import { filesToLeave, projectMark, reasonToKeepWhole } from "./untouchable.ts";

const MAX_ORGANIZED = 250_000;

export interface OrganizeRequest {
  folder: CheckedPath;
  rules: Rule[];
  language: Language;
  recursive: boolean;
  /** The request as it was worded, which unlike an age in `rules` does not change with the clock. */
  wording: string;
}

/** Companions, or a file alone, and the folders that they are bound for. */
interface Group {
  items: Item[];
  stem?: string;
  folders: string[];
}

const IS_THE_PROGRAM =
  "FileClerk itself runs from it, and moving it would break the client's configuration";

export interface Organized {
  plan: Plan;
  /** What the rules need recognised. The plan leaves those files where they are. */
  waiting: WaitingAt[];
}

/** Job: the plan that organises a folder. */
export function planOrganize(request: OrganizeRequest, job: JobContext): Promise<Organized> {
  return explained("organise", request.folder, () => {
    const folder = new Drives().storedSpelling(request.folder);
    refuseUnsortable(folder, job.scope);
    return new Organizer({ ...request, folder }, job).plan();
  });
}

function refuseUnsortable(folder: CheckedPath, scope: Scope): void {
  const objection = new Guard(scope).objectionInside(folder);
  if (objection) throw new UserError(objection);
  const bundle = [...ancestorsOf(folder), folder].map(nameOf).find(isBundle);
  if (!bundle) return;
  throw new UserError(`${quote(bundle)} is an application or a library, which sorting would break`);
}

class Organizer {
  #plan: PlanBuilder;
  #groups: Group[] = [];
  #covered: CheckedPath[] = [];
  #needsPreview = false;
  #sorter: Sorter;

  constructor(private request: OrganizeRequest, private job: JobContext) {
    const { folder: base, rules, language, wording } = request;
    const title = `Organise ${quote(nameOf(base))}`;
    const subject = `${pathId(base)}\0${wording}`;
    this.#plan = new PlanBuilder({ title, subject, base }, job.scope);
    this.#sorter = new Sorter(rules, language, job);
  }

  async plan(): Promise<Organized> {
    const { base } = this.#plan;
    const skipped: Skipped = new Map();
    for (const { visit, listing } of walkVisible(base, new Hidden(this.job.scope), skipped)) {
      const folder = below(base, visit.folder);
      const reason = this.#reasonToPassOver(listing, visit.depth);
      if (reason) this.#plan.leave(folder, reason);
      listing.folders = reason ? [] : await this.#sortFolder(folder, listing);
    }
    await this.#placeGroups();
    if (skipped.size > 0) this.#plan.warn(describeSkipped(skipped, "Left out"));
    const plan = this.#plan.build({ covered: this.#covered, needsPreview: this.#needsPreview });
    return { plan, waiting: this.#sorter.waiting };
  }

  /** A project below the folder is left whole. The folder itself is sorted, after a warning. */
  #reasonToPassOver(listing: Listing, depth: number): string | undefined {
    if (depth > MAX_DEPTH) return `more than ${MAX_DEPTH} folders deep`;
    const mark = projectMark(listing);
    if (!mark) return undefined;
    if (depth > 0) return "a code project, which is one sealed item";
    this.#plan.warn(
      `This looks like a code project (it has ${mark}). Sorting its files will probably break it.`,
    );
    this.#needsPreview = true;
  }

  /** Decides on each file of a folder, and gives the subfolders to go into. */
  async #sortFolder(folder: CheckedPath, listing: Listing): Promise<string[]> {
    const { files, folders, links } = listing;
    if (this.#groups.length + files.length > MAX_ORGANIZED) {
      throw new UserError(
        `it has over ${MAX_ORGANIZED} files, the limit for one plan. Take a part at a time`,
      );
    }
    this.#covered.push(folder);
    const sets = companionsIn(listing);
    const accompanied = new Set(sets.flatMap(({ names }) => names));
    const alone = files.filter((name) => !accompanied.has(name));
    const all = [...sets, ...alone.map((name) => ({ names: [name], stem: undefined }))];
    all.sort((a, b) => byCodeUnit(a.names[0]!, b.names[0]!));

    const mustStay = filesToLeave(files);
    for (const { names, stem } of all) {
      const reason = names.map((name) => mustStay.get(name)).find(Boolean) ??
        await this.#addGroup(names.map((name) => below(folder, name)), stem);
      if (!reason) continue;
      for (const name of names) this.#plan.leave(below(folder, name), mustStay.get(name) ?? reason);
    }
    for (const name of links) this.#plan.leave(below(folder, name), "a link");
    return this.#chooseSubfolders(folder, folders.filter((name) => !accompanied.has(name)));
  }

  #chooseSubfolders(folder: CheckedPath, names: string[]): string[] {
    const chosen: string[] = [];
    for (const name of names.sort()) {
      const reason = reasonToKeepWhole(name) ??
        (this.request.recursive ? undefined : "a subfolder");
      if (reason) this.#plan.leave(below(folder, name), reason);
      else chosen.push(name);
    }
    return chosen;
  }

  /** Finds where some companions go, or says why they stay. */
  async #addGroup(paths: CheckedPath[], stem?: string): Promise<string | undefined> {
    if (paths.some((path) => holdsProgram(path, this.job.scope))) return IS_THE_PROGRAM;
    try {
      await this.job.checkpoint(() => `Sorted ${this.#groups.length} files`);
      const lead = paths[0]!;
      const info = Deno.lstatSync(absolute(lead));
      const folders = await this.#sorter.foldersFor(lead, info);
      const home = [this.#plan.base.relative, ...folders].filter(Boolean).join("/");
      if (nameKey(home) === nameKey(parentOf(lead).relative)) return "already in its place";
      const items = [fileItem(lead, info)];
      for (const path of paths.slice(1)) items.push(await inspectItem(path, this.job));
      this.#groups.push({ items, stem, folders });
    } catch (error) {
      if (!(error instanceof Interrupted)) return reasonOf(error);
      return "not looked at, as time ran out. Preview again for the rest";
    }
  }

  async #placeGroups(): Promise<void> {
    const plan = this.#plan;
    const needed = new Set(this.#groups.flatMap(({ folders }) => folders).map(nameKey));
    // A file called Images makes way for the folder.
    for (const { from } of this.#groups.flatMap(({ items }) => items)) {
      if (needed.has(nameKey(nameOf(from)))) plan.vacate(from);
    }
    for (const { items, stem, folders } of this.#groups) {
      await this.job.yieldToCalls();
      const placements = items.map((item) => ({ item, name: nameOf(item.from) }));
      try {
        plan.place("move", placements, [plan.base, folders], stem);
      } catch (error) {
        for (const { from } of items) plan.leave(from, reasonOf(error));
      }
    }
  }
}
