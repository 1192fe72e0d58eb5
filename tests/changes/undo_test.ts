import * as fc from "fast-check";
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Connection } from "../../scripts/support/client.ts";
import { pathsIn, plant, snapshot } from "../../scripts/support/tree.ts";
import { apply, undo } from "../support/changes.ts";
import { program, refusal, serverTest } from "../support/harness.ts";

const ID = "20260101-000000000-abcd";
const journalOf = (...records) => ({
  [`.fileclerk/journal/${ID}.jsonl`]: records.map((record) => `${JSON.stringify(record)}\n`).join(
    "",
  ),
});
const header = (steps, format = 1) => ({
  format,
  title: "Test",
  time: "2026-01-01T00:00:00Z",
  steps,
  base: "",
});

serverTest("undo works after a restart and a rename of the folder, and keeps folders in use", {
  "a.pdf": "a",
  "b.jpg": "b",
  "c.py": "c",
  "Images/": "",
}, async (server, home) => {
  match(await server.ask("undo", { confirm: true }), /nothing to undo/);
  await apply(server, "organize_folder", { path: "Downloads" });
  home.plant({ "PDFs/mine.txt": "" });
  await server.kill();
  const renamed = join(home.path, "Descargas");
  Deno.renameSync(home.root, renamed);
  await using next = await Connection.open(program([renamed]));
  match(
    await next.ask("undo"),
    /^Preview[^]*PDFs\/a.pdf -> a.pdf[^]*Recent operations:\n.*Organise "Downloads" {2}\(applied\)/,
  );
  match(await undo(next), /PDFs: not empty/);
  deepEqual(pathsIn(renamed), ["Images/", "PDFs/", "PDFs/mine.txt", "a.pdf", "b.jpg", "c.py"]);
});

serverTest("an undo that only removes an empty folder has undone nothing", {
  "a.pdf": "a",
}, async (server, home) => {
  await apply(server, "organize_folder", { path: "Downloads" });
  Deno.removeSync(home.at("PDFs/a.pdf"));
  match(await undo(server), /^Not undone[^]*0 items restored, 1 empty folder removed/);
});

serverTest("an old name that is taken keeps both files, and undo can be tried again", {
  "a.pdf": "old",
  "b.pdf": "b",
}, async (server, home) => {
  const id = await apply(server, "organize_folder", { path: "Downloads" });
  home.plant({ "a.pdf": "new" });
  match(await undo(server), /^Partly undone[^]*PDFs\/a.pdf: its old name has been taken/);
  deepEqual([home.text("a.pdf"), home.text("PDFs/a.pdf"), home.text("b.pdf")], ["new", "old", "b"]);
  Deno.removeSync(home.at("a.pdf"));
  match(await undo(server), /^Undone/);
  deepEqual(pathsIn(home.root), ["a.pdf", "b.pdf"]);
  match(await refusal(server, "undo", { operation_id: id }), /already been undone/);
  match(await refusal(server, "undo", { operation_id: "../x" }), /no operation/);
});

serverTest("undo never discards what the user has changed since", {
  "a.txt": "1",
  "dir/b.txt": "b",
}, async (server, home) => {
  const ids = [
    await apply(server, "write_file", { path: "a.txt", content: "2", overwrite: true }),
    await apply(server, "write_file", { path: "new.txt", content: "n" }),
    await apply(server, "move_files", { moves: [{ from: "dir", to: "copy" }], copy: true }),
  ];
  home.plant({ "a.txt": "3", "new.txt": "N", "copy/b.txt": "B" });
  const changed = home.snapshot();
  for (const id of ids) match(await undo(server, id), /never discards a change/);
  deepEqual(home.snapshot(), changed);
});

serverTest("an older operation can be undone, unless a later one has moved its file", {
  a: "a",
  x: "x",
}, async (server, home) => {
  const move = (from, to) => apply(server, "move_files", { moves: [{ from, to }] });
  const [first, second, third] = [await move("a", "b"), await move("x", "y"), await move("b", "c")];
  match(await undo(server, second), /^Undone/);
  match(await undo(server, first), new RegExp(`operation ${third} has moved it`));
  for (const _ of [third, first]) await undo(server);
  deepEqual(home.files(), ["a", "x"]);
});

serverTest("confirming undoes what was previewed, though another server has acted since", {
  a: "a",
  b: "b",
}, async (server, home) => {
  await apply(server, "trash_files", { paths: ["a"] });
  await server.ask("undo");
  await using other = await home.serve();
  await apply(other, "trash_files", { paths: ["b"] });
  await undo(server);
  deepEqual(home.files(), ["a"]);
});

serverTest("a journal of format 1 is undone whole", {}, async (server, home) => {
  cpSync(join(import.meta.dirname, "..", "fixtures", "format_1"), home.root, { recursive: true });
  Deno.renameSync(home.at("state"), home.at(".fileclerk"));
  for (const _ of ["organise", "trash", "edit", "write"]) match(await undo(server), /^Undone/);
  deepEqual(pathsIn(home.root).map((name) => [name, home.text(name)]), [["note.txt", "first"], [
    "old.log",
    "old",
  ], ["table.csv", "a,b"]]);
});

serverTest(
  "a newer or damaged journal says so and moves nothing",
  { b: "b" },
  async (server, home) => {
    home.plant(journalOf(header(0, 2)));
    match(await refusal(server, "undo", { confirm: true }), /newer FileClerk/);
    home.plant(journalOf(header(3)));
    match(await undo(server), /journal is damaged: 3 steps/);
    deepEqual(home.files(), ["b"]);
  },
);

serverTest("no journal can reach outside, into hidden paths or into .git", {
  "a": "a",
  ".ssh/id": "KEY",
  ".git/config": "git",
}, async (server, home) => {
  plant(home.path, { "outside/secret": "KEY" });
  Deno.symlinkSync(join(home.path, "outside"), home.at("out"), { type: "dir" });
  const guarded = () =>
    [join(home.path, "outside"), home.at(".ssh"), home.at(".git")].map((folder) =>
      snapshot(folder)
    );
  const before = guarded();
  const place = fc.oneof(
    fc.constantFrom(
      "a",
      "b",
      "../outside/secret",
      "out/secret",
      "out/new",
      ".ssh/id",
      ".ssh",
      ".git/config",
      ".git/hook",
      "",
      ".fileclerk",
      `.fileclerk/trash/${ID}/a`,
      join(home.path, "outside/secret"),
    ),
    fc.constantFrom(
      { in: home.path, path: "outside/secret" },
      { in: home.root, path: "../outside/new" },
      null,
      7,
    ),
  );
  const seal = "0".repeat(64);
  const step = fc.record({
    do: fc.constantFrom("move", "move", "mkdir", "replace"),
    from: place,
    to: place,
  })
    .map((step) => ({ ...step, stamp: "1:1:1", links: 1, before: seal, after: seal }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 5 }), fc.jsonValue(), async (steps, junk) => {
      const records = steps.flatMap((step, index) => [{ step: index, ...step }, { did: index }]);
      home.plant(journalOf(header(steps.length), ...records, junk));
      doesNotMatch((await server.call("undo", { confirm: true })).text, /met a bug/);
      deepEqual(guarded(), before);
    }),
    { seed: 11, numRuns: 300 },
  );
  equal(
    pathsIn(home.path, { withState: true }).filter((name) => /\/(secret|id)$/.test(name)).length,
    2,
  );
});

serverTest(
  "a damaged latest journal points to the operation before it",
  { a: "a" },
  async (server, home) => {
    const id = await apply(server, "trash_files", { paths: ["a"] });
    home.plant({ ".fileclerk/journal/20990101-000000000-abcd.jsonl": '{"form' });
    match(
      await refusal(server, "undo", { confirm: true }),
      new RegExp(`damaged.*name that: ${id}`),
    );
    match(await undo(server, id), /^Undone/);
  },
);
