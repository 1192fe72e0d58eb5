/** One table, written in every convention, must give what exact arithmetic gives. */
import { Decimal } from "decimal.js";
import * as fc from "fast-check";
import { deepEqual, equal } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { withoutNoise } from "../../lib/tables/cells/noise.ts";
import { csvGrid } from "../../lib/tables/csv.ts";
import { readValue } from "../../lib/tables/finding/columns.ts";
import { typedRows } from "../../lib/tables/typed_rows.ts";
import { workbook } from "../support/documents.ts";
import { repeats, serverTest } from "../support/harness.ts";

const two = (number: number) => String(number).padStart(2, "0");
const MONTHS = [
  "jan fev mar abr mai jun jul ago set out nov dez",
  "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
]
  .map((names) => names.split(" "));
const DATES = [
  (y, m, d) => `${y}-${two(m)}-${two(d)}`,
  (y, m, d) => `${two(d)}/${two(m)}/${y}`,
  (y, m, d) => `${m}/${d}/${two(y % 100)}`,
  (y, m, d) => `${two(d)}.${two(m)}.${y}`,
  (y, m, d) => `${two(d)}/${MONTHS[0][m - 1]}/${y}`,
  (y, m, d) => `${d} ${MONTHS[1][m - 1]} ${y}`,
  (y, m, d) => `${MONTHS[1][m - 1]} ${d}, ${y}`,
];
const MARKS = [["", "."], [",", "."], ["'", "."], ["", ","], [".", ","], [" ", ","], [
  "\u202f",
  ",",
]];
const SIGNS = [["#", "-#"], ["+#", "−#"], ["#", "#-"], ["#", "(#)"], ["# C", "# D"]];
const CURRENCIES = ["#", "R$ #", "$#", "# €", "# EUR"];

const transaction = fc.record({
  day: fc.tuple(
    fc.integer({ min: 2000, max: 2030 }),
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 28 }),
  ),
  words: fc.constantFrom(
    "Café",
    "a;b",
    "a, b|c",
    'say "hi"',
    "two\nlines",
    "Total Wine",
    "TOTAL",
    "7-Eleven",
  ),
  cents: fc.oneof(
    fc.integer({ min: -1e11, max: 1e11 }),
    fc.integer({ min: -9999, max: 9999 }).map((n) => n * 100),
  ),
});
/** It ends in a row that only one convention can explain. */
const transactions = fc.array(transaction, { maxLength: 30 })
  .map((rows) => [...rows, { day: [2025, 2, 14], words: "Rent", cents: -103_298 }]);
const style = fc.record({
  date: fc.constantFrom(...DATES),
  marks: fc.constantFrom(...MARKS),
  signs: fc.constantFrom(...SIGNS),
  currency: fc.constantFrom(...CURRENCIES),
  dropsZeros: fc.boolean(),
  separator: fc.constantFrom(",", ";", "\t", "|"),
  ...Object.fromEntries(
    [
      "hasHeader",
      "hasTitle",
      "hasTotal",
      "hasGaps",
      "repeatsHeader",
      "isPadded",
      "declares",
      "quotesAll",
    ]
      .map((name) => [name, fc.boolean()]),
  ),
});

function amountText(cents, { marks: [thousands, mark], signs, currency, dropsZeros }) {
  const size = Math.abs(cents);
  const whole = String(Math.floor(size / 100)).replace(/\B(?=(\d{3})+$)/g, thousands);
  const digits = dropsZeros && size % 100 === 0 ? whole : whole + mark + two(size % 100);
  return signs[Number(cents < 0)].replace("#", () => currency.replace("#", digits));
}

function gridOf(rows, style) {
  const header = ["Día", "Concepto", "Importe"];
  const body = rows.flatMap(({ day, words, cents }, index) => [
    ...style.hasHeader && style.repeatsHeader && index % 7 === 6 ? [header] : [],
    [style.date(...day), words, amountText(cents, style)],
    ...style.hasGaps && index % 3 === 0 ? [[]] : [],
  ]);
  const total = amountText(rows.reduce((sum, { cents }) => sum + cents, 0), style);
  return [
    ...style.hasTitle ? [["Extracto, cuenta 0012"], ["Saldo:", "1.000,00"], []] : [],
    ...style.hasHeader ? [header] : [],
    ...body,
    ...style.hasTotal ? [["", "Total", total], [], ["Sin valor contractual."]] : [],
  ];
}

function csvOf(rows, style) {
  const { separator, isPadded, quotesAll, declares } = style;
  const quoted = (cell) =>
    quotesAll || cell.includes(separator) || /["\n]/.test(cell)
      ? `"${cell.replaceAll('"', '""')}"`
      : cell;
  const lines = gridOf(rows, style).map((cells) =>
    (isPadded ? [...cells, "", "", "", ""].slice(0, 4) : cells).map(quoted).join(separator)
  );
  return `${declares ? `sep=${separator}\n` : ""}${lines.join("\n")}\n`;
}

async function* inPieces(text: string, first: number, size: number) {
  yield { text: text.slice(0, first) };
  for (let at = first; at < text.length; at += size) yield { text: text.slice(at, at + size) };
}

Deno.test("every convention gives the same typed rows, however the text is cut", async () => {
  await fc.assert(
    fc.asyncProperty(
      transactions,
      style,
      fc.integer({ min: 1, max: 99 }),
      async (rows, style, size) => {
        const table = await typedRows(await csvGrid(inPieces(csvOf(rows, style), 600, size)));
        deepEqual(
          table.kept.map(({ entries }) =>
            table.columns.map((column) => readValue(entries[column.index], column))
          ),
          rows.map(({ day, words, cents }) => [DATES[0](...day), words, cents / 100]),
        );
      },
    ),
    { seed: 15, numRuns: repeats(1500) },
  );
});

const SAVED_AS = {
  "utf-8": (rows, style) => csvOf(rows, style),
  "bom": (rows, style) => `\ufeff${csvOf(rows, style).replaceAll("\n", "\r\n")}`,
  "utf-16": (rows, style) => Buffer.from(`\ufeff${csvOf(rows, style)}`, "utf16le"),
  ...Object.fromEntries(
    ["xlsx", "xls", "ods", "html"].map((
      type,
    ) => [type, (rows, style) => workbook(type, { Hoja: gridOf(rows, style) })]),
  ),
};

serverTest(
  "every convention and format gives the totals of exact arithmetic",
  {},
  async (server, home) => {
    await fc.assert(
      fc.asyncProperty(
        transactions,
        style,
        fc.constantFrom(...Object.keys(SAVED_AS)),
        async (rows, style, format) => {
          home.plant({ "statement.xls": SAVED_AS[format](rows, style) });
          const [day, amount] = style.hasHeader ? ["Día", "Importe"] : ["c1", "c3"];
          const sql = `SELECT count(*), sum(${amount}), sum(${amount} * 3), max(${day}) FROM t`;
          const total = Decimal.sum(...rows.map(({ cents }) => cents)).div(100);
          const last = rows.map(({ day }) => DATES[0](...day)).sort().at(-1);
          const reply = await server.ask("query_table", { path: "statement.xls", sql });
          equal(reply.split("\n")[1], `${rows.length} | ${total} | ${total.mul(3)} | ${last}`);
        },
      ),
      { seed: 16, numRuns: repeats(120) },
    );
  },
);

Deno.test("a difference of amounts loses its binary noise, and a ratio keeps its digits", async () => {
  const cents = fc.integer({ min: -1e11, max: 1e11 });
  await fc.assert(
    fc.property(cents, fc.integer({ min: -999, max: 999 }), cents, (a, step, b) => {
      equal(withoutNoise((a + step) / 100 - a / 100), step / 100);
      equal(withoutNoise(a / 100 + b / 100), (a + b) / 100);
      equal(withoutNoise(step / 7), Number((step / 7).toPrecision(15)));
    }),
    { seed: 17, numRuns: 5000 },
  );
});
