/** The history by file rather than by operation. */
import { below, type CheckedPath, pathId } from "../../sandbox/checked_path.ts";
import type { Event, History } from "./history.ts";

/** One event in the life of a file or folder. */
export interface Leg {
  event: Event;
  from: CheckedPath;
  /** The event was about the item itself, not about a folder that held it. */
  isOwn: boolean;
}

/** All that is in effect of what has been done to one file or folder. */
export interface Track {
  /** Oldest first. */
  legs: Leg[];
  /** Where they have left it, which may be in the trash. */
  now: CheckedPath;
}

export function tracksIn(history: History): Track[] {
  const tracks: Track[] = [];
  const followed = new Set<Event>();
  for (const first of history.events) {
    if (first.step.do === "mkdir" || followed.has(first)) continue;
    const legs: Leg[] = [];
    let now = subjectOf(first);
    for (const event of [first, ...history.follow(first.step.to, first).events]) {
      const subject = subjectOf(event);
      const isOwn = pathId(subject) === pathId(now);
      legs.push({ event, from: now, isOwn });
      if (isOwn) followed.add(event);
      now = below(event.step.to, now.relative.slice(subject.relative.length + 1));
    }
    tracks.push({ legs, now });
  }
  return tracks;
}

function subjectOf({ step }: Event): CheckedPath {
  return step.do === "move" ? step.from : step.to;
}

/** Where it was before each operation, which leaves out the passing names of a swap. */
export function listDepartures({ legs }: Track): Leg[] {
  return legs.filter(({ event }, index) => event.operation !== legs[index - 1]?.event.operation);
}
