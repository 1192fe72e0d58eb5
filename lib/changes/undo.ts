import { UserError } from "../errors.ts";
import { quote } from "../format.ts";
import type { Job } from "../pool/job.ts";
import { absolute, type CheckedPath, pathId } from "../sandbox/checked_path.ts";
import { writableRoots } from "../sandbox/scope.ts";
import { infoOf } from "../scan/listing.ts";
import {
  type Journal,
  listOperations,
  type OperationRef,
  readJournal,
  summarize,
  type Summary,
} from "./journal_reader.ts";
import { journalPath, ProgressLog } from "./journal_writer.ts";
import { Reversal, type Reversed } from "./reversal.ts";
import { statePath, withLocks } from "./state.ts";

const RECENT = 10;

export interface UndoRequest {
  /** The latest operation, if none is named. */
  operation?: string;
  confirm: boolean;
}

export interface Undone {
  /** Absent if there is nothing to undo. */
  outcome?: Reversed & { id: string; title: string; base: CheckedPath; lostSteps: number };
  recent: Summary[];
}

/** Job: previews or reverses an operation. */
export async function undoOperation(
  { operation, confirm }: UndoRequest,
  job: Job,
): Promise<Undone> {
  const chosen = operation === undefined ? await latest(job) : named(operation.trim(), job);
  const outcome = chosen &&
    await (confirm ? reverse(chosen, job) : report(readJournal(chosen), job));
  return { outcome, recent: listOperations(job.scope).slice(0, RECENT).map(summarize) };
}

function named(id: string, job: Job): OperationRef {
  const found = listOperations(job.scope).find((operation) => operation.id === id);
  if (!found) {
    throw new UserError(
      `There is no operation ${quote(id)}. Call undo with no arguments to list the recent ones.`,
    );
  }
  if (summarize(found).state === "undone") {
    throw new UserError(`Operation ${id} has already been undone.`);
  }
  return found;
}

/** The newest operation with something to put back. One that is stuck must not hide the rest. */
async function latest(job: Job): Promise<OperationRef | undefined> {
  const operations = listOperations(job.scope);
  for (const [index, operation] of operations.entries()) {
    const { state } = summarize(operation);
    if (state === "undone") continue;
    // Passing over it would undo something other than what the user means.
    const earlier = state === "unreadable" && operations[index + 1]?.id;
    if (earlier) {
      throw new UserError(
        `The latest operation, ${operation.id}, has a journal that is damaged or from a newer ` +
          `FileClerk. To go on with the one before it, name that: ${earlier}.`,
      );
    }
    if (state !== "partly undone") return operation;
    const { restored, removedFolders } = await report(readJournal(operation), job);
    if (restored.length + removedFolders > 0) return operation;
  }
}

function reverse(operation: OperationRef, job: Job): Promise<NonNullable<Undone["outcome"]>> {
  // An allowed folder with no state has never been changed, so this operation is not about it.
  const roots = writableRoots(job.scope).filter((root) =>
    infoOf(absolute(statePath(root, "lock")))
  );
  return withLocks([operation.root, ...roots], job, async () => {
    const journal = readJournal(named(operation.id, job));
    const log = new ProgressLog(absolute(journalPath(operation.root, operation.id)));
    try {
      log.add({ begin: "undo" });
      const outcome = await report(journal, job, log);
      const isWhole = outcome.stuck.length + outcome.lostSteps === 0;
      if (!outcome.isPartial) log.add({ end: isWhole ? "undone" : "partly undone" });
      return outcome;
    } finally {
      log.close();
    }
  });
}

async function report(
  journal: Journal,
  job: Job,
  log?: ProgressLog,
): Promise<NonNullable<Undone["outcome"]>> {
  const { id, title, base, lostSteps } = journal;
  return {
    id,
    title,
    base,
    lostSteps,
    ...await new Reversal(journal, takenAfter(id, job), job, log).run(),
  };
}

/** The paths that operations after this one took something from and have not given it back. */
function takenAfter(id: string, job: Job): Map<string, string> {
  const taken = new Map<string, string>();
  for (const operation of listOperations(job.scope)) {
    if (operation.id <= id) break;
    if (["undone", "unreadable"].includes(summarize(operation).state)) continue;
    const { steps, fates } = readJournal(operation);
    for (const [index, step] of steps) {
      if (step.do === "move" && fates.get(index) === "did") {
        taken.set(pathId(step.from), operation.id);
      }
    }
  }
  return taken;
}
