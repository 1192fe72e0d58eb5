/** The plan that changes part of a text file, a Word document or a workbook, and keeps the rest. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import type { Plan } from "../changes/plan.ts";
import { tryLstat } from "../fs/stat.ts";
import type { JobContext } from "../jobs/context.ts";
import { isOle, isPdf, isZip } from "../parsing/signatures.ts";
import { absolute, type CheckedPath, nameOf, pathId } from "../sandbox/checked_path.ts";
import { headOf, isBinary } from "../text/binary.ts";
import { extensionOf } from "../text/categories.ts";
import { decode } from "../text/decode.ts";
import { applyEdits, type Edit } from "../text/edit.ts";
import { hasBinaryName } from "../text/file_names.ts";
import { explained } from "./common.ts";
import { Drives } from "./drives.ts";
import { finishPlan, type NewContent, readContent, startPlan } from "./new_content.ts";
import type { OfficeEdits } from "./office_edits.ts";

export interface EditRequest extends OfficeEdits {
  path: CheckedPath;
  /** A new file for the result. */
  to?: CheckedPath;
}

/** Job. */
export function planEdit(request: EditRequest, job: JobContext): Promise<Plan> {
  const { path, to, ...edits } = request;
  return explained("edit", path, async () => {
    const drives = new Drives();
    const source = drives.storedSpelling(path);
    const isCopy = to !== undefined && pathId(drives.storedSpelling(to)) !== pathId(source);
    if (isCopy) requireNewName(source, to);
    const subject = new TextEncoder().encode(JSON.stringify([pathId(source), edits]));
    const verb = isCopy ? `Edit ${quote(nameOf(source))} into` : "Edit";
    const [plan, file] = startPlan(verb, isCopy ? to : source, subject, job);
    const before = readContent(source);
    const content = await editContent(nameOf(source), before, edits, job);
    return finishPlan(plan, file, isCopy ? undefined : before, content);
  });
}

/** A file's bytes after some edits, and their differences. It writes nothing. */
export async function editContent(
  name: string,
  bytes: Uint8Array,
  request: OfficeEdits,
  job: JobContext,
): Promise<NewContent> {
  const head = headOf(bytes);
  if (isZip(head, "") || isOle(head, "")) {
    const { editOfficeFile } = await import("./office_edits.ts");
    const content = await editOfficeFile(name, bytes, request, job);
    if (content) return content;
  }
  if (isBinary(head) || isPdf(bytes, "")) {
    const hasNewerForm = /^(doc|xlsb?|od[ts]|pages|numbers)$/.test(extensionOf(name));
    throw new UserError(
      "it is not a plain text file, a .docx, an .xlsx or an .xlsm, and only those can be edited" +
        (hasNewerForm ? ". Save it as one from its own program first" : ""),
    );
  }
  return editText(bytes, requireTextEdits(request));
}

function requireTextEdits({ edits, isTracked, sheetEdits }: OfficeEdits): Edit[] {
  if (sheetEdits || !edits) {
    throw new UserError(
      "it is text, with no cells or sheets. Give edits, with old_text and new_text",
    );
  }
  if (isTracked) throw new UserError("track_changes is for a Word document, and it is plain text");
  return edits;
}

function editText(before: Uint8Array, edits: Edit[]): NewContent {
  const bytes = applyEdits(before, edits);
  return { bytes, changes: { before: decode(before), after: decode(bytes) } };
}

function requireNewName(source: CheckedPath, to: CheckedPath): void {
  const name = nameOf(to);
  if (tryLstat(absolute(to))) {
    throw new UserError(`${quote(name)} already exists. Give to a new name`);
  }
  const ending = extensionOf(nameOf(source));
  const isFormatBound = hasBinaryName(name) || hasBinaryName(nameOf(source)) ||
    /^(dot|xlt)[xm]$/.test(ending);
  if (!isFormatBound || extensionOf(name) === ending) return;
  throw new UserError(`an edit does not convert it, so ${quote(name)} must end in .${ending}`);
}
