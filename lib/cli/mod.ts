/** The command line: serve MCP, run one tool, or look after the installation. */
import { errorCode, reasonOf, UserError } from "../errors.ts";
import { ArgumentError } from "../tool/arguments.ts";
import type { Offer } from "../tool/tool.ts";
import { VERSION } from "../version.ts";
import { type Command, helpOf, parseFlags } from "./command.ts";
import { languageOf, SERVER_FLAGS, settingsOf } from "./launch.ts";
import { say, warn } from "./terminal.ts";

const MISUSE = 2;

/** Runs the program, and gives its exit code: 0, 1 for a failure, 2 for a wrong command line. */
export async function run(args: string[], offer: Offer): Promise<number> {
  // Most launches are a client's, and need none of the other commands.
  const mayBeCommand = /^[a-z][a-z-]*$/.test(args[0] ?? "") ||
    args.some((arg) => /^(-h|--help)$/.test(arg));
  const commands = mayBeCommand ? (await import("./commands.ts")).commandsOf(offer) : [];
  if (args[0] === "help") args = [...args.slice(1, 2), "--help"];
  const named = commands.find(({ name }) => name === args[0]);
  const command = named ?? serveCommand(offer);
  try {
    const { flags, operands } = parseFlags(command, named ? args.slice(1) : args);
    if (flags.help) say(helpOf(command, named ? [] : commands));
    else return await command.run(operands, flags);
    return 0;
  } catch (error) {
    const isMisuse = error instanceof ArgumentError;
    if (
      !(error instanceof UserError || errorCode(error) || error instanceof Deno.errors.NotCapable)
    ) throw error;
    warn(`fileclerk: ${reasonOf(error)}`);
    if (isMisuse) warn(`Try: fileclerk ${named ? `${named.name} ` : ""}--help`);
    return isMisuse ? MISUSE : 1;
  }
}

function serveCommand(offer: Offer): Command {
  return {
    name: "",
    operands: "[FOLDER...]",
    summary: "Serve the folders to an MCP client, such as Claude, on stdio",
    flags: { ...SERVER_FLAGS, version: { help: "Show the version" } },
    async run(folders, flags) {
      if (flags.version) return say(`fileclerk ${VERSION}`), 0;
      const [language, settings] = [languageOf(flags), settingsOf(folders, flags)];
      if (Deno.stdin.isTerminal()) {
        warn(
          "FileClerk is waiting for an MCP client. To connect one, press Ctrl+C and run: fileclerk install",
        );
      }
      for (const root of settings.scope.roots) {
        Deno.stat(root).catch((error) =>
          warn(`fileclerk: ${root} is not available for now: ${reasonOf(error)}.`)
        );
      }
      await (await import("../mcp/server.ts")).serve(offer, language, settings);
      return 0;
    },
  };
}
