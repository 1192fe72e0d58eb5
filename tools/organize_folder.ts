import * as z from "zod";
import type { Context, Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import type { Plan } from "../lib/changes/plan.ts";
import type { OrganizeRequest } from "../lib/planners/organize.ts";
import { parseTemplate, SCHEMES } from "../lib/planners/template.ts";
import { LANGUAGES } from "../lib/text/categories.ts";
import { parseFilter } from "../lib/walk/conditions.ts";
import { defineChangingTool } from "./support/changing.ts";
import { backlogNote } from "./support/recognition.ts";
import * as field from "./support/fields.ts";

const days = z.number().min(0).optional();
const rule = z.object({
  name: z.string().max(1000).optional().describe("A word or a glob"),
  extension: z.string().optional().describe("pdf, or jpg,png"),
  category: z.string().optional(),
  min_size: field.size,
  max_size: field.size,
  older_than_days: days,
  newer_than_days: days,
  contains: z.string().min(1).max(1000).optional().describe("Text inside the document"),
  destination: z.string().describe("Like Invoices/{year}; also {month} {day} {category} {ext}"),
});

/** How long a plan waits for the scans that its rules need. */
const RECOGNITION_MS = 15_000;

export const organizeFolder: Tool = defineChangingTool({
  name: "organize_folder",
  title: "Organise a folder",
  description: "Sorts a folder's files into subfolders by type (PDFs/, Images/…), by date " +
    "(2024/2024-03/, a photo's capture date) or by rules. Use it to tidy up. It only previews " +
    "until confirmed: ask the user first. Never overwrites; can be undone.",
  input: {
    path: field.path.optional().describe("Required, unless plan_id is given"),
    by: z.enum(["type", "date", "type_and_date"]).optional(),
    recursive: z.boolean().optional().describe("Files in subfolders too"),
    rules: z.array(rule).min(1).max(100).optional().describe("First match wins; other files stay"),
    language: z.enum(LANGUAGES).optional().describe("Of folder names"),
  },
  needs: ["path"],
  effect: "changes",
  command: {
    name: "organize",
    summary: "Sort a folder's files into subfolders",
    operands: { path: "FOLDER" },
  },
  view: "plan",
  async plan({ path, by, recursive = false, rules, language }, context) {
    if (by && by !== "type" && rules) {
      throw new UserError(
        "Give either by or rules. A rule's destination can sort by date: Photos/{year}/{month}.",
      );
    }
    const parsed = rules?.map(({ destination, contains, ...conditions }) => {
      return { filter: parseFilter(conditions), contains, template: parseTemplate(destination) };
    });
    language ??= context.language;
    return await planOnceRead(context, {
      folder: await context.paths.existing(path, "folder", "organise"),
      rules: parsed ?? [{ filter: {}, template: SCHEMES[by ?? "type"] }],
      language,
      recursive,
      wording: JSON.stringify([rules ?? by ?? "type", recursive, language]),
    });
  },
});

async function planOnceRead(context: Context, request: OrganizeRequest): Promise<Plan> {
  const { jobs, recognition } = context;
  const first = await jobs.run("planOrganize", request);
  const { advanced } = await recognition.recognise(first.waiting, jobs, RECOGNITION_MS);
  const isWorthRepeating = advanced.size > 0 && !jobs.interruption;
  const { plan, waiting } = isWorthRepeating ? await jobs.run("planOrganize", request) : first;
  const note = backlogNote(await recognition.recognise(waiting, jobs, 0), context);
  return note ? { ...plan, warnings: [...plan.warnings, note] } : plan;
}
