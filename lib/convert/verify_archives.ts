/** Reads back a new ZIP's directory, and what was unpacked. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, quote } from "../base/words.ts";
import { Input } from "../formats/input.ts";
import { withFile } from "../fs/open_file.ts";
import type { Entry } from "./recipe.ts";

export async function verifyZip(path: string, entries: Entry[]): Promise<void> {
  const { openZip } = await import("../formats/support/zip.ts");
  const zip = await withFile(path, "", (file) => openZip(Input.of(file)));
  if (zip.entries.length !== entries.length) {
    throw new UserError(`it has ${count(zip.entries.length, "item")} instead of ${entries.length}`);
  }
  for (const entry of entries) {
    requireSize(entry, zip.entry(entry.isFolder ? `${entry.name}/` : entry.name)?.size);
  }
}

export function verifyUnpacked(entries: (Entry & { path: string })[]): void {
  for (const entry of entries) {
    if (!entry.isFolder) requireSize(entry, Deno.lstatSync(entry.path).size);
  }
}

function requireSize({ name, size }: Entry, found: number | undefined): void {
  if (found === size) return;
  const what = found === undefined
    ? "is missing"
    : `has ${formatSize(found)} of ${formatSize(size)}`;
  throw new UserError(`${name ? quote(name) : "it"} ${what}`);
}
