/** Exports whose columns mislead. */
import { deepEqual, doesNotMatch, match } from "node:assert/strict";
import { serverTest } from "../support/harness.ts";
import { select, text } from "./support.ts";

const SUM = "SELECT sum(amount) FROM transactions";

serverTest("a card's export is known by its kinds of row", {
  "a.csv": text(
    "Date,Description,Amount,Category",
    "03/13/2025,TARGET,20.00,Merchandise",
    "03/14/2025,FULL AMOUNT,-120.00,Payments and Credits",
    "03/15/2025,SHELL,30.00,Gasoline",
  ),
  "b.csv": text(
    "Date,Description,Type,Amount",
    "03/13/2025,TARGET,Purchase,20.00",
    "03/14/2025,ACH TRANSFER,Payment,-120.00",
    "03/15/2025,SHELL,Purchase,30.00",
  ),
  "c.csv": text(
    "Date,Description,Amount",
    ...[13, 14, 15, 16].map((day) => `03/${day}/2025,SHOP ${day},20.00`),
    "03/17/2025,ACH TRANSFER,-50.00",
  ),
}, async (server) => {
  deepEqual(await select(server, "a.csv", SUM), ["70"]);
  deepEqual(await select(server, "b.csv", SUM), ["70"]);
  const reply = await server.ask("query_table", { path: "c.csv", sql: SUM });
  match(reply, /^Check: .*Most amounts are positive/m);
});

serverTest("the other party's IBAN makes no account", {
  "a.csv": text(
    "Girokonto;DE89370400440532013000",
    "",
    "Buchungsdatum;Status;Zahlungsempfänger*in;Verwendungszweck;IBAN;Betrag (€)",
    "16.03.25;Vorgemerkt;Aldi;Einkauf;;-9,50",
    "15.03.25;Gebucht;Rewe;Einkauf;DE02120300000000202051;-30,00",
    "14.03.25;Gebucht;Max;Lohn;DE02500105170137075030;120,00",
  ),
}, async (server) => {
  const sql = "SELECT account, amount, description LIKE '%Rewe%' FROM transactions";
  deepEqual(await select(server, "a.csv", sql), [
    "DE89370400440532013000 | 120 | 0",
    "DE89370400440532013000 | -30 | 1",
  ]);
});

serverTest("a total by category says how many rows have none", {
  "card.csv": "Date,Description,Amount,Category,Balance\n2026-01-13,LIDL,-10.00,Groceries,90.00\n" +
    "2026-01-14,SHELL,-20.00,Fuel,70.00\n",
  "bank.csv": "Date,Description,Amount,Balance\n2026-02-13,ALDI,-5.00,495.00\n" +
    "2026-02-14,RENT,-400.00,95.00\n",
}, async (server) => {
  const total = (where) =>
    server.ask("query_table", { path: ".", sql: `SELECT sum(amount) FROM transactions ${where}` });
  match(await total("WHERE category = 'Groceries'"), /Check: .*no category for 2 of 4 rows/);
  doesNotMatch(await total(""), /category/);
});
