/** A conversion as a plan, and unpacking. What it makes is opened in convert_outputs_test.ts. */
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Catalogue } from "../../lib/app/catalogue.ts";
import { Session } from "../../lib/app/session.ts";
import { safeName } from "../../lib/recipes/support/names.ts";
import { mountDrive } from "../../scripts/support/machine.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { zip } from "../../scripts/support/zip.ts";
import { FEATURES } from "../../tools/mod.ts";
import { contents, convert, undo } from "../support/changes.ts";
import { mail, packed, renamed, tar } from "../support/containers.ts";
import { field, Home, IS_WINDOWS, refusal, serverTest, WITH_VIEWS } from "../support/harness.ts";

/** With a member that is a link. */
async function zipWithLink(names: string[]) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { level: 0, useWebWorkers: false });
  for (const name of names) await writer.add(name, new TextReader(name));
  await writer.add("link", new TextReader("../elsewhere"), { unixMode: 0o120777 });
  return await writer.close();
}
const request = (path, to) => ({ inputs: [{ path }], to });
const under = (home, folder) =>
  Object.fromEntries(
    home.files().filter((name) => name.startsWith(folder))
      .map((name) => [name.slice(folder.length), home.text(name)]),
  );

serverTest("a conversion is previewed, overwrites nothing, and is undone", {
  "papeles/a.txt": "a",
  "papeles/.ssh/id": "secret",
  "p.zip": "mine",
}, async (server, home) => {
  const before = home.snapshot({ withState: true });
  const preview = await server.ask("convert_files", request("papeles", "p.zip"));
  match(preview, /^papeles -> p \(1\)\.zip \(1 file, 1 B\) \[numbered.*\n {2}papeles\/a\.txt$/m);
  match(preview, /Left out:\n- hidden .* \(1\)/);
  deepEqual(home.snapshot({ withState: true }), before);
  const made = await server.ask("convert_files", {
    plan_id: field("plan_id", preview),
    confirm: true,
  });
  match(made, /^Made 1 file[^]*^p \(1\)\.zip$/m);
  match(await server.ask("read_file", { path: "p (1).zip/papeles/a.txt" }), /\na$/);
  match(await server.ask("convert_files", request(home.root, "all.zip")), /own history and trash/);
  await undo(server);
  deepEqual(home.snapshot(), before);
});

serverTest("an input that changes after the preview stops it", {
  "in/a.txt": "a",
}, async (server, home) => {
  for (const [files, cause] of [[{ "in/a.txt": "ab" }, "in/a.txt"], [{ "in/b.txt": "b" }, "in"]]) {
    const plan_id = field("plan_id", await server.ask("convert_files", request("in", "x.zip")));
    home.plant(files);
    const text = await refusal(server, "convert_files", { plan_id, confirm: true });
    ok(text.includes(`x.zip: "${cause}" changed after the preview`), text);
  }
  deepEqual(home.files(), ["in/a.txt", "in/b.txt"]);
});

const MEMBERS = { "año.txt": "uno", "b.csv": "dos" };

serverTest("every container is unpacked, whole or in part", {
  "a.zip": zip(MEMBERS, { modified: new Date(2020, 1, 2, 3, 4, 6).getTime() }),
  "a.tar.gz": gzipSync(tar(MEMBERS)),
  "a.7z": await packed("a.7z", [MEMBERS]),
  "a.eml": mail("Hola", "Texto", MEMBERS),
  "one.txt.gz": gzipSync("x".repeat(100_000)),
  "deep.zip": zip({ "d/e/f.txt": "f", "d/g.txt": "g", "m.eml": mail("s", "b", MEMBERS) }),
  "here/b.csv": "mine",
}, async (server, home) => {
  const before = home.snapshot();
  for (const name of ["a.zip", "a.tar.gz", "a.7z", "a.eml", "deep.zip/m.eml/*"]) {
    await convert(server, "out/", name);
    deepEqual(under(home, "out/"), MEMBERS, name);
    if (name === "a.zip") {
      deepEqual(Deno.statSync(home.at("out/b.csv")).mtime, new Date(2020, 1, 2, 3, 4, 6));
    }
    await undo(server);
  }
  await convert(server, "some/", "deep.zip/d/e", "a.7z/b.csv", "one.txt.gz", "a.zip/*.txt");
  deepEqual(under(home, "some/"), {
    "año.txt": "uno",
    "b.csv": "dos",
    "e/f.txt": "f",
    "one.txt": "x".repeat(100_000),
  });
  await convert(server, "here", "a.tar.gz");
  deepEqual(under(home, "here/"), { "año.txt": "uno", "b (1).csv": "dos", "b.csv": "mine" });
  await convert(server, "each/{name}/", "*.zip");
  equal(home.text("each/deep/d/g.txt") + home.text("each/a/b.csv"), "gdos");
  for (let times = 0; times < 3; times++) await undo(server);
  deepEqual(home.snapshot(), before);
});

serverTest("unpacking writes only under the destination, and says what it changed", {
  "odd.zip": await zipWithLink(
    ["../up", "/root", ".fileclerk/lock", ".git/config", "A.txt", "a.txt", "f", "f/g", "x?.txt"],
  ),
}, async (server, home) => {
  const preview = await server.ask("convert_files", request("odd.zip", "out/"));
  const said = [/"\.\.\/up" becomes "__\/up"/, /"\/root" becomes/, /"a \(1\)\.txt"/, /hidden/];
  for (const words of [...said, /links.*odd\.zip\/link/, /Git's/]) match(preview, words);
  await convert(server, "out/", "odd.zip");
  deepEqual(under(home, "out/"), {
    "__/up": "../up",
    "root": "/root",
    "A.txt": "A.txt",
    "a (1).txt": "a.txt",
    "f": "f",
    "f (1)/g": "f/g",
    [IS_WINDOWS ? "x_.txt" : "x?.txt"]: "x?.txt",
  });
  equal(home.files().length, 8);
  deepEqual(["nul.txt", "a:b", "end."].map((name) => safeName(name, true)), [
    "_nul.txt",
    "a_b",
    "end_",
  ]);
  equal(safeName(`${"é".repeat(200)}.txt`, false), `${"é".repeat(125)}.txt`);
});

serverTest("bad input is an error that names it, and leaves nothing behind", {
  "locked.7z": await packed("locked.7z", [MEMBERS, "-pclave"]),
  "cut.zip": zip(MEMBERS).subarray(0, 90),
  "flipped.zip": renamed(
    await packed("a.zip", [{ "ok.txt": "ok", "big.txt": `good${"x".repeat(4_100_000)}` }, "-mx=0"]),
    "good",
    "evil",
  ),
  "cut.pdf": pdf(["one"]).subarray(0, 200),
  "a.pdf": pdf(["one", "two"]),
  "a.txt": "text",
}, async (server, home) => {
  const before = home.snapshot();
  const cases = [
    [{ path: "locked.7z" }, "out/", /"locked\.7z": it is password-protected/],
    [{ path: "cut.zip" }, "out/", /"cut\.zip": it is damaged/],
    [{ path: "flipped.zip" }, "out/", /"flipped\.zip\/big\.txt": it is damaged/],
    [{ path: "cut.pdf" }, "x.pdf", /"cut\.pdf": it is damaged/],
    [{ path: "a.txt" }, "x.png", /"a\.txt": it is neither a PDF nor a picture/],
    [{ path: "a.txt" }, "out/", /holds no other files/],
    [{ path: "a.pdf", pages: "3" }, "x.pdf", /"a\.pdf": it has only 2 pages/],
    [{ path: "a.pdf", rotate: 45 }, "x.pdf", /90, 180 or 270/],
    [{ path: "a.pdf", pages: "1" }, "x.zip", /only for making a \.pdf/],
    [{ path: "a.pdf" }, "x.jpg", /holds one page.*\{name\}/],
    [{ path: "a.pdf" }, "x.xlsx", /"a\.pdf": it has no table/],
    [{ path: "a.pdf" }, "x.docx", /must end in \.zip/],
    [{ path: "a.pdf" }, "../x.pdf", /outside the allowed folders/],
    [{ path: "*.png" }, "x.pdf", /nothing fits/],
  ];
  for (const [input, to, cause] of cases) {
    match(await refusal(server, "convert_files", { inputs: [input], to, confirm: true }), cause);
  }
  for (const path of ["x.odt", "x.DOC", "x.zip", "x.png", "x.xls"]) {
    match(await refusal(server, "write_file", { path, content: "x" }), /is a binary format/);
  }
  deepEqual(home.snapshot(), before);
  deepEqual(Object.keys(home.snapshot({ withState: true })).filter((n) => /\.txt/.test(n)), [
    "a.txt",
  ]);
});

Deno.test("an archive that would not fit on the disk is refused before it is begun", async (t) => {
  using home = new Home();
  using drive = mountDrive(home.root, 1);
  await t.step({
    name: "on a drive of 1 MB",
    ignore: !drive,
    async fn() {
      home.plant({ "a.zip": zip({ "big.txt": "x".repeat(2_000_000) }) });
      await using server = await home.serve();
      const args = { ...request("a.zip", "out/"), confirm: true };
      match(await refusal(server, "convert_files", args), /would not fit.*needs 2 MB/);
      deepEqual(Object.keys(home.snapshot({ withState: true })), ["a.zip"]);
    },
  });
});

Deno.test("work that outlives its call goes on, and asking again gives the outcome", async () => {
  using home = new Home({ "a.txt": "a" });
  const session = new Session({ scope: { roots: [home.root], exclude: [], readOnly: false } });
  const tool = new Catalogue(FEATURES, "en").find("convert_files");
  await session.call(tool, { ...request("a.txt", "first.zip"), confirm: true });
  for (const to of ["by id.zip", "by request.zip"]) {
    const args = request("a.txt", to);
    const plan_id = field("plan_id", (await session.call(tool, args)).text);
    // The folder's lock holds the work up for as long as the test likes.
    const lock = Deno.openSync(home.at(".fileclerk/lock"), { write: true });
    lock.lockSync(true);
    const early = await session.call(tool, { plan_id, confirm: true }, {
      signal: AbortSignal.abort(),
    });
    match(early.text, new RegExp(`goes on in the background.*plan_id: "${plan_id}"`));
    await rejects(Deno.stat(home.at(to)));
    lock.close();
    const again = to === "by id.zip" ? { plan_id } : { ...args, confirm: true };
    match((await session.call(tool, again)).text, /^Made 1 file[^]*operation_id/);
  }
  await session.close();
  deepEqual(home.files(), ["a.txt", "by id.zip", "by request.zip", "first.zip"]);
});

serverTest("the plan view shows what each output is made of", {
  "a.pdf": pdf(["a"]),
  "b.pdf": pdf(["b"]),
}, async (server, home) => {
  const plan_id = field("plan_id", await server.ask("convert_files", request("*.pdf", "ab.pdf")));
  const [{ from, name, size, group }] = JSON.parse(await server.ask("view_plan", { plan_id })).rows;
  deepEqual([from, name, size], ["a.pdf, and 1 more", "ab.pdf", undefined]);
  await server.ask("view_apply", { plan_id, groups: [group] });
  deepEqual(home.files(), ["a.pdf", "ab.pdf", "b.pdf"]);
}, { capabilities: WITH_VIEWS });

Deno.test("fileclerk convert previews, makes and is undone", async () => {
  using home = new Home({ "in/a.pdf": pdf(["one", "two", "three"]), "in/b.zip": zip(MEMBERS) });
  const before = contents(home);
  const words = ["convert", "Downloads/in/a.pdf:2-3", "Downloads/x.pdf"];
  const preview = await home.run(words);
  match(preview.out, /a\.pdf, pages 2-3 -> Downloads.x\.pdf \(2 pages\)/);
  deepEqual(contents(home), before);
  await home.run([...words, "--confirm", "--plan-id", field("plan_id", preview.out)]);
  match((await home.run(["read", join("Downloads", "x.pdf")])).out, /2 pages[^]*two[^]*three/);
  await home.run(["convert", "Downloads/in/b.zip", "Downloads/out/", "--confirm"]);
  deepEqual(under(home, "out/"), MEMBERS);
  for (let times = 0; times < 2; times++) await home.run(["undo", "Downloads", "--confirm"]);
  deepEqual(contents(home), before);
  match((await home.run(["convert", "Downloads/in/a.pdf"])).err, /TO is missing/);
});
