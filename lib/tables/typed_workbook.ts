import { Buffer } from "node:buffer";
import { quote } from "../base/words.ts";
import { withLineFeeds } from "../text/lines.ts";
import { writeXlsx } from "../writers/sheets/xlsx.ts";
import { layOutTyped } from "./as_sheet.ts";
import { csvGrid } from "./csv.ts";
import { listAssumptions } from "./remarks.ts";
import { typedRows } from "./typed_rows.ts";

const CHUNK_CHARS = 256 * 1024;

/** A workbook of CSV text. */
export async function makeWorkbook(
  name: string,
  text: string,
): Promise<{ bytes: Uint8Array; notes: string[] }> {
  const table = await typedRows(
    await csvGrid(readChunks(withLineFeeds(text.replace(/^\ufeff/, "")))),
  );
  const sheet = table ? layOutTyped(table) : { rows: [] };
  const blocks: Uint8Array[] = [];
  await writeXlsx([{ name, ...sheet }], (block) => blocks.push(block));
  const doubts = listAssumptions(table ? [table] : []).map(({ column, text, value }) =>
    `${quote(column)} is ambiguous: ${quote(text)} was read as ${value}. ` +
    "Dates such as 2025-01-31, and numbers such as 1234.50, have only one reading"
  );
  return { bytes: Buffer.concat(blocks), notes: doubts };
}

async function* readChunks(text: string): AsyncGenerator<{ text: string }> {
  for (let at = 0; at < text.length; at += CHUNK_CHARS) {
    yield { text: text.slice(at, at + CHUNK_CHARS) };
  }
}
