/** Shows FileClerk at work on a scratch folder, through a real MCP client. */
import { join } from "node:path";
import { Connection, MAIN } from "./support/client.ts";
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

const scratch = await Deno.makeTempDir({ prefix: "fileclerk-demo-" });
const folder = join(scratch, "Downloads");
plant(folder, FILES);

const path = "Downloads";
const CALLS: [question: string, tool: string, args: Record<string, unknown>][] = [
  ["What is in my Downloads?", "folder_stats", { path }],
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
  ["0.3 - 0.1?", "subtract", { a: 0.3, b: 0.1 }],
  ["1.1 × 1.1?", "multiply", { a: 1.1, b: 1.1 }],
  ["100 ÷ 3?", "divide", { a: 100, b: 3 }],
  ["2 to the 100?", "power", { base: 2, exponent: 100 }],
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
