import { reasonOf } from "../base/errors.ts";
import { tryLstat } from "../fs/stat.ts";
import { absolute, type CheckedPath, joinRelative } from "../sandbox/checked_path.ts";
import { type Hidden, STATE_FOLDER } from "../sandbox/hidden.ts";
import { isOnlineOnlyFolder, ONLINE_ONLY_FOLDERS } from "./kinds.ts";
import { ROUTINE, skip, type Skipped } from "./skipped.ts";

/** The visible names in one folder, by kind. */
export interface Listing {
  files: string[];
  folders: string[];
  links: string[];
}

/** Lists a folder, and notes in `skipped` what cannot be listed, under the path `shownAs`. */
export function listFolder(
  folder: CheckedPath,
  shownAs: string,
  hidden: Hidden,
  skipped: Skipped,
): Listing {
  const listing: Listing = { files: [], folders: [], links: [] };
  const path = absolute(folder);
  // The folder that was asked for by name is listed all the same.
  if (shownAs !== "" && isOnlineOnlyFolder(() => tryLstat(path))) {
    skip(skipped, ONLINE_ONLY_FOLDERS, `${shownAs}/`);
    return listing;
  }
  try {
    for (const { name, isFile, isDirectory, isSymlink } of Deno.readDirSync(path)) {
      if (hidden.hasEntry(folder, name)) {
        if (name !== STATE_FOLDER) skip(skipped, ROUTINE.hidden);
      } else if (name.includes("\ufffd") && !tryLstat(`${path}/${name}`)) {
        skip(skipped, "names that are not valid Unicode", joinRelative(shownAs, name));
      } else if (isFile) listing.files.push(name);
      else if (isDirectory) listing.folders.push(name);
      else if (isSymlink) listing.links.push(name);
      else skip(skipped, ROUTINE.special, joinRelative(shownAs, name));
    }
  } catch (error) {
    skipUnreadable(skipped, `${shownAs || "."}/`, error);
  }
  return listing;
}

/** Notes that the system refused to give something. */
export function skipUnreadable(skipped: Skipped, path: string, error: unknown): void {
  // The system's own message ends with the full path, which would make every reason differ.
  skip(skipped, `unreadable: ${reasonOf(error).replace(/: \w+ '.*$/s, "")}`, path);
}

/** Lists all of a folder, hidden or not. `others` are devices, pipes and sockets. */
export function listAll(path: string): Listing & { others: string[] } {
  const listing: Listing & { others: string[] } = { files: [], folders: [], links: [], others: [] };
  for (const { name, isFile, isDirectory, isSymlink } of Deno.readDirSync(path)) {
    const kind = isFile ? "files" : isDirectory ? "folders" : isSymlink ? "links" : "others";
    listing[kind].push(name);
  }
  return listing;
}
