/** Each spoilt input gives an answer or a clear refusal. FILECLERK_FUZZ is the number of tries of each. */
import { PDFDocument } from "@cantoo/pdf-lib";
import { ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { megabytes } from "../../scripts/bench/measure.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { seeded } from "../../scripts/support/random.ts";
import { unzip, zip } from "../../scripts/support/zip.ts";
import { E_INVOICES, page, paper, sale } from "../records/e_invoices.ts";
import { EXPORTS } from "../records/exports.ts";
import { mail, tar } from "../support/containers.ts";
import { doc, docx, paragraph, ppt, workbook } from "../support/documents.ts";
import { Home, IS_LINUX, repeats } from "../support/harness.ts";
import { STATEMENTS } from "../support/statements.ts";
import { damage } from "./damage.ts";

const TRIES = repeats(Number(Deno.env.get("FILECLERK_FUZZ") ?? 2));
const SEED = Number(Deno.env.get("FILECLERK_SEED") ?? 1);
/** A call that outlasts the server's own deadline by this much is hung. */
const HUNG_MS = 60_000;
const MOST_MEGABYTES = 1500;

const read = (path) => ["read_file", { path }];
const query = (sql) => (path) => ["query_table", { path, sql }];
const change = (tool, args) => (path) => [tool, { path, ...args, confirm: true }];
const LEDGER = query("SELECT sum(amount) FROM transactions");
const INVOICES = query("SELECT sum(total) FROM invoices");
const ROWS = query("SELECT * FROM t");

async function makeForm() {
  const form = await PDFDocument.create({ updateMetadata: false });
  const own = form.addPage();
  own.drawText("Firma: Ana Ruiz", { x: 50, y: 600, size: 12 });
  form.getForm().createTextField("nombre").addToPage(own, { x: 50, y: 700 });
  form.getForm().createCheckBox("acepto").addToPage(own, { x: 50, y: 500 });
  return await form.save({ useObjectStreams: false });
}

function makeBudget() {
  const parts = unzip(
    workbook("xlsx", {
      Gastos: [["Concepto", "Mes", "Año"], ["Luz", 50, 600], ["Agua", 20, 240], ["Total", 70, 840]],
    }),
  );
  const formulas = {
    C2: "B2*12",
    C3: 'IF(B3&gt;0,ROUND(B3*12,2),"")',
    B4: "SUM(B2:B3)",
    C4: 'SUMIF(A2:A3,"*",C2:C3)',
  };
  const sheet = parts["xl/worksheets/sheet1.xml"].toString()
    .replace(
      /<c r="(\w+)"[^>]*>/g,
      (tag, cell) => formulas[cell] ? `${tag}<f>${formulas[cell]}</f>` : tag,
    );
  return zip({ ...parts, "xl/worksheets/sheet1.xml": sheet });
}

const STATEMENT = "Extracto de cuenta / Saldo anterior | 100,00 / Fecha | Importe | Saldo / " +
  "13/01/2025 Luz | -10,00 | 90,00 / 14/01/2025 Agua | -20,00 | 70,00 / Saldo final | 70,00";
const LETTER = paragraph("Calle ", "Mayor 12") +
  `<w:tbl><w:tr><w:tc>${paragraph("Ana")}</w:tc></w:tr></w:tbl>`;
const EDITS = [{ old_text: "Mayor 12", new_text: "Sol 3\n\nMadrid" }];

/** By a file's name: its content, and the calls to try on it. */
const TARGETS = {
  ...Object.fromEntries(
    Object.entries(EXPORTS).map(([name, content]) => [name, [content, LEDGER]]),
  ),
  ...Object.fromEntries(
    Object.entries(E_INVOICES).map(([name, content]) => [name, [content, INVOICES, read]]),
  ),
  ...Object.fromEntries(
    Object.entries(STATEMENTS).slice(0, 4).map((
      [name, [content]],
    ) => [name, [content, LEDGER, ROWS]]),
  ),
  "statement.pdf": [paper(STATEMENT), LEDGER, ROWS],
  "invoice.pdf": [paper(sale(), sale("F-8")), INVOICES, read],
  "pages.pdf": [
    pdf([page(sale()), "Ana Ruiz"]),
    change("edit_pdf", { redact: ["Ana Ruiz"] }),
    (
      path,
    ) => ["convert_files", {
      inputs: [{ path, pages: "2,1" }],
      to: "cut.pdf",
      max_size: "1MB",
      confirm: true,
    }],
  ],
  "form.pdf": [
    await makeForm(),
    read,
    change("edit_pdf", { fields: [{ name: "nombre", value: "Peña" }], flatten: true }),
    change("edit_pdf", { stamps: [{ text: "Hoy", near: "Firma:" }], watermark: "Copia" }),
  ],
  "letter.docx": [docx(LETTER), change("edit_file", { edits: EDITS, track_changes: true })],
  "budget.xlsx": [makeBudget(), read, ROWS, change("edit_file", { append_rows: [["Gas", 30]] })],
  "old.doc": [doc("Hola", "Cabecera"), read],
  "old.ppt": [ppt("Uno", "Dos"), read],
  "mail.eml": [mail("Factura", "Adjunta", { "a.xml": E_INVOICES["cii.xml"] }), read, INVOICES],
  "files.tar": [tar({ "a.txt": "uno", "b/c.txt": "dos" }), read],
  "film.mp4": [
    Buffer.from(
      "\0\0\0\x10ftypisom\0\0\0\0\0\0\0\x22moov\0\0\0\x1aloci\0\0\0\0en\0\0\0\x02\0\0\0\x30\0\0\0\0",
      "latin1",
    ),
    read,
  ],
};

/** What is typed into a call is parsed too. */
const TYPED = {
  "sum(R$ 1.234,56; 7,50) + 15% of round(2^-3 * sqrt(2), 4) - (2026-01-31 + 1 month - 2026-01-01)":
    (expression) => ["calculate", { expression }],
  "WITH x AS (SELECT Mes / 2 AS m FROM t WHERE Concepto LIKE '%u%') SELECT sum(m) - count(*) FROM x, t GROUP BY 1 = 1":
    (sql) => query(sql)("whole.xlsx"),
  '=IF(SUM(Gastos!$B$2:B3)>0,VLOOKUP("Luz",A2:C3,3,0)&TEXT(B2,"0.00"),DATE(2025,1,31))': (
    formula,
  ) => ["edit_file", { path: "whole.xlsx", cells: [{ cell: "E1", formula }] }],
  "# Baja\n\n| a | b |\n| - | -: |\n| **1** | [2](https://example.org) |\n\n1. uno\n   - dos\n\n\\pagebreak\n> fin":
    (content) => ["write_file", { path: "new.docx", content }],
};

Deno.test("spoilt files and words give an answer or a clear refusal, within time and memory", async () => {
  using home = new Home({ "whole.xlsx": makeBudget() });
  await using server = await home.serve();
  const random = seeded(SEED);
  const faults: string[] = [];
  const attempt = async ([tool, args], bytes: Uint8Array) => {
    const { text } = await server.call(tool, args, { timeout: HUNG_MS }).catch((error) => ({
      text: `bug: ${error}`,
    }));
    const isHungry = IS_LINUX && faults.length === 0 && megabytes(server.pid) > MOST_MEGABYTES;
    if (!/\bbug\b/.test(text) && !isHungry) return;
    const kept = Deno.makeTempFileSync({ prefix: "fileclerk-fuzz-" });
    Deno.writeFileSync(kept, bytes);
    faults.push(
      `${tool} ${JSON.stringify(args).slice(0, 120)} on ${kept}: ${
        isHungry ? "memory" : text.slice(-200)
      }`,
    );
  };
  for (let round = 0; round < TRIES; round++) {
    for (const [name, [content, ...calls]] of Object.entries(TARGETS)) {
      const bytes = damage(content, random);
      home.plant({ [`${round}/${name}`]: bytes });
      for (const call of calls) await attempt(call(`${round}/${name}`), bytes);
    }
    for (const [text, call] of Object.entries(TYPED)) {
      const bytes = damage(text, random);
      await attempt(call(Buffer.from(bytes).toString("latin1")), bytes);
    }
  }
  ok(faults.length === 0, faults.join("\n"));
});
