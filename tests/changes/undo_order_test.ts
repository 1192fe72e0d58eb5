/** Undo out of order, and after the user or another program has been at the files. */
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../../scripts/support/client.ts";
import { HAS_PERMISSIONS, unprivileged } from "../../scripts/support/machine.ts";
import { pathsIn } from "../../scripts/support/tree.ts";
import { apply, contents, move, undo, write } from "../support/changes.ts";
import { HAS_CREATION_TIMES, Home, program, repeats, serverTest } from "../support/harness.ts";

/** File systems take their times from a clock that ticks every few milliseconds. */
const nextTick = () => sleep(30);

/** Undoing `id` must change nothing and name `later`; after that one, it must go through. */
async function assertWaits(server, home, id, later) {
  const before = home.snapshot();
  const advice = new RegExp(`operation ${later} .*Undo that one first`);
  match(await server.ask("undo", { operation_id: id }), advice);
  const reply = await undo(server, id);
  match(reply, /^Not undone/);
  match(reply, advice);
  deepEqual(home.snapshot(), before);
  match(await undo(server, later), /^Undone/);
  match(await undo(server, id), /^Undone/);
}

const TWINS = { "r.txt": "mine", "A/": "", "B/r.txt": "B's!" };
const SWAP = [["a", "b"], ["b", "a"]];
const CASES = {
  "its folder was swapped with another": [
    TWINS,
    (server) => move(server, ["r.txt", "A"]),
    (server) => move(server, ["A", "B"], ["B", "A"]),
  ],
  "the folder of a new file was renamed": [
    { "d/": "" },
    (server) => write(server, "d/n.txt", "new"),
    (server) => move(server, ["d", "e"]),
  ],
  "a new folder was renamed": [
    { x: "x" },
    (server) => apply(server, "create_folder", { path: "d" }),
    (server) => move(server, ["d", "e"]),
  ],
  "a moved file was edited": [
    { a: "1" },
    (server) => move(server, ["a", "b"]),
    (server) => write(server, "b", "2"),
  ],
  "a file in a moved folder was edited": [
    { "d/a": "1" },
    (server) => move(server, ["d", "e"]),
    (server) => write(server, "e/a", "2"),
  ],
  "the folder that a file came from was renamed": [
    { "d/a": "1" },
    (server) => move(server, ["d/a", "a"]),
    (server) => move(server, ["d", "e"]),
  ],
  "one file of a swap has moved on": [
    { a: "a", b: "b" },
    (server) => move(server, ...SWAP),
    (server) => move(server, ["a", "c"]),
  ],
  "a file was written under the old name": [
    { a: "a" },
    (server) => move(server, ["a", "b"]),
    (server) => write(server, "a", "new"),
  ],
};

for (const [name, [files, first, second]] of Object.entries(CASES)) {
  serverTest(`undo names the later operation when ${name}`, files, async (server, home) => {
    const before = home.snapshot();
    await assertWaits(server, home, await first(server), await second(server));
    deepEqual(home.snapshot(), before);
  });
}

serverTest("undo leaves an unrelated file that has taken the name", TWINS, async (server, home) => {
  await nextTick();
  const id = await move(server, ["r.txt", "A"]);
  const rename = (from, to) => Deno.renameSync(home.at(from), home.at(to));
  rename("A/r.txt", "kept");
  rename("B/r.txt", "A/r.txt");
  match(await undo(server, id), /^Not undone[^]*another file has taken its place/);
  // The next file to be made is often given the inode of the last to be removed.
  rename("A/r.txt", "B/r.txt");
  Deno.removeSync(home.at("kept"));
  await nextTick();
  home.plant({ "A/r.txt": "new!" });
  match(await undo(server, id), /^Not undone[^]*another file has taken its place/);
  deepEqual(contents(home), { "A/r.txt": "new!", "B/r.txt": "B's!" });
});

serverTest("undo leaves an unrelated folder that has taken the name", {
  "d/a": "a",
}, async (server, home) => {
  await move(server, ["d", "e"]);
  Deno.removeSync(home.at("e"), { recursive: true });
  await nextTick();
  home.plant({ "e/other": "other" });
  match(await undo(server), /^Not undone/);
  deepEqual(home.files(), ["e/other"]);
});

serverTest(
  "a file that the user has worked on still goes back",
  { a: "1" },
  async (server, home) => {
    const id = await move(server, ["a", "b"]);
    await write(server, "b", "2");
    await nextTick();
    home.plant({ b: "changed by hand" });
    match(await undo(server, id), /^Undone/);
    deepEqual(contents(home), { a: "changed by hand" });
  },
  { ignore: !HAS_CREATION_TIMES },
);

serverTest("a new file that is missing can be undone once it is back", {}, async (server, home) => {
  await write(server, "d/n.txt", "new");
  Deno.renameSync(home.at("d"), home.at("e"));
  match(await undo(server), /^Not undone[^]*no longer where it was put/);
  Deno.renameSync(home.at("e"), home.at("d"));
  match(await undo(server), /^Undone/);
  deepEqual(home.files(), []);
});

serverTest("a file in the way of a folder does not hide older operations", {
  "x": "x",
  "d/b.txt": "b",
}, async (server, home) => {
  await move(server, ["x", "y"]);
  const id = await move(server, ["d/b.txt", "b.txt"]);
  Deno.removeSync(home.at("d"));
  home.plant({ d: "a file" });
  match(await undo(server), /^Not undone[^]*a file has taken the name of its old folder, "d"/);
  match(await undo(server), new RegExp(`^Undone[^]*y -> x[^]*Passed over.*${id}`));
});

Deno.test("nor does a folder that refuses every try", { ignore: !HAS_PERMISSIONS }, async () => {
  using home = new Home({ "x": "x", "d/b": "b" });
  await using server = await Connection.open(unprivileged(program(["--no-cache", home.root])));
  await move(server, ["x", "y"]);
  const id = await move(server, ["d/b", "b"]);
  Deno.chmodSync(home.at("d"), 0o555);
  for (const _ of [1, 2]) match(await undo(server), /^Not undone[^]*permission denied/);
  match(await undo(server), /^Undone[^]*y -> x/);
  Deno.chmodSync(home.at("d"), 0o755);
  match(await undo(server, id), /^Undone/);
  deepEqual(home.files(), ["d/b", "x"]);
});

serverTest("a chain that cannot go back leaves no file under a passing name", {
  a: "a",
  b: "b",
  c: "c",
  x: "x",
}, async (server, home) => {
  await move(server, ["a", "b"], ["b", "c"], ["c", "d"], ["x", "y"]);
  home.plant({ a: "in the way" });
  match(await server.ask("undo"), /1 item to restore/);
  match(await undo(server), /^Partly undone[^]*1 item restored/);
  deepEqual(contents(home), { a: "in the way", b: "a", c: "b", d: "c", x: "x" });
  Deno.removeSync(home.at("a"));
  match(await undo(server), /^Undone/);
  deepEqual(contents(home), { a: "a", b: "b", c: "c", x: "x" });
});

serverTest("a folder that a later operation uses goes when that one has", {
  "a.pdf": "a",
}, async (server, home) => {
  const id = await apply(server, "organize_folder", { path: "Downloads" });
  await write(server, "PDFs/n.txt", "n");
  match(await undo(server, id), /^Undone[^]*Folders kept/);
  for (const _ of ["the file", "the folder"]) await undo(server);
  deepEqual(pathsIn(home.root), ["a.pdf"]);
});

const RING = Array.from({ length: repeats(1500) }, (_, index) => `f${index}`);

serverTest(
  "a cancelled rotation, or its undo, is done whole or not at all",
  Object.fromEntries(RING.map((name) => [name, name])),
  async (server, home) => {
    const moves = RING.map((from, index) => ({ from, to: RING[(index + 1) % RING.length] }));
    const isParked = () => pathsIn(home.root).some((name) => name.includes("moving"));
    async function cancelMidway(tool, args) {
      const controller = new AbortController();
      let isOver = false;
      const call = server.call(tool, { ...args, confirm: true }, { signal: controller.signal })
        .catch(() => {}).finally(() => isOver = true);
      while (!isOver && !isParked()) await sleep(1);
      controller.abort();
      await call;
      // This waits for the lock, and so for the cancelled call to end.
      await undo(server, await apply(server, "create_folder", { path: "barrier" }));
      deepEqual(home.files(), RING.toSorted());
      const shifts = RING.map((name, index) => {
        return (index - Number(home.text(name).slice(1)) + RING.length) % RING.length;
      });
      equal(new Set(shifts).size, 1);
    }
    await cancelMidway("move_files", { moves });
    await server.ask("move_files", { moves });
    await apply(server, "move_files", { moves });
    await cancelMidway("undo", {});
  },
);

for (const preserveTimestamps of [true, false]) {
  const times = preserveTimestamps ? "with" : "without";
  serverTest(`a copy of the folder, ${times} its times, is undone whole`, {
    "a": "a",
    "b": "b",
    "d/c.txt": "c",
  }, async (server, home) => {
    const before = contents(home);
    await move(server, ...SWAP, ["d", "e"]);
    await write(server, "e/c.txt", "edited");
    await apply(server, "trash_files", { paths: ["a"] });
    await nextTick();
    using copy = new Home();
    cpSync(home.root, copy.root, { recursive: true, preserveTimestamps });
    await using next = await copy.serve();
    for (const _ of ["trash", "edit", "move"]) match(await undo(next), /^Undone/);
    deepEqual(contents(copy), before);
  });
}

serverTest("so is a restored folder with format 1's swaps and copies", {}, async (server, home) => {
  cpSync(join(import.meta.dirname, "..", "fixtures", "format_1_swaps"), home.root, {
    recursive: true,
  });
  Deno.renameSync(home.at("state"), home.at(".fileclerk"));
  for (const _ of ["trash", "edit", "copy", "move"]) match(await undo(server), /^Undone/);
  deepEqual(contents(home), { "A/r": "in A", "B/r": "in B", "p": "p", "q": "q", "x": "x" });
});

Deno.test("of two servers that edit one file at once, one is refused", async () => {
  using home = new Home({ "in/w.txt": "start" });
  await using outer = await home.serve();
  await using inner = await Connection.open(program(["--no-cache", home.at("in")]));
  const path = home.at("in/w.txt");
  for (let round = 0; round < repeats(100); round++) {
    const calls = [outer, inner].map((server, index) => {
      return { server, args: { path, content: `${round} by ${index}`, overwrite: true } };
    });
    for (const { server, args } of calls) await server.ask("write_file", args);
    const replies = await Promise.all(
      calls.map(({ server, args }) => server.call("write_file", { ...args, confirm: true })),
    );
    const written = calls.filter((_, index) => !replies[index].isError);
    equal(written.length, 1);
    deepEqual(contents(home), { "in/w.txt": written[0].args.content });
    for (const { text } of replies) doesNotMatch(text, /met a bug/);
  }
});
