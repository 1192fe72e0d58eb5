import { deepEqual, match } from "node:assert/strict";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";

/** Starts an installed entry as a client would, from `/` with an empty environment, and uses it. */
export async function firstUse({ command, args }, home) {
  home.plant({ "a.pdf": pdf(["boiler"]), "b.txt": "boiler" });
  const before = home.snapshot();
  const bare = Deno.build.os === "windows"
    ? { command, args }
    : { command: "env", args: ["-i", command, ...args] };
  await using server = await Connection.open({ ...bare, cwd: "/" });
  match(await server.ask("read_file", { path: "a.pdf" }), /Page 1 ---\nboiler/);
  match(await server.ask("search_in_files", { path: home.root, query: "boiler" }), /^Found 2 /);
  match(await server.ask("organize_folder", { path: home.root, confirm: true }), /^Moved 2 /);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
}
