/** Where a file went, and putting just that one back. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../scripts/support/random.ts";
import { apply, contents, move, undo, write } from "../support/changes.ts";
import { Home, refusal, repeats, serverTest } from "../support/harness.ts";

const putBack = (server, ...paths) => server.ask("undo", { paths, confirm: true });

serverTest("one file goes back, and the rest stays undoable", {
  "a.pdf": "a",
  "b.pdf": "b",
  "c.txt": "c",
}, async (server, home) => {
  const before = home.snapshot();
  await apply(server, "organize_folder", { path: "Downloads" });
  await apply(server, "trash_files", { paths: ["PDFs/b.pdf"] });
  const preview = await server.ask("undo", { paths: ["Documents/c.txt"] });
  match(preview, /1 item to restore, 1 empty folder[^]*Documents\/c.txt -> c.txt/);
  // A bare confirmation means what was just shown, not the latest operation.
  match(await undo(server), /^Undone[^]*1 item restored/);
  deepEqual(home.files(), ["PDFs/a.pdf", "c.txt"]);
  match(await server.ask("undo", { paths: ["b.pdf"] }), /1 item to restore[^]*trash -> b.pdf/);
  await putBack(server, "b.pdf");
  deepEqual(home.files(), ["PDFs/a.pdf", "b.pdf", "c.txt"]);
  match(await refusal(server, "undo", { paths: ["c.txt"] }), /nothing that any operation did/);
  match(await server.ask("list_changes"), /\(partly undone\) {2}3 items, such as .*; 2 put back/);
  await undo(server);
  deepEqual(home.snapshot(), before);
  match(await undo(server), /nothing to undo/);
});

serverTest("files are named by glob, folder or bare name, and half a swap stays", {
  "in/a.txt": "a",
  "in/b.txt": "b",
  "in/c.log": "c",
  "x": "x",
  "y": "y",
  "box/inner.txt": "inner",
}, async (server, home) => {
  await apply(server, "trash_files", { paths: ["in/*", "box"] });
  await move(server, ["x", "y"], ["y", "x"]);
  match(await putBack(server, "a.txt"), /trash -> in\/a.txt/);
  match(await putBack(server, "**/*.log"), /1 item restored/);
  match(await putBack(server, "in"), /1 item restored/);
  match(await refusal(server, "undo", { paths: ["box/inner.txt"] }), /went with the folder "box"/);
  const stuck = await server.ask("undo", { paths: ["x"] });
  match(stuck, /^Nothing to put back[^]*old name/);
  doesNotMatch(stuck, /confirm/);
  match(await putBack(server, "x"), /^Not undone/);
  await putBack(server, "x", "y");
  deepEqual(contents(home), { "in/a.txt": "a", "in/b.txt": "b", "in/c.log": "c", x: "x", y: "y" });
});

serverTest("the history says where a file was and is, and lists every operation", {
  "sub/Año.txt": "a",
  "box/deep/carta.txt": "c",
}, async (server, home) => {
  const first = await move(server, ["sub/Año.txt", "sub/2024.txt"]);
  const second = await move(server, ["sub/2024.txt", "Archive/"]);
  const third = await apply(server, "trash_files", { paths: ["box"] });
  const found = await server.ask("list_changes", { query: "ano" });
  ok(
    found.includes(
      `was sub/Año.txt until ${first}; was sub/2024.txt until ${second}; now Archive/2024.txt`,
    ),
    found,
  );
  match(found, /Move "2024.txt" to "Archive"[^]*Rename "Año.txt" to "2024.txt"/);
  const inFolder = await server.ask("list_changes", { query: "carta" });
  ok(inFolder.includes(`was box/deep/carta.txt until ${third}; now in the trash`), inFolder);
  for (let index = 0; index < 19; index++) await write(server, `${index}.txt`, "new");
  match(await server.ask("list_changes"), /^Found 22 operations[^]*offset: 20/);
  match(await server.ask("list_changes", { offset: 20 }), /Rename "Año.txt"/);
  match(await server.ask("list_changes", { since: "2999-01-01" }), /^Found 0 operations/);
  match((await home.run(["changes", "Downloads", "--query", "2024"])).out, /now Downloads.Archive/);
  await home.run(["undo", "Downloads", "--paths", "Downloads/Archive/2024.txt", "--confirm"]);
  equal(home.text("sub/2024.txt"), "a");
});

serverTest("a journal of the first release is undone by file", {}, async (server, home) => {
  cpSync(join(import.meta.dirname, "..", "fixtures", "format_1"), home.root, { recursive: true });
  Deno.renameSync(home.at("state"), home.at(".fileclerk"));
  await putBack(server, "table.csv", "old.log");
  deepEqual(home.files(), ["Documents/note.txt", "lists/new.txt", "old.log", "table.csv"]);
  for (const _ of ["organise", "edit", "write"]) match(await undo(server), /^Undone/);
  deepEqual(contents(home), { "note.txt": "first", "old.log": "old", "table.csv": "a,b" });
});

const MESS = {
  "a.txt": "1",
  "a (1).txt": "1",
  "b.jpg": "2",
  "b.xmp": "3",
  "set/c.txt": "4",
  "set/d.pdf": "5",
  "set copy/c.txt": "4",
  "set copy/d.pdf": "5",
  "hollow/inner/": "",
};
const CLEAN_UPS = [
  ["trash_files", { duplicates_in: "Downloads" }],
  ["trash_files", { empty_folders_in: "Downloads" }],
  ["trash_files", { paths: ["**/*.pdf"] }],
  ["move_files", { moves: [{ from: "**/*.txt", to: "Notes" }] }],
  ["organize_folder", { path: "Downloads", recursive: true }],
  ["organize_folder", { path: "Downloads", recursive: true, rules: [{ rename: "{n}" }] }],
];

serverTest(
  "random clean-ups, undone file by file and then whole, lose nothing",
  MESS,
  async (server, home) => {
    const random = seeded(Number(Deno.env.get("FILECLERK_SEED") ?? 1));
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const hashes = (tree) => new Set(Object.values(tree).map((facts) => facts.split(" ")[0]));
    const start = home.snapshot();
    let putBackCount = 0;
    for (let round = 0; round < repeats(12); round++) {
      for (let turn = 0; turn < 4; turn++) {
        const [tool, args] = pick(CLEAN_UPS);
        const before = hashes(home.snapshot());
        const { text } = await server.call(tool, { ...args, confirm: true });
        if (args.duplicates_in) deepEqual(hashes(home.snapshot()), before);
        const listed = Array.from(text.matchAll(/^(.*) -> /gm), ([, from]) => from);
        if (listed.length === 0) continue;
        const request = {
          paths: [pick(listed)],
          operation_id: /^operation_id: (.*)/m.exec(text)[1],
        };
        const preview = await server.ask("undo", request);
        const reply = await server.ask("undo", { ...request, confirm: true });
        deepEqual(reply.match(/.* -> .*/g), preview.match(/.* -> .*/g));
        match(reply, /^[01] items? restored/m);
        if (reply.startsWith("Undone")) putBackCount++;
        ok(hashes(start).isSubsetOf(hashes(home.snapshot({ withState: true }))));
      }
      for (let turn = 0; turn < 4; turn++) await undo(server);
      deepEqual(home.snapshot(), start);
    }
    ok(putBackCount > repeats(12));
  },
);

Deno.test("a path in another allowed folder is shown in full", async () => {
  using home = new Home({ "a.txt": "a" });
  const other = join(home.path, "Papers");
  Deno.mkdirSync(other);
  await using server = await home.serve([other]);
  const moved = join(other, "Bills", "a.txt");
  const rules = [{ extension: "txt", destination: join(other, "Bills") }];
  const request = { path: "Downloads", rules };
  ok((await server.ask("organize_folder", request)).includes(`\na.txt -> ${moved}\n`));
  await apply(server, "organize_folder", request);
  ok((await server.ask("list_changes", { query: "a.txt" })).includes(`now ${moved}`));
  ok((await server.ask("undo", {})).includes(`${moved} -> a.txt`));
});
