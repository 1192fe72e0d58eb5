/** What is packed and unpacked keeps its permissions and its names, and is whole. */
import { deepEqual, doesNotMatch, equal, match, rejects, throws } from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as unpack from "../../lib/recipes/unpack.ts";
import * as zip from "../../lib/recipes/zip.ts";
import { ZipWriter } from "../../lib/writers/zip.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { contents, convert } from "../support/changes.ts";
import { mail, renamed } from "../support/containers.ts";
import { field, Home, IS_WINDOWS, refusal, serverTest } from "../support/harness.ts";
import { HAS_PROGRAMS, python, shell } from "../support/programs.ts";

const ON_UNIX = { ignore: !HAS_PROGRAMS || IS_WINDOWS };

serverTest("unpacking keeps a member's mode, less setuid and the umask", {
  "in/private/key": "k",
  "in/run": "r",
  "in/open": "o",
}, async (server, home) => {
  await shell(
    home,
    `chmod 700 in/private && chmod 600 in/private/key && chmod 4755 in/run && chmod 666 in/open &&
    tar czf a.tar.gz in && 7z a a.7z in >/dev/null && 7z a a.zip in >/dev/null &&
    gzip -c in/private/key >key.gz && chmod 600 key.gz`,
  );
  const modeOf = (name) => Deno.statSync(home.at(name)).mode & 0o7777;
  const allowed = (mode) => mode & ~Deno.umask();
  await convert(server, "again.zip", "a.7z/in");
  for (const name of ["a.tar.gz", "a.7z", "a.zip", "again.zip"]) {
    await convert(server, `out/${name}/`, name);
    const modes = ["private", "private/key", "run", "open"].map((one) =>
      modeOf(`out/${name}/in/${one}`)
    );
    deepEqual(modes, [0o700, 0o600, 0o755, 0o666].map(allowed), name);
  }
  await convert(server, "one/", "a.zip/in/private/key");
  await convert(server, "two/", "key.gz");
  deepEqual([modeOf("one/key"), modeOf("two/key")], [0o600, 0o600]);
}, ON_UNIX);

/** A ZIP whose names are these bytes, with no flag that says how to read them. */
async function oldZip(...names: string[]) {
  const blocks = [];
  const zip = new ZipWriter((block) => blocks.push(block));
  const standIns = names.map((name, index) => `${index}`.padEnd(name.length, "~"));
  for (const name of standIns) await zip.add(name, { modified: 0, blocks: [Buffer.from(name[0])] });
  zip.end();
  const unflagged = renamed(Buffer.concat(blocks), "\x14\0\0\x08", "\x14\0\0\0");
  return names.reduce((bytes, name, index) => renamed(bytes, standIns[index], name), unflagged);
}

serverTest("a name in an old code page is never split inside a letter", {
  "japanese.zip": await oldZip(
    "\x8f\x91\x97\xde/\x97\\\x92\xe8\x95\\.txt",
    "\x83\\\x83t\x83g\\a.txt",
  ),
  "chinese.zip": await oldZip("\xb3\\\xa5\\\xbb\\.txt"),
  "western.zip": await oldZip("docs\\A\xa4o.txt", "C\x83mara.txt", "\x90xito.txt"),
}, async (server, home) => {
  const unpack = async (name, encoding?) => {
    const to = `${name} ${encoding}/`;
    const reply = await server.ask("convert_files", {
      inputs: [{ path: `${name}.zip` }],
      to,
      encoding,
      confirm: true,
    });
    const names = home.files().filter((one) => one.startsWith(to)).map((one) =>
      one.slice(to.length)
    );
    return [names, /the code page (\S+) was assumed.*set encoding/.exec(reply)?.[1]];
  };
  deepEqual(await unpack("japanese"), [["ソフト/a.txt", "書類/予定表.txt"], "shift_jis"]);
  deepEqual(await unpack("western"), [["Câmara.txt", "docs/Año.txt", "Éxito.txt"], "cp850"]);
  deepEqual(await unpack("chinese"), [["│_Ñ_╗_.txt"], "cp850"]);
  deepEqual(await unpack("chinese", "Big5"), [["許功蓋.txt"], undefined]);
  match(await server.ask("read_file", { path: "japanese.zip/書類/予定表.txt" }), /\n0$/);
  for (const tool of ["read_file", "list_folder"]) {
    match(await server.ask(tool, { path: "western.zip" }), /no code page, so cp850 was assumed/);
  }
  const wrong = { inputs: [{ path: "chinese.zip" }], to: "x/", encoding: "klingon" };
  match(await refusal(server, "convert_files", wrong), /not a known encoding/);
});

serverTest("a new ZIP has only names that Windows can unpack", {}, async (server, home) => {
  const names = ["10:30?.txt", "A.txt", "a.txt", "b\\c.txt", "end.", "nul.txt"];
  home.plant(Object.fromEntries(names.map((name) => [`in/${name}`, name])));
  const reply = await convert(server, "x.zip", "in");
  match(reply, /Windows forbids, are changed: "in\/10:30\?\.txt" becomes "in\/10_30_\.txt"/);
  const code =
    'import zipfile\nz = zipfile.ZipFile("x.zip")\nresult = {n: z.read(n).decode() for n in z.namelist()[1:]}';
  const packed = await python(home, code);
  deepEqual(Object.values(packed).sort(), names);
  deepEqual(Object.keys(packed).map((name) => name.toLowerCase()).sort(), [
    "in/10_30_.txt",
    "in/_nul.txt",
    "in/a (1).txt",
    "in/a.txt",
    "in/b_c.txt",
    "in/end_",
  ]);
}, { ignore: ON_UNIX.ignore || Deno.build.os === "darwin" });

const MAIL = mail("Papeles", "Texto", { "a.txt": "first", "b.txt": "second ".repeat(99) });

serverTest("the attachment in which a mail breaks off is left out and named", {
  "inside.eml": MAIL.slice(0, -300),
  "between.eml": MAIL.slice(0, MAIL.lastIndexOf("Content-Disposition") + 9),
  "whole.eml": MAIL,
}, async (server, home) => {
  match(await convert(server, "inside/", "inside.eml"), /truncated.*\(1\): inside\.eml\/b\.txt/);
  await convert(server, "between/", "between.eml");
  doesNotMatch(await convert(server, "whole/", "whole.eml"), /truncated/);
  deepEqual(Object.keys(contents(home)).filter((name) => name.endsWith(".txt")), [
    "between/a.txt",
    "inside/a.txt",
    "whole/a.txt",
    "whole/b.txt",
  ]);
  equal(home.text("between/a.txt"), "first");
  const named = { inputs: [{ path: "inside.eml/b.txt" }], to: "one/" };
  match(await refusal(server, "convert_files", named), /truncated/);
  match(await server.ask("read_file", { path: "between.eml" }), /its end is truncated/);
});

serverTest("a cloud file's stand-in is not packed in its place", {
  "in/a.pdf": pdf(["a"]),
  "in/.b.pdf.icloud": "stub",
}, async (server) => {
  for (const [path, to] of [["in", "x.zip"], ["in", "x.pdf"]]) {
    match(await convert(server, to, path), /online-only.*\(1\): in\/\.b\.pdf\.icloud/);
  }
  match(await convert(server, "y.pdf", "in/*.pdf"), /online-only.*\(1\): in\/b\.pdf/);
});

serverTest("an outcome gives each output's real size", {
  "a.pdf": pdf(["one", "two"]),
  "a.txt": "a".repeat(5000),
}, async (server, home) => {
  const sizeOf = (name) => `${Deno.statSync(home.at(name)).size} B`;
  const zipped = await convert(server, "x.zip", "a.txt");
  match(zipped, new RegExp(`x\\.zip \\(1 file, 5 kB, packed into ${sizeOf("x.zip")}\\)`));
  const preview = await server.ask("convert_files", {
    inputs: [{ path: "a.pdf" }],
    to: "{page}.pdf",
  });
  const split = await server.ask("convert_files", {
    plan_id: field("plan_id", preview),
    confirm: true,
  });
  for (const name of ["1.pdf", "2.pdf"]) {
    match(split, new RegExp(`^${name} \\(1 page, ${sizeOf(name)}\\)$`, "m"));
  }
  match(await convert(server, "out/", "x.zip"), /^Made 1 folder \(5 kB\)/);
});

Deno.test("the check of an archive finds what is missing or short", async () => {
  using home = new Home({ "a.zip": await oldZip("a.txt"), "a.txt": "x" });
  const entry = { name: "a.txt", size: 1 };
  const checkZip = (...entries) => zip.verify({ order: { entries }, path: home.at("a.zip") });
  await checkZip(entry);
  await rejects(checkZip(entry, entry), /1 item instead of 2/);
  await rejects(checkZip({ ...entry, name: "b" }), /"b" is missing/);
  const order = { entries: [{ ...entry, size: 2 }] };
  throws(() => unpack.verify({ order, path: home.root }), /has 1 B of 2 B/);
});
