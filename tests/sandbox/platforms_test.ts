import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { cureFor } from "../../lib/install/checks.ts";
import { isNetworkPath } from "../../lib/sandbox/network_folders.ts";
import { aliasProblem, withoutLongPathMark } from "../../lib/sandbox/spelling.ts";
import { isOnlineOnly, isOnlineOnlyFolder } from "../../lib/walk/kinds.ts";
import { Connection, MAIN } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { output } from "../../scripts/support/project.ts";
import { pathsIn, plant } from "../../scripts/support/tree.ts";
import {
  Home,
  IS_LINUX,
  IS_WINDOWS,
  IS_WINE,
  program,
  refusal,
  serverTest,
} from "../support/harness.ts";

Deno.test("a spelling that Windows would take for another path is known", () => {
  const aliases = [
    "a.txt:secret",
    "a.txt::$DATA",
    "C:\\Docs\\.ssh::$INDEX_ALLOCATION\\id",
    "C:a.txt",
    "\\\\?\\C:\\Docs\\a",
    "//./C:/Docs/a",
    "\\??\\C:\\Docs\\a",
    "\\\\?\\UNC\\nas\\share",
    ".ssh.\\id",
    "private /a",
  ];
  for (const path of aliases) ok(aliasProblem(path, win32) && !aliasProblem(path, posix), path);
  for (const path of ["C:\\Docs\\a.txt", "c:/Docs/../a", ".\\a", "\\\\nas\\share\\a", "~$a.docx"]) {
    equal(aliasProblem(path, win32), undefined, path);
  }
  equal(withoutLongPathMark("\\\\?\\C:\\Docs", win32), "C:\\Docs");
});

serverTest("streams, device paths and 8.3 names do not pass the first fence", {
  "a.txt": "open",
  "b~1.txt": "tilde",
  "private things/pay.txt": "CLASSIFIED",
}, async (server, home) => {
  const before = home.snapshot();
  const hidden = home.at("private things/pay.txt");
  const paths = ["a.txt:s", "a.txt::$DATA", "a.txt.", `${home.root[0]}:a.txt`, `\\\\?\\${hidden}`];
  paths.push("private things./pay.txt", "private things::$INDEX_ALLOCATION/pay.txt");
  // A drive may have 8.3 names turned off.
  const short = /(\S*~\S+) +private things/.exec(
    await output("cmd", ["/c", "dir", "/x", home.root]),
  );
  ok(short || !IS_WINE);
  if (short) paths.push(`${short[1]}/pay.txt`, `${short[1]}/new.txt`);
  for (const path of paths) {
    const cause = /does not allow|device path|short \(8.3\) name|hidden/;
    match(await refusal(server, "read_file", { path }), cause);
    const write = { path, content: "x", overwrite: true, confirm: true };
    match(await refusal(server, "write_file", write), cause);
  }
  match(await server.ask("read_file", { path: "b~1.txt" }), /tilde$/);
  deepEqual(home.snapshot(), before);
}, { ignore: !IS_WINDOWS, options: ["--exclude", "private things"] });

const DEEP = Array(4).fill("a long folder name ".repeat(4).trim()).join("/");

serverTest("a path of over 260 characters is read, searched, changed and restored", {
  [`${DEEP}/a.txt`]: "boiler",
  [`${DEEP}/b.pdf`]: pdf(["boiler"]),
}, async (server, home) => {
  const before = home.snapshot();
  match(await server.ask("search_in_files", { path: home.root, query: "boiler" }), /^Found 2 /);
  match(await server.ask("read_file", { path: home.at(`${DEEP}/b.pdf`) }), /boiler/);
  const edits = [{ old_text: "boiler", new_text: "stove" }];
  await server.ask("edit_file", { path: `${DEEP}/a.txt`, edits, confirm: true });
  match(await server.ask("organize_folder", { path: DEEP, confirm: true }), /^Moved 2 /);
  await server.ask("trash_files", { paths: [`${DEEP}/PDFs/b.pdf`], confirm: true });
  for (let count = 0; count < 3; count++) await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
});

/** Deno treats /dev/shm as it does a share. Wine's share is a folder of its own prefix. */
const SHARE = IS_WINE ? "\\\\fileclerk-test\\share" : IS_LINUX && "/dev/shm";

Deno.test("a network folder is refused with the real cause, and the way round it works", {
  ignore: !SHARE || !existsSync(SHARE),
}, async () => {
  using home = new Home();
  const path = Deno.makeTempDirSync({ dir: SHARE });
  using _cleanUp = { [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
  plant(path, { "a.txt": "boiler" });
  const cause = /network share[^]*--allow-all[^]*deno run --allow-all/;

  await using usual = await Connection.open({ ...program([path]), stderr: "ignore" });
  const refused = await refusal(usual, "search_in_files", { path, query: "boiler" });
  match(refused, cause);
  doesNotMatch(refused, /unplugged/);
  match((await home.run([path])).err, cause);
  match((await home.run(["doctor", path])).out, cause);
  match((await home.run(["install", "--config", home.at("c.json"), path])).err, cause);
  deepEqual(home.files(), []);

  const entry = {
    command: Deno.execPath(),
    args: ["run", "--allow-all", MAIN, "--no-cache", path],
  };
  await using unbound = await Connection.open(entry);
  match(await unbound.ask("search_in_files", { path, query: "boiler" }), /^Found 1 /);
  await unbound.ask("organize_folder", { path, confirm: true });
  deepEqual(pathsIn(path), ["Documents/", "Documents/a.txt"]);
  match(await refusal(unbound, "read_file", { path: MAIN }), /outside the allowed/);
  home.plant({ "c.json": JSON.stringify({ mcpServers: { fileclerk: entry } }) });
  const { code, out } = await home.run(["doctor", "--config", home.at("c.json")]);
  match(out, /WARNING .*outside Deno's sandbox/);
  equal(code, 0);
});

Deno.test("a share is told from a local drive by its real path", () => {
  const paths = ["\\\\nas\\share", "\\\\?\\UNC\\nas\\share", "\\\\?\\C:\\Docs", "C:\\Docs"];
  deepEqual(paths.map((path) => isNetworkPath(path, "windows")), [true, true, false, false]);
});

Deno.test("an allowed folder is found however its accents are composed", async () => {
  for (const [stored, typed] of [["NFD", "NFC"], ["NFC", "NFD"]]) {
    using home = new Home({ ["Área/Educação/a.txt".normalize(stored)]: "olá" });
    const path = join(home.root, "Área/Educação".normalize(typed));
    await using server = await Connection.open({ ...program([path]), env: home.env });
    match(await server.ask("read_file", { path: join(path, "a.txt") }), /olá$/);
    match(await server.ask("search_in_files", { path, query: "ola" }), /^Found 1 /);
    match((await home.run(["doctor", path])).out, /All is well/);
  }
});

Deno.test("macOS's privacy advice names the program itself", () => {
  const cure = cureFor("EPERM", "darwin");
  match(cure, /executable itself, not only for Claude/);
  ok(cure.includes(Deno.execPath()));
});

Deno.test("small online-only files and online-only folders are recognised", () => {
  const online = (os, size) => isOnlineOnly({ size, blocks: 0 }, os);
  deepEqual([0, 1, 4096].map((size) => online("darwin", size)), [false, true, true]);
  deepEqual([700, 2000, 4096].map((size) => online("windows", size)), [false, true, true]);
  equal(isOnlineOnly({ size: 100, blocks: 8 }, "darwin"), false);
  const folder = (os, nlink) => isOnlineOnlyFolder(() => ({ nlink }), os);
  deepEqual([folder("darwin", 65535), folder("darwin", 7), folder("linux", 65535)], [
    true,
    false,
    false,
  ]);
});
