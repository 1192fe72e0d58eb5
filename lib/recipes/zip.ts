/** A ZIP of files and folders, each under its own name. */
import { UserError } from "../base/errors.ts";
import { count, formatSize, quote } from "../base/words.ts";
import type { Output } from "../changes/producer.ts";
import { Input } from "../formats/input.ts";
import { withFile } from "../fs/open_file.ts";
import { ZipWriter } from "../writers/zip.ts";
import { eachFile, type Recipe } from "./recipe.ts";
import { type Draft, LOCKED } from "./support/draft.ts";
import {
  addSizes,
  countFiles,
  type EntriesOrder,
  type InputFile,
  listFiles,
  requireSize,
  topName,
  trackProgress,
} from "./support/input_files.ts";
import { nameEntries, safeName } from "./support/names.ts";
import { eachContent } from "./support/open.ts";

const LOCKED_ZIP =
  "The names in a ZIP stay readable, and Windows needs a program such as 7-Zip to open it";

export async function describe(draft: Draft): Promise<void> {
  const { password } = draft.request;
  if (password) draft.mention(`${LOCKED}. ${LOCKED_ZIP}`);
  // A file that two inputs name is packed once.
  const distinct = new Map<string, InputFile>();
  for (const input of draft.request.inputs) {
    for (const { entry } of await draft.list(input)) {
      distinct.set(JSON.stringify([entry.location, entry.name]), entry);
    }
  }
  const groups = Map.groupBy(distinct.values(), (entry) => draft.isForEach ? topName(entry) : "");
  for (const [name, group] of groups) {
    const { entries, changes } = nameEntries(group, (own) => safeName(own.normalize(), true));
    draft.warnOfSome("Names that clash, or that Windows forbids, are changed", changes);
    const away = entries.filter((entry) => entry.isOnlineOnly).map((entry) => quote(entry.name));
    draft.warnOfSome("Online-only cloud files will be downloaded", away);
    const order: EntriesOrder = { recipe: "zip", entries, password };
    draft.make(draft.destination(name), {
      order,
      sources: entries,
      detail: `${countFiles(entries)}, ${formatSize(addSizes(entries))}`,
      sizeLabel: "packed into",
      parts: listFiles(entries),
    });
  }
}

export const produce: Recipe<EntriesOrder>["produce"] = eachFile(
  async ({ entries, password }, write, job) => {
    const zip = password
      ? new (await import("../writers/locked_zip.ts")).LockedZipWriter(write, password)
      : new ZipWriter(write);
    const tracked = trackProgress("Packed", entries, job);
    await eachContent(entries, job, ({ name, size }, content) => {
      return zip.add(name, { ...content, blocks: content.blocks && tracked(content.blocks) }, size);
    });
    await zip.end();
  },
);

export async function verify({ order: { entries }, path }: Output<EntriesOrder>): Promise<void> {
  const { openZip } = await import("../formats/support/zip.ts");
  const zip = await withFile(path, "", (file) => openZip(Input.of(file)));
  if (zip.entries.length !== entries.length) {
    throw new UserError(`it has ${count(zip.entries.length, "item")} instead of ${entries.length}`);
  }
  for (const entry of entries) {
    requireSize(entry, zip.entry(entry.isFolder ? `${entry.name}/` : entry.name)?.size);
  }
}
