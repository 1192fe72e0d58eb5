/** Follows recipes, and reads each output back. Each writer is loaded when it is first needed. */
import { reasonOf, UserError } from "../base/errors.ts";
import { writeAll } from "../fs/write.ts";
import { Interrupted, type JobContext } from "../jobs/context.ts";
import type { Recipe, Verify, Write } from "./recipe.ts";

export interface Output {
  recipe: Recipe;
  /** A free name, in a folder that exists. After a failure, the caller clears it. */
  path: string;
}

/** Makes some outputs. Those that come out of one container share a single pass through it. */
export async function produce(outputs: Output[], job: JobContext): Promise<void> {
  const unpacked = outputs.flatMap(({ recipe, path }) =>
    recipe.make === "files" ? [{ entries: recipe.entries, path }] : []
  );
  if (unpacked.length > 0) {
    const { unpack } = await import("./archives.ts");
    await check(await unpack(unpacked, job));
  }
  for (const { recipe, path } of outputs) {
    if (recipe.make === "files") continue;
    const verify = await writeFile(recipe, path, job);
    await check(() => verify(path));
  }
}

async function writeFile(recipe: Recipe, path: string, job: JobContext): Promise<Verify> {
  using file = Deno.openSync(path, { createNew: true, write: true });
  const verify = await make(recipe, (bytes) => writeAll(file, bytes), job);
  file.syncSync();
  return verify;
}

async function check(verify: () => void | Promise<void>): Promise<void> {
  try {
    await verify();
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    throw new UserError(`the result failed its check, and was thrown away: ${reasonOf(error)}`);
  }
}

async function make(recipe: Recipe, write: Write, job: JobContext): Promise<Verify> {
  if ("entries" in recipe) {
    const { pack } = await import("./archives.ts");
    return await pack(recipe.entries, write, job);
  }
  if ("tables" in recipe) {
    const { writeTables } = await import("./tables.ts");
    return await writeTables(recipe, write, job);
  }
  if (recipe.make === "pdf") {
    const { joinPages } = await import("./pdf/join.ts");
    return await joinPages(recipe.pages, recipe.largest, write, job);
  }
  const { writePicture } = await import("./picture.ts");
  const type = recipe.make === "png" ? "image/png" : "image/jpeg";
  return await writePicture(recipe.pages[0]!, type, recipe.largest, write, job);
}
