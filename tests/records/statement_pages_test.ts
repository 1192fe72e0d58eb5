/** Statements whose words or layout mislead, each with the rows that a person would read. */
import { deepEqual } from "node:assert/strict";
import { serverTest } from "../support/harness.ts";
import { paper } from "./e_invoices.ts";
import { select } from "./support.ts";

const FOUR = `13.06.2025 | Alfa | -30,00 / 14.06.2025 | Beta | 50,00 /
  15.06.2025 | Gama | -1,00 / 16.06.2025 | Delta | -2,00`;

/** Each has four movements that add 17 to the account. */
const PAGES = {
  "a closing balance with a date": `Banque Sud / Relevé / Date | Libellé | Montant /
    31.05.2025 | Ancien solde | 10,00 / ${FOUR} / 30.06.2025 | Solde en euros | 27,00`,
  "balances as rows, in words that are not known": `Banka Jih / Výpis / Datum | Popis | EUR /
    01.06.2025 | Pocatecni zustatek | 10,00 / ${FOUR} / 30.06.2025 | Konecny zustatek | 27,00`,
  "a summary in words that are not known": `Banka Jih / Výpis / Obdobi 1.6.2025 - 30.6.2025 /
    Pocatecni zustatek |  | 10,00 / Konecny zustatek |  | 27,00 / ${FOUR}`,
  "a currency that is not known": `Bankasi / 13.06.2025 | Alfa | -30,00 TL | 70,00 TL /
    14.06.2025 | Beta | 50,00 TL | 120,00 TL / 15.06.2025 | Gama | -1,00 TL | 119,00 TL /
    16.06.2025 | Delta | -2,00 TL | 117,00 TL / 17.06.2025 | Saldo dia | 0,00 TL | 117,00 TL`,
  "balances with a zero for their amount": `Banco Sul / Extrato / Data | Histórico | Valor | Saldo /
    31.05.2025 | COD. 0 | 0,00 | 100,00 / 13.06.2025 | Alfa | -30,00 | 70,00 /
    13.06.2025 | 0000 SALDO DIA | 0,00 | 70,00 / 14.06.2025 | Beta | 50,00 | 120,00 /
    15.06.2025 | Gama | -1,00 | 119,00 / 16.06.2025 | Delta | -2,00 | 117,00`,
  "a balance at the end of the first day": `South Bank / Statement /
    Balance on 13 June 2025 | 70,00 / Balance on 30 June 2025 | 117,00 /
    Date | Description | Amount | Balance / 13.06.2025 | Alfa | -30,00 | 70,00 /
    14.06.2025 | Beta | 50,00 | 120,00 / 15.06.2025 | Gama | -1,00 | 119,00 /
    16.06.2025 | Delta | -2,00 | 117,00`,
  "Dutch marks": `Zuidbank / Rekeningoverzicht / Vorig openstaand saldo | 90,00 Af /
    Nieuw openstaand saldo | 73,00 Af / Datum | Omschrijving | Bedrag /
    13.06.2025 | Alfa | 30,00 Af / 14.06.2025 | Beta | 50,00 Bij /
    15.06.2025 | Gama | 1,00 Af / 16.06.2025 | Delta | 2,00 Af`,
  "a balance under its label": `Stadtbank / Kontoauszug / Alter Saldo |  | 10,00 /
    Datum | Vorgang | Betrag / ${FOUR} / - | - | Neuer Saldo / - | - | 27,00`,
};

const files = Object.entries(PAGES).map(([name, text]) => [`${name}.pdf`, paper(text)]);

serverTest("a statement balances in any words", Object.fromEntries(files), async (server) => {
  const sql =
    `SELECT file, rows, status, (SELECT sum(amount) FROM transactions t WHERE t.file = s.file)
    FROM statements s`;
  const found: string[] = [];
  for (const [name] of files) found.push(...await select(server, name as string, sql));
  deepEqual(found, files.map(([name]) => `${name} | 4 | balanced | 17`));
});
