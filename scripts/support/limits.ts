/** The page of limits, with each `{file CONSTANT}` of its template replaced by the value in the source. */
import { join } from "node:path";
import { formatSize } from "../../lib/base/words.ts";
import { PROJECT } from "./project.ts";

export function writeLimits(): string {
  const template = Deno.readTextFileSync(join(import.meta.dirname!, "limits.md"));
  return template.replace(
    /\{([\w/]+) ([A-Z_]+)\}/g,
    (_, file, name) => spell(name, readConstant(file, name)),
  );
}

/** It must be a number, or a product of numbers. */
function readConstant(file: string, name: string): number {
  const source = Deno.readTextFileSync(join(PROJECT, `${file}.ts`));
  const written = new RegExp(`\\bconst ${name} = ([\\d_e* ]+);`).exec(source)?.[1];
  if (!written) throw new Error(`scripts/support/limits.md names ${name}, which ${file}.ts lacks.`);
  return written.replaceAll("_", "").split("*").reduce(
    (product, factor) => product * Number(factor),
    1,
  );
}

function spell(name: string, value: number): string {
  if (/_(BYTES|MEMORY)$/.test(name)) return formatSize(value);
  if (name.endsWith("_MS")) return `${value / 1000} s`;
  return value % 1e6 === 0 ? `${value / 1e6} million` : value.toLocaleString("en");
}
