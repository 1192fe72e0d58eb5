/** Edits of a Word document or a workbook, read back before they are shown. */
import { UserError } from "../base/errors.ts";
import { Input } from "../formats/input.ts";
import { detectFormat } from "../formats/registry.ts";
import { openZip } from "../formats/support/zip.ts";
import type { JobContext } from "../jobs/context.ts";
import type { Edit } from "../text/edit.ts";
import type { SheetEdits } from "../writers/excel/edit.ts";
import { Package } from "../writers/office/package.ts";
import { checkResult, type NewContent, readDocumentText } from "./new_content.ts";

export interface OfficeEdits {
  edits?: Edit[];
  isTracked?: boolean;
  sheetEdits?: SheetEdits;
}

/** Nothing if the file is of another kind. */
export async function editOfficeFile(
  name: string,
  before: Uint8Array,
  request: OfficeEdits,
  job: JobContext,
): Promise<NewContent | undefined> {
  const input = await Input.from(name, before);
  const format = (await detectFormat(input))?.name;
  if (format === "locked") {
    throw new UserError(
      "it is password-protected, and could not be locked again. Edit a copy without the password: " +
        "convert_files makes one, given an empty new_password and the same ending",
    );
  }
  if (format !== "docx" && format !== "xlsx") return undefined;
  const file = new Package(await input.once(openZip));
  const content = await (format === "docx" ? editDocument : editSheet)(file, input, request, job);
  if (file.names(/^_xmlsignatures\//).length > 0) {
    content.warnings.push("It is digitally signed, and the edit voids the signature.");
  }
  return content;
}

async function editSheet(
  file: Package,
  input: Input,
  { edits, isTracked, sheetEdits }: OfficeEdits,
  job: JobContext,
): Promise<NewContent & { warnings: string[] }> {
  if (edits || !sheetEdits) {
    throw new UserError(
      'it is a workbook, which is edited by cell. Give cells, such as [{cell: "B6", value: 34.9}], ' +
        "or append_rows, insert_rows or delete_rows",
    );
  }
  if (isTracked) throw new UserError("track_changes is for a Word document, and it is a workbook");
  const { editWorkbook } = await import("./workbook_edits.ts");
  return await editWorkbook(file, await input.bytes(), sheetEdits, job);
}

async function editDocument(
  file: Package,
  input: Input,
  { edits, isTracked = false, sheetEdits }: OfficeEdits,
  job: JobContext,
): Promise<NewContent & { warnings: string[] }> {
  if (sheetEdits || !edits) {
    throw new UserError(
      "it is a Word document, with no sheets. Give edits, with old_text and new_text",
    );
  }
  const { editWord } = await import("../writers/word/edit.ts");
  const original = await input.bytes();
  const before = await readDocumentText(input.name, original, job);
  const warnings = await editWord(file, edits, { isTracked, shown: before }, job);
  const bytes = file.isChanged ? file.toBytes() : original;
  const after = await checkResult(() => readDocumentText(input.name, bytes, job));
  const note = isTracked
    ? "The edits are tracked changes, to accept or reject in Word."
    : undefined;
  return { bytes, changes: { before, after }, warnings, note };
}
