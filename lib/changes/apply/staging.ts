/** Has new content made in the trash. That of one group is made in one go, and fails together. */
import type { JobContext } from "../../jobs/context.ts";
import { Hidden } from "../../sandbox/hidden.ts";
import type { Disk } from "../disk/disk.ts";
import type { Action, Product } from "../plan.ts";
import type { Producer } from "../producer.ts";
import { requireUnchanged } from "../reads.ts";
import { stagingPath } from "../state.ts";

export class Staging {
  /** The bytes that each action has staged. */
  readonly sizes: Map<Action, number> = new Map();
  #groups: Map<number, (Action & Product)[]>;
  #made = new Map<number, Promise<void>>();

  constructor(
    actions: Action[],
    private produce: Producer,
    private disk: Disk,
    private job: JobContext,
  ) {
    this.#groups = Map.groupBy(
      actions.filter((action) => action.kind === "write"),
      ({ group }) => group,
    );
  }

  /** Gives the hash of an action's content, once that is whole at its staging path. */
  async stage(action: Action & Product): Promise<string> {
    const { disk } = this;
    const { group, to, size } = action;
    if (!this.#made.has(group)) this.#made.set(group, this.#make(this.#groups.get(group)!));
    await this.#made.get(group);
    const staged = stagingPath(disk.operation, to);
    this.sizes.set(action, size ?? Deno.lstatSync(disk.guard.systemPath(staged)).size);
    return await disk.hash(staged);
  }

  async #make(products: Product[]): Promise<void> {
    const { disk, job } = this;
    const outputs = products.map(({ order, to }) => {
      return { order, path: disk.prepare(stagingPath(disk.operation, to)) };
    });
    await this.produce(outputs, job);
    // An input that was saved meanwhile could have given half of each version.
    requireUnchanged(products.flatMap(({ reads }) => reads), disk.guard, new Hidden(job.scope));
  }
}
