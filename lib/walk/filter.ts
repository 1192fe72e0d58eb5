import { type Category, categoryOf } from "../text/categories.ts";
import { nameTest } from "../text/glob.ts";

/** Conditions that a file must all meet. Sizes are in bytes and times in epoch milliseconds. */
export interface Filter {
  name?: string;
  /** Only these files, and those in these folders, by their paths from where the walk starts. */
  paths?: string[];
  /** In lower case and without the first dot: `pdf`, `tar.gz`. */
  extensions?: string[];
  category?: Category;
  minSize?: number;
  maxSize?: number;
  modifiedAfter?: number;
  modifiedBefore?: number;
  /** Bounds on the date that `lib/content/file_date.ts` gives, which may mean opening the file. */
  datedAfter?: number;
  datedBefore?: number;
}

/** The part of a filter that a name settles, without asking the disk. */
export function nameFilter(
  { name, extensions, category }: Filter,
): (name: string, folder?: string) => boolean {
  const isNamed = name ? nameTest(name) : undefined;
  const needsFolder = name?.includes("/");
  return (candidate, folder) =>
    (!isNamed || isNamed(needsFolder && folder ? `${folder}/${candidate}` : candidate)) &&
    (!category || categoryOf(candidate) === category) &&
    (!extensions || extensions.some((ending) => candidate.toLowerCase().endsWith(`.${ending}`)));
}

/** Whether a size and a modification time meet the rest of a filter. */
export function meetsBounds(filter: Filter, size: number, modified: number): boolean {
  return size >= (filter.minSize ?? 0) && size <= (filter.maxSize ?? Infinity) &&
    modified >= (filter.modifiedAfter ?? -Infinity) &&
    modified < (filter.modifiedBefore ?? Infinity);
}

export function needsDate({ datedAfter, datedBefore }: Filter): boolean {
  return datedAfter !== undefined || datedBefore !== undefined;
}

export function meetsDates({ datedAfter, datedBefore }: Filter, date: number): boolean {
  return date >= (datedAfter ?? -Infinity) && date < (datedBefore ?? Infinity);
}
