/** The one resolver of name clashes. It knows both the disk and the rest of the plan. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import {
  absolute,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  pathId,
} from "../sandbox/checked_path.ts";
import { byCodeUnit, nameKey } from "../text/fold.ts";
import { Numberer } from "../text/free_name.ts";
import { listAll } from "../walk/listing.ts";

interface Occupant {
  name: string;
  isFolder: boolean;
}

/** Names that look alike count as one, since on many drives they are. */
export class Destinations {
  #listings = new Map<string, Map<string, Occupant[]>>();
  #numberer = new Numberer();

  /** Frees the name of something that the plan moves away. */
  vacate(path: CheckedPath): void {
    const listing = this.#listing(parentOf(path));
    const key = nameKey(nameOf(path));
    listing.set(key, (listing.get(key) ?? []).filter(({ name }) => name !== nameOf(path)));
  }

  /** The folder that these names lead to, through folders that exist in another letter case too. */
  folder(from: CheckedPath, names: string[]): CheckedPath {
    return names.reduce((parent, wanted) => {
      const occupants = this.#listing(parent).get(nameKey(wanted)) ?? [];
      const folders = occupants.filter(({ isFolder }) => isFolder);
      const existing = folders.find(({ name }) => name === wanted) ?? folders[0];
      if (existing) return below(parent, existing.name);
      if (occupants[0]) {
        throw new UserError(`${quote(occupants[0].name)} is in the way of its folder`);
      }
      this.#listing(parent).set(nameKey(wanted), [{ name: wanted, isFolder: true }]);
      this.#listings.set(pathId(below(parent, wanted)), new Map());
      return below(parent, wanted);
    }, from);
  }

  namesIn(folder: CheckedPath): string[] {
    return [...this.#listing(folder).values()].flat().map(({ name }) => name);
  }

  /** Takes free names in a folder for companions, which share `stem` and so share any number. */
  claim(folder: CheckedPath, names: string[], stem?: string): string[] {
    const listing = this.#listing(folder);
    const isTaken = (name: string): boolean => Boolean(listing.get(nameKey(name))?.length);
    const free = this.#numberer.findFree(pathId(folder), names, isTaken, stem);
    for (const name of free) listing.set(nameKey(name), [{ name, isFolder: false }]);
    return free;
  }

  #listing(folder: CheckedPath): Map<string, Occupant[]> {
    const known = this.#listings.get(pathId(folder));
    if (known) return known;
    const { folders, ...rest } = listAll(absolute(folder));
    const occupants = [
      ...folders.map((name) => ({ name, isFolder: true })),
      ...Object.values(rest).flat().map((name) => ({ name, isFolder: false })),
    ];
    occupants.sort((a, b) => byCodeUnit(a.name, b.name));
    const listing = Map.groupBy(occupants, ({ name }) => nameKey(name));
    this.#listings.set(pathId(folder), listing);
    return listing;
  }
}
