/** An undo, before it is done and after, in words. */
import type { Context, Reply } from "../../lib/app/tool.ts";
import { count, formatTime, printable } from "../../lib/base/words.ts";
import type { Summary } from "../../lib/changes/journal/reader.ts";
import { isInTrash } from "../../lib/changes/state.ts";
import { hasEffect, isWhole, type Outcome } from "../../lib/changes/undo/outcome.ts";
import { absolute, type CheckedPath } from "../../lib/sandbox/checked_path.ts";
import { fitting, lines, paragraphs } from "./layout.ts";
import { describeLeft } from "./plan_words.ts";
import { printerOf } from "./printer.ts";

/** A list of up to this many is said again after its preview, as it is the clearest outcome. */
const SHORT_LIST = 12;

export interface Occasion {
  isDone: boolean;
  wasPreviewed: boolean;
  /** Only some files were asked for. */
  isByFile: boolean;
}

/** `notes` go at the end. */
export function undoReply(
  outcome: Outcome,
  occasion: Occasion,
  context: Context,
  ...notes: (string | false)[]
): Reply {
  const text = paragraphs(describe(outcome, occasion, context), ...notes);
  if (!occasion.isDone) return { text };
  const heading = `${wordResult(outcome)}: ${titleOf(outcome, occasion)}`;
  return { text, viewData: { kind: "outcome", heading, hasProblems: !isWhole(outcome) } };
}

function describe(outcome: Outcome, occasion: Occasion, context: Context): string {
  const { id, base, restoredCount, keptFolders, stuck, lostSteps } = outcome;
  const { isDone, wasPreviewed, isByFile } = occasion;
  const print = printerOf(context, base);
  const isIdle = !hasEffect(outcome) && !outcome.isPartial;
  const forecast = isIdle
    ? "Nothing to put back"
    : "Preview: nothing has been changed yet.\nWould undo";
  const unread = count(lostSteps, "step");
  return paragraphs(
    lines(
      `${isDone ? wordResult(outcome) : forecast}: ${titleOf(outcome, occasion)}, in ${
        printable(absolute(base))
      }`,
      countEffects(outcome, isDone),
      isAlreadyBack(outcome) && "Everything was already as it had been.",
      outcome.isPartial && "PARTIAL RESULT: time ran out. Undo again to carry on.",
      lostSteps > 0 &&
        `The journal is damaged: ${unread} cannot be read, so those files stay where they are.`,
    ),
    (!wasPreviewed || restoredCount <= SHORT_LIST) && restoredLines(outcome, context),
    describeLeft(isDone ? "Could not put back" : "Cannot put back", stuck, print),
    describeLeft("Folders kept", keptFolders, print),
    lines(
      // An id here could be confirmed by mistake, which would undo all of the operation.
      !isByFile && `operation_id: ${id}`,
      !isDone && !isIdle && howToConfirm(isByFile, context),
    ),
  );
}

function countEffects(
  { restoredCount, removedCount, removedFolders }: Outcome,
  isDone: boolean,
): string {
  const putBack = restoredCount - removedCount;
  const removed = isDone ? "removed" : "to remove";
  const counts = [
    (putBack > 0 || removedCount === 0) &&
    `${count(putBack, "item")} ${isDone ? "restored" : "to restore"}`,
    removedCount > 0 && `${count(removedCount, "new item")} ${removed}`,
    `${count(removedFolders, "empty folder")} ${removed}`,
  ];
  return counts.filter(Boolean).join(", ");
}

function restoredLines({ base, restored, restoredCount }: Outcome, context: Context): string {
  const print = printerOf(context, base);
  const shown = (path: CheckedPath): string => isInTrash(path) ? "trash" : print(path);
  const all = restored.map(({ from, to }) =>
    `${shown(from)} -> ${to ? shown(to) : "its earlier version"}`
  );
  const listed = fitting(all, 14_000);
  const rest = restoredCount - listed.length;
  return lines(...listed, rest > 0 && `… and ${rest} more`);
}

function howToConfirm(isByFile: boolean, { isTerminal, spell }: Context): string {
  const confirm = spell("confirm", true);
  if (isTerminal) return `To do it, run the same command with ${confirm}`;
  return `Ask the user. If they agree, call undo with ${
    isByFile ? "the same paths and " : ""
  }${confirm}`;
}

function titleOf({ title }: Outcome, { isByFile }: Occasion): string {
  return `${isByFile ? "the named files of " : ""}${printable(title)}`;
}

function wordResult(outcome: Outcome): string {
  // Removing an empty folder is no part of what the user wants back.
  if (outcome.restoredCount === 0 && outcome.stuck.length > 0) return "Not undone";
  if (hasEffect(outcome)) return isWhole(outcome) ? "Undone" : "Partly undone";
  return isAlreadyBack(outcome) ? "Undone" : "Not undone";
}

function isAlreadyBack(outcome: Outcome): boolean {
  return !hasEffect(outcome) && isWhole(outcome) && outcome.keptFolders.length === 0;
}

export function historyLine({ id, time, title, state }: Summary): string {
  return [id, time && formatTime(time), printable(title), `(${state})`].filter(Boolean).join("  ");
}
