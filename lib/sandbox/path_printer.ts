/** Paths for replies, which must lead to the same place when they come back in the next call. */
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { printable } from "../base/words.ts";
import { tryLstat } from "../fs/stat.ts";
import { nameKey } from "../text/fold.ts";
import { absolute, type CheckedPath, joinRelative } from "./checked_path.ts";

/** Prints a path that is relative to the folder which a reply is about. */
export type PathPrinter = (relative: string) => string;

/** For a client: from the top of the allowed folder, or in full where that could mean another. */
export function printerForClient(base: CheckedPath, roots: string[]): PathPrinter {
  const others = roots.filter((root) => root !== base.root);
  const rootNames = new Set(roots.map((root) => nameKey(basename(root))));
  const known = new Map<string, boolean>();
  const isAmbiguous = (first: string): boolean =>
    rootNames.has(nameKey(first)) || /^(~$|file:$|\s)/i.test(first) ||
    others.some((root) => tryLstat(join(root, first)));
  return (path) => {
    const fromRoot = joinRelative(base.relative, path);
    const first = fromRoot.split("/", 1)[0]!;
    if (!known.has(first)) known.set(first, isAmbiguous(first));
    return printable(known.get(first) ? join(base.root, fromRoot) : fromRoot);
  };
}

/** For a terminal: from the working directory, or in full if the folder is not under it. */
export function printerForTerminal(base: CheckedPath): PathPrinter {
  const fromHere = relative(Deno.cwd(), absolute(base));
  const isOutside = fromHere.split(sep)[0] === ".." || isAbsolute(fromHere);
  return (path) => printable(join(isOutside ? absolute(base) : fromHere, path));
}
