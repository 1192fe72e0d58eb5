/** Which of some copies is the one to keep. */
import { isCopyName, isLeftoverName, lastName } from "../text/file_names.ts";
import { byCodeUnit } from "../text/fold.ts";
import type { FileEntry } from "../walk/file_entry.ts";

/** What {@link keeperOrder} goes by, in words. */
export function describeKeepRule(preferred?: string): string {
  return [
    "a real name over a temporary or backup one",
    preferred && "its folder",
    "one outside Downloads",
    'a name without a mark such as "(1)" or "Copy"',
    "the oldest",
    "the shortest path",
  ].filter(Boolean).join(", then ");
}

const DOWNLOADS = /(^|\/)(Downloads?|Descargas|Transfer(ê|e\u0302?)ncias)(\/|$)/i;

/** A file, or a folder. */
export interface Copy extends FileEntry {
  /** For a folder: how many files it stands for. */
  files?: number;
}

export type KeeperOrder = (a: FileEntry, b: FileEntry) => number;

/** Puts the keeper first. Of equally good ones, one that must stay anyway wins over an older one. */
export function keeperOrder(
  preferred?: string,
  mustStay: (path: string) => boolean = () => false,
): KeeperOrder {
  const faults: ((path: string) => number | boolean)[] = [
    (path) => isLeftoverName(lastName(path)),
    (path) => Boolean(preferred) && !`${path}/`.startsWith(`${preferred}/`),
    (path) => DOWNLOADS.test(path),
    (path) => path.split("/").filter(isCopyName).length,
    (path) => !mustStay(path),
  ];
  return (a, b) => {
    for (const fault of faults) {
      const difference = Number(fault(a.path)) - Number(fault(b.path));
      if (difference !== 0) return difference;
    }
    return a.modified - b.modified || a.path.length - b.path.length || byCodeUnit(a.path, b.path);
  };
}

/** The bytes that keeping only the first of a group would free. */
export function wasteOf(group: FileEntry[]): number {
  return group.reduce((sum, { size }) => sum + size, -group[0]!.size);
}

/** Most space wasted first. */
export function byWaste(a: FileEntry[], b: FileEntry[]): number {
  return wasteOf(b) - wasteOf(a) || byCodeUnit(a[0]!.path, b[0]!.path);
}
