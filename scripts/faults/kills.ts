/** Kills the server at random moments of applies and undos, and checks the folders after each. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "../support/client.ts";
import { seeded } from "../support/random.ts";
import { type Change, World } from "./world.ts";

export type Launch = (roots: string[]) => Promise<Connection>;

/** The kills that came before the reply, and those of them that left a change behind. */
export type KillCounts = Record<
  string,
  { applies: number; undos: number; byFile: number; leftChanged: number }
>;

export async function killRun(launch: Launch, kills: number, seed: number): Promise<KillCounts> {
  using world = new World();
  const random = seeded(seed);
  const counts: KillCounts = {};
  const durations = new Map<string, number>();
  let server = await launch(world.roots);

  /** Previews, confirms and kills. The first of each kind is left to finish, to time it. */
  async function interrupt(kind: string, [tool, args]: Change, isSpared = false): Promise<boolean> {
    await server.ask(tool, args);
    const began = performance.now();
    const answer = server.call(tool, { ...args, confirm: true }).then(() => true, () => false);
    if (isSpared || !durations.has(kind)) {
      await answer;
      durations.set(kind, performance.now() - began);
      return false;
    }
    await sleep(random() * durations.get(kind)!);
    await server.kill();
    server = await launch(world.roots);
    world.assertNothingLost();
    world.assertNothingHalfMade();
    return !await answer;
  }

  try {
    while (kills > 0) {
      for (const [name, change] of Object.entries(world.changes)) {
        const count = counts[name] ??= { applies: 0, undos: 0, byFile: 0, leftChanged: 0 };
        const tally = (phase: "applies" | "undos" | "byFile"): void => {
          count[phase]++;
          kills--;
          if (!world.isAsItWas) count.leftChanged++;
        };
        if (await interrupt(name, change, random() < 0.25)) tally("applies");
        // It is refused if the kill came before any of those files had moved.
        const isByFile = random() < 0.4 && !(await server.call(...world.partialUndo)).isError;
        if (isByFile && await interrupt(`by file ${name}`, world.partialUndo)) tally("byFile");
        if (!world.isAsItWas && await interrupt(`undo ${name}`, ["undo", {}])) tally("undos");
        await world.restore(server);
      }
    }
    return counts;
  } finally {
    await server[Symbol.asyncDispose]();
  }
}
