import * as z from "zod";
import { defineTool, type Tool } from "../lib/app/tool.ts";

export const calculate: Tool = defineTool({
  name: "calculate",
  title: "Calculate",
  description: "Evaluates an expression exactly. Use it for totals and any sum of several steps. " +
    "Takes + - * / ^ ! ( ), 15% of 80, 80 + 15%, sqrt, abs, round(x, places), min, max, sum, mean, " +
    "median, ln, log, sin, cos, tan (radians, or 30°), pi, e, money (sum(R$ 1.234,56; 7,50)) and " +
    "dates (2026-01-31 + 1 month, or date - date).",
  input: { expression: z.string() },
  effect: "reads",
  command: {
    name: "calc",
    summary: "Work out a sum exactly",
    operands: { expression: "EXPRESSION..." },
  },
  run: async ({ expression }) => (await import("../lib/math/mod.ts")).calculate(expression),
});
