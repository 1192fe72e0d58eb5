/** Finds the later operation that must be undone before a step can be. */
import { ifPossible } from "../../base/errors.ts";
import { type CheckedPath, parentOf, pathId } from "../../sandbox/checked_path.ts";
import type { Disk } from "../disk/disk.ts";
import type { Event, History } from "../journal/history.ts";
import { isInTrash, trashPath } from "../state.ts";
import { movesFolder, type Step } from "../step.ts";

export class LaterChanges {
  #undoable = new Map<Event, boolean>();

  constructor(private history: History, private disk: Disk) {}

  /** Why undoing a step now would take the wrong file, or leave a later step with no way back. */
  async objection(step: Step): Promise<string | undefined> {
    const { events } = this.history.follow(step.to);
    const move = events.findLast((event) => event.step.do === "move");
    if (move) return undoFirst(move, "has moved it since");
    const edit = await this.#lastUndoable(events);
    if (edit) return undoFirst(edit, "has edited it since");
    if (step.do !== "move") return undefined;
    const inner = movesFolder(step) && await this.userOf(step.to);
    if (inner) return undoFirst(inner, "has changed what is in it since");
    const [homeMove] = this.history.follow(parentOf(step.from)).events;
    if (homeMove && movesFolder(homeMove.step) && await this.#isUndoable(homeMove)) {
      return undoFirst(homeMove, "has moved the folder that it came from");
    }
  }

  /** The last later step that needs a folder to stay where it is. */
  userOf(folder: CheckedPath): Promise<Event | undefined> {
    return this.#lastUndoable(this.history.inside(folder));
  }

  /** Why a name is taken, if a later operation has put something there. */
  occupation(path: CheckedPath): string | undefined {
    const event = this.history.lastArrival(path);
    const isStillThere = event && pathId(this.history.follow(path, event).now) === pathId(path);
    return isStillThere ? undoFirst(event, "has put something there") : undefined;
  }

  /** Why a name should stay free, if undoing a later operation will need it. */
  reservation(path: CheckedPath): string | undefined {
    const event = this.history.lastDeparture(path);
    return event && undoFirst(event, "has used its old name since");
  }

  async #lastUndoable(events: Event[]): Promise<Event | undefined> {
    for (let index = events.length - 1; index >= 0; index--) {
      if (await this.#isUndoable(events[index]!)) return events[index];
    }
  }

  /** A step whose file is gone, or was changed by hand, is no reason to hold back older ones. */
  async #isUndoable(event: Event): Promise<boolean> {
    if (!this.#undoable.has(event)) this.#undoable.set(event, await this.#inspect(event));
    return this.#undoable.get(event)!;
  }

  async #inspect(event: Event): Promise<boolean> {
    const { operation, step } = event;
    const { events, now } = this.history.follow(step.to, event);
    const info = this.#info(now);
    if (!info) return false;
    if (step.do === "mkdir") return info.isDirectory && this.#isEmpty(now);
    if (step.do === "replace" && !this.#info(trashPath(operation, step.to))) return false;
    const ownHash = step.do === "replace" ? step.after : step.seal;
    if (!ownHash || isInTrash(now)) return true;
    const lastEdit = events.map(({ step }) => step).findLast((step) => step.do === "replace");
    return await this.disk.hash(now) === (lastEdit?.after ?? ownHash);
  }

  #info(path: CheckedPath): Deno.FileInfo | undefined {
    if (!this.disk.guard.isWritable(path)) return undefined;
    return ifPossible(() => this.disk.info(path));
  }

  #isEmpty(folder: CheckedPath): boolean {
    return [...Deno.readDirSync(this.disk.guard.systemPath(folder))].length === 0;
  }
}

function undoFirst({ operation }: Event, deed: string): string {
  return `operation ${operation} ${deed}. Undo that one first`;
}
