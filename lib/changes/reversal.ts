/** Walks a journal backwards, either on the disk or only to say what would happen. */
import { reasonOf } from "../errors.ts";
import { count } from "../format.ts";
import { Interrupted, type Job } from "../pool/job.ts";
import { below, type CheckedPath, nameOf, parentOf, pathId } from "../sandbox/checked_path.ts";
import { discard } from "./disk/copy.ts";
import { removeIfEmpty } from "./disk/folders.ts";
import { Hands } from "./hands.ts";
import type { Journal } from "./journal_reader.ts";
import type { ProgressLog } from "./journal_writer.ts";
import type { Stay } from "./plan.ts";
import { isInTrash, trashPath } from "./state.ts";
import type { MoveStep, Step } from "./step.ts";
import { Judge, type Verdict } from "./verdict.ts";

export interface Reversed {
  /** From where each thing is to where it goes back. Without `to`, its content goes back. */
  restored: { from: CheckedPath; to?: CheckedPath }[];
  removedFolders: number;
  /** Folders that the operation made and that now hold other things. */
  keptFolders: CheckedPath[];
  stuck: Stay[];
  /** Time ran out with steps still to go. */
  isPartial: boolean;
}

export class Reversal {
  #result: Reversed = {
    restored: [],
    removedFolders: 0,
    keptFolders: [],
    stuck: [],
    isPartial: false,
  };
  #hands: Hands;
  #judge: Judge;
  /** In a preview, where the thing that would be at a path really is. */
  #imagined = new Map<string, CheckedPath | undefined>();
  /** The entry of `restored` that ends at a path, so that a detour is shown as one move. */
  #arrivals = new Map<string, Reversed["restored"][number]>();

  /** Without a `log`, nothing is changed. */
  constructor(
    private journal: Journal,
    takenLater: Map<string, string>,
    private job: Job,
    private log?: ProgressLog,
  ) {
    const hands = this.#hands = new Hands(journal.id, job);
    const locate = (path: CheckedPath): CheckedPath | undefined => log ? path : this.#locate(path);
    this.#judge = new Judge({ journal, hands, job, takenLater, locate });
  }

  async run(): Promise<Reversed> {
    const { steps, fates } = this.journal;
    for (const [index, step] of steps) {
      const fate = fates.get(index);
      if (fate === "skipped" || fate === "undid") continue;
      try {
        await this.job.checkpoint(() => `${count(index, "step")} to go`);
        const reason = this.#judge.objection(step) ??
          await this.#reverse(index, step, fate === "did");
        if (reason) this.#stick(step, reason);
      } catch (error) {
        if (error instanceof Interrupted) return { ...this.#result, isPartial: true };
        this.#stick(step, reasonOf(error));
      }
    }
    return this.#result;
  }

  async #reverse(index: number, step: Step, isCertain: boolean): Promise<string | undefined> {
    const verdict = await this.#judge.verdict(step, isCertain);
    if (verdict.is === "stuck") return verdict.reason;
    if (step.do === "mkdir") {
      if (verdict.is === "reversible" && !this.#removeFolder(step.to)) return undefined;
    } else {
      if (this.log) await this.#act(index, step, verdict);
      if (verdict.is === "reversible") this.#note(step);
    }
    this.log?.add({ undid: index });
  }

  async #act(index: number, step: Exclude<Step, { do: "mkdir" }>, verdict: Verdict): Promise<void> {
    const hands = this.#hands;
    if (this.journal.wasInterrupted) this.#clearScratch(index, step);
    if (verdict.is === "half made") Deno.removeSync(hands.guard.reach(step.to));
    if (verdict.is === "doubled" && !isInTrash(step.to)) {
      await hands.move(
        index,
        step.to,
        trashPath(`${this.journal.id}.spare`, step.to),
        verdict.info,
      );
    }
    if (verdict.is !== "reversible") return;
    if (step.do === "replace") await hands.replace(index, step.to, "back");
    else await hands.move(index, step.to, step.from, verdict.info);
  }

  /** What a killed copy across drives left behind. Only done while the real thing is there. */
  #clearScratch(index: number, step: Step): void {
    const ends = step.do === "move" ? [step.from, step.to] : [step.to];
    if (!ends.some((end) => this.#hands.look(end))) return;
    for (const end of ends) {
      for (const kind of ["new", "old"] as const) discard(this.#hands.scratch(index, end, kind));
    }
  }

  #removeFolder(folder: CheckedPath): boolean {
    const { guard } = this.#hands;
    const isRemoved = this.log ? removeIfEmpty(guard.reach(folder)) : this.#wouldBeEmpty(folder);
    if (!isRemoved) return this.#result.keptFolders.push(folder), false;
    guard.forget();
    this.#imagined.set(pathId(folder), undefined);
    this.#result.removedFolders++;
    return true;
  }

  #note(step: Step): void {
    if (step.do !== "move") return void this.#result.restored.push({ from: step.to });
    if (!this.log) this.#imagine(step);
    const detour = this.#arrivals.get(pathId(step.to));
    const entry = Object.assign(detour ?? { from: step.to }, { to: step.from });
    if (!detour) this.#result.restored.push(entry);
    this.#arrivals.delete(pathId(step.to));
    this.#arrivals.set(pathId(step.from), entry);
  }

  #stick(step: Step, reason: string): void {
    this.#result.stuck.push({
      path: step.do === "move" && isInTrash(step.to) ? step.from : step.to,
      reason,
    });
  }

  #imagine({ from, to }: MoveStep): void {
    this.#imagined.set(pathId(from), this.#locate(to));
    this.#imagined.set(pathId(to), undefined);
  }

  #locate(path: CheckedPath): CheckedPath | undefined {
    if (this.#imagined.has(pathId(path))) return this.#imagined.get(pathId(path));
    if (path.relative === "") return path;
    const parent = this.#locate(parentOf(path));
    return parent && below(parent, nameOf(path));
  }

  #wouldBeEmpty(folder: CheckedPath): boolean {
    const entries = [...Deno.readDirSync(this.#hands.guard.reach(this.#locate(folder)!))];
    return entries.every(({ name }) => !this.#locate(below(folder, name)));
  }
}
