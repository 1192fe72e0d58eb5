/** Reads a new workbook or CSV file back, with the readers that a query uses. */
import { UserError } from "../../base/errors.ts";
import { count } from "../../base/words.ts";
import { decodeText } from "../../content/text.ts";
import { Input } from "../../formats/input.ts";
import { OpenFile } from "../../fs/open_file.ts";
import type { Interruptible } from "../../fs/source.ts";
import { csvGrid } from "../../tables/csv.ts";
import { isFilled } from "../../writers/sheets/sheet.ts";

const ROWS_AT_ONCE = 5000;

/** `written` has the number of rows in each sheet, without the empty ones. */
export async function verifyXlsx(
  path: string,
  written: number[],
  work: Interruptible,
): Promise<void> {
  const { openZip } = await import("../../formats/support/zip.ts");
  const { xmlSheets } = await import("../../formats/sheets/xlsx.ts");
  const found: number[] = [];
  using file = new OpenFile(path, "");
  // It may have more cells than a stranger's workbook is allowed.
  for (const part of xmlSheets(await openZip(Input.of(file)), () => {})) {
    if (part.kind !== "table") continue;
    let rows = 0;
    for (const { index, cells } of part.rows) {
      if (cells.some((cell) => isFilled(cell?.value))) rows++;
      if (index % ROWS_AT_ONCE === 0) await work.checkpoint();
    }
    found.push(rows);
  }
  if (found.length !== written.length) {
    throw new UserError(`it has ${count(found.length, "sheet")} instead of ${written.length}`);
  }
  for (const [index, rows] of found.entries()) {
    requireRows(found.length > 1 ? `its sheet ${index + 1}` : "it", rows, written[index]!);
  }
}

export async function verifyCsv(
  path: string,
  separator: string,
  written: number,
  work: Interruptible,
): Promise<void> {
  let rows = 0;
  using file = new OpenFile(path, "");
  const { batches } = await csvGrid(decodeText(Input.of(file)), separator);
  for await (const batch of batches) {
    rows += batch.filter(({ cells }) => cells.some((cell) => isFilled(String(cell)))).length;
    await work.checkpoint();
  }
  requireRows("it", rows, written);
}

function requireRows(subject: string, found: number, written: number): void {
  if (found === written) return;
  throw new UserError(`${subject} has ${count(found, "row")} instead of ${written}`);
}
