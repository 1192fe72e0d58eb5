/** The server's side of one plan: it fetches the state, and saves the ticks. */
import type { PlanPage } from "../data.ts";
import type { Host } from "./host.ts";

export type Subject = { plan_id: string } | { operation_id: string };

export class PlanSource {
  #saving: Promise<void> = Promise.resolve();
  #saves = 0;

  constructor(readonly subject: Subject, private host: Host, private since?: number) {}

  /** The plan as it is now, with every tick that the user has changed. */
  async fetch(): Promise<PlanPage> {
    while (true) {
      const saves = this.#saves;
      await this.#saving;
      const plan = await this.#allPages();
      if (saves === this.#saves) return plan;
    }
  }

  /** Saves go one after the other, and one that a later one has overtaken is dropped. */
  save(unticked: number[]): Promise<void> {
    const own = ++this.#saves;
    const saved = this.#saving.then(async () => {
      if (own === this.#saves) await this.host.call("view_plan", { ...this.subject, unticked });
    });
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #allPages(): Promise<PlanPage> {
    const pages: PlanPage[] = [];
    let offset: number | undefined = 0;
    while (offset !== undefined) {
      const page: PlanPage = await this.host.ask("view_plan", {
        ...this.subject,
        since: this.since,
        offset,
      });
      pages.push(page);
      offset = page.next;
    }
    const rows = pages.flatMap((page) => page.rows);
    return { ...pages[0]!, rows, stays: pages.flatMap((page) => page.stays) };
  }
}
