/** Which of some copies is the one to keep. */
import { isCopyName } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import type { FileEntry } from "../walk/file_entry.ts";

export const KEEP_RULE =
  'a name without a mark such as "(1)" or "Copy", then the oldest, then the shortest path';

/** A file, or a folder. */
export interface Copy extends FileEntry {
  /** For a folder: how many files it stands for. */
  files?: number;
}

export type KeeperOrder = (a: FileEntry, b: FileEntry) => number;

/** Puts the keeper first: one in the `preferred` subfolder, then by {@link KEEP_RULE}. */
export function keeperOrder(preferred?: string): KeeperOrder {
  const elsewhere = ({ path }: FileEntry): number =>
    preferred && !`${path}/`.startsWith(`${preferred}/`) ? 1 : 0;
  const marks = ({ path }: FileEntry): number => path.split("/").filter(isCopyName).length;
  return (a, b) =>
    elsewhere(a) - elsewhere(b) || marks(a) - marks(b) || a.modified - b.modified ||
    a.path.length - b.path.length || byCodeUnit(a.path, b.path);
}

/** The bytes that keeping only the first of a group would free. */
export function wasteOf(group: FileEntry[]): number {
  return group.reduce((sum, { size }) => sum + size, -group[0]!.size);
}

/** Most space wasted first. */
export function byWaste(a: FileEntry[], b: FileEntry[]): number {
  return wasteOf(b) - wasteOf(a) || byCodeUnit(a[0]!.path, b[0]!.path);
}
