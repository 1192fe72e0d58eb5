import { join } from "node:path";
import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { cannot, reasonOf } from "../lib/base/errors.ts";
import { count, formatSize, formatTime, printable, quote } from "../lib/base/words.ts";
import { coverMatches, describeLeftOut, expandGlob } from "../lib/content/expand.ts";
import type { Tree, TreeEntry, TreeQuery } from "../lib/inventory/tree.ts";
import { mayWrite } from "../lib/sandbox/access.ts";
import { absolute, type CheckedPath, joinRelative } from "../lib/sandbox/checked_path.ts";
import type { PathPrinter } from "../lib/sandbox/path_printer.ts";
import { writableRoots } from "../lib/sandbox/scope.ts";
import { describeSkipped } from "../lib/walk/skipped.ts";
import * as field from "./support/fields.ts";
import { fitting, lines, pageNote, paragraphs, partialNote, section } from "./support/layout.ts";

const PAGE = 200;

export const listFolder: Tool = defineTool({
  name: "list_folder",
  title: "List a folder",
  description:
    "Lists a folder, or the files inside an archive or a mail; a tree with depth. Use it " +
    "with no path to learn which folders are allowed.",
  input: {
    path: field.path.optional(),
    depth: z.int().min(1).max(200).default(1).describe("Levels of subfolders, from 1"),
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
    const query = { depth, sort, offset, limit: PAGE };
    const { start, heading, leftOut, ...tree } = await list(path, query, context);
    const printBelow = context.printerFor(start);
    const print: PathPrinter = (name) => printBelow(joinRelative(tree.inner, name));
    const { files, folders, links } = tree;
    const shown = fitting(tree.page.map((entry) => entryLine(entry, print)));
    const counts = [
      count(files, "file"),
      count(folders, "folder"),
      links && count(links, "link"),
      tree.note,
    ]
      .filter(Boolean);
    return paragraphs(
      lines(
        `${heading}: ${counts.join(", ")}`,
        partialNote(tree),
      ),
      shown.join("\n"),
      pageNote(offset, shown.length, files + folders + links, context),
      describeSkipped(tree.skipped, "Skipped", { print }),
      leftOut,
    );
  },
});

async function list(
  path: string,
  query: Omit<TreeQuery, "start">,
  context: Context,
): Promise<Tree & { start: CheckedPath; inner: string; heading: string; leftOut?: string }> {
  const { jobs, paths } = context;
  const found = await expandGlob(path, { verb: "list" }, context);
  if (found) {
    const { start } = coverMatches(found.matches);
    const tree = await jobs.run("listMatches", { start, matches: found.matches, ...query });
    return { ...tree, start, inner: "", heading: printable(path), leftOut: describeLeftOut(found) };
  }
  const { file: start, inner, info } = await paths.location(path, "list");
  const tree = info.isDirectory
    ? { ...await jobs.run("listTree", { start, ...query }), inner: "" }
    : await jobs.run("listMembers", { location: { file: start, inner }, ...query })
      .catch((error) => Promise.reject(cannot(`list ${quote(path)}`, error)));
  return { ...tree, start, heading: printable(join(absolute(start), tree.inner)) };
}

/** With its whole path, so that a line still makes sense on a later page. */
function entryLine(entry: TreeEntry, print: PathPrinter): string {
  const { kind, path, size, modified, isLocked, isSizeUnknown } = entry;
  const indent = "  ".repeat(path.split("/").length - 1);
  const facts = [
    kind,
    kind === "file" && !isSizeUnknown && formatSize(size),
    formatTime(modified),
    isLocked && "password-protected",
  ];
  return `${indent}${print(path)}${kind === "folder" ? "/" : ""} (${
    facts.filter(Boolean).join(", ")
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
