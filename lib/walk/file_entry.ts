import { byCodeUnit } from "../text/fold.ts";

/** A file that a walk met. Its path is relative to the walk's start. */
export interface FileEntry {
  path: string;
  size: number;
  modified: number;
  /** Its own date, such as when it was taken. It is looked up only for a filter that needs it. */
  date?: number;
  /** Where that date is from: `capture date`. */
  dateSource?: string;
}

export const SORTS = ["name", "size", "date"] as const;
export type Sort = typeof SORTS[number];

type Order = (a: FileEntry, b: FileEntry) => number;

const byName: Order = (a, b) =>
  byCodeUnit(a.path.toLowerCase(), b.path.toLowerCase()) || byCodeUnit(a.path, b.path);

/** Total orders: by path, largest first, and newest first. */
export const ORDERS: Record<Sort, Order> = {
  name: byName,
  size: (a, b) => b.size - a.size || byName(a, b),
  date: (a, b) => b.modified - a.modified || byName(a, b),
};

export const smallestFirst: Order = (a, b) => a.size - b.size || byName(a, b);
