import { defineTool, type Tool } from "../lib/app/tool.ts";
import { count, formatSize } from "../lib/base/words.ts";
import { findDuplicates as find, KEEP_RULE, wasteOf } from "../lib/inventory/duplicates.ts";
import type { PathPrinter } from "../lib/sandbox/path_printer.ts";
import { parseSize } from "../lib/walk/conditions.ts";
import type { FileEntry } from "../lib/walk/file_entry.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import {
  fitting,
  lines,
  pageNote,
  paragraphs,
  partialNote,
  sample,
  section,
} from "./support/layout.ts";
import * as field from "./support/fields.ts";

const PAGE = 50;
const COPIES_SHOWN = 200;

export const findDuplicates: Tool = defineTool({
  name: "find_duplicates",
  title: "Find duplicates",
  description:
    "Finds files with identical content under a folder, most wasted space first, and says " +
    "which copy to keep. Use it to free up space; trash_files removes the others.",
  input: {
    path: field.path,
    min_size: field.size.describe("Bytes, or like 1MB"),
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "duplicates",
    summary: "Find files with identical content",
    operands: { path: "FOLDER" },
  },
  async run({ path, min_size = "0", offset = 0 }, context) {
    const start = await context.paths.existing(path, "folder", "look in");
    const found = await find(context.jobs, start, parseSize(min_size));
    const { groups } = found;
    const copies = groups.reduce((sum, group) => sum + group.length - 1, 0);
    const waste = groups.reduce((sum, group) => sum + wasteOf(group), 0);
    const print = context.printerFor(start);
    const page = groups.slice(offset, offset + PAGE);
    const shown = fitting(page.map((group) => describeGroup(group, print)));
    return paragraphs(
      lines(
        `Found ${count(groups.length, "group")} of duplicates: ${
          count(copies, "extra copy", "extra copies")
        }, ` +
          `${formatSize(waste)} to reclaim`,
        groups.length > 0 && `The copy to keep is chosen by: ${KEEP_RULE}.`,
        partialNote(found, "Raise min_size, or ask about a subfolder"),
      ),
      shown.join("\n"),
      pageNote(offset, shown.length, groups.length, context),
      describeSkipped(found.skipped, "Not compared", { print }),
    );
  },
});

function describeGroup(group: FileEntry[], print: PathPrinter): string {
  const [keeper, ...others] = group;
  return section(
    `${group.length} files of ${formatSize(keeper!.size)}, ${formatSize(wasteOf(group))} wasted`,
    [
      `keep: ${print(keeper!.path)}`,
      ...sample(others, COPIES_SHOWN, ({ path }) => `copy: ${print(path)}`, 20_000),
    ],
  );
}
