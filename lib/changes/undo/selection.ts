/** Finds the steps that put back the files that a user names. */
import { cannot } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import {
  type CheckedPath,
  display,
  nameOf,
  parentOf,
  rootPath,
} from "../../sandbox/checked_path.ts";
import { nameKey } from "../../text/fold.ts";
import { globTest } from "../../text/glob.ts";
import type { Event, History } from "../journal/history.ts";
import { listDepartures, type Track, tracksIn } from "../journal/tracks.ts";
import { slotOf } from "../slots.ts";
import { isInTrash } from "../state.ts";

/** A path as it was typed, and the places that it could mean. It need not exist. */
export interface Wanted {
  typed: string;
  places: CheckedPath[];
  /** The same text read as a glob below some folders. */
  pattern?: { folders: CheckedPath[]; glob: string };
}

/** The numbers of some steps, by their operation's id. */
export type ChosenSteps = Map<string, number[]>;

type PathTest = (path: CheckedPath) => boolean;

/** With an `operation`, only what that one did to the files. */
export function selectSteps(
  wanted: Wanted[],
  history: History,
  isEmpty: PathTest,
  operation?: string,
): ChosenSteps {
  const selector = new Selector(history, operation);
  const events = new Set(wanted.flatMap((one) => selector.eventsFor(one)));
  // A set's loop also meets what is added to it, so folders above folders come back too.
  for (const event of events) {
    const trashing = findEmptiedHome(event, history, isEmpty);
    if (trashing) events.add(trashing);
  }
  const byOperation = Map.groupBy(events, (event) => event.operation);
  return new Map(Array.from(byOperation, ([id, own]) => [id, own.map(({ index }) => index)]));
}

/** The later step that trashed the folder which a file came from, if nothing else went with it. */
function findEmptiedHome(event: Event, history: History, isEmpty: PathTest): Event | undefined {
  if (event.step.do !== "move" || isInTrash(event.step.from)) return undefined;
  const [later] = history.follow(parentOf(event.step.from), event).events;
  return later && isInTrash(later.step.to) && isEmpty(later.step.to) ? later : undefined;
}

class Selector {
  #tracks: Track[];
  #bySlot = new Map<string, Track[]>();

  constructor(private history: History, private operation?: string) {
    this.#tracks = tracksIn(history);
    for (const track of this.#tracks) {
      for (const slot of new Set(placesOf(track).map(slotOf))) {
        this.#bySlot.get(slot)?.push(track) ?? this.#bySlot.set(slot, [track]);
      }
    }
  }

  /** A path is tried as it is, then as a folder or a glob, then as a name in any folder. */
  eventsFor(wanted: Wanted): Event[] {
    const events = this.#atPath(wanted) ?? this.#inBulk(wanted) ?? this.#byName(wanted);
    if (events) return events;
    throw refusal(wanted, this.#whyNone(wanted));
  }

  /** Several files may have had one path. The one that was changed last is meant. */
  #atPath(wanted: Wanted): Event[] | undefined {
    const found = wanted.places.flatMap((place) => {
      const tracks = this.#bySlot.get(slotOf(place)) ?? [];
      const isExact: PathTest = (path) =>
        path.root === place.root && path.relative === place.relative;
      const isAlike: PathTest = (path) => slotOf(path) === slotOf(place);
      const choices = this.#choices(tracks, isExact) ?? this.#choices(tracks, isAlike);
      return choices ? [choices.reduce((a, b) => isLater(b, a) ? b : a).events] : [];
    });
    if (found.length < 2) return found[0];
    throw refusal(wanted, "it could be in more than one allowed folder. Give the full path");
  }

  #inBulk({ places, pattern }: Wanted): Event[] | undefined {
    const fitsGlob = pattern && globTest(pattern.glob, { mayNegate: false });
    const fits: PathTest = (path) =>
      places.some((folder) => pathBelow(folder, path) !== undefined) ||
      (pattern?.folders ?? []).some((folder) => {
        const rest = pathBelow(folder, path);
        return rest !== undefined && fitsGlob!(rest);
      });
    return this.#choices(this.#tracks, fits)?.flatMap(({ events }) => events);
  }

  #byName(wanted: Wanted): Event[] | undefined {
    const name = nameKey(wanted.typed);
    const choices = this.#choices(this.#tracks, (path) => nameKey(nameOf(path)) === name);
    if (!choices || choices.length === 1) return choices?.[0]?.events;
    const some = choices.slice(0, 5).map(({ track }) => shown(placesOf(track).at(-1)!));
    throw refusal(wanted, `${choices.length} files have had that name, such as ${some.join(", ")}`);
  }

  #choices(tracks: Track[], fits: PathTest): Choice[] | undefined {
    const choices = tracks.flatMap((track) => this.#choice(track, fits) ?? []);
    return choices.length > 0 ? choices : undefined;
  }

  /** Named by where it is, a file goes back one operation. Named by where it was, it goes there. */
  #choice(track: Track, fits: PathTest): Choice | undefined {
    const isThere = !isInTrash(track.now) && fits(track.now);
    const departure = listDepartures(track).findLast(({ from }) => !isInTrash(from) && fits(from));
    if (!isThere && !departure) return undefined;
    const own = track.legs.filter(({ isOwn }) => isOwn).map(({ event }) => event);
    const last = this.operation ?? (isThere ? own.at(-1)!.operation : undefined);
    const events = own.filter(({ operation, order, step }) => {
      return last ? operation === last : order >= departure!.event.order && step.do === "move";
    });
    return events.length > 0 ? { track, events, isThere } : undefined;
  }

  #whyNone({ places }: Wanted): string {
    for (const place of places) {
      const [left] = this.history.follow(place).events;
      const step = (left ?? this.history.arrivalAbove(place))?.step;
      if (step?.do !== "move" || step.from.relative === place.relative || this.operation) continue;
      const folder = shown(isInTrash(step.to) ? step.from : step.to);
      return `it went with the folder ${folder}, which goes back whole. Name that folder`;
    }
    const which = this.operation ? `operation ${this.operation}` : "any operation";
    return `nothing that ${which} did to it is still in effect`;
  }
}

interface Choice {
  track: Track;
  events: Event[];
  isThere: boolean;
}

/** Within one operation, as in a swap, a name means the file that has it now. */
function isLater(one: Choice, other: Choice): boolean {
  const [own, others] = [one.events[0]!.operation, other.events[0]!.operation];
  return own === others ? one.isThere : own > others;
}

function placesOf(track: Track): CheckedPath[] {
  const places = [...listDepartures(track).map(({ from }) => from), track.now];
  return places.filter((path) => !isInTrash(path));
}

function pathBelow(folder: CheckedPath, path: CheckedPath): string | undefined {
  const prefix = folder.relative === "" ? "" : `${folder.relative}/`;
  const isBelow = path.root === folder.root && path.relative.startsWith(prefix);
  return isBelow ? path.relative.slice(prefix.length) : undefined;
}

function shown(path: CheckedPath): string {
  return quote(display(path, rootPath(path.root)));
}

function refusal({ typed }: Wanted, reason: string): Error {
  return cannot(`put back ${quote(typed)}`, reason);
}
