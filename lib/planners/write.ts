/** Plans that give a text file its content: all of it, or by edits. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { UserError } from "../base/errors.ts";
import { formatSize, quote } from "../base/words.ts";
import { hashOfBytes } from "../changes/disk/seal.ts";
import { Guard } from "../changes/guard.ts";
import type { Plan } from "../changes/plan.ts";
import { containerOf, hasDocumentName } from "../formats/signatures.ts";
import { headOf, isBinary } from "../fs/chunks.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import {
  absolute,
  type CheckedPath,
  display,
  nameOf,
  pathId,
  rootPath,
} from "../sandbox/checked_path.ts";
import { decode } from "../text/decode.ts";
import { applyEdits, type Edit } from "../text/edit.ts";
import { encode } from "../text/encode.ts";
import { withLineFeeds } from "../text/lines.ts";
import { explained, requireChangeable } from "./common.ts";

export const MAX_EDIT_BYTES = 50_000_000;
const DIFF_MS = 2000;

/** Job: the plan that writes a whole file, in UTF-8. */
export function planWrite(
  { path, content, overwrite }: { path: CheckedPath; content: string; overwrite: boolean },
  job: JobContext,
): Promise<Plan> {
  return explained("write", path, () => {
    requireChangeable(path, new Guard(job.scope));
    const info = tryLstat(absolute(path));
    if (info && !info.isFile) throw new UserError("it is a folder or a device, not a file");
    if (info && !overwrite) {
      throw new UserError("it already exists", "overwrite or edit");
    }
    const bytes = encode(content, "utf-8");
    const plan = planOf("Write", path, hashOfBytes(bytes), info && contentOf(path), bytes);
    if (hasDocumentName(nameOf(path))) {
      plan.warnings.push(
        "This writes plain text, which programs will not open under that extension.",
      );
    }
    return plan;
  });
}

/** Job: the plan that edits a text file and leaves every other byte as it is. */
export function planEdit(
  { path, edits }: { path: CheckedPath; edits: Edit[] },
  job: JobContext,
): Promise<Plan> {
  return explained("edit", path, () => {
    requireChangeable(path, new Guard(job.scope));
    const before = contentOf(path);
    if (isBinary(headOf(before)) || containerOf("", before) === "pdf") {
      throw new UserError("it is not a plain text file, and only those can be edited");
    }
    const request = hashOfBytes(new TextEncoder().encode(JSON.stringify(edits)));
    return planOf("Edit", path, request, before, applyEdits(before, edits));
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

function planOf(
  verb: string,
  to: CheckedPath,
  request: string,
  before: Uint8Array | undefined,
  bytes: Uint8Array,
): Plan {
  const base = rootPath(to.root);
  const subject = `${pathId(to)}\0${request}`;
  const plan: Plan = {
    title: `${verb} ${quote(nameOf(to))}`,
    subject,
    base,
    actions: [],
    stays: [],
    warnings: [],
  };
  const replaces = before && hashOfBytes(before);
  if (replaces === hashOfBytes(bytes)) {
    return { ...plan, stays: [{ path: to, reason: "it already has that content" }] };
  }
  if (before && ((tryLstat(absolute(to))?.mode ?? 0o200) & 0o222) === 0) {
    plan.warnings.push("The file is marked read-only, and will stay so.");
  }
  const diff = diffOf(display(to, base), before, bytes);
  return { ...plan, diff, actions: [{ kind: "write", group: 0, to, bytes, replaces }] };
}

function diffOf(name: string, before: Uint8Array | undefined, after: Uint8Array): string {
  const isText = before && !isBinary(headOf(before));
  const [old, now] = [isText ? decode(before) : "", decode(after)].map(withLineFeeds);
  const options = { context: 3, timeout: DIFF_MS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(
    before ? name : "/dev/null",
    name,
    old!,
    now!,
    undefined,
    undefined,
    options,
  );
  const note = before && !isText
    ? `All ${formatSize(before.length)} of its binary content are replaced.\n`
    : "";
  return note + (patch ?? "Too many lines differ to show them.");
}
