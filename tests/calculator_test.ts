import * as fc from "fast-check";
import { equal, match, ok } from "node:assert/strict";
import { UserError } from "../lib/base/errors.ts";
import { calculate, operate } from "../lib/math/mod.ts";
import { refusal, serverTest } from "./support/harness.ts";

serverTest("the five operations are exact in decimal", {}, async (server) => {
  const cases = [
    ["add", { a: 0.1, b: 0.2 }, "0.3"],
    ["subtract", { a: "12345678901234567890.5", b: "1,5" }, "12345678901234567889"],
    ["multiply", { a: 1e-12, b: 2 }, "0.000000000002"],
    ["divide", { a: -1, b: 8 }, "-0.125"],
    [
      "divide",
      { a: 2, b: 3 },
      "0.666666666666666666666666666667 (rounded to 30 significant digits; exactly 2/3)",
    ],
    ["power", { base: 2, exponent: 100 }, "1267650600228229401496703205376"],
    ["power", { base: 0.25, exponent: -1.5 }, "8"],
    ["power", { base: 0, exponent: 0 }, "1 (0^0 is taken as 1, by convention)"],
  ];
  for (const [tool, args, expected] of cases) equal(await server.ask(tool, args), expected);
  match(await refusal(server, "divide", { a: 1, b: 0 }), /divide by zero/);
  match(await refusal(server, "power", { base: 0, exponent: -1 }), /0 to a negative power/);
  match(await refusal(server, "power", { base: -4, exponent: 0.5 }), /not a real number/);
  match(await refusal(server, "power", { base: 9, exponent: 1e9 }), /too large to print/);
  match(await refusal(server, "add", { a: "1e999999999", b: 1 }), /10000 digits/);
  match(await refusal(server, "add", { a: "ten", b: 1 }), /not a number/);
});

serverTest(
  "an expression is exact wherever it can be, and labelled where not",
  {},
  async (server) => {
    const exact = {
      "1/3*3": "1",
      "-2^2": "-4",
      "2^3^2": "512",
      "2*3^2": "18",
      "2^-2": "0.25",
      "6 × 2 ÷ 4 − 1": "2",
      "15% of 80": "12",
      "80 + 15%": "92",
      "80 - 15%": "68",
      "10% + 5%": "0.15",
      "sqrt(2.25)": "1.5",
      "(-8)^(1/3)": "-2",
      "round(2.675, 2)": "2.68",
      "round(-2.5)": "-3",
      "abs(-3)": "3",
      "max(1,2)": "2",
      "min(3, 1)": "1",
      "SUM(1,5; 2,5)": "4",
      "mean(1, 2)": "1.5",
      "median(9, 1, 3, 2)": "2.5",
      "log(1000)": "3",
      "log(8, 4)": "1.5",
      "cos(0)": "1",
      "1.234,56 + 1,234.56": "2469.12",
      "1e3": "1000",
    };
    for (const [expression, value] of Object.entries(exact)) {
      equal(
        await server.ask("calculate", { expression }),
        value,
        expression,
      );
    }
    const approximate = {
      "sqrt(2)": "1.41421356237309504880168872421",
      "pi": "3.14159265358979323846264338328",
      "sin(pi)": "0",
      "sin(30°)": "0.5",
    };
    for (const [expression, value] of Object.entries(approximate)) {
      ok(
        (await server.ask("calculate", { expression })).startsWith(`${value} (approximate`),
        expression,
      );
    }
  },
);

serverTest("a bad expression is refused with its cause", {}, async (server) => {
  const causes = {
    "1,234": /ambiguous.*1234 or 1.234/,
    "sum(1,234, 5)": /ambiguous/,
    "sum(1,5, 2,5)": /ambiguous/,
    "2 + * 3": /position 5.*\n2 \+ \* 3\n {4}\^$/,
    "(1": /expected an operator or "\)"/,
    "9^9^9": /too large/,
    [`${"(".repeat(5000)}1`]: /nested too deeply/,
    "constructor(1)": /expected a number, pi, e or one of sqrt/,
    "ln(0)": /not a real number/,
    "tan(pi/2)": /undefined/,
    "sqrt(1; 2)": /takes 1 argument/,
  };
  for (const [expression, cause] of Object.entries(causes)) {
    match(await refusal(server, "calculate", { expression }), cause);
  }
});

Deno.test("sums and products agree with whole-number arithmetic", () => {
  fc.assert(
    fc.property(fc.bigInt(), fc.bigInt(), (a, b) => {
      equal(operate("multiply", `${a}e-7`, `${b}e7`), `${a * b}`);
      equal(calculate(`(${a} / 7 + ${b} / 7) * 7`), `${a + b}`);
    }),
    { seed: 4 },
  );
});

Deno.test("any run of tokens gives a number or a clear refusal", () => {
  const atom = fc.constantFrom(
    "0",
    "1",
    "-1",
    "0.5",
    "9",
    "1e-900",
    "1e900",
    "pi",
    "e",
    "15%",
    "90°",
    "1,5",
  );
  const names = [
    "sqrt",
    "ln",
    "log",
    "exp",
    "sin",
    "tan",
    "asin",
    "atan",
    "round",
    "floor",
    "median",
    "mod",
  ];
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      atom,
      fc.tuple(tie("tree"), fc.constantFrom(..."+-*/^"), tie("tree")).map((parts) =>
        `(${parts.join(" ")})`
      ),
      fc.tuple(fc.constantFrom(...names), fc.array(tie("tree"), { minLength: 1, maxLength: 2 }))
        .map(([name, args]) => `${name}(${args.join("; ")})`),
    ),
  }));
  const soup = fc.array(
    fc.oneof(
      atom,
      fc.constantFrom(..."()+-*/^%,;. ", "of", "sum("),
      fc.string({ unit: "binary", maxLength: 2 }),
    ),
  ).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.oneof(tree, soup), (expression) => {
      try {
        match(calculate(expression), /^-?\d/);
      } catch (error) {
        ok(error instanceof UserError && !/takes too long/.test(error.message), error);
      }
    }),
    { seed: 5, numRuns: 3000 },
  );
});
