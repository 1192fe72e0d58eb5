/** Destinations such as `Invoices/{year}`. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { nameProblem } from "../sandbox/spelling.ts";

export const DOCUMENT_FIELDS = [
  "doc_date",
  "doc_year",
  "doc_month",
  "quarter",
  "issuer",
  "number",
  "total",
] as const;
/** Those that come from inside a file, which may not have them. */
export const INNER_FIELDS = [...DOCUMENT_FIELDS, "town", "country"] as const;
export type InnerField = typeof INNER_FIELDS[number];

const FIELDS = ["year", "month", "day", "date", "category", "ext", ...INNER_FIELDS] as const;

/** The built-in ways to sort, each a single rule that every file meets. */
export const SCHEMES = {
  type: ["{category}"],
  date: ["{year}", "{year}-{month}"],
  type_and_date: ["{category}", "{year}", "{year}-{month}"],
} satisfies Record<string, string[]>;

const MAX_TEMPLATE_CHARS = 500;
const MAX_LEVELS = 20;
export const PLACEHOLDER = /\{(\w*)\}/g;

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

/** A full path's folders up to its first placeholder, and the rest. Nothing for a relative one. */
export function splitFullPath(template: string): { fixed: string; rest: string } | undefined {
  if (!/^\s*([\\/]|[a-z]:|file:|~([\\/]|$))/i.test(template)) return undefined;
  const cut = template.search(/[^\\/]*\{/);
  if (cut < 0) return { fixed: template, rest: "." };
  return { fixed: template.slice(0, cut), rest: template.slice(cut) };
}

function problemWith(template: string, names: string[]): string | undefined {
  if (template.length > MAX_TEMPLATE_CHARS || names.length > MAX_LEVELS) {
    return `it is over ${MAX_TEMPLATE_CHARS} characters or ${MAX_LEVELS} folders long`;
  }
  if (template.trim() === "") return "it is empty";
  if (names.includes("..")) {
    return "it must stay inside the folder that is organised, or else be a full path with no ..";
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
  return template.some((name) => /\{(year|month|day|date)\}/.test(name));
}

export function listInnerFields(template: string[]): InnerField[] {
  return INNER_FIELDS.filter((field) => template.some((name) => name.includes(`{${field}}`)));
}

/** A name with its placeholders filled in for one file. */
export function fill(name: string, values: Record<string, string | undefined>): string {
  return name.replace(PLACEHOLDER, (whole, field) => values[field] ?? whole);
}

/** The folders for one file. */
export function fillTemplate(
  template: string[],
  values: Record<string, string | undefined>,
): string[] {
  return template.map((name) => fill(name, values));
}
