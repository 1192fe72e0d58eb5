/** Turns actions into steps. New content is staged in the trash, so that it too only has to move. */
import { copyAccess } from "../../fs/write.ts";
import { below, type CheckedPath, nameOf, parentOf, pathId } from "../../sandbox/checked_path.ts";
import { splitName } from "../../text/file_names.ts";
import type { Disk } from "../disk/disk.ts";
import { contentsOf, measureContents, takeFingerprint } from "../inspect.ts";
import { type Action, destinationOf } from "../plan.ts";
import { pathAndAncestors, slotOf } from "../slots.ts";
import { stagingPath, trashPath } from "../state.ts";
import { identityOf, type MoveStep, type Step } from "../step.ts";
import type { Staging } from "./staging.ts";

/**
 * A step and its part in an action. A file whose name another needs is first parked under a
 * passing name, which is how swaps work.
 */
export interface Scheduled {
  step: Step;
  role: "park" | "parent" | "main";
  action: Action;
}

export class Schedule {
  #parks: Scheduled[] = [];
  #mains: Scheduled[] = [];
  #needed = new Set<string>();
  #folders = new Set<string>();

  constructor(actions: Action[], private disk: Disk, private staging: Staging) {
    for (const to of actions.map(destinationOf)) {
      if (!to) continue;
      for (const path of pathAndAncestors(to)) this.#needed.add(slotOf(path));
    }
  }

  get steps(): Scheduled[] {
    return [...this.#parks, ...this.#mains];
  }

  async add(action: Action): Promise<void> {
    const step = await this.#mainStep(action);
    const to = destinationOf(action);
    if (to) this.#addFolder(parentOf(to), action);
    this.#mains.push({ step, role: "main", action });
  }

  async #mainStep(action: Action): Promise<Step> {
    const { disk } = this;
    if (action.kind === "folder") return { do: "mkdir", to: action.to };
    const holds = action.kind !== "write" && action.isFolder ? contentsOf(action) : undefined;
    if (action.kind === "trash") {
      const { from, keeper } = action;
      return { ...this.#move(from, trashPath(disk.operation, from)), holds, keeper };
    }
    if (action.kind === "move") {
      return this.#parkedIfNeeded({ ...this.#move(action.from, action.to), holds }, action);
    }
    const { to } = action;
    const staged = stagingPath(disk.operation, to);
    const isCopy = action.kind !== "write";
    const hash = await (isCopy ? disk.copy(action.from, staged) : this.staging.stage(action));
    if (isCopy || !action.replaces) {
      const made = action.isFolder ? measureContents(disk.guard.systemPath(staged)) : undefined;
      return { ...this.#move(staged, to), seal: hash, holds: made };
    }
    const present = Deno.lstatSync(disk.guard.systemPath(to));
    copyAccess(disk.guard.systemPath(staged), present);
    return { do: "replace", to, before: action.replaces, after: hash, links: present.nlink ?? 1 };
  }

  #move(from: CheckedPath, to: CheckedPath): MoveStep {
    const info = Deno.lstatSync(this.disk.guard.systemPath(from));
    const { born } = identityOf(info);
    return { do: "move", from, to, stamp: takeFingerprint(info), links: info.nlink ?? 1, born };
  }

  #parkedIfNeeded(step: MoveStep, action: Action): MoveStep {
    if (!this.#needed.has(slotOf(step.from))) return step;
    const [stem, ending] = splitName(nameOf(step.from));
    // A visible name, in case a kill leaves the file there.
    const mark = `moving ${this.disk.operation.slice(-4)}-${this.#parks.length}`;
    const shortStem = [...stem].slice(0, 40).join("");
    const spot = below(parentOf(step.from), `${shortStem} (${mark})${ending}`);
    this.#parks.push({ step: { ...step, to: spot }, role: "park", action });
    return { ...step, from: spot };
  }

  #addFolder(folder: CheckedPath, action: Action): void {
    if (folder.relative === "" || this.#folders.has(pathId(folder))) return;
    this.#addFolder(parentOf(folder), action);
    this.#folders.add(pathId(folder));
    if (this.disk.info(folder)?.isDirectory) return;
    this.#mains.push({ step: { do: "mkdir", to: folder }, role: "parent", action });
  }
}
