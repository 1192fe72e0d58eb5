/** A plan as its view draws it, before it is applied and after. */
import { count, formatSize, printable } from "../base/words.ts";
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
import { hasPictureName } from "../text/file_names.ts";
import type { LeftRow, PlanPage, PlanRow } from "./data.ts";

const WARNINGS_SHOWN = 10;
const PAST: Record<string, string> = { move: "moved", copy: "copied", trash: "trashed" };

/** `problems` are those of the actions that can no longer be done, by their place in the plan. */
export function pendingPage(
  { title, base, actions, warnings, leftInPlace }: Plan,
  problems: Map<number, string>,
  unticked: number[],
): PlanPage {
  const tickOf = readTicks(actions);
  const kind = actions[0]?.kind ?? "move";
  const rows = actions.map((action, index): PlanRow => {
    return { ...actionRow(action, base), group: tickOf(action), problem: problems.get(index) };
  });
  return {
    ...emptyPage("pending", title),
    base: printable(absolute(base)),
    verb: kind in PAST ? kind : "make",
    done: PAST[kind] ?? "made",
    warnings: warnings.slice(0, WARNINGS_SHOWN),
    unticked,
    rows,
    stays: leftInPlace.map((left) => leftRow(left, base)),
  };
}

export function reportPage(report: Report): PlanPage {
  const { id, title, state, base, changes, notDone } = report;
  const failed = notDone.filter(({ reason }) => reason !== UNTICKED);
  const done = pastOf(changes);
  const isUndone = state === "undone";
  const failedRows = failed.map(({ path, reason }): PlanRow => {
    return { ...pathRow(path, path, base), folder: "Not done", problem: reason };
  });
  return {
    ...emptyPage(isUndone ? "undone" : "applied", title),
    heading: headingOf(report, done, failed.length),
    base: printable(absolute(base)),
    done,
    warnings: state === "interrupted" ? ["It is still running, or was cut short."] : [],
    operationId: isUndone ? undefined : id,
    rows: [...failedRows, ...changes.map((change) => changeRow(change, base))],
    stays: notDone.filter(({ reason }) => reason === UNTICKED).map((left) => leftRow(left, base)),
  };
}

export function emptyPage(state: PlanPage["state"], title: string): PlanPage {
  const words = { title, heading: title, base: "", verb: "", done: "" };
  return { state, ...words, warnings: [], unticked: [], rows: [], stays: [] };
}

function headingOf({ state, changes }: Report, done: string, failed: number): string {
  const undone = changes.filter(({ isUndone }) => isUndone).length;
  if (state === "undone") return "Undone";
  if (state === "partly undone" || undone > 0) return `${undone} of ${changes.length} put back`;
  if (failed > 0) return `${changes.length} of ${changes.length + failed} ${done}`;
  const folders = changes.filter(({ isFolder }) => isFolder).length;
  const files = changes.length - folders;
  const what = [files > 0 && count(files, "file"), folders > 0 && count(folders, "folder")];
  const size = formatSize(changes.reduce((sum, change) => sum + change.size, 0));
  const verb = done[0]!.toUpperCase() + done.slice(1);
  return `${verb} ${what.filter(Boolean).join(" and ") || "nothing"} (${size})`;
}

function pastOf([first]: Change[]): string {
  if (!first) return "done";
  if (!first.from) return "made";
  return isInTrash(first.to) ? "trashed" : "moved";
}

function actionRow(action: Action, base: CheckedPath): PlanRow {
  const row = pathRow(pathOf(action), destinationOf(action), base);
  if (action.kind === "write" && action.reads.length > 0) {
    return { ...row, ...madeFrom(action, base) };
  }
  if (!("from" in action)) return row;
  const { from, size, isFolder, fingerprint } = action;
  const items = isFolder ? Number(fingerprint.split(":")[1]) : undefined;
  if (action.kind === "trash" && action.keeper) {
    row.folder = `Copies of ${display(action.keeper, base)}`;
    row.keptPicture = pictureAt(action.keeper);
  }
  return { ...row, size, isFolder, items, isClash: "isClash" in action, picture: pictureAt(from) };
}

function madeFrom(product: Product, base: CheckedPath): Partial<PlanRow> {
  const { reads, isFolder, isClash = false } = product;
  const size = reads.reduce((sum, read) => sum + read.size, 0);
  const from = inputsOf(product, (path) => display(path, base));
  return { from, size, isFolder, isClash, picture: pictureAt(reads[0]!.from) };
}

function changeRow(change: Change, base: CheckedPath): PlanRow {
  const { from, to, size, isFolder, items, isUndone, obstacle } = change;
  const now = isUndone ? from : to;
  return {
    ...pathRow(from ?? to, isInTrash(to) ? undefined : to, base),
    size,
    isFolder,
    items,
    picture: now && !isInTrash(now) ? pictureAt(now) : undefined,
    outcome: isUndone ? "undone" : "done",
    problem: isUndone ? undefined : obstacle,
  };
}

/** Without `to`, it goes to the trash. */
function pathRow(from: CheckedPath, to: CheckedPath | undefined, base: CheckedPath): PlanRow {
  return {
    group: 0,
    from: display(from, base),
    folder: to ? folderLabel(parentOf(to), base) : "Trash",
    name: printable(nameOf(to ?? from)),
    size: 0,
    isClash: false,
  };
}

function leftRow({ path, reason }: LeftInPlace, base: CheckedPath): LeftRow {
  return { path: display(path, base), reason };
}

function folderLabel(folder: CheckedPath, base: CheckedPath): string {
  return pathId(folder) === pathId(base) ? "./" : `${display(folder, base)}/`;
}

function pictureAt(path: CheckedPath): string | undefined {
  return hasPictureName(nameOf(path)) ? absolute(path) : undefined;
}
