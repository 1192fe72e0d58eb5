import { ArgumentError } from "../app/arguments.ts";
import { Session } from "../app/session.ts";
import { count, formatSize, printable } from "../base/words.ts";
import { type FileEntry, ORDERS } from "../walk/file_entry.ts";
import type { Command } from "./command.ts";
import { historyFolder } from "./history_folder.ts";
import { fullPath, readSettings } from "./launch.ts";
import { ask, isYes, say } from "./terminal.ts";
import { folderFor } from "./tool_command.ts";

const FILES_SHOWN = 40;

export const emptyTrash: Command = {
  name: "empty-trash",
  operands: "FOLDER",
  summary: "Delete for good what is in a folder's FileClerk trash, after asking",
  flags: { yes: { help: "Do not ask" } },
  async run([folder, ...others], flags) {
    if (folder === undefined || others.length > 0) throw new ArgumentError("Give one FOLDER.");
    const root = await folderFor(fullPath(folder));
    await using session = new Session({ ...readSettings([root], {}), deadlineMs: Infinity });
    const { batches, files } = await session.jobs().run("listTrash", root);
    if (batches.length === 0) {
      // The cache may still have the text of files that other programs deleted.
      await session.emptyTrash(root, batches);
      sayIsEmpty(root);
      return 0;
    }
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    const total = `${count(files.length, "file")} (${formatSize(bytes)})`;
    say(`The trash of ${printable(root)} holds ${total}:`);
    sayLargest(files);
    if (!flags.yes && !isYes(ask("Delete them for good? Undo cannot bring them back. [y/N]"))) {
      say("Nothing was deleted.");
      return 1;
    }
    await session.emptyTrash(root, batches);
    say(`Deleted ${total}.`);
    return 0;
  },
};

function sayIsEmpty(folder: string): void {
  say(`The trash of ${printable(folder)} is empty.`);
  const above = historyFolder(folder);
  if (above !== folder) say(`What was trashed from it may be in that of ${printable(above)}.`);
}

function sayLargest(files: FileEntry[]): void {
  for (const { path, size } of files.toSorted(ORDERS.size).slice(0, FILES_SHOWN)) {
    say(`  ${printable(path)} (${formatSize(size)})`);
  }
  if (files.length > FILES_SHOWN) say(`  … and ${files.length - FILES_SHOWN} smaller ones`);
}
