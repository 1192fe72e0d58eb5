import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { Catalogue } from "../../lib/app/catalogue.ts";
import { Session } from "../../lib/app/session.ts";
import { splitPassages } from "../../lib/index/passages.ts";
import { NOT_A_WORD } from "../../lib/index/words.ts";
import { matcherFor } from "../../lib/search/matcher.ts";
import { passageTest } from "../../lib/search/word_filter.ts";
import { compose } from "../../lib/text/fold.ts";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { FEATURES } from "../../tools/mod.ts";
import { mail } from "../support/containers.ts";
import { docx, paragraph, zip } from "../support/documents.ts";
import {
  Home,
  IS_EXECUTABLE,
  IS_WINDOWS,
  program,
  scoped,
  serverTest,
} from "../support/harness.ts";
import { find, ranked } from "../support/ranking.ts";

const FILES = { "a.pdf": pdf(["boiler"]), "sub/b.txt": "kettle" };
const folderOf = (home) => join(home.env.XDG_CACHE_HOME, "fileclerk");
const fileOf = (home) => join(folderOf(home), "index.sqlite");
const isInIndex = (home, text) => Buffer.from(Deno.readFileSync(fileOf(home))).includes(text);
/** Until then a file's times prove nothing, and it is hashed on every call. */
const untilSettled = () => sleep(3200);

function inIndex(home, sql) {
  const database = new DatabaseSync(fileOf(home), { timeout: 20_000 });
  try {
    return database.prepare(sql).all().map((row) => Object.values(row)[0]);
  } finally {
    database.close();
  }
}

serverTest("every answer is of the disk as it is now", FILES, async (server, home) => {
  home.touch("a.pdf", "2020-01-01");
  await untilSettled();
  deepEqual(await ranked(server, "boiler"), ["a.pdf"]);
  home.plant({ "a.pdf": pdf(["faucet"]) });
  home.touch("a.pdf", "2020-01-01");
  await untilSettled();
  match(await server.ask("search_in_files", { path: "Downloads", query: "faucet" }), /^Found 1 /);
  deepEqual(await ranked(server, "boiler"), []);

  const contents = inIndex(home, "SELECT id FROM contents");
  Deno.renameSync(home.at("a.pdf"), home.at("sub/moved.pdf"));
  deepEqual(await ranked(server, "faucet"), ["sub/moved.pdf"]);
  deepEqual(inIndex(home, "SELECT id FROM contents"), contents, "it was not read again");

  Deno.removeSync(home.at("sub/moved.pdf"));
  home.plant({ "sub/b.txt": "teapot" });
  await using later = await home.serve();
  deepEqual(await ranked(later, "faucet kettle teapot"), ["sub/b.txt"]);
  ok(isInIndex(home, "teapot"));
  for (const gone of ["aucet", "ettle", "moved"]) ok(!isInIndex(home, gone), gone);
});

serverTest("a ruined or older index is rebuilt", FILES, async (server, home) => {
  await find(server, "boiler");
  if (!IS_WINDOWS) equal(Deno.statSync(fileOf(home)).mode & 0o777, 0o600);
  const whole = Deno.readFileSync(fileOf(home));
  const harms = [
    () => Deno.writeTextFileSync(fileOf(home), "not a database at all, though long enough for one"),
    () => Deno.writeFileSync(fileOf(home), whole.subarray(0, 9000)),
    () => Deno.writeFileSync(fileOf(home), whole.slice().fill(0x55, 12_288)),
    () => inIndex(home, "UPDATE version SET version = '0'"),
    () => Deno.removeSync(folderOf(home), { recursive: true }),
  ];
  for (const harm of harms) {
    harm();
    deepEqual((await ranked(server, "boiler kettle")).sort(), ["a.pdf", "sub/b.txt"]);
  }
});

const many = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.pdf`, pdf([`boiler w${n}`])]));

serverTest("two servers and a kill do the index no harm", many(250), async (server, home) => {
  const doomed = await home.serve();
  const asked = { path: "Downloads", query: "boiler" };
  const killing = Promise.withResolvers();
  const onprogress = ({ message }) => /left to index/.test(message) && killing.resolve();
  const cut = doomed.call("find_documents", asked, { onprogress }).catch(() => {});
  await Promise.race([killing.promise, cut]);
  await doomed.kill();
  await using other = await home.serve();
  for (const reply of await Promise.all([find(server, "boiler"), find(other, "boiler")])) {
    match(reply, /^Found 250 of 250 /);
  }
  deepEqual(inIndex(home, "PRAGMA integrity_check"), ["ok"]);
});

serverTest("the index tells nothing from outside a server's folders or in its --exclude", {
  "open/a.txt": "boiler",
  "open/a.zip": zip({ "plain.txt": "boiler", "private/inner.txt": "boiler zeppelin" }),
  "open/private/b.txt": "boiler zeppelin",
  "elsewhere/c.txt": "boiler zeppelin",
}, async (server, home) => {
  equal((await ranked(server, "zeppelin")).length, 3);
  const path = home.at("open");
  const launch = program([path, "--exclude", "private"]);
  await using narrow = await Connection.open({ ...launch, env: home.env });
  for (const tool of ["search_in_files", "find_documents", "search_in_files"]) {
    for (const query of ["boiler", "zepelin"]) {
      doesNotMatch(await narrow.ask(tool, { path, query }), /zeppelin|inner|[bc]\.txt/);
    }
  }
  equal((await ranked(server, "zeppelin")).length, 3);
});

serverTest("a search gives the same from the index as from the files", {
  "a.pdf": pdf(["The boiler was\nreplaced", "e-\nmail about 5 m2"]),
  "b.docx": docx(paragraph("Straße der Definición ", "boilers") + paragraph("x".repeat(3000))),
  "broken.pdf": "%PDF-1.4 and no more",
  "page.html": '<html><p class="boiler">Nothing</p></html>',
  "m.eml": mail("boiler", "body", { "n.txt": "a boiler\0 with a NUL in the middle of its line" }),
  "c.zip": zip({
    "boiler.txt": `${"a line\n".repeat(900)}\ufeffthe boiler\nlast`,
    "old.txt": Buffer.from("Mu\xf1oz \xea\xee\xf2", "latin1"),
    "node_modules/x.txt": "boiler",
    ".ssh/id": "boiler",
    "photo.bin": new Uint8Array(99),
  }),
}, async (server, home) => {
  await untilSettled();
  await find(server, "boiler");
  await using without = await home.serve(["--no-cache"]);
  const searches = [
    ...["boiler", "oile", "was replaced", "e-mail", "strasse", "definicion", "Muñoz", "кот", "xxxx"]
      .map((query) => ({ query })),
    { query: "b.iler\\b", regex: true },
    { query: "The", case_sensitive: true },
    { query: "boiler", glob: "*.txt" },
    { query: "boiler", glob: "*.none" },
    { query: "boiler", glob: "!*.txt" },
    { query: "boiler", glob: "!*.zip" },
    { query: "boiler", include_ignored: true },
    { query: "boiler", offset: 2, max_results: 2, context: 3 },
    { query: "кот", encoding: "windows-1251" },
  ];
  for (const search of searches) {
    const args = { path: "Downloads", ...search };
    equal(await server.ask("search_in_files", args), await without.ask("search_in_files", args));
  }
  // The answers did come from the index.
  inIndex(home, "UPDATE passages SET text = CAST(replace(text, 'was', 'WAS') AS BLOB)");
  match(await server.ask("search_in_files", { path: "Downloads", query: "boiler" }), /boiler WAS/);
});

Deno.test("the words of a text never rule out a query that is in it", () => {
  const pieces = ["ca", "sa", "É", "e\u0301", "ß", "ss", "İ", "ı", "ſ", "æ", "ø", "ﬁ", "²", "2"]
    .concat(["-", "-\n", " ", "\n", "\u00ad", "'", "’", "東", "K", "m", "x".repeat(1300)]);
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 6, maxLength: 14 });
  let found = 0;
  const property = fc.property(texts, fc.nat(5), fc.boolean(), (parts, from, isPlain) => {
    const text = parts.join("");
    const typed = parts.slice(from, from + 4).join("").replaceAll("\n", "").slice(0, 60);
    const bare = typed.normalize("NFKD").replace(/\p{M}|\u00ad/gu, "").toUpperCase();
    const query = { text: (isPlain ? bare : typed) || "a", isRegex: false, isExact: false };
    const searched = compose(text).replaceAll("\u00ad", "");
    if (matcherFor(query, "document").spans(searched, false).length === 0) return;
    const passages = splitPassages([text]);
    equal(passages.map(({ text }) => text).join(""), text);
    const terms = passages.map(({ terms }) => terms.split(" "));
    const reader = {
      wordsHolding: () => terms.flat().filter((word) => word !== NOT_A_WORD),
      passagesWith: (words) =>
        terms.flatMap((own, id) => own.some((w) => words.includes(w)) ? id : []),
    };
    ok(passageTest(query, reader)(0, passages.length));
    found++;
  });
  fc.assert(property, { seed: 14, numRuns: 1500 });
  ok(found > 500);
});

serverTest(
  "a search of many documents has them indexed for the next",
  many(120),
  async (server, home) => {
    match(await server.ask("search_in_files", { path: "Downloads", query: "w7" }), /^Found 11 /);
    const isIndexed = () => existsSync(fileOf(home)) && isInIndex(home, "119.pdf");
    for (let tries = 0; tries < 600 && !isIndexed(); tries++) await sleep(100);
    ok(isIndexed());
    match(await server.ask("search_in_files", { path: "Downloads", query: "w7" }), /^Found 11 /);
  },
);

Deno.test("a call that must stop says what is not indexed, and the work goes on", async () => {
  using home = new Home(many(250));
  const session = new Session({ scope: { roots: [home.root], exclude: [], readOnly: false } });
  const entry = new Catalogue(FEATURES, "en").find("find_documents");
  const ask = (options) => session.call(entry, { path: "Downloads", query: "boiler" }, options);
  const stop = new AbortController();
  const progress = (message) => /Looked at 250/.test(message) && stop.abort();
  match(
    (await ask({ signal: stop.signal, progress })).text,
    /PARTIAL RESULT: \d+ files are not indexed yet/,
  );
  match((await ask()).text, /^Found 250 of 250 documents[^\n]*\n\n/);
  await session.close();
});

Deno.test("a full index lets other folders go, and names what it has no room for", async () => {
  const text = (n) => Array.from({ length: 9000 }, (_, word) => `w${n}x${word}`).join(" ");
  using home = new Home({ "old/a.txt": text(1), "new/b.txt": text(2) });
  const session = new Session({ scope: { roots: [home.root], exclude: [], readOnly: false } });
  session.index().place.maxBytes = 150_000;
  const entry = new Catalogue(FEATURES, "en").find("find_documents");
  const ask = async (path) => (await session.call(entry, { path, query: "w1x5 w2x5 w3x5" })).text;
  match(await ask("old"), /^Found 1 of 1 /);
  match(await ask("new"), /^Found 1 of 1 /);
  home.plant({ "new/c.txt": text(3) });
  match(await ask("new"), /^Found 1 of 1 [^]*the index is full.*: new\/c\.txt/);
  await session.close();
});

serverTest(
  "with --no-cache documents are ranked and nothing is kept",
  FILES,
  async (server, home) => {
    deepEqual(await ranked(server, "boilers"), ["a.pdf"]);
    ok(!existsSync(folderOf(home)));
  },
  { options: ["--no-cache"] },
);

Deno.test(
  "a launch scoped to its folder has the index in memory",
  { ignore: IS_EXECUTABLE },
  async () => {
    using home = new Home(FILES);
    await using server = await Connection.open({ ...scoped(home.root), env: home.env });
    deepEqual(await ranked(server, "boilers"), ["a.pdf"]);
    ok(!existsSync(folderOf(home)));
  },
);

serverTest(
  "doctor shows the index's size, and clear-index empties it",
  FILES,
  async (server, home) => {
    await server.ask("search_in_files", { path: "Downloads", query: "boiler" });
    match((await home.run(["find-documents", home.root, "boilers"])).out, /^1\. .*a\.pdf/m);
    match((await home.run(["doctor", home.root])).out, /The index takes [\d.]+ kB/);
    match((await home.run(["clear-index"])).out, /^Cleared the index/);
    deepEqual(pathsIn(folderOf(home)), []);
    deepEqual(await ranked(server, "kettle"), ["sub/b.txt"]);
  },
);
