import type { Context } from "../../lib/app/tool.ts";
import { printable } from "../../lib/base/words.ts";
import { absolute, type CheckedPath, rootPath } from "../../lib/sandbox/checked_path.ts";
import type { PathPrinter } from "../../lib/sandbox/path_printer.ts";

export type Printer = (path: CheckedPath) => string;

/**
 * Prints a path in any allowed folder so that it works as it is in the next call. One in another
 * allowed folder than `base` is in full, or a reader would take it to be in that of `base`.
 */
export function printerOf({ printerFor, isTerminal }: Context, base?: CheckedPath): Printer {
  const printers = new Map<string, PathPrinter>();
  return (path) => {
    const { root, relative } = path;
    const isElsewhere = base !== undefined && root !== base.root && !isTerminal;
    if (relative === "" || isElsewhere) return printable(absolute(path));
    if (!printers.has(root)) printers.set(root, printerFor(rootPath(root)));
    return printers.get(root)!(relative);
  };
}
