import * as fc from "fast-check";
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { contents, move, undo } from "../support/changes.ts";
import { savedForms } from "../support/encodings.ts";
import { field, HAS_SYMLINKS, IS_WINDOWS, refusal, serverTest } from "../support/harness.ts";

const moves = (...pairs) => ({ moves: pairs.map(([from, to]) => ({ from, to })), confirm: true });
const edit = (path, ...pairs) => ({
  path,
  edits: pairs.map(([old_text, new_text]) => ({ old_text, new_text })),
  confirm: true,
});

serverTest("swaps, chains, new parents and a change of case work in one batch", {
  a: "a",
  b: "b",
  c: "c",
  d: "d",
  e: "e",
  "x/1": "x",
  "y/1": "y",
}, async (server, home) => {
  const before = home.snapshot();
  await server.ask(
    "move_files",
    moves(["a", "b"], ["b", "a"], ["c", "d"], ["d", "new/deep/d"], ["e", "E"], ["x", "y"], [
      "y",
      "x",
    ]),
  );
  deepEqual(contents(home), {
    "E": "e",
    "a": "b",
    "b": "a",
    "d": "c",
    "new/deep/d": "d",
    "x/1": "y",
    "y/1": "x",
  });
  match(await server.ask("undo"), /7 items to restore, 2 empty folders to remove/);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
});

serverTest("no move or copy overwrites, and a folder cannot go into itself", {
  "a.txt": "a",
  "b.txt": "b",
  "c.txt": "c",
  "dir/in/x": "x",
}, async (server, home) => {
  await server.ask("move_files", moves(["a.txt", "c.txt"], ["b.txt", "c.txt"]));
  await server.ask("move_files", { ...moves(["c.txt", "dir"], ["dir/in", "out"]), copy: true });
  deepEqual(contents(home), {
    "c (1).txt": "a",
    "c (2).txt": "b",
    "c.txt": "c",
    "dir/c.txt": "c",
    "dir/in/x": "x",
    "out/x": "x",
  });
  match(await refusal(server, "move_files", moves(["dir", "dir/in/deeper"])), /into itself/);
  match(await refusal(server, "move_files", moves(["c.txt", "p"], ["c.txt", "q"])), /listed twice/);
  match(await refusal(server, "trash_files", { paths: ["Downloads"] }), /allowed folder itself/);
});

serverTest(
  "a renamed photo takes its sidecar along",
  { "IMG_1.jpg": "p", "IMG_1.xmp": "s" },
  async (server, home) => {
    await server.ask("move_files", moves(["IMG_1.jpg", "trip/Lisboa.jpg"]));
    deepEqual(contents(home), { "trip/Lisboa.jpg": "p", "trip/Lisboa.xmp": "s" });
  },
);

serverTest("a link is moved as a link", { "a.txt": "a" }, async (server, home) => {
  Deno.symlinkSync("a.txt", home.at("link"), { type: "file" });
  const before = home.snapshot();
  await server.ask("trash_files", { paths: ["link"], confirm: true });
  deepEqual(home.files(), ["a.txt"]);
  await server.ask("undo", { confirm: true });
  deepEqual(home.snapshot(), before);
}, { ignore: !HAS_SYMLINKS });

serverTest(
  "plan_id and confirm alone apply any preview",
  { "a.txt": "a", "b.txt": "b" },
  async (server, home) => {
    const previews = [
      ["trash_files", { paths: ["a.txt"] }, /a.txt -> trash[^]*fileclerk empty-trash/],
      ["write_file", { path: "notes/n.txt", content: "olá\n" }, /^\+olá$/m],
      ["edit_file", { ...edit("b.txt", ["b", "$&$1"]), confirm: false }, /^-b\n.*\n\+\$&\$1$/m],
      ["create_folder", { path: "Empty" }, /^Empty\/$/m],
    ];
    for (const [tool, args, shows] of previews) {
      const before = home.snapshot({ withState: true });
      const preview = await server.ask(tool, args);
      match(preview, shows);
      deepEqual(home.snapshot({ withState: true }), before);
      await server.ask(tool, { plan_id: field("plan_id", preview), confirm: true });
    }
    deepEqual(contents(home), { "b.txt": "$&$1", "notes/n.txt": "olá\n" });
    ok(Deno.statSync(home.at("Empty")).isDirectory);
    match(await refusal(server, "write_file", { path: "b.txt", content: "" }), /overwrite: true/);
  },
);

serverTest(
  "an edit keeps the encoding, the line ends and the permissions",
  savedForms("Calle Añil 1\nCP 2\n5 €\n"),
  async (server, home) => {
    for (const [name, expected] of Object.entries(savedForms("Rua São 3\nLoja\nCP 2\n6 €\n"))) {
      if (!IS_WINDOWS) Deno.chmodSync(home.at(name), 0o640);
      await server.ask(
        "edit_file",
        edit(name, ["Calle Añil 1\nCP", "Rua São 3\nLoja\nCP"], ["5 €", "6 €"]),
      );
      deepEqual(Buffer.from(Deno.readFileSync(home.at(name))), expected, name);
      if (!IS_WINDOWS) equal(Deno.statSync(home.at(name)).mode & 0o777, 0o640);
    }
    match(
      await refusal(server, "edit_file", edit("windows.txt", ["Loja", "Loja ✓"])),
      /Windows-1252, cannot hold "✓"/,
    );
  },
);

serverTest("edits apply all or none, and never to a file that has changed", {
  "a.txt": "one\ntwo\ntwo\n",
}, async (server, home) => {
  match(
    await refusal(server, "edit_file", edit("a.txt", ["one", "1"], ["two", "2"])),
    /edit 2 matches more than once, at lines 2 and 3/,
  );
  match(
    await refusal(server, "edit_file", edit("a.txt", ["one", "1"], ["six", "6"])),
    /edit 2 was not found/,
  );
  equal(home.text("a.txt"), "one\ntwo\ntwo\n");
  await server.ask("edit_file", { ...edit("a.txt", ["one", "1"]), confirm: false });
  home.plant({ "a.txt": "one\nTWO\ntwo\n" });
  for (const _ of [1, 2]) {
    match(
      await refusal(server, "edit_file", edit("a.txt", ["one", "1"])),
      /changed after the preview/,
    );
  }
  equal(home.text("a.txt"), "one\nTWO\ntwo\n");
});

serverTest(
  "any sequence of changes, undone in reverse, restores every state on the way",
  {},
  async (server, home) => {
    const name = fc.constantFrom(
      "a.txt",
      "b.txt",
      "c.jpg",
      "A.TXT",
      "d",
      "d/a.txt",
      "d/e",
      "d/e/f.pdf",
      "g/h.txt",
      "Images",
    );
    const change = fc.oneof(
      fc.tuple(fc.array(fc.tuple(name, name), { minLength: 1, maxLength: 3 }), fc.boolean())
        .map(
          ([pairs, copy]) => (at) => ["move_files", {
            ...moves(...pairs.map((pair) => pair.map(at))),
            copy,
          }],
        ),
      name.map((path) => (at) => ["trash_files", { paths: [at(path)] }]),
      fc.tuple(name, fc.string()).map(
        ([path, content]) => (at) => ["write_file", { path: at(path), content, overwrite: true }],
      ),
      name.map((path) => (at) => ["edit_file", edit(at(path), ["!", "!?"])]),
      name.map((path) => (at) => ["create_folder", { path: at(path) }]),
      fc.boolean().map((recursive) => (at) => ["organize_folder", { path: at(""), recursive }]),
    );
    let applied = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 4, maxLength: 10 }), async (changes) => {
        home.plant({
          "w/a.txt": "a!",
          "w/b.txt": "b!",
          "w/c.jpg": "c",
          "w/d/a.txt": "da!",
          "w/d/e/f.pdf": "f",
        });
        home.touch("w/a.txt", "2001-02-03");
        if (!IS_WINDOWS) Deno.chmodSync(home.at("w/b.txt"), 0o700);
        const model = [];
        for (const make of changes) {
          const [tool, args] = make((path) => `w/${path}`);
          const before = home.snapshot();
          const { text } = await server.call(tool, { ...args, confirm: true });
          ok(!/met a bug|Not done/.test(text), text);
          if (/^operation_id/m.test(text)) applied += Math.sign(model.push(before));
          else deepEqual(home.snapshot(), before);
        }
        for (const expected of model.reverse()) {
          const [forecast, reply] = [
            await server.ask("undo"),
            await server.ask("undo", { confirm: true }),
          ];
          deepEqual(home.snapshot(), expected);
          deepEqual(forecast.match(/.* -> .*|Cannot.*|Folders kept/g), reply.match(/.* -> .*/g));
        }
      }),
      { seed: 10, numRuns: 80 },
    );
    ok(applied > 200);
  },
);

serverTest("a sidecar that goes along is not said to be left behind", {
  "a.cr2": "raw",
  "a.jpg": "jpg",
  "a.xmp": "xmp",
}, async (server, home) => {
  const preview = (...pairs) => server.ask("move_files", { ...moves(...pairs), confirm: false });
  match(await preview(["a.jpg", "trip/"]), /belongs with "a.cr2", "a.xmp"/);
  const both = [["a.jpg", "trip/"], ["a.cr2", "trip/"]];
  doesNotMatch(await preview(...both), /Warning/);
  await server.ask("move_files", moves(...both));
  deepEqual(home.files(), ["trip/a.cr2", "trip/a.jpg", "trip/a.xmp"]);
});

serverTest("plan_id alone shows the plan again", { "a.txt": "a" }, async (server, home) => {
  const preview = await server.ask("trash_files", { paths: ["a.txt"] });
  const plan_id = field("plan_id", preview);
  equal(await server.ask("trash_files", { plan_id }), preview);
  deepEqual(home.files(), ["a.txt"]);
  await server.ask("trash_files", { plan_id, confirm: true });
  match(await refusal(server, "trash_files", { plan_id }), /already applied/);
  match(await refusal(server, "trash_files", { plan_id: "0123" }), /no plan "0123"/);
});

serverTest("a command on a subfolder joins the history above it", {
  "x": "x",
  "sub/a.pdf": "a",
  "sub/private/b.pdf": "b",
}, async (server, home) => {
  const before = home.snapshot();
  await move(server, ["x", "y"]);
  const organize = ["organize", "Downloads/sub", "--recursive", "--exclude", "/private"];
  await home.run([...organize, "--confirm"]);
  deepEqual(home.files(), ["sub/PDFs/a.pdf", "sub/private/b.pdf", "y"]);
  ok(!existsSync(home.at("sub/.fileclerk")));
  match(await undo(server), /^Undone: Organise "sub"/);
  // Undoing there reaches what was done there, and nothing else.
  await home.run([...organize, "--confirm"]);
  await move(server, ["y", "z"]);
  const undoThere = async () => (await home.run(["undo", "Downloads/sub", "--confirm"])).out;
  match(await undoThere(), /^Undone: Organise "sub"/);
  match(await undoThere(), /nothing to undo/);
  for (const _ of [1, 2]) await undo(server);
  deepEqual(home.snapshot(), before);
});
