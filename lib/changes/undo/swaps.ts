/** In a swap, a file moves twice: to a passing name, where it is parked, and on from there. */
import { pathId } from "../../sandbox/checked_path.ts";
import { pathAndAncestors, slotOf } from "../slots.ts";
import type { Step } from "../step.ts";

export class Swaps {
  /** The number of each step that leaves a passing name, by the step that parked the file. */
  readonly onwardSteps: Map<number, number> = new Map();
  #onward = new Set<number>();

  /** The steps come last first. */
  constructor(steps: [number, Step][]) {
    const departures = new Map<string, number>();
    for (const [index, step] of steps) {
      if (step.do !== "move") continue;
      const onward = departures.get(pathId(step.to));
      departures.set(pathId(step.from), index);
      if (onward === undefined) continue;
      this.onwardSteps.set(index, onward);
      this.#onward.add(onward);
    }
  }

  isOnward(index: number): boolean {
    return this.#onward.has(index);
  }

  /**
   * The reversed steps to take again, in order, so that no file stays parked. Each such file goes
   * back to where the operation put it, and so does whatever has returned to that name.
   */
  stepsToRedo(reversed: Map<number, Step>): number[] {
    const redo = new Set<number>();
    for (const [park, onward] of this.onwardSteps) {
      if (reversed.has(onward) && !reversed.has(park)) redo.add(onward);
    }
    if (redo.size === 0) return [];
    const bySlot = Map.groupBy(reversed, ([, step]) => {
      return slotOf(step.do === "move" ? step.from : step.to);
    });
    // A Set's iterator also visits what is added on the way.
    for (const index of redo) {
      const onward = this.onwardSteps.get(index);
      if (onward !== undefined && reversed.has(onward)) redo.add(onward);
      for (const path of pathAndAncestors(reversed.get(index)!.to)) {
        for (const [other] of bySlot.get(slotOf(path)) ?? []) {
          if (other < index) redo.add(other);
        }
      }
    }
    return [...redo].sort((a, b) => a - b);
  }
}
