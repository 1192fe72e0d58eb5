import { sep } from "node:path";
import { globTest, type PathTest } from "../text/glob.ts";
import { ancestorsOf, type CheckedPath, joinRelative, nameOf, parentOf } from "./checked_path.ts";
import type { Scope } from "./scope.ts";

/** Where the journal and the trash live, at the top of an allowed folder. */
export const STATE_FOLDER = ".fileclerk";

const ALWAYS_HIDDEN = new Set([STATE_FOLDER, ".ssh", ".gnupg", ".aws"]);

/** Decides which paths no tool may see. */
export class Hidden {
  #names: PathTest[] = [];
  #paths: PathTest[] = [];

  constructor({ exclude }: Pick<Scope, "exclude">) {
    for (const written of exclude) {
      // `private/`, `private/**` and `./private` all hide the folder itself.
      const glob = written.replace(/(?<=.)(\/\*\*|\/)+$/, "");
      (glob.includes("/") ? this.#paths : this.#names).push(globTest(glob.replace(/^\.\//, "")));
    }
  }

  /** Whether an entry of a visible folder is hidden. */
  hasEntry(folder: CheckedPath, name: string): boolean {
    if (name[0] === "." && ALWAYS_HIDDEN.has(name.toLowerCase())) return true;
    if (this.#names.length > 0 && this.#names.some((test) => test(name))) return true;
    if (this.#paths.length === 0) return false;
    const relative = joinRelative(folder.relative, name);
    const full = `${folder.root.replaceAll(sep, "/").replace(/\/$/, "")}/${relative}`;
    return this.#paths.some((test) => test(relative) || test(full));
  }

  /** Whether a path, or a folder on the way to it, is hidden. */
  has(path: CheckedPath): boolean {
    if (path.relative === "") return false;
    return [...ancestorsOf(path), path].some((step) => this.hasEntry(parentOf(step), nameOf(step)));
  }
}

/** Whether a path is Git's own data, which may be read and never changed. */
export function isInGit({ root, relative }: CheckedPath): boolean {
  return /(^|[\\/])\.git([\\/]|$)/i.test(`${root}/${relative}`);
}
