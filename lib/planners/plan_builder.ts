/** Builds every planner's plan, so that the same checks, numbering and warnings hold for all. */
import { UserError } from "../base/errors.ts";
import { Guard } from "../changes/guard.ts";
import type { Item, Plan } from "../changes/plan.ts";
import { statePath } from "../changes/state.ts";
import { below, type CheckedPath, display, nameOf } from "../sandbox/checked_path.ts";
import type { Scope } from "../sandbox/scope.ts";
import { Destinations } from "./destinations.ts";
import { Drives } from "./drives.ts";
import { holdsProgram } from "./running_program.ts";

const LOSES_METADATA = "keeps its content, permissions and modification time, but not its " +
  "creation date or extended attributes, such as Finder tags.";

/** An item, and the name that it should have. */
export interface Placement {
  item: Item;
  name: string;
}

export class PlanBuilder {
  #plan: Plan;
  #guard: Guard;
  #destinations = new Destinations();
  #groups = 0;
  #warnings = new Set<string>();

  constructor(
    heading: Pick<Plan, "title" | "subject" | "base">,
    private scope: Scope,
    private drives: Drives = new Drives(),
  ) {
    this.#plan = { ...heading, actions: [], leftInPlace: [], warnings: [] };
    this.#guard = new Guard(scope);
  }

  get base(): CheckedPath {
    return this.#plan.base;
  }

  /** Throws if nothing may be changed or made at this path. */
  requireChangeable(path: CheckedPath): void {
    const objection = this.#guard.objection(path);
    if (objection) throw new UserError(objection);
  }

  leave(path: CheckedPath, reason: string): void {
    this.#plan.leftInPlace.push({ path, reason });
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  /** Frees, for other items, the name of something that the plan will move away. */
  vacate(path: CheckedPath): void {
    this.#destinations.vacate(path);
  }

  /**
   * Moves or copies companions into the folder that `folders` lead to from `start`. They go
   * together, and if a name is taken, all get the same number after `stem`.
   */
  place(
    kind: "move" | "copy",
    placements: Placement[],
    [start, folders]: [CheckedPath, string[]],
    stem?: string,
  ): void {
    const folder = this.#destinations.folder(start, folders);
    const wanted = placements.map(({ name }) => name);
    const claimed = this.#destinations.claim(folder, wanted, stem);
    const group = this.#groups++;
    const actions = placements.map(({ item, name }, index) => {
      const to = below(folder, claimed[index]!);
      this.#requireDestination(to, item);
      return { kind, group, ...item, to, ...nameOf(to) !== name && { isClash: true } };
    });
    for (const { from, to } of actions) {
      if (kind === "move") this.#warnOfMove(from, to);
      else this.warn(`A copy ${LOSES_METADATA}`);
    }
    this.#plan.actions.push(...actions);
  }

  trash(item: Item): void {
    this.#warnOfMove(item.from, statePath(item.from.root, "trash"));
    this.#plan.actions.push({ kind: "trash", group: this.#groups++, ...item });
  }

  /** `replaces` is the hash of the file that is there, if one is. */
  write(to: CheckedPath, bytes: Uint8Array, replaces?: string): void {
    this.#requireDestination(to);
    this.#plan.actions.push({ kind: "write", group: this.#groups++, to, bytes, replaces });
  }

  makeFolder(to: CheckedPath): void {
    this.#requireDestination(to);
    this.#plan.actions.push({ kind: "folder", group: this.#groups++, to });
  }

  build(more: Pick<Plan, "needsPreview" | "covered" | "diff"> = {}): Plan {
    return { ...this.#plan, ...more, warnings: [...this.#warnings] };
  }

  #requireDestination(to: CheckedPath, item?: Item): void {
    this.requireChangeable(to);
    const problem = this.drives.nameProblemAt(to, item);
    if (problem) throw new UserError(problem);
  }

  #warnOfMove(from: CheckedPath, to: CheckedPath): void {
    if (this.drives.differ(from, to)) this.warn(`What moves to another drive ${LOSES_METADATA}`);
    if (holdsProgram(from, this.scope)) {
      const what = display(from, this.base);
      this.warn(`FileClerk runs from ${what}. Moving it breaks the client's configuration.`);
    }
  }
}
