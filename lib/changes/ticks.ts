/** The part of a plan that a user has chosen. */
import { type Action, destinationOf, pathOf, type Plan } from "./plan.ts";
import { pathAndAncestors, slotOf } from "./slots.ts";

export const UNTICKED = "unticked by the user";

/**
 * Gives the tick that each action shares: with its companions, and with any move that frees the
 * name it needs. A tick is known by the lowest of its groups.
 */
export function readTicks(actions: Action[]): (action: Action) => number {
  const joined = new Map<number, number>();
  const tickOf = (group: number): number => {
    let tick = group;
    while (joined.has(tick)) tick = joined.get(tick)!;
    if (tick !== group) joined.set(group, tick);
    return tick;
  };
  const moves = actions.filter((action) => action.kind === "move");
  const freeing = new Map(moves.map((move) => [slotOf(pathOf(move)), move.group]));
  for (const action of actions) {
    const to = destinationOf(action);
    for (const path of to ? pathAndAncestors(to) : []) {
      const other = freeing.get(slotOf(path));
      if (other === undefined) continue;
      const ticks = [tickOf(action.group), tickOf(other)];
      if (ticks[0] !== ticks[1]) joined.set(Math.max(...ticks), Math.min(...ticks));
    }
  }
  return ({ group }) => tickOf(group);
}

/** A plan without the actions whose tick is off. `explain` knows those that were not the user's choice. */
export function tickedPart(
  plan: Plan,
  isTicked: (tick: number) => boolean,
  explain: (tick: number, place: number) => string = () => UNTICKED,
): Plan {
  const tickOf = readTicks(plan.actions);
  const left = plan.actions.flatMap((action, place) => {
    const tick = tickOf(action);
    return isTicked(tick) ? [] : [{ path: pathOf(action), reason: explain(tick, place) }];
  });
  return {
    ...plan,
    actions: plan.actions.filter((action) => isTicked(tickOf(action))),
    leftInPlace: [...left.filter(({ reason }) => reason === UNTICKED), ...plan.leftInPlace],
    ruledOut: left.filter(({ reason }) => reason !== UNTICKED),
  };
}
