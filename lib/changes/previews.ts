import type { Task } from "../jobs/background.ts";
import type { Applied } from "./apply/apply.ts";
import { type LeftInPlace, type Plan, planId } from "./plan.ts";
import type { ChosenSteps } from "./undo/selection.ts";

const MAX_PLANS = 32;
/** Roughly the bytes that the plans may hold on to, beside the newest one. */
const MAX_WEIGHT = 40_000_000;
const MAX_REMEMBERED = 2000;

export interface Shown {
  plan: Plan;
  tool: string;
  time: number;
}

/** What came of applying a plan. */
export interface Result extends Applied {
  plan: Plan;
  /** Files that a new plan would take, and that this one never saw. */
  late: LeftInPlace[];
  wasPreviewed: boolean;
}

/** A whole operation, or the steps that a request for some files came to. */
export type UndoOffer = { operation: string } | { selection: ChosenSteps; wording: string };

/** What this server has shown to the user, so that a confirmation means exactly that. */
export class Previews {
  /** What `undo` last offered to reverse. */
  offeredUndo?: UndoOffer;
  /** By id, the plans that are applied in the background, until a call has given their outcome. */
  readonly running: Map<string, Task<Result>> = new Map();
  #plans = new Map<string, Shown & { weight: number }>();
  /** An id outlives its plan here: a plan that was dropped can be built again and compared. */
  #idsByRequest = new Map<string, string>();
  #applied = new Map<string, { how: string; time: number }>();

  /** Remembers a plan as the answer to some requests, and gives its id. */
  add(plan: Plan, tool: string, requests: string[]): string {
    const id = planId(plan);
    // A preview of what is still being made must not make it look undone.
    if (!this.running.has(id)) this.#applied.delete(id);
    for (const request of requests) remember(this.#idsByRequest, request, id);
    this.#plans.delete(id);
    this.#dropOldPlans();
    this.#plans.set(id, { plan, tool, time: Date.now(), weight: weightOf(plan) });
    return id;
  }

  /** Makes a request that was never previewed lead to its plan. */
  addRequest(request: string, id: string): void {
    remember(this.#idsByRequest, request, id);
  }

  idFor(request: string): string | undefined {
    return this.#idsByRequest.get(request);
  }

  get(id: string): Shown | undefined {
    return this.#plans.get(id);
  }

  /** How a plan was applied, if it was, such as `as operation 2024…`. */
  howApplied(id: string): string | undefined {
    return this.#applied.get(id)?.how;
  }

  /** When this server began to apply a plan. */
  whenApplied(id: string): number | undefined {
    return this.#applied.get(id)?.time;
  }

  /** Marks a plan as applied. A request that still points to it is refused until previewed anew. */
  markApplied(id: string, how: string): void {
    this.#plans.delete(id);
    this.offeredUndo = undefined;
    remember(this.#applied, id, { how, time: this.whenApplied(id) ?? Date.now() });
  }

  /** Takes back {@link markApplied}, when nothing came of it. */
  unmarkApplied(id: string, shown?: Shown): void {
    this.#applied.delete(id);
    if (shown) this.add(shown.plan, shown.tool, []);
  }

  /** Lets the requests that led to a plan be planned afresh. */
  forgetRequests(id: string): void {
    for (const [request, known] of this.#idsByRequest) {
      if (known === id) this.#idsByRequest.delete(request);
    }
  }

  #dropOldPlans(): void {
    let weight = 0;
    for (const [rank, [id, kept]] of [...this.#plans].reverse().entries()) {
      weight += kept.weight;
      if (weight > MAX_WEIGHT || rank + 1 >= MAX_PLANS) this.#plans.delete(id);
    }
  }
}

function weightOf({ actions }: Plan): number {
  let weight = 0;
  for (const action of actions) {
    weight += 400;
    if (action.kind === "write") {
      weight += 400 * action.parts.length + (action.order.bytes?.length ?? 0);
    }
  }
  return weight;
}

function remember<T>(map: Map<string, T>, key: string, value: T): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > MAX_REMEMBERED) map.delete(map.keys().next().value!);
}
