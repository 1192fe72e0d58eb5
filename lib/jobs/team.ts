/** A long job shares its heaviest steps with other threads. */
import type { JobContext } from "./context.ts";
import type { JobInput, JobOutput } from "./table.ts";

/** `Jobs` names the ones that its user needs, as for a `JobGroup`. */
export class Team<Jobs> {
  #isBusyHere = false;

  constructor(readonly job: JobContext) {}

  run<Name extends keyof Jobs & string>(
    name: Name,
    input: JobInput<Jobs[Name]>,
  ): Promise<JobOutput<Jobs[Name]>> {
    return this.job.helpers!.run(name, input) as Promise<JobOutput<Jobs[Name]>>;
  }

  /** Like {@link run}, but this thread takes its part. That is a little slower, and spares a Worker's memory. */
  async share<Name extends keyof Jobs & string>(
    name: Name,
    input: JobInput<Jobs[Name]>,
  ): Promise<JobOutput<Jobs[Name]>> {
    if (this.#isBusyHere) return await this.run(name, input);
    this.#isBusyHere = true;
    const running = this.job.helpers!.runHere(name, input).finally(() => this.#isBusyHere = false);
    return await running as JobOutput<Jobs[Name]>;
  }

  /**
   * What `work` gives for each item, with as many under way as there are helpers. `progress` words
   * how many are done. After a failure it waits for those that have begun.
   */
  async map<Item, Result>(
    items: readonly Item[],
    progress: (done: number) => string,
    work: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const failures: unknown[] = [];
    let next = 0;
    let done = 0;
    const takeItems = async (): Promise<void> => {
      while (next < items.length && failures.length === 0) {
        const index = next++;
        await this.job.checkpoint(() => progress(done));
        results[index] = await work(items[index]!);
        done++;
      }
    };
    const length = this.job.helpers?.count ?? 1;
    await Promise.all(Array.from({ length }, () => takeItems().catch((one) => failures.push(one))));
    if (failures.length > 0) throw failures[0];
    return results;
  }
}
