/** What new content is made of, which must stay as the preview saw it until the output is made. */
import { createHash } from "node:crypto";
import { ifPossible, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { absolute, type CheckedPath, nameOf, pathId } from "../sandbox/checked_path.ts";
import type { Hidden } from "../sandbox/hidden.ts";
import { listFolder } from "../walk/listing.ts";
import type { Guard } from "./guard.ts";
import { fileItem } from "./inspect.ts";
import type { Item } from "./plan.ts";

export function recordReads(paths: CheckedPath[], hidden: Hidden): Item[] {
  const distinct = new Map(paths.map((path) => [pathId(path), path]));
  return Array.from(distinct.values(), (path) => itemAt(path, hidden));
}

export function requireUnchanged(reads: Item[], guard: Guard, hidden: Hidden): void {
  for (const { from, fingerprint } of reads) {
    // This throws if a link has taken the place of a folder on the way.
    guard.systemPath(from);
    const present = ifPossible(() => itemAt(from, hidden));
    if (present?.fingerprint === fingerprint) continue;
    const what = present ? "changed after the preview" : "is no longer there";
    throw new UserError(`${quote(from.relative || nameOf(from))} ${what}`);
  }
}

/** A folder is known by its visible names alone, since each file in it is read in its own right. */
function itemAt(from: CheckedPath, hidden: Hidden): Item {
  // An allowed folder may itself be a link.
  const info = (from.relative === "" ? Deno.statSync : Deno.lstatSync)(absolute(from));
  if (!info.isDirectory) return fileItem(from, info);
  const names = Object.values(listFolder(from, "", hidden, new Map())).flat().sort();
  const fingerprint = createHash("sha256").update(names.join("/")).digest("base64");
  return { from, fingerprint, size: 0, isFolder: true };
}
