import { utils, write } from "@e965/xlsx";
import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { join } from "node:path";
import { Connection } from "../../scripts/support/client.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { workbook, zip } from "../support/documents.ts";
import { Home, refusal, scoped, serverTest } from "../support/harness.ts";
import { STATEMENTS } from "../support/statements.ts";

const SPENDING =
  "Fecha;Descripción;Importe\n14/02/2025;CAFÉ Sol;0,10\n15/02/2025;cafe Luna;0,10\n" +
  "16/02/2025;Café_Mar;0,10\n17/02/2025;Alquiler;12.345,67\n";

const rowsIn = (reply: string) => reply.split("\n\n")[0].split("\n").slice(1);
const rowsOf = async (server, path, sql, more = {}) =>
  rowsIn(await server.ask("query_table", { path, sql, ...more }));

serverTest(
  "a bank's statement gives its transactions and nothing else",
  Object.fromEntries(Object.entries(STATEMENTS).map(([name, [content]]) => [name, content])),
  async (server, home) => {
    for (const [name, [, date, amount]] of Object.entries(STATEMENTS)) {
      deepEqual(await rowsOf(server, name, `SELECT "${date}", ${amount} FROM t`), [
        "2025-02-03 | -1032.98",
        "2025-02-14 | -0.1",
        "2025-02-28 | 1900",
      ], name);
    }
    home.plant({ "accounts.csv": "Account,Card\n1234567890,25\n" });
    match(
      await server.ask("query_table", { path: "accounts.csv" }),
      /"Account" text, "Card" integer/,
    );
    const described = await server.ask("query_table", { path: "portugal.csv" });
    match(described, /^Table t: 3 rows, 6 columns\nColumns: "Data mov." date, .*"Débito" number/);
    match(described, /Set aside 4 rows \(above the table\): row 1 "Consultar saldos/);
    match(
      described,
      /Set aside 1 row \(total or balance\): row 11 "Saldo contabilístico \| 2.866,92/,
    );
    deepEqual(
      await rowsOf(
        server,
        "two sections.csv",
        "SELECT reason, group_concat(row) FROM set_aside GROUP BY 1",
      ),
      [
        "above the table | 1",
        "another table | 15,16,17",
        "note or footer | 5,9,10",
        "repeated header | 11",
        "total or balance | 3,7,14",
      ],
    );
  },
);

const SHAPES = {
  "names.csv": ["a,a,,A,\n1,2,3,4,\n", "a | a_2 | c3 | A_3", "1 | 2 | 3 | 4"],
  "words.csv": [
    "Guests\n\nName,City\nAna,Porto\nBo,\nCy,Lima\n",
    "Name | City",
    "Ana | Porto",
    "Bo | NULL",
    "Cy | Lima",
  ],
  "years.csv": [
    "Item,2023,2024\nRent,5,6\nFood,7,8\nTotal,12,14\n",
    "Item | 2023 | 2024",
    "Rent | 5 | 6",
    "Food | 7 | 8",
  ],
  "one column.csv": ["Importe\n1,5\n2,25\n", "Importe", "1.5", "2.25"],
  "gaps.csv": [
    "Who,Paid\nAna,\nTotal Wine,3\nBo,4\nCy,\n\nFrom the till\n",
    "Who | Paid",
    "Ana | NULL",
    "Total Wine | 3",
    "Bo | 4",
    "Cy | NULL",
  ],
  "subtotals.csv": [
    "Item,Cost\nTea,1\nJam,2\nFood total,3\nBus,5\nTotal travel,5\n",
    "Item | Cost",
    "Tea | 1",
    "Jam | 2",
    "Bus | 5",
  ],
  "ditto.csv": [
    "Day|What|Cost\n2025-01-01|a|1\n|b|2\n2025-01-02|c|3\n|d|4\n",
    "Day | What | Cost",
    "2025-01-01 | a | 1",
    "NULL | b | 2",
    "2025-01-02 | c | 3",
    "NULL | d | 4",
  ],
  "codes.csv": [
    'id,long,lot,Teléfono,kept\n007,12345678901234567890,1E5,600 123 456,="01"\n12,1,22,611 222 333,2\n',
    "id | long | lot | Teléfono | kept",
    "007 | 12345678901234567890 | 1E5 | 600 123 456 | 01",
    "12 | 1 | 22 | 611 222 333 | 2",
  ],
  "signs.tsv": [
    "a\tb\tc\n+12\t1'234.56\t12%\n−12\t(34.50)\t0,5 %\n12-\t-\t\n",
    "a | b | c",
    "12 | 1234.56 | 0.12",
    "-12 | -34.5 | 0.005",
    "-12 | NULL | NULL",
  ],
  "times.csv": [
    'at,n\n"Feb 14, 2025 1:05 PM",1\n5 de março de 2025,2\n2025-04-01T08:00:00Z,3\n',
    "at | n",
    "2025-02-14 13:05:00 | 1",
    "2025-03-05 | 2",
    "2025-04-01 08:00:00 | 3",
  ],
  "open quote.csv": ['what,n\n"12 inch,1\nnail,2\n', "what | n", '"12 inch | 1', "nail | 2"],
  "sql.csv": ['"a""); DROP TABLE t; --",select\n1,2\n', 'a"); DROP TABLE t; -- | select', "1 | 2"],
  "labels.csv": [
    "Date,What,Paid with,Cost\n45702,Tea,Balance,１\n45703,TOTAL,Card,2\n45703,Total,,3\n",
    "Date | What | Paid with | Cost",
    "2025-02-14 | Tea | Balance | 1",
    "2025-02-15 | TOTAL | Card | 2",
  ],
  "only header.csv": ["a,b\n", "a | b", "[No rows.]"],
};

serverTest(
  "odd shapes give usable columns, with no row lost or invented",
  Object.fromEntries(Object.entries(SHAPES).map(([name, [content]]) => [name, content])),
  async (server) => {
    for (const [path, [, ...expected]] of Object.entries(SHAPES)) {
      const reply = await server.ask("query_table", { path, sql: "SELECT * FROM t" });
      deepEqual(reply.split("\n\n")[0].split("\n"), expected, path);
    }
    deepEqual(await rowsOf(server, "one column.csv", "SELECT count(*) FROM t", { header_row: 0 }), [
      "3",
    ]);
    deepEqual(await rowsOf(server, "words.csv", "SELECT Porto FROM t", { header_row: 4 }), [
      "NULL",
      "Lima",
    ]);
  },
);

serverTest("what is assumed or left out is said, with the way to change it", {
  "doubt.csv": "Fecha,Importe\n01/02/2025,1.900\n03/02/2025,2.100\n",
  "stray.csv": "Item,Cost\na,1.50\nb,about 5\nc,2.50\n",
  "mostly words.csv": "Item,Cost\na,unknown\nb,about 5\nc,2.50\n",
  "money.csv": "Item,Cost\na,$1.50\nb,€2.50\n",
  "late.csv": `When,Amount,Code\n${"01/02/2025,1.900,1\n".repeat(12_000)}02/13/2025,"0,5",007\n`,
}, async (server) => {
  const ask = (path, sql, more = {}) => server.ask("query_table", { path, sql, ...more });
  const totals = "SELECT min(Fecha), sum(Importe) FROM t";
  const doubt = await ask("doubt.csv", totals);
  deepEqual(rowsIn(doubt), ["2025-02-01 | 4"]);
  match(doubt, /assumed the day first, so "01\/02\/2025" is 2025-02-01. date_order: "mdy" changes/);
  match(doubt, /assumed a decimal point, so "1.900" is 1.9. decimal: "comma" changes/);
  const told = await ask("doubt.csv", totals, { decimal: "comma", date_order: "mdy" });
  match(told, /\n2025-01-02 \| 4000$/);

  const stray = await ask("stray.csv", "SELECT sum(Cost), avg(Cost), max(Cost) FROM t");
  deepEqual(rowsIn(stray), ["4 | 2 | 2.5"]);
  match(stray, /1 cell of "Cost" left out as NULL \(not a number\): row 3 "about 5"/);
  match(
    await ask("mostly words.csv", "SELECT sum(Cost) FROM t"),
    /\n2.5\n[^]*left out 2 values.*"about 5"/,
  );
  match(await ask("money.csv", "SELECT sum(Cost) FROM t"), /mixes currencies \(\$, €\)/);
  // Only the last row shows how the others are to be read.
  match(
    await ask("late.csv", 'SELECT min("When"), sum(Amount), min(Code) FROM t'),
    /\n2025-01-02 \| 22800000.5 \| 007$/,
  );
});

serverTest(
  "sums are exact, and LIKE ignores case and accents",
  { "a.csv": SPENDING },
  async (server) => {
    const answers = {
      "SELECT sum(Importe), avg(Importe), sum(Importe) = 0.3 FROM t WHERE Descripción LIKE 'cafe%'":
        "0.3 | 0.1 | 1",
      "SELECT max(Importe) - 12345.6, sum(Importe * 3), round(2.675, 2) FROM t":
        "0.07 | 37037.91 | 2.68",
      "SELECT group_concat(s, ' ') FROM (SELECT sum(Importe) OVER (ORDER BY Fecha ROWS 1 PRECEDING) s FROM t)":
        "0.1 0.2 0.2 12345.77",
      "SELECT sum(Importe), total(Importe), avg(Importe) FROM t WHERE 0": "NULL | 0 | NULL",
      "SELECT sum(column1) FROM (VALUES (999999999999999), (0.01))": "999999999999999.01",
      "SELECT count(*) FROM t WHERE Descripción LIKE '%É!_m_r' ESCAPE '!' OR Descripción LIKE 'sol'":
        "1",
      "SELECT upper(Descripción), 1.0 / 3 FROM t WHERE Fecha = '2025-02-16'; -- the end":
        "CAFÉ_MAR | 0.333333333333333",
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4 OR 0) SELECT sum(i) FROM n":
        "10",
      "SELECT count(*) FILTER (WHERE Importe < 1) OVER w FROM t WINDOW w AS () LIMIT 1": "3",
      "WITH x AS (SELECT count(*) n FROM t) SELECT a.n + b.n + c.n FROM x a, x b, x c": "12",
      "SELECT count(*) FROM t a, t b, t c -- where": "64",
    };
    for (const [sql, row] of Object.entries(answers)) {
      deepEqual(
        await rowsOf(server, "a.csv", sql),
        [row],
        sql,
      );
    }
  },
);

serverTest(
  "only reading runs, and a misspelt column lists the columns",
  { "a.csv": SPENDING },
  async (server, home) => {
    const refused = (sql) => refusal(server, "query_table", { path: "a.csv", sql });
    for (const column of ["Import", '"Import"', "[Import]"]) {
      match(
        await refused(`SELECT sum(${column}) FROM t`),
        /no such column.*\n.*"Fecha", "Descripción", "Importe"/,
      );
    }
    const forbidden = [
      `ATTACH '${home.at("new.db")}' AS other`,
      `VACUUM INTO '${home.at("new.db")}'`,
      "PRAGMA query_only = OFF",
      "SELECT * FROM pragma_database_list",
      "SELECT * FROM sqlite_master",
      "DELETE FROM t",
      "WITH x AS (SELECT 1) DELETE FROM t",
      "SELECT 1; DROP VIEW t",
    ];
    for (const sql of forbidden) match(await refused(sql), /Only one SELECT/, sql);
    match(
      await refused(
        "WITH x(i) AS (SELECT 1 UNION SELECT i + 1 FROM x) SELECT count(*) FROM x a, x b, x c",
      ),
      /could not be stopped/,
    );
    deepEqual(Object.keys(home.snapshot({ withState: true })), ["a.csv"]);
  },
);

serverTest("an endless query is stopped, and the next call works", {
  "a.csv": `n\n${"1\n".repeat(500)}`,
}, async (server) => {
  const endless = [
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n",
    "SELECT count(*) FROM t a, t b, t c, t d, t e",
  ];
  await Promise.all(endless.map(async (sql) => {
    match(
      await refusal(server, "query_table", { path: "a.csv", sql }),
      /stopped for taking too much/,
    );
  }));
  const cancelled = { signal: AbortSignal.timeout(300) };
  await rejects(server.call("query_table", { path: "a.csv", sql: endless[1] }, cancelled));
  const page = await server.ask("query_table", {
    path: "a.csv",
    sql: "SELECT a.n FROM t a, t b LIMIT 600",
  });
  match(page, /\[Showing rows 1-500 of 600. Continue with offset: 500/);
  equal(
    (await rowsOf(server, "a.csv", "SELECT a.n FROM t a, t b LIMIT 600", { offset: 500 })).length,
    100,
  );
});

const MONTHS = {
  "01.csv": "Date,Amount\n01/02/2025,1.10\n",
  "it's 02.csv": "Bank\n\nAMOUNT;date;File\n2,20;13/02/2025;x\n",
};

serverTest("a glob joins files, on disk or in an archive", {
  ...Object.fromEntries(Object.entries(MONTHS).map(([name, content]) => [`2025/${name}`, content])),
  "2025/~$lock.csv": "\0",
  "2025/deeper/03.csv": MONTHS["01.csv"],
  "all.zip": zip(MONTHS),
  "odd [1].csv": "n\n5\n",
  "mixed/a.csv": "n\n1\n",
  "mixed/b.pdf": "%PDF-1.4",
}, async (server, home) => {
  for (const path of ["2025/*.csv", "all.zip/*.CSV", join(home.root, "2025", "*0?.csv")]) {
    const reply = await server.ask("query_table", {
      path,
      sql: "SELECT file_2, Date, Amount FROM t",
    });
    deepEqual(rowsIn(reply), ["01.csv | 2025-02-01 | 1.1", "it's 02.csv | 2025-02-13 | 2.2"]);
    match(reply, /have different columns/);
    doesNotMatch(reply, /assumed/);
  }
  match(
    await server.ask("query_table", { path: "2025/**/*.csv" }),
    /"01.csv" and "deeper\/03.csv" are identical/,
  );
  deepEqual(await rowsOf(server, "all.zip/01.csv", "SELECT Amount FROM t"), ["1.1"]);
  deepEqual(await rowsOf(server, "odd [1].csv", "SELECT * FROM t"), ["5"]);
  deepEqual(await rowsOf(server, "odd*", "SELECT * FROM t"), ["5 | odd [1].csv"]);
  const causes = {
    "2025/*.ods": /nothing fits/,
    "mixed/*": /"b.pdf": it is damaged/,
    "2025": /it is a folder/,
    "all.zip": /it is an archive/,
    "../*.csv": /outside the allowed/,
  };
  for (const [path, cause] of Object.entries(causes)) {
    match(await refusal(server, "query_table", { path }), cause);
  }
  const { out } = await home.run(["query", "Downloads/2025/*.csv", "SELECT sum(Amount) FROM t"]);
  match(out, /^sum\(Amount\)\n3.3\n/);
  match(
    (await home.run(["query", "Downloads/all.zip/01.csv", "--sql", "SELECT 7"])).out,
    /^7\n7\n/,
  );
});

function ledger(bookType: string) {
  const book = utils.book_new();
  const orders = utils.aoa_to_sheet([
    ["Client", "Item", "Paid", "Day"],
    ["Ana", "tea", 1.5, { t: "n", v: 44_000, z: "yyyy-mm-dd" }],
    [null, "jam", null, { t: "n", v: 44_001, z: "yyyy-mm-dd" }],
    ["Bo", "tea", { t: "n", v: 3, f: "C2*2" }],
    ["Cy", "tea", { t: "e", v: 7, w: "#DIV/0!" }],
  ]);
  orders["!merges"] = ["A2:A3", "C2:C3"].map(utils.decode_range);
  orders["!rows"] = [{}, {}, {}, { hidden: true }];
  utils.book_append_sheet(book, orders, "Orders");
  utils.book_append_sheet(
    book,
    utils.aoa_to_sheet([["Item", "Rate"], ["tea", 2], ["jam", 3]]),
    "Preços 1",
  );
  book.Workbook = { WBProps: { date1904: true }, Sheets: [{}, { Hidden: 1 }] };
  return write(book, { bookType, type: "buffer" });
}

serverTest("a workbook's merges, hidden parts, errors and other sheets", {
  "a.xlsx": ledger("xlsx"),
  "a.xls": ledger("xls"),
  "plain.ods": workbook("ods", { Cover: [], t: [["n"], [1]], set_aside: [["n"], [2]] }),
}, async (server) => {
  for (const path of ["a.xlsx", "a.xls"]) {
    const reply = await server.ask("query_table", { path, sql: "SELECT Client, Paid, Day FROM t" });
    deepEqual(rowsIn(reply), [
      "Ana | 1.5 | 2024-06-19",
      "Ana | NULL | 2024-06-20",
      "Bo | 3 | NULL",
      "Cy | NULL | NULL",
    ]);
    match(reply, /row 5 "#DIV\/0!"[^]*Merged cells[^]*Not in it: "Preços 1"/);
    deepEqual(
      await rowsOf(server, path, 'SELECT sum(Rate) FROM orders JOIN "Preços 1" USING (Item)'),
      ["9"],
    );
    deepEqual(await rowsOf(server, path, "SELECT sum(Rate) FROM t", { sheet: "precos 1" }), ["5"]);
  }
  match(
    await server.ask("query_table", { path: "a.xlsx" }),
    /"Preços 1": 2 rows[^]*1 hidden row is included/,
  );
  match(
    await server.ask("query_table", { path: "a.xlsx", sheet: "Preços 1" }),
    /"Preços 1" is hidden/,
  );
  match(
    await refusal(server, "query_table", { path: "a.xlsx", sheet: "x" }),
    /Its sheets are: "Orders"/,
  );
  deepEqual(await rowsOf(server, "plain.ods", "SELECT t.n + s.n FROM t, set_aside s"), ["3"]);
});

Deno.test("a table is loaded once, across restarts, until its file changes", async () => {
  using home = new Home({ "a.csv": "n\n1\n" });
  const total = async (sql = "SELECT sum(n) FROM t") => {
    await using server = await home.serve();
    return (await rowsOf(server, "a.csv", sql))[0];
  };
  const entries = () => pathsIn(join(home.path, "cache")).length;
  equal(await total(), "1");
  const stored = entries();
  ok(stored > 1);
  equal(await total("SELECT n + 1 FROM t"), "2");
  equal(entries(), stored);
  home.plant({ "a.csv": "n\n7\n" });
  equal(await total(), "7");
  ok(entries() > stored);
  await using narrow = await Connection.open(scoped(home.root));
  deepEqual(await rowsOf(narrow, "a.csv", "SELECT n FROM t ORDER BY 1"), ["7"]);
});
