import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import { count, printable } from "../lib/base/words.ts";
import { absolute, nameOf, parentOf } from "../lib/sandbox/checked_path.ts";
import { search, type SearchResult } from "../lib/search/search.ts";
import { describeSkipped, ROUTINE } from "../lib/walk/skipped.ts";
import { fitting, lines, pageNote, paragraphs, partialNote } from "./support/layout.ts";
import * as field from "./support/fields.ts";

const MAX_RESULTS = 1000;

export const searchInFiles: Tool = defineTool({
  name: "search_in_files",
  title: "Search inside files",
  description:
    "Finds text inside the files under a folder, PDF and Office documents included, with " +
    "the line, page, slide or cell. Use it to find where something is written. Literal, and " +
    "blind to case and accents, by default. It names whatever it could not search.",
  input: {
    path: field.path.describe("A folder, or one file"),
    query: z.string().min(1).max(1000),
    regex: z.boolean().optional(),
    case_sensitive: z.boolean().optional(),
    glob: z.string().max(1000).optional().describe("Only files like *.pdf"),
    context: z.int().min(0).max(20).default(1).describe("Lines either side"),
    max_results: z.int().min(1).default(50),
    offset: field.offset,
    include_ignored: z.boolean().optional().describe(
      "Also .git, node_modules and .gitignore'd files",
    ),
  },
  effect: "reads",
  command: {
    name: "search",
    summary: "Find text inside files and documents",
    operands: { path: "FOLDER", query: "TEXT" },
  },
  async run(
    {
      path,
      query,
      regex,
      case_sensitive,
      glob,
      context: around,
      max_results,
      offset = 0,
      include_ignored,
    },
    context,
  ) {
    if (/[\r\n]/.test(query)) {
      throw new UserError("The query has a line break. Search for one line of it at a time.");
    }
    const place = await context.paths.existing(path, "file or folder", "search");
    const { isFile } = await Deno.stat(absolute(place));
    const result = await search(context.jobs, {
      start: isFile ? parentOf(place) : place,
      only: isFile ? nameOf(place) : undefined,
      query: { text: query, isRegex: regex ?? false, isExact: case_sensitive ?? false },
      glob: glob || undefined,
      includeIgnored: include_ignored ?? false,
      page: { skip: offset, take: Math.min(max_results, MAX_RESULTS), context: around },
    });
    const { matches, matchingFiles, documentsLeft, skipped } = result;
    const shown = fitting(entriesOf(result, around > 0));
    const advice = documentsLeft > 0
      ? `${
        count(documentsLeft, "document remains", "documents remain")
      }; the same call again carries on from there`
      : undefined;
    return paragraphs(
      // The opening has one form for every count, so that a program can rely on it.
      lines(`Found ${matches} matches in ${matchingFiles} files`, partialNote(result, advice)),
      shown.join("\n"),
      pageNote(offset, shown.length, matches, context),
      describeSkipped(skipped, "Not searched", {
        [ROUTINE.generated]: `${context.spell("include_ignored", true)} searches them`,
        [ROUTINE.ignored]: `${context.spell("include_ignored", true)} searches them`,
      }),
    );
  },
});

/** One entry for each match, with its context, as grep lays them out. */
function entriesOf({ shown }: SearchResult, hasContext: boolean): string[] {
  const entries: string[] = [];
  for (const { path, lines, expected } of shown) {
    const name = printable(path);
    const goal = entries.length + expected;
    let leading = "";
    let runHasMatch = false;
    lines.forEach(({ number, place, text, isMatch }, index) => {
      if (lines[index - 1]?.number !== number - 1) {
        runHasMatch = false;
        if (hasContext && entries.length > 0) leading = "--\n";
      }
      const line = [name, printable(`${place ?? number}`), text].join(isMatch ? ":" : "-");
      if (isMatch && entries.length < goal) entries.push(leading + line);
      else if (runHasMatch) entries[entries.length - 1] += `\n${line}`;
      else return void (leading += `${line}\n`);
      [leading, runHasMatch] = ["", true];
    });
    while (entries.length < goal) entries.push(`${name}: [a match that could not be read again]`);
  }
  return entries;
}
