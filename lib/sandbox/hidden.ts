import { UserError } from "../base/errors.ts";
import { globTest, type PathTest } from "../text/glob.ts";
import { withSlashes } from "../text/glob_syntax.ts";
import { ancestorsOf, type CheckedPath, joinRelative, nameOf, parentOf } from "./checked_path.ts";
import { withoutFolderMark } from "./exclusions.ts";
import type { Scope } from "./scope.ts";

/** Where the journal and the trash live, at the top of an allowed folder. */
export const STATE_FOLDER = ".fileclerk";

const ALWAYS_HIDDEN = new Set([STATE_FOLDER, ".ssh", ".gnupg", ".aws"]);

/** Decides which paths no tool may see. */
export class Hidden {
  #names: PathTest[] = [];
  #paths: PathTest[] = [];
  #realRoots: Record<string, string>;

  constructor({ exclude, realRoots = {} }: Pick<Scope, "exclude" | "realRoots">) {
    this.#realRoots = realRoots;
    for (const glob of exclude.map(withoutFolderMark)) {
      const tests = glob.includes("/") ? this.#paths : this.#names;
      tests.push(globTest(glob.replace(/^\.\/(?=.)/, "")));
    }
  }

  /** Whether an entry of a visible folder is hidden. */
  hasEntry(folder: CheckedPath, name: string): boolean {
    if (name[0] === "." && ALWAYS_HIDDEN.has(name.toLowerCase())) return true;
    return this.isExcluded(folder, name);
  }

  /** Whether one of the launch's globs matches an entry of a folder. */
  isExcluded(folder: CheckedPath, name: string): boolean {
    if (this.#names.length > 0 && this.#names.some((test) => test(name))) return true;
    if (this.#paths.length === 0) return false;
    const spellings = this.spellings(folder.root, joinRelative(folder.relative, name));
    return this.#paths.some((test) => spellings.some((path) => test(path)));
  }

  /** The forms of a path that a glob may match: relative, in full, and with no link in it. */
  spellings(root: string, relative: string): string[] {
    const under = (folder: string): string =>
      `${withSlashes(folder).replace(/\/$/, "")}/${relative}`;
    const real = this.#realRoots[root] ?? root;
    return real === root ? [relative, under(root)] : [relative, under(root), under(real)];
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

export function hiddenError(): UserError {
  return new UserError(
    "that path is hidden from FileClerk, as are .ssh, .gnupg, .aws, .fileclerk and whatever " +
      "--exclude names",
  );
}
