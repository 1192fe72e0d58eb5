import * as fc from "fast-check";
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { Connection } from "../../scripts/support/client.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { mail, mailbox, packed, renamed, tar } from "../support/containers.ts";
import { compound, docx, paragraph, zip } from "../support/documents.ts";
import { bodyOf, Home, program, refusal, scoped, serverTest } from "../support/harness.ts";

const WORD = docx(paragraph("la caldera"));
const PDF = pdf(["uno", "la caldera"]);
const MEMBERS = { "año.txt": "x\nla caldera", "b.pdf": PDF };
const wide = (text) => Buffer.from(text, "utf16le");
const ATTACHMENT = "__attach_version1.0_#00000000";

const CONTAINERS = {
  "a.zip": zip(MEMBERS),
  "a.tar": tar(MEMBERS),
  "a.tar.gz": gzipSync(tar(MEMBERS)),
  "a.tbz2": await packed("a.bz2", [{ "a.tar": tar(MEMBERS) }]),
  "a.tar.xz": await packed("a.xz", [{ "a.tar": tar(MEMBERS) }]),
  "a.7z": await packed("a.7z", [MEMBERS]),
  "deflate64.zip": await packed("a.zip", [MEMBERS, "-mm=Deflate64"]),
  "a.eml": mail("hola", "", MEMBERS),
  "no extension": zip(MEMBERS),
};

const search = (server, query, more = {}) =>
  server.ask("search_in_files", { path: "Downloads", query, context: 0, ...more });
const hits = (reply) =>
  reply.split("\n\n")[1]?.split("\n").filter((line) => !/^(Not s|- )/.test(line)) ?? [];

async function checkEveryContainer(server) {
  const found = await search(server, "caldera");
  doesNotMatch(found, /Not searched/);
  for (const name of Object.keys(CONTAINERS)) {
    ok(
      found.includes(`\n${name}/año.txt:2:la caldera\n${name}/b.pdf:page 2:la caldera`),
      `${name} in ${found}`,
    );
    equal(
      bodyOf(await server.ask("read_file", { path: `${name}/año.txt`, tail: 1 })),
      "la caldera",
    );
    match(await server.ask("read_file", { path: `${name}/b.pdf`, pages: "2" }), /la caldera/);
    match(
      await server.ask("list_folder", { path: name }),
      /: 2 files, 0 folders\n\n.*año.txt \(file, 12 B/,
    );
  }
}

serverTest("every container is a folder to list, read and search", CONTAINERS, checkEveryContainer);

serverTest("a glob's exception holds for a member, and for all that a container holds", {
  "a.zip": zip({ "b.log": "caldera", "c.txt": "caldera" }),
  "d.txt": "caldera",
}, async (server) => {
  const paths = async (glob) =>
    hits(await search(server, "caldera", { glob })).map((hit) => hit.split(":")[0]);
  deepEqual(await paths("!*.log"), ["a.zip/c.txt", "d.txt"]);
  deepEqual(await paths("!*.zip"), ["d.txt"]);
  deepEqual(await paths("*.zip,!*.log"), ["a.zip/c.txt"]);
  deepEqual(await paths("*.txt,!*.zip"), ["d.txt"]);
});

Deno.test("every container works under the scoped line, and nothing is unpacked to disk", async () => {
  using home = new Home(CONTAINERS);
  const before = home.snapshot({ withState: true });
  await using server = await Connection.open(scoped(home.root));
  await checkEveryContainer(server);
  deepEqual(home.snapshot({ withState: true }), before);
});

serverTest("containers nest, and a second search gives the same from the cache", {
  "sub/a.zip": zip({ "2024/b.zip": zip({ "m.eml": mail("hola", "", { "contrato.docx": WORD }) }) }),
  "box.mbox": mailbox(
    mail("uno", "From here on\n"),
    mail("=?utf-8?q?a=C3=B1o?=: 1/2", "", { "c.pdf": PDF }),
  ),
  "log.txt.gz": gzipSync("la caldera"),
  "m.msg": compound({
    "__properties_version1.0": new Uint8Array(32),
    "__substg1.0_0037001F": wide("Asunto"),
    [`${ATTACHMENT}/__substg1.0_3707001F`]: wide("d.docx"),
    [`${ATTACHMENT}/__substg1.0_37010102`]: WORD,
  }),
  "with.docx": zip({
    "word/document.xml":
      '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body/></w:document>',
    "word/embeddings/oleObject1.bin": compound({ CONTENTS: PDF }),
  }),
  "with.pdf": pdf(["x"], {
    objects: [
      "<< /Type /Filespec /F (n.txt) /EF << /F 5 0 R >> >>",
      "<< /Length 10 >>\nstream\nla caldera\nendstream",
    ],
    catalog: "/Names << /EmbeddedFiles << /Names [(n.txt) 4 0 R] >> >>",
  }),
}, async (server) => {
  const found = await search(server, "caldera");
  deepEqual(hits(found), [
    "box.mbox/2 año 1 2.eml/c.pdf:page 2:la caldera",
    "log.txt.gz/log.txt:1:la caldera",
    "m.msg/d.docx:1:la caldera",
    "sub/a.zip/2024/b.zip/m.eml/contrato.docx:1:la caldera",
    "with.docx/oleObject1.pdf:page 2:la caldera",
    "with.pdf/n.txt:1:la caldera",
  ]);
  equal(await search(server, "caldera"), found);
  for (const [offset, hit] of hits(found).entries()) {
    const path = hit.split(":")[0];
    match(await server.ask("read_file", { path }), /la caldera/);
    deepEqual(hits(await search(server, "caldera", { path })), [hit]);
    deepEqual(hits(await search(server, "caldera", { offset, max_results: 1 })), [hit]);
  }
  equal(hits(await search(server, "caldera", { glob: "*.docx" })).length, 3);
  equal(bodyOf(await server.ask("read_file", { path: "log.txt.gz" })), "la caldera");
  match(
    await server.ask("read_file", { path: "m.msg" }),
    /Files inside it: m.msg\/d.docx\n\nSubject: Asunto/,
  );
  match(await server.ask("list_folder", { path: "box.mbox" }), /2 files/);
  match(
    await server.ask("list_folder", { path: "sub/a.zip/2024" }),
    /\n\nsub\/a.zip\/2024\/b.zip \(file/,
  );
  equal(hits(await search(server, "caldera", { path: "sub/A.zip/2024/B.ZIP" })).length, 1);
  match(await refusal(server, "read_file", { path: "sub/a.zip/2024" }), /it is a folder/);
  match(
    await refusal(server, "read_file", { path: "sub/a.zip/2024/c.zip" }),
    /not found.*Did you mean/,
  );
});

serverTest("members' names are right, distinct and searched, and the listing's words are not", {
  "twice.zip": renamed(zip({ "a.txt": "first", "b.txt": "second" }), "b.txt", "a.txt"),
  "windows.zip": renamed(zip({ "aXo Y.txt": "850" }), "aXo Y", "a\xa4o \xc6"),
  "mac.zip": renamed(zip({ "anXXo.txt": "nfd" }), "XX", "\xcc\x83"),
  "odd.zip": zip({ "../up.txt": "up", "/top.txt": "top", "d\\e.txt": "back" }),
  "icons.zip": zip({ "mimetypes/application-vnd.oasis.opendocument.text.svg": "<svg>icon</svg>" }),
}, async (server) => {
  const expected = {
    "twice.zip/a.txt": "first",
    "twice.zip/a (2).txt": "second",
    "windows.zip/año ã.txt": "850",
    "mac.zip/año.txt": "nfd",
    "odd.zip/__/up.txt": "up",
    "odd.zip/top.txt": "top",
    "odd.zip/d/e.txt": "back",
  };
  for (const [path, text] of Object.entries(expected)) {
    equal(bodyOf(await server.ask("read_file", { path })), text);
  }
  deepEqual(hits(await search(server, "año")), ["mac.zip:1:año.txt", "windows.zip:1:año ã.txt"]);
  match(await search(server, "icon"), /icons.zip\/mimetypes\/.*:1:<svg>icon/);
  equal(await search(server, " B)"), "Found 0 matches in 0 files");
});

serverTest("what is hidden on disk is hidden inside, and members cannot be changed", {
  "a.zip": zip({ ".ssh/id": "secret", "x/private/a.txt": "secret", "open.txt": "plain" }),
}, async (server, home) => {
  match(await search(server, "secret"), /^Found 0 [^]*hidden by --exclude or as private \(2\)$/);
  for (const query of [".ssh", "private"]) match(await search(server, query), /^Found 0 /);
  doesNotMatch(await server.ask("list_folder", { path: "a.zip", depth: 5 }), /\.ssh|private\//);
  doesNotMatch(await server.ask("read_file", { path: "a.zip" }), /\.ssh|private\//);
  for (const path of ["a.zip/.ssh/id", "a.zip/.SSH/none", "a.zip/x/private/a.txt"]) {
    match(await refusal(server, "read_file", { path }), /hidden/);
  }
  const before = home.snapshot();
  const path = "a.zip/open.txt";
  const changes = {
    trash_files: { paths: [path] },
    move_files: { moves: [{ from: path, to: "b.txt" }] },
    write_file: { path, content: "x" },
    edit_file: { path, edits: [{ old_text: "plain", new_text: "x" }] },
    create_folder: { path: "a.zip/new" },
  };
  for (const [tool, args] of Object.entries(changes)) {
    match(await refusal(server, tool, args), /inside "a.zip".*read-only/, tool);
  }
  deepEqual(home.snapshot(), before);
}, { options: ["--exclude", "private"] });

serverTest("a locked, cut or endless container is named, and the rest is searched", {
  "some.zip": await packed("a.zip", [{ "a.txt": "word" }, "-px"], [{ "b.txt": "word" }]),
  "some.7z": await packed("a.7z", [{ "a.txt": "word" }, "-px"], [{ "b.txt": "word" }]),
  "all.7z": await packed("a.7z", [{ "a.txt": "word" }, "-px", "-mhe"]),
  "cut.tgz": gzipSync(tar({ "a.txt": "word", "b.bin": randomBytes(900_000) })).subarray(0, 600_000),
  "deep.zip": Array(14).fill().reduce((inner) => zip({ "z.zip": inner }), "word"),
}, async (server) => {
  const found = await search(server, "word");
  deepEqual(hits(found), ["cut.tgz/a.txt:1:word", "some.7z/b.txt:1:word", "some.zip/b.txt:1:word"]);
  match(found, /password-protected.*: all.7z, some.7z\/a.txt, some.zip\/a.txt\n/);
  match(found, /in part: damaged: truncated.*: cut.tgz/);
  match(found, /levels of nesting.*: deep.zip\/z.zip/);
  match(await refusal(server, "read_file", { path: "some.zip/a.txt" }), /password/);
});

serverTest("a large archive that Workers share gives each match once", {}, async (server, home) => {
  const lot = (name) =>
    Object.fromEntries(
      Array.from(
        { length: 31 },
        (_, n) => [`${name}${n}.txt`, `word\n${randomBytes(9000).toString("hex")}`],
      ),
    );
  const long = `${"línea\n".repeat(900_000)}word`;
  home.plant({
    "a.zip": zip({
      ...lot("a"),
      "b.tgz": gzipSync(tar(lot("b"))),
      "fake.zip": "word",
      "long.txt": long,
    }),
    "c.mbox": mailbox(
      ...Object.values(lot("c")).map((text) => mail("s", text.repeat(3).slice(0, 18_000))),
    ),
  });
  const found = await search(server, "word", { max_results: 200 });
  match(found, /^Found 95 matches in 95 files\n/);
  equal(new Set(hits(found)).size, 95);
  match(found, /a.zip\/long.txt:900001:word/);
  equal(bodyOf(await server.ask("read_file", { path: "a.zip/long.txt", tail: 2 })), "línea\nword");
});

serverTest(
  "damage anywhere in a container gives a reply, never a bug",
  {},
  async (server, home) => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.keys(CONTAINERS)), damage, async (path, flips) => {
        const bytes = Buffer.from(CONTAINERS[path]);
        for (const [at, value] of flips) bytes[at % bytes.length] = value;
        home.plant({ [path]: bytes });
        doesNotMatch(await search(server, "caldera", { path }), /bug in FileClerk|unreadable/);
      }),
      { seed: 12, numRuns: 120 },
    );
  },
);

Deno.test("every printed path works in the next call, with several folders too", async () => {
  using home = new Home({
    "a.txt": "wrong",
    "sub/a.txt": "right",
    "sub/b.txt": "right",
    "Downloads/c.txt": "right",
  });
  const other = home.at("../Other");
  Deno.mkdirSync(`${other}/sub`, { recursive: true });
  Deno.writeTextFileSync(`${other}/sub/a.txt`, "wrong");
  for (const roots of [[home.root], [home.root, other]]) {
    await using server = await Connection.open({ ...program(roots), env: home.env });
    for (const path of [home.at("sub"), home.at("Downloads")]) {
      const replies = [
        await server.ask("search_in_files", { path, query: "right" }),
        ...await Promise.all(
          ["list_folder", "find_files", "folder_stats", "find_duplicates"].map((tool) =>
            server.ask(tool, { path })
          ),
        ),
      ];
      const printed = replies.join("\n").match(/\S*\w\.txt/g);
      ok(printed.length > 5);
      for (const path of new Set(printed)) {
        equal(bodyOf(await server.ask("read_file", { path })), "right", path);
      }
    }
  }
  home.plant({ "z.zip": zip({ "n.txt": "inside" }) });
  const [path] = /^\S+n\.txt/m.exec((await home.run(["search", "Downloads", "inside"])).out);
  match((await home.run(["read", path])).out, /inside/);
});

serverTest("a part of an archive is named as one, and not as damaged", {}, async (server, home) => {
  for (const name of ["a.7z", "a.zip"]) {
    const whole = await packed(name, [{ "x.bin": randomBytes(9000) }]);
    home.plant({ [`${name}.001`]: whole.slice(0, 4000), [`${name}.002`]: whole.slice(4000) });
    for (const path of [`${name}.001`, `${name}.002`]) {
      match(await refusal(server, "read_file", { path }), /one part of an archive in several/);
    }
  }
  const last = Buffer.from(zip({ "a.txt": "a" })).subarray(10);
  last[last.length - 18] = 2;
  home.plant({ "b.zip": last });
  match(await refusal(server, "read_file", { path: "b.zip" }), /one part of an archive/);
});
