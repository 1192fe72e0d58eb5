/** Keeps CSV text from replacing a workbook that holds more than CSV can. */
import { UserError } from "../base/errors.ts";
import { count } from "../base/words.ts";
import { Input } from "../formats/input.ts";
import { elements } from "../formats/support/xml.ts";
import { openZip } from "../formats/support/zip.ts";
import { DocumentProblem } from "../parsing/problem.ts";
import { isOle, isZip } from "../parsing/signatures.ts";

const PARTS = {
  "charts": /^xl\/charts\//i,
  "pivot tables": /^xl\/pivotTables\//i,
  "macros": /vbaProject\.bin$/i,
};

/** Gives the name of the one sheet. A file that is no workbook, or is damaged, has none. */
export async function requirePlainSheet(bytes: Uint8Array): Promise<string | undefined> {
  const input = await Input.from("", bytes);
  if (isOle(input.head, "")) {
    throw new UserError(
      "it is locked, or in Excel's old format, so its formulas and sheets cannot be checked, and " +
        "they would be lost. Write to another name",
    );
  }
  const zip = isZip(input.head, "") && await openZip(input).catch((error) => {
    if (!(error instanceof DocumentProblem)) throw error;
  });
  if (!zip) return undefined;
  zip.checkExpansion();
  const workbook = zip.text("xl/workbook.xml");
  const sheets = elements(workbook, /<((?:\w+:)?sheet)\s/.exec(workbook)?.[1] ?? "sheet");
  const hasFormulas = zip.names(/^xl\/worksheets\/[^/]+$/i).some((name) =>
    /<(\w+:)?f[\s>]/.test(zip.text(name))
  );
  const held = [
    hasFormulas && "formulas",
    sheets.length > 1 && count(sheets.length, "sheet"),
    ...Object.entries(PARTS).map(([what, names]) => zip.names(names).length > 0 && what),
  ].filter(Boolean);
  if (held.length === 0) return sheets[0]?.name;
  throw new UserError(
    `it has ${
      held.join(" and ")
    }, which writing it anew would lose. Use edit_file, which changes ` +
      "cells and adds rows and keeps the rest, or write to another name",
  );
}
