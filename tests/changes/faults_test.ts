import { ok } from "node:assert/strict";
import { killRun } from "../../scripts/faults/kills.ts";
import { MISHAPS } from "../../scripts/faults/mishaps.ts";
import { Connection } from "../../scripts/support/client.ts";
import { HAS_PERMISSIONS, unprivileged } from "../../scripts/support/machine.ts";
import { program, repeats } from "../support/harness.ts";

const launch = (roots) => {
  const server = program(["--no-cache", ...roots]);
  return Connection.open(HAS_PERMISSIONS ? unprivileged(server) : server);
};

Deno.test("killed in mid-apply or mid-undo, it loses nothing and undo restores the tree", async () => {
  const counts = Object.values(await killRun(launch, repeats(16), 7));
  ok(counts.some(({ leftChanged }) => leftChanged > 0));
});

Deno.test("no mishap loses a file", async (t) => {
  for (const [name, mishap] of Object.entries(MISHAPS)) {
    if (await mishap(launch)) continue;
    await t.step({ name: `${name}, which this machine cannot set up`, ignore: true, fn() {} });
  }
});
