/** The tables of a word processor's document or a web page are queried like a workbook's. */
import { match } from "node:assert/strict";
import { convert } from "../support/changes.ts";
import { docx, epub, openDocument, paragraph } from "../support/documents.ts";
import { refusal, serverTest } from "../support/harness.ts";

const ROWS = [["Concepto", "Importe"], ["Luz", "1.200,50 €"], ["Agua", "30,25 €"], [
  "Total",
  "1.230,75 €",
]];
const OTHER = [["Persona", "Horas"], ["Ana", "7"], ["Rui", "5"]];

const table = (rows: string[][], [all, row, cell]: ((inside: string) => string)[]) =>
  all(rows.map((cells) => row(cells.map(cell).join(""))).join(""));
const tag = (name: string) => (inside: string) => `<${name}>${inside}</${name}>`;
const WORD = [tag("w:tbl"), tag("w:tr"), (text) => tag("w:tc")(paragraph(text))];
const OPEN = [
  tag("table:table"),
  tag("table:table-row"),
  (text) => tag("table:table-cell")(tag("text:p")(text)),
];
const WEB = [tag("table"), tag("tr"), tag("td")];
const RICH = [
  (rows) => `{\\rtf1\\ansi ${rows}}`,
  (cells) => `\\trowd\\cellx2000\\cellx4000 ${cells}\\row `,
  (text) => `\\intbl ${text.replace("€", "\\'80")}\\cell `,
];

serverTest("a document's tables are queried and converted", {
  "a.docx": docx(paragraph("Gastos") + table(ROWS, WORD) + paragraph("Y") + table(OTHER, WORD)),
  "a.odt": openDocument("text", table(ROWS, OPEN)),
  "a.rtf": table(ROWS, RICH),
  "a.epub": epub(`</p>${table(ROWS, WEB)}<p>`),
  "a.html": `<html><p>Gastos</p>${table(ROWS, WEB).replace("30,25", "<s>99,00</s> 30,25")}</html>`,
  "letter.docx": docx(paragraph("Dear Ana")),
}, async (server, home) => {
  const sql = "SELECT sum(Importe) FROM t";
  for (const path of ["a.docx", "a.odt", "a.rtf", "a.epub", "a.html"]) {
    match(await server.ask("query_table", { path, sql }), /^1230\.75$/m, path);
  }
  match(await server.ask("query_table", { path: "a.docx", sql }), /Not in it: "table_2"/);
  const hours = { path: "a.docx", sql: 'SELECT sum(Horas) FROM "table_2"' };
  match(await server.ask("query_table", hours), /^12$/m);
  match(await refusal(server, "query_table", { path: "letter.docx" }), /no table/);
  await convert(server, "a.csv", "*.odt");
  match(home.text("a.csv"), /Luz,1200\.50 €/);
});

serverTest("a footnote's raised mark is no digit of its amount", {
  "a.docx": docx(
    table([["What", "Cost"], ["Gas", "5.50"], ["Tea", "2"], ["Rent", "950"]], WORD).replace(
      "950</w:t></w:r>",
      '$&<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>',
    ),
  ),
  "a.html": table(
    [["What", "Cost"], ["Gas", "5.50"], ["Tea", "2"], ["Rent", "950<sup>1</sup>"]],
    WEB,
  ),
}, async (server) => {
  for (const path of ["a.docx", "a.html"]) {
    match(
      await server.ask("query_table", { path, sql: "SELECT sum(Cost) FROM t" }),
      /Check: .*950¹/,
    );
    match(await convert(server, `${path}.csv`, path), /"Cost" has 1 cell that is no number/);
  }
});
