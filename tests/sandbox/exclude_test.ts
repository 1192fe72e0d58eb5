import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { Connection } from "../../scripts/support/client.ts";
import { HAS_SYMLINKS, Home, program, refusal, scoped } from "../support/harness.ts";

const FILES = { "private/pay.txt": "KEY", "work/private/open.txt": "KEY" };

/** The top `private` folder is hidden, and its namesake further down is not. */
async function assertHidesTopFolder(launch, home, root = home.root) {
  await using server = await Connection.open({ ...launch, env: home.env });
  const label = launch.args.slice(-3).join(" ");
  const found = await server.ask("search_in_files", { path: root, query: "KEY" });
  match(found, /^Found 1 [^]*open.txt/, label);
  match(await refusal(server, "read_file", { path: home.at("private/pay.txt") }), /hidden/, label);
}

Deno.test("--exclude hides a folder however its path is written", async () => {
  using home = new Home(FILES);
  const patterns = [
    "/private",
    "/private/**",
    "./private",
    "Downloads/private",
    "/downloads/Private/",
    "~/Downloads/private",
    "../Downloads/private",
    `"${home.at("private")}"`,
    join("Downloads", "priv*"),
  ];
  for (const pattern of patterns) {
    await assertHidesTopFolder(program(["--exclude", pattern, home.root]), home);
  }
  await assertHidesTopFolder(scoped(home.root, "--exclude", "~/Downloads/private"), home);
});

Deno.test("--exclude hides a path that it, or the allowed folder, reaches by a link", {
  ignore: !HAS_SYMLINKS,
}, async () => {
  using home = new Home(FILES);
  const [link, homeLink] = [join(home.path, "Linked [1]"), join(home.path, "me")];
  Deno.symlinkSync(home.root, link, { type: "dir" });
  Deno.symlinkSync(home.path, homeLink, { type: "dir" });
  const cases = [
    [join(link, "private"), home.root],
    [join(homeLink, "Down*", "private"), link],
    [home.at("private"), link],
    ["Downloads/private", link],
  ];
  for (const [pattern, root] of cases) {
    await assertHidesTopFolder(program(["--exclude", pattern, root]), home, root);
  }
  const throughHome = join(homeLink, "Downloads", "private");
  await assertHidesTopFolder(scoped(home.root, "--exclude", throughHome), home);

  const config = join(home.path, "c.json");
  await home.run(["install", "--config", config, "--exclude", join(link, "private"), home.root]);
  await assertHidesTopFolder(JSON.parse(Deno.readTextFileSync(config)).mcpServers.fileclerk, home);
  Deno.removeSync(homeLink);
});

Deno.test("--exclude is relative to an allowed folder that is inside another", async () => {
  using home = new Home(FILES);
  await assertHidesTopFolder(program(["--exclude", "./private", home.path, home.root]), home);
});

Deno.test("stderr, install and doctor warn of a pattern that matches nothing", async () => {
  using home = new Home(FILES);
  const options = ["/privat", "*.key", "open.txt", "Downloads/work/*/open.*", "**/work/private"]
    .flatMap((pattern) => ["--exclude", pattern]);
  const idle = (text) => [...text.matchAll(/"(.*)" matches nothing/g)].map(([, glob]) => glob);
  const config = ["--config", join(home.path, "c.json")];
  deepEqual(idle((await home.run([...options, home.root])).err), ["/privat", "*.key"]);
  const installed = await home.run(["install", ...config, ...options, home.root]);
  deepEqual(idle(installed.err), ["/privat", "*.key"]);
  const { code, out } = await home.run(["doctor", ...config]);
  deepEqual([code, idle(out)], [0, ["/privat", "*.key"]]);
  doesNotMatch(out, /All is well/);
  equal((await home.run(["--exclude", "/private", home.root])).err, "");
});
