/** Plans, and what came of them, in words. */
import type { Context, Reply } from "../../lib/app/tool.ts";
import type { PlanViewData } from "../../lib/base/view_data.ts";
import { count, formatSize, printable } from "../../lib/base/words.ts";
import type { Applied } from "../../lib/changes/apply/apply.ts";
import { type Action, type LeftInPlace, pathOf, type Plan } from "../../lib/changes/plan.ts";
import { UNTICKED } from "../../lib/changes/ticks.ts";
import { absolute } from "../../lib/sandbox/checked_path.ts";
import { shellWord } from "../../lib/text/shell.ts";
import { ACTIONS_SHOWN, describeActions } from "./action_list.ts";
import { lines, paragraphs, sample, section } from "./layout.ts";
import { type Printer, printerOf } from "./printer.ts";

const DIFF_CHARS = 20_000;
const MADE_CHARS = 20_000;
const VERBS = {
  move: ["move", "Moved"],
  copy: ["copy", "Copied"],
  trash: ["trash", "Trashed"],
  write: ["write", "Wrote"],
  folder: ["create", "Created"],
  convert: ["make", "Made"],
} as const;

export function describePreview(plan: Plan, id: string, context: Context): Reply {
  const { title, actions, base, diff } = plan;
  const print = printerOf(context);
  const left = describeLeft("Left in place", plan.leftInPlace, print);
  if (actions.length === 0) {
    const heading = `${title}: nothing to move or change (0 files).`;
    return {
      text: paragraphs(heading, plan.note, warnings(plan), left),
      viewData: { kind: "nothing" },
    };
  }
  const [verb] = VERBS[actions[0]!.kind];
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
    lines(`plan_id: ${id}`, howToApply(id, context)),
  );
  return { text, viewData: { kind: "preview", planId: id } };
}

function howToApply(id: string, { isTerminal, spell }: Context): string {
  const confirm = spell("confirm", true);
  const planId = spell("plan_id", id);
  if (isTerminal) return `To apply it, run the same command with ${confirm} ${planId}`;
  return "Show this to the user and ask whether to go ahead. " +
    `If they agree, call this tool again with ${confirm} and ${planId}.`;
}

/**
 * `late` are files that a new plan would take and this one never saw. What a preview has said is
 * not said again.
 */
export function describeApplied(
  plan: Plan,
  { operation, failures, sizes }: Applied,
  { late, wasPreviewed }: { late: LeftInPlace[]; wasPreviewed: boolean },
  context: Context,
): Reply {
  const { title, actions, base } = plan;
  const done = actions.map((action, index) => withSize(action, sizes?.[index]))
    .filter((_, index) => !failures.has(index));
  const bytesMade = sizes?.reduce<number>(
    (sum, size = 0, index) => failures.has(index) ? sum : sum + size,
    0,
  );
  const failed = [...failures].map(([index, reason]) => ({
    path: pathOf(actions[index]!),
    reason,
  }));
  const undo = context.isTerminal
    ? "fileclerk undo FOLDER reverses it."
    : "The undo tool reverses it.";
  const print = printerOf(context);
  const left = plan.leftInPlace.filter(({ reason }) => !wasPreviewed || reason === UNTICKED);
  const notDone = [...failed, ...late];
  const heading = done.length === 0
    ? `${title}: nothing was ${operation ? "completed" : "changed"}.`
    : `${VERBS[done[0]!.kind][1]} ${total(done)}${sizes ? ` (${formatSize(bytesMade!)})` : ""}`;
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
  return { text, isError: done.length === 0, viewData };
}

/** What stays, by reason, with the rarest reasons first. */
export function describeLeft(heading: string, left: LeftInPlace[], print: Printer): string {
  const byReason = [...Map.groupBy(left, ({ reason }) => reason)];
  byReason.sort(([, a], [, b]) => a.length - b.length);
  const line = ([reason, group]: [string, LeftInPlace[]]): string => {
    const names = sample(group, 25, ({ path }) => print(path), 1000);
    return `${names.join(", ")}: ${printable(reason)}`;
  };
  return section(`${heading} (${left.length})`, sample(byReason, 20, line, 5000));
}

/** A conversion's size is known only once it is made. */
function withSize(action: Action, size?: number): Action {
  if (action.kind !== "convert" || size === undefined) return action;
  const { detail, recipe: { make } } = action;
  if (make === "files") return action;
  const own = make === "zip" ? `packed into ${formatSize(size)}` : formatSize(size);
  return { ...action, detail: [detail, own].filter(Boolean).join(", ") };
}

/** What a conversion made is what the user asks for next, so it is named again. */
function madePaths(actions: Action[], print: Printer): string {
  const made = actions.filter((action) => action.kind === "convert");
  return sample(made, Infinity, ({ to, isFolder, detail }) => {
    const path = print(to) + (isFolder ? "/" : "");
    // The heading has the size of a lone one.
    return made.length > 1 ? `${path} (${detail})` : path;
  }, MADE_CHARS).join("\n");
}

function total(actions: Action[]): string {
  const folders = actions.filter(isAboutFolder).length;
  const files = actions.length - folders;
  const counts = [files && count(files, "file"), folders && count(folders, "folder")];
  const what = counts.filter(Boolean).join(" and ");
  if (actions[0]!.kind === "folder" || actions[0]!.kind === "convert") return what;
  const size = actions.reduce((sum, action) => sum + sizeOf(action), 0);
  return `${what} (${formatSize(size)})`;
}

function isAboutFolder(action: Action): boolean {
  return "isFolder" in action ? action.isFolder === true : action.kind === "folder";
}

function sizeOf(action: Action): number {
  if (action.kind === "folder" || action.kind === "convert") return 0;
  return action.kind === "write" ? action.bytes.length : action.size;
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

function clipped(diff: string): string {
  if (diff.length <= DIFF_CHARS) return diff.trimEnd();
  const kept = diff.slice(0, DIFF_CHARS).toWellFormed();
  return `${kept}\n[The diff is truncated: ${diff.length - DIFF_CHARS} more characters.]`;
}
