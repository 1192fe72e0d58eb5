import * as z from "zod";
import type { Tool } from "../lib/app/tool.ts";
import { expandToOne } from "../lib/content/expand.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";

const row = z.number().int().min(1);
const rowCount = z.number().int().min(1).max(100_000).optional();
const value = z.union([z.string(), z.number(), z.boolean()]);

export const editFile: Tool = defineChangingTool({
  name: "edit_file",
  title: "Edit text, Word or Excel",
  description:
    "Replaces passages in a text file or a .docx, or changes cells and rows in an .xlsx, all or " +
    "none, keeping the rest. Use it for corrections and new rows: formats, formulas and totals " +
    "follow. It only previews until confirmed: ask the user first. Can be undone.",
  input: {
    path: field.path.optional(),
    edits: z.array(
      z.object({
        old_text: z.string().min(1).describe("Must match exactly once"),
        new_text: z.string(),
        all: z.boolean().optional().describe("Replace every match"),
      }),
    ).min(1).max(200)
      .optional(),
    track_changes: z.boolean().optional().describe("As Word's tracked changes"),
    sheet: z.string().optional(),
    cells: z.array(
      z.object({ cell: z.string(), value: value.optional(), formula: z.string().optional() }),
    ).max(10_000).optional().describe('Set after rows move. Dates in ISO; "" empties'),
    append_rows: z.array(z.array(value.nullable())).max(10_000).optional()
      .describe("After the data, above any total"),
    insert_rows: z.object({ before: row, count: rowCount }).optional(),
    delete_rows: z.object({ from: row, count: rowCount }).optional(),
    to: field.path.optional().describe("Save as this new file instead"),
  },
  needs: ["path"],
  effect: "changes",
  view: "plan",
  async plan(args, context) {
    const { path, edits, track_changes, to, sheet, cells, append_rows, insert_rows, delete_rows } =
      args;
    const hasSheetEdits = Boolean(
      cells?.length || append_rows?.length || insert_rows || delete_rows,
    );
    const named = await expandToOne(path, "file", "edit", context);
    const file = await context.paths.existing(named, "file", "edit");
    const sheetEdits = {
      sheet,
      cells,
      appendRows: append_rows?.length ? append_rows : undefined,
      insertRows: insert_rows && { count: 1, ...insert_rows },
      deleteRows: delete_rows && { count: 1, ...delete_rows },
    };
    return await context.jobs.run("planEdit", {
      path: file,
      to: to?.trim() ? (await context.paths.target(to, "save as", file)).path : undefined,
      edits: edits?.map(({ old_text, new_text, all }) => ({
        oldText: old_text,
        newText: new_text,
        all,
      })),
      isTracked: track_changes,
      sheetEdits: hasSheetEdits ? sheetEdits : undefined,
    });
  },
});
