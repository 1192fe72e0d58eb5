/** Checks a call's arguments, and forgives the ways in which clients are known to garble them. */
import * as z from "zod";
import { ifPossible, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { NamedTool } from "./catalogue.ts";
import { makeSchema, type Schema } from "./schema.ts";

const PROBLEMS_SHOWN = 5;

/** The caller got the shape of a call wrong. */
export class ArgumentError extends UserError {}

/** The arguments under their English names, with their defaults. Throws an {@link ArgumentError}. */
export function parseArguments(
  { name, tool, renamed }: NamedTool,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const english = new Map(Object.entries(renamed).map(([from, to]) => [to, from]));
  const local = (key: PropertyKey): string => renamed[String(key)] ?? String(key);
  const named = Object.fromEntries(
    Object.entries(given).map(([key, value]) => [english.get(key) ?? key, value]),
  );
  const problems: string[] = [];
  const coerced = coerce(named, makeSchema(tool), problems);
  const parsed = z.object(tool.input).safeParse(coerced, { reportInput: true });
  for (const { path, message, input } of parsed.error?.issues ?? []) {
    const argument = quote(
      path.map((key, depth) => depth === 0 ? local(key) : String(key)).join("."),
    );
    problems.push(input === undefined ? `${argument} is required` : `${argument}: ${message}`);
  }
  if (parsed.success && problems.length === 0) return parsed.data;
  const listed = [...new Set(problems)].slice(0, PROBLEMS_SHOWN).join("; ");
  const accepted = Object.keys(tool.input).map(local).join(", ");
  throw new ArgumentError(`Invalid arguments for ${name}: ${listed}. It accepts: ${accepted}.`);
}

/** A value in the type that its schema asks for, where it has only one reading in that type. */
function coerce(value: unknown, schema: Schema, problems: string[], where = ""): unknown {
  const { type, properties, items } = schema;
  if (typeof value === "string") value = fromText(value, schema);
  if (type === "string" && typeof value === "number") return String(value);
  if (items) {
    const list: unknown[] = Array.isArray(value) ? value : [value];
    const read = list.map((item) => typeof item === "string" ? fromText(item, items) : item);
    // Where a list of rows is asked for, a list of cells is one row.
    const cells = items.items ? read.filter((item) => !Array.isArray(item)) : [];
    if (cells.length > 0 && cells.length < list.length) {
      problems.push(`${quote(where)} mixes rows and cells. Write each row as a list`);
    }
    return (cells.length > 0 ? [list] : list).map((item) => coerce(item, items, problems, where));
  }
  if (!properties || typeof value !== "object" || value === null || Array.isArray(value)) {
    return value;
  }
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      if (!Object.hasOwn(properties, key)) {
        const accepted = where && ` in ${where}, which takes ${Object.keys(properties).join(", ")}`;
        problems.push(`unknown argument ${quote(key)}${accepted}`);
        return [];
      }
      // Some clients send null for what they mean to leave out.
      return inner === null || inner === undefined
        ? []
        : [[key, coerce(inner, properties[key]!, problems, key)]];
    }),
  );
}

function fromText(text: string, { type, enum: choices }: Schema): unknown {
  const word = text.trim().toLowerCase();
  if (choices) return word;
  if (type === "boolean") return word === "true" ? true : word === "false" ? false : text;
  if (type === "integer" || type === "number") {
    return /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : text;
  }
  if (type !== "array" && type !== "object") return text;
  if (!/^[[{]/.test(word)) return text;
  return ifPossible(() => JSON.parse(text)) ?? text;
}
