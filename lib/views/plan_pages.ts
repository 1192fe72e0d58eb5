/** A plan as its view draws it, before it is applied and after. */
import { count, printable } from "../base/words.ts";
import {
  type Action,
  destinationOf,
  inputsOf,
  type LeftInPlace,
  pathOf,
  type Plan,
  type Product,
} from "../changes/plan.ts";
import type { Change, Report } from "../changes/report.ts";
import { isInTrash } from "../changes/state.ts";
import { readTicks, UNTICKED } from "../changes/ticks.ts";
import {
  absolute,
  type CheckedPath,
  display,
  nameOf,
  parentOf,
  pathId,
} from "../sandbox/checked_path.ts";
import { extensionOf } from "../text/categories.ts";
import { hasPictureName } from "../text/file_names.ts";
import { formatTotal, type LeftRow, type Pictured, type PlanPage, type PlanRow } from "./data.ts";

const WARNINGS_SHOWN = 10;
const PARTS_SHOWN = 50;
const DIFF_CHARS = 200_000;
const DIFFERENCES_SHOWN = 2000;
const PAGED = ["pdf", "jpg", "jpeg", "png"];
const EMPTIED = "the trash was emptied, so it cannot be undone";

/** By what is done to a file: the word for that, and for what an undo then does. */
const WORDS = {
  move: { done: "moved", undone: "put back" },
  rename: { done: "renamed", undone: "renamed back" },
  trash: { done: "trashed", undone: "put back" },
  copy: { done: "copied", undone: "removed" },
  make: { done: "made", undone: "removed" },
  change: { done: "changed", undone: "changed back" },
};
type Verb = keyof typeof WORDS;

/** `problems` are those of the actions that can no longer be done, by their place in the plan. */
export function pendingPage(
  plan: Plan,
  problems: Map<number, string>,
  unticked: number[],
): PlanPage {
  const { title, base, actions, warnings, leftInPlace, note } = plan;
  const tickOf = readTicks(actions);
  const rows = actions.map((action, index): PlanRow => {
    const output = hasPages(action) ? index : undefined;
    return {
      ...actionRow(action, base),
      group: tickOf(action),
      problem: problems.get(index),
      output,
    };
  });
  return {
    ...emptyPage("pending", title),
    base: printable(absolute(base)),
    verb: chooseVerb(actions.map(findIntent)),
    warnings: abridge(warnings, WARNINGS_SHOWN),
    note,
    ...describeEdit(plan),
    unticked,
    rows,
    stays: leftInPlace.map((left) => leftRow(left, base)),
  };
}

export function reportPage(report: Report): PlanPage {
  const { id, title, state, base, changes, notDone } = report;
  const failed = notDone.filter(({ reason }) => reason !== UNTICKED);
  const isUndone = state === "undone";
  const inEffect = changes.filter((change) => !change.isUndone);
  const isFinal = inEffect.length > 0 && inEffect.every((change) => change.isFinal);
  const failedRows = failed.map(({ path, reason }): PlanRow => {
    return { ...pathRow(path, path, base), folder: "Not done", problem: reason };
  });
  return {
    ...emptyPage(isUndone ? "undone" : "applied", title),
    heading: headingOf(report, failed.length),
    base: printable(absolute(base)),
    warnings: state === "interrupted" ? ["It is still running, or was cut short."] : [],
    operationId: isUndone || isFinal ? undefined : id,
    rows: [...failedRows, ...changes.map((change) => changeRow(change, report))],
    stays: notDone.filter(({ reason }) => reason === UNTICKED).map((left) => leftRow(left, base)),
  };
}

export function emptyPage(state: PlanPage["state"], title: string): PlanPage {
  const words = { title, heading: title, base: "", verb: "" };
  return { state, ...words, warnings: [], unticked: [], rows: [], stays: [] };
}

/** Whether an action makes a PDF or a picture, whose pages can be shown beforehand. */
export function hasPages(action: Action): action is Action & Product {
  if (action.kind !== "write" || action.isFolder) return false;
  const ending = extensionOf(nameOf(action.to));
  const { bytes, recipe } = action.order;
  return bytes ? ending === "pdf" : recipe === "chart" || PAGED.includes(ending);
}

function describeEdit(
  { diff, differences, actions }: Plan,
): Pick<PlanPage, "diff" | "differences"> {
  if (differences?.length) {
    const rest = differences.length - DIFFERENCES_SHOWN;
    const more = rest > 0 ? [{ place: `… and ${rest} more` }] : [];
    return { differences: [...differences.slice(0, DIFFERENCES_SHOWN), ...more] };
  }
  if (!diff || actions.some(hasPages)) return {};
  const rest = diff.length - DIFF_CHARS;
  const kept = diff.slice(0, DIFF_CHARS).toWellFormed();
  return { diff: rest > 0 ? `${kept}\n… and ${count(rest, "more character")}` : diff };
}

function abridge(lines: string[], most: number): string[] {
  const rest = lines.length - most;
  return rest > 0 ? [...lines.slice(0, most), `… and ${rest} more`] : lines;
}

function headingOf({ title, state, changes }: Report, failed: number): string {
  if (state === "undone") return "Undone";
  const words = WORDS[chooseVerb(changes.map((change) => findDeed(change, title)))];
  const undone = changes.filter(({ isUndone }) => isUndone).length;
  if (state === "partly undone" || undone > 0) {
    return `${undone} of ${changes.length} ${words.undone}`;
  }
  if (failed > 0) return `${changes.length} of ${changes.length + failed} ${words.done}`;
  if (changes.length === 0) return "Done";
  const folders = changes.filter(({ isFolder }) => isFolder).length;
  const files = changes.length - folders;
  const what = [files > 0 && count(files, "file"), folders > 0 && count(folders, "folder")];
  const verb = words.done[0]!.toUpperCase() + words.done.slice(1);
  const size = formatTotal(changes);
  return `${verb} ${what.filter(Boolean).join(" and ")}${size && ` (${size})`}`;
}

/** Renames among moves are moves too. */
function chooseVerb<Own extends string>(verbs: Own[]): Own | "move" {
  return verbs.find((verb) => verb !== "rename") ?? verbs[0] ?? "move";
}

function findIntent(action: Action): Verb {
  if (action.kind === "move") return moveOrRename(action.from, action.to);
  if (action.kind === "write") return action.replaces ? "change" : "make";
  return action.kind === "folder" ? "make" : action.kind;
}

/** In the journal, only its title tells a copy from any other new file. */
function findDeed({ from, to, isEdit }: Change, title: string): Verb {
  if (isEdit) return "change";
  if (!from) return title.startsWith("Copy ") ? "copy" : "make";
  return isInTrash(to) ? "trash" : moveOrRename(from, to);
}

function moveOrRename(from: CheckedPath, to: CheckedPath): Verb {
  return pathId(parentOf(from)) === pathId(parentOf(to)) ? "rename" : "move";
}

function actionRow(action: Action, base: CheckedPath): PlanRow {
  const row = pathRow(pathOf(action), destinationOf(action), base);
  if (action.kind === "write") return { ...row, ...describeProduct(action, base) };
  if (!("from" in action)) return row;
  const { from, size, isFolder, fingerprint } = action;
  const items = isFolder ? Number(fingerprint.split(":")[1]) : undefined;
  const kept = action.kind === "trash" && describeKeeper(action.keeper, base);
  return {
    ...row,
    ...kept,
    size,
    isFolder,
    items,
    isClash: "isClash" in action,
    picture: pictureAt(from, size),
  };
}

function describeProduct(product: Product, base: CheckedPath): Partial<PlanRow> {
  const { reads, parts, detail, limit, size, isFolder, isClash = false } = product;
  if (reads.length === 0) return { size };
  const summary = [detail, limit && `at most ${limit}`].filter(Boolean).join(", ");
  const inputs = parts.slice(0, PARTS_SHOWN).map(({ file, inner, how = "" }) => {
    return [file && display(file, base), printable(inner)].filter(Boolean).join("/") + how;
  });
  const from = inputsOf(product, (path) => display(path, base));
  const rest = parts.length > PARTS_SHOWN ? `… and ${parts.length - PARTS_SHOWN} more` : "";
  const listed = inputs.length === 1 && inputs[0] === from ? [] : inputs;
  return {
    from,
    size,
    facts: [summary, ...listed, rest].filter(Boolean),
    isFolder,
    isClash,
    picture: pictureAt(reads[0]!.from, reads[0]!.size),
  };
}

function describeKeeper(keeper: CheckedPath | undefined, base: CheckedPath): Partial<PlanRow> {
  if (!keeper) return {};
  return { folder: `Copies of ${display(keeper, base)}`, keptPicture: pictureAt(keeper) };
}

function changeRow(change: Change, { title, base }: Report): PlanRow {
  const { from, to, size, isFolder, items, isUndone, isFinal, obstacle, keeper } = change;
  const { done, undone } = WORDS[findDeed(change, title)];
  const now = isUndone ? from : to;
  const problem = isFinal ? EMPTIED : obstacle && `not ${undone}: ${obstacle}`;
  return {
    ...pathRow(from ?? to, isInTrash(to) ? undefined : to, base),
    ...describeKeeper(keeper, base),
    size,
    isFolder,
    items,
    picture: now && !isInTrash(now) ? pictureAt(now, size) : undefined,
    outcome: isUndone ? undone : done,
    problem: isUndone ? undefined : problem,
  };
}

/** Without `to`, it goes to the trash. */
function pathRow(from: CheckedPath, to: CheckedPath | undefined, base: CheckedPath): PlanRow {
  return {
    group: 0,
    from: display(from, base),
    folder: to ? folderLabel(parentOf(to), base) : "Trash",
    name: printable(nameOf(to ?? from)),
    isClash: false,
  };
}

function leftRow({ path, reason }: LeftInPlace, base: CheckedPath): LeftRow {
  return { path: display(path, base), reason };
}

function folderLabel(folder: CheckedPath, base: CheckedPath): string {
  return `${pathId(folder) === pathId(base) ? printable(nameOf(base)) : display(folder, base)}/`;
}

function pictureAt(path: CheckedPath, size?: number): Pictured | undefined {
  return hasPictureName(nameOf(path)) ? { picture: absolute(path), size } : undefined;
}
