/**
 * What the views need that no journal holds. It is in the cache, since a view outlives a server and
 * a client may run two.
 */
import { hash } from "node:crypto";
import type { ByteCache } from "../base/cache.ts";
import type { PlanViewData } from "../base/view_data.ts";
import { memoryOnlyKey } from "../cache/keys.ts";

const MAX_CALLS = 50;

/** What came of a call. */
export interface Ending {
  text: string;
  viewData?: PlanViewData;
}

export class ViewMemory {
  /** By their arguments, which may hold a password, and so in memory only. */
  #calls = new Map<string, Promise<Ending>>();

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
  async dataOf(reply: string): Promise<PlanViewData | undefined> {
    const name = `reply ${reply.trim()}`;
    return await this.#get(memoryOnlyKey(name)) ?? await this.#get(name);
  }

  keepData(reply: string, data: PlanViewData, isSecret = false): Promise<void> {
    const name = `reply ${reply.trim()}`;
    return this.#put(isSecret ? memoryOnlyKey(name) : name, data);
  }

  /** What came of the latest call with these arguments, for a view that was told only "cancelled". */
  endingOf(args: Record<string, unknown>): Promise<Ending> | undefined {
    return this.#calls.get(identifyCall(args));
  }

  keepCall(args: Record<string, unknown>, ending: Promise<Ending>): void {
    const id = identifyCall(args);
    this.#calls.delete(id);
    this.#calls.set(id, ending);
    if (this.#calls.size > MAX_CALLS) this.#calls.delete(this.#calls.keys().next().value!);
  }

  async #get<T>(name: string): Promise<T | undefined> {
    const stored = await this.cache.get(name);
    return stored && JSON.parse(new TextDecoder().decode(stored));
  }

  #put(name: string, value: unknown): Promise<void> {
    return this.cache.put(name, new TextEncoder().encode(JSON.stringify(value)));
  }
}

/** A host may pass arguments on in another order. */
function identifyCall(args: Record<string, unknown>): string {
  return hash("sha256", JSON.stringify(Object.keys(args).sort().map((name) => [name, args[name]])));
}
