import type { Share } from "../content/item.ts";
import { identityOf, stampOf } from "../fs/stat.ts";
import { hasArchiveName } from "../text/file_names.ts";
import type { FileEntry } from "../walk/file_entry.ts";

/** A large archive is indexed in shares, so that no job holds all of its text. */
const BYTES_PER_SHARE = 25_000_000;
const MAX_SHARES = 8;

/** A file as a walk saw it, or one share of it. */
export interface SeenFile extends FileEntry {
  /** The same at another time only if the content is. It begins with the file's stamp. */
  identity: string;
  share?: Share;
}

/** A file whose times prove nothing gets an identity that no other look at it will have. */
export function seenFile(path: string, info: Deno.FileInfo): SeenFile {
  const identity = identityOf(info) ?? `${stampOf(info)}#${crypto.randomUUID()}`;
  return { path, size: info.size, modified: Number(info.mtime), identity };
}

export function haveSameStamp(identity: string, other: string): boolean {
  return identity.split("#")[0] === other.split("#")[0];
}

export function splitIntoShares(file: SeenFile): SeenFile[] {
  if (file.size <= BYTES_PER_SHARE || !hasArchiveName(file.path)) return [file];
  const of = Math.min(MAX_SHARES, Math.ceil(file.size / BYTES_PER_SHARE));
  return Array.from({ length: of }, (_, index) => ({ ...file, share: { index, of } }));
}
