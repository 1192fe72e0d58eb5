import { deepEqual, match } from "node:assert/strict";
import { serverTest } from "../support/harness.ts";
import { checksOf, rowsOf, select, text } from "./support.ts";

const AMOUNTS = "SELECT amount FROM transactions ORDER BY date";

const ofx = (...rows: [type: string, amount: string, name: string][]) =>
  text(
    "OFXHEADER:100",
    "<OFX><STMTRS><BANKTRANLIST>",
    ...rows.map(([type, amount, name], at) =>
      `<STMTTRN><TRNTYPE>${type}<DTPOSTED>2025021${at}<TRNAMT>${amount}<NAME>${name}</STMTTRN>`
    ),
    "</BANKTRANLIST></STMTRS></OFX>",
  );

const MT940 = [
  ":20:A",
  ":NS:22OWNER",
  ":25:123456",
  ":60F:C250212EUR100,",
  ":61:2502130213D12,50NMSC",
  ":86:PAID AT 10",
  ":20:33",
  ":62M:C250213EUR87,50",
  ":60M:C250213EUR87,50",
  ":61:2502140214D30,NMSC",
  ":61:2502300228C40,NMSC",
  ":62F:C250228EUR97,50",
  "-",
];

/** Each has two payments, and then money in. */
const HABITS = {
  "minus in the credits.csv": text(
    "Date,Description,Debit,Credit",
    "02/13/2025,BAKER,12.50,",
    "02/14/2025,GARAGE,30.00,",
    "02/15/2025,SHOES,,-40.00",
  ),
  "positive purchases.csv": text(
    "Date,Description,Type,Amount",
    "02/13/2025,BAKER,Purchase,12.50",
    "02/14/2025,GARAGE,Purchase,30.00",
    "02/15/2025,TRANSFER,Payment,-40.00",
  ),
  "not booked.csv": text(
    "Buchungstag;Verwendungszweck;Betrag;Info",
    "13.02.25;BÄCKER;-12,50;Umsatz gebucht",
    "14.02.25;WERKSTATT;-30,00;Umsatz gebucht",
    "15.02.25;LOHN;40,00;Umsatz gebucht",
    "16.02.25;KINO;-9,00;Umsatz vorgemerkt",
  ),
  "wrapped.csv": text(
    "Date;Libellé;Débit;Crédit",
    '13/02/2025;"CARTE\nPAIN";12,50;',
    '14/02/2025;"CARTE\nGARAGE";30,00;',
    '15/02/2025;"VIREMENT\nPAUL";;40,00',
  ),
  "unsigned.ofx": ofx(["DEBIT", "12.50", "A"], ["DEBIT", "30.00", "B"], ["CREDIT", "40.00", "C"]),
  "balances.ofx": ofx(
    ["CREDIT", "100.00", "Saldo Anterior"],
    ["DEBIT", "-12.50", "A"],
    ["DEBIT", "-30.00", "B"],
    ["CREDIT", "40.00", "C"],
    ["CREDIT", "97.50", "Saldo do dia"],
  ),
  "pages.sta": text(...MT940),
  "one line.sta": MT940.join("@@"),
};

serverTest("each habit of a bank's export gives the same amounts", HABITS, async (server) => {
  for (const path of Object.keys(HABITS)) {
    const reply = await server.ask("query_table", { path, sql: AMOUNTS });
    deepEqual(rowsOf(reply), ["-12.5", "-30", "40"], path);
    deepEqual(checksOf(reply), [], path);
  }
});

serverTest("a row has its payee and its account's number", {
  "a.csv": text(
    "Data,Lançamento,Detalhes,Valor,Account Name,Account Number",
    "13/02/2025,Compra,PADARIA,-12.50,ANA,'12345678",
    "14/02/2025,Pix,OFICINA,-30.00,ANA,'12345678",
  ),
}, async (server) => {
  deepEqual(await select(server, "a.csv", "SELECT description, account FROM transactions"), [
    "Compra PADARIA | 12345678",
    "Pix OFICINA | 12345678",
  ]);
});

serverTest("a stock book is no statement, and a list that may be a card's gets a check", {
  "stock.csv": text(
    "Fecha;Producto;Entradas;Salidas;Saldo",
    "13/01/2025;Tornillo;100;;100",
    "14/01/2025;Tornillo;;20;80",
    "15/01/2025;Tornillo;;30;50",
  ),
  "list.csv": text(
    "Date,Description,Amount",
    ...[5, 6, 7, 8, -9].map((amount, at) => `2025-02-1${at},SHOP,${amount}.50`),
  ),
}, async (server) => {
  deepEqual(await select(server, "stock.csv", "SELECT count(*) FROM transactions"), ["0"]);
  const reply = await server.ask("query_table", { path: "list.csv", sql: AMOUNTS });
  match(checksOf(reply).join(), /if it is a card's/);
});
