import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { count, quote } from "../lib/base/words.ts";
import type { PastOperation, Whereabouts } from "../lib/changes/past.ts";
import { isInTrash } from "../lib/changes/state.ts";
import { pathId } from "../lib/sandbox/checked_path.ts";
import { parseDate } from "../lib/walk/conditions.ts";
import * as field from "./support/fields.ts";
import { fitting, pageNote, paragraphs, section } from "./support/layout.ts";
import { printerOf } from "./support/printer.ts";
import { historyLine } from "./support/undo_words.ts";

const PAGE = 20;
const LIST_CHARS = 18_000;
const STOPS_SHOWN = 10;

export const listChanges: Tool = defineTool({
  name: "list_changes",
  title: "List past changes",
  description: "Lists past operations. Use it to learn where a file went: query is its name.",
  input: {
    query: z.string().max(1000).optional().describe("A word or glob, in a name or title"),
    since: z.string().optional().describe("ISO date"),
    offset: field.offset,
  },
  effect: "reads",
  command: {
    name: "changes",
    summary: "List past changes, or say where a file went",
    operands: { folders: "FOLDER..." },
  },
  async run({ query: typed, since, offset = 0 }, context) {
    context.paths.requireFolders();
    const query = typed?.trim() || undefined;
    const past = await context.jobs.run("listChanges", {
      query: query && await asRecorded(query, context),
      since: since ? parseDate(since) : undefined,
      offset,
      limit: PAGE,
    });
    const files = fitting(past.files.map((file) => fileLine(file, context)), LIST_CHARS);
    const operations = fitting(past.operations.map(operationLine), LIST_CHARS);
    const isCut = files.length < past.files.length || operations.length < past.operations.length;
    const lengths = [files.length, operations.length].filter((length) => length > 0);
    const shown = isCut ? Math.min(...lengths) : Math.max(0, ...lengths);
    const found = count(past.operationCount, "operation");
    return paragraphs(
      query
        ? `Found ${count(past.fileCount, "changed file")} and ${found} for ${quote(query)}`
        : `Found ${found}`,
      section("Files", files.slice(0, shown)),
      section("Operations, newest first", operations.slice(0, shown)),
      pageNote(offset, shown, Math.max(past.fileCount, past.operationCount), context),
      query && past.fileCount === 0 &&
        "No change that is still in effect has touched a file of that name.",
      files.length > 0 && `undo with ${context.spell("paths", "…")} puts back only those files.`,
    );
  },
});

/** A full path as the journal has it, from the top of its allowed folder. */
async function asRecorded(query: string, { paths }: Context): Promise<string> {
  if (!/[\\/]/.test(query)) return query;
  return await paths.target(query, "look for").then(({ path }) => path.relative, () => query);
}

function fileLine({ stops, now, isMissing }: Whereabouts, context: Context): string {
  const print = printerOf(context, stops.at(-STOPS_SHOWN)?.path ?? stops[0]?.path);
  const origins = stops.slice(-STOPS_SHOWN).map(({ path, operation }, index, all) => {
    if (isInTrash(path)) return `made by ${operation}`;
    const next = all[index + 1]?.path ?? now;
    return pathId(next) === pathId(path)
      ? `edited by ${operation}`
      : `was ${print(path)} until ${operation}`;
  });
  const gone = isMissing ? ", but has since been moved or deleted outside FileClerk" : "";
  const place = isInTrash(now)
    ? `now in the trash${isMissing ? ", which has been emptied" : ""}`
    : `now ${print(now)}${gone}`;
  return [...origins, place].join("; ");
}

function operationLine(operation: PastOperation): string {
  const { items, itemsUndone, examples, state, title } = operation;
  const isNamed = examples.every((name) => title.includes(name));
  const names = isNamed ? "" : `, such as ${examples.map(quote).join(", ")}`;
  const back = state !== "undone" && itemsUndone > 0 ? `; ${itemsUndone} put back` : "";
  const what = items > 0 ? `  ${count(items, "item")}${names}${back}` : "";
  return historyLine(operation) + what;
}
