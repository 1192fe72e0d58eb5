import { PDFDocument } from "@cantoo/pdf-lib";
import { deepEqual, match } from "node:assert/strict";
import { Connection } from "../../scripts/support/client.ts";
import { STATEMENT_LAYOUTS } from "../../scripts/support/papers/statement_layouts.ts";
import { makeStatement } from "../../scripts/support/papers/statements.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { docx, paragraph } from "./documents.ts";
import { onceRead, picture, scannedPage } from "./scans.ts";

/** Starts a command as a client would: from `/`, with only its entry's own variables. */
export function startBare({ command, args, env = {} }) {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const bare = Deno.build.os === "windows"
    ? { command, args, env }
    : { command: "env", args: ["-i", ...variables, command, ...args] };
  return Connection.open({ ...bare, cwd: "/" });
}

/** Starts an installed entry, and reads, searches, organises and undoes with it. */
export async function firstUse(entry, home) {
  home.plant({ "a.pdf": pdf(["boiler"]), "b.txt": "boiler" });
  home.plant({ "Letters/c.docx": docx(paragraph("caldera")) });
  home.plant({ "Letters/d.jpg": await picture("The receipt for the new radiator") });
  const before = home.snapshot();
  await using server = await startBare(entry);
  match(await server.ask("read_file", { path: "a.pdf" }), /Page 1 ---\nboiler/);
  match(await server.ask("read_file", { path: "Letters/c.docx" }), /caldera/);
  match(await server.ask("read_file", { path: "Letters/d.jpg", as_text: true }), /new radiator/);
  match(await server.ask("search_in_files", { path: home.root, query: "boiler" }), /^Found 2 /);
  match(await server.ask("organize_folder", { path: home.root, confirm: true }), /^Moved 2 /);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
}

/** Searches a scan, totals a statement, fills in a form, writes a letter, and undoes both. */
export async function householdJobs(server, home) {
  const statement = await makeStatement(STATEMENT_LAYOUTS[0], 1);
  const form = await PDFDocument.create();
  form.getForm().createTextField("nombre").addToPage(form.addPage(), { x: 50, y: 700 });
  home.plant({
    "scan.pdf": pdf([await scannedPage("The receipt for the new radiator")]),
    "bank/statement.pdf": statement.pdf,
    "form.pdf": await form.save(),
  });
  const before = home.snapshot();
  const search = { path: "scan.pdf", query: "radiator" };
  match(await onceRead(server, "search_in_files", search), /^Found 1 /);
  const total = statement.rows.reduce((sum, { cents }) => sum + cents, 0) / 100;
  const query = { path: "bank", sql: "SELECT sum(amount) FROM transactions" };
  deepEqual((await server.ask("query_table", query)).split("\n")[1], `${total}`);
  const fields = [{ name: "nombre", value: "Łucja Peña" }];
  await server.ask("edit_pdf", { path: "form.pdf", to: "filled.pdf", fields, confirm: true });
  match(await server.ask("read_file", { path: "filled.pdf" }), /Łucja Peña/);
  await server.ask("write_file", { path: "letter.pdf", content: "Dear Ana", confirm: true });
  for (let undone = 0; undone < 2; undone++) await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
}
