/** The command line: serve MCP, run one tool, or look after the installation. */
import { ArgumentError } from "../app/arguments.ts";
import type { Features } from "../app/tool.ts";
import { errorCode, reasonOf, UserError } from "../base/errors.ts";
import { type Command, parseFlags, writeHelp } from "./command.ts";
import { serveCommand } from "./serve.ts";
import { say, warn } from "./terminal.ts";

const MISUSE = 2;

/** Runs the program, and gives its exit code: 0, 1 for a failure, 2 for a wrong command line. */
export async function run(args: string[], features: Features): Promise<number> {
  const commands = await commandsFor(args, features);
  if (args[0] === "help") args = [...args.slice(1, 2), "--help"];
  const named = commands.find(({ name }) => name === args[0]);
  const command = named ?? serveCommand(features);
  try {
    if (!named && commands.length > 0) {
      const { refuseMistypedCommand } = await import("./mistyped.ts");
      refuseMistypedCommand(args[0]!, [...commands.map(({ name }) => name), "help"]);
    }
    const { flags, operands } = parseFlags(command, named ? args.slice(1) : args);
    if (!flags.help) return await command.run(operands, flags);
    say(writeHelp(command, named ? [] : commands));
    return 0;
  } catch (error) {
    if (!isExpected(error)) throw error;
    warn(`fileclerk: ${reasonOf(error)}`);
    if (!(error instanceof ArgumentError)) return 1;
    warn(`Try: fileclerk ${named ? `${named.name} ` : ""}--help`);
    return MISUSE;
  }
}

/** Most launches are a client's, and load none of the other commands. */
async function commandsFor(args: string[], features: Features): Promise<Command[]> {
  const startsWithWord = /^\p{L}[\p{L}_-]*$/u.test(args[0] ?? "");
  const asksForHelp = args.includes("-h") || args.includes("--help");
  if (!startsWithWord && !asksForHelp) return [];
  const { listCommands } = await import("./commands.ts");
  return listCommands(features);
}

function isExpected(error: unknown): boolean {
  return error instanceof UserError || error instanceof Deno.errors.NotCapable ||
    errorCode(error) !== undefined;
}
