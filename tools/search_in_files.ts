import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { cannot, UserError } from "../lib/base/errors.ts";
import { count, quote } from "../lib/base/words.ts";
import { RECOGNISED_MARK } from "../lib/content/document.ts";
import { coverMatches, describeLeftOut, expandGlob } from "../lib/content/expand.ts";
import { LOCKED, WRONG_PASSWORD } from "../lib/parsing/problem.ts";
import { locationFrom, nameOf, parentOf } from "../lib/sandbox/checked_path.ts";
import type { SearchRequest } from "../lib/search/search.ts";
import { UNSEARCHED } from "../lib/search/unsearched.ts";
import { encodingNamed } from "../lib/text/decode.ts";
import { hasContainerName } from "../lib/text/file_names.ts";
import { describeSkipped, ROUTINE } from "../lib/walk/skipped.ts";
import * as field from "./support/fields.ts";
import { fitting, lines, pageNote, paragraphs, partialNote } from "./support/layout.ts";
import { printEntries } from "./support/matches.ts";
import { backlogNote, RECOGNISED_NOTE } from "./support/recognition.ts";

const MAX_RESULTS = 1000;

export const searchInFiles: Tool = defineTool({
  name: "search_in_files",
  title: "Search inside files",
  description:
    "Finds text inside the files under a folder, documents, scans, archives and mail included, with " +
    "the line, page, slide or cell. Use it to find where something is written. Literal, and " +
    "blind to case and accents, by default. It names whatever it could not search.",
  input: {
    path: field.path.describe("A folder, a file or a glob"),
    query: z.string().min(1).max(1000).describe("One line"),
    regex: z.boolean().optional().describe("JavaScript syntax"),
    case_sensitive: z.boolean().optional(),
    glob: z.string().max(1000).optional().describe("Only files like *.pdf"),
    context: z.int().min(0).max(20).default(1).describe("Lines either side"),
    max_results: z.int().min(1).default(50),
    offset: field.offset,
    include_ignored: z.boolean().optional().describe(
      "Also .git, node_modules and .gitignore'd files",
    ),
    all_pictures: field.allPictures,
    encoding: field.encoding,
    password: field.password,
  },
  effect: "reads",
  command: {
    name: "search",
    summary: "Find text inside files and documents",
    operands: { path: "FOLDER", query: "TEXT" },
  },
  async run(args, context) {
    const { path, query, glob, offset = 0 } = args;
    if (/[\r\n]/.test(query)) {
      throw new UserError("The query has a line break. Search for one line of it at a time.");
    }
    const { leftOut, ...where } = await findWhere(path, args.include_ignored, context);
    const { start, only } = where;
    const { search } = await import("../lib/search/search.ts");
    const result = await search(context, {
      ...where,
      query: {
        text: query,
        isRegex: args.regex ?? false,
        isExact: args.case_sensitive ?? false,
        encoding: args.encoding ? encodingNamed(args.encoding) : undefined,
      },
      // A file that is named is searched whatever it is called.
      glob: only && !hasContainerName(only.path) ? undefined : glob || undefined,
      includeIgnored: args.include_ignored ?? false,
      everyPicture: args.all_pictures,
      page: { skip: offset, take: Math.min(args.max_results, MAX_RESULTS), context: args.context },
    }).catch((error) =>
      Promise.reject(only?.inner ? cannot(`search ${quote(path)}`, error) : error)
    );
    const { matches, matchingFiles, documentsLeft } = result;
    const print = context.printerFor(start);
    const shown = fitting(printEntries(result, args.context > 0, print));
    const hasRecognised = result.shown.some(({ lines }) =>
      lines.some(({ place }) => place?.endsWith(RECOGNISED_MARK))
    );
    const remaining = count(documentsLeft, "document remains", "documents remain");
    const advice = documentsLeft > 0
      ? `${remaining}; the same call again carries on from there`
      : undefined;
    return paragraphs(
      lines(
        // The opening has one form for every count, so that a program can rely on it.
        `Found ${count(matches, "match", "matches")} in ${count(matchingFiles, "file")}`,
        result.isGlobUnmet && `No file fits the glob ${quote(glob!)}, so nothing was searched.`,
        partialNote(result, advice),
        backlogNote(result.backlog, context),
        hasRecognised && RECOGNISED_NOTE,
      ),
      shown.join("\n"),
      pageNote(offset, shown.length, matches, context),
      describeSkipped(result.skipped, "Not searched", {
        print,
        remedies: remediesFor(context),
        brief: [UNSEARCHED.waiting],
      }),
      leftOut,
    );
  },
});

async function findWhere(
  path: string,
  includeIgnored: boolean | undefined,
  context: Context,
): Promise<Pick<SearchRequest, "start" | "picked" | "paths" | "only"> & { leftOut: string }> {
  const sparing = includeIgnored ? "nothing" : "tool folders";
  const found = await expandGlob(path, { verb: "search", sparing }, context);
  const leftOut = describeLeftOut(found);
  if (found) {
    const area = coverMatches(found.matches);
    const paths = found.matches.map(({ location }) => locationFrom(location, area.start));
    return { ...area, paths: new Set(paths), leftOut };
  }
  const { file, inner, info } = await context.paths.location(path, "search");
  if (!info.isFile) return { start: file, leftOut };
  return { start: parentOf(file), only: { path: nameOf(file), inner, size: info.size }, leftOut };
}

function remediesFor({ spell, isTerminal }: Context): Record<string, string> {
  const included = `${spell("include_ignored", true)} searches them`;
  const unlocked = `${isTerminal ? "--password" : "their password"} opens them`;
  const shown = "read_file shows them as images";
  return {
    [LOCKED]: unlocked,
    [WRONG_PASSWORD]: unlocked,
    [ROUTINE.generated]: included,
    [ROUTINE.ignored]: included,
    [ROUTINE.passedOver]: `${spell("all_pictures", true)} reads them`,
    [UNSEARCHED.assumedEncoding]: `name another, such as ${spell("encoding", "windows-1251")}`,
    ...!isTerminal && { [UNSEARCHED.scanned]: shown, [UNSEARCHED.partlyScanned]: shown },
  };
}
