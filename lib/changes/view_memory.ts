/**
 * What the views need that no journal holds. It is in the cache, since a view outlives a server and
 * a client may run two.
 */
import type { ByteCache } from "../base/cache.ts";
import type { PlanViewData } from "../base/view_data.ts";

export class ViewMemory {
  /** `cache` is an `ownedPart`, which takes any text for a key. */
  constructor(private cache: ByteCache) {}

  /** The ticks of a plan that the user has turned off. */
  async unticked(planId: string): Promise<number[]> {
    return await this.#get<number[]>(`unticked ${planId}`) ?? [];
  }

  keepUnticked(planId: string, ticks: number[]): Promise<void> {
    return this.#put(`unticked ${planId}`, ticks);
  }

  /** A reply's data, for a view whose host passes it only the text. */
  dataOf(reply: string): Promise<PlanViewData | undefined> {
    return this.#get(`reply ${reply.trim()}`);
  }

  keepData(reply: string, data: PlanViewData): Promise<void> {
    return this.#put(`reply ${reply.trim()}`, data);
  }

  async #get<T>(name: string): Promise<T | undefined> {
    const stored = await this.cache.get(name);
    return stored && JSON.parse(new TextDecoder().decode(stored));
  }

  #put(name: string, value: unknown): Promise<void> {
    return this.cache.put(name, new TextEncoder().encode(JSON.stringify(value)));
  }
}
