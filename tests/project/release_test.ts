import { deepEqual, equal, match, ok, throws } from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { listRunArguments } from "../../scripts/release/app.ts";
import { requirePinned } from "../../scripts/release/runtimes.ts";
import { compileArguments } from "../../scripts/support/bundle.ts";
import { succeeds } from "../../scripts/support/machine.ts";
import { deno, PROJECT } from "../../scripts/support/project.ts";
import { pathsIn, plant } from "../../scripts/support/tree.ts";
import { unzip } from "../../scripts/support/zip.ts";
import { Home, run } from "../support/harness.ts";
import { computedImportsIn } from "../support/imports.ts";
import { firstUse } from "../support/journey.ts";

/** Under Wine, which cannot run the bundler, the release has been built already. */
async function portableRelease(home) {
  const built = Deno.env.get("FILECLERK_RELEASE");
  if (built) return built;
  await deno(["task", "release", "portable", "--out", join(home.path, "dist")]);
  return join(home.path, "dist");
}

const entryIn = (config) => JSON.parse(Deno.readTextFileSync(config)).mcpServers.fileclerk;

Deno.test("the portable archive works with an empty Deno cache and no downloads", async () => {
  using home = new Home();
  const config = join(home.path, "config.json");
  const out = await portableRelease(home);
  const archive = Deno.readFileSync(join(out, "fileclerk-portable.zip"));
  const sum = createHash("sha256").update(archive).digest("hex");
  ok(Deno.readTextFileSync(join(out, "SHA256SUMS")).includes(`${sum}  fileclerk-portable.zip\n`));
  plant(home.path, unzip(archive));
  match(
    Deno.readTextFileSync(join(home.path, "fileclerk", "THIRD_PARTY_NOTICES.txt")),
    /exifreader .*MPL-2.0/,
  );
  // The shim is a link to the running Deno, which Windows would not let the test remove.
  const noShim = { DENO_DISABLE_NODE_SHIM: "1" };
  const env = { ...home.env, DENO_DIR: join(home.path, "empty"), ...noShim };
  const args = [
    "run",
    "-RWE",
    "--cached-only",
    join("fileclerk", "start.js"),
    "install",
    "--config",
    config,
    home.root,
  ];
  equal((await run({ command: Deno.execPath(), args, env, cwd: home.path })).code, 0);
  const entry = entryIn(config);
  await firstUse({
    command: entry.command,
    args: entry.args.toSpliced(1, 0, "--no-npm", "--no-remote"),
    env: entry.env,
  }, home);
  const fileclerk = async (...words) => {
    const line = [...args.slice(0, 4), ...words];
    return (await run({ command: Deno.execPath(), args: line, env, cwd: home.path })).out;
  };
  match(await fileclerk("doctor", "--config", config), /sandbox holds[^]*All is well/);
  match(await fileclerk("licenses"), /exifreader .*MPL-2.0/);
  // The one exception is file-type's, which hides the constant "strtok3" from bundlers.
  const [exception, ...others] = computedImportsIn(join(home.path, "fileclerk")).filter((call) =>
    !call.includes("quick-")
  );
  deepEqual(others, []);
  const chunk = Deno.readTextFileSync(join(home.path, "fileclerk", exception.split(":")[0]));
  match(chunk, /function ([\w$]+)\((\w+)\)\{return import\(\2\)\}[^]*await \1\("strtok3"\)/);
});

Deno.test("a clone works after deno task install", {
  ignore: !succeeds("git", "-C", PROJECT, "rev-parse", "HEAD"),
}, async () => {
  using home = new Home();
  const [cwd, config] = [join(home.path, "clone"), join(home.path, "config.json")];
  ok(succeeds("git", "clone", pathToFileURL(PROJECT).href, cwd));
  const args = ["task", "install", "--config", config, home.root];
  equal((await run({ command: Deno.execPath(), args, cwd, env: home.env })).code, 0);
  await firstUse(entryIn(config), home);
});

Deno.test("a runtime that is not the pinned one is refused", () => {
  throws(() => requirePinned("linux-x64", new Uint8Array(9)), /not the pinned one/);
});

Deno.test("every package starts Deno with the executable's permissions, and its own configuration", () => {
  const grants = (args) => args.filter((arg) => /^(--allow|-[A-Z])/.test(arg));
  const args = listRunArguments((name) => `app/${name}`);
  deepEqual(grants(args), grants(compileArguments("bundle", "out")));
  deepEqual(args.slice(-3), ["--config", "app/deno.json", "app/start.js"]);
});

Deno.test("the executable may only read, write and see a few variables and free space, on Deno's own runtime", async () => {
  const grants = compileArguments("bundle", "out").filter((arg) => /^(--allow|-A)/.test(arg));
  deepEqual(grants.map((grant) => grant.replace(/env=.*/, "env=…")), [
    "--allow-read",
    "--allow-write",
    "--allow-env=…",
    "--allow-sys=statfs",
  ]);
  ok(compileArguments("bundle", "out").includes("--no-code-cache"));
  using home = new Home();
  const args = ["task", "release", "linux-x64", "--out", home.root];
  const { code, err } = await run({
    command: Deno.execPath(),
    args,
    cwd: PROJECT,
    env: { DENORT_BIN: Deno.execPath() },
  });
  deepEqual([code, pathsIn(home.root)], [1, []]);
  match(err, /only built on Deno's own base runtime/);
});
