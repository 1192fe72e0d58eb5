/** A query's result, or a CSV file, as a table to print. */
import { Decimal } from "decimal.js";
import {
  type Alignment,
  type NewDocument,
  paragraph,
  type Table,
} from "../../writers/documents/blocks.ts";
import { figureText } from "../../writers/sheets/figure.ts";
import { isFilled, type Sheet, type SheetCell } from "../../writers/sheets/sheet.ts";
import type { Draft, Found } from "../support/draft.ts";
import { readTables, toSource } from "../support/sheets.ts";

/** The numbers of a column get the same decimals, up to those of money. */
const MOST_PADDED = 2;

export async function layOutTable(
  found: Found[],
  { request, job }: Draft,
): Promise<Omit<NewDocument, "title"> & { notes: string[] }> {
  const source = toSource(found, request);
  const { sheets, notes } = await readTables({ make: "xlsx", tables: [source] }, job);
  const blocks = sheets.flatMap((sheet) => layOutSheet(sheet, request.hasDecimalComma ? "," : "."));
  return { blocks, notes, mayTurn: true };
}

/** What stands above the header, such as a title, is printed as lines. */
function layOutSheet({ rows, header }: Sheet, mark: string): NewDocument["blocks"] {
  const above = rows.slice(0, header ?? 0).filter((row) => row.some(isFilled));
  const own = rows.slice(header ?? 0);
  const width = own.reduce((most, row) => Math.max(most, row.length), 1);
  const columns = Array.from({ length: width }, (_, column) => {
    return describeColumn(own.map((row) => row[column] ?? null));
  });
  const table: Table = {
    kind: "table",
    hasHeader: header !== undefined,
    alignments: columns.map(({ alignment }) => alignment),
    rows: own.map((row) =>
      columns.map(({ places }, column) => [paragraph(printCell(row[column] ?? null, places, mark))])
    ),
  };
  const lines = above.map((row) => row.filter(isFilled).map((cell) => printCell(cell, 0, mark)));
  return [...lines.map((cells) => paragraph(cells.join("  "))), table];
}

function describeColumn(cells: SheetCell[]): { alignment: Alignment; places: number } {
  const numbers = cells.flatMap((cell) => {
    return cell === null || typeof cell === "string"
      ? []
      : typeof cell === "number"
      ? cell
      : cell.value;
  });
  const places = numbers.reduce((most, one) => Math.max(most, new Decimal(one).dp() || 0), 0);
  const isNumeric = numbers.length > 0 && numbers.length * 2 >= cells.filter(isFilled).length;
  return { alignment: isNumeric ? "right" : "left", places: places > 0 ? MOST_PADDED : 0 };
}

function printCell(cell: SheetCell, places: number, mark: string): string {
  if (cell === null || typeof cell === "string") return cell ?? "";
  if (typeof cell !== "number" && cell.unit) return figureText(cell, mark);
  const value = new Decimal(typeof cell === "number" ? cell : cell.value);
  const least = typeof cell === "number" ? places : cell.places;
  return value.toFixed(Math.max(least, value.dp() || 0)).replace(".", mark);
}
