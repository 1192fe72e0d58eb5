/** Shows FileClerk at work on a scratch folder, through a real MCP client. */
import { join } from "node:path";
import { Connection, MAIN } from "./support/client.ts";
import { INVOICE_LAYOUTS } from "./support/papers/invoice_layouts.ts";
import { makeInvoice } from "./support/papers/invoices.ts";
import { STATEMENT_LAYOUTS } from "./support/papers/statement_layouts.ts";
import { makeStatement } from "./support/papers/statements.ts";
import { pdf } from "./support/pdf.ts";
import { type Files, plant } from "./support/tree.ts";

const FILES: Files = {
  "notas.txt": "Reunión del lunes\nTODO: pedir cita para la caldera\nDirección: Calle Mayor 12\n",
  "factura.pdf": pdf(["Invoice 2024-031", "Boiler service: 184.50\nTODO: pay by March"]),
  "factura (1).pdf": pdf(["Invoice 2024-031", "Boiler service: 184.50\nTODO: pay by March"]),
  "gastos.csv": "concepto,importe\ncaldera,184.50\nluz,62.10\n",
  "backup.py": "# TODO: skip the trash\nprint('done')\n",
  "película.mkv.crdownload": "unfinished",
  "viajes/lisboa.md": "# Lisboa\nComprar os bilhetes de comboio\n",
};

for (const [index, month] of ["2025-01", "2025-02", "2025-03"].entries()) {
  FILES[`banco/${month}.pdf`] =
    (await makeStatement(STATEMENT_LAYOUTS[0]!, index, `${month}-01`)).pdf;
  FILES[`trimestre/${index + 1}.pdf`] = (await makeInvoice(INVOICE_LAYOUTS[index]!, index)).pdf;
}
const SPENDING = "SELECT strftime('%Y-%m', date) AS month, sum(amount) AS spent " +
  "FROM transactions WHERE amount < 0 GROUP BY 1";
const INVOICES = "SELECT date, issuer, net, tax, total, status FROM invoices";

const scratch = await Deno.makeTempDir({ prefix: "fileclerk-demo-" });
const folder = join(scratch, "Downloads");
plant(folder, FILES);

const path = "Downloads";
const CALLS: [question: string, tool: string, args: Record<string, unknown>][] = [
  ["What is in my Downloads?", "folder_stats", { path }],
  ["What did I spend each month?", "query_table", { path: "banco", sql: SPENDING }],
  ["Which invoices do I have?", "query_table", { path: "trimestre", sql: INVOICES }],
  ["Save them for the accountant.", "convert_files", {
    inputs: [{ path: "trimestre", sql: INVOICES }],
    to: "gestor.xlsx",
    confirm: true,
  }],
  ["Make a statement safe to send.", "edit_pdf", {
    path: "banco/2025-01.pdf",
    to: "para el casero.pdf",
    redact: ["iban"],
    watermark: "Solo para el alquiler",
    confirm: true,
  }],
  ["Where did I write TODO?", "search_in_files", { path, query: "TODO" }],
  ["What does the note say?", "read_file", { path: "notas.txt" }],
  ["Which PDFs do I have?", "find_files", { path, name: "*.pdf" }],
  ["Are any the same?", "find_duplicates", { path }],
  ["How would you tidy it?", "organize_folder", { path }],
  ["Go ahead.", "organize_folder", { path, confirm: true }],
  ["Show me.", "list_folder", { path, depth: 2 }],
  ["Put it back.", "undo", { confirm: true }],
  ["Trash the copy.", "trash_files", { paths: ["factura (1).pdf"], confirm: true }],
  ["Give the invoice a better name.", "move_files", {
    moves: [{ from: "factura.pdf", to: "Caldera 2024.pdf" }],
    confirm: true,
  }],
  ["How would you fix the address?", "edit_file", {
    path: "notas.txt",
    edits: [{ old_text: "Mayor 12", new_text: "Mayor 21" }],
  }],
  ["Start a shopping list.", "write_file", { path: "compra.txt", content: "pan\n", confirm: true }],
  ["Make a folder for receipts.", "create_folder", { path: "Recibos", confirm: true }],
  ["Total the bills, with 21% tax.", "calculate", { expression: "184.50 + 62.10 + 21%" }],
  ["0.1 + 0.2?", "add", { a: 0.1, b: 0.2 }],
];

try {
  const args = ["run", `--allow-read=${folder}`, `--allow-write=${folder}`, MAIN, folder];
  await using server = await Connection.open({ command: Deno.execPath(), args });
  for (const [question, tool, given] of CALLS) {
    console.log(
      `%c${question}%c  ${tool} ${JSON.stringify(given)}`,
      "font-weight: bold",
      "color: gray",
    );
    console.log(`${(await server.ask(tool, given)).trimEnd().replace(/^(?=.)/gm, "    ")}\n`);
  }
} finally {
  await Deno.remove(scratch, { recursive: true });
}
