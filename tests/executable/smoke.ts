/**
 * Runs one executable: the one that FILECLERK_COMMAND names, or else one compiled here. Where Deno's
 * base runtime cannot be downloaded, STAND_IN_DENO names a Deno 1.41, which can be its own.
 */
import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { compile } from "../../scripts/release/executable.ts";
import { bundle, compileArguments } from "../../scripts/support/bundle.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { Home, run } from "../support/harness.ts";
import { firstUse, startBare } from "../support/journey.ts";

const standIn = Deno.env.get("STAND_IN_DENO");

async function compileWithStandIn(folder: string, output: string) {
  const scripts = pathsIn(folder).filter((name) => /^(?!main-|start).*\.js$/.test(name));
  const codeOf = (name) => Deno.readTextFileSync(join(folder, name));
  // It knows `using` only in TypeScript.
  const typed = scripts.filter((name) => /\busing [\w$]+=/.test(codeOf(name)));
  const renamed = (name) => typed.includes(name) ? name.replace(/js$/, "mts") : name;
  for (const name of scripts) {
    const polyfills = `"${"../".repeat(name.split("/").length - 1) || "./"}polyfills.js"`;
    const code = codeOf(name)
      .replace(/(?<=\/)[\w-]+\.js(?=")/g, renamed)
      .replace(/from ?"node:(buffer|crypto|module|sqlite|vm|zlib)"/g, `from${polyfills}`)
      // It cannot import bytes or text, so it reads no PDF or Word file and draws no chart.
      .replace(/import (\w+) from"[^"]+"with\{type:"(?:bytes|text)"\}/, "var $1")
      .replace(/import\("[^"]+",\{with:\{type:"bytes"\}\}\)/g, "undefined");
    Deno.writeTextFileSync(join(folder, renamed(name)), `import${polyfills};${code}`);
  }
  const { imports } = JSON.parse(codeOf("deno.json"));
  const config = { unstable: ["worker-options"], imports };
  Deno.writeTextFileSync(join(folder, "deno.json"), JSON.stringify(config));
  Deno.copyFileSync(join(import.meta.dirname, "polyfills.js"), join(folder, "polyfills.js"));
  // It has no such permission to give.
  const known = compileArguments(folder, output).filter((arg) => arg !== "--allow-sys=statfs");
  const args = known.map((arg) => arg === "--no-code-cache" ? "--unstable-fs" : arg);
  const { code, err } = await run({
    command: standIn,
    args,
    cwd: folder,
    env: { DENORT_BIN: standIn, DENO_DIR: join(folder, "cache") },
  });
  equal(code, 0, err);
  return output;
}

async function executableIn(scratch: string) {
  const built = Deno.env.get("FILECLERK_COMMAND");
  if (built) return built;
  const folder = join(scratch, "bundle");
  const stem = join(scratch, "fileclerk");
  await bundle(folder);
  const executable = standIn
    ? await compileWithStandIn(folder, stem)
    : await compile(folder, stem, Deno.build.target);
  Deno.removeSync(folder, { recursive: true });
  return executable;
}

Deno.test(`one compiled file serves a folder${standIn ? " (on the stand-in runtime)" : ""}`, async () => {
  using home = new Home({ "notas.txt": "TODO: año\n", "foto.jpg": "" });
  const executable = await executableIn(home.path);
  const before = home.snapshot();
  await using server = await startBare({ command: executable, args: [home.root] });
  const path = home.root;
  match(await server.ask("read_file", { path: "notas.txt" }), /TODO: año/);
  match(await server.ask("search_in_files", { path, query: "ano" }), /^Found 1 match /);
  match(await server.ask("folder_stats", { path }), /2 files/);
  await server.ask("organize_folder", { path, confirm: true });
  deepEqual(home.files(), ["Documents/notas.txt", "Images/foto.jpg"]);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
  equal(await server.ask("add", { a: 0.1, b: 0.2 }), "0.3");
  match((await run({ command: executable, args: ["doctor", path] })).out, /sandbox holds/);
  match((await run({ command: executable, args: ["licenses"] })).out, /The licence "V8"/);
  if (standIn) return;

  using fresh = new Home();
  const config = join(fresh.path, "config.json");
  await run({ command: executable, args: ["install", "--config", config, fresh.root] });
  await firstUse(JSON.parse(Deno.readTextFileSync(config)).mcpServers.fileclerk, fresh);
});
