import { parse } from "jsonc-parser";
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cureFor } from "../../lib/install/checks.ts";
import { CLIENTS, configPath } from "../../lib/install/clients.ts";
import { QUIET_ENV } from "../../lib/install/entry.ts";
import { usualFolders } from "../../lib/install/usual_folders.ts";
import { shellWord } from "../../lib/text/shell.ts";
import { plant } from "../../scripts/support/tree.ts";
import { Home, IS_EXECUTABLE, IS_WINDOWS, run } from "../support/harness.ts";
import { firstUse } from "../support/journey.ts";

const CONFIG = `// My servers
{
  "mcpServers": {
    // Keep this one
    "other": { "command": "other", "args": ["ñ"] } // and this note
  },
  "theme": "dark"
}
`;
const withConfig = (home, ...args) => home.run([...args, "--config", home.at("c.json")]);

Deno.test("install keeps the rest, backs up, and is idempotent; uninstall takes it out", async () => {
  for (const original of [CONFIG, CONFIG.replaceAll("\n", "\r\n")]) {
    using home = new Home({ "c.json": original });
    match(
      (await withConfig(home, "install", "Downloads", "--dry-run")).out,
      /Dry run[^]*"command"/,
    );
    equal(home.text("c.json"), original);
    match(
      (await withConfig(home, "install", "Downloads", "--lang", "pt")).out,
      /Next: quit Claude Desktop/,
    );
    const { mcpServers: { fileclerk, other }, theme } = parse(home.text("c.json"));
    deepEqual([fileclerk.args.slice(-3), other.args, theme], [
      ["--lang", "pt", home.root],
      ["ñ"],
      "dark",
    ]);
    match(
      (await withConfig(home, "install", "Downloads", "--lang", "pt")).out,
      /already installed/,
    );
    deepEqual([home.files(), home.text("c.json.bak")], [["c.json", "c.json.bak"], original]);
    await withConfig(home, "install", "Downloads", "--read-only");
    ok(parse(home.text("c.json")).mcpServers.fileclerk.args.includes("--read-only"));
    await withConfig(home, "uninstall");
    deepEqual(parse(home.text("c.json")), parse(original));
    deepEqual(home.text("c.json").match(/\/\/.*/g), original.match(/\/\/.*/g));
  }
});

Deno.test("a configuration that does not parse, or a missing folder, changes nothing", async () => {
  using home = new Home();
  for (const broken of ['{\n"mcpServers": {', "[]", '{ "mcpServers": 3 }']) {
    home.plant({ "c.json": broken });
    const { code, err } = await withConfig(home, "install", "Downloads");
    deepEqual([code, home.files(), home.text("c.json")], [1, ["c.json"], broken]);
    match(err, /left untouched/);
  }
  match((await home.run(["install", "nowhere"])).err, /does not exist/);
  match((await home.run(["install"])).err, /Name at least one folder/);
});

Deno.test("the entry that install wrote answers from / with an empty environment", async () => {
  using home = new Home();
  Deno.renameSync(home.root, home.root = join(home.path, "Área 'de' trabalho"));
  await home.run(["install", "--client", "vscode-workspace", home.root]);
  const entry =
    JSON.parse(Deno.readTextFileSync(join(home.path, ".vscode", "mcp.json"))).servers.fileclerk;
  equal(entry.type, "stdio");
  await firstUse(entry, home);
  match(
    (await home.run(["doctor"])).out,
    /ok +VS Code[^]*can be read and written[^]*sandbox holds[^]*All is well/,
  );
});

Deno.test("install tells the client where Deno's packages are, beside the user's own variables", {
  ignore: IS_EXECUTABLE,
}, async () => {
  const env = `{\n// My zone\n"TZ": "America/Lima", "DENO_DIR": "gone"\n}`;
  using home = new Home({ "c.json": `{ "mcpServers": { "fileclerk": { "env": ${env} } } }` });
  await withConfig(home, "install", "Downloads");
  const { DENO_DIR, XDG_CACHE_HOME } = home.env;
  deepEqual({ ...parse(home.text("c.json")).mcpServers.fileclerk.env }, {
    TZ: "America/Lima",
    ...QUIET_ENV,
    DENO_DIR,
    XDG_CACHE_HOME,
  });
  match(home.text("c.json"), /\/\/ My zone/);
  match((await withConfig(home, "install", "Downloads")).out, /already installed/);
});

Deno.test("a path with a comma never widens the permissions that install writes", {
  ignore: IS_EXECUTABLE,
}, async () => {
  using home = new Home({ "Fotos, 2024/": "" });
  const { code, err } = await withConfig(home, "install", home.at("Fotos, 2024"));
  deepEqual([code, home.files()], [1, []]);
  match(err, /Fotos, 2024.*has a comma.*executable/);
});

Deno.test("for Claude Code it prints a command that a shell reads back whole", {
  ignore: IS_WINDOWS,
}, async () => {
  using home = new Home({ "it's $(a) `b`/": "" });
  const { out } = await home.run(["install", "--client", "claude-code", home.at("it's $(a) `b`")]);
  const echoed = await run({
    command: "sh",
    args: ["-c", `claude() { printf '%s\\n' "$@"; }; ${out.trim().split("\n").at(-1)}`],
  });
  const words = echoed.out.trim().split("\n");
  const { DENO_DIR, XDG_CACHE_HOME } = home.env;
  const variables = IS_EXECUTABLE ? {} : { ...QUIET_ENV, DENO_DIR, XDG_CACHE_HOME };
  deepEqual([words.slice(0, words.indexOf("--") + 1), words.at(-1)], [[
    "mcp",
    "add",
    ...Object.entries(variables).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
    "--scope",
    "user",
    "fileclerk",
    "--",
  ], home.at("it's $(a) `b`")]);
  equal(shellWord("C:\\it's $x", "windows"), "'C:\\it''s $x'");
});

Deno.test("doctor says what is wrong and how to fix it", async () => {
  using home = new Home();
  match(
    (await withConfig(home, "doctor")).out,
    /PROBLEM +FileClerk is not installed.*\n.*fileclerk install/,
  );
  home.plant({
    "c.json": JSON.stringify({
      mcpServers: { fileclerk: { command: home.at("gone"), args: ["Docs", home.at("USB")] } },
    }),
  });
  const { code, out } = await withConfig(home, "doctor");
  match(
    out,
    /gone, which does not exist[^]*Docs is a relative path[^]*USB cannot be read[^]*Connect its drive[^]*3 to fix/,
  );
  equal(code, 1);
  match(cureFor("EPERM", "darwin"), /Privacy & Security > Files and Folders/);
});

Deno.test("each system's configuration and usual folders are found", () => {
  const env = { HOME: "/h", APPDATA: "C:\\R", LOCALAPPDATA: "C:\\L" };
  const desktop = (os, isStore = false) =>
    configPath(CLIENTS["claude-desktop"], {
      os,
      variable: (name) => env[name],
      exists: () => isStore,
    });
  equal(desktop("darwin"), "/h/Library/Application Support/Claude/claude_desktop_config.json");
  equal(desktop("linux"), "/h/.config/Claude/claude_desktop_config.json");
  equal(desktop("windows"), "C:\\R\\Claude\\claude_desktop_config.json");
  match(
    desktop("windows", true),
    /^C:\\L\\Packages\\Claude_\w+\\LocalCache\\Roaming\\Claude\\claude/,
  );
  using home = new Home();
  plant(home.root, { "Descargas/": "", "Escritorio/": "", "Música/": "" });
  deepEqual(usualFolders(home.root), [home.at("Descargas"), home.at("Escritorio")]);
});

Deno.test("for VS Code it writes the user's own configuration, not the workspace's", async () => {
  using home = new Home();
  const { out } = await home.run(["install", "--client", "vscode", home.root]);
  const [, path] = /^Updated (.*)/.exec(out);
  ok(path.startsWith(home.path) && path.endsWith(join("Code", "User", "mcp.json")), path);
  equal(parse(Deno.readTextFileSync(path)).servers.fileclerk.type, "stdio");
  ok(!existsSync(join(home.path, ".vscode")));
  const env = { HOME: "/h", APPDATA: "C:\\R" };
  const on = (os) => configPath(CLIENTS.vscode, { os, variable: (name) => env[name] });
  equal(on("darwin"), "/h/Library/Application Support/Code/User/mcp.json");
  equal(on("windows"), "C:\\R\\Code\\User\\mcp.json");
});
