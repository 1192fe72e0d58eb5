import { deepEqual, match } from "node:assert/strict";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { docx, paragraph } from "./documents.ts";
import { picture } from "./scans.ts";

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
