/** The rules of `organize_folder`, from its arguments or from a file. */
import * as z from "zod";
import { parseArguments } from "../../lib/app/arguments.ts";
import type { Context, Tool } from "../../lib/app/tool.ts";
import { cannot, UserError } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import { parseRename } from "../../lib/planners/renaming.ts";
import type { Rule } from "../../lib/planners/rules.ts";
import { parseTemplate, splitFullPath } from "../../lib/planners/template.ts";
import { type CheckedPath, nameOf, rootPath } from "../../lib/sandbox/checked_path.ts";
import { nameKey } from "../../lib/text/fold.ts";
import { parseFilter } from "../../lib/walk/conditions.ts";
import * as field from "./fields.ts";

const days = z.number().min(0).optional();

export const ruleSchema = z.object({
  name: field.filters.name,
  extension: z.string().optional().describe("pdf, or jpg,png"),
  category: field.filters.category,
  min_size: field.size,
  max_size: field.size,
  older_than_days: days.describe("Since it was modified"),
  newer_than_days: days.describe("Since it was modified"),
  date_after: field.filters.date_after,
  date_before: field.filters.date_before,
  contains: z.string().min(1).max(1000).optional().describe("Text inside it"),
  document: z.enum(["invoice", "statement"]).optional().describe("Receipts are invoices"),
  destination: z.string().optional()
    .describe(
      "Invoices/{year}, or a full path; also {month} {day} {category} {ext}. Printed on a paper: {doc_date} {doc_year} {doc_month} {quarter} {issuer} {number} {total}. Of a photo: {town} {country}",
    ),
  rename: z.string().optional().describe(
    "Like {date} {name} {n}, or those fields; keeps the extension",
  ),
});

export type TypedRule = z.output<typeof ruleSchema>;

/** The rules in a file, checked as if `tool` had been given them. */
export async function rulesIn(
  file: CheckedPath,
  tool: Tool,
  context: Context,
): Promise<TypedRule[]> {
  const rules = await context.jobs.run("readRules", file);
  const entry = { name: tool.name, tool, renamed: {}, language: context.language };
  try {
    return parseArguments(entry, { rules }).rules as TypedRule[];
  } catch (error) {
    const problems = (error as Error).message.replace(/^.*?: | It accepts: .*$/g, "");
    throw cannot(`use the rules in ${quote(nameOf(file))}`, problems);
  }
}

export async function parseRule(
  { destination, rename: newName, contains, document, ...conditions }: TypedRule,
  { paths }: Context,
): Promise<Rule> {
  const rename = newName === undefined ? undefined : parseRename(newName);
  const rule = { filter: parseFilter(conditions), contains, document, rename };
  if (destination === undefined) {
    if (rename === undefined) throw new UserError("A rule needs a destination, a rename or both.");
    return rule;
  }
  const full = splitFullPath(destination);
  if (!full) return { ...rule, template: parseTemplate(destination) };
  const { path, info } = await paths.target(full.fixed, "use the destination");
  if (info?.isDirectory === false) {
    throw cannot(`use the destination ${quote(destination)}`, "it is a file, not a folder");
  }
  const fixed = path.relative.split("/").filter(Boolean);
  return { ...rule, start: rootPath(path.root), template: [...fixed, ...parseTemplate(full.rest)] };
}

/** Warnings of destinations that look as if they were in another allowed folder, and are not. */
export function lookAlikeWarnings(rules: Rule[], folder: CheckedPath, roots: string[]): string[] {
  const firstNames = rules.map(({ start, template }) => start ? "" : nameKey(template?.[0] ?? ""));
  return roots
    .filter((root) => root !== folder.root && firstNames.includes(nameKey(nameOf(rootPath(root)))))
    .map((root) =>
      `${quote(nameOf(rootPath(root)))} here is a subfolder of ${quote(nameOf(folder))}. For the ` +
      `allowed folder of that name, start the destination with ${quote(root)}.`
    );
}
