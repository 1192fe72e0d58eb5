import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { reasonOf } from "../lib/base/errors.ts";
import { count, formatSize, formatTime, printable } from "../lib/base/words.ts";
import type { TreeEntry } from "../lib/inventory/tree.ts";
import { mayWrite } from "../lib/sandbox/access.ts";
import { absolute } from "../lib/sandbox/checked_path.ts";
import { writableRoots } from "../lib/sandbox/scope.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import { fitting, lines, pageNote, paragraphs, partialNote, section } from "./support/layout.ts";
import * as field from "./support/fields.ts";

const PAGE = 200;

export const listFolder: Tool = defineTool({
  name: "list_folder",
  title: "List a folder",
  description:
    "Lists a folder's entries with type, size and date; a tree with depth. Use it with no " +
    "path to learn which folders are allowed.",
  input: {
    path: field.path.optional(),
    depth: z.int().min(1).max(200).default(1),
    sort: field.sort,
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "list",
    summary: "List a folder, or show it as a tree",
    operands: { path: "FOLDER" },
  },
  async run({ path, depth, sort = "name", offset = 0 }, context) {
    if (!path) return await allowedFolders(context);
    const start = await context.paths.existing(path, "folder", "list");
    const tree = await context.jobs.run("listTree", { start, depth, sort, offset, limit: PAGE });
    const { files, folders, links } = tree;
    const shown = fitting(tree.page.map(entryLine));
    const counts = [count(files, "file"), count(folders, "folder"), links && count(links, "link")]
      .filter(Boolean);
    return paragraphs(
      lines(`${printable(absolute(start))}: ${counts.join(", ")}`, partialNote(tree)),
      shown.join("\n"),
      pageNote(offset, shown.length, files + folders + links, context),
      describeSkipped(tree.skipped),
    );
  },
});

/** With its whole path, so that a line still makes sense on a later page. */
function entryLine({ kind, path, size, modified }: TreeEntry): string {
  const indent = "  ".repeat(path.split("/").length - 1);
  const facts = kind === "file" ? `file, ${formatSize(size)}` : kind;
  return `${indent}${printable(path)}${kind === "folder" ? "/" : ""} (${facts}, ${
    formatTime(modified)
  })`;
}

async function allowedFolders({ scope, paths }: Context): Promise<string> {
  paths.requireFolders();
  const writable = writableRoots(scope);
  return section(
    "Allowed folders",
    await Promise.all(scope.roots.map(async (root) => {
      const access = writable.includes(root) && await mayWrite(root) ? "writable" : "read-only";
      return await paths.folders.realPath(root).then(
        () => `${printable(root)} (${access})`,
        reasonOf,
      );
    })),
  );
}
