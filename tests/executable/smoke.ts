/**
 * Compiles the bundle into one file, and runs that file. Where Deno's base runtime cannot be
 * downloaded, STAND_IN_DENO names a Deno 1.41, the newest that can be its own base runtime.
 */
import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { compile } from "../../scripts/release/executable.ts";
import { bundle, compileArguments } from "../../scripts/support/bundle.ts";
import { Connection } from "../../scripts/support/client.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { Home, run } from "../support/harness.ts";

const standIn = Deno.env.get("STAND_IN_DENO");

async function compileWithStandIn(folder: string, output: string) {
  for (const name of pathsIn(folder).filter((name) => name.endsWith(".js"))) {
    const polyfills = `"${"../".repeat(name.split("/").length - 1) || "./"}polyfills.js"`;
    const code = Deno.readTextFileSync(join(folder, name))
      .replace(/from ?"node:(buffer|module|vm|zlib)"/g, `from${polyfills}`)
      // It cannot import bytes, so it reads no PDF and no Word file.
      .replace(/import (\w+) from"[^"]+"with\{type:"bytes"\}/, "var $1");
    Deno.writeTextFileSync(join(folder, name), `import${polyfills};${code}`);
  }
  Deno.writeTextFileSync(join(folder, "deno.json"), '{ "unstable": ["worker-options"] }');
  Deno.copyFileSync(join(import.meta.dirname, "polyfills.js"), join(folder, "polyfills.js"));
  const args = compileArguments(folder, output).toSpliced(
    1,
    0,
    "--unstable-fs",
  );
  const { code, err } = await run({
    command: standIn,
    args,
    cwd: folder,
    env: { DENORT_BIN: standIn, DENO_DIR: join(folder, "cache") },
  });
  equal(code, 0, err);
  return output;
}

Deno.test(`one compiled file serves a folder${standIn ? " (on the stand-in runtime)" : ""}`, async () => {
  using home = new Home({ "notas.txt": "TODO: año\n", "foto.jpg": "" });
  const [folder, stem] = [join(home.path, "bundle"), join(home.path, "fileclerk")];
  await bundle(folder);
  const executable = standIn
    ? await compileWithStandIn(folder, stem)
    : await compile(folder, stem, Deno.build.target);
  Deno.removeSync(folder, { recursive: true });

  const before = home.snapshot();
  await using server = await Connection.open({
    command: "env",
    args: ["-i", executable, home.root],
    cwd: "/",
  });
  const path = home.root;
  match(await server.ask("read_file", { path: "notas.txt" }), /TODO: año/);
  match(await server.ask("search_in_files", { path, query: "ano" }), /^Found 1 matches/);
  match(await server.ask("folder_stats", { path }), /2 files/);
  await server.ask("organize_folder", { path, confirm: true });
  deepEqual(home.files(), ["Documents/notas.txt", "Images/foto.jpg"]);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
  equal(await server.ask("add", { a: 0.1, b: 0.2 }), "0.3");
  match((await run({ command: executable, args: ["doctor", path] })).out, /sandbox holds/);
});
