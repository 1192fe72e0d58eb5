/** Plans the sorting of a folder's files into subfolders. */
import { reasonOf, UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import { fileItem, inspectItem } from "../changes/inspect.ts";
import type { Plan } from "../changes/plan.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { WaitingAt } from "../recognition/queue.ts";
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
import { splitName } from "../text/file_names.ts";
import { byCodeUnit, nameKey } from "../text/fold.ts";
import { companionsIn } from "../walk/companions.ts";
import { isBundle } from "../walk/kinds.ts";
import { findLinkTargets, IS_LINKED, LINKS_CUT_SHORT } from "../walk/links.ts";
import type { Listing } from "../walk/listing.ts";
import { type Skipped } from "../walk/skipped.ts";
import { filesToLeave, IS_PROJECT, projectMark, reasonToKeepWhole } from "../walk/untouchable.ts";
import { MAX_DEPTH, walkVisible } from "../walk/walker.ts";
import { describeLeftOut, explained, MAX_PLANNED } from "./common.ts";
import { Drives } from "./drives.ts";
import { type Group, type Place, placeGroups } from "./placing.ts";
import { PlanBuilder } from "./plan_builder.ts";
import { type Rule, Sorter } from "./rules.ts";
import { holdsProgram } from "./running_program.ts";
import { STAYS } from "./staying.ts";

export interface OrganizeRequest {
  folder: CheckedPath;
  rules: Rule[];
  language: Language;
  recursive: boolean;
  /** The request as it was worded, which unlike an age in `rules` does not change with the clock. */
  wording: string;
  /** What the title adds, such as `by date`. */
  manner?: string;
  /** The file that the rules came from, which must be found there next time. */
  rulesFile?: CheckedPath;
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
  #places = new Map<string, Place>();
  #covered: CheckedPath[] = [];
  #needsPreview = false;
  #sorter: Sorter;

  constructor(private request: OrganizeRequest, private job: JobContext) {
    const { folder: base, rules, language, wording, manner } = request;
    const title = [`Organise ${quote(nameOf(base))}`, manner].filter(Boolean).join(" ");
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
    await this.#leaveLinked();
    this.#warnOfPartedPairs();
    await placeGroups(this.#groups, this.#plan, this.job);
    if (skipped.size > 0) this.#plan.warn(describeLeftOut(skipped, base));
    const { size: passedOver } = this.#sorter.passedOver;
    if (passedOver > 0) {
      this.#plan.warn(
        `In ${
          count(passedOver, "file")
        }, pictures that seem to hold no text were not read for the rules.`,
      );
    }
    const plan = this.#plan.build({
      covered: this.#covered,
      needsPreview: this.#needsPreview,
      note: this.#dateNote(),
    });
    return { plan, waiting: this.#sorter.waiting };
  }

  /** A project below the folder is left whole. The folder itself is sorted, after a warning. */
  #reasonToPassOver(listing: Listing, depth: number): string | undefined {
    if (depth > MAX_DEPTH) return `more than ${MAX_DEPTH} folders deep`;
    const mark = projectMark(listing);
    if (!mark) return undefined;
    if (depth > 0) return IS_PROJECT;
    this.#plan.warn(
      `This looks like a code project (it has ${mark}). Sorting its files will probably break it.`,
    );
    this.#needsPreview = true;
  }

  /** Decides on each file of a folder, and gives the subfolders to go into. */
  async #sortFolder(folder: CheckedPath, listing: Listing): Promise<string[]> {
    const { files, folders, links } = listing;
    if (this.#groups.length + files.length > MAX_PLANNED) {
      throw new UserError(
        `it has over ${MAX_PLANNED} files, the limit for one plan. Take a part at a time`,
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

  async #leaveLinked(): Promise<void> {
    if (this.#groups.length === 0) return;
    const { targets, isCutShort } = await findLinkTargets(this.#plan.base, this.job);
    if (isCutShort) this.#plan.warn(`${LINKS_CUT_SHORT}.`);
    this.#groups = this.#groups.filter(({ items }) => {
      if (!items.some(({ from }) => targets.has(from.relative))) return true;
      for (const { from } of items) this.#plan.leave(from, IS_LINKED);
      return false;
    });
  }

  /** Their names do not tell a film and its poster from a Live Photo that someone renamed. */
  #warnOfPartedPairs(): void {
    const places = new Map(
      this.#groups.map(({ items, place }) => [items[0]!.from.relative, place]),
    );
    const parted = [...places.keys()].filter((path) => {
      const video = /\.jpe?g$/i.test(path) && places.get(`${splitName(path)[0]}.mp4`);
      return video && video !== places.get(path);
    });
    if (parted.length === 0) return;
    this.#plan.warn(
      `This parts ${count(parted.length, "picture")} from a video of the same name, such as ` +
        `${quote(parted[0]!)}. If they are a Live Photo, keep them together with a rule.`,
    );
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
    const { rulesFile } = this.request;
    if (rulesFile && pathId(rulesFile) === pathId(paths[0]!)) return "it holds the rules";
    try {
      await this.job.checkpoint(() => `Sorted ${this.#groups.length} files`);
      const lead = paths[0]!;
      const info = Deno.lstatSync(absolute(lead));
      const { start, folders, renamer, date } = await this.#sorter.decide(lead, info);
      const place = folders
        ? this.#place(start ?? this.#plan.base, folders)
        : this.#place(parentOf(lead), []);
      const home = [place[0].relative, ...place[1]].filter(Boolean).join("/");
      const isHome = place[0].root === lead.root &&
        nameKey(home) === nameKey(parentOf(lead).relative);
      const isNamed = !renamer ||
        (renamer.hasMade(nameOf(lead)) && (isHome || !renamer.isNumbered));
      if (isHome && isNamed) return renamer ? STAYS.named : STAYS.inPlace;
      const items = [fileItem(lead, info)];
      for (const path of paths.slice(1)) items.push(await inspectItem(path, this.job));
      this.#groups.push({
        items,
        stem,
        place,
        renamer: isNamed ? undefined : renamer,
        date,
        isHome,
      });
    } catch (error) {
      if (!(error instanceof Interrupted)) return reasonOf(error);
      return "not looked at, as time ran out. Preview again for the rest";
    }
  }

  /** One object for each place, which many thousands of files may share. */
  #place(start: CheckedPath, folders: string[]): Place {
    const key = `${pathId(start)}\0${nameKey(folders.join("/"))}`;
    if (!this.#places.has(key)) this.#places.set(key, [start, folders]);
    return this.#places.get(key)!;
  }

  /** How many of the files took their date from where. */
  #dateNote(): string | undefined {
    const sources = this.#groups.flatMap(({ date }) => date?.source ?? []);
    const tallies = Array.from(Map.groupBy(sources, (source) => source), ([source, same]) => {
      return `${source} for ${count(same.length, "file")}`;
    });
    return tallies.length > 0 ? `Dates used: ${tallies.sort().join(", ")}.` : undefined;
  }
}
