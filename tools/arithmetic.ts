import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";
import type { Operation } from "../lib/math/mod.ts";

const operand = z.union([z.number(), z.string()], "expected a number, or a string of digits");

function arithmetic(
  name: Operation,
  title: string,
  what: string,
  [left, right] = ["a", "b"],
): Tool {
  return defineTool({
    name,
    title,
    description:
      `Exact ${what}. Use it instead of mental arithmetic. Pass long numbers as strings.`,
    input: { [left]: operand, [right]: operand },
    effect: "reads",
    run: async (args) =>
      (await import("../lib/math/mod.ts")).operate(name, args[left]!, args[right]!),
  });
}

export const arithmeticTools: Tool[] = [
  arithmetic("add", "Add", "a + b"),
  arithmetic("subtract", "Subtract", "a - b"),
  arithmetic("multiply", "Multiply", "a × b"),
  arithmetic("divide", "Divide", "a ÷ b"),
  arithmetic("power", "Raise to a power", "base ^ exponent", ["base", "exponent"]),
];
