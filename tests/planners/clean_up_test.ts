/** Big jobs in one short call: globs, renaming, dates, duplicates and empty folders. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { formatTime } from "../../lib/base/words.ts";
import { dateInName } from "../../lib/text/name_date.ts";
import { zip } from "../../scripts/support/zip.ts";
import { apply, contents, undo } from "../support/changes.ts";
import { field, Home, refusal, serverTest } from "../support/harness.ts";
import { photo } from "../support/images.ts";

const confirm = (server, tool, preview) =>
  server.ask(tool, { plan_id: field("plan_id", preview), confirm: true });

Deno.test("a date in a name is read as devices write it, and a serial number is not", () => {
  const dates = {
    "IMG-20250110-WA0001.jpg": "2025-01-10 00:00",
    "Captura 2025-01-10.png": "2025-01-10 00:00",
    "PXL_20240229_153012345.jpg": "2024-02-29 15:30",
    "Screenshot 2025-01-10 at 1.05.09\u202fPM.png": "2025-01-10 13:05",
    "Captura de pantalla 2025-01-10 a las 9.41.07.png": "2025-01-10 09:41",
    "20250110123456.mp4": "2025-01-10 12:34",
    "factura 25-03-2024.pdf": "2024-03-25 00:00",
    "factura 03-04-2024.pdf": undefined,
    "20230229.jpg": undefined,
    "order 9920250110.pdf": undefined,
    "20991231.pdf": undefined,
  };
  for (const [name, expected] of Object.entries(dates)) {
    const time = dateInName(name);
    equal(time && formatTime(time), expected, name);
  }
});

serverTest("globs pick files, and a name that looks like one wins", {
  "a.tmp": "a",
  "sub/b.TMP": "b",
  "sub/node_modules/c.tmp": "c",
  "x[1].txt": "literal",
  "x1.txt": "other",
  "one.pdf": "1",
  "two.jpg": "2",
  "two.xmp": "edits",
}, async (server, home) => {
  const preview = await server.ask("trash_files", { paths: ["**/*.tmp", "x[1].txt"] });
  match(preview, /would trash 3 files[^]*leaves out[^]*sub\/node_modules\//);
  const reply = await confirm(server, "trash_files", preview);
  match(reply, /^Trashed 3 files/);
  doesNotMatch(reply, / -> /);
  await apply(server, "move_files", { moves: [{ from: "*.txt", to: "Notes" }] });
  await apply(server, "move_files", {
    moves: [{ from: "one.pdf", to: "Both" }, { from: "two.jpg", to: "Both" }],
  });
  deepEqual(home.files(), [
    "Both/one.pdf",
    "Both/two.jpg",
    "Both/two.xmp",
    "Notes/x1.txt",
    "sub/node_modules/c.tmp",
  ]);
  match(await refusal(server, "trash_files", { paths: ["*.doc"] }), /nothing fits/);
  const moves = [{ from: "Both/two.jpg", to: "Both/two.png" }];
  match(await server.ask("move_files", { moves }), /Renaming .jpg to .png does not convert/);
  moves[0].to = "Both/two.JPEG";
  doesNotMatch(await server.ask("move_files", { moves }), /convert/);
});

serverTest("a pattern renames in date order, with companions, and only once", {
  "trip/IMG-20250112-WA0001.jpg": "whatsapp",
  "trip/z.JPG": await photo("2025:01:10 09:00:00"),
  "trip/z.xmp": "edits",
  "trip/a.png": "plain",
}, async (server, home) => {
  home.touch("trip/a.png", "2025-01-11T12:00");
  const before = home.snapshot();
  const args = { path: "trip", rules: [{ category: "Images", rename: "{date} playa {n}" }] };
  const preview = await server.ask("organize_folder", args);
  match(preview, /capture date for 1 file, date in the name for 1 file, modification time for 1/);
  match(preview, /^trip\/z.JPG -> trip\/2025-01-10 playa 001.JPG$/m);
  await confirm(server, "organize_folder", preview);
  match(await server.ask("organize_folder", args), /nothing to move/);
  home.plant({ "trip/Captura 2025-01-13.png": "late" });
  await confirm(server, "organize_folder", await server.ask("organize_folder", args));
  deepEqual(home.files(), [
    "trip/2025-01-10 playa 001.JPG",
    "trip/2025-01-10 playa 001.xmp",
    "trip/2025-01-11 playa 002.png",
    "trip/2025-01-12 playa 003.jpg",
    "trip/2025-01-13 playa 004.png",
  ]);
  await undo(server);
  await undo(server);
  Deno.removeSync(home.at("trip/Captura 2025-01-13.png"));
  deepEqual(home.snapshot(), before);
  for (const rule of [{ rename: "a/{name}" }, { rename: "{nombre}" }, { name: "a" }]) {
    match(
      await refusal(server, "organize_folder", { path: "trip", rules: [rule] }),
      /slash|placeholders|needs a/,
    );
  }
});

serverTest("filters and sorting go by a file's own date, and an archive's parts stay together", {
  "old.jpg": await photo("2019:05:01 10:00:00"),
  "acta 2020-06-02.txt": "caldera",
  "new.txt": "caldera",
  "x.part1.zip": "1",
  "x.part2.zip": "2",
}, async (server, home) => {
  home.touch("x.part1.zip", "2022-01-31T12:00");
  home.touch("x.part2.zip", "2022-02-01T12:00");
  const range = { path: "Downloads", date_after: "2019", date_before: "2021" };
  match(
    await server.ask("find_files", range),
    /^Found 2 files[^]*old.jpg .*capture date 2019-05-01/,
  );
  const ranked = await server.ask("find_documents", { ...range, query: "caldera", name: "*.txt" });
  match(ranked, /acta/);
  doesNotMatch(ranked, /new.txt/);
  const rules = [{ date_before: "2023", destination: "{year}-{month}" }];
  await apply(server, "organize_folder", { path: "Downloads", rules });
  deepEqual(home.files(), [
    "2019-05/old.jpg",
    "2020-06/acta 2020-06-02.txt",
    "2022-01/x.part1.zip",
    "2022-01/x.part2.zip",
    "new.txt",
  ]);
});

Deno.test("rules come from a file, and may lead to another allowed folder", async () => {
  using home = new Home({ "a 2024-03-09.pdf": "a", "b.txt": "b", "bad.json": '[{"destino": 1}]' });
  const documents = join(home.path, "Documents");
  Deno.mkdirSync(documents);
  const rules = JSON.stringify([
    { extension: "pdf", destination: join(documents, "Bills", "{year}") },
    { destination: "Documents" },
  ]);
  home.plant({ "rules.json": `\ufeff${rules}` });
  await using server = await home.serve([documents]);
  const args = { path: "Downloads", rules_file: "rules.json" };
  const preview = await server.ask("organize_folder", args);
  match(preview, /"Documents" here is a subfolder/);
  await confirm(server, "organize_folder", preview);
  const landed = /^b.txt -> (.*)/m.exec(preview)[1];
  match(await server.ask("read_file", { path: landed }), /b$/);
  equal(Deno.readTextFileSync(join(documents, "Bills", "2024", "a 2024-03-09.pdf")), "a");
  deepEqual(home.files(), ["Documents/b.txt", "Documents/bad.json", "rules.json"]);
  await undo(server);
  match(
    await refusal(server, "organize_folder", { ...args, rules_file: "bad.json" }),
    /rules in "bad.json": unknown argument "destino"/,
  );
  Deno.renameSync(home.at("rules.json"), join(home.path, "rules.json"));
  const flags = ["--rules-file", "rules.json", "--confirm"];
  const { out, err } = await home.run(["organize", "Downloads", "Documents", ...flags]);
  match(out + err, /^Moved 3 files/);
});

const THESIS = { "a.txt": "one", "img/b.txt": "two", "img/c.txt": "three", "empty.txt": "" };
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

serverTest("a copied folder and an unpacked ZIP are one finding each, and go in one call", {
  ...within("tesis", THESIS),
  ...within("tesis copia", THESIS),
  "tesis.zip": zip(within("tesis", THESIS)),
  "almost/p.txt": "p",
  "almost/q.txt": "q",
  "almost.zip": zip({ "p.txt": "p", "q.txt": "Q" }),
  "almost (1)/p.txt": "p",
  "almost (1)/q.txt": "q",
  "almost (1)/only here.txt": "unique",
}, async (server, home) => {
  const before = home.snapshot();
  const found = await server.ask("find_duplicates", { path: "Downloads" });
  match(found, /^Found 4 groups/);
  match(found, /2 identical folders of 4 files.*\n {2}keep: tesis\/\n {2}copy: tesis copia\/\n/);
  match(found, /A ZIP of 4 files.*\n {2}keep: tesis\/\n {2}copy: tesis.zip\n/);
  await apply(server, "trash_files", { duplicates_in: "Downloads" });
  deepEqual(home.files().filter((name) => !name.startsWith("tesis/")), [
    "almost (1)/only here.txt",
    "almost.zip",
    "almost/p.txt",
    "almost/q.txt",
  ]);
  match(
    await server.ask("folder_stats", { path: "Downloads" }),
    /trash holds another 7 files.*empty-trash/,
  );
  await undo(server);
  deepEqual(home.snapshot(), before);
  const preferring = { duplicates_in: "Downloads", keep_in: "tesis copia" };
  match(await server.ask("trash_files", preferring), /^tesis\/ -> trash.*keeping tesis copia$/m);
});

serverTest("a duplicate stays if its keeper has gone or changed since the preview", {
  "a.txt": "aaa",
  "a (1).txt": "aaa",
  "b.txt": "bbb",
  "b (1).txt": "bbb",
  "c.txt": "ccc",
  "c (1).txt": "ccc",
}, async (server, home) => {
  home.touch("b.txt", "2020-01-01");
  const preview = await server.ask("trash_files", { duplicates_in: "Downloads" });
  Deno.removeSync(home.at("a.txt"));
  home.plant({ "b.txt": "BBB" });
  home.touch("b.txt", "2020-01-01");
  const reply = await confirm(server, "trash_files", preview);
  match(
    reply,
    /^Trashed 1 file[^]*a \(1\).txt: .*no longer there[^]*b \(1\).txt: .*no longer identical/,
  );
  deepEqual(contents(home), {
    "a (1).txt": "aaa",
    "b (1).txt": "bbb",
    "b.txt": "BBB",
    "c.txt": "ccc",
  });
});

serverTest("nested empty folders go, and those with anything unseen in them stay", {
  "a/b/c/": "",
  "a/d/.DS_Store": "litter",
  "used/file.txt": "x",
  "used/hollow/": "",
  "kept/.gitkeep": "",
  "secret/x.key": "hidden",
  "Tool.app/Contents/": "",
}, async (server, home) => {
  const before = home.snapshot();
  const reply = await server.ask("trash_files", { empty_folders_in: "Downloads", confirm: true });
  deepEqual(reply.match(/^.*(?= -> trash)/gm), ["a/", "used/hollow/"]);
  await undo(server);
  deepEqual(home.snapshot(), before);
}, { options: ["--exclude", "*.key"] });

serverTest("a large preview gives totals, and a sample with each kind of change", {
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`in/${index}.jpg`, ""])),
  "in/y.pdf": "",
  "in/z.txt": "",
  "in/Images/99.jpg": "",
}, async (server) => {
  const preview = await server.ask("organize_folder", { path: "in" });
  match(preview, /By destination:\n {2}in\/Images\/: 200 items/);
  for (const line of [/in\/PDFs\/y.pdf/, /in\/Documents\/z.txt/, /99 \(1\).jpg/]) {
    match(preview, line);
  }
  ok(preview.length < 1500, preview);
});
