import * as z from "zod";
import type { Context, Tool } from "../lib/app/tool.ts";
import { UserError } from "../lib/base/errors.ts";
import { quote } from "../lib/base/words.ts";
import type { Plan } from "../lib/changes/plan.ts";
import { expandToOne } from "../lib/content/expand.ts";
import type { OrganizeRequest } from "../lib/planners/organize.ts";
import type { Rule } from "../lib/planners/rules.ts";
import { SCHEMES } from "../lib/planners/template.ts";
import { LANGUAGES } from "../lib/text/categories.ts";
import { defineChangingTool } from "./support/changing.ts";
import * as field from "./support/fields.ts";
import { backlogNote } from "./support/recognition.ts";
import { lookAlikeWarnings, parseRule, ruleSchema, rulesIn } from "./support/rules.ts";

/** How long a plan waits for the scans that its rules need. */
const RECOGNITION_MS = 15_000;

export const organizeFolder: Tool = defineChangingTool({
  name: "organize_folder",
  title: "Organise a folder",
  description: "Sorts a folder's files into subfolders by type, date (2024/2024-03/) or " +
    "rules, which also rename. Use it to tidy up. It only previews until confirmed: ask the " +
    "user first. Can be undone.",
  input: {
    path: field.path.optional().describe("Required without plan_id"),
    by: z.enum(["type", "date", "type_and_date"]).optional(),
    recursive: z.boolean().optional().describe("Files in subfolders too"),
    rules: z.array(ruleSchema).min(1).max(100).optional().describe(
      "First match wins; other files stay",
    ),
    rules_file: field.path.optional().describe("The rules, as JSON"),
    language: z.enum(LANGUAGES).optional().describe("Of folder names"),
  },
  needs: ["path"],
  effect: "changes",
  command: {
    name: "organize",
    summary: "Sort a folder's files into subfolders",
    operands: { path: "FOLDER", folders: "[OTHER_FOLDER]..." },
  },
  view: "plan",
  async plan({ path, by, recursive = false, rules: given, rules_file, language }, context) {
    if (given && rules_file) throw new UserError("Give either rules or rules_file.");
    if (by && by !== "type" && (given || rules_file)) {
      throw new UserError(
        "Give either by or rules. A rule's destination can sort by date: Photos/{year}/{month}.",
      );
    }
    const { paths, scope } = context;
    const rulesFile = rules_file ? await paths.existing(rules_file, "file", "read") : undefined;
    const typed = rulesFile ? await rulesIn(rulesFile, organizeFolder, context) : given;
    const rules: Rule[] = typed
      ? await Promise.all(typed.map((rule) => parseRule(rule, context)))
      : [{ filter: {}, template: SCHEMES[by ?? "type"] }];
    language ??= context.language;
    const named = await expandToOne(path, "folder", "organise", context);
    const folder = await paths.existing(named, "folder", "organise");
    const plan = await planOnceRead(context, {
      folder,
      rules,
      rulesFile,
      language,
      recursive,
      wording: JSON.stringify([typed ?? by ?? "type", recursive, language]),
      manner: typed ? mannerOf(rules) : by && `by ${by.replaceAll("_", " ")}`,
    });
    return {
      ...plan,
      warnings: [...plan.warnings, ...lookAlikeWarnings(rules, folder, scope.roots)],
    };
  },
});

function mannerOf([first, ...others]: Rule[]): string {
  if (others.length > 0) return `by ${others.length + 1} rules`;
  if (first!.rename) return `with names like ${quote(first!.rename)}`;
  return `into ${quote(first!.template!.join("/") || ".")}`;
}

async function planOnceRead(context: Context, request: OrganizeRequest): Promise<Plan> {
  const { jobs, recognition } = context;
  const first = await jobs.run("planOrganize", request);
  const { advanced } = await recognition.recognise(first.waiting, jobs, RECOGNITION_MS);
  const isWorthRepeating = advanced.size > 0 && !jobs.interruption;
  const { plan, waiting } = isWorthRepeating ? await jobs.run("planOrganize", request) : first;
  const note = backlogNote(await recognition.recognise(waiting, jobs, 0), context);
  return note ? { ...plan, warnings: [...plan.warnings, note] } : plan;
}
