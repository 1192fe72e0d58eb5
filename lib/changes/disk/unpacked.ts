/** Whether a folder holds all that a ZIP does, by the sizes and checksums that the ZIP records. */
import { crc32 } from "node:zlib";
import { Input } from "../../formats/input.ts";
import type { ZipEntry } from "../../formats/support/zip.ts";
import { withFile } from "../../fs/open_file.ts";
import { tryLstat } from "../../fs/stat.ts";
import type { JobContext } from "../../jobs/context.ts";
import { absolute, below, type CheckedPath, isPlainRelative } from "../../sandbox/checked_path.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import { isOnlineOnly } from "../../walk/kinds.ts";
import { Guard } from "../guard.ts";
import { eachBlock } from "./hash.ts";

/** Folders, and what macOS adds to an archive and takes out again. */
const NOT_CONTENT = /\/$|^__MACOSX\/|(^|\/)\.DS_Store$/;

export async function filesOfZip(path: CheckedPath): Promise<ZipEntry[]> {
  const { openZip } = await import("../../formats/support/zip.ts");
  const { entries } = await withFile(absolute(path), "", (file) => openZip(Input.of(file)));
  return entries.filter(({ name }) => !NOT_CONTENT.test(name));
}

/** The one folder that all of a ZIP's files are in, if there is one. */
export function findTopFolder(files: ZipEntry[]): string | undefined {
  const top = files[0]?.name.split("/")[0];
  return files.every(({ name }) => name.startsWith(`${top}/`)) ? top : undefined;
}

/** `folder` may stand for the ZIP's own top folder, or hold it. */
export async function areUnpackedIn(
  files: ZipEntry[],
  folder: CheckedPath,
  job: JobContext,
): Promise<boolean> {
  const top = findTopFolder(files);
  const guard = new Guard(job.scope);
  const hidden = new Hidden(job.scope);

  function fileFor({ name, size, isEncrypted }: ZipEntry, cut: number): string | undefined {
    if (isEncrypted || !isPlainRelative(name.slice(cut))) return undefined;
    const path = below(folder, name.slice(cut));
    const info = hidden.has(path) ? undefined : tryLstat(guard.systemPath(path));
    return info?.isFile && info.size === size && !isOnlineOnly(info) ? absolute(path) : undefined;
  }

  const cuts = top === undefined ? [0] : [top.length + 1, 0];
  const cut = cuts.find((cut) => files.every((file) => fileFor(file, cut)));
  if (cut === undefined || files.length === 0) return false;
  for (const file of files) {
    const path = fileFor(file, cut);
    if (!path) return false;
    let checksum = 0;
    await eachBlock(path, job, (block) => {
      if (block.length > 0) checksum = crc32(block, checksum);
    });
    if (checksum !== file.checksum) return false;
  }
  return true;
}
