import { deepEqual, equal, match } from "node:assert/strict";
import { INVOICE_LAYOUTS } from "../../scripts/support/papers/invoice_layouts.ts";
import { makeInvoice } from "../../scripts/support/papers/invoices.ts";
import { photograph } from "../../scripts/support/papers/sheet.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { apply } from "../support/changes.ts";
import { mail } from "../support/containers.ts";
import { docx, paragraph } from "../support/documents.ts";
import { Home, repeats, serverTest } from "../support/harness.ts";
import { stream } from "../support/pdf_judges.ts";
import { onceRead } from "../support/scans.ts";
import { cfdi, cii, E_INVOICES, nfe, page, paper, sale } from "./e_invoices.ts";
import { EXPORTS } from "./exports.ts";
import { checksOf, rowsOf, select } from "./support.ts";

const TOTAL = "SELECT count(*), sum(total) FROM invoices";

serverTest("every format of electronic invoice is exact", {
  ...E_INVOICES,
  "more/credit.xml": cii(381),
  "more/payslip.xml": cfdi("N"),
  "more/void.xml": nfe(101),
}, async (server) => {
  const sql = "SELECT date, issuer, customer, net, tax, total, kind, status FROM invoices";
  for (const path of Object.keys(E_INVOICES)) {
    const row = "2025-03-14 | Olmo & Hijos S.L. | Ana Ruiz | 100 | 21 | 121 | invoice | exact";
    deepEqual(await select(server, path, sql), [row], path);
  }
  deepEqual(await select(server, "more", "SELECT file, net, total, kind, status FROM invoices"), [
    "more/credit.xml | -100 | -121 | credit_note | exact",
    "more/void.xml | 100 | 121 | invoice | doubtful",
  ]);
  match(
    await server.ask("read_file", { path: "cfdi.xml" }),
    /\nCFDI invoice: series F; number 7; date 2025-03-14; .* total 121; currency MXN\n\n<cfdi/,
  );
});

const HEAD = "Olmo S.L. / Factura 12 | Fecha: 14/03/2025";
/** By what each shows: its page, and its net, tax, withholding, total, kind and status. */
const CASES: Record<string, [string, string]> = {
  "a prepayment": [
    `${HEAD} / Base | 100,00 / IVA 21% | 21,00 / Total | 121,00 / Anticipo | 50,00 / A pagar | 71,00`,
    "100 21 - 121 invoice checked",
  ],
  "an earlier debt": [
    `${HEAD} / Base | 100,00 / IVA 21% | 21,00 / Total factura | 121,00 / Deuda anterior | 30,00 / Total a pagar | 151,00`,
    "100 21 - 121 invoice checked",
  ],
  "withholding": [
    `${HEAD} / Base | 100,00 / IVA 21% | 21,00 / Total | 121,00 / IRPF 15% | -15,00 / Total a pagar | 106,00`,
    "100 21 15 106 invoice checked",
  ],
  "two rates": [
    `${HEAD} / Base imponible | Cuota IVA | Total factura / 100,00 | 21,00 / 50,00 | 5,00 | 176,00`,
    "150 26 - 176 invoice checked",
  ],
  "only lines": [
    `${HEAD} / Pan de molde | 2,50 / Leche entera | 1,25 / Total | 3,75`,
    "- - - 3.75 invoice checked",
  ],
  "a total alone": [`${HEAD} / Total | 3,75`, "- - - 3.75 invoice unchecked"],
  "figures that do not add up": [
    `${HEAD} / Subtotal | 100,00 / IVA | 8,00 / Total a pagar | 110,00`,
    "100 8 - 110 invoice doubtful",
  ],
  "two totals": [
    `${HEAD} / Total factura | 80,00 / Total a pagar | 95,00`,
    "- - - 95 invoice doubtful",
  ],
  "cash less change": [
    "Bar Sol / 14/03/2025 18:02 / TOTAL | 7,40 / EFECTIVO | 10,00 / CAMBIO | 2,60",
    "- - - 7.4 receipt checked",
  ],
  "rounding": [
    "Sun Shop / Receipt / Date: 14/03/2025 / Total | 30.91 / Rounding | -0.01 / Total rounded | 30.90",
    "- - - 30.9 receipt checked",
  ],
  "a credit note": [
    "Moulin SARL / Avoir AV-5 / Date de facture | 14/03/2025 / Total HT | 100,00 / TVA 20% | 20,00 / Total TTC | 120,00",
    "-100 -20 - -120 credit_note checked",
  ],
  "German": [
    "Holz GmbH / Rechnung Nr. 5 vom 14.03.2025 / Nettobetrag | 1.000,00 / 19% MwSt. | 190,00 / Gesamtbetrag | 1.190,00",
    "1000 190 - 1190 invoice checked",
  ],
  "Dutch": [
    "Kaas B.V. / Factuurnummer: 5 / Factuurdatum: 14 maart 2025 / Totaal excl. btw | 10,00 / Btw 9% | 0,90 / Te betalen | 10,90",
    "10 0.9 - 10.9 invoice checked",
  ],
  "Italian": [
    "Pasta S.r.l. / Fattura n. 5 del 14/03/2025 / Imponibile | 10,00 / IVA 22% | 2,20 / Totale documento | 12,20",
    "10 2.2 - 12.2 invoice checked",
  ],
  "a boleto": [
    `Beneficiário: Luz Ltda / 00190.50095 40144.816069 06809.350314 3 37370000000100 /
    Data do documento | Valor do documento / 14/03/2025 | 1,00`,
    "- - - 1 invoice checked",
  ],
};

serverTest(
  "a total is chosen and confirmed by the other figures",
  Object.fromEntries(Object.entries(CASES).map(([name, [text]]) => [`${name}.pdf`, paper(text)])),
  async (server) => {
    const sql = "SELECT date, net, tax, withheld, total, kind, status FROM invoices";
    for (const [name, [, expected]] of Object.entries(CASES)) {
      const row = `2025-03-14 ${expected}`.replace(/-(?= )/g, "NULL").replaceAll(" ", " | ");
      deepEqual(await select(server, `${name}.pdf`, sql), [row], name);
    }
  },
);

const SUMS = "Fecha: 14/03/2025 / Base imponible | 100,00 / IVA 21% | 21,00 / Total | 121,00";

serverTest("other papers with totals are no invoices", {
  "quote.pdf": paper(`Olmo S.L. / PRESUPUESTO Nº 12 / ${SUMS} / La factura se emite al terminar`),
  "proforma.pdf": paper(`Olmo S.L. / Factura proforma 12 / ${SUMS}`),
  "contract.pdf": paper(`CONTRATO DE ALQUILER / ${SUMS} / Se entrega recibo cada mes`),
  "payslip.pdf": paper(
    "Olmo S.L. / Recibo / Fecha: 31/03/2025 / Salario base | 1.500,00 / Total devengado | 1.500,00 / Líquido a percibir | 1.200,00",
  ),
  "statement.xml": EXPORTS["camt.xml"],
  "reminder.eml": mail("Your invoice", "Invoice 12\nDate: 14 March 2025\nTotal: 121.00"),
}, async (server) => {
  const reply = await server.ask("query_table", { path: ".", sql: TOTAL });
  match(reply, /^From 0 invoices and receipts\. 6 other files have none\.$/m);
});

const hybrid = (xml: string) =>
  pdf([page(sale())], {
    objects: [stream(xml), "<< /Type /Filespec /F (factur-x.xml) /EF << /F 4 0 R >> >>"],
    catalog: "/Names << /EmbeddedFiles << /Names [(factur-x.xml) 5 0 R] >> >>",
  });
const SLIP = "Bar Sol / 14/03/2025 18:02 / TOTAL | 7,40 / EFECTIVO | 10,00 / CAMBIO | 2,60";

serverTest("one invoice in several files is one row, and a PDF of several gives several", {
  "same/a.pdf": paper(sale()),
  "same/a.xml": cii(),
  "same/a.eml": mail("Factura", "Adjunta", { "a.pdf": paper(sale()) }),
  "same/a.docx": docx(
    sale().replace("&", "&amp;").split(/\s+\/\s+/).map((line) =>
      paragraph(line.replace(" | ", "    "))
    ).join(""),
  ),
  "hybrid.pdf": hybrid(cii()),
  "many.pdf": paper(
    sale("F-1"),
    sale("F-2"),
    "Factura nº: F-2 / Condiciones generales",
    sale("F-3"),
  ),
  "tills/1.pdf": paper(SLIP),
  "tills/2.pdf": paper(SLIP),
}, async (server) => {
  const sql = "SELECT number, status, file, place FROM invoices";
  const reply = await server.ask("query_table", { path: "same", sql });
  deepEqual(rowsOf(reply), ["F-7 | exact | same/a.xml | NULL"]);
  match(reply, /^From 1 invoice or receipt: 1 exact\..*\nNotes: 3 copies/m);
  deepEqual(await select(server, "hybrid.pdf", sql), ["F-7 | exact | hybrid.pdf | page 1"]);
  deepEqual(await select(server, "many.pdf", "SELECT number, place FROM invoices"), [
    "F-1 | page 1",
    "F-2 | page 2",
    "F-3 | page 4",
  ]);
  const tills = await server.ask("query_table", { path: "tills", sql: TOTAL });
  deepEqual(rowsOf(tills), ["2 | 14.8"]);
  match(tills, /Check: These may be one and the same, and both count/);
});

serverTest("a reply names what the model should look at", {
  "bought.pdf": paper(sale("A-1", "Olmo S.L.", "Ana Ruiz Gil")),
  "sold.pdf": paper(sale("1", "Ana Ruiz Gil", "Pino S.A.")),
  "two.pdf": paper(CASES["two totals"][0]),
  "bare.pdf": paper(CASES["a total alone"][0]),
  "open.pdf": paper("Sun Shop / Invoice 5 / Date: 03/04/2025 / Tea bags | $2.00 / Total | $2.00"),
  "lost.pdf": "%PDF-1.4 and no more",
}, async (server) => {
  const checks = checksOf(await server.ask("query_table", { path: ".", sql: TOTAL })).join("\n");
  match(checks, /could not be read .*"lost.pdf"/);
  match(checks, /Sales and purchases are mixed: "Ana Ruiz Gil" issued 1/);
  match(checks, /Look at "two.pdf", page 1\. The total may be 95.00 or 80.00/);
  match(
    checks,
    /Look at "open.pdf", page 1\. Nothing shows whether the date is 2025-04-03 or 2025-03-04/,
  );
  match(checks, /No other figure confirms the total of: "bare.pdf"/);
});

serverTest("invoices are joined with payments, and saved for the accountant", {
  "q1/paid.pdf": paper(
    "Casa S.L. / Factura 1 | Fecha: 01/02/2025 / Alquiler | 1.032,98 € / Total | 1.032,98 €",
  ),
  "q1/unpaid.pdf": paper(sale()),
  "q1/bank.xml": EXPORTS["camt.xml"],
}, async (server) => {
  const sql =
    "SELECT number, total FROM invoices i WHERE NOT EXISTS (SELECT 1 FROM transactions WHERE amount = -i.total)";
  deepEqual(await select(server, "q1", sql), ["F-7 | 121"]);
  await apply(server, "convert_files", { inputs: [{ path: "q1", sql }], to: "unpaid.xlsx" });
  deepEqual(await select(server, "unpaid.xlsx", "SELECT * FROM t"), ["F-7 | 121"]);
});

const FIELDS =
  "SELECT date, number, issuer, issuer_tax_id, customer, total, currency, status FROM invoices";
const spell = ({ date, number, issuer, issuerTaxId, customer = "NULL", total, currency }) =>
  [date, number, issuer, issuerTaxId, customer, total, currency, "checked"].join(" | ")
    .toUpperCase();

Deno.test("an invoice in any layout gives its fields", async () => {
  using home = new Home();
  await using server = await home.serve();
  for (const [seed, layout] of INVOICE_LAYOUTS.slice(0, repeats(33)).entries()) {
    const made = await makeInvoice(layout, 700 + seed);
    home.plant({ [`${seed}.pdf`]: made.pdf });
    equal((await select(server, `${seed}.pdf`, FIELDS)).join("\n").toUpperCase(), spell(made));
  }
});

Deno.test("a photo of a till's receipt gives its fields", async () => {
  const made = await makeInvoice(INVOICE_LAYOUTS[10], 4);
  using home = new Home({ "q1/IMG_1.jpg": (await photograph(made.pdf, 200, seeded(1)))[0] });
  await using server = await home.serve();
  const sql = "SELECT date, total, kind, status FROM invoices";
  const reply = await onceRead(server, "query_table", { path: "q1", sql });
  deepEqual(rowsOf(reply), [`${made.date} | ${made.total} | receipt | checked`]);
});
