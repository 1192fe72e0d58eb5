/** What else goes wrong under a change. Each gives false if this machine cannot set it up. */
import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { attempt } from "../../lib/base/errors.ts";
import type { Connection } from "../support/client.ts";
import { HAS_PERMISSIONS } from "../support/machine.ts";
import { pathsIn, plant, snapshot } from "../support/tree.ts";
import type { Launch } from "./kills.ts";
import { type Change, World } from "./world.ts";

const apply = (server: Connection, [tool, args]: Change) =>
  server.call(tool, { ...args, confirm: true });

/** `launch` must give a server that file permissions bind. */
export const MISHAPS: Record<string, (launch: Launch) => Promise<boolean>> = {
  async "a full disk"(launch) {
    using world = new World();
    if (!world.secondDrive) return false;
    await using server = await launch(world.roots);
    plant(world.away, { "note.txt": "only copy", "a.pdf": "a" });
    await server.ask("create_folder", { path: join(world.away, "made"), confirm: true });
    attempt(() => Deno.writeFileSync(join(world.away, "filler"), new Uint8Array(4_000_000)));
    const full = snapshot(world.away);
    const changes: Change[] = [
      ["move_files", { moves: [{ from: join(world.home, "long.txt"), to: world.away }] }],
      ["organize_folder", { path: world.away }],
      ["convert_files", { inputs: [{ path: world.home }], to: join(world.away, "all.zip") }],
      ["write_file", { path: join(world.away, "note.txt"), content: "new", overwrite: true }],
      ["write_file", { path: join(world.away, "letter.docx"), content: "# Baja" }],
      ["edit_file", { ...world.changes["edit Excel"]![1], to: join(world.away, "budget.xlsx") }],
      ["edit_pdf", { ...world.changes["stamp many"]![1], to: join(world.away, "{name}.pdf") }],
    ];
    for (const change of changes) {
      const { text, isError } = await apply(server, change);
      match(text, /disk is full/);
      ok(isError);
      deepStrictEqual(snapshot(world.away), full);
    }
    match(await server.ask("undo", { confirm: true }), /1 empty folder removed/);
    for (const name of ["filler", "note.txt", "a.pdf"]) Deno.removeSync(join(world.away, name));
    await world.restore(server);
    return true;
  },

  async "a read-only folder"(launch) {
    if (!HAS_PERMISSIONS) return false;
    using world = new World();
    await using server = await launch(world.roots);
    const [inbox, album] = [join(world.home, "inbox"), join(world.home, "album")];
    const { mode } = Deno.statSync(inbox);
    const swap = [{ from: `${inbox}/file 0.pdf`, to: `${album}/file 0.pdf` }, {
      from: `${album}/file 0.pdf`,
      to: `${inbox}/file 0.pdf`,
    }];
    const away = [{ from: `${inbox}/file 1.jpg`, to: world.away }];
    Deno.chmodSync(inbox, 0o555);
    for (const moves of [swap, away]) {
      match((await apply(server, ["move_files", { moves }])).text, /permission denied/);
    }
    Deno.chmodSync(inbox, mode!);
    ok(world.isAsItWas);
    Deno.chmodSync(inbox, 0o555);
    match(
      (await apply(server, world.changes.organise!)).text,
      /Not done \(20\):\n.*permission denied/,
    );
    Deno.chmodSync(inbox, mode!);
    await world.restore(server);
    return true;
  },

  async "a move across file systems"(launch) {
    using world = new World();
    if (!world.secondDrive) return false;
    await using server = await launch(world.roots);
    const album = snapshot(join(world.home, "album"));
    equal((await apply(server, world.changes["other drive"]!)).isError, false);
    deepStrictEqual(snapshot(join(world.away, "new", "album")), album);
    ok(!pathsIn(world.home).includes("album/"));
    await world.restore(server);
    return true;
  },

  async "a torn journal"(launch) {
    using world = new World();
    await using server = await launch(world.roots);
    for (const change of Object.values(world.changes)) {
      for (const share of [0, 0.37, 0.99]) {
        await apply(server, change);
        const [journal] = world.roots.flatMap((root) =>
          pathsIn(root, { withState: true }).filter((name) => name.endsWith(".jsonl")).map((name) =>
            join(root, name)
          )
        );
        // The steps reach the disk before any is taken; only what follows them can be torn.
        const text = Deno.readTextFileSync(journal!);
        const steps = text.indexOf("\n\n") + 1;
        Deno.writeTextFileSync(journal!, text.slice(0, steps + (text.length - steps) * share));
        await world.restore(server);
      }
    }
    return true;
  },

  async "two servers at once"(launch) {
    using world = new World();
    await using one = await launch(world.roots);
    await using other = await launch(world.roots);
    for (const change of Object.values(world.changes)) {
      await Promise.all([apply(one, change), apply(other, world.changes.organise!)]);
      world.assertNothingLost();
      await Promise.all([one, other].map((server) => server.call("undo", { confirm: true })));
      await world.restore(one);
    }
    return true;
  },
};
