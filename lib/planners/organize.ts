/** Plans the sorting of a folder's files into subfolders. */
import { reasonOf, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import type { Item, Plan } from "../changes/plan.ts";
import { fileItem, inspectItem } from "../changes/survey.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import {
  absolute,
  ancestorsOf,
  below,
  type CheckedPath,
  display,
  nameOf,
  pathId,
} from "../sandbox/checked_path.ts";
import { Hidden } from "../sandbox/hidden.ts";
import type { Language } from "../text/categories.ts";
import { byCodeUnit, nameKey } from "../text/fold.ts";
import { isBundle } from "../walk/kinds.ts";
import { listFolder, type Listing } from "../walk/listing.ts";
import { describeSkipped, type Skipped } from "../walk/skipped.ts";
import { MAX_DEPTH } from "../walk/walker.ts";
import { explained, requireChangeable } from "./common.ts";
import { companionsIn } from "./companions.ts";
import { Destinations } from "./destinations.ts";
import { type Rule, Sorter } from "./rules.ts";
import { filesToLeave, projectMark, sealedBecause } from "./untouchable.ts";

export const MAX_ORGANIZED = 250_000;

export interface OrganizeRequest {
  folder: CheckedPath;
  rules: Rule[];
  language: Language;
  recursive: boolean;
  /** The request as it was worded, which unlike an age in `rules` does not change with the clock. */
  wording: string;
}

/** Companions, or a file alone, and the folders that they are bound for. */
interface Party {
  items: Item[];
  stem?: string;
  folders: string[];
}

/** Job: the plan that organises a folder. */
export function planOrganize(request: OrganizeRequest, job: JobContext): Promise<Plan> {
  return explained("organise", request.folder, () => new Organizer(request, job).plan());
}

class Organizer {
  #plan: Plan;
  #parties: Party[] = [];
  #skipped: Skipped = new Map();
  #sorter: Sorter;
  #hidden: Hidden;
  #guard: Guard;

  constructor(private request: OrganizeRequest, private job: JobContext) {
    const { folder: base, rules, language, wording } = request;
    const subject = `${pathId(base)}\0${wording}`;
    this.#plan = {
      title: `Organise ${quote(nameOf(base))}`,
      subject,
      base,
      actions: [],
      stays: [],
      warnings: [],
    };
    this.#sorter = new Sorter(rules, language, job);
    this.#hidden = new Hidden(job.scope);
    this.#guard = new Guard(job.scope);
  }

  async plan(): Promise<Plan> {
    const { base, warnings } = this.#plan;
    const objection = this.#guard.objectionInside(base);
    if (objection) throw new UserError(objection);
    const bundle = [...ancestorsOf(base), base].map(nameOf).find(isBundle);
    if (bundle) {
      throw new UserError(
        `${quote(bundle)} is an application or a library, which sorting would break`,
      );
    }
    const listing = this.#list(base);
    const mark = projectMark(listing);
    if (mark) {
      warnings.push(
        `This looks like a code project (it has ${mark}). Sorting its files will probably break it.`,
      );
      this.#plan.needsPreview = true;
    }
    await this.#visit(base, listing, 0);
    await this.#place();
    if (this.#skipped.size > 0) warnings.push(describeSkipped(this.#skipped, "Left out"));
    return this.#plan;
  }

  #list(folder: CheckedPath): Listing {
    const shownAs = folder === this.#plan.base ? "" : display(folder, this.#plan.base);
    return listFolder(folder, shownAs, this.#hidden, this.#skipped);
  }

  async #visit(folder: CheckedPath, listing: Listing, depth: number): Promise<void> {
    const { files, folders, links } = listing;
    if (this.#parties.length + files.length > MAX_ORGANIZED) {
      throw new UserError(
        `it has over ${MAX_ORGANIZED} files, the limit for one plan. Take a part at a time`,
      );
    }
    (this.#plan.covered ??= []).push(folder);
    const stay = (name: string, reason: string): unknown =>
      this.#plan.stays.push({ path: below(folder, name), reason });
    const left = filesToLeave(files);
    const sets = companionsIn(listing);
    const accompanied = new Set(sets.flatMap(({ names }) => names));
    const alone = files.filter((name) => !accompanied.has(name)).map((name) => ({
      names: [name],
      stem: undefined,
    }));
    for (
      const { names, stem } of [...sets, ...alone].sort((a, b) =>
        byCodeUnit(a.names[0]!, b.names[0]!)
      )
    ) {
      const reason = names.map((name) => left.get(name)).find(Boolean) ??
        await this.#enlist(folder, names, stem);
      if (reason) { for (const name of names) stay(name, left.get(name) ?? reason); }
    }
    for (const name of links) stay(name, "a link");
    for (const name of folders.filter((name) => !accompanied.has(name)).sort()) {
      const reason = sealedBecause(name) ??
        (this.request.recursive
          ? await this.#enter(below(folder, name), depth + 1)
          : "a subfolder");
      if (reason) stay(name, reason);
    }
  }

  /** Goes into a subfolder, or says why not. */
  async #enter(folder: CheckedPath, depth: number): Promise<string | undefined> {
    if (depth > MAX_DEPTH) return `more than ${MAX_DEPTH} folders deep`;
    const listing = this.#list(folder);
    if (projectMark(listing)) return "a code project, which is one sealed item";
    await this.#visit(folder, listing, depth);
  }

  /** Finds where some companions go, or says why they stay. */
  async #enlist(folder: CheckedPath, names: string[], stem?: string): Promise<string | undefined> {
    try {
      await this.job.checkpoint(() => `Sorted ${this.#parties.length} files`);
      const [lead, ...others] = names.map((name) => below(folder, name));
      const info = Deno.lstatSync(absolute(lead!));
      const folders = await this.#sorter.foldersFor(lead!, info);
      const home = [this.#plan.base.relative, ...folders].filter(Boolean).join("/");
      if (nameKey(home) === nameKey(folder.relative)) return "already in its place";
      const items = [fileItem(lead!, info)];
      for (const path of others) items.push(await inspectItem(path, this.job));
      this.#parties.push({ items, stem, folders });
    } catch (error) {
      return error instanceof Interrupted
        ? "not looked at, as time ran out. Preview again for the rest"
        : reasonOf(error);
    }
  }

  async #place(): Promise<void> {
    const { base, actions, stays } = this.#plan;
    const destinations = new Destinations();
    const needed = new Set(this.#parties.flatMap(({ folders }) => folders).map(nameKey));
    // A file called Images makes way for the folder.
    for (const { from } of this.#parties.flatMap(({ items }) => items)) {
      if (needed.has(nameKey(nameOf(from)))) destinations.vacate(from);
    }
    for (const [group, { items, stem, folders }] of this.#parties.entries()) {
      await this.job.yieldToCalls();
      try {
        const folder = destinations.folder(base, folders);
        const names = destinations.claim(folder, items.map(({ from }) => nameOf(from)), stem);
        const moves = items.map((item, index) => ({ ...item, to: below(folder, names[index]!) }));
        for (const { to } of moves) requireChangeable(to, this.#guard);
        for (const move of moves) {
          actions.push({
            kind: "move",
            group,
            ...move,
            ...nameOf(move.to) !== nameOf(move.from) && { isClash: true },
          });
        }
      } catch (error) {
        for (const { from } of items) stays.push({ path: from, reason: reasonOf(error) });
      }
    }
  }
}
