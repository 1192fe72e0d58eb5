import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import { count, formatTime, printable } from "../lib/base/words.ts";
import { RECOGNISED_MARK } from "../lib/content/document.ts";
import { expandToArea } from "../lib/content/expand.ts";
import type { Found } from "../lib/index/find.ts";
import type { PathPrinter } from "../lib/sandbox/path_printer.ts";
import { parseFilter } from "../lib/walk/conditions.ts";
import { describeSkipped, ROUTINE } from "../lib/walk/skipped.ts";
import * as field from "./support/fields.ts";
import { fitting, lines, paragraphs, partialNote, sample } from "./support/layout.ts";
import { backlogNote, RECOGNISED_NOTE } from "./support/recognition.ts";

const MAX_RESULTS = 100;
const PATHS_SHOWN = 5;

export const findDocuments: Tool = defineTool({
  name: "find_documents",
  title: "Find documents by subject",
  description: "Ranks documents, mail, scans and files in archives by a description, with each " +
    "one's best passage. Use it when the wording is unknown; for every place of an exact " +
    "phrase, use search_in_files. It knows word forms and slips but not meanings, so put " +
    "synonyms and translations in the one query.",
  input: {
    path: field.path,
    query: z.string().min(1).max(1000).describe("Words, in any order"),
    max_results: z.int().min(1).default(10),
    ...field.filters,
    all_pictures: field.allPictures,
  },
  effect: "reads",
  command: {
    name: "find-documents",
    summary: "Find the documents that best fit a description",
    operands: { path: "FOLDER", query: "WORDS" },
  },
  async run({ path, query, max_results, all_pictures: everyPicture, ...conditions }, context) {
    const filter = parseFilter(conditions);
    const use = { verb: "look in", sparing: "tool folders" } as const;
    const { area: { start, picked }, leftOut } = await expandToArea(path, use, context);
    if (picked) filter.paths = [...picked.files, ...picked.folders];
    const keep = Math.min(max_results, MAX_RESULTS);
    const { findDocuments: find } = await import("../lib/index/find.ts");
    const { isIndexUnusable } = await import("../lib/index/database/database.ts");
    const question = { query, filter, keep, everyPicture };
    let index = context.index();
    const found = await find({ ...context, index }, start, question).catch((error) => {
      if (!isIndexUnusable(error)) throw error;
      index = context.spareIndex(error.message);
      return find({ ...context, index }, start, question);
    });
    const print = context.printerFor(start);
    const shown = fitting(printEntries(found, print));
    const best = shown.length < found.matching ? `; these are the best ${shown.length}` : "";
    const remedies = { [ROUTINE.passedOver]: `${context.spell("all_pictures", true)} reads them` };
    return paragraphs(
      lines(
        `Found ${found.matching} of ${
          count(found.documents, "document")
        } with some of the words${best}`,
        ...wordNotes(found),
        partialNote(found),
        unindexedNote(found, index.isKept, print),
        backlogNote(found.backlog, context),
        found.results.some(({ excerpt }) => excerpt?.place.endsWith(RECOGNISED_MARK)) &&
          RECOGNISED_NOTE,
      ),
      shown.join("\n"),
      describeSkipped(found.skipped, "Text not indexed", { print, remedies }),
      leftOut,
      index.trouble && `${index.trouble}. One in memory stands in for it until FileClerk stops.`,
    );
  },
});

function printEntries({ results }: Found, print: PathPrinter): string[] {
  const texts = results.map(({ excerpt }) => excerpt?.text);
  return results.map(({ path, modified, excerpt }, rank) => {
    const first = texts.indexOf(excerpt?.text);
    const text = first < rank ? `[the same as in ${first + 1}]` : excerpt?.text;
    return lines(
      `${rank + 1}. ${print(path)} (${formatTime(modified)})`,
      excerpt && printable(`   ${excerpt.place}: ${text}`),
    );
  });
}

function wordNotes({ absent }: Found): string[] {
  const slips = absent.filter(({ readAs }) => readAs.length > 0)
    .map(({ typed, readAs }) => `${typed} as ${readAs.slice(0, 3).join(" or ")}`);
  const missing = absent.filter(({ readAs }) => readAs.length === 0).map(({ typed }) => typed);
  return [
    slips.length > 0 ? `Read ${slips.join(", ")}.` : "",
    missing.length > 0 ? `In none of them: ${missing.join(", ")}.` : "",
  ];
}

function unindexedNote({ unindexed }: Found, isKept: boolean, print: PathPrinter): string {
  if (unindexed.length === 0) return "";
  const advice = isKept
    ? "Indexing goes on, so ask again soon"
    : "With --no-cache no index is kept, so ask about a subfolder";
  const some = sample(unindexed, PATHS_SHOWN, print).join(", ");
  return `PARTIAL RESULT: ${count(unindexed.length, "file is", "files are")} not indexed yet ` +
    `(${some}). ${advice}.`;
}
