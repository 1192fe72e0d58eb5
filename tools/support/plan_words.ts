/** Plans, and what came of them, in words. */
import type { Outcome } from "../../lib/app/proposal.ts";
import type { Context, Reply } from "../../lib/app/tool.ts";
import type { PlanViewData } from "../../lib/base/view_data.ts";
import { count, formatSize, printable } from "../../lib/base/words.ts";
import {
  type Action,
  type LeftInPlace,
  pathOf,
  type Plan,
  type Product,
} from "../../lib/changes/plan.ts";
import type { Result } from "../../lib/changes/previews.ts";
import { UNTICKED } from "../../lib/changes/ticks.ts";
import { STAYS } from "../../lib/planners/staying.ts";
import { absolute } from "../../lib/sandbox/checked_path.ts";
import { shellWord } from "../../lib/text/shell.ts";
import { ACTIONS_SHOWN, describeActions, withDetail } from "./action_list.ts";
import { lines, paragraphs, sample, section } from "./layout.ts";
import { type Printer, printerOf } from "./printer.ts";

const DIFF_CHARS = 20_000;
const LINE_CHARS = 300;
const MADE_CHARS = 20_000;
/** Of what the model has no need to see in full. */
const FEW = 3;
const UNREMARKABLE: string[] = Object.values(STAYS);
const VERBS = {
  move: ["move", "Moved"],
  copy: ["copy", "Copied"],
  trash: ["trash", "Trashed"],
  write: ["write", "Wrote"],
  folder: ["create", "Created"],
} as const;

export function describeOutcome(outcome: Outcome, context: Context): Reply {
  const isSecret = "plan" in outcome && outcome.plan.randomId !== undefined;
  if (outcome.kind === "applied") return { ...describeResult(outcome, context), isSecret };
  if (outcome.kind === "running") {
    const text =
      "Not finished yet: it goes on in the background, and the result will appear whole or not " +
      `at all. To learn the outcome, call this tool again with ${
        context.spell("plan_id", outcome.id)
      }.`;
    return { text, viewData: { kind: "preview", planId: outcome.id } };
  }
  const { plan, id, unticked, refusal } = outcome;
  const preview = describePreview(plan, id, context);
  const ticks = unticked > 0 &&
    `The user has unticked ${count(unticked, "item")} in the plan view, which will stay.`;
  const text = paragraphs(
    refusal && `Nothing was changed: ${refusal}.`,
    lines(preview.text, ticks),
  );
  return { ...preview, text, isSecret };
}

function describePreview(plan: Plan, id: string, context: Context): Reply {
  const { title, actions, base, diff } = plan;
  const print = printerOf(context, base);
  const left = describeLeft("Left in place", plan.leftInPlace, print);
  if (actions.length === 0) {
    const heading = `${title}: nothing to move or change (0 files).`;
    return {
      text: paragraphs(heading, plan.note, warnings(plan), left),
      viewData: { kind: "nothing" },
    };
  }
  const [verb] = chooseVerbs(actions[0]!);
  const text = paragraphs(
    lines(
      "Preview: nothing has been changed yet.",
      `${title} would ${verb} ${total(actions)}, in ${printable(absolute(base))}`,
      plan.note,
    ),
    warnings(plan),
    diff ? clipped(diff) : describeActions(actions, print),
    left,
    trashNote(actions),
    howToApply(plan, id, context),
  );
  const since = context.previews.get(id)?.time;
  return { text, viewData: { kind: "preview", planId: id, since } };
}

function howToApply({ randomId }: Plan, id: string, { isTerminal, spell }: Context): string {
  const confirm = spell("confirm", true);
  const planId = spell("plan_id", id);
  // The next command is another process, which would draw another id.
  if (isTerminal && randomId) return `To apply it, run the same command with ${confirm}`;
  const how = isTerminal
    ? `To apply it, run the same command with ${confirm} ${planId}`
    : "Show this to the user and ask whether to go ahead. " +
      `If they agree, call this tool again with ${confirm} and ${planId}.`;
  return lines(`plan_id: ${id}`, how);
}

/** What a preview has said is not said again. */
function describeResult(result: Result, context: Context): Reply {
  const { plan, operation, failures, sizes, late, wasPreviewed } = result;
  const { title, actions, base } = plan;
  const done = actions.map((action, index) => sizes ? { ...action, size: sizes[index]! } : action)
    .filter((_, index) => !failures.has(index));
  const failed = [...failures].map(([index, reason]) => ({
    path: pathOf(actions[index]!),
    reason,
  }));
  const undo = context.isTerminal
    ? "fileclerk undo FOLDER reverses it."
    : "The undo tool reverses it.";
  const print = printerOf(context, base);
  const left = plan.leftInPlace.filter(({ reason }) => !wasPreviewed || reason === UNTICKED);
  const notDone = [...failed, ...plan.ruledOut ?? [], ...late];
  const heading = done.length === 0
    ? `${title}: nothing was ${operation ? "completed" : "changed"}.`
    : `${chooseVerbs(done[0]!)[1]} ${total(done)}`;
  const text = paragraphs(
    done.length === 0 ? heading : `${heading}, in ${printable(absolute(base))}`,
    !wasPreviewed && lines(plan.note, warnings(plan)),
    wasPreviewed || (sizes && done.length > ACTIONS_SHOWN)
      ? madePaths(done, print)
      : describeActions(done, print),
    describeLeft("Not done", notDone, print),
    describeLeft("Left in place", left, print),
    trashNote(done),
    operation && `operation_id: ${operation}\n${undo}`,
  );
  const hasProblems = notDone.length > 0;
  const viewData: PlanViewData = { kind: "outcome", heading, operationId: operation, hasProblems };
  return { text, isError: done.length === 0 && actions.length > 0, viewData };
}

/** What stays, by reason, with the rarest reasons first. */
export function describeLeft(heading: string, left: LeftInPlace[], print: Printer): string {
  const byReason = [...Map.groupBy(left, ({ reason }) => reason)];
  byReason.sort(([, a], [, b]) => a.length - b.length);
  const line = ([reason, group]: [string, LeftInPlace[]]): string => {
    const names = sample(
      group,
      UNREMARKABLE.includes(reason) ? FEW : 25,
      ({ path }) => print(path),
      1000,
    );
    return `${names.join(", ")}: ${printable(reason)}`;
  };
  return section(`${heading} (${left.length})`, sample(byReason, 20, line, 5000));
}

/** What was made of other files is what the user asks for next, so it is named again. */
function madePaths(actions: Action[], print: Printer): string {
  const made = actions.filter(isMadeOfFiles);
  return sample(made, Infinity, (product) => {
    const path = print(product.to) + (product.isFolder ? "/" : "");
    // The heading has the size of a lone one.
    return made.length > 1 ? withDetail(path, product) : path;
  }, MADE_CHARS).join("\n");
}

function isMadeOfFiles(action: Action): action is Action & Product {
  return action.kind === "write" && action.reads.length > 0;
}

function chooseVerbs(action: Action): readonly [toDo: string, done: string] {
  return isMadeOfFiles(action) ? ["make", "Made"] : VERBS[action.kind];
}

function total(actions: Action[]): string {
  const folders = actions.filter(isAboutFolder).length;
  const files = actions.length - folders;
  const counts = [files && count(files, "file"), folders && count(folders, "folder")];
  const what = counts.filter(Boolean).join(" and ");
  const sizes = actions.flatMap((action) => "size" in action ? action.size ?? [] : []);
  if (sizes.length < actions.length) return what;
  return `${what} (${formatSize(sizes.reduce((sum, size) => sum + size, 0))})`;
}

function isAboutFolder(action: Action): boolean {
  return "isFolder" in action ? action.isFolder === true : action.kind === "folder";
}

function warnings(plan: Plan): string {
  return sample(plan.warnings, 10, (warning) => `Warning: ${warning}`, 4000).join("\n");
}

function trashNote(actions: Action[]): string {
  const roots = new Set(
    actions.flatMap((action) => action.kind === "trash" ? [action.from.root] : []),
  );
  if (roots.size === 0) return "";
  const commands = [...roots].map(emptyTrashCommand).join("\n");
  return `Nothing is deleted. Space is freed only when the user runs, in a terminal:\n${commands}`;
}

export function emptyTrashCommand(root: string): string {
  return `fileclerk empty-trash ${printable(shellWord(root))}`;
}

/** A new file's lines are the ones that the caller has just given. */
function clipped(diff: string): string {
  const [, head, added = ""] = /^([^]*?^--- \/dev\/null\n.*\n@@.*\n)([^]*)/m.exec(diff) ?? [];
  const given = added.match(/^\+.*/gm) ?? [];
  if (head && diff.match(/^--- /gm)!.length === 1 && given.length > FEW + 1) {
    const first = given.slice(0, FEW).map((line) => line.slice(0, LINE_CHARS).toWellFormed());
    return lines(head.trimEnd(), ...first, `[And ${given.length - FEW} more lines.]`);
  }
  if (diff.length <= DIFF_CHARS) return diff.trimEnd();
  const kept = diff.slice(0, DIFF_CHARS).toWellFormed();
  return `${kept}\n[The diff is truncated: ${diff.length - DIFF_CHARS} more characters.]`;
}
