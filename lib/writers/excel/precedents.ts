/** The cells that a formula reads, through names and tables too. */
import { parseA1Ref, parseStructRef, type Token } from "@borgar/fx/xlsx";
import { type Area, holds } from "../../formats/sheets/area.ts";
import { Formula, type Reference } from "../../formats/sheets/formula.ts";
import type { Sheet, Site } from "./sheet.ts";
import { type DefinedName, isSameName, type Workbook } from "./workbook.ts";

export interface Range {
  sheet: Sheet;
  area: Area;
}

export interface Precedents {
  ranges: Range[];
  /** It may change with cells that it does not name, or by itself. */
  isVolatile: boolean;
  /** It may change when cells only move. */
  readsPositions: boolean;
}

const VOLATILE = ["INDIRECT", "OFFSET", "TODAY", "GETPIVOTDATA", "ANCHORARRAY", "EVALUATE"];
const POSITIONAL = ["ROW", "CELL", "FORMULATEXT"];
/** They take their last range to be as large as their first, whatever it says. */
const STRETCHING = ["SUMIF", "AVERAGEIF"];

const definitions = new WeakMap<DefinedName, Formula>();
const tableReferences = new WeakMap<Workbook, Map<string, ReturnType<typeof parseStructRef>>>();

export function findPrecedents(
  book: Workbook,
  formula: Formula,
  site: Site,
  seen: Formula[] = [],
): Precedents {
  const { calls, tokens } = formula.shape;
  const found: Precedents = {
    ranges: formula.references.flatMap((one) => locate(book, one, site.sheet)),
    isVolatile: VOLATILE.some((name) => calls.has(name)),
    readsPositions: POSITIONAL.some((name) => calls.has(name)),
  };
  for (const token of tokens) {
    // A range whose end is worked out, as in A1:INDEX(…).
    found.isVolatile ||= token.type === "operator" && token.value === ":";
    const meaning = findMeaning(book, token, site);
    if (!(meaning instanceof Formula)) {
      if (meaning) found.ranges.push(meaning);
    } else if (!seen.includes(meaning)) {
      const inner = findPrecedents(book, meaning, site, [...seen, meaning]);
      found.ranges.push(...inner.ranges);
      found.isVolatile ||= inner.isVolatile || isRelative(meaning);
      found.readsPositions ||= inner.readsPositions;
    }
  }
  if (STRETCHING.some((name) => calls.has(name))) found.ranges = stretch(found.ranges);
  return found;
}

/** A reference on each of the sheets that it names. One to another workbook has none. */
export function locate(book: Workbook, reference: Reference, own?: Sheet): Range[] {
  if (reference.isExternal) return [];
  const { top, bottom } = reference;
  const area = top <= bottom ? reference : { ...reference, top: bottom, bottom: top };
  return book.findSheets(reference.sheet, own).map((sheet) => ({ sheet, area }));
}

/** What a name, or a reference to a table, stands for. */
export function findMeaning(
  book: Workbook,
  { type, value }: Token,
  site: Site,
): Formula | Range | undefined {
  if (type === "structured") return locateInTable(book, value, site);
  if (type !== "range_named" && type !== "func") return undefined;
  const parsed = value.includes("!") ? parseA1Ref(value) : { name: value };
  if (!parsed || !("name" in parsed) || Number(parsed.workbookName)) return undefined;
  const defined = book.findName(parsed.name, parsed.sheetName || site.sheet.name);
  if (!defined) {
    const table = book.tables.find(({ name }) => isSameName(name, parsed.name));
    return table && { sheet: table.sheet, area: table.data };
  }
  if (!definitions.has(defined)) definitions.set(defined, Formula.parse(defined.text));
  return definitions.get(defined);
}

/** A name with no `$` means other cells wherever it is used. */
export function isRelative({ references }: Formula): boolean {
  return references.some(({ fixed }) => Object.values(fixed).includes(false));
}

function locateInTable(book: Workbook, text: string, site: Site): Range | undefined {
  if (!tableReferences.has(book)) tableReferences.set(book, new Map());
  const known = tableReferences.get(book)!;
  if (!known.has(text)) known.set(text, parseStructRef(text.replace(/\[\]$/, "[#Data]")));
  const { table: name, columns = [], sections = [], workbookName } = known.get(text) ?? {};
  const table = name
    ? book.tables.find((one) => isSameName(one.name, name))
    : book.findTableAt(site);
  if (!table || workbookName || !known.get(text)) return undefined;
  const { area, data } = table;
  const places = columns.map((one) => table.columns.findIndex((own) => isSameName(own, one)));
  const spans: Record<string, number[]> = {
    "all": [area.top, area.bottom],
    "data": [data.top, data.bottom],
    "headers": area.top < data.top ? [area.top] : [],
    "totals": area.bottom > data.bottom ? [area.bottom] : [],
    "this row": holds(data, site.row, data.left) ? [site.row] : [],
  };
  const rows = (sections.length > 0 ? sections : ["data"]).flatMap((one) => spans[one] ?? []);
  if (places.includes(-1) || rows.length === 0) return undefined;
  const left = places.length > 0 ? area.left + Math.min(...places) : area.left;
  const right = places.length > 0 ? area.left + Math.max(...places) : area.right;
  const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
  return { sheet: table.sheet, area: { top, bottom, left, right } };
}

function stretch(ranges: Range[]): Range[] {
  const height = Math.max(...ranges.map(({ area }) => area.bottom - area.top));
  const width = Math.max(...ranges.map(({ area }) => area.right - area.left));
  return ranges.map(({ sheet, area: { top, left } }) => ({
    sheet,
    area: { top, left, bottom: top + height, right: left + width },
  }));
}
