import { ArgumentError } from "../app/arguments.ts";
import { cannot } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import { emptyCache } from "../cache/disk_cache.ts";
import { cacheFolder } from "../cache/mod.ts";
import { tryLstat } from "../fs/stat.ts";
import { onDisk, removeIndex } from "../index/database/place.ts";
import type { Finding } from "../install/finding.ts";
import type { Command } from "./command.ts";
import { say } from "./terminal.ts";

export const clearIndex: Command = {
  name: "clear-index",
  operands: "",
  summary: "Delete the index and the cached text of documents, which are rebuilt when needed",
  flags: {},
  run(operands) {
    if (operands.length > 0) throw new ArgumentError("It takes no folder: there is one index.");
    const folder = cacheFolder();
    if (!folder || !tryLstat(folder)) {
      say("There is no index.");
      return 0;
    }
    const bytes = indexBytes(folder);
    try {
      removeIndex(onDisk(folder).path);
      say(`Cleared the index and the cache (${formatSize(bytes + emptyCache(folder))}).`);
      return 0;
    } catch (error) {
      throw cannot(`clear the index in ${folder}`, error);
    }
  },
};

/** The index's size, for `doctor`. */
export function checkIndex(): Finding {
  const folder = cacheFolder();
  const bytes = folder ? indexBytes(folder) : 0;
  if (bytes === 0) return { text: "The index is empty" };
  return {
    text: `The index takes ${formatSize(bytes)} in ${folder}; fileclerk clear-index deletes it`,
  };
}

function indexBytes(folder: string): number {
  return tryLstat(onDisk(folder).path)?.size ?? 0;
}
