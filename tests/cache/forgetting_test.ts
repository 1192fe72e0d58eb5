/** What the cache and the index keep is of the right file, and goes when the file does. */
import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MemoryCache } from "../../lib/cache/memory_cache.ts";
import { DocumentReader } from "../../lib/content/document_reader.ts";
import { visitContents } from "../../lib/content/driver.ts";
import { Scan } from "../../lib/content/scan.ts";
import { Input } from "../../lib/formats/input.ts";
import { formatNamed } from "../../lib/formats/registry.ts";
import { withFile } from "../../lib/fs/open_file.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { apply, move } from "../support/changes.ts";
import { mail, packed } from "../support/containers.ts";
import { docx, paragraph, zip } from "../support/documents.ts";
import { Home, serverTest } from "../support/harness.ts";
import { find, ranked } from "../support/ranking.ts";
import { onceRead, picture, scannedPage } from "../support/scans.ts";

const folderOf = (home) => join(home.env.XDG_CACHE_HOME, "fileclerk");
const newReader = () => new DocumentReader(new MemoryCache(1e7), { async checkpoint() {} }, true);

/** Those of some words that are anywhere in the cache folder. */
function keptOf(home, words) {
  const files = pathsIn(folderOf(home)).map((name) =>
    Deno.readFileSync(join(folderOf(home), name))
  );
  const all = Buffer.concat(files);
  return words.filter((word) => all.includes(word));
}

/** A JPEG of one size, with the same 40 kB at each end whatever it shows. */
async function receipt(text) {
  const jpeg = await picture(text);
  const comment = Buffer.concat([Buffer.from([0xff, 0xfe, 0xa0, 0x02]), Buffer.alloc(0xa000)]);
  return Buffer.concat([jpeg.subarray(0, 2), comment, jpeg.subarray(2)], 150_000);
}

serverTest("pictures that differ only in the middle are each read for itself", {
  "a.jpg": await receipt("Total a pagar: 196,62 euros"),
  "b.jpg": await receipt("Total a pagar: 653,79 euros"),
}, async (server, home) => {
  // Only a settled file's hash is left to the background.
  await sleep(3200);
  const search = () => onceRead(server, "search_in_files", { path: "Downloads", query: "pagar" });
  match(await search(), /a\.jpg.*196,62[^]*b\.jpg.*653,79/);
  Deno.renameSync(home.at("a.jpg"), home.at("c.jpg"));
  match(await search(), /b\.jpg.*653,79[^]*c\.jpg.*196,62/);
  match(await server.ask("read_file", { path: "b.jpg", as_text: true }), /653,79/);
});

Deno.test("a recognised page is not taken from another version of its format", async () => {
  const input = await Input.from("a.jpg", await picture("Factura de la caldera"));
  const [reader, format] = [newReader(), formatNamed("picture")];
  const hash = await reader.cache.hash(input);
  await new Scan(reader, hash, format).recognise(input, () => true);
  const waiting = async (format) => (await new Scan(reader, hash, format).recognised()).pages;
  deepEqual([await waiting(format), await waiting({ ...format, version: 99 })], [0, 1]);
});

Deno.test("a page of a file that changes while it is recognised is not kept", async () => {
  using home = new Home({ "a.jpg": await picture("Factura de la caldera") });
  const [reader, other] = [newReader(), await picture("Contrato de alquiler")];
  await withFile(home.at("a.jpg"), "a.jpg", async (file) => {
    const input = Input.of(file);
    const scan = new Scan(reader, await reader.cache.hash(input), formatNamed("picture"));
    home.plant({ "a.jpg": other });
    await rejects(scan.recognise(input, () => true), /changed while it was read/);
    equal((await scan.recognised()).pages, 1);
  });
});

Deno.test("nor is a stored member of a ZIP that changes while it is read", async () => {
  const large = pdf([`boiler${" ".repeat(4_100_000)}`].map((text) => ({ stream: `% ${text}` })));
  for (const isChanged of [false, true]) {
    using home = new Home({ "a.zip": await packed("a.zip", [{ "a.pdf": large }, "-mx=0"]) });
    const reader = newReader();
    const parse = reader.parse.bind(reader);
    reader.parse = (...args) => {
      if (isChanged) home.touch("a.zip", "2020-01-01");
      return parse(...args);
    };
    await withFile(home.at("a.zip"), "a.zip", (file) => {
      const top = { reader, input: Input.of(file), inner: "", folder: "", depth: 0 };
      return Array.fromAsync(visitContents({ ...top, isHidden: () => false }));
    });
    equal((await reader.store.keys()).length, isChanged ? 0 : 1);
  }
});

const SECRETS = {
  "old/a.pdf": pdf(["walrus"]),
  "old/b.zip": zip({ "m.eml": mail("Hi", "narwhal", { "c.docx": docx(paragraph("pelican")) }) }),
  "old/scan.pdf": pdf([await scannedPage("Factura de la caldera nueva")]),
  "old/photo.jpg": await picture("Contrato de alquiler del piso"),
  "old/t.csv": "name,cost\nflamingo,3\n",
  "kept.pdf": pdf(["kettle"]),
};
const WORDS = ["walrus", "narwhal", "pelican", "caldera", "alquiler", "flamingo", "kettle"];

async function readAll(server, home) {
  await onceRead(server, "search_in_files", { path: "Downloads", query: "zzz" });
  await server.ask("query_table", { path: "old/t.csv", sql: "SELECT * FROM t" });
  deepEqual(keptOf(home, WORDS), WORDS);
}

for (const isIndexed of [false, true]) {
  serverTest(
    `empty-trash leaves no text of what it deleted, ${isIndexed ? "with an" : "with no"} index`,
    SECRETS,
    async (server, home) => {
      await readAll(server, home);
      if (isIndexed) await find(server, "kettle");
      // An earlier version, and a name that the index has never seen.
      home.plant({ "old/a.pdf": pdf(["a later version"]) });
      await move(server, ["old/t.csv", "old/u.csv"], ["old/photo.jpg", "old/paper.jpeg"]);
      await apply(server, "trash_files", { paths: ["old"] });
      match((await home.run(["empty-trash", "Downloads", "--yes"])).out, /Deleted 5 files/);
      deepEqual(keptOf(home, WORDS), ["kettle"]);
      deepEqual(await ranked(server, "kettle"), ["kept.pdf"]);
    },
  );
}

serverTest(
  "text leaves the cache when it leaves the index, and not for a move",
  SECRETS,
  async (server, home) => {
    await readAll(server, home);
    await find(server, "kettle");
    Deno.renameSync(home.at("old/photo.jpg"), home.at("photo.jpg"));
    Deno.removeSync(home.at("old"), { recursive: true });
    await find(server, "kettle");
    deepEqual(keptOf(home, WORDS), ["alquiler", "kettle"]);
    Deno.removeSync(join(folderOf(home), "index.sqlite"));
    deepEqual(keptOf(home, WORDS), ["alquiler", "kettle"]);
  },
);

serverTest("an index that cannot be written gives way to one in memory", {
  "a.pdf": pdf(["boiler"]),
}, async (server, home) => {
  Deno.mkdirSync(join(folderOf(home), "index.sqlite"), { recursive: true });
  for (let call = 0; call < 2; call++) {
    match(await find(server, "boiler"), /^1\. a\.pdf[^]*cannot be used.*One in memory stands in/m);
  }
});

serverTest(
  "empty-trash drops the text of files that are gone or changed, and not of moved ones",
  SECRETS,
  async (server, home) => {
    await readAll(server, home);
    home.plant({ "old/a.pdf": pdf(["a later version"]) });
    await move(server, ["old/a.pdf", "old/renamed.pdf"], ["old/photo.jpg", "paper.jpg"]);
    await apply(server, "trash_files", { paths: ["old/renamed.pdf"] });
    Deno.removeSync(home.at("old/scan.pdf"));
    await home.run(["empty-trash", "Downloads", "--yes"]);
    deepEqual(keptOf(home, WORDS), ["narwhal", "pelican", "alquiler", "kettle"]);
    Deno.removeSync(home.at("old/b.zip"));
    match((await home.run(["empty-trash", "Downloads", "--yes"])).out, /is empty/);
    deepEqual(keptOf(home, WORDS), ["alquiler", "kettle"]);
  },
);
