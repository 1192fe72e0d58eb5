/** Papers whose labels or layout mislead, each with the value that a person would read. */
import { deepEqual } from "node:assert/strict";
import { serverTest } from "../support/harness.ts";
import { paper } from "./e_invoices.ts";
import { select } from "./support.ts";

/** By what each shows: its page, and the rows of the query, with ` / ` between them. */
function testPapers(name: string, sql: string, cases: Record<string, [string, string]>) {
  const files = Object.entries(cases).map(([name, [text]]) => [`${name}.pdf`, paper(text)]);
  serverTest(name, Object.fromEntries(files), async (server) => {
    const found = {};
    for (const name in cases) found[name] = (await select(server, `${name}.pdf`, sql)).join(" / ");
    const wanted = Object.entries(cases).map(([name, [, rows]]) => [name, rows]);
    deepEqual(found, Object.fromEntries(wanted));
  });
}

const HEAD = "Olmo S.L. / Factura 12 | Fecha: 14/03/2025";
const SUMS = "Base imponible | 100,00 / IVA 21% | 21,00 / Total | 121,00";
const SURE = "2025-03-14 | NULL";

testPapers("an invoice's date is its own", "SELECT date, detail FROM invoices", {
  "a billing period": [
    `Olmo S.L. / Factura 12 / Periodo de facturación: | 08/02/2025 / Fecha: | 14/03/2025 / ${SUMS}`,
    SURE,
  ],
  "the invoice that is corrected": [
    `Moulin SARL / Avoir 3 / Sur facture 118 du 02/03/2025 / Date : 14/03/2025 / ${SUMS}`,
    SURE,
  ],
  "the next invoice": [
    `Moulin SARL / Facture du 14/03/2025 / ${SUMS} / Prochaine facture vers le 21/05/2025`,
    SURE,
  ],
  "a credit note's": [
    `Pixel Ltd / Credit note / Invoice date | 1 March 2025 / Credit note date | 14 March 2025 / ${SUMS}`,
    SURE,
  ],
  "a date with words that are not known": [
    `Olmo S.L. / Factura 12 / Fecha matrícula: 20/05/2016 / Fecha: 14/03/2025 / ${SUMS}`,
    SURE,
  ],
  "French, with no currency": [
    "Moulin SARL / Facture 12 / Date : 04/11/2025 / Pain | 3,00 / Total TTC | 3,00",
    "2025-11-04 | NULL",
  ],
  "a dateline": [
    `Olmo S.L. / Factura 12 / Según encargo de 03/03/2025 / Madrid, a 14 de marzo de 2025 / ${SUMS}`,
    SURE,
  ],
  "one date for two things": [
    `Olmo S.L. / Factura 12 / Fecha del pedido | 12/03/2025 /
    Fecha de la factura/de entrega | 14/03/2025 / ${SUMS}`,
    SURE,
  ],
});

testPapers(
  "an invoice's total is its own",
  "SELECT tax, withheld, total, currency, status FROM invoices",
  {
    "a debt that was partly paid": [
      `Wave Inc / Invoice 12 | Date: March 14, 2025 / Previous balance | 160.00 / Payment | -110.00 /
      Calls | 95.00 / Taxes | 5.00 / Total current charges | 100.00 / Total amount due | 150.00`,
      "5 | NULL | 100 | NULL | checked",
    ],
    "an instalment that is collected with it": [
      `${HEAD} / Base | 100,00 / IVA 21% | 21,00 / Total factura | 121,00 / Plazo del móvil | 15,00 /
      Total a pagar | 136,00`,
      "21 | NULL | 121 | NULL | checked",
    ],
    "only what is left to pay": [
      `Smile LLC / Invoice 12 | Date: March 14, 2025 / Cleaning | 130.00 / Filling | 110.00 /
      Payment | 100.00 / Balance due | 140.00`,
      "NULL | NULL | 240 | NULL | checked",
    ],
    "VAT that is withheld": [
      `${HEAD} / Subtotal | 100.00 / Impuestos trasladados | IVA | 16.00 /
      Impuestos retenidos | IVA | 10.67 / ISR | 10.00 / Total | 95.33`,
      "16 | 20.67 | 95.33 | NULL | checked",
    ],
    "a discount of the whole price": [
      `${HEAD} / Subtotal | 12,00 / Descuento | -12,00 / Total | 0,00`,
      "NULL | NULL | 0 | NULL | checked",
    ],
    "an item that is at a tax's rate of another": [
      `${HEAD} / Milch | 1,19 / Bier | 6,28 / Summe | 7,47 / Netto | 6,39 / MwSt | 1,08`,
      "1.08 | NULL | 7.47 | NULL | checked",
    ],
    "a duty under the tax": [
      `${HEAD} / Energía | 95,00 / Impuesto eléctrico | 5,00 / IVA 21% | 21,00 / Total | 121,00`,
      "21 | NULL | 121 | NULL | checked",
    ],
    "an equivalent in another currency": [
      `Pixel Ltd / Invoice 12 | Date: 14 March 2025 / Subtotal | 100.00 / VAT 20% | 20.00 /
      Total EUR | 120.00 / GBP equivalent: £86.00 and £17.20`,
      "20 | NULL | 120 | EUR | checked",
    ],
  },
);

testPapers("the issuer is not the customer", "SELECT issuer FROM invoices", {
  "a sole trader and a firm": [
    `Ana Ruiz Gil | Pino S.L. / NIF 12345678Z | CIF B58378431 / Factura 12 | Fecha: 14/03/2025 / ${SUMS}`,
    "Ana Ruiz Gil",
  ],
  "a landlord": [
    `Factura 12 | Fecha: 14/03/2025 / Arrendatario | Arrendador / Pino S.L. | Ana Ruiz Gil / ${SUMS}`,
    "Ana Ruiz Gil",
  ],
  "for the attention of": [
    `Jansen B.V. | Vries Webdesign / T.a.v. de heer Jansen | Dorpsweg 9 / Factuur 12 / ${SUMS}`,
    "Vries Webdesign",
  ],
  "the one to be paid": [
    `Acme Ltd | Sam Taylor / Invoice 12 / ${SUMS} / Please make payment to: Sam Taylor`,
    "Sam Taylor",
  ],
  "sold by": [`Factura 12 | Fecha: 14/03/2025 / Vendido por Olmo S.L. / ${SUMS}`, "Olmo S.L."],
});

testPapers("a number is whole", "SELECT number FROM invoices", {
  "in groups": [`Moulin SARL / Facture / N° 32 110 456 789 / ${SUMS}`, "32 110 456 789"],
  "a credit note's": [
    `Pixel Ltd / Credit note / Invoice number | INV-31 / Credit note number | CN-7 / ${SUMS}`,
    "CN-7",
  ],
  "with a zero": [`Bar Sole SNC / Documento N. 0123-0045 / Fattura / ${SUMS}`, "0123-0045"],
});

testPapers("lists, quotes and payslips are no invoices", "SELECT count(*) FROM invoices", {
  "a remittance advice": [
    "Acme Ltd / Remittance Advice / Invoice number | Amount / INV-31 | 600.00 / Total paid | 600.00",
    "0",
  ],
  "a tax return": [`VAT Return / Receipt number 123456 / Date: 14/03/2025 10:11 / ${SUMS}`, "0"],
  "a draft": [`Pixel Ltd / Draft invoice / Invoice number 50 / Date: 14/03/2025 / ${SUMS}`, "0"],
  "a register": [`Libro registro de facturas emitidas / Nº factura: 1 | 15/01/2025 / ${SUMS}`, "0"],
  "a quote with no title": [
    `Olmo S.L. / CIF B58378431 / Presupuesto: 12 / Fecha: 14/03/2025 / ${SUMS}`,
    "0",
  ],
  "a payslip that is called a receipt": [
    "Recibo de Pagamento / CBO 4110 | Admissão 01/02/2020 / Salário | 3.000,00 / Total | 3.000,00",
    "0",
  ],
});

const bought = (words: string) =>
  `Olmo S.L. / ${words} / CIF B58378431 / Fecha: 14/03/2025 / ${SUMS}`;

testPapers("an order's confirmation is no receipt", "SELECT count(*) FROM invoices", {
  "confirmed": [bought("Your order has been confirmed"), "0"],
  "received": [bought("Hemos recibido tu pedido"), "0"],
  "in Portuguese": [bought("Confirmação da sua encomenda"), "0"],
  "in Brazil": [bought("Recebemos o seu pedido"), "0"],
  "in German": [bought("Bestellbestätigung"), "0"],
  "in French": [bought("Confirmation de votre commande"), "0"],
  "in Italian": [bought("Conferma d'ordine"), "0"],
  "in Dutch": [bought("Orderbevestiging"), "0"],
  "a till's thanks": [bought("Gracias por su pedido"), "1"],
  "an invoice that names one": [bought("Factura 12 / Hemos recibido tu pedido"), "1"],
});

const MOVED = "2025-06-13 | -30 | balanced / 2025-06-14 | 50 | balanced";

testPapers(
  "a statement's balances and dates are found wherever they are",
  "SELECT date, amount, (SELECT status FROM statements) FROM transactions ORDER BY date",
  {
    "an overdraft in the debit column": [
      `Banque Sud / Relevé de compte / Date Libellé | Débit | Crédit / Ancien solde | 10,00 /
      13/06/2025 Pain | 30,00 / 14/06/2025 Virement |  | 50,00 / Nouveau solde |  | 10,00`,
      MOVED,
    ],
    "words after a balance's date": [
      `Stadtbank / Kontoauszug / Datum | Text | Betrag / Kontostand am 30.05.2025, Auszug Nr. 5 |  | 10,00 /
      13.06.2025 | Brot | -30,00 / 14.06.2025 | Lohn | 50,00 /
      Kontostand am 30.06.2025 um 20:03 Uhr |  | 30,00`,
      MOVED,
    ],
    "a balance before its label": [
      `Banca Sud / Estratto conto / Data | Importo | Descrizione / 31/05/2025 | 10,00 | SALDO INIZIALE /
      13/06/2025 | -30,00 | Pane / 14/06/2025 | 50,00 | Bonifico / 30/06/2025 | 30,00 | SALDO FINALE`,
      MOVED,
    ],
    "a date under each amount": [
      `Swift Bank / Statement / Description | Incoming | Outgoing | Amount /
      Received from Acme | 50.00 |  | 120.00 / 14 June 2025 / Bakery |  | -30.00 | 70.00 / 13 June 2025`,
      MOVED,
    ],
    "days for headings": [
      `Banco Sul / Extrato / 13 de junho de 2025 Saldo do dia: R$ 70,00 |  | Valor | Saldo por transação /
      Padaria |  | -R$ 30,00 | R$ 70,00 / 14 de junho de 2025 Saldo do dia: R$ 120,00 /
      Pix recebido |  | R$ 50,00 | R$ 120,00`,
      MOVED,
    ],
    "a loan's schedule": [
      `Banco Sur / Cuadro de amortización / Fecha | Concepto | Importe | Saldo /
      13/01/2026 | Cuota | 100,00 | 900,00 / 13/02/2026 | Cuota | 101,00 | 799,00 /
      13/03/2026 | Cuota | 102,00 | 697,00`,
      "[No rows.]",
    ],
  },
);

testPapers(
  "an invoice is read with few of the usual labels",
  "SELECT date, number, issuer, total FROM invoices",
  {
    "an issuer in the small print": [
      `Cliente 00412 / Rio S.L. / Calle Mayor 1 / 41001 Sevilla / Factura 12 | Fecha: 14/03/2025 / ${SUMS} /
    Olmo S.A. - Inscrita en el Registro Mercantil de Sevilla`,
      "2025-03-14 | 12 | Olmo S.A. | 121",
    ],
    "a short word for an invoice": [
      `Olmo S.L. / Fra. Simp: T1-44 / 14/03/2025 / ${SUMS}`,
      "2025-03-14 | T1-44 | Olmo S.L. | 121",
    ],
    "a utility's bill with no title": [
      `Luz S.A. / Periodo facturado: enero / Fecha: 14/03/2025 / ${SUMS}`,
      "2025-03-14 | NULL | Luz S.A. | 121",
    ],
    "no tax, and so only a net": [
      "Moulin SARL / Facture 12 / Date : 14/03/2025 / Pain | 90,00 / Total HT | 90,00",
      "2025-03-14 | 12 | Moulin SARL | 90",
    ],
    "labels in two cells": [
      `Nord GmbH / Rechnung 12 / Datum: 14.03.2025 / Gesamtsumme | netto | 100,00 /
    Umsatzsteuer |  | 19,00 / Gesamtsumme | brutto | 119,00`,
      "2025-03-14 | 12 | Nord GmbH | 119",
    ],
    "fees by the day, and disbursements": [
      `Hale LLP / June 30, 2025 / Invoice 12 / Date | Work | Amount / 05/14/2025 | Call | 350.00 /
    05/20/2025 | Draft | 650.00 / Total fees |  | 1,000.00 / Total disbursements |  | 37.50 /
    Total this invoice |  | 1,037.50`,
      "2025-06-30 | 12 | Hale LLP | 1037.5",
    ],
    "a sole trader with a number in her name": [
      `NFS-e 12 / Data: 14/03/2025 / Prestador do Serviço / ANA LIMA 52998224725 /
    Tomador do Serviço / AZUL S.A. / Valor total | R$ 90,00`,
      "2025-03-14 | 12 | ANA LIMA | 90",
    ],
    "a receipt in prose": [
      "RECIBO / Recebi a importância de R$ 90,00 por pintura / Santos, 14 de março de 2025 / Ana Lima",
      "2025-03-14 | NULL | Ana Lima | 90",
    ],
  },
);
