/** The files that a path names: one, or all that fit its glob. */
import { cannot, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { JobGroup } from "../jobs/group.ts";
import { type Location, nameOf } from "../sandbox/checked_path.ts";
import type { Resolver } from "../sandbox/resolver.ts";
import { unwrap } from "../sandbox/spelling.ts";
import { splitAtGlob } from "../text/file_names.ts";
import type { filesFitting } from "./glob.ts";
import { MAX_FILES } from "./limits.ts";
import type { LoadRequest, TableFile } from "./load.ts";

export async function tableFiles(
  typed: string,
  paths: Resolver,
  jobs: JobGroup<{ filesFitting: typeof filesFitting }>,
): Promise<Pick<LoadRequest, "files" | "namesFiles">> {
  const refusal = (reason: string): UserError =>
    cannot(`query ${quote(typed)}`, new UserError(reason));
  const pattern = splitAtGlob(unwrap(typed));
  // A real name may have a glob's signs in it.
  const literal = await paths.location(typed, "query").catch((error) => {
    if (!pattern) throw error;
  });
  if (literal && !splitAtGlob(literal.inner)) {
    if (literal.info.isDirectory) throw refusal("it is a folder. Add a pattern, such as /*.csv");
    return { files: [fileAt(literal)], namesFiles: false };
  }
  paths.requireFolders();
  const { folder, glob } = pattern!;
  const files: TableFile[] = [];
  for (const start of folder === "" ? paths.folders.roots : [folder]) {
    const { file, inner, info } = await paths.location(start, "query");
    const found = await jobs.run("filesFitting", {
      start: { file, inner },
      isFolder: info.isDirectory,
      glob,
    })
      .catch((error) => Promise.reject(cannot(`query ${quote(typed)}`, error)));
    if (files.length > 0 && found.length > 0) {
      throw refusal("files in more than one allowed folder fit it. Start it with the folder");
    }
    files.push(...found);
  }
  if (files.length === 0) throw refusal("no file fits that pattern");
  if (files.length > MAX_FILES) {
    throw refusal(`more than ${MAX_FILES} files fit it, which is the limit`);
  }
  return { files, namesFiles: true };
}

function fileAt({ file, inner }: Location): TableFile {
  return { location: { file, inner }, name: [nameOf(file), inner].filter(Boolean).join("/") };
}
