/** Stages what conversions make. Those of one group are made in one go, and fail together. */
import { produce } from "../../convert/produce.ts";
import type { JobContext } from "../../jobs/context.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import type { Disk } from "../disk/disk.ts";
import type { Action, Conversion } from "../plan.ts";
import { requireUnchanged } from "../reads.ts";
import { stagingPath } from "../state.ts";

export class Conversions {
  #groups: Map<number, (Action & Conversion)[]>;
  #made = new Map<number, Promise<void>>();

  constructor(actions: Action[], private disk: Disk, private job: JobContext) {
    const conversions = actions.filter((action) => action.kind === "convert");
    this.#groups = Map.groupBy(conversions, ({ group }) => group);
  }

  /** The bytes that an action has staged. */
  measure({ to, recipe, isFolder }: Conversion): number {
    // Each unpacked file was checked against its size.
    if (isFolder && "entries" in recipe) {
      return recipe.entries.reduce((sum, { size }) => sum + size, 0);
    }
    return Deno.lstatSync(this.disk.guard.systemPath(stagingPath(this.disk.operation, to))).size;
  }

  /** Gives the hash of an action's output, once that is whole at its staging path. */
  async stage({ group, to }: Action & Conversion): Promise<string> {
    if (!this.#made.has(group)) this.#made.set(group, this.#make(this.#groups.get(group)!));
    await this.#made.get(group);
    return await this.disk.hash(stagingPath(this.disk.operation, to));
  }

  async #make(conversions: Conversion[]): Promise<void> {
    const { disk, job } = this;
    const outputs = conversions.map(({ recipe, to }) => {
      return { recipe, path: disk.prepare(stagingPath(disk.operation, to)) };
    });
    await produce(outputs, job);
    // An input that was saved meanwhile could have given half of each version.
    requireUnchanged(conversions.flatMap(({ reads }) => reads), disk.guard, new Hidden(job.scope));
  }
}
