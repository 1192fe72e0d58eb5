/** What a run of operations has done, indexed so that one file can be followed through it. */
import { ancestorsOf, below, type CheckedPath, pathId } from "../../sandbox/checked_path.ts";
import type { Scope } from "../../sandbox/scope.ts";
import { pathAndAncestors } from "../slots.ts";
import type { Step } from "../step.ts";
import { isWhollyUndone, listOperations, readJournal, summarize } from "./reader.ts";

/** A step that is in effect. */
export interface Event {
  operation: string;
  step: Step;
  /** The step's number in its operation. */
  index: number;
  /** Its place in the history. */
  order: number;
}

/** What became of the thing at a path. */
export interface Trail {
  /** The moves of it or of a folder that held it, and its edits, oldest first. */
  events: Event[];
  /** Where they have left it, which may be in the trash. */
  now: CheckedPath;
}

export class History {
  /** Oldest first. */
  readonly events: Event[] = [];
  /** By the path that a move took from, or that an edit changed. */
  #bySubject = new Map<string, Event[]>();
  #byDestination = new Map<string, Event[]>();
  /** By each folder above either end of a step. */
  #byFolder = new Map<string, Event[]>();

  /**
   * The steps in effect of the operations after this one. After `""` come all of them. Those in
   * `reversed`, by operation and number, count as undone.
   */
  static after(id: string, scope: Scope, reversed?: Map<string, Set<number>>): History {
    const history = new History();
    const later = listOperations(scope).filter((operation) => operation.id > id);
    for (const operation of later.reverse()) {
      const summary = summarize(operation);
      if (summary.state === "unreadable" || isWhollyUndone(summary)) continue;
      const { steps, outcomes } = readJournal(operation);
      for (const [index, step] of steps.reverse()) {
        const isInEffect = outcomes.get(index) === "did" &&
          !reversed?.get(operation.id)?.has(index);
        if (isInEffect) history.#add(operation.id, step, index);
      }
    }
    return history;
  }

  get isEmpty(): boolean {
    return this.events.length === 0;
  }

  /** Follows what was at a path when the history began, or just after one of its events. */
  follow(path: CheckedPath, since?: Event): Trail {
    const events: Event[] = [];
    let now = path;
    let event = this.#nextEvent(now, since);
    while (event) {
      events.push(event);
      const { step } = event;
      if (step.do === "move") {
        now = below(step.to, now.relative.slice(step.from.relative.length + 1));
      }
      event = this.#nextEvent(now, event);
    }
    return { events, now };
  }

  /** The events that took something from a folder, put something in it or edited it there. */
  inside(folder: CheckedPath): Event[] {
    return this.#byFolder.get(pathId(folder)) ?? [];
  }

  /** The last event that put something at a path. */
  lastArrival(path: CheckedPath): Event | undefined {
    return this.#byDestination.get(pathId(path))?.at(-1);
  }

  /** The last move that put a folder above a path where it is. */
  arrivalAbove(path: CheckedPath): Event | undefined {
    const arrivals = ancestorsOf(path).map((folder) => this.lastArrival(folder));
    return arrivals.findLast((event) => event?.step.do === "move");
  }

  /** The last event that took something from a path, or edited it there. */
  lastDeparture(path: CheckedPath): Event | undefined {
    return this.#bySubject.get(pathId(path))?.at(-1);
  }

  #nextEvent(path: CheckedPath, since?: Event): Event | undefined {
    const after = since?.order ?? -1;
    let first: Event | undefined;
    for (const holder of pathAndAncestors(path)) {
      const event = this.#bySubject.get(pathId(holder))?.find(({ order }) => order > after);
      if (event && (!first || event.order < first.order)) first = event;
    }
    return first;
  }

  #add(operation: string, step: Step, index: number): void {
    const event = { operation, step, index, order: this.events.length };
    this.events.push(event);
    const subject = step.do === "move" ? step.from : step.to;
    if (step.do !== "mkdir") addTo(this.#bySubject, subject, event);
    if (step.do !== "replace") addTo(this.#byDestination, step.to, event);
    for (const folder of [...ancestorsOf(subject), ...ancestorsOf(step.to)]) {
      addTo(this.#byFolder, folder, event);
    }
  }
}

function addTo(index: Map<string, Event[]>, path: CheckedPath, event: Event): void {
  const events = index.get(pathId(path));
  if (!events) index.set(pathId(path), [event]);
  else if (events.at(-1) !== event) events.push(event);
}
