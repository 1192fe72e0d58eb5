import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { count, formatSize } from "../lib/base/words.ts";
import { expandToArea } from "../lib/content/expand.ts";
import { findFiles as find } from "../lib/inventory/find.ts";
import { CATEGORIES } from "../lib/text/categories.ts";
import { parseFilter } from "../lib/walk/conditions.ts";
import { needsDate } from "../lib/walk/filter.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import * as field from "./support/fields.ts";
import {
  fileLine,
  fitting,
  lines,
  pageNote,
  paragraphs,
  partialNote,
  section,
} from "./support/layout.ts";

const MAX_RESULTS = 1000;

export const findFiles: Tool = defineTool({
  name: "find_files",
  title: "Find files",
  description: "Finds files under a folder by name, category, size or date. Use it to locate a " +
    "file, or to pick large or old ones. For words inside files, search instead.",
  input: {
    path: field.path,
    ...field.filters,
    name: field.filters.name.describe("A word or a glob; blind to case and accents"),
    category: field.filters.category.describe(CATEGORIES.join(", ")),
    date_after: field.filters.date_after.describe("Capture date, else in the name, else modified"),
    sort: field.sort,
    max_results: z.int().min(1).default(50),
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "find",
    summary: "Find files by name, kind, size or date",
    operands: { path: "FOLDER", name: "[NAME]" },
  },
  async run({ path, sort = "name", max_results, offset = 0, ...conditions }, context) {
    const filter = parseFilter(conditions);
    const { area, leftOut } = await expandToArea(path, { verb: "look in" }, context);
    const found = await find(context.jobs, area, {
      filter,
      sort,
      keep: offset + Math.min(max_results, MAX_RESULTS),
    });
    const print = context.printerFor(area.start);
    const shown = fitting(found.first.slice(offset).map((file) => fileLine(file, print)));
    return paragraphs(
      lines(
        `Found ${count(found.count, "file")}, ${formatSize(found.size)} in total`,
        shown.length > 0 && !needsDate(filter) && "Dates are modification times.",
        shown.length > 0 && needsDate(filter) && sort === "date" &&
          "The order is by modification time.",
        partialNote(found),
      ),
      shown.join("\n"),
      pageNote(offset, shown.length, found.count, context),
      offset === 0 &&
        section(
          `Folders with that name (${found.folderCount})`,
          found.folders.map((name) => `${print(name)}/`),
        ),
      describeSkipped(found.skipped, "Skipped", { print }),
      leftOut,
    );
  },
});
