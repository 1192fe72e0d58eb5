/** Destinations such as `Invoices/{year}`. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { nameProblem } from "../sandbox/spelling.ts";

const FIELDS = ["year", "month", "day", "category", "ext"] as const;
export type Field = typeof FIELDS[number];

/** The built-in ways to sort, each a single rule that every file meets. */
export const SCHEMES = {
  type: ["{category}"],
  date: ["{year}", "{year}-{month}"],
  type_and_date: ["{category}", "{year}", "{year}-{month}"],
} satisfies Record<string, string[]>;

const MAX_TEMPLATE_CHARS = 500;
const MAX_LEVELS = 20;
const PLACEHOLDER = /\{(\w*)\}/g;

/** The names of a destination's folders, with their placeholders still in them. */
export function parseTemplate(template: string): string[] {
  const parts = template.split(/[\\/]/).map((name) => name.trim());
  const names = parts.filter((name) => name !== "" && name !== ".");
  const problem = problemWith(template, names);
  if (problem) {
    throw new UserError(`The destination ${quote(template)} cannot be used: ${problem}.`);
  }
  return names;
}

function problemWith(template: string, names: string[]): string | undefined {
  if (template.length > MAX_TEMPLATE_CHARS || names.length > MAX_LEVELS) {
    return `it is over ${MAX_TEMPLATE_CHARS} characters or ${MAX_LEVELS} folders long`;
  }
  if (template.trim() === "") return "it is empty";
  if (/^\s*([\\/]|[a-z]:|~([\\/]|$))/i.test(template) || names.includes("..")) {
    return "it must stay inside the folder that is organised, so it can be neither absolute nor have ..";
  }
  return names.map(problemIn).find(Boolean);
}

function problemIn(name: string): string | undefined {
  const filled = name.replace(PLACEHOLDER, (whole, field) => FIELDS.includes(field) ? "x" : whole);
  if (!/[{}]/.test(filled)) return nameProblem(filled);
  return `its placeholders can only be ${FIELDS.map((field) => `{${field}}`).join(", ")}`;
}

/** Whether a template needs a file's date. */
export function usesDate(template: string[]): boolean {
  return template.some((name) => /\{(year|month|day)\}/.test(name));
}

/** The folders for one file. */
export function fillTemplate(template: string[], values: Record<Field, string>): string[] {
  return template.map((name) => name.replace(PLACEHOLDER, (_, field: Field) => values[field]));
}
