/** Follows recipes. Each writer is loaded when it is first needed. */
import { writeAll } from "../fs/write.ts";
import type { JobContext } from "../jobs/context.ts";
import type { Recipe, Write } from "./recipe.ts";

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
  if (unpacked.length > 0) await (await import("./archives.ts")).unpack(unpacked, job);
  for (const { recipe, path } of outputs) {
    if (recipe.make === "files") continue;
    using file = Deno.openSync(path, { createNew: true, write: true });
    await make(recipe, (bytes) => writeAll(file, bytes), job);
    file.syncSync();
  }
}

async function make(recipe: Recipe, write: Write, job: JobContext): Promise<void> {
  if ("entries" in recipe) {
    const { pack } = await import("./archives.ts");
    return await pack(recipe.entries, write, job);
  }
  if ("tables" in recipe) {
    const { writeTables } = await import("./tables.ts");
    return await writeTables(recipe, write, job);
  }
  if (recipe.make === "pdf") {
    const { joinPages } = await import("./pdf.ts");
    return await joinPages(recipe.pages, recipe.largest, write, job);
  }
  const { pictureOf } = await import("./picture.ts");
  const type = recipe.make === "png" ? "image/png" : "image/jpeg";
  write(await pictureOf(recipe.pages[0]!, type, recipe.largest, job));
}
