/** The last part of organising: each file gets its final name, and goes into the plan. */
import { ifPossible, reasonOf, UserError } from "../base/errors.ts";
import { formatDay, quote } from "../base/words.ts";
import type { Item } from "../changes/plan.ts";
import type { FileDate } from "../content/file_date.ts";
import type { JobContext } from "../jobs/context.ts";
import { type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { nameProblem } from "../sandbox/spelling.ts";
import { findEnding, promisesAnotherFormat, splitName } from "../text/file_names.ts";
import { nameKey } from "../text/fold.ts";
import type { Placement, PlanBuilder } from "./plan_builder.ts";
import type { Renamer } from "./renaming.ts";
import { STAYS } from "./staying.ts";

/** A folder that exists, and the names of the folders that lead on from it. */
export type Place = [start: CheckedPath, folders: string[]];

/** Companions, or a file alone, and where they are bound for. */
export interface Group {
  items: Item[];
  stem?: string;
  place: Place;
  /** They are in that place already. */
  isHome: boolean;
  renamer?: Renamer;
  date?: FileDate;
}

export async function placeGroups(
  groups: Group[],
  plan: PlanBuilder,
  job: JobContext,
): Promise<void> {
  const newStems = stemsFor(groups.filter(({ renamer }) => renamer), plan);
  const staysAsItIs = (group: Group): boolean =>
    group.isHome && newStems.get(group) === stemOf(group);
  const places = new Set(groups.map(({ place }) => place));
  const needed = new Set([...places].flatMap(([, folders]) => folders).map(nameKey));
  for (const group of groups.filter((group) => !staysAsItIs(group))) {
    for (const { from } of group.items) {
      // A file called Images makes way for the folder, and a renamed one for the next in line.
      if (group.renamer || needed.has(nameKey(nameOf(from)))) plan.vacate(from);
    }
  }
  for (const group of groups) {
    await job.yieldToCalls();
    const newStem = newStems.get(group);
    try {
      if (staysAsItIs(group)) throw new UserError(STAYS.named);
      plan.place("move", listPlacements(group, newStem), group.place, newStem ?? group.stem);
    } catch (error) {
      for (const { from } of group.items) plan.leave(from, reasonOf(error));
    }
  }
}

function listPlacements(group: Group, newStem?: string): Placement[] {
  return group.items.map((item) => {
    if (newStem === undefined) return { item, name: nameOf(item.from) };
    const name = newStem + findEnding(nameOf(item.from), stemOf(group));
    const problem = nameProblem(name);
    if (problem) throw new UserError(problem);
    return { item, name };
  });
}

/** Each rule numbers its files in each folder by date, after those that it numbered before. */
function stemsFor(groups: Group[], plan: PlanBuilder): Map<Group, string> {
  const stems = new Map<Group, string>();
  for (const [renamer, ofRule] of Map.groupBy(groups, ({ renamer }) => renamer!)) {
    for (const [place, series] of Map.groupBy(ofRule, ({ place }) => place)) {
      const present = renamer.isNumbered ? ifPossible(() => plan.namesIn(place)) : undefined;
      const before = renamer.lastNumberIn(present ?? []);
      for (const [index, group] of series.sort(oldestFirst).entries()) {
        const name = nameOf(group.items[0]!.from);
        const stem = stemOf(group);
        const day = formatDay(group.date?.time ?? 0);
        const parts: [string, string] = [stem, name.slice(stem.length)];
        stems.set(group, renamer.stemFor(parts, day, before + index + 1, before + series.length));
        if (!promisesAnotherFormat(name, renamer.pattern)) continue;
        plan.warn(`${quote(renamer.pattern)} does not convert a file, which keeps its extension.`);
      }
    }
  }
  return stems;
}

let naturally: Intl.Collator | undefined;

function oldestFirst(a: Group, b: Group): number {
  naturally ??= new Intl.Collator("en", { numeric: true });
  return (a.date?.time ?? 0) - (b.date?.time ?? 0) || naturally.compare(stemOf(a), stemOf(b));
}

function stemOf({ items, stem }: Group): string {
  return stem ?? splitName(nameOf(items[0]!.from))[0];
}
