import { UserError } from "../../base/errors.ts";
import { quote } from "../../base/words.ts";
import { tryLstat } from "../../fs/stat.ts";
import type { JobContext } from "../../jobs/context.ts";
import { absolute } from "../../sandbox/checked_path.ts";
import { writableRoots } from "../../sandbox/scope.ts";
import type { Progress } from "../journal/format.ts";
import { History } from "../journal/history.ts";
import {
  isWhollyUndone,
  type Journal,
  listOperations,
  type OperationRef,
  operationsInView,
  readJournal,
  summarize,
  type Summary,
} from "../journal/reader.ts";
import { journalPath, ProgressLog } from "../journal/writer.ts";
import { isInTrash, statePath, withLocks } from "../state.ts";
import { hasEffect, isWhole, type Outcome } from "./outcome.ts";
import { Reversal, type ReversalOptions, type Reversed } from "./reversal.ts";

const RECENT = 10;
const RESTORED_SHOWN = 40;
/** A preview cannot foresee a refusal by the system. After this many, a plain undo moves on. */
const MAX_FAILURES = 2;

export interface UndoRequest {
  /** The latest operation, if none is named. */
  operation?: string;
  confirm: boolean;
}

export interface Undone {
  /** Absent if there is nothing to undo. */
  outcome?: Outcome;
  /** The newer operations of which nothing more can be put back. */
  passedOver: string[];
  recent: Summary[];
}

/** Job: previews or reverses an operation. */
export async function undoOperation(
  { operation, confirm }: UndoRequest,
  job: JobContext,
): Promise<Undone> {
  const passedOver: string[] = [];
  const chosen = operation === undefined
    ? await latest(job, passedOver)
    : named(operation.trim(), job);
  const outcome = chosen &&
    await (confirm ? reverse(chosen, job) : runReversal(readJournal(chosen), job));
  return {
    outcome: outcome && abridged(outcome),
    passedOver,
    recent: operationsInView(job.scope).slice(0, RECENT).map(summarize),
  };
}

export function named(id: string, job: JobContext): Summary {
  const found = listOperations(job.scope).find((operation) => operation.id === id);
  if (!found) {
    throw new UserError(
      `There is no operation ${quote(id)}.`,
      "list the operations",
    );
  }
  const summary = summarize(found);
  if (isWhollyUndone(summary)) throw new UserError(`Operation ${id} has already been undone.`);
  return summary;
}

/** The newest operation with something to put back. One that is stuck must not hide the rest. */
async function latest(job: JobContext, passedOver: string[]): Promise<OperationRef | undefined> {
  const operations = operationsInView(job.scope);
  for (const [index, operation] of operations.entries()) {
    const summary = summarize(operation);
    if (isWhollyUndone(summary)) continue;
    // Passing over it would undo something other than what the user means.
    const earlier = summary.state === "unreadable" && operations[index + 1]?.id;
    if (earlier) {
      throw new UserError(
        `The latest operation, ${operation.id}, has a journal that is damaged or from a newer ` +
          `FileClerk. To go on with the one before it, name that: ${earlier}.`,
      );
    }
    if (await isWorthTrying(summary, job)) return operation;
    if (summary.state !== "undone") passedOver.push(operation.id);
  }
}

async function isWorthTrying(operation: Summary, job: JobContext): Promise<boolean> {
  if (operation.state !== "partly undone" && operation.state !== "undone") return true;
  if ((operation.failures ?? 0) >= MAX_FAILURES) return false;
  const preview = await runReversal(readJournal(operation), job);
  return preview.isPartial || hasEffect(preview);
}

/** With no more of its list than a reply shows, since all of it would be copied to another thread. */
export function abridged(outcome: Outcome): Outcome {
  return { ...outcome, restored: outcome.restored.slice(0, RESTORED_SHOWN) };
}

/** Reverses an operation, or `only` some of its steps. */
export function reverse(
  operation: OperationRef,
  job: JobContext,
  only?: Set<number>,
): Promise<Outcome> {
  // An allowed folder with no state has never been changed, so this operation is not about it.
  const roots = writableRoots(job.scope).filter((root) =>
    tryLstat(absolute(statePath(root, "lock")))
  );
  return withLocks([operation.root, ...roots], job, async () => {
    const summary = named(operation.id, job);
    const journal = readJournal(summary);
    const log = new ProgressLog(absolute(journalPath(operation.root, operation.id)));
    try {
      log.add({ begin: "undo" });
      const outcome = await runReversal(journal, job, { log, only });
      // What a kill left half done in other steps is for the undo that takes them.
      const isInDoubt = outcome.leavesOthers && journal.wasInterrupted;
      if (!outcome.isPartial && !isInDoubt) log.add(endOf(outcome, summary));
      return outcome;
    } finally {
      log.close();
    }
  });
}

function endOf(outcome: Outcome, before: Summary): Progress {
  if (outcome.leavesOthers) return { end: "partly undone" };
  if (isWhole(outcome)) {
    return { end: "undone", foldersLeft: outcome.hasFoldersLeft || undefined };
  }
  const isFailure = outcome.hasErrors && !hasEffect(outcome);
  return { end: "partly undone", failures: isFailure ? (before.failures ?? 0) + 1 : undefined };
}

async function runReversal(
  journal: Journal,
  job: JobContext,
  options?: ReversalOptions,
): Promise<Outcome> {
  const reversal = new Reversal(journal, History.after(journal.id, job.scope), job, options);
  return makeOutcome(journal, await reversal.run());
}

export function makeOutcome({ id, title, base, lostSteps }: Journal, reversed: Reversed): Outcome {
  const { restored } = reversed;
  const removedCount = restored.filter(({ to }) => to && isInTrash(to)).length;
  return { id, title, base, lostSteps, restoredCount: restored.length, removedCount, ...reversed };
}
