import type { CheckedPath } from "../../sandbox/checked_path.ts";
import { type Action, destinationOf } from "../plan.ts";
import { pathAndAncestors, slotOf } from "../slots.ts";

export const TAKEN = "another file has taken its destination, which already exists";
const WITH_COMPANION = "it stays with a companion that could not go";

/** The actions of a plan that are not done. One that fails takes along those that depend on it. */
export class Failures {
  readonly reasons: Map<Action, string> = new Map();
  /** Built when first needed, since in most plans nothing fails. */
  #groups?: Map<number, Action[]>;
  #waitingBySlot?: Map<string, Action[]>;

  constructor(private actions: Action[]) {}

  /** For each name that a move frees, the actions that need it. */
  get #waiting(): Map<string, Action[]> {
    if (this.#waitingBySlot) return this.#waitingBySlot;
    const waiting = new Map<string, Action[]>();
    for (const action of this.actions) {
      if (action.kind === "move") waiting.set(slotOf(action.from), []);
    }
    for (const action of this.actions) {
      const to = destinationOf(action);
      if (!to) continue;
      for (const path of pathAndAncestors(to)) waiting.get(slotOf(path))?.push(action);
    }
    this.#waitingBySlot = waiting;
    return waiting;
  }

  has(action: Action): boolean {
    return this.reasons.has(action);
  }

  /** The reasons, by each action's place in a list. */
  byPlace(actions: Action[]): Map<number, string> {
    const reasons = new Map<number, string>();
    for (const [index, action] of actions.entries()) {
      if (this.has(action)) reasons.set(index, this.reasons.get(action)!);
    }
    return reasons;
  }

  /** Whether the plan moves away what has this name. */
  isVacated(path: CheckedPath): boolean {
    return this.#waiting.has(slotOf(path));
  }

  /** `sharedReason` replaces the usual words for the actions that are taken along. */
  add(action: Action, reason: string, sharedReason?: string): void {
    // A Map's iterator also visits what is added on the way, so a failure passes down its chain.
    const pending = new Map([[action, reason]]);
    for (const [next, why] of pending) {
      if (this.has(next)) continue;
      this.reasons.set(next, why);
      for (const [other, usual] of this.#dependentsOf(next)) {
        if (!pending.has(other)) pending.set(other, sharedReason ?? usual);
      }
    }
  }

  /** Gives an action a reason of its own, though another's failure may have taken it along. */
  set(action: Action, reason: string): void {
    this.add(action, reason);
    this.reasons.set(action, reason);
  }

  append(action: Action, more: string): void {
    this.set(action, `${this.reasons.get(action)}; ${more}`);
  }

  *#dependentsOf(action: Action): Generator<[Action, string]> {
    this.#groups ??= Map.groupBy(this.actions, ({ group }) => group);
    for (const other of this.#groups.get(action.group) ?? []) yield [other, WITH_COMPANION];
    this.#groups.delete(action.group);
    if (action.kind !== "move") return;
    for (const other of this.#waiting.get(slotOf(action.from)) ?? []) yield [other, TAKEN];
  }
}
