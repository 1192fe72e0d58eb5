import * as z from "zod";
import type { NamedTool } from "./catalogue.ts";
import type { Tool } from "./tool.ts";

/** The part of JSON Schema that every client accepts. */
export interface Schema {
  type?: string;
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: string[];
  anyOf?: Schema[];
  default?: unknown;
}

/** A call that is too short or too long is told so. */
const UNLISTED = /^(\$schema|(min|max)(Items|Length))$/;

const schemas = new WeakMap<Tool, Schema>();

/** A tool's arguments, under their English names. */
export function makeSchema(tool: Tool): Schema {
  if (!schemas.has(tool)) {
    schemas.set(tool, plain(z.toJSONSchema(z.object(tool.input), { io: "input" })));
  }
  return schemas.get(tool)!;
}

/** A tool's arguments as a client is told of them. */
export function listedSchema({ tool, renamed }: NamedTool): Schema & { type: "object" } {
  const { properties = {}, required } = makeSchema(tool);
  const local = (name: string): string => renamed[name] ?? name;
  return {
    type: "object",
    properties: Object.fromEntries(
      Object.entries(properties).map(([name, schema]) => [local(name), schema]),
    ),
    ...required && { required: required.map(local) },
  };
}

/** Without the keywords that clients have refused, or that cost a model's context for nothing. */
function plain(schema: object): Schema {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (UNLISTED.test(key) || value === Number.MAX_SAFE_INTEGER) return undefined;
    if (!Array.isArray(value?.type)) return value;
    return { ...value, type: undefined, anyOf: value.type.map((type: string) => ({ type })) };
  });
}
