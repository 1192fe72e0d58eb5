import { basename } from "node:path";
import { ArgumentError } from "../app/arguments.ts";
import { UserError } from "../base/errors.ts";
import { printable, quote } from "../base/words.ts";
import { type Client, CLIENTS, configPath, SERVER_NAME } from "../install/clients.ts";
import { ConfigFile } from "../install/config_file.ts";
import { type LaunchEntry, launchEntry } from "../install/entry.ts";
import { usualFolders } from "../install/usual_folders.ts";
import { withoutOutsideLinks } from "../sandbox/exclusions.ts";
import { shellWord } from "../text/shell.ts";
import type { Command, Flag, Flags } from "./command.ts";
import { chooseLanguage, fullPath, readExcludes, readSettings, SERVER_FLAGS } from "./launch.ts";
import { warnOfIdlePatterns } from "./launch_warnings.ts";
import { ask, isYes, say } from "./terminal.ts";
import { folderFor } from "./tool_command.ts";

export const CLIENT_FLAGS = {
  client: { value: "NAME", help: `${Object.keys(CLIENTS).join(", ")}; the first by default` },
  config: {
    value: "FILE",
    help: "The client's configuration file, if it is not in its usual place",
  },
} satisfies Record<string, Flag>;

const EDIT_FLAGS = {
  ...CLIENT_FLAGS,
  "dry-run": { help: "Show what would change, and change nothing" },
};

export const install: Command = {
  name: "install",
  operands: "[FOLDER...]",
  summary: "Add FileClerk to Claude Desktop or another client",
  flags: { ...EDIT_FLAGS, ...SERVER_FLAGS },
  async run(given, flags) {
    const client = chooseClient(flags);
    const { scope } = readSettings(given.length > 0 ? given : offerFolders(), flags);
    for (const root of scope.roots) {
      if (await folderFor(root) !== root) {
        throw new UserError(`${quote(root)} is a file. Give a folder.`);
      }
    }
    const entry = launchEntry(scope, serverOptions(flags, scope.roots));
    if (client.isSelfManaged && !flags.config) return sayCommand(wordsToAdd(entry));
    const file = findConfig(client, flags);
    const isChanged = file.setEntry({ ...client.entryExtras, ...entry });
    await warnOfIdlePatterns(scope, readExcludes(flags));
    if (isChanged && flags["dry-run"]) {
      say(`Dry run: would update ${file.path}\n${JSON.stringify(file.entry, null, 2)}`);
      return 0;
    }
    if (isChanged) {
      save(file);
    } else {
      say(`FileClerk is already installed in ${file.path}, with these settings.`);
    }
    const firstFolder = printable(basename(scope.roots[0]!));
    say(`FileClerk can use: ${scope.roots.map(printable).join(", ")}`);
    say(`Next: ${client.restart} Then ask: "What is in my ${firstFolder} folder?"`);
    say("If it does not appear, run: fileclerk doctor");
    return 0;
  },
};

export const uninstall: Command = {
  name: "uninstall",
  operands: "",
  summary: "Take FileClerk out of a client's configuration",
  flags: EDIT_FLAGS,
  run(operands, flags) {
    if (operands.length > 0) throw new ArgumentError("uninstall takes no folder.");
    const client = chooseClient(flags);
    if (client.isSelfManaged && !flags.config) {
      return sayCommand(["remove", "--scope", "user", SERVER_NAME]);
    }
    const file = findConfig(client, flags);
    if (!file.setEntry(undefined)) {
      say(`FileClerk is not installed in ${file.path}.`);
    } else if (flags["dry-run"]) {
      say(`Dry run: would update ${file.path}`);
    } else {
      save(file);
      say(`Next: ${client.restart} Your files, and each folder's .fileclerk trash, are untouched.`);
    }
    return 0;
  },
};

export function chooseClient({ client = "claude-desktop" }: Flags): Client {
  if (Object.hasOwn(CLIENTS, String(client))) return CLIENTS[String(client)]!;
  throw new ArgumentError(
    `--client must be one of ${Object.keys(CLIENTS).join(", ")}, not "${client}".`,
  );
}

export function findConfig(client: Client, { config }: Flags): ConfigFile {
  return new ConfigFile(config ? fullPath(String(config)) : configPath(client), client.key);
}

function serverOptions(flags: Flags, roots: string[]): string[] {
  const switches = ["read-only", "no-cache", "no-ocr"].filter((name) => flags[name]);
  const patterns = readExcludes(flags).map((pattern) => withoutOutsideLinks(pattern, roots));
  return [
    ...switches.map((name) => `--${name}`),
    ...flags.lang ? ["--lang", chooseLanguage(flags)] : [],
    ...patterns.flatMap((glob) =>
      glob.startsWith("-") ? [`--exclude=${glob}`] : ["--exclude", glob]
    ),
  ];
}

function offerFolders(): string[] {
  const offered = Deno.stdin.isTerminal() ? usualFolders() : [];
  const chosen = offered.filter((folder) => {
    const answer = ask(`Let FileClerk use ${printable(folder)}? [Y/n]`);
    return answer === "" || isYes(answer);
  });
  if (chosen.length > 0) return chosen;
  throw new ArgumentError("Name at least one folder, as in: fileclerk install ~/Downloads");
}

function save(file: ConfigFile): void {
  const backup = file.save();
  say(`Updated ${file.path}`);
  if (backup) say(`Its earlier version is in ${backup}`);
}

/** `--env` goes first: it would take the server's name for one more variable. */
function wordsToAdd({ command, args, env = {} }: LaunchEntry): string[] {
  const variables = Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]);
  return ["add", ...variables, "--scope", "user", SERVER_NAME, "--", command, ...args];
}

function sayCommand(words: string[]): number {
  const command = ["claude", "mcp", ...words].map((word) => shellWord(word)).join(" ");
  say(`Claude Code keeps its own configuration. Run this:\n\n${command}`);
  return 0;
}
