import * as z from "zod";
import { type Context, defineTool, type Tool } from "../lib/app/tool.ts";
import { count, formatTime, printable } from "../lib/base/words.ts";
import type { Summary } from "../lib/changes/journal/reader.ts";
import { isInTrash } from "../lib/changes/state.ts";
import { hasEffect, isWhole, type Outcome } from "../lib/changes/undo/undo.ts";
import { absolute, type CheckedPath } from "../lib/sandbox/checked_path.ts";
import { lines, paragraphs, sample, section } from "./support/layout.ts";
import { describeLeft } from "./support/plan_words.ts";
import { printerOf } from "./support/printer.ts";

export const undo: Tool = defineTool({
  name: "undo",
  title: "Undo",
  description:
    "Reverses the latest change, or the one named, and lists the recent ones. Use it when " +
    "the user wants something put back, even days later. It only previews until confirmed.",
  input: {
    operation_id: z.string().optional(),
    confirm: z.boolean().optional().describe("true reverses it"),
  },
  effect: "changes",
  command: {
    name: "undo",
    summary: "Reverse the latest change, or list the recent ones",
    operands: { folders: "FOLDER..." },
  },
  async run({ operation_id, confirm = false }, context) {
    const { paths, previews, jobs } = context;
    paths.requireFolders();
    // Another server may have made a change since the user saw the preview.
    const operation = operation_id || (confirm ? previews.offeredUndo : undefined);
    previews.offeredUndo = undefined;
    const { outcome, passedOver, recent } = await jobs.run("undoOperation", { operation, confirm });
    const history = section("Recent operations", recent.map(historyLine));
    const skipped = passedOver.length > 0 &&
      `Passed over, as nothing more of them could be put back: ${
        sample(passedOver, 5, (id) => id, 200).join(", ")
      }. Name one to see why, or to try it again.`;
    if (!outcome) return paragraphs("There is nothing to undo.", skipped, history);
    if (!confirm) previews.offeredUndo = outcome.id;
    const text = paragraphs(describe(outcome, confirm, context), skipped, history);
    if (!confirm) return text;
    const heading = `${resultOf(outcome)}: ${printable(outcome.title)}`;
    return { text, viewData: { kind: "outcome", heading, hasProblems: !isWhole(outcome) } };
  },
});

function describe(outcome: Outcome, isDone: boolean, context: Context): string {
  const { spell, isTerminal } = context;
  const print = printerOf(context);
  const { id, title, base, restored, removedFolders, keptFolders, stuck, lostSteps, isPartial } =
    outcome;
  const shown = (path: CheckedPath): string => isInTrash(path) ? "trash" : print(path);
  const heading = isDone ? resultOf(outcome) : "Preview: nothing has been changed yet.\nWould undo";
  const next = isTerminal
    ? "To do it, run the same command with"
    : "Ask the user. If they agree, call undo with";
  const unread = count(lostSteps, "step");
  return paragraphs(
    lines(
      `${heading}: ${printable(title)}, in ${printable(absolute(base))}`,
      `${count(restored.length, "item")} ${isDone ? "restored" : "to restore"}, ` +
        `${count(removedFolders, "empty folder")} ${isDone ? "removed" : "to remove"}`,
      isAlreadyBack(outcome) && "Everything was already as it had been.",
      isPartial && "PARTIAL RESULT: time ran out. Undo again to carry on.",
      lostSteps > 0 &&
        `The journal is damaged: ${unread} cannot be read, so those files stay where they are.`,
    ),
    sample(
      restored,
      100,
      ({ from, to }) => `${shown(from)} -> ${to ? shown(to) : "its earlier version"}`,
      14_000,
    ).join("\n"),
    describeLeft(isDone ? "Could not put back" : "Cannot put back", stuck, print),
    describeLeft("Folders kept", keptFolders, print),
    lines(`operation_id: ${id}`, !isDone && `${next} ${spell("confirm", true)}`),
  );
}

function resultOf(outcome: Outcome): string {
  if (hasEffect(outcome)) return isWhole(outcome) ? "Undone" : "Partly undone";
  return isAlreadyBack(outcome) ? "Undone" : "Not undone";
}

function isAlreadyBack(outcome: Outcome): boolean {
  return !hasEffect(outcome) && isWhole(outcome) && outcome.keptFolders.length === 0;
}

function historyLine({ id, time, title, state }: Summary): string {
  return [id, time && formatTime(time), printable(title), `(${state})`].filter(Boolean).join("  ");
}
