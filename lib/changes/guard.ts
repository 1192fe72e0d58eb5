import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { tryLstat } from "../fs/stat.ts";
import { absolute, type CheckedPath, nameOf, parentOf, pathId } from "../sandbox/checked_path.ts";
import { Hidden, isInGit } from "../sandbox/hidden.ts";
import { type Scope, writableRoots } from "../sandbox/scope.ts";

/** How long a folder is trusted to still be one, so that a big plan need not ask at every step. */
const TRUST_MS = 100;

/** Decides where a change may be made. A plan may be old, and a journal may be anyone's. */
export class Guard {
  #hidden: Hidden;
  #writable: string[];
  #folders = new Set<string>();
  #trustedUntil = 0;

  constructor(scope: Scope) {
    this.#hidden = new Hidden(scope);
    this.#writable = writableRoots(scope);
  }

  /** Why a user's file cannot be changed or made at this path, if it cannot. */
  objection(path: CheckedPath): string | undefined {
    return this.objectionInside(path) ??
      (path.relative === "" ? "it is an allowed folder itself" : undefined);
  }

  /** Why nothing at or under this path can be changed, if nothing can. */
  objectionInside(path: CheckedPath): string | undefined {
    if (!this.isWritable(path)) {
      return "FileClerk was started without permission to write in that folder";
    }
    if (isInGit(path)) return "nothing inside .git is ever changed";
    return this.#hidden.has(path) ? "that path is hidden from FileClerk" : undefined;
  }

  isWritable({ root }: CheckedPath): boolean {
    return this.#writable.includes(root);
  }

  /** The path to hand to the system, once it is known that no link lies on the way to it. */
  systemPath(path: CheckedPath): string {
    this.hasParent(path);
    return absolute(path);
  }

  /** Whether the folder that holds a path exists. Throws if a link stands in for any folder. */
  hasParent(path: CheckedPath): boolean {
    if (performance.now() > this.#trustedUntil) this.forget();
    return this.#isFolder(parentOf(path));
  }

  /** Whether a path was seen to be a folder a moment ago. It asks the system nothing. */
  isKnownFolder(path: CheckedPath): boolean {
    return this.#folders.has(pathId(path));
  }

  /** To be called when a folder or a link has moved. */
  forget(): void {
    this.#folders.clear();
    this.#trustedUntil = performance.now() + TRUST_MS;
  }

  #isFolder(folder: CheckedPath): boolean {
    if (folder.relative === "" || this.#folders.has(pathId(folder))) return true;
    const info = this.#isFolder(parentOf(folder)) ? tryLstat(absolute(folder)) : undefined;
    if (info?.isSymlink) {
      throw new UserError(`${quote(nameOf(folder))} is a link, and changes never go through one`);
    }
    if (info?.isDirectory) this.#folders.add(pathId(folder));
    return info?.isDirectory ?? false;
  }
}
