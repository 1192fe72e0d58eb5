/** Changes under the rules of Windows, macOS and their drives. */
import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { hash } from "node:crypto";
import { basename, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "../../lib/base/errors.ts";
import { Connection } from "../../scripts/support/client.ts";
import { mountDrive, mountExfat } from "../../scripts/support/machine.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { apply, contents, move, undo, write } from "../support/changes.ts";
import {
  HAS_CREATION_TIMES,
  Home,
  IS_LINUX,
  IS_WINDOWS,
  program,
  refusal,
  serverTest,
} from "../support/harness.ts";

const ID = "20260101-000000000-abcd";

function canMount(mount) {
  using home = new Home();
  using drive = mount(home.root, 2);
  return drive !== undefined;
}

const HAS_EXFAT = canMount(mountExfat);

/** A test on a drive that ignores letter case: the system's own, or exFAT on Linux. */
function caseBlindTest(name, files, body, { ignore = false } = {}) {
  Deno.test(name, { ignore: ignore || (IS_LINUX && !HAS_EXFAT) }, async () => {
    using home = new Home();
    using _drive = mountExfat(home.root);
    home.plant(files);
    await using server = await home.serve();
    await body(server, home);
  });
}

/** Opens a file as Word does on Windows: others may read it, but not rename or remove it. */
function holdOpen(path) {
  const kernel = Deno.dlopen("kernel32.dll", {
    CreateFileW: {
      parameters: ["buffer", "u32", "u32", "pointer", "u32", "u32", "pointer"],
      result: "pointer",
    },
    CloseHandle: { parameters: ["pointer"], result: "i32" },
  });
  const [READ, SHARE_READ_AND_WRITE, EXISTING] = [0x80000000, 3, 3];
  const name = Buffer.from(`${path}\0`, "utf16le");
  const handle = kernel.symbols.CreateFileW(
    name,
    READ,
    SHARE_READ_AND_WRITE,
    null,
    EXISTING,
    0,
    null,
  );
  return {
    [Symbol.dispose]() {
      kernel.symbols.CloseHandle(handle);
      kernel.close();
    },
  };
}

serverTest("a file that another program holds keeps its one name, and the rest goes on", {
  "a.txt": "a",
  "held.txt": "held",
  "z.txt": "z",
}, async (server, home) => {
  using _held = holdOpen(home.at("held.txt"));
  const reply = await server.ask("organize_folder", { path: "Downloads", confirm: true });
  match(reply, /^Moved 2 files[^]*held.txt: it is open in another program/);
  const expected = { "Documents/a.txt": "a", "Documents/z.txt": "z", "held.txt": "held" };
  deepEqual(contents(home), expected);
  const moves = [{ from: "held.txt", to: "Documents/a.txt" }, {
    from: "Documents/a.txt",
    to: "held.txt",
  }];
  const changes = [
    ["move_files", { moves }],
    ["trash_files", { paths: ["held.txt"] }],
    ["write_file", { path: "held.txt", content: "new", overwrite: true }],
  ];
  for (const [tool, args] of changes) {
    match(await refusal(server, tool, { ...args, confirm: true }), /open in another program/);
    deepEqual(contents(home), expected);
  }
}, { ignore: !IS_WINDOWS });

caseBlindTest("a change of letter case is planned, previewed and undone as one", {
  "a.txt": "a",
  "sub/b.txt": "b",
}, async (server, home) => {
  await move(server, ["a.txt", "A.txt"], ["sub", "SUB"]);
  deepEqual(home.files(), ["A.txt", "SUB/b.txt"]);
  const preview = await server.ask("undo");
  match(preview, /2 items to restore[^]*SUB -> sub\nA.txt -> a.txt/);
  doesNotMatch(preview, /Cannot/);
  match(await undo(server), /^Undone/);
  deepEqual(home.files(), ["a.txt", "sub/b.txt"]);
});

caseBlindTest("a file named in another case keeps its own spelling", {
  "Sub/Notes.txt": "1",
}, async (server, home) => {
  await write(server, "sub/NOTES.TXT", "2");
  deepEqual(contents(home), { "Sub/Notes.txt": "2" });
  await apply(server, "trash_files", { paths: ["SUB/notes.txt"] });
  for (const _ of ["trash", "edit"]) match(await undo(server), /^Undone/);
  deepEqual(contents(home), { "Sub/Notes.txt": "1" });
});

caseBlindTest("a name that the drive forbids is refused in the preview, with the reason", {
  "x.txt": "x",
}, async (server) => {
  const reasons = {
    "CON": /reserves/,
    "nul.txt": /reserves/,
    "ab:c": /does not allow/,
    "what?": /does not allow/,
    "end.": /dot or a space/,
    "end /y": /dot or a space/,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    match(await refusal(server, "move_files", { moves: [{ from: "x.txt", to: name }] }), reason);
    match(await refusal(server, "write_file", { path: name, content: "" }), reason);
    match(await refusal(server, "create_folder", { path: name }), reason);
  }
  const rules = [{ destination: "a|b" }];
  match(
    (await server.call("organize_folder", { path: "Downloads", rules })).text,
    /does not allow/,
  );
}, { ignore: !IS_LINUX && !IS_WINDOWS });

Deno.test("so is one inside what is copied to an empty stick", { ignore: !HAS_EXFAT }, async () => {
  using home = new Home({ "notes/10:30.txt": "", "why?": "" });
  using stick = new Home();
  using _drive = mountExfat(stick.root);
  await using server = await Connection.open(program(["--no-cache", home.root, stick.root]));
  for (const name of ["notes", "why?"]) {
    const moves = [{ from: home.at(name), to: stick.root }];
    match(
      await refusal(server, "move_files", { moves, copy: true }),
      /cannot be used on that drive/,
    );
  }
  await move(server, [home.at("why?"), home.at("because: yes.")]);
  ok(home.files().includes("because: yes."));
});

const journal = (...records) => {
  const header = { format: 1, title: "Test", time: "2026-01-01T00:00:00Z", steps: 1, base: "" };
  const lines = [header, ...records].map((record) => `${JSON.stringify(record)}\n`);
  return { [`.fileclerk/journal/${ID}.jsonl`]: lines.join("") };
};

serverTest("undo clears the empty file of a move that was killed on a drive without links", {
  a: "whole",
  b: "",
}, async (server, home) => {
  const { ino, size, mtime } = Deno.statSync(home.at("a"));
  const stamp = `${ino}:${size}:${Number(mtime)}`;
  home.plant(journal({ step: 0, do: "move", from: "a", to: "b", stamp, links: 1 }));
  await undo(server);
  deepEqual(contents(home), { a: "whole" });
});

serverTest("undo restores a file that a killed edit left without its name", {
  [`.fileclerk-${ID}-0.old`]: "old",
  [`.fileclerk-${ID}-0.new`]: "new",
}, async (server, home) => {
  const [before, after] = ["old", "new"].map((text) => hash("sha256", text));
  home.plant(journal({ step: 0, do: "replace", to: "a.txt", before, after }));
  match(await undo(server), /^Undone/);
  deepEqual(contents(home), { "a.txt": "old" });
});

const DEEP = Array(4).fill("long name ".repeat(8).trim()).join("/");

serverTest("every change works on paths over 260 characters", {
  [`${DEEP}/a.txt`]: "a",
  [`${DEEP}/b.pdf`]: "b",
}, async (server, home) => {
  const before = home.snapshot();
  const ids = [
    await write(server, `${DEEP}/a.txt`, "edited"),
    await write(server, `${DEEP}/new/c.txt`, "c"),
    await apply(server, "organize_folder", { path: DEEP }),
    await apply(server, "move_files", { moves: [{ from: DEEP, to: `${DEEP} 2` }], copy: true }),
    await apply(server, "trash_files", { paths: [`${DEEP}/PDFs`] }),
  ];
  equal(home.text(`${DEEP} 2/Documents/a.txt`), "edited");
  for (const id of ids.reverse()) match(await undo(server, id), /^Undone/);
  deepEqual(home.snapshot(), before);
});

/** Sets an extended attribute, and gives the way to read it. Deno has no calls for them. */
function tag(path) {
  const parameters = ["buffer", "buffer", "buffer", "usize"];
  const libc = Deno.dlopen("libc.so.6", {
    setxattr: { parameters: [...parameters, "i32"], result: "i32" },
    getxattr: { parameters, result: "isize" },
  });
  const [file, name] = [path, "user.tags"].map((text) => Buffer.from(`${text}\0`));
  const isSet = libc.symbols.setxattr(file, name, Buffer.from("red"), 3n, 0) === 0;
  return {
    isKept: () => !isSet || libc.symbols.getxattr(file, name, Buffer.alloc(3), 3n) === 3n,
    [Symbol.dispose]: () => libc.close(),
  };
}

serverTest("an edit and its undo keep the creation date and extended attributes", {
  "a.txt": "a longer text",
}, async (server, home) => {
  const path = home.at("a.txt");
  using attribute = IS_LINUX ? tag(path) : undefined;
  Deno.chmodSync(path, 0o444);
  const identity = () => {
    const { ino, birthtime, mode, nlink } = Deno.statSync(path);
    return [ino, HAS_CREATION_TIMES && birthtime, mode, nlink, attribute?.isKept() ?? true];
  };
  const before = identity();
  await sleep(30);
  await write(server, "a.txt", "short");
  deepEqual([contents(home), identity()], [{ "a.txt": "short" }, before]);
  await undo(server);
  deepEqual([contents(home), identity()], [{ "a.txt": "a longer text" }, before]);
  Deno.chmodSync(path, 0o644);
});

serverTest("an edit leaves a file's other hard links alone", { a: "1" }, async (server, home) => {
  Deno.linkSync(home.at("a"), home.at("b"));
  match(await server.ask("write_file", { path: "a", content: "2", overwrite: true }), /hard links/);
  await write(server, "a", "2");
  deepEqual(contents(home), { a: "2", b: "1" });
  await undo(server);
  equal(Deno.statSync(home.at("a")).ino, Deno.statSync(home.at("b")).ino);
});

serverTest("the preview says what a copy loses", { a: "a" }, async (server) => {
  const moves = [{ from: "a", to: "b" }];
  match(await server.ask("move_files", { moves, copy: true }), /Warning: A copy .*creation date/);
  doesNotMatch(await server.ask("move_files", { moves }), /Warning/);
});

Deno.test("and what a move to another drive loses", { ignore: !canMount(mountDrive) }, async () => {
  using home = new Home({ "a": "a", "usb/": "" });
  using _drive = mountDrive(home.at("usb"), 2);
  await using server = await home.serve();
  const moves = [{ from: "a", to: "usb/new/" }];
  match(await server.ask("move_files", { moves }), /Warning: .*another drive .*Finder tags/);
  await apply(server, "move_files", { moves });
  await write(server, "usb/new/a", "edited");
  for (const _ of ["edit", "move"]) match(await undo(server), /^Undone/);
  deepEqual(pathsIn(home.root), ["a", "usb/"]);
});

Deno.test("organising leaves the running program, and says why", async () => {
  using home = new Home({ "a.pdf": "a" });
  const { command, args } = program(["--no-cache", home.root]);
  const name = basename(command);
  // Windows could not remove a second name of the program that is running this test.
  const isLinked = !IS_WINDOWS && attempt(() => Deno.linkSync(command, home.at(name)));
  if (!isLinked) Deno.copyFileSync(command, home.at(name));
  // Under Wine, the copy needs a library that is beside the original.
  const env = { ...home.env, PATH: dirname(command) };
  await using server = await Connection.open({ command: home.at(name), args, env });
  const reply = await server.ask("organize_folder", { path: home.root, confirm: true });
  match(reply, /FileClerk itself runs from it/);
  deepEqual(home.files(), ["PDFs/a.pdf", name]);
  match(await server.ask("trash_files", { paths: [name] }), /Warning: FileClerk runs from/);
});
