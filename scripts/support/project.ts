import { rm } from "node:fs/promises";
import { join } from "node:path";

export const PROJECT: string = join(import.meta.dirname!, "..", "..");
export const DIST: string = join(PROJECT, "dist");

/** Runs this Deno in the project. Throws what it printed if it fails. */
export async function deno(args: string[], env?: Record<string, string>): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    env,
    cwd: PROJECT,
  }).output();
  if (!success) throw new Error(`deno ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

export async function emptyFolder(path: string): Promise<string> {
  await rm(path, { recursive: true, force: true });
  await Deno.mkdir(path, { recursive: true });
  return path;
}
