import { rm } from "node:fs/promises";
import { basename, join } from "node:path";

export const PROJECT: string = join(import.meta.dirname!, "..", "..");
export const DIST: string = join(PROJECT, "dist");

/** Runs a program, and gives what it printed. Throws its error output if it fails. */
export async function output(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, ...options })
    .output();
  if (success) return new TextDecoder().decode(stdout);
  throw new Error(`${basename(program)} ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
}

/** Runs this Deno in the project. */
export function deno(args: string[], env?: Record<string, string>): Promise<string> {
  return output(Deno.execPath(), args, { env, cwd: PROJECT });
}

export async function emptyFolder(path: string): Promise<string> {
  await rm(path, { recursive: true, force: true });
  await Deno.mkdir(path, { recursive: true });
  return path;
}
