/** What organising, removing duplicates and globs leave where it is. */
import { ifPossible } from "../base/errors.ts";
import { tryLstat } from "../fs/stat.ts";
import { absolute, below, type CheckedPath, nameOf, parentOf } from "../sandbox/checked_path.ts";
import { isUnfinishedDownload } from "../text/file_names.ts";
import { companionsIn } from "./companions.ts";
import { isBundle, isToolFolder } from "./kinds.ts";
import type { Listing } from "./listing.ts";

export const UNFINISHED = "an unfinished download";
export const OPEN_IN_OFFICE = "open in an Office program";
export const BEING_DOWNLOADED = "its download is unfinished";
export const IS_PROJECT = "a code project, which is one sealed item";

const SYSTEM_FILE = /^(desktop\.ini|thumbs\.db|icon\r)$/i;
const PROJECT_MARKS = new Set([
  ".git",
  ".hg",
  "package.json",
  "deno.json",
  "deno.jsonc",
  "Cargo.toml",
  "pyproject.toml",
  "setup.py",
  "go.mod",
  "pom.xml",
  "build.gradle",
  "CMakeLists.txt",
  "composer.json",
  "Gemfile",
  "Makefile",
  "main.tex",
]);
/** Beside one of these an `index.html` is a web site. Alone it may be a stray download. */
const SITE_FOLDER = /^(img|images|css|js|assets|static)$/;

/** The files of a folder that must stay, each with its reason. */
export function filesToLeave(files: string[]): Map<string, string> {
  const reasons = new Map<string, string>();
  const present = new Set(files);
  const leave = (name: string | undefined, reason: string): void => {
    if (name && present.has(name) && !reasons.has(name)) reasons.set(name, reason);
  };
  const hasLocks = files.some((name) => /^(~\$|\.~lock\.)/.test(name));
  for (const name of files) {
    if (name.startsWith("~$")) leave(name, "an Office lock file");
    else if (name.startsWith(".")) leave(name, "a hidden file (dotfile)");
    else if (SYSTEM_FILE.test(name)) leave(name, "a system file");
    else if (isUnfinishedDownload(name)) {
      leave(name, UNFINISHED);
      leave(name.replace(/\.[^.]+$/, ""), BEING_DOWNLOADED);
    }
    if (hasLocks && listLockNames(name).some((lock) => present.has(lock))) {
      leave(name, OPEN_IN_OFFICE);
    }
  }
  return reasons;
}

/** Whether Word, Excel or LibreOffice has left its lock beside a file. */
export function isOpenInOffice(file: CheckedPath): boolean {
  const exists = (name: string): boolean =>
    Boolean(ifPossible(() => tryLstat(absolute(below(parentOf(file), name)))));
  return exists(nameOf(file)) && listLockNames(nameOf(file)).some(exists);
}

/** Word's lock takes the place of up to two letters of a long name. */
function listLockNames(name: string): string[] {
  return [...[0, 1, 2].map((cut) => `~$${name.slice(cut)}`), `.~lock.${name}#`];
}

/** The name that shows a folder to be a code project, if one does. */
export function projectMark({ files, folders }: Listing): string | undefined {
  if (files.includes("index.html") && folders.some((name) => SITE_FOLDER.test(name))) {
    return "index.html";
  }
  return [...folders, ...files].sort().find((name) => PROJECT_MARKS.has(name));
}

/** Why a subfolder is never gone into, if its name says so. */
export function reasonToKeepWhole(name: string): string | undefined {
  if (isBundle(name)) return "an application or a library, which is one sealed item";
  if (isUnfinishedDownload(name)) return UNFINISHED;
  return name.startsWith(".") || isToolFolder(name)
    ? "a hidden folder or a program's own"
    : undefined;
}

/** The subfolders of a folder that are never gone into, each with its reason. */
export function foldersToKeepWhole(listing: Listing): Map<string, string> {
  const ofPages = new Set(companionsIn(listing).flatMap(({ names }) => names));
  return new Map(listing.folders.flatMap((name) => {
    const reason = reasonToKeepWhole(name) ?? (ofPages.has(name) && "a saved page needs its files");
    return reason ? [[name, reason]] : [];
  }));
}
