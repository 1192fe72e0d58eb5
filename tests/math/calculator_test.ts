import * as fc from "fast-check";
import { equal, match, ok, throws } from "node:assert/strict";
import { UserError } from "../../lib/base/errors.ts";
import { calculate, operate } from "../../lib/math/mod.ts";
import { refusal, serverTest } from "../support/harness.ts";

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

Deno.test("an expression has one convention, or is refused with both readings", () => {
  const answers = {
    "sum(375,03)": "375.03",
    "sum(1.032,98; 1.900)": "2932.98 (1.900 was read as 1900, not 1.9)",
    "2.500 + 10,50": "2510.5 (2.500 was read as 2500, not 2.5)",
    "1,234 + 0.5": "1234.5 (1,234 was read as 1234, not 1.234)",
    "1/(1.000 - 1) * 999,0": "1 (1.000 was read as 1000, not 1)",
    "1.900 * 2": "3.8 (1.900 was read as 1.9, not 1900)",
    "R$ 1.234,56 + R$ 0,44": "1235",
    "R$ 1.900 - R$ -100": "2000 (1.900 was read as 1900, not 1.9)",
    "$1,200 + $3": "1203 (1,200 was read as 1200, not 1.2)",
    "15% de 1 234,00 € + 1 EUR": "186.1",
    "sum(R$ 10,50, R$ 2,30)": "12.8",
    "sum(10,50 €, 2,30 €)": "12.8",
    "sum($10,$20)": "30",
    "$5 + €5": "10 (the currencies differ, and were not converted)",
    "20!": "2432902008176640000",
    "-3!^2 + 0!": "-35",
    "sum(1,2)": "3",
    "sum(10,20,30,40)": "100",
    "round(2.675,2)": "2.68",
    "1.234 + 1": "2.234",
    "2026 - 9 - 27": "1990",
    "12/4/3": "1",
    "100-20-30": "50",
    "2000-50-25": "1925",
  };
  for (const [expression, answer] of Object.entries(answers)) {
    equal(calculate(expression), answer, expression);
  }
  match(calculate("sum(375,50)"), /^425 \(each comma was taken to separate/);
  equal(operate("add", "2.500", "R$ 10,50"), "2510.5 (2.500 was read as 2500, not 2.5)");
  equal(operate("add", 2.125, "10,50"), "12.625");
  const causes = {
    "sum(1.032,98)": /one number \(1032.98\) or two arguments \(1.032 and 98\)/,
    "sum(375,03,12,50)": /375.03.*375 and 03/,
    "sum(10,20) + 2,5": /10.20.*10 and 20/,
    "2.500 + 1,5 + 1.5": /Write 2500 or 2.5/,
    "$3.459 * 10": /Write 3459 or 3.4590/,
    "2.5!": /whole number/,
    "3249!": /too large/,
  };
  for (const [expression, cause] of Object.entries(causes)) {
    throws(() => calculate(expression), cause, expression);
  }
});

Deno.test("dates move by days, weeks, months and years, and are never divided", async () => {
  const answers = {
    "2026-09-27 + 30": "2026-10-27",
    "2 * 3 weeks + 2026-9-27": "2026-11-08",
    "2024-01-31 + 1 month": "2024-02-29",
    "2024-02-29 - 1 año + 2 días": "2023-03-02",
    "2026-03-31 - (1 mês + 1 dia)": "2026-02-27",
    "2026-12-31 - 2026-01-01": "364 days",
    "31/12/2026 - 01/01/2026": "364 days",
    "12/31/2026 - 12/01/2026": "30 days",
    "01.02.2026 - 2026-02-02": "-1 day",
    "(2026-12-31 - 2026-01-01) / 7": "52",
    "(2026-01-11 - 2026-01-01) * R$ 2,50": "25",
    "1 year + 2 weeks": "12 months and 14 days",
    "today + 3 - hoje": "3 days",
  };
  for (const [expression, answer] of Object.entries(answers)) {
    equal(calculate(expression), answer, expression);
  }
  const causes = {
    "01/02/2026 + 1": /2026-02-01 or 2026-01-02/,
    "31/12/26 - 01/01/26": /a date or a calculation/,
    "2026-02-30 + 1": /not a day of the calendar/,
    "31/13/2026": /not a day of the calendar/,
    "2026-01-01 * 2": /is a date/,
    "2026-01-01 + 2026-01-02": /is a date/,
    "2026-01-01 + 1.5": /whole days/,
    "2026-01-01 + 1e30": /out of range/,
    "2026-01-01 + 9000 years": /out of range/,
  };
  for (const [expression, cause] of Object.entries(causes)) {
    throws(() => calculate(expression), cause, expression);
  }
  const day = fc.date({
    min: new Date("1600-01-01"),
    max: new Date("2900-01-01"),
    noInvalidDate: true,
  })
    .map((date) => date.toISOString().slice(0, 10));
  await fc.assert(fc.property(day, day, (a, b) => equal(calculate(`${a} + (${b} - ${a})`), b)), {
    seed: 6,
  });
});

Deno.test("every digit that is shown is right, or the calculation is refused", () => {
  const answers = {
    // The digits of pi from its 53rd decimal on.
    "mod(1e52*pi, 1)": "0.209749445923078164062862089986",
    "exp(1e-56)-1": "1e-56",
    "exp(1e-150)-1": "1e-150",
    "cos(1e-40)-1": "-5e-81",
    "ln(exp(1e-100))": "1e-100",
    "1/(pi + 1e-100 - pi)": "1e+100",
    "(1 + 1e-100)^1e100": "2.71828182845904523536028747135",
    "floor(exp(-1e-100))": "0",
    "sqrt(2)^2 - 2": "0",
  };
  for (const [expression, answer] of Object.entries(answers)) {
    equal(calculate(expression).split(" ")[0], answer, expression);
  }
  for (const expression of ["exp(1e-900)-1", "mod(1e900*pi, 1)"]) {
    throws(() => calculate(expression), /cannot be found to 30 digits/);
  }
});

Deno.test("sums and products agree with whole-number arithmetic", async () => {
  await fc.assert(
    fc.property(fc.bigInt(), fc.bigInt(), (a, b) => {
      equal(operate("multiply", `${a}e-7`, `${b}e7`), `${a * b}`);
      equal(calculate(`(${a} / 7 + ${b} / 7) * 7`), `${a + b}`);
    }),
    { seed: 4 },
  );
});

Deno.test("any run of tokens gives a number or a clear refusal", async () => {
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
  await fc.assert(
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

Deno.test("three numbers with slashes are a date, a division, or refused as both", () => {
  const answers = {
    "2400/12/4": "50",
    "1800/12/3": "50",
    "2400-12-4": "2384",
    "12/4/2400": "0.00125",
    "2000/10/4 * 3": "150",
    "100 * 12/4/25": "12",
    "30/2/15": "1",
    "20-5-10": "5",
    "1920/16/10": "12",
    "31/12/2026": "2026-12-31",
    "2026/09/27": "2026-09-27",
    "2026/12/25 + 1 week": "2027-01-01",
    "25/12/1776 + 1 day": "1776-12-26",
  };
  for (const [expression, answer] of Object.entries(answers)) {
    equal(calculate(expression), answer, expression);
  }
  const both = {
    "31/3/27 - 1/1/27": /2027-03-31.* 31 \/ 3 \/ 27/,
    "1/2/27 + 30": /2027-02-01 or 2027-01-02.* 1 \/ 2 \/ 27/,
    "31-3-27": /2027-03-31.* 31 - 3 - 27/,
    "2000/10/4": /2000-10-04.* 2000 \/ 10 \/ 4/,
    "25/12/1776": /1776-12-25.* 25 \/ 12 \/ 1776/,
  };
  for (const [expression, readings] of Object.entries(both)) {
    throws(() => calculate(expression), readings, expression);
  }
});

Deno.test("a subtraction that may be of dates with no year says how it was read", () => {
  match(
    calculate("31/3 - 1/1"),
    /^9\.3+ .*read as division: 31\/3 and 1\/1\. A date needs its year/,
  );
  match(calculate("(12/25-12/01) * 50"), /read as division/);
  equal(calculate("3/4 - 1/2"), "0.25");
  equal(calculate("90/3 - 1/1"), "29");
});
