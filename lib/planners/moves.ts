/** Plans moves, renames and copies. They happen as if all at once, so swaps and chains work. */
import { UserError } from "../base/errors.ts";
import { count, quote } from "../base/words.ts";
import { inspectItem } from "../changes/inspect.ts";
import type { Item, Plan } from "../changes/plan.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  ancestorsOf,
  below,
  type CheckedPath,
  commonFolder,
  display,
  isInside,
  nameOf,
  parentOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { Hidden, isInGit } from "../sandbox/hidden.ts";
import type { Target } from "../sandbox/resolver.ts";
import { findEnding, pathsTo, splitName } from "../text/file_names.ts";
import { type Companions, companionsIn } from "../walk/companions.ts";
import { findLinkTargets, IS_LINKED, LINKS_CUT_SHORT } from "../walk/links.ts";
import { listFolder } from "../walk/listing.ts";
import { explained, nameSome } from "./common.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";

export interface MoveRequest {
  from: CheckedPath;
  to: Pick<Target, "path" | "typedName"> & {
    /** It is a folder, or was typed with a closing slash. */
    isFolder: boolean;
  };
  isFromGlob?: boolean;
}

/** An item, the companions that go with it, and the path that it was asked to get. */
interface Group {
  items: Item[];
  to: CheckedPath;
  /** What the companions' names share. */
  stem?: string;
}

/** Job: the plan for a batch of moves or copies. */
export function planMoves(
  { moves, copy }: { moves: MoveRequest[]; copy: boolean },
  job: JobContext,
): Promise<Plan> {
  const drives = new Drives();
  const stored = moves.map(({ from, to, isFromGlob }) => ({
    from: isFromGlob ? from : drives.storedSpelling(from),
    to: { ...to, path: drives.storedSpelling(to.path) },
    isFromGlob,
  }));
  const settled = withNewFolders(copy ? stored : withoutOverlaps(stored));
  return new MovePlanner(settled, copy ? "copy" : "move", drives, job).plan();
}

/** A glob takes only what is neither named outright nor taken by an earlier one. */
function withoutOverlaps(moves: MoveRequest[]): MoveRequest[] {
  const taken = new Set(moves.filter((move) => !move.isFromGlob).map(({ from }) => pathId(from)));
  return moves.filter(({ from, isFromGlob }) => {
    return !isFromGlob || (!taken.has(pathId(from)) && taken.add(pathId(from)));
  });
}

/** The name that several items or a glob are given is a folder's, unless it has their extension. */
function withNewFolders(moves: MoveRequest[]): MoveRequest[] {
  const endingOf = (path: CheckedPath): string => splitName(nameOf(path))[1].toLowerCase();
  const keepsEnding = ({ from, to }: MoveRequest): boolean =>
    endingOf(from) !== "" && endingOf(from) === endingOf(to.path);
  const folders = new Set<string>();
  for (const [id, same] of Map.groupBy(moves, ({ to }) => pathId(to.path))) {
    if ((same.length > 1 || same[0]!.isFromGlob) && !same.every(keepsEnding)) folders.add(id);
  }
  return moves.map((move) => {
    return folders.has(pathId(move.to.path))
      ? { ...move, to: { ...move.to, isFolder: true } }
      : move;
  });
}

/** `Rename "a" to "b"`, or `Move "a" and 2 more items to "Invoices"`. */
function titleOf(moves: MoveRequest[], kind: "move" | "copy"): string {
  const folderOf = ({ to }: MoveRequest): CheckedPath => to.isFolder ? to.path : parentOf(to.path);
  const isInPlace = moves.every((move) => pathId(folderOf(move)) === pathId(parentOf(move.from)));
  const verb = kind === "copy" ? "Copy" : isInPlace ? "Rename" : "Move";
  const what = `${verb} ${nameSome(moves.map(({ from }) => from))}`;
  if (isInPlace) return moves.length === 1 ? `${what} to ${quote(moves[0]!.to.typedName)}` : what;
  const folders = new Set(moves.map((move) => pathId(folderOf(move)))).size;
  return `${what} to ${
    folders > 1 ? count(folders, "folder") : quote(nameOf(folderOf(moves[0]!)))
  }`;
}

class MovePlanner {
  #plan: PlanBuilder;
  #listed = new Set<string>();
  /** For each folder, the set of companions that each name is in. */
  #companions = new Map<string, Map<string, Companions>>();

  constructor(
    private moves: MoveRequest[],
    private kind: "move" | "copy",
    drives: Drives,
    private job: JobContext,
  ) {
    const ends = moves.flatMap(({ from, to }) => [to.path, from]);
    const title = titleOf(moves, kind);
    const subject = JSON.stringify([kind, ends.map(pathId)]);
    this.#plan = new PlanBuilder({ title, subject, base: commonFolder(ends) }, job.scope, drives);
  }

  async plan(): Promise<Plan> {
    const { kind } = this;
    if (kind === "move") await this.#leaveLinked();
    this.moves = this.#withoutFollowers(this.moves);
    for (const { from } of this.moves) await explained(kind, from, () => this.#list(from));
    const groups: Group[] = [];
    for (const move of this.moves) {
      await this.job.checkpoint();
      const { from } = move;
      const to = this.#destinationOf(move);
      if (kind === "move" && pathId(to) === pathId(from)) {
        this.#plan.leave(to, "it is already there");
      } else {
        groups.push(await explained(kind, from, () => this.#gather(from, to)));
      }
    }
    const sources = groups.flatMap(({ items }) => items.map(({ from }) => from));
    this.#warnOfSeparations(sources);
    if (kind === "move") sources.forEach((path) => this.#plan.vacate(path));
    for (const group of groups) {
      await explained(kind, group.items[0]!.from, () => this.#place(group));
    }
    return this.#plan.build();
  }

  /** A glob takes nothing that a link leads to or into, nor the companions of such a file. */
  async #leaveLinked(): Promise<void> {
    const globbed = this.moves.filter(({ isFromGlob }) => isFromGlob);
    const linked = new Set<MoveRequest>();
    for (const moves of Map.groupBy(globbed, ({ from }) => from.root).values()) {
      const near = commonFolder(moves.map(({ from }) => from));
      const { targets, isCutShort } = await findLinkTargets(near, this.job);
      if (isCutShort) this.#plan.warn(`${LINKS_CUT_SHORT}.`);
      const needed = new Set([...targets].flatMap(pathsTo));
      for (const move of moves) {
        const names = this.#companionsOf(move.from)?.names ?? [nameOf(move.from)];
        const paths = names.map((name) => below(parentOf(move.from), name));
        if (paths.some(({ relative }) => needed.has(relative))) linked.add(move);
      }
    }
    for (const { from } of linked) this.#plan.leave(from, IS_LINKED);
    this.moves = this.moves.filter((move) => !linked.has(move));
  }

  /** Companions that are bound for their lead's folder go with it, so that all get one number. */
  #withoutFollowers(moves: MoveRequest[]): MoveRequest[] {
    const route = (from: CheckedPath, { to }: MoveRequest): string =>
      `${pathId(from)}\0${pathId(to.path)}`;
    const routes = new Set(
      moves.filter(({ to }) => to.isFolder).map((move) => route(move.from, move)),
    );
    return moves.filter((move) => {
      const lead = this.#companionsOf(move.from)?.names[0];
      return lead === undefined || lead === nameOf(move.from) ||
        !routes.has(route(below(parentOf(move.from), lead), move));
    });
  }

  #list(path: CheckedPath): void {
    if (this.#isLeaving(path)) throw new UserError("it is listed twice");
    this.#listed.add(pathId(path));
  }

  #isLeaving(path: CheckedPath): boolean {
    return this.kind === "move" && this.#listed.has(pathId(path));
  }

  #destinationOf({ from, to }: MoveRequest): CheckedPath {
    // The name of something that is itself on the move is free, and may be respelled.
    if (this.#isLeaving(to.path)) return below(parentOf(to.path), to.typedName);
    return to.isFolder ? below(to.path, nameOf(from)) : to.path;
  }

  async #gather(from: CheckedPath, to: CheckedPath): Promise<Group> {
    if (this.kind === "move" || isInGit(from)) this.#plan.requireChangeable(from);
    this.#plan.requireChangeable(to);
    if (isInside(to, from)) throw new UserError("a folder cannot go into itself");
    if ([...ancestorsOf(from), ...ancestorsOf(to)].some((folder) => this.#isLeaving(folder))) {
      throw new UserError("a folder on its way is moved in the same call. Use two calls");
    }
    const items = [await inspectItem(from, this.job)];
    const set = this.#companionsOf(from);
    const followers = this.#unlistedCompanions(from);
    if (!set || followers.length === 0) return { items, to };
    // The others follow only their lead, and only if it keeps its extension.
    const ending = findEnding(nameOf(from), set.stem).toLowerCase();
    const isLead = set.names[0] === nameOf(from);
    if (!isLead || !nameOf(to).toLowerCase().endsWith(ending)) return { items, to };
    for (const path of followers) items.push(await inspectItem(path, this.job));
    return { items, to, stem: set.stem };
  }

  #warnOfSeparations(sources: CheckedPath[]): void {
    const going = new Set(sources.map(pathId));
    for (const source of sources) {
      const left = this.#unlistedCompanions(source).filter((path) => !going.has(pathId(path)));
      if (left.length === 0) continue;
      const names = left.map((path) => quote(nameOf(path))).join(", ");
      const shown = display(source, rootPath(source.root));
      this.#plan.warn(`${shown} belongs with ${names}, which this leaves behind.`);
    }
  }

  #unlistedCompanions(path: CheckedPath): CheckedPath[] {
    const names = this.#companionsOf(path)?.names ?? [];
    const companions = names.map((name) => below(parentOf(path), name));
    return companions.filter((companion) => !this.#listed.has(pathId(companion)));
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

  #place({ items, to, stem: oldStem }: Group): void {
    const lead = items[0]!;
    const name = nameOf(to);
    const endingOf = ({ from }: Item): string => findEnding(nameOf(from), oldStem ?? "");
    const ownEnding = lead.isFolder ? "" : splitName(name)[1];
    const ending = oldStem === undefined ? ownEnding : endingOf(lead);
    const stem = name.slice(0, name.length - ending.length);
    const placements = items.map((item) => {
      return { item, name: item === lead ? name : stem + endingOf(item) };
    });
    const folders = to.relative.split("/").slice(0, -1);
    this.#plan.place(this.kind, placements, [rootPath(to.root), folders], stem);
  }
}
