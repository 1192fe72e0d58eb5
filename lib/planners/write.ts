/** Plans that give a text file its content: all of it, or by edits. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { UserError } from "../base/errors.ts";
import { formatSize, quote } from "../base/words.ts";
import { hashOfBytes } from "../changes/disk/hash.ts";
import type { Plan } from "../changes/plan.ts";
import { isReadOnly, tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { isPdf } from "../parsing/signatures.ts";
import {
  absolute,
  type CheckedPath,
  display,
  nameOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { headOf, isBinary } from "../text/binary.ts";
import { decode } from "../text/decode.ts";
import { applyEdits, type Edit } from "../text/edit.ts";
import { encode } from "../text/encode.ts";
import { hasBinaryName, splitName } from "../text/file_names.ts";
import { withLineFeeds } from "../text/lines.ts";
import { explained } from "./common.ts";
import { Drives } from "./drives.ts";
import { PlanBuilder } from "./plan_builder.ts";

const MAX_EDIT_BYTES = 50_000_000;
const DIFF_MS = 2000;

/** Job: the plan that writes a whole file, in UTF-8, or a workbook from CSV text. */
export function planWrite(
  { path, content, overwrite }: { path: CheckedPath; content: string; overwrite: boolean },
  job: JobContext,
): Promise<Plan> {
  return explained("write", path, async () => {
    const text = encode(content, "utf-8");
    const [plan, file] = startPlan("Write", path, text, job);
    const [stem, ending] = splitName(nameOf(file));
    const isWorkbook = ending.toLowerCase() === ".xlsx";
    if (!isWorkbook && hasBinaryName(nameOf(file))) {
      throw new UserError(
        `${ending} is a binary format, and text saved under that name would not open. Write a ` +
          ".txt, .md, .html, .csv or .xlsx file instead; convert_files makes PDFs, pictures and " +
          "ZIPs out of other files",
      );
    }
    const info = tryLstat(absolute(file));
    if (info && !info.isFile) throw new UserError("it is a folder or a device, not a file");
    if (info && !overwrite) throw new UserError("it already exists", "overwrite or edit");
    if (!isWorkbook) return finishPlan(plan, file, info && contentOf(file), text);
    const { makeWorkbook } = await import("../tables/typed_workbook.ts");
    const { bytes, notes } = await makeWorkbook(stem, content);
    for (const note of notes) plan.warn(`${note}.`);
    return finishPlan(plan, file, info && contentOf(file), bytes, text);
  });
}

/** Job: the plan that edits a text file and leaves every other byte as it is. */
export function planEdit(
  { path, edits }: { path: CheckedPath; edits: Edit[] },
  job: JobContext,
): Promise<Plan> {
  return explained("edit", path, () => {
    const request = new TextEncoder().encode(JSON.stringify(edits));
    const [plan, file] = startPlan("Edit", path, request, job);
    const before = contentOf(file);
    if (isBinary(headOf(before)) || isPdf(before, "")) {
      throw new UserError("it is not a plain text file, and only those can be edited");
    }
    return finishPlan(plan, file, before, applyEdits(before, edits));
  });
}

function contentOf(path: CheckedPath): Uint8Array {
  if (Deno.lstatSync(absolute(path)).size <= MAX_EDIT_BYTES) {
    return Deno.readFileSync(absolute(path));
  }
  throw new UserError(
    `it is over ${formatSize(MAX_EDIT_BYTES)}, the limit for changing a file's text`,
  );
}

/** Gives the plan, and the file's path as it is stored. */
function startPlan(
  verb: string,
  typed: CheckedPath,
  request: Uint8Array,
  job: JobContext,
): [PlanBuilder, CheckedPath] {
  const path = new Drives().storedSpelling(typed);
  const title = `${verb} ${quote(nameOf(path))}`;
  const subject = `${pathId(path)}\0${hashOfBytes(request)}`;
  const plan = new PlanBuilder({ title, subject, base: rootPath(path.root) }, job.scope);
  plan.requireChangeable(path);
  return [plan, path];
}

/** `shown` is the text that stands for `after` in the diff. */
function finishPlan(
  plan: PlanBuilder,
  path: CheckedPath,
  before: Uint8Array | undefined,
  after: Uint8Array,
  shown = after,
): Plan {
  const replaces = before && hashOfBytes(before);
  if (replaces === hashOfBytes(after)) {
    plan.leave(path, "it already has that content");
    return plan.build();
  }
  const info = tryLstat(absolute(path));
  if (info && isReadOnly(info)) {
    plan.warn("The file is marked read-only, and will stay so.");
  }
  if ((info?.nlink ?? 1) > 1) {
    plan.warn(
      "The file has other names (hard links). They keep the old content, the creation date and " +
        "any extended attributes, and this name becomes a file of its own.",
    );
  }
  const order = { recipe: "given", bytes: after };
  plan.write(path, { order, reads: [], parts: [], size: after.length, replaces });
  return plan.build({ diff: diffOf(display(path, plan.base), before, shown) });
}

function diffOf(name: string, before: Uint8Array | undefined, after: Uint8Array): string {
  const wasBinary = before !== undefined && isBinary(headOf(before));
  const oldText = before && !wasBinary ? withLineFeeds(decode(before)) : "";
  const newText = withLineFeeds(decode(after));
  const oldName = before ? name : "/dev/null";
  const options = { context: 3, timeout: DIFF_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(oldName, name, oldText, newText, undefined, undefined, options);
  const diff = patch ?? "Too many lines differ to show them.";
  if (!wasBinary) return diff;
  return `All ${formatSize(before.length)} of its binary content are replaced.\n${diff}`;
}
