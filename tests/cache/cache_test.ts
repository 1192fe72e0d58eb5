import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DiskCache } from "../../lib/cache/disk_cache.ts";
import { MemoryCache } from "../../lib/cache/memory_cache.ts";
import { cacheFolder } from "../../lib/cache/mod.ts";
import { DocumentReader } from "../../lib/content/document_reader.ts";
import { visitContents } from "../../lib/content/driver.ts";
import { Input } from "../../lib/formats/input.ts";
import { withFile } from "../../lib/fs/open_file.ts";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { mail } from "../support/containers.ts";
import { Home, IS_WINDOWS, program, refusal, serverTest } from "../support/harness.ts";

const FILES = { "a.pdf": pdf(["boiler"]) };
const folderOf = (home) => join(home.env.XDG_CACHE_HOME, "fileclerk");
const search = (server, query) => server.ask("search_in_files", { path: "Downloads", query });

serverTest(
  "the cache is private, outlives a restart, and is rebuilt when damaged",
  FILES,
  async (server, home) => {
    await search(server, "boiler");
    const entry = join(folderOf(home), pathsIn(folderOf(home))[0]);
    const { ino, mode } = Deno.statSync(entry);
    if (!IS_WINDOWS) {
      deepEqual([mode & 0o777, Deno.statSync(folderOf(home)).mode & 0o777], [
        0o600,
        0o700,
      ]);
    }
    await using second = await home.serve();
    match(await search(second, "boil"), /^Found 1 /);
    equal(Deno.statSync(entry).ino, ino);
    Deno.writeTextFileSync(entry, Deno.readTextFileSync(entry).replace("boiler", "kettle"));
    match(await search(second, "kettle"), /^Found 0 /);
    match(await search(second, "boiler"), /^Found 1 /);
  },
);

serverTest(
  "a change that keeps the size and the date is still seen",
  FILES,
  async (server, home) => {
    home.touch("a.pdf", "2020-01-01");
    await search(server, "boiler");
    home.plant({ "a.pdf": pdf(["kettle"]) });
    home.touch("a.pdf", "2020-01-01");
    match(await search(server, "kettle"), /^Found 1 /);
  },
);

/** Whether a new file's text is cached, when `meanwhile` happens just before it is parsed. */
async function isCachedAfter(name, meanwhile) {
  using home = new Home({ ...FILES, "a.eml": mail("Quote", "boiler", FILES) });
  const reader = new DocumentReader(new MemoryCache(100_000), { async checkpoint() {} }, false);
  const parse = reader.parse.bind(reader);
  reader.parse = (...args) => {
    meanwhile(home);
    return parse(...args);
  };
  const key = await withFile(home.at(name), name, async (file) => {
    const input = Input.of(file);
    const key = await reader.cache.keyOf(input);
    const top = { reader, input, inner: "", folder: "", depth: 0, isHidden: () => false };
    await Array.fromAsync(visitContents(top));
    return key;
  });
  return await reader.cache.get(key) !== undefined;
}

Deno.test("a new file that is slow to read is cached", async () => {
  const { now } = Date;
  try {
    equal(await isCachedAfter("a.pdf", () => Date.now = () => now() + 60_000), true);
  } finally {
    Date.now = now;
  }
});

Deno.test("a new file that changes while it is read is not cached", async () => {
  const rewrite = (home) => {
    home.plant({ "a.pdf": pdf(["kettle"]) });
    home.touch("a.pdf", "2020-01-01");
  };
  equal(await isCachedAfter("a.pdf", rewrite), false);
});

Deno.test("nor is a mail that changes, once its attachments have been read", async () => {
  const rewrite = (home) => {
    home.plant({ "a.eml": mail("Quote", "kettle", FILES) });
    home.touch("a.eml", "2020-01-01");
  };
  equal(await isCachedAfter("a.eml", () => {}), true);
  equal(await isCachedAfter("a.eml", rewrite), false);
});

serverTest("--no-cache writes nothing", FILES, async (server, home) => {
  match(await search(server, "boiler"), /^Found 1 /);
  ok(!existsSync(folderOf(home)));
}, { options: ["--no-cache"] });

serverTest(
  "the cache is hidden from a server whose folder holds it",
  FILES,
  async (server, home) => {
    await search(server, "boiler");
    await using wide = await Connection.open({
      ...program([home.path, "--exclude", "Downloads"]),
      env: home.env,
    });
    match(await wide.ask("search_in_files", { path: home.path, query: "boiler" }), /^Found 0 /);
    match(await refusal(wide, "list_folder", { path: folderOf(home) }), /hidden/);
  },
);

Deno.test("both caches stay within their size", async () => {
  using home = new Home();
  const keys = Array.from({ length: 60 }, (_, n) => `${n}`.padStart(64, "0"));
  for (
    const cache of [new MemoryCache(100_000), new DiskCache(home.root, 100_000, new MemoryCache(0))]
  ) {
    for (const key of keys) await cache.put(key, new Uint8Array(5000));
    const kept = (await Promise.all(keys.map((key) => cache.get(key)))).filter(Boolean).length;
    ok(kept > 10 && kept <= 20);
  }
});

Deno.test("the newest value is given, whether or not the disk took it", async () => {
  using home = new Home();
  const cache = new DiskCache(home.root, 100_000, new MemoryCache(1000));
  const key = "0".repeat(64);
  await cache.put(key, Uint8Array.of(1));
  const { rename } = Deno;
  try {
    Deno.rename = () => Promise.reject(new Deno.errors.Busy("open in another program"));
    await cache.put(key, Uint8Array.of(2));
  } finally {
    Deno.rename = rename;
  }
  deepEqual([...await cache.get(key)], [2]);
  await cache.put(key, Uint8Array.of(3));
  deepEqual([...await cache.get(key)], [3]);
});

Deno.test("the cache goes where each system expects it", () => {
  const place = (os, env) => cacheFolder(os, (name) => env[name]);
  equal(place("linux", { HOME: "/h", XDG_CACHE_HOME: "relative" }), "/h/.cache/fileclerk");
  equal(place("darwin", { HOME: "/h" }), "/h/Library/Caches/fileclerk");
  equal(place("windows", { LOCALAPPDATA: "C:\\L" }), "C:\\L\\fileclerk");
  equal(place("linux", {}), undefined);
});
