/** What tidying must keep, and keep together. */
import { deepEqual, equal, match } from "node:assert/strict";
import { apply } from "../support/changes.ts";
import { zip } from "../support/documents.ts";
import { HAS_SYMLINKS, refusal, serverTest } from "../support/harness.ts";

const left = (home) => home.files().filter((name) => !name.startsWith(".fileclerk")).sort();
const dedupe = (server) => apply(server, "trash_files", { duplicates_in: "Downloads" });

/** Each case has the files that must stay, and the identical ones that must go. Those to go are older. */
const CASES = {
  "a leftover is never kept over a real name": [
    ["video.mp4"],
    ["video.mp4.crdownload", "~WRL0001.tmp", "video.bak", "v~"],
  ],
  "nor is Excel's temporary file, or a backup that keeps its ending": [
    ["presupuesto.xls"],
    ["A1B2C3D4", "p.bak.xls", "p_backup.xls", "Backup of p.xls"],
  ],
  "a web site and a TeX project keep their pictures": [
    ["logo.png", "web/img/hero.png", "tex/fig.png"],
    [],
    { "web/index.html": "<p>", "tex/Makefile": "all:" },
  ],
  "a picture stays where a page or a document uses it": [
    ["a/my fotos/1.png", "b/fig.png", "c/2.png"],
    ["a/unused.png"],
    {
      "a/about.html": '<img src="my%20fotos/1.png?v=2">',
      "b/tesis.tex": "\\includegraphics[width=2cm]{fig}",
      "notes.md": "![](./c/2.png)",
    },
  ],
  "nor is a copy in a hidden folder or a bin, which stays too": [
    ["z/video (1).mp4", ".cache/v.mp4", "$Recycle.Bin/v.mp4", ".Trash-1000/v.mp4", ".v.mp4"],
    [],
  ],
  "a filed copy is kept over one in Downloads": [["Documentos/Casa/a (1).pdf"], [
    "Descargas/a.pdf",
  ]],
  "a code project and a saved page keep their files": [
    ["logo.png", "site/img/logo.png", "site/img/copy.png", "page_files/logo.png"],
    ["logo (1).png"],
    { "site/package.json": "{}", "page.html": "<p>" },
  ],
  "two saved pages keep their identical folders": [
    ["a_files/1.js", "a_files/2.js", "b_files/1.js", "b_files/2.js"],
    [],
    { "a.html": "one", "b.html": "two" },
  ],
  "each photo keeps its own sidecar": [["a.xmp", "b.xmp"], [], { "a.jpg": "one", "b.jpg": "two" }],
  "a photo with a sidecar is kept over a bare copy": [["z/a.jpg"], ["a.jpg"], {
    "z/a.xmp": "edits",
  }],
};

for (const [name, [staying, going, others = {}]] of Object.entries(CASES)) {
  const copies = Object.fromEntries([...staying, ...going].map((path) => [path, "the same"]));
  const files = { ...copies, ...others, "spare.txt": "x", "spare (1).txt": "x" };
  serverTest(name, files, async (server, home) => {
    for (const path of [...going, ...staying.slice(1)]) home.touch(path, "2020-01-01");
    await dedupe(server);
    deepEqual(left(home), [...staying, ...Object.keys(others), "spare.txt"].sort());
  });
}

serverTest("a folder that is kept in place of its ZIP stays whole", {
  "t.zip": zip({ "t/a.txt": "same", "t/b.txt": "same" }),
  "t/a.txt": "same",
  "t/b.txt": "same",
  "a.txt": "same",
}, async (server, home) => {
  home.touch("a.txt", "2020-01-01");
  match(
    await server.ask("find_duplicates", { path: "Downloads" }),
    /something needs them:\n.*ZIP.*: t\/b.txt/,
  );
  await dedupe(server);
  deepEqual(left(home), ["t/a.txt", "t/b.txt"]);
});

serverTest("a photo and its sidecar go together when both are copies", {
  "a.jpg": "photo",
  "a.xmp": "edits",
  "a (1).jpg": "photo",
  "a (1).xmp": "edits",
}, async (server, home) => {
  await dedupe(server);
  deepEqual(left(home), ["a.jpg", "a.xmp"]);
});

serverTest("a link's target is neither trashed, organised nor moved by a glob", {
  "a.txt": "same",
  "b (1).txt": "same",
  "c (2).txt": "same",
  "c.txt": "other",
}, async (server, home) => {
  Deno.symlinkSync("b (1).txt", home.at("link"));
  await dedupe(server);
  await apply(server, "move_files", { moves: [{ from: "Downloads/*.txt", to: "Downloads/sub/" }] });
  match(await server.ask("organize_folder", { path: "Downloads" }), /a link leads to it/);
  deepEqual([home.text("link"), home.text("sub/c.txt")], ["same", "other"]);
}, { ignore: !HAS_SYMLINKS });

serverTest("a glob leaves what organising would, unless it spells it out", {
  "a.png": "1",
  "app/package.json": "{}",
  "app/img/b.png": "2",
  "page.html": "<p>",
  "page_files/c.png": "3",
  ".thumbs/d.png": "4",
  "e.png": "5",
  "e.png.part": "6",
  "f.jpg": "7",
  "f.xmp": "8",
}, async (server, home) => {
  const moves = (from) => ({ moves: [{ from: `Downloads/${from}`, to: "Downloads/to/" }] });
  match(
    await server.ask("move_files", moves("**/*.png")),
    /code project.*app\/[^]*saved page[^]*unfinished.*e\.png/,
  );
  await apply(server, "move_files", moves("**/*.png"));
  deepEqual(left(home).filter((path) => path.startsWith("to/")), ["to/a.png"]);
  match(await refusal(server, "move_files", moves("*.xmp")), /belongs with a file/);
  await apply(server, "move_files", moves("app/img/*.png"));
  await apply(server, "move_files", moves("*.part"));
  deepEqual(left(home).filter((path) => path.startsWith("to/")), [
    "to/a.png",
    "to/b.png",
    "to/e.png.part",
  ]);
});

const record = (day) =>
  JSON.stringify({ photoTakenTime: { timestamp: `${new Date(`${day}T12:00`) / 1000}` } });

serverTest("Takeout's records date their photos and go with them, as a Live Photo's video does", {
  "a.jpg": "1",
  "a.jpg.json": record("2015-01-01"),
  "a(1).jpg": "2",
  "a.jpg(1).json": record("2016-01-01"),
  "b.png": "3",
  "b.png.supplemental-me.json": record("2017-01-01"),
  "IMG_1.HEIC": "4",
  "IMG_1.MOV": "5",
  "IMG_1.HEIC.supplemental-metadata.json": record("2018-01-01"),
  "film.jpg": "6",
  "film.mp4": "7",
}, async (server, home) => {
  home.touch("film.jpg", "2019-06-01");
  const found = await server.ask("find_files", { path: "Downloads", date_before: "2020-01-01" });
  match(found, /^a\.jpg \(1 B, date in Google Takeout's record 2015-01-01 12:00\)/m);
  match(found, /^film\.jpg \(1 B, modification time 2019-/m);
  await apply(server, "organize_folder", {
    path: "Downloads",
    rules: [{ category: "Images", destination: "{year}", rename: "foto {n}" }],
  });
  deepEqual(left(home), [
    "2015/foto 001.jpg",
    "2015/foto 001.jpg.json",
    "2016/foto 001(1).jpg",
    "2016/foto 001.jpg(1).json",
    "2017/foto 001.png",
    "2017/foto 001.png.supplemental-me.json",
    "2018/foto 001.HEIC",
    "2018/foto 001.HEIC.supplemental-metadata.json",
    "2018/foto 001.MOV",
    "2019/foto 001.jpg",
    "film.mp4",
  ]);
});

serverTest("a Live Photo that a glob moves onto a taken name gets one number", {
  "in/IMG_1.HEIC": "1",
  "in/IMG_1.MOV": "2",
  "to/IMG_1.HEIC": "3",
}, async (server, home) => {
  await apply(server, "move_files", { moves: [{ from: "Downloads/in/*", to: "Downloads/to" }] });
  deepEqual(left(home), ["to/IMG_1 (1).HEIC", "to/IMG_1 (1).MOV", "to/IMG_1.HEIC"]);
});

serverTest("a trashed file goes back though its emptied folder was trashed later", {
  "d/e/a.txt": "1",
  "d/e/b.txt": "2",
  "f/c.txt": "3",
}, async (server, home) => {
  await apply(server, "trash_files", { paths: ["d/e/a.txt", "d/e/b.txt", "f/c.txt"] });
  await apply(server, "trash_files", { paths: ["d/e"] });
  await apply(server, "trash_files", { empty_folders_in: "Downloads" });
  match(await server.ask("undo", { paths: ["d/e/a.txt"] }), /a\.txt/);
  await server.ask("undo", { paths: ["d/e/a.txt"], confirm: true });
  deepEqual(left(home), ["d/e/a.txt"]);
  for (let operation = 0; operation < 2; operation++) await server.ask("undo", { confirm: true });
  equal(left(home).join(), "d/e/a.txt,d/e/b.txt,f/c.txt");
});

serverTest("a link from elsewhere in the allowed folder keeps its target too", {
  "Papers/c.txt": "same",
  "Papers/d.txt": "same",
  "Papers/old/c.txt": "same",
  "Papers/old/e.txt": "other",
  "Desktop/x.txt": "x",
}, async (server, home) => {
  Deno.symlinkSync(home.at("Papers/old/c.txt"), home.at("Desktop/link.txt"));
  await apply(server, "trash_files", { duplicates_in: "Papers" });
  await apply(server, "organize_folder", { path: "Papers/old" });
  const moves = [{ from: "Papers/**/*.txt", to: "Downloads/to/" }];
  match(await server.ask("move_files", { moves }), /a link leads to it/);
  await apply(server, "move_files", { moves });
  deepEqual([home.text("Desktop/link.txt"), home.text("to/e.txt")], ["same", "other"]);
}, { ignore: !HAS_SYMLINKS });

serverTest("a Live Photo stays whole under another name, and a doubtful pair gets a warning", {
  "IMG_4323 2.jpg": "1",
  "IMG_4323 2.mp4": "2",
  "Playa.JPG": "3",
  "Playa.MP4": "4",
  "film.jpg": "5",
  "film.mp4": "6",
}, async (server, home) => {
  match(await server.ask("organize_folder", { path: "Downloads" }), /parts 1 picture.*film\.jpg/);
  await apply(server, "organize_folder", { path: "Downloads" });
  deepEqual(left(home).filter((path) => !path.startsWith("Images/")), ["Videos/film.mp4"]);
});

const LONG = "Screenshot_very_long_name_from_android_phone_app_xx";

serverTest("a record with no photo's ending, or with a cut name, is renamed with its photo", {
  "IMG_4.jpg": "1",
  "IMG_4.json": record("2014-01-02"),
  [`${LONG}.jpg`]: "2",
  [`${LONG.slice(0, 46)}.json`]: record("2019-07-07"),
}, async (server, home) => {
  await apply(server, "organize_folder", {
    path: "Downloads",
    rules: [{ rename: "{date} x {n}" }],
  });
  deepEqual(left(home), [
    "2014-01-02 x 001.jpg",
    "2014-01-02 x 001.json",
    "2019-07-07 x 002.jpg",
    "2019-07-07 x 002.json",
  ]);
});
