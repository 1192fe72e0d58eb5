import type { Context } from "../../lib/app/tool.ts";
import { cannot, UserError } from "../../lib/base/errors.ts";
import { quote } from "../../lib/base/words.ts";
import type { Matches } from "../../lib/planners/globs.ts";
import type { Wanted } from "../../lib/sandbox/resolver.ts";
import { unwrap } from "../../lib/sandbox/spelling.ts";
import { splitAtGlob } from "../../lib/text/file_names.ts";

/** What a path or a glob stands for. Something whose real name looks like a glob comes first. */
export async function itemsAt(
  typed: string,
  wanted: Wanted,
  verb: string,
  { paths, jobs }: Context,
): Promise<Matches & { isGlob: boolean }> {
  const pattern = splitAtGlob(unwrap(typed));
  const exact = await paths.existing(typed, wanted, verb).catch((error) => {
    if (!pattern || /is ambiguous/.test(error.message)) throw error;
  });
  if (exact) return { paths: [exact], leftOut: "", isGlob: false };

  const refusal = (cause: unknown): UserError => cannot(`${verb} ${quote(typed)}`, cause);
  const { folder, glob } = pattern!;
  const results: Matches[] = [];
  for (const name of folder === "" ? paths.folders.roots : [folder]) {
    const start = await paths.existing(name, "folder", "look in");
    const expanding = jobs.run("expandGlob", { start, glob, verb });
    results.push(await expanding.catch((error) => Promise.reject(refusal(error))));
  }
  const [found, ...others] = results.filter(({ paths }) => paths.length > 0);
  if (others.length > 0) {
    throw refusal("files in more than one allowed folder fit it. Start it with the folder");
  }
  if (found) return { ...found, isGlob: true };
  const leftOut = results.map(({ leftOut }) => leftOut).filter(Boolean);
  throw refusal(
    ["not found; nothing has that name or fits it as a pattern.", ...leftOut].join("\n"),
  );
}
