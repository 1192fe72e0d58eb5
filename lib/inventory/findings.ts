/** Turns sets of identical things into findings: a keeper, and the copies that nothing needs. */
import { pathsTo } from "../text/file_names.ts";
import type { FileEntry } from "../walk/file_entry.ts";
import { skip, type Skipped } from "../walk/skipped.ts";
import { type Copy, type KeeperOrder, keeperOrder } from "./keepers.ts";
import type { Need } from "./needs.ts";

const IN_KEEPER: Need = { reason: "in a folder that is kept in place of its ZIP or its copy" };

export class Findings {
  /** Each has its keeper first. */
  readonly groups: Copy[][] = [];
  /** The copies that stay besides the keepers. */
  readonly needed: Skipped = new Map();
  #gone = new Set<string>();
  #keptFolders = new Set<string>();
  #order: KeeperOrder;

  constructor(private needs: Map<string, Need>, preferred?: string) {
    this.#order = keeperOrder(
      preferred,
      (path) => this.#keptFolders.has(path) || this.#findNeed(path) !== undefined,
    );
  }

  /** Whether no finding so far takes it, or a folder that holds it. */
  isLeft({ path }: FileEntry): boolean {
    return this.#gone.size === 0 || !pathsTo(path).some((holder) => this.#gone.has(holder));
  }

  addIdentical(same: Copy[]): void {
    const left = same.filter((copy) => this.isLeft(copy)).sort(this.#order);
    if (left.length < 2) return;
    const keeper = left.find(({ path }) => !this.#findNeed(path)?.isForeign);
    const spare = left.filter((copy) => copy !== keeper && !this.#spares(copy));
    if (keeper) this.#add([keeper, ...spare]);
  }

  addUnpacked(folder: Copy, zip: Copy): void {
    if (!this.isLeft(folder) || !this.isLeft(zip) || this.#spares(zip)) return;
    this.#add([folder, zip]);
  }

  /** Of sets of companions that are alike file for file, only one is needed. */
  freeCopiedSets(fileGroups: FileEntry[][]): void {
    const left = fileGroups.flatMap((group, number) => {
      return group.filter((file) => this.isLeft(file)).map((file) => ({ file, number }));
    });
    const numbers = new Map(left.map(({ file, number }) => [file.path, number]));
    const leads = left.map(({ file }) => file).filter(({ path }) => {
      const set = this.needs.get(path)?.companions;
      return set?.[0] === path &&
        set.every((one) => numbers.has(one) && this.needs.get(one)?.companions);
    });
    const listSet = ({ path }: FileEntry): string[] => this.needs.get(path)!.companions!;
    const alike = Map.groupBy(
      leads,
      (lead) => listSet(lead).map((path) => numbers.get(path)).join(),
    );
    for (const same of alike.values()) {
      for (const path of same.sort(this.#order).slice(1).flatMap(listSet)) this.needs.delete(path);
    }
  }

  #add(group: Copy[]): void {
    if (group.length < 2) return;
    this.groups.push(group);
    if (group[0]!.files) this.#keptFolders.add(group[0]!.path);
    for (const { path } of group.slice(1)) this.#gone.add(path);
  }

  /** Whether a copy must stay, which is then noted. */
  #spares({ path, files }: Copy): boolean {
    const need = this.#findNeed(path);
    if (need) skip(this.needed, need.reason, files ? `${path}/` : path);
    return need !== undefined;
  }

  #findNeed(path: string): Need | undefined {
    const isInKeeper = this.#keptFolders.size > 0 &&
      pathsTo(path).slice(0, -1).some((holder) => this.#keptFolders.has(holder));
    return this.needs.get(path) ?? (isInKeeper ? IN_KEEPER : undefined);
  }
}
