import type { Context } from "../../lib/app/tool.ts";
import { printable } from "../../lib/base/words.ts";
import { type CheckedPath, rootPath } from "../../lib/sandbox/checked_path.ts";
import type { PathPrinter } from "../../lib/sandbox/path_printer.ts";

export type Printer = (path: CheckedPath) => string;

/** Prints a path in any allowed folder so that it works as it is in the next call. */
export function printerOf({ printerFor }: Context): Printer {
  const printers = new Map<string, PathPrinter>();
  return ({ root, relative }) => {
    if (relative === "") return printable(root);
    if (!printers.has(root)) printers.set(root, printerFor(rootPath(root)));
    return printers.get(root)!(relative);
  };
}
