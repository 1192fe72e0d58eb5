import * as z from "zod";
import { type Context, defineTool, type Reply, type Tool } from "../lib/app/tool.ts";
import type { FileGroups } from "../lib/base/view_data.ts";
import { count, formatSize, printable } from "../lib/base/words.ts";
import type { DuplicatesQuery } from "../lib/inventory/duplicates.ts";
import { byWaste, type Copy, describeKeepRule, wasteOf } from "../lib/inventory/keepers.ts";
import type { Photo } from "../lib/inventory/similar/similar.ts";
import { absolute, below, type CheckedPath } from "../lib/sandbox/checked_path.ts";
import type { PathPrinter } from "../lib/sandbox/path_printer.ts";
import { hasPictureName } from "../lib/text/file_names.ts";
import type { Coverage } from "../lib/walk/parallel.ts";
import { describeSkipped, type Skipped } from "../lib/walk/skipped.ts";
import { COPIES_NEEDED, duplicatesQuery } from "./support/duplicates.ts";
import * as field from "./support/fields.ts";
import {
  fitting,
  lines,
  pageNote,
  paragraphs,
  partialNote,
  sample,
  section,
} from "./support/layout.ts";

const PAGE = 50;
const COPIES_SHOWN = 200;
/** A call stops waiting for pictures this long before its deadline. */
const REPLY_MS = 2000;

type Member = Copy | Photo;

export const findDuplicates: Tool = defineTool({
  name: "find_duplicates",
  title: "Find duplicates",
  description: "Finds identical files, copied folders and unpacked ZIPs, and says which to keep. " +
    "Use it to free up space; trash_files removes the others.",
  input: {
    path: field.path,
    min_size: field.size,
    keep_in: field.path.optional().describe("Prefer this subfolder's copies"),
    similar: z.boolean().optional().describe("Resized or recompressed photos"),
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "duplicates",
    summary: "Find identical files and folders, or similar photos",
    operands: { path: "FOLDER" },
  },
  view: "plan",
  async run({ path, similar, offset = 0, ...preferences }, context) {
    const query = await duplicatesQuery(path, preferences, context);
    const answer = await (similar ? similarPhotos : identicalFiles)(query, offset, context);
    return { ...answer, text: paragraphs(answer.text, query.leftOut) };
  },
});

async function identicalFiles(
  query: DuplicatesQuery,
  offset: number,
  context: Context,
): Promise<Reply> {
  const advice = lines(
    `The copy to keep is chosen by: ${describeKeepRule(query.preferred)}.`,
    !context.isTerminal && "trash_files with duplicates_in trashes all the others.",
  );
  const { findDuplicates: find } = await import("../lib/inventory/duplicates.ts");
  const found = await find(context.jobs, query);
  return reply(found, { what: "duplicates", advice }, query.start, offset, context);
}

async function similarPhotos(
  query: DuplicatesQuery,
  offset: number,
  context: Context,
): Promise<Reply> {
  const { BEST_RULE, findSimilar } = await import("../lib/inventory/similar/similar.ts");
  const key = `similar ${JSON.stringify(query)}`;
  const task = context.background.start(key, (jobs) => findSimilar(jobs, query));
  const found = await task.wait(context.jobs.extended(-REPLY_MS), Infinity);
  if (!found) {
    const text = "PARTIAL RESULT: the pictures are still being compared, so there are no groups " +
      "yet. The work goes on and is kept: ask again soon.";
    return { text, viewData: { kind: "nothing" } };
  }
  const advice = `The best is chosen by: ${BEST_RULE}. These are not identical, so they are only ` +
    "ever trashed by name.";
  const reach =
    "A cropped, mirrored or retouched photo is not found, nor as a rule a resized page or screenshot.";
  return reply(found, { what: "similar photos", advice, reach }, query.start, offset, context);
}

function reply(
  found: Coverage & { groups: Member[][]; needed?: Skipped },
  { what, advice, reach }: { what: string; advice: string; reach?: string },
  start: CheckedPath,
  offset: number,
  context: Context,
): Reply {
  const groups = found.groups.toSorted(byWaste);
  const copies = groups.reduce((sum, group) => sum + group.length - 1, 0);
  const waste = groups.reduce((sum, group) => sum + wasteOf(group), 0);
  const heading = `Found ${count(groups.length, "group")} of ${what}: ` +
    `${count(copies, "extra copy", "extra copies")}, ${formatSize(waste)} to reclaim`;
  const print = context.printerFor(start);
  const page = groups.slice(offset, offset + PAGE);
  const shown = fitting(page.map((group) => describeGroup(group, print)));
  const text = paragraphs(
    lines(
      heading,
      groups.length > 0 && advice,
      reach,
      partialNote(found, "Raise min_size, or ask about a subfolder"),
    ),
    shown.join("\n"),
    pageNote(offset, shown.length, groups.length, context),
    found.needed && describeSkipped(found.needed, COPIES_NEEDED, { print }),
    describeSkipped(found.skipped, "Not compared", { print }),
  );
  if (shown.length === 0) return { text, viewData: { kind: "nothing" } };
  const rows = page.slice(0, shown.length).map((group) => viewRows(group, start));
  const base = printable(absolute(start));
  return { text, viewData: { kind: "groups", heading, base, groups: rows } };
}

function describeGroup(group: Member[], print: PathPrinter): string {
  const [keeper, ...others] = group as [Member, ...Member[]];
  const [first, rest] = "width" in keeper ? ["best", "similar"] : ["keep", "copy"];
  const name = (member: Member): string => {
    if ("width" in member) {
      return `${print(member.path)} (${noteOn(member)}, ${formatSize(member.size)})`;
    }
    return print(member.path) + (member.files ? "/" : "");
  };
  return section(`${kindOf(group)}, ${formatSize(wasteOf(group))} wasted`, [
    `${first}: ${name(keeper)}`,
    ...sample(others, COPIES_SHOWN, (member) => `${rest}: ${name(member)}`, 20_000),
  ]);
}

function kindOf(group: Member[]): string {
  const [keeper, other] = group as [Member, Copy];
  if ("width" in keeper) return `${group.length} versions of a picture`;
  if (!keeper.files) return `${group.length} files of ${formatSize(keeper.size)}`;
  if (!other.files) return `A ZIP of ${noteOn(keeper)} beside its unpacked folder`;
  return `${group.length} identical folders of ${noteOn(keeper)} (${formatSize(keeper.size)})`;
}

function noteOn(member: Member): string | undefined {
  if ("width" in member) return `${member.width} × ${member.height}`;
  return member.files ? count(member.files, "file") : undefined;
}

function viewRows(group: Member[], start: CheckedPath): FileGroups["groups"][number] {
  return group.slice(0, COPIES_SHOWN + 1).map((member) => {
    const { path, size } = member;
    const picture = hasPictureName(path) ? absolute(below(start, path)) : undefined;
    return { path: printable(path), size, picture, note: noteOn(member) };
  });
}
