/** A compiled program's `import()` reads the disk with no permission check. */
import { deepEqual, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROJECT } from "../../scripts/support/project.ts";
import { serverTest } from "../support/harness.ts";
import { computedImportsIn } from "../support/imports.ts";

Deno.test("the source imports only what it spells out", () => {
  for (const folder of ["lib", "tools"]) deepEqual(computedImportsIn(join(PROJECT, folder)), []);
});

serverTest("a script named as a path, a tool, a prompt or a view is never run", {
  "run.js": 'Deno.writeTextFileSync(new URL("ran.txt", import.meta.url), "");',
}, async (server, home) => {
  const url = pathToFileURL(home.at("run.js")).href;
  for (const name of [url, home.at("run.js")]) {
    match(await server.ask("read_file", { path: name }), /writeTextFileSync/);
    ok((await server.call(name)).isError);
    await server.client.getPrompt({ name }).catch(() => {});
    await server.client.readResource({ uri: name }).catch(() => {});
    await home.run(["--lang", name]);
  }
  deepEqual(home.files(), ["run.js"]);
});
