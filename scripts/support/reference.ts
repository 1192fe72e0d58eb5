/** The tool reference, written from the tool table. */
import { makeSchema, type Schema } from "../../lib/app/schema.ts";
import type { Features, Tool } from "../../lib/app/tool.ts";

export function toolReference({ tools, translations, prompts }: Features): string {
  const names = Object.entries(translations).map(([name, { es, pt, arguments: renamed = {} }]) => {
    return [
      code(name),
      code(es),
      code(pt),
      Object.entries(renamed).map(([from, to]) => `${code(to)} for ${code(from)}`).join(", "),
    ];
  });
  return [
    "# Tools",
    "`deno task generate` writes this page from the tool table. [The manual](index.md) says how they behave, and [Limits](limits.md) how far they go.",
    ...tools.filter(({ isForViews }) => !isForViews).flatMap(sectionOf),
    "## Spanish and Portuguese names",
    "These are always callable. `--lang es` or `--lang pt` lists them in place of the English ones.",
    table(["Tool", "Spanish", "Portuguese", "Arguments"], names),
    "## Prompts",
    table(
      ["Prompt", "Argument", "What it asks for"],
      prompts.map((
        { name, argument, description },
      ) => [code(name), code(argument.name), description]),
    ),
  ].join("\n\n");
}

function sectionOf(tool: Tool): string[] {
  const { name, description, effect, command } = tool;
  const usage = command &&
    ` On a terminal: \`fileclerk ${command.name} ${Object.values(command.operands).join(" ")}\`.`;
  return [
    `## ${name}`,
    escaped(description),
    `${effect === "reads" ? "Changes nothing." : "Absent with `--read-only`."}${usage ?? ""}`,
    table(["Argument", "Type", "Notes"], rowsOf(makeSchema(tool))),
  ];
}

function rowsOf({ properties = {}, required = [] }: Schema, prefix = ""): string[][] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const notes = [
      required.includes(name) && "Required",
      schema.description,
      schema.default !== undefined && `Default ${schema.default}`,
    ];
    const row = [code(prefix + name), typeOf(schema), escaped(notes.filter(Boolean).join(". "))];
    return [row, ...rowsOf(schema.items ?? {}, `${name}[].`)];
  });
}

function typeOf({ type = "", enum: choices, anyOf, items }: Schema): string {
  return choices?.map(code).join(", ") ?? anyOf?.map(typeOf).join(" or ") ??
    (items ? `list of ${typeOf(items)}s` : type);
}

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

const code = (text: string): string => `\`${text}\``;
const escaped = (text: string): string => text.replace(/[*|]/g, "\\$&");
