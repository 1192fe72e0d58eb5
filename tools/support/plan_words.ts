/** Plans, and what came of them, in words. */
import type { Context, Reply } from "../../lib/app/tool.ts";
import { count, formatSize, printable } from "../../lib/base/words.ts";
import type { Applied } from "../../lib/changes/apply.ts";
import {
  type Action,
  destinationOf,
  pathOf,
  type Plan,
  type Stay,
} from "../../lib/changes/plan.ts";
import {
  absolute,
  type CheckedPath,
  display,
  parentOf,
  pathId,
} from "../../lib/sandbox/checked_path.ts";
import { shellWord } from "../../lib/text/shell.ts";
import { lines, paragraphs, sample, section } from "./layout.ts";

const ACTIONS_SHOWN = 100;
const DIFF_CHARS = 20_000;
const VERBS = {
  move: ["move", "Moved"],
  copy: ["copy", "Copied"],
  trash: ["trash", "Trashed"],
  write: ["write", "Wrote"],
  folder: ["create", "Created"],
} as const;

export function describePreview(plan: Plan, id: string, { isTerminal, spell }: Context): string {
  const { title, actions, base, diff } = plan;
  if (actions.length === 0) {
    return paragraphs(
      `${title}: nothing to move or change (0 files).`,
      warnings(plan),
      describeStays("Left in place", plan.stays, base),
    );
  }
  const apply = `${spell("confirm", true)}${isTerminal ? " " : " and "}${spell("plan_id", id)}`;
  return paragraphs(
    lines(
      "Preview: nothing has been changed yet.",
      `${title} would ${VERBS[actions[0]!.kind][0]} ${total(actions)}, in ${
        printable(absolute(base))
      }`,
    ),
    warnings(plan),
    diff ? clipped(diff) : describeActions(actions, base),
    describeStays("Left in place", plan.stays, base),
    trashNote(actions),
    lines(
      `plan_id: ${id}`,
      isTerminal
        ? `To apply it, run the same command with ${apply}`
        : `Show this to the user and ask whether to go ahead. If they agree, call this tool again with ${apply}.`,
    ),
  );
}

/** `late` are files that a new plan would take and this one never saw. */
export function describeApplied(
  plan: Plan,
  { operation, failures }: Applied,
  late: Stay[],
  context: Context,
): Reply {
  const { title, actions, base } = plan;
  const done = actions.filter((_, index) => !failures.has(index));
  const failed = [...failures].map(([index, reason]) => ({
    path: pathOf(actions[index]!),
    reason,
  }));
  const undo = context.isTerminal
    ? "fileclerk undo FOLDER reverses it."
    : "The undo tool reverses it.";
  const text = paragraphs(
    done.length === 0
      ? `${title}: nothing was ${operation ? "completed" : "changed"}.`
      : `${VERBS[done[0]!.kind][1]} ${total(done)}, in ${printable(absolute(base))}`,
    describeActions(done, base),
    describeStays("Not done", [...failed, ...late], base),
    describeStays("Left in place", plan.stays, base),
    trashNote(done),
    operation && `operation_id: ${operation}\n${undo}`,
  );
  return { text, isError: done.length === 0 };
}

/** What stays, by reason. */
export function describeStays(heading: string, stays: Stay[], base: CheckedPath): string {
  const reasons = [...Map.groupBy(stays, ({ reason }) => reason)].sort(([, a], [, b]) =>
    a.length - b.length
  );
  return section(
    `${heading} (${stays.length})`,
    sample(reasons, 20, ([reason, group]) => {
      return `${sample(group, 25, ({ path }) => display(path, base), 1000).join(", ")}: ${
        printable(reason)
      }`;
    }, 5000),
  );
}

function describeActions(actions: Action[], base: CheckedPath): string {
  const listed = sample(actions, ACTIONS_SHOWN, (action) => actionLine(action, base), 14_000);
  if (listed.length === actions.length && actions.length <= ACTIONS_SHOWN) return listed.join("\n");
  const folders = Map.groupBy(
    actions.flatMap((action) => destinationOf(action) ?? []).map(parentOf),
    pathId,
  );
  const totals = sample(
    [...folders.values()],
    40,
    (same) => `${display(same[0]!, base)}/: ${count(same.length, "item")}`,
    3000,
  );
  const clashes = actions.filter((action) => "isClash" in action).length;
  return paragraphs(
    section("By destination", totals),
    clashes > 0 && `${count(clashes, "name is", "names are")} taken, and will be numbered.`,
    lines("A sample:", ...listed),
  );
}

function actionLine(action: Action, base: CheckedPath): string {
  const name = display(pathOf(action), base);
  if (action.kind === "folder") return `${name}/`;
  if (action.kind === "write") return name;
  const slash = action.isFolder ? "/" : "";
  if (action.kind === "trash") return `${name}${slash} -> trash (${formatSize(action.size)})`;
  return `${name}${slash} -> ${display(action.to, base)}${slash}${
    action.isClash ? " [numbered: the name is taken]" : ""
  }`;
}

function total(actions: Action[]): string {
  const folders =
    actions.filter((action) => action.kind === "folder" || ("from" in action && action.isFolder))
      .length;
  const files = actions.length - folders;
  const size = actions.reduce(
    (sum, action) =>
      sum + ("size" in action ? action.size : "bytes" in action ? action.bytes.length : 0),
    0,
  );
  const what = [files && count(files, "file"), folders && count(folders, "folder")].filter(Boolean)
    .join(" and ");
  return actions[0]!.kind === "folder" ? what : `${what} (${formatSize(size)})`;
}

function warnings(plan: Plan): string {
  return sample(plan.warnings, 10, (warning) => `Warning: ${warning}`, 4000).join("\n");
}

function trashNote(actions: Action[]): string {
  const roots = new Set(
    actions.flatMap((action) => action.kind === "trash" ? [action.from.root] : []),
  );
  if (roots.size === 0) return "";
  const commands = [...roots].map((root) => `fileclerk empty-trash ${printable(shellWord(root))}`)
    .join("\n");
  return `Nothing is deleted. Space is freed only when the user runs, in a terminal:\n${commands}`;
}

function clipped(diff: string): string {
  if (diff.length <= DIFF_CHARS) return diff.trimEnd();
  return `${diff.slice(0, DIFF_CHARS).toWellFormed()}\n[The diff is truncated: ${
    diff.length - DIFF_CHARS
  } more characters.]`;
}
