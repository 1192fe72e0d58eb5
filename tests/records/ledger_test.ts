import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { apply } from "../support/changes.ts";
import { mail } from "../support/containers.ts";
import { workbook, zip } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";
import { STATEMENTS } from "../support/statements.ts";
import { EXPORTS, IBAN, MOVEMENTS } from "./exports.ts";
import { checksOf, rowsOf, select, text } from "./support.ts";

const ALL = "SELECT date, amount FROM transactions ORDER BY date";
const TOTAL = "SELECT count(*), sum(amount) FROM transactions";

const month = (account: string, ...rows: string[]) =>
  text(`Cuenta;${account}`, "", "Fecha;Concepto;Importe;Saldo", ...rows);

serverTest("every export gives the same ledger, whatever its name", EXPORTS, async (server) => {
  for (const path of Object.keys(EXPORTS)) {
    deepEqual(await select(server, path, ALL), MOVEMENTS, path);
  }
  deepEqual(await select(server, ".", "SELECT file, status, opening, closing FROM statements"), [
    "a.ofx | unchecked | NULL | 2866.92",
    "camt.xml | balanced | 2000 | 2866.92",
    "cuaderno 43 | balanced | 2000 | 2866.92",
    "money.qif | unchecked | NULL | NULL",
    "swift.txt | balanced | 2000 | 2866.92",
  ]);
  const categories = "SELECT category FROM transactions WHERE category NOT NULL";
  deepEqual(await select(server, "money.qif", categories), ["Home"]);
});

serverTest(
  "a table as a bank lays it out is a statement",
  Object.fromEntries(Object.entries(STATEMENTS).map(([name, [content]]) => [name, content])),
  async (server) => {
    for (const path of Object.keys(STATEMENTS)) {
      deepEqual(await select(server, path, ALL), MOVEMENTS, path);
    }
  },
);

serverTest("overlaps count once across formats, archives and mail", {
  "bank/camt.xml": EXPORTS["camt.xml"],
  "bank/old.zip": zip({ "swift.sta": EXPORTS["swift.txt"], "x.n43": EXPORTS["cuaderno 43"] }),
  "bank/sent.eml": mail("Statement", "Attached", { "a.ofx": EXPORTS["a.ofx"] }),
  "bank/late.csv": month(
    IBAN,
    "28/02/2025;NOMINA;1.900,00;2.866,92",
    "03/03/2025;LUZ;-66,92;2.800,00",
  ),
  "bank/notes.txt": "Nothing to count",
}, async (server, home) => {
  const reply = await server.ask("query_table", { path: "bank", sql: TOTAL });
  deepEqual(rowsOf(reply), ["4 | 800"]);
  match(reply, /^From 5 statements: 4 balanced, 1 unchecked\. 2 other files are no statement\.$/m);
  deepEqual(checksOf(reply), []);
  deepEqual(await select(server, "bank", "SELECT DISTINCT account FROM statements"), [IBAN]);
  match(await server.ask("query_table", { path: "bank" }), /^Table transactions: 4 rows; "date"/);
  match((await home.run(["query", "Downloads/bank", TOTAL])).out, /^4 \| 800$/m);

  home.plant({
    "bank/new.csv": month(
      IBAN,
      "04/03/2025;AGUA;-30,00;2.770,00",
      "15/03/2025;GAS;-20,00;2.750,00",
    ),
  });
  deepEqual(await select(server, "bank", TOTAL), ["6 | 750"]);
});

serverTest("whatever may make a sum wrong gets a check", {
  "wrong/a.csv": month(
    "111222333",
    "13/01/2025;A;-10,00;90,00",
    "14/01/2025;B;-20,00;70,00",
    "15/01/2025;C;-5,00;60,00",
    "16/01/2025;D;-1,00;59,00",
  ),
  "gap/jan.csv": month("111222333", "13/01/2025;A;-10,00;90,00", "24/01/2025;B;-20,00;70,00"),
  "gap/mar.csv": month("111222333", "13/03/2025;A;-10,00;40,00", "24/03/2025;B;-20,00;20,00"),
  "own/current.csv": month(
    "111222333",
    "13/01/2025;A;-10,00;990,00",
    "20/01/2025;AHORRO;-500,00;490,00",
  ),
  "own/savings.csv": month(
    "999888777",
    "15/01/2025;COMISION;-1,00;101,00",
    "21/01/2025;TRASPASO;500,00;601,00",
  ),
  "broken/a.xml": EXPORTS["camt.xml"],
  "broken/extracto.pdf": "%PDF-1.4 and no more",
}, async (server) => {
  const expected = {
    wrong:
      /"wrong\/a.csv" is unbalanced\. The balance at row 6, 2025-01-15, "C" is 60, but the rows give 65: a difference of -5/,
    gap: /missing .*jan.csv.*mar.csv.*nothing covers 2025-02/,
    own: /500/,
    broken: /could not be read \(.*damaged.*\): "broken\/extracto.pdf"/,
  };
  for (const [path, check] of Object.entries(expected)) {
    const checks = checksOf(await server.ask("query_table", { path, sql: TOTAL }));
    equal(checks.length, 1, checks.join("\n"));
    match(checks[0], check);
  }
});

serverTest("a workbook's own sheet wins, and t can be joined", {
  "book.xlsx": workbook("xlsx", { Transactions: [["Item", "Price"], ["Tea", 3], ["Jam", 4]] }),
  "a.csv": month(IBAN, "13/01/2025;A;-10,00;90,00", "14/01/2025;B;-20,00;70,00"),
  "empty/notes.txt": "Nothing to count",
}, async (server) => {
  deepEqual(await select(server, "book.xlsx", "SELECT sum(Price) FROM transactions"), ["7"]);
  const joined = "SELECT Concepto, amount FROM t JOIN transactions ON date = Fecha ORDER BY 1";
  deepEqual(await select(server, "a.csv", joined), ["A | -10", "B | -20"]);
  const own = "WITH transactions AS (SELECT Importe FROM t) SELECT sum(Importe) FROM transactions";
  doesNotMatch(await server.ask("query_table", { path: "a.csv", sql: own }), /statement/);
  match(await refusal(server, "query_table", { path: "empty" }), /it is a folder/);
});

serverTest("a query of a folder is saved as a table, with its checks", {
  "bank/camt.xml": EXPORTS["camt.xml"],
  "bank/old.zip": zip({ "swift.sta": EXPORTS["swift.txt"] }),
  "bank/extracto.pdf": "%PDF-1.4 and no more",
  "bank/notes.txt": "Nothing to count",
}, async (server, home) => {
  const sql = "SELECT date, amount, file FROM transactions WHERE amount < 0";
  const args = { inputs: [{ path: "bank", sql }], to: "spent.csv" };
  const preview = await server.ask("convert_files", args);
  match(preview, /could not be read.*bank\/extracto.pdf/);
  match(preview, /^From \d+ statements?: /m);
  await apply(server, "convert_files", args);
  match(home.text("spent.csv"), /2025-02-03,.?-1032.98.*,bank\/camt.xml\r\n2025-02-14,/);
  await apply(server, "convert_files", { inputs: [{ path: "bank/old.zip/*", sql }], to: "b.xlsx" });
  deepEqual(await select(server, "b.xlsx", "SELECT sum(amount) FROM t"), ["-1033.08"]);
});
