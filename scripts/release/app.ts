/** What every package holds, and how each one starts it. */
import { join } from "node:path";
import { QUIET_ENV } from "../../lib/install/entry.ts";
import { LAUNCH_FLAGS, QUICK_START } from "../support/bundle.ts";
import { pathsIn } from "../support/tree.ts";
import type { ZipContent } from "../support/zip.ts";

export type Files = Record<string, ZipContent>;

export interface App {
  /** The bundle, with `main.js` at its top. */
  program: Files;
  /** The licence and the notices. */
  papers: Files;
}

export const SUMMARY =
  "Find, read, total, tidy and prepare the papers in your folders, offline and with undo.";

export function readFiles(folder: string): Files {
  const paths = pathsIn(folder).filter((path) => !path.endsWith("/"));
  return Object.fromEntries(paths.map((path) => [path, Deno.readFileSync(join(folder, path))]));
}

export function moveInto(folder: string, files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );
}

/** Deno's arguments. It is given its configuration, so that it looks for none where it is started. */
export function listRunArguments(locate: (name: string) => string): string[] {
  return [
    "run",
    ...LAUNCH_FLAGS,
    "--no-remote",
    "--config",
    locate("deno.json"),
    locate(QUICK_START),
  ];
}

/** The end of a shell script that has set `here` to the program's folder. */
export function writeShellLaunch(deno: string): string {
  const variables = Object.entries(QUIET_ENV).map(([name, value]) => `${name}=${value}`);
  const args = listRunArguments((name) => `"$here/${name}"`);
  return `export ${variables.join(" ")}\nexec ${deno} ${args.join(" ")} "$@"\n`;
}
