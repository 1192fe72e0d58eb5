/** The parts that replies are put together from. */
import type { Context } from "../../lib/app/tool.ts";
import { count, formatSize, formatTime } from "../../lib/base/words.ts";
import type { PathPrinter } from "../../lib/sandbox/path_printer.ts";
import type { FileEntry } from "../../lib/walk/file_entry.ts";
import type { Coverage } from "../../lib/walk/parallel.ts";

/** The room for a reply's main list. The rest is for its totals and for what was skipped. */
const LIST_CHARS = 29_000;

type Part = string | false | undefined;

/** Paragraphs, without the empty ones. */
export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function lines(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n");
}

/** A heading and its items, or nothing if there are none. */
export function section(heading: string, items: string[]): string {
  return items.length === 0 ? "" : [`${heading}:`, ...items.map((item) => `  ${item}`)].join("\n");
}

/** As many of the first items as fit, and always one. */
export function fitting(items: string[], room = LIST_CHARS): string[] {
  const overflow = items.findIndex((item) => (room -= item.length + 1) < 0);
  return overflow < 0 ? items : items.slice(0, Math.max(1, overflow));
}

/** The first items in words, and how many more there are. */
export function sample<T>(
  items: T[],
  most: number,
  word: (item: T) => string,
  room = LIST_CHARS,
): string[] {
  const shown = fitting(items.slice(0, most).map(word), room);
  return shown.length < items.length
    ? [...shown, `… and ${items.length - shown.length} more`]
    : shown;
}

export function fileLine(
  { path, size, modified, date, dateSource }: FileEntry,
  print: PathPrinter,
): string {
  const when = date === undefined ? formatTime(modified) : `${dateSource} ${formatTime(date)}`;
  return `${print(path)} (${formatSize(size)}, ${when})`;
}

/** `12 files, 3.4 MB`. */
export function amount({ count: files, size }: { count: number; size: number }): string {
  return `${count(files, "file")}, ${formatSize(size)}`;
}

/** Says which part of a list this was, and how to get the next. */
export function pageNote(offset: number, shown: number, total: number, { spell }: Context): string {
  if (offset > 0 && shown === 0) return `[Nothing at offset ${offset}: the list has ${total}.]`;
  if (offset + shown >= total) return "";
  return `[Showing ${offset + 1}-${offset + shown} of ${total}. Continue with ${
    spell("offset", offset + shown)
  }]`;
}

/** The label on a result that the deadline cut short. */
export function partialNote(
  { isPartial, files }: Coverage,
  advice = "Ask about a subfolder for the rest",
): string {
  return isPartial
    ? `PARTIAL RESULT: time ran out after ${count(files, "file")}, so there may be more. ${advice}.`
    : "";
}
