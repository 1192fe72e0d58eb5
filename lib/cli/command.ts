import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { ArgumentError } from "../app/arguments.ts";

export interface Flag {
  help: string;
  /** What stands for its value in the help. A flag without one is a switch. */
  value?: string;
  isRepeatable?: boolean;
}

export type Flags = Record<string, string | boolean | (string | boolean)[] | undefined>;

export interface Command {
  name: string;
  operands: string;
  summary: string;
  flags: Record<string, Flag>;
  /** Gives the exit code. */
  run(operands: string[], flags: Flags): number | Promise<number>;
}

export function parseFlags(command: Command, args: string[]): { flags: Flags; operands: string[] } {
  const options: ParseArgsOptionsConfig = {};
  for (const [name, { value, isRepeatable = false }] of Object.entries(command.flags)) {
    options[name] = { type: value ? "string" : "boolean", multiple: isRepeatable };
  }
  // With no flags to mistake it for, `-2^2` is an operand.
  const isAllOperands = Object.keys(options).length === 0 &&
    !args.some((arg) => /^(-h|--help|--)$/.test(arg));
  try {
    const { values, positionals } = parseArgs({
      args: isAllOperands ? ["--", ...args] : args.flatMap((arg) => readSetting(arg, command)),
      options: { ...options, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
    return { flags: values, operands: positionals };
  } catch (error) {
    throw new ArgumentError((error as Error).message.replace(/\. To specify a positional.*/s, "."));
  }
}

/** A bundle's host writes a switch as `=true` or `=false`, and an empty setting as its placeholder. */
function readSetting(arg: string, { flags }: Command): string[] {
  if (/^(--[\w-]+=)?\$\{user_config\.\w+\}$/.test(arg)) return [];
  const [, name = "", state] = /^--([\w-]+)=(true|false)$/.exec(arg) ?? [];
  if (!flags[name] || flags[name].value) return [arg];
  return state === "true" ? [`--${name}`] : [];
}

export function writeHelp({ name, operands, summary, flags }: Command, others: Command[]): string {
  const everyFlag: Record<string, Flag> = { ...flags, help: { help: "Show this help" } };
  const options = Object.entries(everyFlag).map(([flag, { value, help }]): Row => {
    return [value ? `--${flag} ${value}` : `--${flag}`, help];
  });
  const usage = ["fileclerk", name, "[options]", operands].filter(Boolean).join(" ");
  const paragraphs = [`Usage: ${usage}`, `${summary}.`, `Options:\n${columns(options)}`];
  if (others.length > 0) {
    const commands = others.map((other): Row => [`${other.name} ${other.operands}`, other.summary]);
    paragraphs.push(
      `Commands:\n${columns(commands)}`,
      "Each command has its own --help. For a folder with a command's name, write ./stats.",
    );
  }
  return paragraphs.join("\n\n");
}

type Row = [left: string, right: string];

function columns(rows: Row[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}
