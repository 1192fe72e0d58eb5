import { ifPossible } from "../../base/errors.ts";
import {
  absolute,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  pathId,
} from "../../sandbox/checked_path.ts";
import { listAll } from "../../walk/listing.ts";
import { slotOf } from "../slots.ts";

/** The folders as they would be after some moves. With none, they are as they are. */
export class Forecast {
  /** Where the thing that would be at a path really is. */
  #sources = new Map<string, CheckedPath | undefined>();
  #vacatedSlots = new Set<string>();
  #listings = new Map<string, Set<string>>();

  move(from: CheckedPath, to: CheckedPath): void {
    this.#sources.set(pathId(to), this.locate(from));
    this.remove(from);
  }

  remove(path: CheckedPath): void {
    this.#sources.set(pathId(path), undefined);
    this.#vacatedSlots.add(slotOf(path));
  }

  /** For a move that has really been made: a drive may go on answering to its old name awhile. */
  noteMoved(from: CheckedPath, to: CheckedPath): void {
    this.#vacatedSlots.add(slotOf(from));
    this.#listings.get(pathId(parentOf(to)))?.add(nameOf(to));
  }

  /** Where to look for what would be at a path. Nowhere, if the path would have been vacated. */
  locate(path: CheckedPath): CheckedPath | undefined {
    if (this.#vacatedSlots.size === 0 || path.relative === "") return path;
    if (this.#sources.has(pathId(path))) return this.#sources.get(pathId(path));
    const parent = this.locate(parentOf(path));
    if (!parent) return undefined;
    // A drive that ignores letter case would answer with the file that has left.
    const isRespelled = this.#vacatedSlots.has(slotOf(path));
    if (isRespelled && !this.#namesIn(parent).has(nameOf(path))) return undefined;
    return below(parent, nameOf(path));
  }

  #namesIn(folder: CheckedPath): Set<string> {
    let names = this.#listings.get(pathId(folder));
    if (!names) {
      const listing = ifPossible(() => listAll(absolute(folder)));
      names = new Set(listing && Object.values(listing).flat());
      this.#listings.set(pathId(folder), names);
    }
    return names;
  }
}
