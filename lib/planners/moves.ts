/** Plans moves, renames and copies. They happen as if all at once, so swaps and chains work. */
import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import type { Action, Item, Plan } from "../changes/plan.ts";
import { inspectItem } from "../changes/survey.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  ancestorsOf,
  below,
  type CheckedPath,
  display,
  isInside,
  nameOf,
  parentOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { Hidden, isInGit } from "../sandbox/hidden.ts";
import type { Target } from "../sandbox/resolver.ts";
import { splitName } from "../text/file_names.ts";
import { listFolder } from "../walk/listing.ts";
import { commonFolder, explained, requireChangeable } from "./common.ts";
import { type Companions, companionsIn } from "./companions.ts";
import { Destinations } from "./destinations.ts";

export interface MoveRequest {
  from: CheckedPath;
  to: Pick<Target, "path" | "typedName"> & {
    /** It is a folder, or was typed with a closing slash. */
    isFolder: boolean;
  };
}

/** Job: the plan for a batch of moves or copies. */
export function planMoves(
  { moves, copy }: { moves: MoveRequest[]; copy: boolean },
  job: JobContext,
): Promise<Plan> {
  return new MovePlanner(moves, copy ? "copy" : "move", job).plan();
}

class MovePlanner {
  #guard: Guard;
  #listed = new Set<string>();
  #destinations = new Destinations();
  #companions = new Map<string, Map<string, Companions>>();
  #plan: Plan;

  constructor(
    private moves: MoveRequest[],
    private kind: "move" | "copy",
    private job: JobContext,
  ) {
    this.#guard = new Guard(job.scope);
    const ends = moves.flatMap(({ from, to }) => [to.path, from]);
    const base = commonFolder(ends);
    const what = moves.length === 1 ? quote(nameOf(moves[0]!.from)) : count(moves.length, "item");
    const subject = JSON.stringify([kind, ends.map(pathId)]);
    this.#plan = {
      title: `${kind === "move" ? "Move" : "Copy"} ${what}`,
      subject,
      base,
      actions: [],
      stays: [],
      warnings: [],
    };
  }

  async plan(): Promise<Plan> {
    const { kind } = this;
    for (const { from } of this.moves) {
      await explained(kind, from, () => {
        if (this.#isLeaving(from)) throw new UserError("it is listed twice");
        this.#listed.add(pathId(from));
      });
    }
    const groups: { items: Item[]; to: CheckedPath; stem?: string }[] = [];
    for (const move of this.moves) {
      await this.job.checkpoint();
      const to = this.#destinationOf(move);
      if (kind === "move" && pathId(to) === pathId(move.from)) {
        this.#plan.stays.push({ path: to, reason: "it is already there" });
        continue;
      }
      groups.push({ to, ...await explained(kind, move.from, () => this.#gather(move.from, to)) });
    }
    for (const { from } of kind === "move" ? groups.flatMap(({ items }) => items) : []) {
      this.#destinations.vacate(from);
    }
    for (const [group, { items, to, stem }] of groups.entries()) {
      await explained(kind, items[0]!.from, () => this.#place(group, items, to, stem));
    }
    return this.#plan;
  }

  #isLeaving(path: CheckedPath): boolean {
    return this.kind === "move" && this.#listed.has(pathId(path));
  }

  #destinationOf({ from, to }: MoveRequest): CheckedPath {
    // The name of something that is itself on the move is free, and may be respelled.
    if (this.#isLeaving(to.path)) return below(parentOf(to.path), to.typedName);
    return to.isFolder ? below(to.path, nameOf(from)) : to.path;
  }

  /** The item, and the companions that go where it goes. */
  async #gather(from: CheckedPath, to: CheckedPath): Promise<{ items: Item[]; stem?: string }> {
    if (this.kind === "move" || isInGit(from)) requireChangeable(from, this.#guard);
    requireChangeable(to, this.#guard);
    if (isInside(to, from)) throw new UserError("a folder cannot go into itself");
    if ([...ancestorsOf(from), ...ancestorsOf(to)].some((folder) => this.#isLeaving(folder))) {
      throw new UserError("a folder on its way is moved in the same call. Use two calls");
    }
    const items = [await inspectItem(from, this.job)];
    const set = this.#companionsOf(from);
    const others = (set?.names ?? []).map((name) => below(parentOf(from), name))
      .filter((path) => !this.#listed.has(pathId(path)));
    if (!set || others.length === 0) return { items };
    const ending = nameOf(from).slice(set.stem.length).toLowerCase();
    if (set.names[0] !== nameOf(from) || !nameOf(to).toLowerCase().endsWith(ending)) {
      const names = others.map((path) => quote(nameOf(path))).join(", ");
      this.#plan.warnings.push(
        `${display(from, this.#plan.base)} belongs with ${names}, which this leaves behind.`,
      );
      return { items };
    }
    for (const path of others) items.push(await inspectItem(path, this.job));
    return { items, stem: set.stem };
  }

  #companionsOf(path: CheckedPath): Companions | undefined {
    const folder = parentOf(path);
    let byName = this.#companions.get(pathId(folder));
    if (!byName) {
      const sets = companionsIn(listFolder(folder, "", new Hidden(this.job.scope), new Map()));
      byName = new Map(sets.flatMap((set) => set.names.map((name) => [name, set])));
      this.#companions.set(pathId(folder), byName);
    }
    return byName.get(nameOf(path));
  }

  #place(group: number, items: Item[], to: CheckedPath, oldStem?: string): void {
    const [lead, name] = [items[0]!, nameOf(to)];
    const ending = oldStem === undefined
      ? (lead.isFolder ? "" : splitName(name)[1])
      : nameOf(lead.from).slice(oldStem.length);
    const stem = name.slice(0, name.length - ending.length);
    const wanted = items.map(({ from }, index) =>
      index === 0 ? name : stem + nameOf(from).slice(oldStem!.length)
    );
    const folder = this.#destinations.folder(
      rootPath(to.root),
      to.relative.split("/").slice(0, -1),
    );
    this.#destinations.claim(folder, wanted, stem).forEach((claimed, index) => {
      const action: Action = {
        kind: this.kind,
        group,
        ...items[index]!,
        to: below(folder, claimed),
      };
      requireChangeable(action.to, this.#guard);
      this.#plan.actions.push(claimed === wanted[index] ? action : { ...action, isClash: true });
    });
  }
}
