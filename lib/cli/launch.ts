/** From a command line to the folders and options of a launch. */
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ArgumentError } from "../app/arguments.ts";
import type { SessionSettings } from "../app/session.ts";
import { ifPossible } from "../base/errors.ts";
import { homeFolder } from "../base/permissions.ts";
import { cacheFolder } from "../cache/mod.ts";
import { exclusionGlobs, literalGlob, realPathOf } from "../sandbox/exclusions.ts";
import { afterHome, namesBelow, unwrap, withoutLongPathMark } from "../sandbox/spelling.ts";
import { storedSpelling } from "../sandbox/stored_spelling.ts";
import { type Language, LANGUAGES } from "../text/categories.ts";
import type { Flag, Flags } from "./command.ts";

export const SERVER_FLAGS = {
  "read-only": { help: "Offer no tool that changes files, and hold no permission to" },
  "lang": { value: "en|es|pt", help: "The language of tools' and folders' names" },
  "exclude": {
    value: "GLOB",
    isRepeatable: true,
    help: "Hide these paths from every tool; may be repeated",
  },
  "no-cache": { help: "Keep no text from documents between calls" },
  "no-ocr": { help: "Recognise no text in scans and pictures" },
} satisfies Record<string, Flag>;

/** A bundle's settings have no list to choose from, so people type a language's name. */
const LANGUAGE_NAMES: Record<Language, RegExp> = {
  en: /^(en\b|eng|ingl|$)/,
  es: /^(es\b|esp|spa|cast)/,
  pt: /^(pt\b|por)/,
};

export function findLanguage({ lang = "en" }: Flags): Language | undefined {
  const name = String(lang).trim().toLowerCase().replace("_", "-");
  return LANGUAGES.find((known) => LANGUAGE_NAMES[known].test(name));
}

export function chooseLanguage(flags: Flags): Language {
  const language = findLanguage(flags);
  if (!language) throw new ArgumentError(describeUnknownLanguage(flags));
  return language;
}

export function describeUnknownLanguage({ lang }: Flags): string {
  return `--lang must be one of ${LANGUAGES.join(", ")}, not "${lang}".`;
}

/** A path from a command line or a configuration file, where no shell has expanded `~`. */
export function fullPath(written: string): string {
  const path = /^file:\//i.test(written) ? unwrap(written) : written;
  return storedSpelling(resolve(withoutLongPathMark(expandHome(path))));
}

export function readSettings(folders: string[], flags: Flags): SessionSettings {
  const given = folders.filter((folder) => folder.trim() !== "");
  const roots = [...new Set(given.map(fullPath))];
  const readOnly = flags["read-only"] === true;
  const noOcr = flags["no-ocr"] === true;
  const exclude = readExcludes(flags).flatMap((pattern) => exclusionGlobs(pattern, roots));
  const realRoots = Object.fromEntries(roots.map((root) => [root, realPathOf(root)]));
  const programFiles = Object.fromEntries(roots.map((root) => [root, programFilesIn(root)]));
  const cache = cacheFolder();
  // The cache holds text from other launches' folders, so no tool may read it.
  const inside = cache ? roots.flatMap((root) => globHiding(cache, root) ?? []) : [];
  return {
    scope: { roots, realRoots, programFiles, exclude: [...exclude, ...inside], readOnly, noOcr },
    cacheFolder: readOnly && inside.length > 0 ? undefined : cache,
    noCache: flags["no-cache"] === true,
  };
}

export function readExcludes({ exclude = [] }: Flags): string[] {
  const globs = [exclude].flat().map(String);
  if (globs.some((glob) => glob.trim() === "")) throw new ArgumentError("--exclude needs a glob.");
  return globs.map(expandHome);
}

/** What a client's configuration points to: the executable, and the script if there is one. */
function programFilesIn(root: string): string[] {
  const script = ifPossible(() => fileURLToPath(Deno.mainModule));
  const files = [ifPossible(Deno.execPath), script].filter((path) => path !== undefined);
  return files.flatMap((path) => namesBelow(realPathOf(root), realPathOf(path))?.join("/") ?? []);
}

/** The glob that hides a folder from inside a root, however either is reached. */
function globHiding(folder: string, root: string): string | undefined {
  const realFolder = realPathOf(folder);
  const realRoot = realPathOf(root);
  if (namesBelow(realFolder, realRoot)) {
    throw new ArgumentError(`${root} is FileClerk's own cache, and cannot be served.`);
  }
  const names = namesBelow(realRoot, realFolder);
  return names && literalGlob(join(root, ...names));
}

export function expandHome(path: string): string {
  const home = homeFolder();
  const rest = afterHome(path);
  return home && rest !== undefined ? `${home}/${rest}` : path;
}
