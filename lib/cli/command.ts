import { parseArgs } from "node:util";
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
  const options = Object.fromEntries(
    Object.entries(command.flags).map(([name, { value, isRepeatable = false }]) => {
      return [name, {
        type: value ? "string" as const : "boolean" as const,
        multiple: isRepeatable,
      }];
    }),
  );
  // With no flags to mistake it for, `-2^2` is an operand.
  const isAllOperands = Object.keys(options).length === 0 &&
    !args.some((arg) => /^(-h|--help|--)$/.test(arg));
  try {
    const { values, positionals } = parseArgs({
      args: isAllOperands ? ["--", ...args] : args,
      options: { ...options, help: { type: "boolean", short: "h" } },
      allowPositionals: true,
    });
    return { flags: values, operands: positionals };
  } catch (error) {
    throw new ArgumentError((error as Error).message.replace(/\. To specify a positional.*/s, "."));
  }
}

export function helpOf({ name, operands, summary, flags }: Command, others: Command[]): string {
  const table = (rows: string[][]): string => {
    const width = Math.max(...rows.map(([left]) => left!.length));
    return rows.map(([left, right]) => `  ${left!.padEnd(width)}  ${right}`.trimEnd()).join("\n");
  };
  const options = Object.entries({ ...flags, help: { help: "Show this help" } as Flag })
    .map(([flag, { value, help }]) => [`--${flag}${value ? ` ${value}` : ""}`, help]);
  return [
    `Usage: ${["fileclerk", name, "[options]", operands].filter(Boolean).join(" ")}`,
    `${summary}.`,
    `Options:\n${table(options)}`,
    ...others.length === 0 ? [] : [
      `Commands:\n${
        table(others.map((other) => [`${other.name} ${other.operands}`, other.summary]))
      }`,
      "Each command has its own --help. For a folder with a command's name, write ./stats.",
    ],
  ].join("\n\n");
}
