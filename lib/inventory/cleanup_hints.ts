import { categoryOf } from "../text/categories.ts";
import { isCopyName, isUnfinishedDownload } from "../text/file_names.ts";

const DAY = 86_400_000;

/** A kind of file that is worth a look when space is short. `age` is in milliseconds. */
interface CleanupHint {
  label: string;
  fits(name: string, size: number, age: number): boolean;
}

/** Hints for a clean-up, from metadata alone. */
export const CLEANUP_HINTS: CleanupHint[] = [
  {
    label: "Installers older than 30 days",
    fits: (name, _, age) => age > 30 * DAY && categoryOf(name) === "Installers",
  },
  {
    label: "Large files (100 MB or more) untouched for 6 months",
    fits: (_, size, age) => size >= 100_000_000 && age > 183 * DAY,
  },
  {
    label: "Archives older than 6 months",
    fits: (name, _, age) => age > 183 * DAY && categoryOf(name) === "Archives",
  },
  {
    label: "Unfinished downloads older than a week",
    fits: (name, _, age) => age > 7 * DAY && isUnfinishedDownload(name),
  },
  { label: "Named like copies", fits: isCopyName },
];
