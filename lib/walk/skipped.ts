import { printable } from "../base/words.ts";
import { joinRelative } from "../sandbox/checked_path.ts";
import type { PathPrinter } from "../sandbox/path_printer.ts";
import { byCodeUnit } from "../text/fold.ts";

/** What was passed over, by reason, so that nothing is missed in silence. */
export type Skipped = Map<string, { count: number; paths: string[] }>;

/** Reasons that are in most folders and seldom matter. A few of their paths are enough. */
export const ROUTINE = {
  binary: "binary files with no text to search",
  passedOver: "pictures that seem to hold no text",
  link: "links, which are not followed",
  special: "devices, pipes or sockets",
  hidden: "hidden by --exclude or as private",
  generated: "tool folders",
  ignored: "listed in .gitignore",
} as const;

const MAX_PATHS = 50;
const ROUTINE_PATHS = 3;
const MAX_CHARS = 8000;

/** Notes that something was passed over. A hidden thing is counted without its path. */
export function skip(skipped: Skipped, reason: string, path?: string): void {
  add(skipped, reason, 1, path === undefined ? [] : [path]);
}

/** Adds what another part of the work passed over, whose paths are from `folder`. */
export function mergeSkipped(into: Skipped, from: Skipped, folder = ""): Skipped {
  for (const [reason, { count, paths }] of from) {
    add(into, reason, count, paths.map((path) => joinRelative(folder, path)));
  }
  return into;
}

function add(skipped: Skipped, reason: string, count: number, paths: string[]): void {
  const entry = skipped.get(reason) ?? { count: 0, paths: [] };
  skipped.set(reason, entry);
  entry.count += count;
  entry.paths.push(...paths);
  if (entry.paths.length > MAX_PATHS * 2) entry.paths.sort().length = MAX_PATHS;
}

export interface SkippedWording {
  print?: PathPrinter;
  /** By reason, how the caller can have those things after all. */
  remedies?: Record<string, string>;
  /** Further reasons for which a few paths are enough. */
  brief?: string[];
}

/** A line for each reason, with as many paths as fit, or nothing if nothing was passed over. */
export function describeSkipped(
  skipped: Skipped,
  heading = "Skipped",
  { print = printable, remedies = {}, brief = [] }: SkippedWording = {},
): string {
  const routine: string[] = Object.values(ROUTINE);
  const rank = (reason: string): number => routine.indexOf(reason);
  const reasons = [...skipped].sort(([a], [b]) => rank(a) - rank(b) || byCodeUnit(a, b));
  const lines: string[] = [];
  let room = MAX_CHARS;
  for (const [index, [reason, { count, paths }]] of reasons.entries()) {
    if (room < 0) {
      const rest = reasons.slice(index).reduce((sum, [, entry]) => sum + entry.count, 0);
      lines.push(`- ${rest} more, for other reasons`);
      break;
    }
    const share = room / Math.min(reasons.length - index, 3);
    const named = namesThatFit(
      paths.sort().slice(0, rank(reason) < 0 && !brief.includes(reason) ? MAX_PATHS : ROUTINE_PATHS)
        .map(print),
      share,
    );
    if (named.length > 0 && count > named.length) named.push(`and ${count - named.length} more`);
    const remedy = reason in remedies ? ` (${remedies[reason]})` : "";
    const label = `- ${printable(reason)}${remedy} (${count})`;
    const line = named.length > 0 ? `${label}: ${named.join(", ")}` : label;
    lines.push(line);
    room -= line.length;
  }
  return lines.length === 0 ? "" : [`${heading}:`, ...lines].join("\n");
}

function namesThatFit(paths: string[], room: number): string[] {
  const names: string[] = [];
  for (const name of paths) {
    room -= name.length + ", ".length;
    if (room <= 0) break;
    names.push(name);
  }
  return names;
}
