/** Decides which folders a file belongs in. The first rule that it meets wins. */
import { UserError } from "../base/errors.ts";
import { formatTime } from "../base/words.ts";
import type { WaitingAt } from "../content/recognition_queue.ts";
import { withFile } from "../fs/open_file.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, nameOf } from "../sandbox/checked_path.ts";
import { FileSearch } from "../search/file_search.ts";
import { categoryOf, extensionOf, folderName, type Language } from "../text/categories.ts";
import { type Filter, meetsBounds, nameFilter } from "../walk/filter.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { fillTemplate, usesDate } from "./template.ts";

export interface Rule {
  filter: Filter;
  /** Text that the file must have inside it. */
  contains?: string;
  template: string[];
}

export class Sorter {
  /** What must be recognised before the files that hold it can be sorted. */
  readonly waiting: WaitingAt[] = [];
  #rules: (Rule & { fitsName(name: string): boolean; search?: FileSearch })[];

  constructor(rules: Rule[], private language: Language, job: JobContext) {
    this.#rules = rules.map((rule) => ({
      ...rule,
      fitsName: nameFilter(rule.filter),
      search: rule.contains
        ? new FileSearch({ text: rule.contains, isRegex: false, isExact: false }, job)
        : undefined,
    }));
  }

  /** The folders that a file goes in. Throws a `UserError` with the reason if it is to stay. */
  async foldersFor(path: CheckedPath, info: Deno.FileInfo): Promise<string[]> {
    const name = nameOf(path);
    for (const { filter, fitsName, search, template } of this.#rules) {
      if (!fitsName(name) || !meetsBounds(filter, info.size, Number(info.mtime))) continue;
      if (search && !await this.#contains(search, path, info)) continue;
      const [year = "", month = "", day = ""] = usesDate(template)
        ? formatTime(await dateOf(path, info)).split(/[- ]/)
        : [];
      const category = folderName(categoryOf(name), this.language);
      return fillTemplate(template, {
        year,
        month,
        day,
        category,
        ext: extensionOf(name) || folderName("Other", this.language),
      });
    }
    throw new UserError("no rule matches it");
  }

  /** A file whose text cannot be seen stays: a later rule might file it wrongly. */
  async #contains(
    search: FileSearch,
    path: CheckedPath,
    info: Deno.FileInfo,
  ): Promise<boolean> {
    if (isOnlineOnly(info)) throw new UserError("it is online-only, so its text was not searched");
    const { isFound, unsearched, waiting } = await search.anywhereIn({ file: path, inner: "" });
    for (const one of waiting) this.waiting.push(one);
    if (waiting.length > 0) throw new UserError("its text has not been recognised yet");
    if (isFound || !unsearched) return isFound;
    throw new UserError(`its text could not all be searched (${unsearched})`);
  }
}

/** When a photo was taken, else when the file was last changed. */
async function dateOf(path: CheckedPath, info: Deno.FileInfo): Promise<number> {
  if (categoryOf(nameOf(path)) !== "Images" || isOnlineOnly(info)) return Number(info.mtime);
  const { captureTime } = await import("../formats/media/photo.ts");
  return await withFile(absolute(path), nameOf(path), captureTime) ?? Number(info.mtime);
}
