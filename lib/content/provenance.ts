/** Which file each stored text came from, so that the text of a file that is gone can be found. */
import { findOwner } from "../cache/keys.ts";
import type { Cache } from "../cache/mod.ts";
import { tryLstat } from "../fs/stat.ts";
import {
  absolute,
  below,
  type CheckedPath,
  joinRelative,
  rootPath,
} from "../sandbox/checked_path.ts";
import type { Hidden } from "../sandbox/hidden.ts";
import { walkVisible } from "../walk/walker.ts";

/** The file on disk. It is the first field of every entry that holds text. */
export interface Provenance {
  file: CheckedPath;
  stamp: string;
}

const MAX_PROVENANCE_BYTES = 20_000;

/** It outlasts a move within a drive, and not a change. */
export function stampContent({ ino, size, mtime }: Deno.FileInfo): string {
  return `${ino} ${size} ${mtime?.getTime()}`;
}

/** The owners of the text whose file has been deleted or changed, by whichever program. */
export async function findOrphans(cache: Cache, hidden: Hidden): Promise<string[]> {
  const entries: (Provenance & { owner: string })[] = [];
  for (const key of await cache.keys()) {
    const owner = findOwner(key);
    const stored = owner && await cache.get(key);
    const provenance = stored && readProvenance(stored);
    if (provenance) entries.push({ ...provenance, owner });
  }
  const missing = new Set(entries.map(({ stamp }) => stamp));
  const lookAt = (file: CheckedPath): void => {
    const info = tryLstat(absolute(file));
    if (info) missing.delete(stampContent(info));
  };
  for (const { file } of entries) lookAt(file);
  // A file that was only moved keeps its text, which may have taken minutes to recognise.
  for (const top of [...new Set(entries.map(({ file }) => file.root))].map(rootPath)) {
    for (const { visit, listing } of walkVisible(top, hidden, new Map())) {
      if (missing.size === 0) break;
      for (const name of listing.files) lookAt(below(top, joinRelative(visit.folder, name)));
    }
  }
  return [...Map.groupBy(entries, ({ owner }) => owner)]
    .filter(([, own]) => own.every(({ stamp }) => missing.has(stamp)))
    .map(([owner]) => owner);
}

function readProvenance(entry: Uint8Array): Provenance | undefined {
  const start = new TextDecoder().decode(entry.subarray(0, MAX_PROVENANCE_BYTES));
  const json = /^\{"provenance":(.*?,"stamp":"[^"]*"\})/s.exec(start)?.[1];
  return json ? JSON.parse(json) : undefined;
}
