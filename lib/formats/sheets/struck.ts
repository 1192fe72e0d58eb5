/** The cells of a sheet that are crossed out, wholly or in part. */
import { Parser } from "htmlparser2";
import { runParser } from "../../parsing/limits.ts";
import { joinRuns, type Run } from "../../text/struck.ts";
import type { Attributes } from "../support/xml.ts";
import type { Cell, Row } from "../table.ts";

/** What is to change in a cell. */
export type Strike = Pick<Cell, "isStruck"> & { value?: string };

/** Rows and columns count from 0. */
export type StrikeFinder = (row: number, column: number) => Strike | undefined;

/** A run whose `isStruck` is absent goes by its cell's style. */
export function strikeOf(runs: Run[], isCellStruck: boolean): Strike | undefined {
  const styled = runs.map(({ text, isStruck = isCellStruck }) => ({ text, isStruck }));
  const filled = styled.filter(({ text }) => text.trim() !== "");
  if (!filled.some(({ isStruck }) => isStruck)) return undefined;
  return filled.every(({ isStruck }) => isStruck)
    ? { isStruck: true }
    : { value: joinRuns(styled) };
}

export function* withStrikes(rows: Iterable<Row>, find: StrikeFinder): Generator<Row> {
  for (const row of rows) {
    const cells = row.cells.map((cell, column) => cell && { ...cell, ...find(row.index, column) });
    yield { ...row, cells };
  }
}

/** Whether an XLSX `strike` element turns it on. */
export function isOn({ val = "1" }: Attributes): boolean {
  return val !== "0" && val !== "false";
}

/** Some columns that are alike. */
interface Span<T> {
  first: number;
  last: number;
  value: T;
}

/** `sheet` is one table of an ODS file, and `strikes` says which styles strike their text. */
export function findOdsStrikes(sheet: string, strikes: Map<string, boolean>): StrikeFinder {
  const columns: Span<string | undefined>[] = [];
  const rows: Span<Span<Strike>[]>[] = [];
  const after = <T>(last: number, repeats: string | undefined, value: T): Span<T> => {
    return { first: last + 1, last: last + Number(repeats ?? 1), value };
  };
  let row = after<Span<Strike>[]>(-2, "1", []);
  let rowStyle: string | undefined;
  let cell = after<string | undefined>(-2, "1", undefined);
  let runs: Run[] = [];
  /** For each open span, whether it is struck, if its style says. */
  const spans: (boolean | undefined)[] = [];
  let isText = false;
  let isAside = false;
  const write = (text: string): void => {
    if (isText && !isAside) runs.push({ text, isStruck: spans.findLast((is) => is !== undefined) });
  };
  const onopentag = (name: string, attributes: Attributes): void => {
    const repeats = attributes["table:number-columns-repeated"];
    const cellStyle = attributes["table:default-cell-style-name"];
    if (name === "table:table-column") {
      columns.push(after(columns.at(-1)?.last ?? -1, repeats, cellStyle));
    }
    if (name === "table:table-row") {
      row = after(row.last, attributes["table:number-rows-repeated"], []);
      rowStyle = cellStyle;
      cell = after(-2, "1", undefined);
    }
    if (name.endsWith("table-cell")) {
      cell = after(cell.last, repeats, attributes["table:style-name"] ?? rowStyle);
      runs = [];
    }
    if (name === "office:annotation") isAside = true;
    if (name === "text:span") spans.push(strikes.get(attributes["text:style-name"] ?? ""));
    if (name === "text:p") isText = true;
    if (name === "text:p" && runs.length > 0) write("\n");
    if (/^text:(s|tab|line-break)$/.test(name)) write(" ");
  };
  const onclosetag = (name: string): void => {
    if (name === "office:annotation") isAside = false;
    if (name === "text:span") spans.pop();
    if (name === "text:p") isText = false;
    if (name === "table:table-row" && row.value.length > 0) rows.push(row);
    if (!name.endsWith("table-cell") || runs.length === 0) return;
    const style = cell.value ?? valueAt(columns, cell.first);
    const strike = strikeOf(runs, strikes.get(style ?? "") ?? false);
    if (strike) row.value.push({ ...cell, value: strike });
  };
  runParser(() =>
    new Parser({ onopentag, onclosetag, ontext: write }, { xmlMode: true }).end(sheet)
  );
  let at = 0;
  // Rows are asked for in order.
  return (index, column) => {
    while (at < rows.length && rows[at]!.last < index) at++;
    const found = rows[at];
    return found && found.first <= index ? valueAt(found.value, column) : undefined;
  };
}

function valueAt<T>(spans: Span<T>[], place: number): T | undefined {
  return spans.find(({ first, last }) => place >= first && place <= last)?.value;
}
