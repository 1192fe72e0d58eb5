import * as fc from "fast-check";
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { UserError } from "../../lib/base/errors.ts";
import { fillTemplate, parseTemplate } from "../../lib/planners/template.ts";
import { isPlainRelative } from "../../lib/sandbox/checked_path.ts";
import { pdf } from "../../scripts/support/pdf.ts";
import { field, refusal, serverTest } from "../support/harness.ts";
import { photo } from "../support/images.ts";

const path = "Downloads";
const named = (...names) => Object.fromEntries(names.map((name) => [name, name]));
const organize = (server, more = {}) =>
  server.ask("organize_folder", { path, confirm: true, ...more });

serverTest("a preview changes nothing; confirming sorts by type, once", {
  ...named("foto.JPG", "a.py", "x.xyz", "sub/b.pdf"),
  "empty.pdf": "",
}, async (server, home) => {
  const before = home.snapshot();
  match(
    await organize(server, { confirm: false }),
    /foto.JPG -> Images\/foto.JPG[^]*\nplan_id: \w+\n.*ask/,
  );
  deepEqual(home.snapshot({ withState: true }), before);
  await organize(server);
  deepEqual(home.files(), [
    "Images/foto.JPG",
    "Other/x.xyz",
    "PDFs/empty.pdf",
    "Python/a.py",
    "sub/b.pdf",
  ]);
  match(await organize(server), /nothing to move/);
});

serverTest(
  "what arrives or changes after the preview stays, and is reported",
  named("a.pdf", "b.pdf", "c.pdf"),
  async (server, home) => {
    await organize(server, { confirm: false });
    home.plant({ "b.pdf": "changed", "late.pdf": "", "PDFs/c.pdf": "another" });
    const reply = await organize(server, { path: `${home.root}/` });
    for (
      const note of [/b.pdf: it changed/, /late.pdf: it arrived/, /c.pdf: another file has taken/]
    ) match(reply, note);
    deepEqual(home.files(), ["PDFs/a.pdf", "PDFs/c.pdf", "b.pdf", "c.pdf", "late.pdf"]);
    equal(home.text("PDFs/c.pdf"), "another");
  },
);

serverTest(
  "a plan_id holds in another process only while the plan is the same",
  named("a.pdf"),
  async (server, home) => {
    const plan_id = field("plan_id", await organize(server, { confirm: false }));
    await using other = await home.serve();
    match(await refusal(other, "organize_folder", { plan_id, confirm: true }), /no plan.*path/);
    home.plant(named("b.pdf"));
    match(
      await organize(other, { plan_id }),
      /^Nothing was changed[^]*b.pdf -> PDFs\/b.pdf[^]*plan_id/,
    );
    Deno.removeSync(home.at("b.pdf"));
    match(await organize(other, { plan_id }), /^Moved 1 file/);
    match(await refusal(other, "organize_folder", { plan_id, confirm: true }), /already applied/);
  },
);

serverTest(
  "clashes are numbered, and a folder in another case or a file in its way is no clash",
  named(
    "a.jpg",
    "images/a.jpg",
    "images/a (1).jpg",
    "PDFs",
    "b.pdf",
    "x.tar.gz",
    "Archives/x.tar.gz",
  ),
  async (server, home) => {
    const before = home.snapshot();
    await organize(server);
    deepEqual(home.files(), [
      "Archives/x (1).tar.gz",
      "Archives/x.tar.gz",
      "Other/PDFs",
      "PDFs/b.pdf",
      "images/a (1).jpg",
      "images/a (2).jpg",
      "images/a.jpg",
    ]);
    await server.ask("undo", { confirm: true });
    deepEqual(home.snapshot(), before);
  },
);

serverTest(
  "files in use, hidden files and sealed folders stay, each with its reason",
  named(
    "a.mp4.crdownload",
    "b.zip",
    "b.zip.part",
    "~$ntract 2024.docx",
    "contract 2024.docx",
    ".env",
    "desktop.ini",
    "Tool.app/a.png",
    "site/package.json",
    "site/a.png",
  ),
  async (server, home) => {
    const before = home.snapshot();
    const reply = await organize(server, { recursive: true });
    for (
      const reason of [
        /b.zip: its download/,
        /contract 2024.docx: open/,
        /.env: a hidden/,
        /desktop.ini: a system/,
        /Tool.app: an app/,
        /site: a code project/,
      ]
    ) match(reply, reason);
    deepEqual(home.snapshot({ withState: true }), before);
  },
);

serverTest(
  "a code project is not sorted before its warning has been shown",
  named("package.json", "a.js"),
  async (server, home) => {
    match(await organize(server), /Warning: This looks like a code project/);
    deepEqual(home.files(), ["a.js", "package.json"]);
    match(await organize(server), /^Moved 2 files/);
  },
);

serverTest(
  "companions go together, and share a number",
  named(
    "p.jpg",
    "p.AAE",
    "p.jpg.xmp",
    "Images/p.AAE",
    "film.mkv",
    "film.pt-BR.srt",
    "page.html",
    "page_files/a.png",
    "z.7z.001",
    "z.7z.002",
    "Archives/z.7z.002",
  ),
  async (server, home) => {
    await organize(server);
    deepEqual(home.files(), [
      "Archives/z (1).7z.001",
      "Archives/z (1).7z.002",
      "Archives/z.7z.002",
      "Code/page.html",
      "Code/page_files/a.png",
      "Images/p (1).AAE",
      "Images/p (1).jpg",
      "Images/p (1).jpg.xmp",
      "Images/p.AAE",
      "Videos/film.mkv",
      "Videos/film.pt-BR.srt",
    ]);
  },
);

serverTest(
  "by date, a photo goes by when it was taken",
  named("sub/a.pdf"),
  async (server, home) => {
    home.plant({ "p.jpg": await photo("2019:07:04 10:30:00") });
    home.touch("sub/a.pdf", "2024-03-09T12:00");
    await organize(server, { by: "date", recursive: true });
    deepEqual(home.files(), ["2019/2019-07/p.jpg", "2024/2024-03/a.pdf"]);
    for (const expected of [/^Moved 2/, /nothing to move/]) {
      match(
        await organize(server, { by: "type_and_date", recursive: true }),
        expected,
      );
    }
    deepEqual(home.files(), ["Images/2019/2019-07/p.jpg", "PDFs/2024/2024-03/a.pdf"]);
  },
);

serverTest("the first rule wins; unmatched and unreadable files stay", {
  "1.pdf": pdf(["Factura número 1"]),
  "2.pdf": pdf(["Carta"]),
  "cut.pdf": "%PDF-1.4",
  ...named("old.exe", "new.exe"),
}, async (server, home) => {
  for (const name of ["1.pdf", "old.exe"]) home.touch(name, "2021-06-01");
  const rules = [
    { extension: ".PDF", contains: "factura numero", destination: "Invoices/{year}" },
    { name: "*.pdf", destination: "{category}" },
    { category: "Installers", older_than_days: 30, max_size: "1MB", destination: "Old/{ext}" },
  ];
  match(
    await organize(server, { rules }),
    /cut.pdf: its text could not.*\n.*new.exe: no rule matches/,
  );
  deepEqual(home.files(), [
    "Invoices/2021/1.pdf",
    "Old/exe/old.exe",
    "PDFs/2.pdf",
    "cut.pdf",
    "new.exe",
  ]);
  for (const destination of ["../out", "/etc", "{colour}"]) {
    match(
      await refusal(server, "organize_folder", { path, rules: [{ destination }] }),
      /destination .*(cannot be used|outside the allowed folders)/,
    );
  }
});

serverTest(
  "a long plan gives totals and a sample",
  named(...Array.from({ length: 1500 }, (_, n) => `${"long name ".repeat(9)}${n}.pdf`)),
  async (server) => {
    const reply = await organize(server, { confirm: false });
    match(reply, /would move 1500 files[^]*PDFs\/: 1500 items[^]*and \d+ more[^]*plan_id/);
    ok(reply.length < 20_000);
  },
);

serverTest("organising and then undoing restores any tree", {}, async (server, home) => {
  const name = fc.tuple(
    fc.constantFrom("", "", "Images/", "images/", "PDFs/", "a_files/", "sub/deep/"),
    fc.constantFrom("a", "A", "a (1)", "ñ", "n\u0303", "Other", "Code", ".a", "l".repeat(248)),
    fc.constantFrom("", ".jpg", ".JPG", ".xmp", ".pdf", ".html", ".tar.gz", ".part"),
  ).map((parts) => parts.join(""));
  const options = fc.record({
    recursive: fc.boolean(),
    by: fc.constantFrom("type", "type_and_date"),
  });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { maxLength: 25 }), options, async (names, more) => {
      const folder = `run ${run++}/`;
      home.plant({ [folder]: "", ...named(...names.map((name) => folder + name)) });
      const before = home.snapshot();
      if (/^Moved/.test(await organize(server, { ...more, path: folder }))) {
        match(await organize(server, { ...more, path: folder, confirm: false }), /nothing to move/);
        match(await server.ask("undo", { confirm: true }), /^Undone/);
      }
      deepEqual(home.snapshot(), before);
      Deno.removeSync(home.at(folder), { recursive: true });
    }),
    { seed: 8, numRuns: 120 },
  );
});

Deno.test("no template leads anywhere but down", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "..",
      ".",
      "/",
      "\\",
      " ",
      "{",
      "}",
      "{year}",
      "{ext}",
      "{constructor}",
      "~",
      "C:",
      "\0",
    ),
    fc.string({ maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        const names = fillTemplate(parseTemplate(pieces.join("")), { year: "2024", ext: "pdf" });
        ok(names.every(isPlainRelative));
      } catch (error) {
        ok(error instanceof UserError, error);
      }
    }),
    { seed: 9, numRuns: 3000 },
  );
});
