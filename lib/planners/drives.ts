/** What the drive under a path can do. A preview writes nothing, so this only looks. */
import { win32 } from "node:path";
import { ifPossible } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Item } from "../changes/plan.ts";
import { pathAndAncestors } from "../changes/slots.ts";
import { tryLstat } from "../fs/stat.ts";
import {
  absolute,
  below,
  type CheckedPath,
  nameOf,
  parentOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { nameProblem } from "../sandbox/spelling.ts";
import { nameKey } from "../text/fold.ts";
import { listAll } from "../walk/listing.ts";
import { walkAll } from "../walk/walker.ts";

export class Drives {
  #devices = new Map<string, number | undefined>();
  #listings = new Map<string, string[]>();

  /** Whether two paths, which need not exist, are on different drives. */
  differ(one: CheckedPath, other: CheckedPath): boolean {
    return this.#deviceOf(parentOf(one)) !== this.#deviceOf(parentOf(other));
  }

  /** A path as it is stored. A drive that ignores letter case finds it under any spelling. */
  storedSpelling(path: CheckedPath): CheckedPath {
    if (path.relative === "") return path;
    const folder = this.storedSpelling(parentOf(path));
    const name = nameOf(path);
    if (!this.#hasOtherCase(folder, name)) return below(folder, name);
    const names = this.#namesIn(folder);
    if (names.includes(name)) return below(folder, name);
    return below(folder, names.find((stored) => nameKey(stored) === nameKey(name)) ?? name);
  }

  /** Why the drive cannot take the new names on the way to `to`, or those inside `item`. */
  nameProblemAt(to: CheckedPath, item?: Item): string | undefined {
    for (const path of pathAndAncestors(to)) {
      const isKept = item && path === to && nameOf(to) === nameOf(item.from);
      const problem = windowsProblem(nameOf(path));
      if (!problem || (isKept && !this.differ(item.from, to))) continue;
      if (!tryLstat(absolute(path)) && this.hasWindowsNames(parentOf(path))) return problem;
    }
    if (!item?.isFolder || !this.differ(item.from, to)) return undefined;
    if (!this.hasWindowsNames(parentOf(to))) return undefined;
    for (const { listing } of walkAll(absolute(item.from))) {
      const problem = [...listing.files, ...listing.folders].map(windowsProblem).find(Boolean);
      if (problem) return problem;
    }
  }

  /**
   * On Linux, the drives that ignore letter case are Windows' own: exFAT, FAT and shares. macOS
   * stores the forbidden characters on those as stand-ins, so every name works there.
   */
  hasWindowsNames(folder: CheckedPath): boolean {
    if (Deno.build.os !== "linux") return Deno.build.os === "windows";
    const device = this.#deviceOf(folder);
    for (const path of [...pathAndAncestors(folder), rootPath(folder.root)]) {
      const info = tryStat(path);
      if (!info || info.dev !== device) continue;
      const names = this.#namesIn(path);
      const sample = names.find((name) => /[a-z]/i.test(name) && !names.includes(otherCase(name)));
      if (sample) return this.#hasOtherCase(path, sample);
      // With no name to try: the top of such a drive is inode 1, and fills whole sectors.
      if (info.ino === 1) return info.size > 0 && info.size % 512 === 0;
    }
    return false;
  }

  #hasOtherCase(folder: CheckedPath, name: string): boolean {
    const other = otherCase(name);
    return other !== name && tryLstat(absolute(below(folder, other))) !== undefined;
  }

  /** The drive of a folder, or of the nearest one above it that exists. */
  #deviceOf(folder: CheckedPath): number | undefined {
    const id = pathId(folder);
    if (!this.#devices.has(id)) {
      const own = tryStat(folder)?.dev;
      const isTop = folder.relative === "";
      this.#devices.set(id, own ?? (isTop ? undefined : this.#deviceOf(parentOf(folder))));
    }
    return this.#devices.get(id);
  }

  #namesIn(folder: CheckedPath): string[] {
    const id = pathId(folder);
    if (!this.#listings.has(id)) {
      const listing = ifPossible(() => listAll(absolute(folder)));
      this.#listings.set(id, listing ? Object.values(listing).flat() : []);
    }
    return this.#listings.get(id)!;
  }
}

function windowsProblem(name: string): string | undefined {
  const problem = nameProblem(name, win32);
  return problem && `the name ${quote(name)} cannot be used on that drive, as ${problem}`;
}

function otherCase(name: string): string {
  return name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
}

/** An allowed folder may itself be a link, so this follows one. */
function tryStat(path: CheckedPath): Deno.FileInfo | undefined {
  return ifPossible(() => Deno.statSync(absolute(path)));
}
