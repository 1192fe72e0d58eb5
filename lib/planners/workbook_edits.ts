/** An edit of a workbook's cells and rows, read back before it is shown. */
import { UserError } from "../base/errors.ts";
import { quote } from "../base/words.ts";
import { Input } from "../formats/input.ts";
import { openZip } from "../formats/support/zip.ts";
import type { JobContext } from "../jobs/context.ts";
import { sheetNamed } from "../read/present.ts";
import { readLabel } from "../tables/finding/labels.ts";
import { SheetEditor, type SheetEdits } from "../writers/excel/edit.ts";
import { nameCell, printDifferences } from "../writers/excel/report.ts";
import type { Sheet } from "../writers/excel/sheet.ts";
import { isSameValue } from "../writers/excel/value.ts";
import { WORKBOOK, Workbook } from "../writers/excel/workbook.ts";
import { Package } from "../writers/office/package.ts";
import { checkResult, type NewContent } from "./new_content.ts";

export async function editWorkbook(
  file: Package,
  original: Uint8Array,
  edits: SheetEdits,
  job: JobContext,
): Promise<NewContent & { warnings: string[] }> {
  if (file.text(WORKBOOK) === "") {
    throw new UserError("it is a binary workbook. Save it as an .xlsx from Excel first");
  }
  const book = new Workbook(file);
  const editor = new SheetEditor(book, chooseSheet(book, edits.sheet), namesTotal);
  const { differences, omitted, notes, warnings } = await editor.apply(edits, job);
  const bytes = file.isChanged ? file.toBytes() : original;
  await checkResult(() => requireSameCells(book, bytes));
  const changes = printDifferences(differences, omitted);
  return { bytes, changes, differences, warnings, note: notes.join(" ") || undefined };
}

function namesTotal(text: string): boolean {
  const label = readLabel(text);
  return label === "total" || label === "subtotal";
}

function chooseSheet({ sheets }: Workbook, wanted: string | undefined): Sheet {
  const names = sheets.map(({ name }) => name);
  if (wanted?.trim()) return sheets[names.indexOf(sheetNamed(names, wanted))]!;
  if (sheets.length === 1) return sheets[0]!;
  throw new UserError(`it has several sheets, so give sheet: ${names.map(quote).join(", ")}`);
}

async function requireSameCells(book: Workbook, bytes: Uint8Array): Promise<void> {
  const saved = new Workbook(new Package(await openZip(await Input.from("", bytes))));
  for (const [index, sheet] of book.sheets.entries()) {
    const copy = saved.sheets[index]!;
    copy.readFormulas(copy.rows.filter((row) => row && sheet.rows[row.index]?.isChanged));
    for (const cell of sheet.changed) {
      const found = copy.cell(cell.row, cell.column);
      const hasFormula = cell.sharedId !== undefined || found?.formula?.text === cell.formula?.text;
      if (hasFormula && isSameValue(found?.read(saved), cell.read(book))) continue;
      throw new Error(`${nameCell(sheet, cell.row, cell.column)} does not read back`);
    }
  }
}
