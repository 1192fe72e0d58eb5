/** Decides which folders a file belongs in, and what renames it. The first rule that it meets wins. */
import { UserError } from "../base/errors.ts";
import { formatDay } from "../base/words.ts";
import { type FileDate, findDate } from "../content/file_date.ts";
import { isLostLines } from "../content/unread.ts";
import type { JobContext } from "../jobs/context.ts";
import type { WaitingAt } from "../recognition/queue.ts";
import { absolute, type CheckedPath, nameOf, pathId } from "../sandbox/checked_path.ts";
import { FileSearch } from "../search/file_search.ts";
import { categoryOf, extensionOf, folderName, type Language } from "../text/categories.ts";
import { type Filter, meetsBounds, meetsDates, nameFilter, needsDate } from "../walk/filter.ts";
import { isOnlineOnly } from "../walk/kinds.ts";
import { ROUTINE } from "../walk/skipped.ts";
import { type DocumentKind, FileFields } from "./file_fields.ts";
import { Renamer } from "./renaming.ts";
import { STAYS } from "./staying.ts";
import { fill, fillTemplate, type InnerField, listInnerFields, usesDate } from "./template.ts";

export interface Rule {
  filter: Filter;
  /** Text that the file must have inside it. */
  contains?: string;
  /** What the file must be. */
  document?: DocumentKind;
  /** The folders that it goes in. Without them it stays in its own. */
  template?: string[];
  /** Where those folders start, if not in the folder that is organised. */
  start?: CheckedPath;
  rename?: string;
}

export interface Decision extends Pick<Rule, "start"> {
  folders?: string[];
  renamer?: Renamer;
  /** Present if the rule went by it. */
  date?: FileDate;
}

interface ReadyRule extends Rule {
  fitsName(name: string): boolean;
  search?: FileSearch;
  /** By the values that they fill in, so that each town's photos are numbered apart. */
  renamers: Map<string, Renamer>;
  innerFields: InnerField[];
  isDated: boolean;
}

export class Sorter {
  /** What must be recognised before the files that hold it can be sorted. */
  readonly waiting: WaitingAt[] = [];
  /** The files in which a picture was taken to hold no text. */
  readonly passedOver = new Set<string>();
  #rules: ReadyRule[];

  constructor(rules: Rule[], private language: Language, private job: JobContext) {
    this.#rules = rules.map((rule) => ({
      ...rule,
      fitsName: nameFilter(rule.filter),
      renamers: new Map(),
      innerFields: listInnerFields([...rule.template ?? [], rule.rename ?? ""]),
      isDated: needsDate(rule.filter) || usesDate([...rule.template ?? [], rule.rename ?? ""]) ||
        (rule.rename?.includes("{n}") ?? false),
      search: rule.contains
        ? new FileSearch({ text: rule.contains, isRegex: false, isExact: false }, job)
        : undefined,
    }));
  }

  /** What becomes of a file. Throws a `UserError` with the reason if it is to stay. */
  async decide(path: CheckedPath, info: Deno.FileInfo): Promise<Decision> {
    const name = nameOf(path);
    let date: FileDate | undefined;
    let doubt: string | undefined;
    const fields = new FileFields(path, info, this.language, this.job, this.waiting);
    for (const rule of this.#rules) {
      const { filter, fitsName, search, document, start, template, rename, isDated } = rule;
      if (!fitsName(name) || !meetsBounds(filter, info.size, Number(info.mtime))) continue;
      if (isDated) date ??= await findDate(absolute(path), name, info);
      if (date && !meetsDates(filter, date.time)) continue;
      if (document && !await fields.isOfKind(document)) continue;
      const text = search && await this.#findText(search, path, info);
      doubt ??= text?.doubt;
      if (text && !text.isFound) continue;
      // Only text that it is seen to have outweighs what its lost lines might say.
      if (doubt && !text) break;
      const values = await fields.read(rule.innerFields);
      const folders = template && this.#filled(fillTemplate(template, values), name, date);
      const renamer = rename === undefined ? undefined : rule.renamers.getOrInsertComputed(
        fill(rename, values),
        () => new Renamer(rename, values),
      );
      return { start, folders, renamer, date: isDated ? date : undefined };
    }
    throw doubt ? notAllSearched(doubt) : new UserError(STAYS.unmatched);
  }

  #filled(template: string[], name: string, dated?: FileDate): string[] {
    const date = dated && formatDay(dated.time);
    const [year, month, day] = date?.split("-") ?? [];
    const category = folderName(categoryOf(name), this.language);
    const ext = extensionOf(name) || folderName("Other", this.language);
    return fillTemplate(template, { date, year, month, day, category, ext });
  }

  /**
   * A file whose text cannot be seen stays: a later rule might file it wrongly. Many a receipt has a
   * line that is lost, so that is only a `doubt`.
   */
  async #findText(
    search: FileSearch,
    path: CheckedPath,
    info: Deno.FileInfo,
  ): Promise<{ isFound: boolean; doubt?: string }> {
    if (isOnlineOnly(info)) throw new UserError("it is online-only, so its text was not searched");
    const { isFound, unsearched, waiting } = await search.anywhereIn({ file: path, inner: "" });
    for (const one of waiting) this.waiting.push(one);
    if (waiting.length > 0) throw new UserError(STAYS.unrecognised);
    if (unsearched.includes(ROUTINE.passedOver)) this.passedOver.add(pathId(path));
    const obstacle = unsearched.find((reason) =>
      reason !== ROUTINE.passedOver && !isLostLines(reason)
    );
    if (obstacle) throw notAllSearched(obstacle);
    return { isFound, doubt: unsearched.find(isLostLines) };
  }
}

function notAllSearched(reason: string): UserError {
  return new UserError(`its text could not all be searched (${reason})`);
}
