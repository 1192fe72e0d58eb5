/** A workbook of values. It has no way to write a formula. The same sheets give the same bytes. */
import { UserError } from "../../base/errors.ts";
import { columnLetters } from "../../formats/place.ts";
import { HOURS } from "../../formats/table.ts";
import { nameKey } from "../../text/fold.ts";
import { findFreeLabel } from "../../text/free_name.ts";
import { DECLARATION, RELATIONS, SCHEMAS } from "../office/markup.ts";
import type { Write } from "../write.ts";
import { ZipWriter } from "../zip.ts";
import { figureText, formatCode, storedValue } from "./figure.ts";
import type { Sheet, SheetCell } from "./sheet.ts";
import { dayNumber, escaped, MAX_CELL_CHARS } from "./stored.ts";
import { STYLE, Styles } from "./xlsx_styles.ts";

const MAX_ROWS = 1_048_576;
const ROWS_AT_ONCE = 1000;
/** For the thousands' marks and the last zeros that a format adds. */
const ROOM_FOR_MARKS = 4;

const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;

/** Refuses what Excel would not open. */
export function requireFit({ rows }: Sheet): void {
  if (rows.length > MAX_ROWS) {
    throw new UserError(`it has ${rows.length} rows, and a sheet holds ${MAX_ROWS}. Make a CSV`);
  }
  const isLong = (cell: SheetCell): boolean =>
    typeof cell === "string" && cell.length > MAX_CELL_CHARS;
  const row = rows.findIndex((cells) => cells.some(isLong));
  if (row < 0) return;
  throw new UserError(`row ${row + 1} has a cell over Excel's ${MAX_CELL_CHARS} characters`);
}

export async function writeXlsx(sheets: Sheet[], write: Write): Promise<void> {
  const zip = new ZipWriter(write);
  const encoder = new TextEncoder();
  const add = (name: string, pieces: Iterable<string>): Promise<void> => {
    const blocks = Iterator.from(pieces).map((piece) => encoder.encode(piece));
    return zip.add(name, { modified: 0, blocks });
  };
  for (const [name, xml] of Object.entries(packageParts(sheets))) {
    await add(name, [DECLARATION + xml]);
  }
  const styles = new Styles();
  for (const [index, sheet] of sheets.entries()) {
    requireFit(sheet);
    await add(`xl/${sheetPart(index)}`, sheetXml(sheet, styles));
  }
  await add("xl/styles.xml", [
    `${DECLARATION}<styleSheet xmlns="${MAIN}">${styles.toXml(escaped)}</styleSheet>`,
  ]);
  zip.end();
}

function packageParts(sheets: Sheet[]): Record<string, string> {
  const parts = sheets.map((_, index) => sheetPart(index));
  const type = (part: string, kind: string): string =>
    `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-` +
    `officedocument.spreadsheetml.${kind}+xml"/>`;
  const list = sheetNames(sheets).map((name, index) =>
    `<sheet name="${escaped(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`
  );
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="xml" ContentType="application/xml"/><Default Extension="rels" ' +
      'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      type("workbook.xml", "sheet.main") + type("styles.xml", "styles") +
      `${parts.map((part) => type(part, "worksheet")).join("")}</Types>`,
    "_rels/.rels": relationsXml([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">` +
      `<bookViews><workbookView/></bookViews><sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationsXml([
      ...parts.map((part) => ["worksheet", part]),
      ["styles", "styles.xml"],
    ]),
  };
}

function sheetPart(index: number): string {
  return `worksheets/sheet${index + 1}.xml`;
}

function relationsXml(targets: string[][]): string {
  const list = targets.map(([type, target], index) =>
    `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`
  ).join("");
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list}</Relationships>`;
}

/** Excel wants them distinct, at most 31 characters long, and without some signs. */
function sheetNames(sheets: Sheet[]): string[] {
  const taken = new Set([nameKey("History")]);
  const isTaken = (name: string): boolean => taken.has(nameKey(name));
  return sheets.map(({ name }) => {
    const plain = name.replace(/[\p{Cc}\\/?*:[\]]/gu, " ");
    const cut = (length: number): string =>
      plain.slice(0, length).toWellFormed().replace(/^[\s']+|[\s']+$/g, "") || "Sheet";
    const free = isTaken(cut(31)) ? findFreeLabel(cut(26), isTaken) : cut(31);
    taken.add(nameKey(free));
    return free;
  });
}

function* sheetXml(sheet: Sheet, styles: Styles): Generator<string> {
  const { rows, header } = sheet;
  const columns = rows.reduce((most, { length }) => Math.max(most, length), 1);
  const letters = Array.from({ length: columns }, (_, column) => columnLetters(column));
  const widths = letters.map((_, column) =>
    `<col min="${column + 1}" max="${column + 1}" width="${
      widthOf(rows, column)
    }" customWidth="1"/>`
  );
  const frozen = header === 0
    ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    : "";
  let xml = `${DECLARATION}<worksheet xmlns="${MAIN}">` +
    `<dimension ref="A1:${letters.at(-1)}${rows.length || 1}"/>` +
    `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>` +
    `<cols>${widths.join("")}</cols><sheetData>`;
  for (const [index, row] of rows.entries()) {
    const cells = row.map((value, column) => {
      if (value === null) return "";
      const content = index === header
        ? textXml(shownText(value), STYLE.header)
        : valueXml(value, styles);
      return `<c r="${letters[column]}${index + 1}"${content}</c>`;
    });
    xml += `<row r="${index + 1}">${cells.join("")}</row>`;
    if ((index + 1) % ROWS_AT_ONCE !== 0) continue;
    yield xml;
    xml = "";
  }
  yield `${xml}</sheetData></worksheet>`;
}

/** The rest of a cell's opening tag, and its content. */
function valueXml(value: NonNullable<SheetCell>, styles: Styles): string {
  if (typeof value === "object") {
    // Excel shows a negative time as ####.
    if (value.unit === HOURS && value.value < 0) return textXml(shownText(value), STYLE.text);
    return ` s="${styles.placeOf(formatCode(value))}"><v>${storedValue(value)}</v>`;
  }
  if (typeof value === "string") {
    const day = dayNumber(value);
    if (day === undefined) return textXml(value, STYLE.text);
    return ` s="${value.includes(":") ? STYLE.time : STYLE.date}"><v>${day}</v>`;
  }
  if (!Number.isFinite(value)) return textXml(String(value), STYLE.text);
  // From twelve digits on, the general format shows a number as 1.2E+11.
  const isLong = Number.isSafeInteger(value) && Math.abs(value) >= 1e11;
  return ` s="${isLong ? STYLE.whole : 0}"><v>${value}</v>`;
}

function textXml(text: string, style: number): string {
  return ` s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

/** Wide enough for the first rows, since a date in too narrow a column shows as ####. */
function widthOf(rows: SheetCell[][], column: number): number {
  const lengths = rows.slice(0, ROWS_AT_ONCE).map(({ [column]: cell = null }) =>
    shownText(cell).length + (cell && typeof cell === "object" ? ROOM_FOR_MARKS : 0)
  );
  return Math.min(Math.max(10, ...lengths) + 2, 60);
}

function shownText(cell: SheetCell): string {
  return cell && typeof cell === "object" ? figureText(cell, ".") : String(cell ?? "");
}
