/** A tool as a command. Its flags and its help come from its schema. */
import { dirname, resolve } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import { makeSchema, type Schema } from "../app/schema.ts";
import { Session, type SessionSettings } from "../app/session.ts";
import type { Tool } from "../app/tool.ts";
import { ifPossible, UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { tryLstat } from "../fs/stat.ts";
import { rulesAt } from "../planners/rules_file.ts";
import { realPathOf } from "../sandbox/exclusions.ts";
import { namesBelow } from "../sandbox/spelling.ts";
import { explainUnavailable } from "../sandbox/unavailable.ts";
import { splitAtGlob } from "../text/glob_syntax.ts";
import { TERMINAL_ADVICE } from "./advice.ts";
import type { Command, Flag, Flags } from "./command.ts";
import { historyFolder } from "./history_folder.ts";
import { chooseLanguage, fullPath, readSettings, SERVER_FLAGS } from "./launch.ts";
import { passwordFlags, withPasswords } from "./passwords.ts";
import { mapFile, saveMap } from "./save_map.ts";
import { say, warn, withProgress } from "./terminal.ts";

/** Arguments for reading that make no sense on a terminal. */
const CHAT_ONLY = ["paths", "as_image"];
/** Operands that may be given as a flag too. */
const ALSO_FLAGS = ["sql"];

export function toolCommand(tool: Tool): Command | undefined {
  if (!tool.command) return undefined;
  const { name, summary, operands } = tool.command;
  const optional = Object.entries(makeSchema(tool).properties!).filter(([key]) =>
    (!(key in operands) || ALSO_FLAGS.includes(key)) &&
    (tool.effect !== "reads" || !CHAT_ONLY.includes(key))
  );
  const flagName = (key: string): string => key.replaceAll("_", "-");
  const { "read-only": _, ...common } = SERVER_FLAGS;
  return {
    name,
    summary,
    operands: Object.values(operands).join(" "),
    flags: {
      ...Object.fromEntries(optional.map(([key, schema]) => [flagName(key), flagOf(schema)])),
      ...passwordFlags(tool),
      ...tool.view === "map" &&
        { html: { value: "FILE", help: "Also save a disk map, as one page" } },
      ...("path" in operands || "folders" in operands) && common,
    },
    async run(words, flags) {
      const { folders = [], path, ...others } = bind(operands, words);
      const args: Record<string, unknown> = {};
      for (const [key] of optional) args[key] = flags[flagName(key)];
      for (const [key, given] of Object.entries(others)) args[key] = given.join(" ");
      const named = folders.map(fullPath);
      for (const [key, typed] of Object.entries({ path: path?.[0], compare_to: args.compare_to })) {
        if (typeof typed !== "string") continue;
        const target = await followFileLink(fullPath(typed));
        named.push(target);
        args[key] = target;
      }
      if (typeof args.paths === "string") args.paths = pathsIn(args.paths);
      if (typeof args.keep_in === "string") args.keep_in = fullPath(args.keep_in);
      if (typeof args.rules_file === "string") admitRules(args, fullPath(args.rules_file));
      const roots = await Promise.all(named.map(folderFor));
      const settings = tool.effect === "reads" && "path" in operands
        ? readSettings(roots, { ...flags, "read-only": true })
        : settingsWithHistory(roots, flags);
      return await runTool(name, tool, args, flags, settings);
    },
  };
}

/** One path or a JSON array of them, from the working directory. A bare name may be anywhere. */
function pathsIn(text: string): string[] {
  const list = ifPossible(() => JSON.parse(text));
  const typed = Array.isArray(list) ? list.map(String) : [text];
  return typed.map((path) => /[\\/]/.test(path) ? fullPath(path) : path);
}

/** A rules file outside the folder is read here, so that its own folder need not be allowed. */
function admitRules(args: Record<string, unknown>, file: string): void {
  const isInside = namesBelow(String(args.path), file) !== undefined;
  args.rules_file = isInside || args.rules ? file : undefined;
  if (!args.rules_file) args.rules = rulesAt(file);
}

/** Allows, in each folder's place, the one that keeps its history. */
export function settingsWithHistory(folders: string[], flags: Flags): SessionSettings {
  const namedSubfolders: Record<string, string> = {};
  const roots = folders.map(historyFolder);
  for (const [index, root] of roots.entries()) {
    const isAlone = roots.indexOf(root) === roots.lastIndexOf(root);
    const names = namesBelow(realPathOf(root), realPathOf(folders[index]!)) ?? [];
    if (isAlone) namedSubfolders[root] = names.join("/");
  }
  const settings = readSettings(roots, flags);
  // A pattern may start at the folder that was named.
  const exclude = [...settings.scope.exclude, ...readSettings(folders, flags).scope.exclude];
  return { ...settings, scope: { ...settings.scope, exclude, namedSubfolders } };
}

/** Runs a tool as the command of that name, and gives the exit code. */
export async function runTool(
  name: string,
  tool: Tool,
  args: Record<string, unknown>,
  flags: Flags,
  settings: SessionSettings,
): Promise<number> {
  const map = flags.html === undefined ? undefined : mapFile(String(flags.html));
  const onTerminal = { isTerminal: true, advice: TERMINAL_ADVICE, deadlineMs: Infinity };
  await using session = new Session({ ...settings, ...onTerminal });
  const entry = { name, tool, renamed: {}, language: chooseLanguage(flags) };
  const { text, isError, isMisuse } = await withPasswords(tool, flags, (passwords) => {
    return withProgress((progress) => session.call(entry, { ...args, ...passwords }, { progress }));
  });
  if (isMisuse) throw new ArgumentError(text);
  (isError ? warn : say)(text);
  if (!isError && map) await saveMap(session, settings.scope.roots[0]!, map);
  return isError ? 1 : 0;
}

function flagOf({ type, enum: choices, description, default: usual }: Schema): Flag {
  const value = choices?.join("|") ?? { string: "TEXT", integer: "N", array: "JSON" }[type ?? ""];
  return {
    value,
    help: [description, usual !== undefined && `(default ${usual})`].filter(Boolean).join(" "),
  };
}

/** The words of each operand. `[NAME]` may be left out, and `WORD...` takes all that remain. */
function bind(operands: Record<string, string>, words: string[]): Record<string, string[]> {
  const rest = [...words];
  const bound = Object.entries(operands).flatMap(([key, label]) => {
    const taken = rest.splice(0, label.endsWith("...") ? rest.length : 1);
    if (taken.length > 0) return [[key, taken]];
    if (label.startsWith("[")) return [];
    throw new ArgumentError(`${label.replace("...", "")} is missing.`);
  });
  if (rest.length > 0) {
    throw new ArgumentError(
      `Did not expect ${quote(rest[0]!)}. Put quotes around anything with spaces.`,
    );
  }
  return Object.fromEntries(bound);
}

/** A link that the user names themselves is followed: it is their choice of file. */
export async function followFileLink(path: string): Promise<string> {
  const isFile = await Deno.stat(path).then((info) => info.isFile, () => false);
  return isFile && tryLstat(path)?.isSymlink ? await Deno.realPath(path) : path;
}

/** The one folder that a command about this path is allowed. */
export async function folderFor(path: string): Promise<string> {
  const container = containerOf(path);
  if (container) return dirname(container);
  const pattern = tryLstat(path) ? undefined : splitAtGlob(path);
  if (pattern) return await folderFor(resolve(pattern.folder));
  try {
    return (await Deno.stat(path)).isDirectory ? path : dirname(path);
  } catch (error) {
    const isMissing = error instanceof Deno.errors.NotFound;
    const reason = isMissing ? "it does not exist." : explainUnavailable(error);
    throw new UserError(`Cannot open ${quote(path)}: ${reason}`);
  }
}

/** The file that a path goes on inside, as in `a.zip/b.pdf`. */
function containerOf(path: string): string | undefined {
  const parent = dirname(path);
  if (parent === path || tryLstat(path)) return undefined;
  return tryLstat(parent)?.isFile ? parent : containerOf(parent);
}
