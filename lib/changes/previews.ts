import { type Plan, planId } from "./plan.ts";

const MAX_PLANS = 32;
/** Roughly the bytes that the plans may hold on to, beside the newest one. */
const MAX_WEIGHT = 40_000_000;
const MAX_REMEMBERED = 2000;

/** What this server has shown to the user, so that a confirmation means exactly that. */
export class Previews {
  /** The operation that `undo` last offered to reverse. */
  offeredUndo?: string;
  #plans = new Map<string, { plan: Plan; tool: string; weight: number }>();
  /** An id outlives its plan here: a plan that was dropped can be built again and compared. */
  #idsByRequest = new Map<string, string>();
  #operations = new Map<string, string>();

  /** Remembers a plan as the answer to some requests, and gives its id. */
  add(plan: Plan, tool: string, requests: string[]): string {
    const id = planId(plan);
    this.#operations.delete(id);
    for (const request of requests) remember(this.#idsByRequest, request, id);
    const weight = plan.actions.reduce(
      (sum, action) => sum + 400 + ("bytes" in action ? action.bytes.length : 0),
      0,
    );
    this.#plans.delete(id);
    let [room, places] = [MAX_WEIGHT, MAX_PLANS];
    for (const [other, kept] of [...this.#plans].reverse()) {
      if ((room -= kept.weight) < 0 || --places < 1) this.#plans.delete(other);
    }
    this.#plans.set(id, { plan, tool, weight });
    return id;
  }

  idFor(request: string): string | undefined {
    return this.#idsByRequest.get(request);
  }

  get(id: string): { plan: Plan; tool: string } | undefined {
    return this.#plans.get(id);
  }

  /** What became of a plan that has been applied, such as `as operation 2024…`. */
  fateOf(id: string): string | undefined {
    return this.#operations.get(id);
  }

  /** Marks a plan as spent. A request that still points to it is refused until previewed anew. */
  spend(id: string, fate: string): void {
    this.#plans.delete(id);
    this.offeredUndo = undefined;
    remember(this.#operations, id, fate);
  }

  /** Takes back {@link spend}, when nothing came of it. */
  refund(id: string, shown?: { plan: Plan; tool: string }): void {
    this.#operations.delete(id);
    if (shown) this.add(shown.plan, shown.tool, []);
  }

  /** Lets the requests that led to a plan be planned afresh. */
  release(id: string): void {
    for (const [request, known] of this.#idsByRequest) {
      if (known === id) this.#idsByRequest.delete(request);
    }
  }
}

function remember(map: Map<string, string>, key: string, value: string): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > MAX_REMEMBERED) map.delete(map.keys().next().value!);
}
