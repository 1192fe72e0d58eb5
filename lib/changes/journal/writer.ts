import { dirname } from "node:path";
import { attempt } from "../../base/errors.ts";
import { writeAll, writeDurably } from "../../fs/write.ts";
import type { CheckedPath } from "../../sandbox/checked_path.ts";
import { discard } from "../disk/copy.ts";
import type { Guard } from "../guard.ts";
import { type Action, pathOf, type Plan } from "../plan.ts";
import { statePath } from "../state.ts";
import type { Step } from "../step.ts";
import { UNTICKED } from "../ticks.ts";
import { FORMAT, type Header, MAX_TITLE_CHARS, type Place, type Progress } from "./format.ts";

const STEPS_PER_BLOCK = 250;
const encoder = new TextEncoder();

export function journalPath(root: string, operation: string): CheckedPath {
  return statePath(root, `journal/${operation}.jsonl`);
}

/**
 * Puts every step on the disk before the first is taken. The journal appears whole or not at all.
 * Gives the log to go on with.
 */
export function writeJournal(
  operation: string,
  { title, base, shownAs }: Plan,
  steps: Step[],
  guard: Guard,
): ProgressLog {
  const time = new Date().toISOString();
  const header: Header = {
    format: FORMAT,
    title: title.slice(0, MAX_TITLE_CHARS).toWellFormed(),
    time,
    steps: steps.length,
    base: base.relative,
    plan: shownAs,
  };
  const path = guard.systemPath(journalPath(base.root, operation));
  Deno.mkdirSync(dirname(path), { recursive: true });
  writeDurably(`${path}.new`, readBlocks(header, steps, base));
  const hasHardLinks = attempt(() => Deno.linkSync(`${path}.new`, path));
  if (hasHardLinks) discard(`${path}.new`);
  else Deno.renameSync(`${path}.new`, path);
  const log = new ProgressLog(path);
  // Drives with hard links have lasting inodes. If this one changes, the folder is a copy.
  const { ino } = Deno.lstatSync(path);
  if (hasHardLinks && ino) log.add({ journalInode: ino });
  return log;
}

/** The journal's first lines, some at a time. */
function* readBlocks(header: Header, steps: Step[], base: CheckedPath): Generator<Uint8Array> {
  yield encoder.encode(`${JSON.stringify(header)}\n`);
  for (let first = 0; first < steps.length; first += STEPS_PER_BLOCK) {
    const lines = steps.slice(first, first + STEPS_PER_BLOCK).map((step, index) => {
      const from = step.do === "move" ? placeOf(step.from, base) : undefined;
      const keeper = step.do === "move" ? step.keeper && placeOf(step.keeper, base) : undefined;
      const to = placeOf(step.to, base);
      return `${JSON.stringify({ step: first + index, ...step, from, to, keeper })}\n`;
    });
    yield encoder.encode(lines.join(""));
  }
}

/** Records what the user asked for and did not get, and what they unticked. */
export function logNotDone(log: ProgressLog, plan: Plan, failures: Map<Action, string>): void {
  const failed = Array.from(failures, ([action, reason]) => ({ path: pathOf(action), reason }));
  const unticked = plan.leftInPlace.filter(({ reason }) => reason === UNTICKED);
  for (const { path, reason } of [...failed, ...plan.ruledOut ?? [], ...unticked]) {
    if (path.relative !== "") log.add({ notDone: placeOf(path, plan.base), reason });
  }
}

function placeOf({ root, relative }: CheckedPath, base: CheckedPath): Place {
  return root === base.root ? relative : { in: root, path: relative };
}

/** Appends what has been done. Undo can do without these lines, so a full disk is no failure. */
export class ProgressLog {
  #file?: Deno.FsFile;
  /** The last line may be torn. */
  #needsBreak = true;

  constructor(private path: string) {}

  add(progress: Progress): void {
    try {
      this.#file ??= Deno.openSync(this.path, { append: true });
      const line = `${this.#needsBreak ? "\n" : ""}${JSON.stringify(progress)}\n`;
      this.#needsBreak = true;
      writeAll(this.#file, encoder.encode(line));
      this.#needsBreak = false;
      if ("end" in progress) this.#file.syncDataSync();
    } catch {
      // The state of the files themselves will tell.
    }
  }

  close(): void {
    this.#file?.close();
  }
}
