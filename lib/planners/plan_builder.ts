/** Builds every planner's plan, so that the same checks, numbering and warnings hold for all. */
import { UserError } from "../base/errors.ts";
import { printable } from "../base/words.ts";
import { Guard } from "../changes/guard.ts";
import type { Item, Plan, Product } from "../changes/plan.ts";
import { statePath } from "../changes/state.ts";
import { below, type CheckedPath, display, nameOf, rootPath } from "../sandbox/checked_path.ts";
import type { Scope } from "../sandbox/scope.ts";
import { promisesAnotherFormat, splitName } from "../text/file_names.ts";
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

/** New content, and the name that it should have. */
export type NamedProduct = Omit<Product, "kind" | "to" | "isClash"> & { name: string };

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
    for (const { from, to, isFolder } of actions) {
      if (!isFolder) this.#warnOfFakeConversion(nameOf(from), nameOf(to));
      if (kind === "move") this.#warnOfMove(from, to);
      else this.warn(`A copy ${LOSES_METADATA}`);
    }
    this.#plan.actions.push(...actions);
  }

  /** The names in the folder that `folders` lead to from `start`, those that the plan adds too. */
  namesIn([start, folders]: [CheckedPath, string[]]): string[] {
    return this.#destinations.namesIn(this.#destinations.folder(start, folders));
  }

  /** `keeper` is the copy that stays, if the item is a duplicate. */
  trash(item: Item, keeper?: CheckedPath): void {
    this.#warnOfMove(item.from, statePath(item.from.root, "trash"));
    this.#plan.actions.push({
      kind: "trash",
      group: this.#groups++,
      ...item,
      ...keeper && { keeper },
    });
  }

  /** Under this very name, which must be free unless the product replaces what has it. */
  write(to: CheckedPath, product: Omit<NamedProduct, "name">): void {
    this.#requireDestination(to);
    this.#plan.actions.push({ kind: "write", group: this.#groups++, to, ...product });
  }

  /** Makes some things in a folder, all or none. Each is numbered if its name is taken. */
  make(products: NamedProduct[], wanted: CheckedPath): void {
    const names = wanted.relative.split("/").filter(Boolean);
    const folder = this.#destinations.folder(rootPath(wanted.root), names);
    const group = this.#groups++;
    for (const { name, ...product } of products) {
      const stem = product.isFolder ? name : undefined;
      const to = below(folder, this.#destinations.claim(folder, [name], stem)[0]!);
      this.#requireDestination(to);
      const clash = nameOf(to) !== name && { isClash: true };
      this.#plan.actions.push({ kind: "write", group, to, ...product, ...clash });
    }
  }

  makeFolder(to: CheckedPath): void {
    this.#requireDestination(to);
    this.#plan.actions.push({ kind: "folder", group: this.#groups++, to });
  }

  build(
    more: Pick<Plan, "needsPreview" | "covered" | "diff" | "note" | "goesOnInBackground"> = {},
  ): Plan {
    return { ...this.#plan, ...more, warnings: [...this.#warnings] };
  }

  #requireDestination(to: CheckedPath, item?: Item): void {
    this.requireChangeable(to);
    const problem = this.drives.nameProblemAt(to, item);
    if (problem) throw new UserError(problem);
  }

  #warnOfFakeConversion(name: string, newName: string): void {
    if (name === newName || !promisesAnotherFormat(name, newName)) return;
    const [from, to] = [name, newName].map((one) => printable(splitName(one)[1]));
    this.warn(
      `Renaming ${from} to ${to} does not convert a file: it stays ${from} inside, and may not ` +
        "open. convert_files makes PDFs, JPEGs, PNGs, ZIPs, workbooks and CSV files.",
    );
  }

  #warnOfMove(from: CheckedPath, to: CheckedPath): void {
    if (this.drives.differ(from, to)) this.warn(`What moves to another drive ${LOSES_METADATA}`);
    if (holdsProgram(from, this.scope)) {
      const what = display(from, rootPath(from.root));
      this.warn(`FileClerk runs from ${what}. Moving it breaks the client's configuration.`);
    }
  }
}
