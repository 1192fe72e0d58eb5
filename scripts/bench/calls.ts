/** Every tool and each of its modes: a new server's first call, a later one, and the terminal. */
import { ok } from "node:assert/strict";
import { join } from "node:path";
import { QUICK_START } from "../support/bundle.ts";
import { broadly, type Connection } from "../support/client.ts";
import { output } from "../support/project.ts";
import { DATA, emptyCache } from "./data.ts";
import { household } from "./household.ts";
import { heading, row, timed } from "./measure.ts";
import type { Launch } from "./race.ts";

/** Its name, its tool and arguments, and its command line if it has one. */
type Call = [name: string, tool: string, args: Record<string, unknown>, command?: string[]];

const SUM = "SELECT sum(Importe) FROM t";
const SPENT = "SELECT sum(amount) FROM transactions";
const BILLED = "SELECT sum(total) FROM invoices";
const BY_FIELDS = [{ document: "invoice", destination: "{doc_year}/{issuer}" }];
const MOVED = [{ old_text: "Mayor 12", new_text: "Mayor 21" }];

const read = (
  name: string,
  path: string,
  more = {},
  ...flags: string[]
): Call => [`Read ${name}`, "read_file", { path, ...more }, ["read", path, ...flags]];
const query = (
  name: string,
  path: string,
  sql: string,
): Call => [`Total ${name}`, "query_table", { path, sql }, ["query", path, sql]];
const convert = (
  name: string,
  path: string,
  to: string,
  more = {},
  ...flags: string[]
): Call => [name, "convert_files", { inputs: [{ path }], to, ...more }, [
  "convert",
  path,
  to,
  ...flags,
]];
const editPdf = (
  name: string,
  path: string,
  more: object,
  ...flags: string[]
): Call => [
  name,
  "edit_pdf",
  { path, ...more },
  flags.length > 0 ? ["edit-pdf", path, ...flags] : undefined,
];

const QUESTIONS: Call[] = [
  ["Calculate", "calculate", { expression: "1.234,56 + 21%" }, ["calc", "1.234,56 + 21%"]],
  ["List", "list_folder", { path: ".", depth: 3 }, ["list", ".", "--depth", "3"]],
  ["Statistics", "folder_stats", { path: "." }, ["stats", "."]],
  ["Find by name", "find_files", { path: ".", name: "*.pdf" }, ["find", ".", "*.pdf"]],
  ["Find by date taken", "find_files", { path: ".", date_after: "2020-01-01" }, [
    "find",
    ".",
    "--date-after",
    "2020-01-01",
  ]],
  ["Duplicates", "find_duplicates", { path: "." }, ["duplicates", "."]],
  ["Similar photos", "find_duplicates", { path: ".", similar: true }, [
    "duplicates",
    ".",
    "--similar",
  ]],
  ["Search", "search_in_files", { path: ".", query: "factura" }, ["search", ".", "factura"]],
  ["Search by regex", "search_in_files", { path: "invoices", query: "B\\d{8}", regex: true }, [
    "search",
    "invoices",
    "B\\d{8}",
    "--regex",
  ]],
  ["Find by subject", "find_documents", { path: ".", query: "factura papel" }, [
    "find-documents",
    ".",
    "factura papel",
  ]],
  read("text", "notes.md"),
  read("a PDF", "contract.pdf"),
  read("a Word file", "contract.docx"),
  read("a workbook", "spending.xlsx"),
  read("an archive", "old.zip"),
  read("a form", "form.pdf"),
  read("a photo", "photos/0.jpg"),
  read("a scan as text", "scans/scan.pdf", { as_text: true }, "--as-text"),
  read(
    "the differences",
    "contract.docx",
    { compare_to: "contract v2.docx" },
    "--compare-to",
    "contract v2.docx",
  ),
  query("a CSV", "spending.csv", SUM),
  query("a workbook", "spending.xlsx", SUM),
  query("a PDF's table", "bank/2020-01-01.pdf", "SELECT count(*) FROM t"),
  query("the statements", "bank", SPENT),
  query("the invoices", "invoices", BILLED),
  query("the whole folder's invoices", ".", BILLED),
  ["Past changes", "list_changes", {}, ["changes", "."]],
];

/** Each is previewed, confirmed and then undone. */
const CHANGES: Call[] = [
  ["Organise by type", "organize_folder", { path: ".", recursive: true }, [
    "organize",
    ".",
    "--recursive",
  ]],
  ["Organise by date", "organize_folder", { path: "photos", by: "date" }, [
    "organize",
    "photos",
    "--by",
    "date",
  ]],
  ["Organise by fields", "organize_folder", { path: "invoices", rules: BY_FIELDS }],
  ["Copy the photos", "move_files", { moves: [{ from: "photos", to: "copy" }], copy: true }],
  ["Trash", "trash_files", { paths: ["letters/*"] }],
  ["Create a folder", "create_folder", { path: "new" }],
  ["Write a letter, .docx", "write_file", { path: "new.docx", content: "# Baja\n\nHola" }],
  ["Write a letter, .pdf", "write_file", { path: "new.pdf", content: "# Baja\n\nHola" }],
  ["Edit text", "edit_file", { path: "notes.md", edits: MOVED }],
  ["Edit a Word file", "edit_file", { path: "contract.docx", edits: MOVED }],
  ["Add a row", "edit_file", {
    path: "spending.xlsx",
    append_rows: [["2025-01-01", "Gimnasio", 34.9]],
  }],
  convert("Zip", "invoices", "new.zip"),
  convert("Unzip", "old.zip", "new/"),
  convert("Join PDFs", "bank", "new.pdf"),
  convert("Split a PDF", "contract.pdf", "new/{page}.pdf"),
  convert("Print Markdown", "notes.md", "new.pdf"),
  convert(
    "Shrink a photo",
    "photos/0.jpg",
    "new.jpg",
    { max_size: "300KB" },
    "--max-size",
    "300KB",
  ),
  convert("A photo as a scan", "scans/receipt.jpg", "new.pdf", { scan: true }, "--scan"),
  convert("Make searchable", "scans/scan.pdf", "new.pdf", { searchable: true }, "--searchable"),
  convert("CSV to Excel", "spending.csv", "new.xlsx"),
  editPdf("Fill a form", "form.pdf", { fields: [{ name: "field0", value: "Ana" }] }),
  editPdf("Number the pages", "contract.pdf", { stamps: [{ text: "{page}", at: "bottom" }] }),
  editPdf("Watermark", "contract.pdf", { watermark: "Copia" }, "--watermark", "Copia"),
  editPdf("Redact", "contract.pdf", { redact: ["Ana Ruiz"] }, "--redact", "Ana Ruiz"),
  editPdf("Lock", "contract.pdf", { new_password: "secreto" }),
];

export async function calls(launch: Launch): Promise<void> {
  const folders = [await household(1), await household(10)];
  const only = new RegExp(Deno.env.get("FILECLERK_CALLS") ?? "");
  heading("Call", "First", "Later", "Terminal", "Ten times the size: first", "Later", "Terminal");
  for (const call of [...QUESTIONS, ...CHANGES].filter(([name]) => only.test(name))) {
    const cells: string[] = [];
    for (const folder of folders) cells.push(...await timeCall(launch, folder, call));
    row(call[0], ...cells);
  }
}

async function timeCall(launch: Launch, folder: string, call: Call): Promise<string[]> {
  const [, tool, args, command] = call;
  const isChange = CHANGES.includes(call);
  const times: number[] = [];
  emptyCache();
  {
    await using server = await launch(folder);
    const ask = async (): Promise<void> => {
      let reply = await askUntilDone(server, tool, args);
      const plan_id = /plan_id: (\w+)/.exec(reply)?.[1];
      while (isChange && !reply.includes("operation_id")) {
        reply = await server.ask(tool, { confirm: true, plan_id });
      }
    };
    for (let round = 0; round < 2; round++) {
      times.push((await timed(ask))[0]);
      if (isChange) await server.ask("undo", { confirm: true });
    }
  }
  if (command) {
    emptyCache();
    times.push(
      (await timed(() => runCommand(folder, isChange ? [...command, "--confirm"] : command)))[0],
    );
    if (isChange) await runCommand(folder, ["undo", ".", "--confirm"]);
  }
  if (isChange) await Deno.remove(join(folder, ".fileclerk"), { recursive: true });
  return [0, 1, 2].map((at) => times[at] === undefined ? "" : (times[at] / 1000).toFixed(2));
}

/** A long preview is asked for again, as a model would. */
async function askUntilDone(server: Connection, tool: string, args: Call[2]): Promise<string> {
  while (true) {
    const { text, isError } = await server.call(tool, args);
    if (text.startsWith("Not finished yet")) continue;
    ok(!isError, text);
    return text;
  }
}

function runCommand(cwd: string, words: string[]): Promise<string> {
  const { command, args = [] } = broadly(join(DATA, "bundle", QUICK_START), words);
  return output(command, args, { cwd, env: { XDG_CACHE_HOME: join(DATA, "cache") } });
}
