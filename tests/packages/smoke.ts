/**
 * Installs each package far from the checkout, with empty caches, and uses it. FILECLERK_PACKAGE names
 * the one file to test. Without it, all are built from a clone, and those that can run here are.
 */
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { RUNTIMES } from "../../scripts/release/runtimes.ts";
import { TARBALL } from "../../scripts/release/npm.ts";
import { Connection } from "../../scripts/support/client.ts";
import { output, PROJECT } from "../../scripts/support/project.ts";
import { plant } from "../../scripts/support/tree.ts";
import { unzip } from "../../scripts/support/zip.ts";
import { prepareForWine, setUpWine, windowsPath } from "../../scripts/windows/wine.ts";
import { Home, IS_WINDOWS, run } from "../support/harness.ts";
import { householdJobs, startBare } from "../support/journey.ts";

const given = Deno.env.get("FILECLERK_PACKAGE");
const dist = given ? undefined : await buildFromClone();
const find = (name: string) =>
  given ? basename(given) === name && resolve(given) : join(dist, name);
const test = (name: string, file: string, body) =>
  find(file) && Deno.test(name, () => body(find(file)));

async function buildFromClone() {
  const clone = Deno.makeTempDirSync({ prefix: "fileclerk-clone-" });
  addEventListener("unload", () => Deno.removeSync(clone, { recursive: true }));
  await output("git", ["clone", pathToFileURL(PROJECT).href, clone]);
  await output(Deno.execPath(), ["task", "release", "packages", "portable"], { cwd: clone });
  return join(clone, "dist");
}

/** A home whose Deno has no packages, and whose own configuration would break any program that read it. */
function strangeHome() {
  const home = new Home();
  home.env.DENO_DIR = join(home.path, "empty");
  plant(home.path, { "deno.json": "{ not JSON", "package.json": "{ not JSON" });
  return home;
}

/** Unpacks with no permission to run, and fills in the settings, as Claude Desktop does. */
function installBundle(file: string, folder: string, settings, spell = (path) => path) {
  const parts = unzip(Deno.readFileSync(file));
  plant(folder, parts);
  const { server, user_config } = JSON.parse(new TextDecoder().decode(parts["manifest.json"]));
  const fill = (text) =>
    text.replace("${__dirname}", spell(folder))
      .replace(
        /\$\{user_config\.(\w+)\}/,
        (_, name) => settings[name] ?? user_config[name].default,
      );
  const { command, args, env = {} } = server.mcp_config;
  return { command: fill(command), args: args.map(fill), env };
}

const HERE = `${{ darwin: "macos" }[Deno.build.os] ?? Deno.build.os}-${
  Deno.build.arch === "aarch64" ? "arm64" : "x64"
}`;

for (const [system, [, sum]] of Object.entries(RUNTIMES)) {
  const file = `fileclerk-${system}.mcpb`;
  test(`${file} is valid, small, and has Deno unchanged`, file, async (path) => {
    using home = new Home();
    ok(Deno.statSync(path).size < 85_000_000);
    const parts = unzip(Deno.readFileSync(path));
    equal(hash("sha256", parts["server/deno"] ?? parts["server/deno.exe"]), sum);
    plant(home.root, { "manifest.json": parts["manifest.json"], "icon.png": parts["icon.png"] });
    match(await npm("mcpb", ["validate", home.at("manifest.json")], home), /passe/);
  });
}

test(
  `the bundle for ${HERE} does a household's jobs, and keeps to its settings`,
  `fileclerk-${HERE}.mcpb`,
  async (path) => {
    using home = strangeHome();
    // A home or its application data may be a link to somewhere else.
    Deno.mkdirSync(join(home.path, "moved"));
    Deno.symlinkSync(join(home.path, "moved"), join(home.path, "Claude Extensions"), {
      type: "junction",
    });
    const folder = join(home.path, "Claude Extensions", "fileclerk");
    const open = (settings) => {
      const entry = installBundle(path, folder, { folders: home.root, ...settings });
      return Connection.open({ ...entry, env: { ...home.env, ...entry.env }, cwd: home.path });
    };
    {
      await using server = await open({});
      await householdJobs(server, home);
    }
    await using server = await open({ read_only: true, language: "Español" });
    const { tools } = await server.client.listTools();
    ok(tools.every(({ annotations }) => annotations.readOnlyHint));
    ok(tools.some(({ name }) => name === "consultar_tabla"));
  },
);

if (!given) {
  test(
    "the bundle for Windows does them under Wine",
    "fileclerk-windows-x64.mcpb",
    async (path) => {
      await setUpWine();
      using home = strangeHome();
      const folder = join(home.path, "Claude Extensions", "fileclerk");
      const entry = installBundle(path, folder, { folders: windowsPath(home.root) }, windowsPath);
      const wine = await prepareForWine(join(folder, "server"));
      const caches = {
        DENO_DIR: windowsPath(home.env.DENO_DIR),
        XDG_CACHE_HOME: windowsPath(home.env.XDG_CACHE_HOME),
      };
      await using server = await Connection.open({
        command: wine.command,
        args: [entry.command, ...entry.args],
        env: { ...wine.env, ...entry.env, ...caches },
        cwd: home.path,
        stderr: "pipe",
      });
      await householdJobs(server, home);
    },
  );

  test("server.json lists each bundle as the registry's schema asks", "server.json", (path) => {
    const { packages } = z.object({
      name: z.string().regex(/^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/).max(200),
      title: z.string().min(1).max(100),
      description: z.string().min(1).max(100),
      version: z.string().max(255),
      repository: z.object({ url: z.url(), source: z.string() }),
      packages: z.array(z.object({
        registryType: z.literal("mcpb"),
        identifier: z.url(),
        fileSha256: z.string().regex(/^[a-f0-9]{64}$/),
        transport: z.object({ type: z.literal("stdio") }),
      })).length(4),
    }).parse(JSON.parse(Deno.readTextFileSync(path)));
    for (const { identifier, fileSha256 } of packages) {
      equal(hash("sha256", Deno.readFileSync(join(dist, basename(identifier)))), fileSha256);
    }
  });
}

/** On Windows, npm's commands are batch files. */
const npm = (program: string, args: string[], home: Home) =>
  output(IS_WINDOWS ? `${program}.cmd` : program, args, { cwd: home.root });

test("the npm package serves and installs with only Node", TARBALL, async (path) => {
  using home = strangeHome();
  const prefix = join(home.path, "npx");
  await npm("npm", ["install", "--silent", "--no-audit", "--prefix", prefix, path], home);
  const script = join(prefix, "node_modules", "fileclerk", "fileclerk.mjs");
  const launch = (...args) => ({
    command: "node",
    args: [script, ...args],
    env: home.env,
    cwd: home.path,
  });
  ok(existsSync(join(prefix, "node_modules", ".bin", "fileclerk")));

  const both = await Promise.all([run(launch("calc", "1+1")), run(launch("calc", "2+2"))]);
  deepEqual(both.map(({ out, err }) => out + err), ["2\n", "4\n"]);
  equal((await run(launch("--no-such-flag"))).code, 2);
  {
    await using server = await Connection.open(launch(home.root));
    await householdJobs(server, home);
    // The client's end of the pipe closes only once the server itself has gone.
    if (!IS_WINDOWS) Deno.kill(server.pid, "SIGTERM");
    if (!IS_WINDOWS) await server.closed;
  }

  const config = join(home.path, "config.json");
  await run(launch("install", "--config", config, home.root));
  Deno.removeSync(prefix, { recursive: true });
  await using server = await startBare(
    JSON.parse(Deno.readTextFileSync(config)).mcpServers.fileclerk,
  );
  match(await server.ask("read_file", { path: "form.pdf" }), /nombre/);
});

test(
  "the portable archive starts through a link, and says if Deno is missing",
  "fileclerk-portable.zip",
  async (path) => {
    using home = strangeHome();
    plant(join(home.path, "my apps"), unzip(Deno.readFileSync(path)));
    const launcher = join(
      home.path,
      "my apps",
      "fileclerk",
      IS_WINDOWS ? "fileclerk.cmd" : "fileclerk",
    );
    const command = IS_WINDOWS ? launcher : join(home.path, "link");
    if (!IS_WINDOWS) {
      Deno.chmodSync(launcher, 0o755);
      Deno.symlinkSync("my apps/fileclerk/fileclerk", command);
    }
    await using server = await Connection.open({
      command,
      args: [home.root],
      env: home.env,
      cwd: home.path,
    });
    await householdJobs(server, home);
    const { code, err } = await run({ command, args: ["--version"], env: { PATH: home.root } });
    equal(code, 127);
    match(err, /needs Deno 2\.9/);
  },
);
