/** What has become of a plan, from the journal alone, so that any server at any time can tell. */
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { absolute, type CheckedPath, pathId } from "../sandbox/checked_path.ts";
import {
  type Journal,
  listOperations,
  readJournal,
  summarize,
  type Summary,
} from "./journal/reader.ts";
import type { LeftInPlace } from "./plan.ts";
import { isInTrash, trashPath } from "./state.ts";
import { movesFolder, type Step } from "./step.ts";
import { undoOperation } from "./undo/undo.ts";

/** One file or folder that an operation changed. */
export interface Change {
  /** Absent for what the operation made or edited. */
  from?: CheckedPath;
  to: CheckedPath;
  /** The journal has none for an edit. */
  size?: number;
  isEdit: boolean;
  /** For a duplicate: the copy that stayed. */
  keeper?: CheckedPath;
  isFolder: boolean;
  items?: number;
  isUndone: boolean;
  /** Why an undo has left it. */
  obstacle?: string;
  /** What would bring it back has been deleted from the trash. */
  isFinal?: boolean;
}

export interface Report extends Pick<Summary, "id" | "title" | "state"> {
  base: CheckedPath;
  changes: Change[];
  notDone: LeftInPlace[];
}

/** An operation by its id, or the latest that applied a plan, at or after a time. */
export type ReportRequest = { operation: string } | { plan: string; since: number };

/** Job: the report on an operation, if there is one. */
export async function reportOn(
  request: ReportRequest,
  job: JobContext,
): Promise<Report | undefined> {
  const summary = find(request, job);
  if (!summary) return undefined;
  const { id, title, state } = summary;
  const journal = readJournal(summary);
  const changes = changesOf(journal);
  if (state === "partly undone") {
    const { outcome } = await undoOperation({ operation: id, confirm: false }, job);
    const obstacles = new Map(outcome?.stuck.map(({ path, reason }) => [pathId(path), reason]));
    for (const change of changes) {
      const { from, to } = change;
      change.obstacle = obstacles.get(pathId(from && isInTrash(to) ? from : to));
    }
  }
  for (const change of changes.filter(({ isUndone }) => !isUndone)) {
    const kept = change.isEdit ? trashPath(id, change.to) : change.to;
    change.isFinal = isInTrash(kept) && !tryLstat(absolute(kept));
  }
  return { id, title, state, base: journal.base, changes, notDone: journal.notDone };
}

function find(request: ReportRequest, { scope }: JobContext): Summary | undefined {
  for (const operation of listOperations(scope)) {
    if ("operation" in request) {
      if (operation.id === request.operation) return summarize(operation);
      continue;
    }
    const summary = summarize(operation);
    if ((summary.time ?? Infinity) < request.since) return undefined;
    if (summary.plan === request.plan) return summary;
  }
}

export function changesOf({ steps, outcomes, notDone }: Journal): Change[] {
  const failed = new Set(notDone.map(({ path }) => pathId(path)));
  // By where each has got to, so that a detour through a passing name is one change.
  const arrivals = new Map<string, Change>();
  const changes: Change[] = [];
  for (const [index, step] of steps.toReversed()) {
    const outcome = outcomes.get(index);
    if (step.do === "mkdir" || (outcome !== "did" && outcome !== "undid")) continue;
    const detour = step.do === "move" ? arrivals.get(pathId(step.from)) : undefined;
    const change = detour ?? describeChange(step);
    if (!detour) changes.push(change);
    arrivals.delete(pathId(change.to));
    arrivals.set(pathId(step.to), change);
    change.to = step.to;
    change.isUndone = outcome === "undid";
  }
  // What failed in mid-operation was taken back by the operation itself.
  return changes.filter(({ from, to, isUndone }) => !isUndone || !failed.has(pathId(from ?? to)));
}

function describeChange(step: Step): Change {
  const change = {
    to: step.to,
    isEdit: step.do === "replace",
    isFolder: movesFolder(step),
    isUndone: false,
  };
  if (step.do !== "move") return change;
  const [items, held] = step.holds?.split(":").map(Number) ?? [];
  const size = change.isFolder ? held : Number(step.stamp.split(":")[1]);
  const from = isInTrash(step.from) ? undefined : step.from;
  return { ...change, from, size, items, keeper: step.keeper };
}
