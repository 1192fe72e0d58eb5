/** A total is right, or a `Check:` line says why it may not be. In the files, ` / ` ends a line. */
import { utils, write } from "@e965/xlsx";
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { zip } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";

const csv = (text: string) => `${text.replaceAll(" / ", "\n")}\n`;
const SUM = "SELECT sum(Amount) FROM t";
const HEAD = "Date,Payee,Amount";

/** The result's rows on one line, and the checks. */
async function ask(server, path, sql = SUM) {
  const reply = await server.ask("query_table", { path, sql });
  const [result, rest = ""] = reply.split("\n\n");
  const checks = rest.split("\n").filter((line) => line.startsWith("Check: ")).join("\n");
  return { rows: result.split("\n").slice(1).join(" / "), checks, reply };
}

/** Each case has a file's text or some files, the result, what a check says, and the query. */
function cases(name, all: [files: string | object, rows: string, check?: RegExp, sql?: string][]) {
  serverTest(name, {}, async (server, home) => {
    const faults = [];
    for (const [index, [given, rows, check, sql]] of all.entries()) {
      const files = Object.entries(typeof given === "string" ? { "a.csv": given } : given);
      for (const [name, content] of files) {
        home.plant({ [`${index}/${name}`]: typeof content === "string" ? csv(content) : content });
      }
      const found = await ask(server, `${index}/${files.length > 1 ? "*" : files[0][0]}`, sql);
      const context = `${JSON.stringify(given).slice(0, 300)}\n${sql ?? SUM}\n${found.reply}`;
      if (found.rows !== rows || !(check ?? /^$/).test(found.checks)) {
        faults.push(`Not ${rows}: ${context}`);
      }
    }
    equal(faults.length, 0, faults.join("\n\n"));
  });
}

/** Several queries of one file. */
const queries = (text, ...all) => all.map(([sql, rows, check]) => [text, rows, check, sql]);

cases("totals and balances are set aside, and payments that look like them stay", [
  [`${HEAD} / 2025-01-13,A,3.50 / 2025-01-14,B,900.00 / 2025-01-31,Total January,903.50`, "903.5"],
  [
    `${HEAD} / 2025-01-13,A,1 / 2025-01-14,B,2 / 2025-01-31,Subtotal,3 / 2025-02-14,C,4 / ` +
    "2025-02-28,Subtotal,4 / 2025-02-28,Total,7",
    "7",
  ],
  [`${HEAD} / 2025-01-01,Solde initial,100 / 2025-01-14,B,-30 / 2025-01-31,Solde final,70`, "-30"],
  [`${HEAD} / ,Saldo pocz.,100 / 2025-01-14,B,-30 / 2025-01-15,C,-5 / ,Na koniec,65`, "-35"],
  [`${HEAD} / 2025-01-13,A,-1 / 2025-01-14,NEW BALANCE #0123,-120.00`, "-121"],
  [`${HEAD} / 2025-01-13,A,-1 / 2025-01-14,New Balance,-120.00 / 2025-01-15,B,-1`, "-122"],
  [`${HEAD} / 20250113,A,-1.00 / 20250114,TOTAL,-50.00 / 20250115,B,-2.00`, "-53"],
  ["Posted,Payee,Amount / 20250113,A,-1.00 / 20250114,TOTAL,-50.00", "-51"],
  [`${HEAD} / 2025-01-13,A,-1 / ,Total Wine,-45 / 2025-01-14,B,-2 / ,C,-3`, "-51"],
  [`${HEAD} / 2025-01-13,A,-10 / 2025-01-14,B,-10 / 2025-01-15,C,-20`, "-40"],
  [`${HEAD} / 2025-01-13,A,-10 / ,B,-10 / ,C,-20`, "-40"],
  [
    `${HEAD} / 2025-01-13,TOTAL,50 / 2025-01-14,TOTAL,50 / 2025-01-15,TOTAL,100`,
    "200",
    /Counted 3 rows/,
  ],
  [`${HEAD},Category / 2025-01-13,A,-1,Food / 2025-01-14,New Balance,-120,Shoes`, "-121"],
  [`${HEAD} / 2025-01-13,A,-10 / 2025-01-14,B,-10 / ,,-20`, "-20"],
  [`${HEAD},Balance / 2025-01-13,A,-10,90 / 2025-01-14,B,-10,80 / 2025-01-15,Razem,-20,80`, "-20"],
  [`${HEAD},Balance / 2025-01-13,A,-10,90 / 2025-01-14,B,-10,80 / 2025-01-15,TOTAL,-20,60`, "-40"],
  [`${HEAD},Balance / 2025-01-13,A,-10,60 / 2025-01-13,B,-10,60 / 2025-01-13,C,-20,60`, "-40"],
  [`${HEAD},Balance / 2025-01-13,NEW BALANCE,-120,880 / 2025-01-14,B,-10,870`, "-130"],
  [
    `${HEAD} / 2025-01-13,Opening balance,500 / 2025-01-14,B,-10`,
    "-10",
    /Set aside 1 row with 500/,
  ],
  [
    `${HEAD} / 2025-01-13,A,1 / 2025-01-14,B,2 / 2025-01-31,Total January,9`,
    "12",
    /Counted 1 row with 9 .*row 4/,
  ],
  [
    `${HEAD} / 2025-01-13,A,1 / 2025-01-14,B,2 /  / Name: Savings,Type: Joint,Currency: EUR / ` +
    "2025-01-15,C,4 /  / Account,,12345678 / 2025-01-16,D,8",
    "15",
  ],
  [
    "Date,Payee,Debit,Credit / 2025-01-13,A,,1 /  / Date,Payee,Debit,Credit / 2025-01-14,B,2, / " +
    "2025-01-15,C,4, / 2025-01-16,D,8, / 2025-01-17,E,,16",
    "5",
    undefined,
    "SELECT count(*) FROM t",
  ],
  [
    `${HEAD} / 2025-01-13,A,1 / 2025-01-14,B,2 /  / Date,Payee,Amount (USD) / 2025-01-15,C,4`,
    "3",
    /1 dated row with 4 in all, under another header/,
  ],
  [
    `${HEAD} / 2025-01-13,A,1 / ,B,2 / 2025-01-14,C,4`,
    "5",
    /"Date" is NULL in 1 row with 2 in "Amount"/,
    `${SUM} WHERE Date >= '2025-01-01'`,
  ],
]);

const JANUARY = "2025-01-20,Rent,-500,500 / 2025-01-30,Cafe,-2,498 / 2025-01-30,Cafe,-2,496";
const LATELY = "2025-01-30,Cafe,-2,498 / 2025-01-30,Cafe,-2,496 / 2025-02-03,Bus,-1,495";
const under = (heading, rows) => `${HEAD},${heading} / ${rows}`;
const plain = (rows) => `${HEAD} / ${rows.replace(/,\d+( |$)/g, "$1")}`;

cases("rows that files share count once where that is proved", [
  [
    { "a.csv": under("Balance", JANUARY), "b.csv": under("Balance", LATELY) },
    "-505",
    /2 rows of "b.csv", with -4 in all, are also in "a.csv"/,
  ],
  [{ "a.csv": under("ID", JANUARY), "b.csv": under("ID", LATELY) }, "-505", /with -4 in all/],
  [
    { "a.csv": under("Balance", JANUARY), "b.csv": under("Balance", LATELY) },
    "b.csv | 2 | also in another file / b.csv | 3 | also in another file",
    undefined,
    "SELECT file, row, reason FROM set_aside",
  ],
  [
    { "x (1).csv": plain(JANUARY), "x.csv": plain(JANUARY) },
    "x.csv | -504",
    /"x.csv" and "x \(1\).csv" are identical/,
    "SELECT file, sum(Amount) FROM t GROUP BY 1",
  ],
  [
    { "a.csv": plain(JANUARY), "b.csv": plain(LATELY) },
    "-509",
    /2 rows of "b.csv", with -4 in all, are perhaps counted twice.*row 2 .*row 3/,
  ],
  [
    {
      "a.csv": `Account,1111 2222 /  / ${under("Balance", JANUARY)}`,
      "b.csv": `Account,3333 4444 /  / ${under("Balance", LATELY)}`,
    },
    "-509",
  ],
  [
    {
      "a.csv": under("Balance", JANUARY),
      "b.csv": under("Balance", LATELY.replaceAll(",4", ",9")),
    },
    "-509",
  ],
  [
    { "a.csv": under("Balance", JANUARY), "b.csv": "Fecha,Importe / 2025-02-03,-1" },
    "-504",
    /rows of "b.csv" are NULL.*"Amount"/,
  ],
]);

serverTest("identical files in an archive count once", {
  "all.zip": zip({ "x.csv": csv(plain(JANUARY)), "y.csv": csv(plain(JANUARY)) }),
}, async (server) => equal((await ask(server, "all.zip/*.csv")).rows, "-504"));

const MARKED = `${HEAD},D/H / 2025-01-13,A,100.00,D / 2025-01-14,B,30.00,H / 2025-02-15,A,20.00,D`;

cases("signs in another column, and credits that alone are marked", [
  ...queries(
    MARKED,
    [SUM, "150", /ignores the signs in "D\/H", which "Amount_signed" has.* is -90\./],
    [`${SUM} WHERE Payee = 'A'`, "120", / is -120\./],
    ["SELECT sum(a) FROM (SELECT Amount a FROM t)", "150", / is -90\./],
    ["SELECT sum(Amount_signed) FROM t", "-90"],
    [`SELECT sum(iif("D/H" = 'D', -Amount, Amount)) FROM t`, "-90"],
    [`${SUM} WHERE "D/H" = 'D'`, "120"],
    [`${SUM} GROUP BY "D/H"`, "120 / 30"],
    [`${SUM} WHERE "D/H" NOTNULL`, "150", / is -90\./],
  ),
  ["Datum;Af Bij;Amount / 20250113;Af;10,00 / 20250114;Bij;4,00", "14", / is -6\./],
  [`${HEAD},C/A / 2025-01-13,A,10.00,C / 2025-01-14,B,4.00,A`, "14", / is -6\./],
  [`${HEAD},Type / 2025-01-13,A,-10.00,debit / 2025-01-14,B,4.00,credit`, "-6"],
  [`${HEAD},Card / 2025-01-13,A,10.00,debit / 2025-01-14,B,4.00,credit`, "14"],
  ["Name,Grade,Score / Ana,C,70 / Bo,D,60", "130", undefined, "SELECT sum(Score) FROM t"],
  ["Amount / 100.00 / 30.00 CR / 20.00", "-90"],
  ["Amount / 100.00 / 30.00 CR / -20.00", "110"],
  [{ "a.csv": "Amount / 100.00 / 30.00 CR", "b.csv": "Amount / 20.00" }, "-90"],
]);

function formatted(bookType, heading, cells: [number, string][]) {
  const rows = cells.map(([v, z]) => ["x", { t: "n", v, z }]);
  const sheet = utils.aoa_to_sheet([["Item", heading], ...rows]);
  return { [`a.${bookType}`]: write(utils.book_new(sheet), { bookType, type: "buffer" }) };
}

const BOTH = /Each has: EUR 3; USD 4\./;
const BY_CURRENCY = "SELECT currency, sum(Amount) FROM t GROUP BY 1";

cases(
  "currencies are told apart, wherever they are named",
  [
    "Item,Amount / a,€1.00 / b,2.00 EUR / c,US$4.00",
    "Item,Amount,Divisa / a,1,EUR / b,2,EUR / c,4,USD",
    "Item,Amount,Currency / a,1,EUR / b,2,EUR / c,4,USD",
    { "a.csv": "Item,Amount / a,€1 / b,2", "b.csv": "Item,Amount / c,4 USD" },
    { "a.csv": "In euros /  / Item,Amount / a,1 / b,2", "b_USD.csv": "Item,Amount / c,4" },
    formatted("xlsx", "Amount", [[1, "0.00\\ [$€-C0A]"], [2, '0" EUR"'], [4, "[$USD]\\ 0.00"]]),
    formatted("xls", "Amount", [[1, '0.00" €"'], [2, '0" EUR"'], [4, '"USD "0.00']]),
  ].flatMap((files) =>
    queries(
      files,
      [SUM, "7", BOTH],
      [BY_CURRENCY, "EUR | 3 / USD | 4"],
      [`${SUM} WHERE currency = 'EUR'`, "3"],
    )
  ).concat([
    [
      "Item,Amount (EUR),Original amount,Original currency / a,1,5,GBP / b,2,7,USD",
      "3",
      undefined,
      'SELECT sum("Amount (EUR)") FROM t',
    ],
    [
      "Item,Qty,Amount,Currency / a,1,1.5,EUR / b,2,2.5,USD",
      "3",
      undefined,
      "SELECT sum(Qty) FROM t",
    ],
  ]),
);

cases("durations, births, codes and dates mean what they say", [
  ["Who,Hours / a,7:30 / b,8:15 / c,2", "17.75", undefined, "SELECT sum(Hours) FROM t"],
  ["Who,Horas / a,0:20 / b,0:20 / c,0:20", "1", undefined, "SELECT sum(Horas) FROM t"],
  ["Who,Time / a,7:30 / b,25:00", "32.5", undefined, "SELECT sum(Time) FROM t"],
  [
    "Date,Time / 2025-01-13,12:30 / 2025-01-14,13:00 / Total,25:30",
    "25.5",
    undefined,
    "SELECT sum(Time) FROM t",
  ],
  ["Who,Hora / a,7:30 / b,18:15", "7:30 / 18:15", undefined, "SELECT Hora FROM t"],
  [formatted("xlsx", "Amount", [[0.3125, "[h]:mm"], [1.25, "[h]:mm"]]), "37.5"],
  [formatted("xlsx", "At", [[0.3125, "h:mm"]]), "07:30:00", undefined, "SELECT At FROM t"],
  [
    "Fecha de nacimiento,Vence / 14/02/48,14/02/48 / 14/02/20,14/02/20",
    "1948-02-14 | 2048-02-14 / 2020-02-14 | 2020-02-14",
    undefined,
    "SELECT * FROM t",
  ],
  [
    "Step,Amount / 1.1,1 / 1.10,2",
    "1.1 | 1 / 1.10 | 2",
    undefined,
    "SELECT Step, sum(Amount) FROM t GROUP BY 1",
  ],
  ["Who,Call / a,+34 600 111 223", "+34 600 111 223", undefined, "SELECT Call FROM t"],
  ["Flat,Ref / 12 D,1.05 / 3 C,1.10", "12 D | 1.05 / 3 C | 1.10", undefined, "SELECT * FROM t"],
  ["Step,Amount / a,1.1 / b,1.10", "1", undefined, "SELECT count(DISTINCT Amount) FROM t"],
  [`${HEAD} / 09/16/2020 as of 09/15/2020,A,1`, "2020-09-16", undefined, "SELECT Date FROM t"],
]);

serverTest("a time zone that puts a row on another day here is said", {
  "a.csv": csv("Date,Amount / 2025-01-31T23:30:00-12:00,1 / 2025-02-01T00:30:00+14:00,2"),
}, async (server) => {
  const { rows, checks } = await ask(server, "a.csv", `${SUM} WHERE Date < '2025-02-01'`);
  equal(rows, "1");
  match(checks, /without their time zones.*on another day/);
  equal((await ask(server, "a.csv")).checks, "");
});

serverTest("a file with a structure of its own is no table", {
  "a.ofx": "OFXHEADER:100\nDATA:OFXSGML\n\n<OFX>\n<TRNAMT>-1.00\n",
  "b.csv": '<?xml version="1.0"?>\n<Document>\n<Amt>1.00</Amt>\n</Document>\n',
  "c.txt": "!Type:Bank\nD01/01/10\nT-10.00\n^\n",
  "d.json": '[\n{"amount": 1},\n{"amount": 2}\n]',
  "prices.csv": "<DATE>,<CLOSE>\n2025-01-13,1.5\n",
}, async (server) => {
  for (
    const [path, kind] of [["a.ofx", "OFX"], ["b.csv", "XML"], ["c.txt", "QIF"], ["d.json", "JSON"]]
  ) {
    const reason = await refusal(server, "query_table", { path, sql: "SELECT * FROM t" });
    match(reason, new RegExp(`${kind}.*, not a table`));
  }
  equal((await ask(server, "prices.csv", 'SELECT "<CLOSE>" FROM t')).rows, "1.5");
});

cases(
  "a file's numbers divide exactly, and explicit integers do not",
  queries(
    "Date,Mes,Total,Qty / 2025-05-13,5,7,2",
    [
      "SELECT Total / Qty, Total/2, 7 / Qty, max(t.Total) / 2, -Total / Qty FROM t",
      "3.5 | 3.5 | 3.5 | 3.5 | -3.5",
    ],
    ["WITH x(a, b) AS (SELECT Total, Qty FROM t) SELECT a / b FROM x", "3.5"],
    ['SELECT "Total/Qty" FROM (SELECT Total/Qty FROM t)', "3.5"],
    ["SELECT a / 2 FROM (SELECT ifnull(Total, 0) a FROM t)", "3.5"],
    [
      "SELECT 7 / 2, (CAST(Mes AS INTEGER) + 2) / 3, (strftime('%m', Date) + 2) / 3 FROM t",
      "3 | 2 | 2",
    ],
    ["WITH x AS (SELECT CAST(Mes AS INTEGER) AS Mes FROM t) SELECT (Mes + 2) / 3 FROM x", "2"],
    ["SELECT CAST((Mes + 2) / 3 AS INTEGER), Mes || '/' || Qty FROM t", "2 | 5/2"],
    ["SELECT count(*) / 4, (count(*) + 2) / 2 FROM t", "0.25 | 1"],
    [
      "SELECT (Mes + 2) / 3 FROM t",
      "2.33333333333333",
      /\(Mes \+ 2\) \/ 3 keeps its fraction.*CAST/,
    ],
  ),
);

const SIDES =
  "Date,Debit,Credit / 2025-01-13,10.50, / 2025-01-14,,100 / 2025-02-15,4, / 2025-02-16,,";

cases("a blank side of a statement counts as 0, and stays NULL by itself", [
  ...queries(
    SIDES,
    [
      "SELECT sum(Credit - Debit), count(Credit-Debit), sum(-Debit + Credit) FROM t",
      "85.5 | 3 | 85.5",
    ],
    ["SELECT sum(net) FROM (SELECT t.Credit - t.Debit AS net FROM t)", "85.5"],
    ["SELECT sum(Credit) - sum(Debit) FROM t GROUP BY substr(Date, 1, 7)", "89.5 / -4"],
    ["SELECT count(*) FROM t WHERE Credit - Debit < 0", "2"],
    [
      "SELECT count(Debit), avg(Debit), sum(Debit IS NULL), sum(Debit + 1) FROM t",
      "2 | 7.25 | 2 | 16.5",
    ],
    ["SELECT Debit - lag(Debit) OVER () FROM t LIMIT 1", "NULL"],
  ),
  [
    "Date,Debit,Credit / 2025-01-13,10.50,",
    "-10.5",
    undefined,
    "SELECT sum(Credit - Debit) FROM t",
  ],
  [
    "Date,Debit,Credit / 2025-01-13,-10, / 2025-01-14,,100",
    "110",
    /"Debit" is negative already/,
    "SELECT sum(Credit - Debit) FROM t",
  ],
  ...queries(
    "Item,Price,Tip / a,10,1 / b,20,",
    ["SELECT sum(Price + Tip) FROM t", "31"],
    [
      "SELECT sum(Price - Tip) FROM t",
      "29",
      /"Tip" is blank in 1 row, which Price - Tip counts as 0/,
    ],
    ["SELECT avg(Price - Tip) FROM t", "9", /where Price - Tip is NULL/],
  ),
]);

const TIMED = "Date,Amount / 2025-01-01,1 / 2025-01-15 08:00,2 / 2025-01-31 18:30,4 / 2025-02-01,8";

cases(
  "a day takes in its times, and a date is read however it is written",
  queries(
    TIMED,
    ...Object.entries({
      "Date BETWEEN '2025-01-01' AND '2025-01-31'": "7",
      "Date NOT BETWEEN '2025-01-01' AND '2025-01-31'": "8",
      "Date <= '2025-01-31' AND '2025-01-15' < t.Date": "4",
      "Date = '2025-01-31' OR Date IN ('2025-01-15', '2025-02-01')": "14",
      "Date BETWEEN '2025-01' AND '2025-01'": "7",
      "Date <= date('2025-01-01', '+1 month', '-1 day')": "7",
      "Date BETWEEN '2025-01-01 00:00:00' AND '2025-01-31T18:00'": "3",
      "Date >= '15/01/2025'": "14",
      "date(Date) BETWEEN '15.01.2025' AND 'Jan 31, 2025'": "6",
      "Date >= date('15/01/2025')": "14",
      "Date >= 20250115 AND Date < 2025-02-01": "6",
      "strftime('%m', Date) = 1": "7",
      "strftime('%d', Date) BETWEEN 10 AND 20": "2",
      "Date <> '' AND Date LIKE '2025-02%'": "8",
    }).map(([condition, rows]) => [`${SUM} WHERE ${condition}`, rows]),
    [
      "WITH x AS (SELECT Date d, Amount FROM t) SELECT sum(Amount) FROM x WHERE d <= '31/01/2025'",
      "7",
    ],
  ),
);

serverTest("a date with two readings, or none, is refused with the ISO form", {
  "a.csv": csv(TIMED),
}, async (server) => {
  const refused = (test) =>
    refusal(server, "query_table", { path: "a.csv", sql: `${SUM} WHERE Date ${test}` });
  match(await refused(">= '01/02/2025'"), /'2025-02-01' or '2025-01-02'/);
  match(await refused("> '1/2025'"), /Write it as '2025-01-31'/);
  match(await refused("LIKE '%/01/2025'"), /Write it as '2025-01-%'/);
});

serverTest("every join stops at the limit, and one that is quick runs", {
  "a.csv": `n,kind\n${Array.from({ length: 20_000 }, (_, n) => `${n},${n % 3}\n`).join("")}`,
}, async (server) => {
  const distinct = "(SELECT DISTINCT n, kind FROM t)";
  const endless = [
    "SELECT count(*) FROM t a JOIN t b ON a.kind = b.kind JOIN t c ON b.kind = c.kind",
    "WITH x AS (SELECT * FROM t) SELECT count(*) FROM x a JOIN x b ON a.kind = b.kind " +
    "JOIN x c ON b.kind = c.kind WHERE a.n + b.n + c.n < 0",
    `SELECT count(*) FROM ${distinct} JOIN ${distinct} USING (kind) JOIN ${distinct} USING (kind)`,
  ];
  await Promise.all(endless.map(async (sql) => {
    match(await refusal(server, "query_table", { path: "a.csv", sql }), /too much time/, sql);
  }));
  const quick =
    `WITH x AS ${distinct} SELECT count(*) FROM x a JOIN x b USING (n) LEFT JOIN x c USING (n)`;
  equal((await ask(server, "a.csv", quick)).rows, "20000");
});

serverTest("the result is first, then the checks, and the routine notes take one line", {
  ...Object.fromEntries(["01", "02", "03"].map((month) => [
    `${month}.csv`,
    csv(
      `My bank / Statement /  / ${HEAD} / 2025-${month}-13,A,1 / 2025-${month}-14,B,n.a. / 2025-${month}-15,C,2 / Total,,3`,
    ),
  ])),
}, async (server) => {
  const { reply } = await ask(server, "*.csv");
  const [header, total, gap, check, notes, ...rest] = reply.split("\n");
  deepEqual([header, total, gap, rest], ["sum(Amount)", "9", "", []]);
  match(check, /^Check: 3 cells of "Amount" left out as NULL/);
  equal(notes, "Notes: From 3 files. Rows in set_aside: 6 above the table, 3 total or balance.");
  doesNotMatch((await ask(server, "*.csv", "SELECT count(Payee) FROM t")).reply, /Check:/);
  ok((await server.ask("query_table", { path: "*.csv" })).includes('01.csv row 1 "My bank"'));
});

/** Rows of a payee and an amount, each on its own day. One that starts with a comma has no date. */
const days = (rows, head = HEAD) =>
  [head, ...rows.split(" / ").map((row, at) => row[0] === "," ? row : `2025-01-${13 + at},${row}`)]
    .join(" / ");

cases("a row that equals those before it is set aside or checked, whatever its label", [
  [
    days("A,3.5 / B,9 / January total,12.5 / C,10 / D,15 / February total,25 / Year to date,37.5"),
    "37.5",
  ],
  [
    days("A,-30 / B,900 / C,-20 / Total deposits,900 / Total withdrawals,-50 / Net change,850"),
    "850",
  ],
  [
    days("A,30, / B,,900 / C,20, / Totals,50,900 / Net change,,850", "Date,Payee,Debit,Credit"),
    "850",
    undefined,
    "SELECT sum(Credit - Debit) FROM t",
  ],
  ...["Acumulado", "Valor da fatura", "Amount due"].map((
    label,
  ) => [days(`A,10 / B,20 / C,25 / ${label},55`), "55"]),
  [days("A,10 / B,20 / C,25 / Razem,55"), "110", /Counted 1 row with 55 /],
  [days("A,10 / B,21 / Razem,31 / C,4 / D,5 / Razem,9"), "80", /Counted 2 rows with 40 /],
  [days("A,10 / B,20 / C,30 / D,5 / Total,65"), "65"],
  [days("A,10 / B,20 / A,30"), "60"],
  [
    days("A,7:30 / B,8:00 / Week 3,15:30 / A,6:00 / B,4:15 / Week 4,10:15", "Date,Job,Hours"),
    "25.75",
    undefined,
    "SELECT sum(Hours) FROM t",
  ],
  ["Item,Amount / a,1 / b,2 / c,3", "6"],
  ["Item,Amount / Pens,20 / Tape,25 / Glue,30 / Desk,75 / Clip,3", "153"],
  [
    "Item,Jan,Feb / Rent,500,500 / Food,120,80 / Home,620,580 / Bus,30,20 / Fuel,45,60 / Transport,75,80 / TOTAL,695,660",
    "695",
    undefined,
    "SELECT sum(Jan) FROM t",
  ],
  [
    "Item,Jan,Feb / Rent,500,500 / Food,120,80 / TOTAL,700,600",
    "620",
    /700 in "Jan", 600 in "Feb"/,
    "SELECT sum(Jan) FROM t",
  ],
  [days("A,-10 / B,-30 / TOTAL,-40 / D,-7 / TOTAL,-55 / E,-3"), "-145", /Counted 1 row with -40 /],
  [days("Shop,30 / Fuel,45 / Payment of statement balance,-75 / Shop,9"), "9"],
  [days("Shop,30 / Fuel,45 / Bus,5 / Pago total,-80 / Shop,9"), "9"],
]);

cases("what stands below the last payment is not added in silence", [
  [
    days("A,10 / B,20 / C,25 / ,Average,18.33 / ,Budget,200 / ,Remaining,145"),
    "55",
    /Set aside 3 rows with 363.33 /,
  ],
  [
    days(
      "A,100 / B,50 / ,Subtotal,150 / ,VAT 20%,30 / ,Total,180 / ,Less advance,-100 / ,Amount due,80",
    ),
    "150",
    /Set aside 4 rows/,
  ],
  [days("A,10 / B,20 / C,25 / ,Tip,4 / ,Parking,2"), "61", /Counted 2 rows with 6 /],
  [days("A,10 / B,20 / C,25 / ,Tip,4 / ,Total,59"), "59"],
  [
    days(
      "Previous balance,500.00 / Thank you,500.00 CR / A,30.00 / B,45.00 / New balance,75.00 / Minimum payment due,25.00",
    ),
    "425",
    /Set aside 1 row with -25 /,
  ],
]);

cases("an overlap is told though the bank reworded or reordered it", [
  [
    { "a.csv": days("STARBUCKS,-31"), "b.csv": days("STARBUCKS #1234 SEATTLE,-31 / D,-5") },
    "-67",
    /with -31 in all, is perhaps counted twice/,
  ],
  [{ "a.csv": days("Train,45"), "b.csv": days("Hotel,45") }, "90"],
  [
    {
      "a.csv": under("Balance", "2025-01-20,B,-20,970 / 2025-01-25,C,-31,939"),
      "b.csv": under("Balance", "2025-01-25,C,-31,959 / 2025-01-20,B,-20,939"),
    },
    "-102",
    /with -51 in all, are perhaps counted twice/,
  ],
  [{ "wise_eur.csv": days("A,3"), "wise_usd.csv": days("B,4") }, "7", BOTH],
  [{ "bob.csv": days("A,3"), "ron.csv": days("B,4") }, "7"],
]);

const UNSIGNED = ["13,A,30,970", "14,Pay,900,1870", "15,C,20,1850", "16,D,50,1800"].map((row) =>
  `2025-01-${row}`
);

cases("signs in a format, in a running balance, or in words for refunds", [
  ...["xlsx", "xls"].flatMap((type) => [
    [
      formatted(type, "Amount", [[100, '0.00 "Dr"'], [30, '0.00 "Cr"'], [20, '"$"0.00 "Dr"']]),
      "-90",
    ],
    [formatted(type, "Amount", [[-100, '0 "Cr";0 "Dr"'], [30, '0 "Cr";0 "Dr"']]), "-70"],
  ]),
  ...[UNSIGNED, UNSIGNED.toReversed()].flatMap((rows) =>
    queries(
      under("Balance", rows.join(" / ")),
      [SUM, "1000", /signs in "Balance".* is 830, without 1 row of unknown sign with 30 /],
      ["SELECT sum(Amount_signed) FROM t", "830", /NULL in 1 row of unknown sign, with 30 /],
    )
  ),
  [days("A,30,Purchase / B,10,Refund / C,20,Purchase", `${HEAD},Type`), "60", / is 40\./],
  [days("A,30,Purchase / C,20,Purchase", `${HEAD},Type`), "50"],
  ...queries(
    MARKED,
    [`${SUM} WHERE Amount < 0`, "NULL", /tests the sign.* is -120\./],
    ["SELECT sum(CASE WHEN Amount < 0 THEN -Amount ELSE 0 END) FROM t", "0", / is 120\./],
    ["SELECT count(*) FROM t WHERE Amount < 0", "0", /tests the sign/],
  ),
]);

const WORKED = 'SELECT sum("End" - Start) FROM t';

cases("times keep their minutes, and a date's bounds and parts may be indirect", [
  [days("09:00,17:30 / 09:45,17:00", "Date,Start,End"), "15.75", undefined, WORKED],
  [days("9:20 AM,5:00 PM / 9:40 AM,12:00 PM", "Date,Start,End"), "10", undefined, WORKED],
  [days("22:00,06:30", "Date,Start,End"), "-15.5", /negative in 1 row/, WORKED],
  ["Start,End / 2025-01-13,2025-01-20", "0", /only the years/, WORKED],
  [
    "Call,Duration / a,3:45 / b,12:30 / c,1:02:10",
    "4705",
    /would be 16.25 hours/,
    "SELECT round(sum(Duration) * 3600) FROM t",
  ],
  ...queries(
    TIMED,
    [
      "WITH p AS (SELECT '2025-01-01' a, '2025-01-31' b) SELECT sum(Amount) FROM t, p WHERE Date BETWEEN a AND b",
      "7",
    ],
    ["WITH p(b) AS (VALUES ('2025-01-31')) SELECT sum(Amount) FROM t, p WHERE Date > b", "8"],
    [`${SUM} WHERE Date <= (SELECT '2025-01-31')`, "7"],
    [`${SUM} WHERE Date = (SELECT '2025-01-31')`, "4"],
    [`${SUM} WHERE substr(Date, 1, 4) = 2025`, "15"],
    [`${SUM} WHERE strftime('%m', Date) = '1'`, "7"],
    [`${SUM} WHERE strftime('%w', Date) = '6'`, "8"],
    ["SELECT sum(Amount) FROM (SELECT strftime('%m', Date) m, Amount FROM t) WHERE m = 2", "8"],
  ),
]);

serverTest("a number in quotes is a number beside a formula too", {
  "a.csv": "Code,Debit\n007,5\n010,\n011,10\n",
}, async (server) => {
  const counts = {
    "SELECT count(*) FROM t WHERE coalesce(Debit, 0) > '6'": 1,
    "SELECT count(*) FROM t WHERE Debit * 2 BETWEEN '9' AND '20'": 2,
    "SELECT count(*) FROM (SELECT sum(Debit) s FROM t) WHERE s = '15'": 1,
    "SELECT count(*) FROM t WHERE coalesce(Code, '') = '007'": 1,
  };
  for (const [sql, count] of Object.entries(counts)) {
    match(
      await server.ask("query_table", { path: "a.csv", sql }),
      new RegExp(`^${count}$`, "m"),
      sql,
    );
  }
});
