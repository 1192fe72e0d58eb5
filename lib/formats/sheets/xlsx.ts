/** An Excel workbook, with each sheet's text boxes, charts, header and footer. */
import { release } from "../../base/memory.ts";
import { MAX_QUERIED_BYTES, MAX_QUERIED_CELLS } from "../../parsing/limits.ts";
import { corrupt } from "../../parsing/problem.ts";
import type { Input } from "../input.ts";
import { asides, facts, type Part, type Request } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { graphicsText, readLinks } from "../support/office_links.ts";
import { type Attributes, elements, extractTexts } from "../support/xml.ts";
import { openZip, type Zip } from "../support/zip.ts";
import type { ColumnTest } from "../table.ts";
import { cellCounter } from "./cell_count.ts";
import { FormulaNotes } from "./formula_notes.ts";
import { hiddenInXlsx } from "./hidden_columns.ts";
import { marginText } from "./margins.ts";
import { BUILT_IN_FORMATS, type NumberFormat, numberFormat } from "./number_format.ts";
import { afterCells, mergesIn, richTexts, rowsIn, type Shared } from "./sheet_xml.ts";
import { isOn } from "./struck.ts";
import { readSheets, SAVED_VALUES, workbookFacts } from "./workbook.ts";

const WORKBOOK = "xl/workbook.xml";
const SAVED_PIVOTS = facts("pivot tables are as Excel last refreshed them, and may lag their data");
const MIN_RELEASED_BYTES = 1_000_000;
/** A chart's references repeat the cells that they point to. */
const REFERENCES = /^c:(num|str|multiLvlStr)Ref$/;

export async function* extract(input: Input, { withTables }: Request): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion(withTables ? MAX_QUERIED_BYTES : undefined);
  yield* embeddedInZip(zip, /^xl\/embeddings\/[^/]+$/);
  if (zip.entry(WORKBOOK)) {
    return yield* xmlSheets(zip, cellCounter(withTables ? MAX_QUERIED_CELLS : undefined));
  }
  zip.checkSizes();
  const parts = zip.names(/^xl\/worksheets\/[^/]+\.bin$/);
  yield* readSheets(
    await input.bytes(),
    (name, index) => besideCells(zip, parts[index] ?? "", name, ""),
  );
}

/** `countCell` is called for each cell, and by default refuses too many. */
export function* xmlSheets(zip: Zip, countCell: () => void = cellCounter()): Generator<Part> {
  const workbook = zip.text(WORKBOOK);
  const links = readLinks(zip, WORKBOOK);
  const partOf = (type: string): string =>
    links.find((link) => link.type === type)?.part ?? `xl/${type}.xml`;
  const sheets = tagged(workbook, "sheet").map((sheet, index) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(":id"))?.[1];
    const part = links.find((link) => link.id === id)?.part ??
      `xl/worksheets/sheet${index + 1}.xml`;
    return { name: sheet.name ?? "", isHidden: /hidden/i.test(sheet.state ?? ""), part };
  });
  if (sheets.length === 0) throw corrupt();
  yield workbookFacts(sheets);

  const counts1904 = /^(1|true)$/.test(tagged(workbook, "workbookPr")[0]?.date1904 ?? "");
  const styles = zip.text(partOf("styles"));
  const formats = readFormats(styles, counts1904);
  const struckStyles = findStruckStyles(styles);
  const shared: Shared = { strings: [], runs: new Map(), struckStyles, formats, countCell };
  const strings = readBytes(zip, partOf("sharedStrings"));
  richTexts(strings, "si", (text, _, runs) => {
    const mayBeStruck = struckStyles.size > 0 || runs?.some(({ isStruck }) => isStruck);
    if (runs && mayBeStruck) shared.runs.set(shared.strings.length, runs);
    shared.strings.push(text);
  });
  letGo(strings, zip);
  for (const { name, isHidden, part } of sheets) {
    // A sheet of macros is listed with no part.
    const xml = readBytes(zip, part);
    if (xml.length === 0 && !isHidden) throw corrupt();
    const formulas = new FormulaNotes();
    const rows = rowsIn(xml, shared, readComments(zip, part), formulas);
    const ending = afterCells(xml);
    const findHiddenColumns = (): ColumnTest => hiddenInXlsx(xml);
    const findFormulas = (): Record<string, string> | undefined => formulas.byCell();
    const merges = mergesIn(ending);
    const hasPivot = readLinks(zip, part).some(({ type }) => type === "pivotTable");
    yield {
      kind: "table",
      name,
      isHidden,
      hasPivot,
      rows,
      merges,
      findHiddenColumns,
      findFormulas,
    };
    letGo(xml, zip);
    yield* besideCells(zip, part, name, ending);
  }
  if (shared.hasFormulas) yield SAVED_VALUES;
  if (links.some(({ type }) => type === "pivotCacheDefinition")) yield SAVED_PIVOTS;
}

/** Some programs write a part's name in another letter case than its link has. */
function readBytes(zip: Zip, part: string): Uint8Array {
  const entry = zip.entry(part) ??
    zip.entries.find(({ name }) => name.toLowerCase() === part.toLowerCase());
  return entry ? zip.unpack(entry) : new Uint8Array();
}

/** A part that is larger than the whole file was unpacked, and so has a buffer of its own. */
function letGo(part: Uint8Array, { source }: Zip): void {
  if (part.length > Math.max(source.size, MIN_RELEASED_BYTES)) release(part);
}

/** The elements with this name, under whichever prefix the part gives them. */
export function tagged(xml: string, name: string): Attributes[] {
  const tag = new RegExp(`<((?:\\w+:)?${name})[\\s/>]`).exec(xml)?.[1];
  return tag ? elements(xml, tag) : [];
}

/** The number format of each style that a cell can have. */
export function readFormats(styles: string, counts1904: boolean): NumberFormat[] {
  const codes: Record<string, string | undefined> = { ...BUILT_IN_FORMATS };
  const declared = styles.slice(0, Math.max(0, styles.search(/<\/(\w+:)?numFmts>/)));
  for (const { numFmtId = "", formatCode } of tagged(declared, "numFmt")) {
    codes[numFmtId] = formatCode;
  }
  const formats = new Map<string, NumberFormat>();
  return cellStyles(styles).map(({ numFmtId: id = "0" }) => {
    const code = codes[id] ?? localCode(Number(id));
    if (!formats.has(id)) formats.set(id, numberFormat(code, counts1904));
    return formats.get(id)!;
  });
}

function cellStyles(styles: string): Attributes[] {
  return tagged(styles.slice(Math.max(0, styles.search(/<(\w+:)?cellXfs\b/))), "xf");
}

/** The numbers of the styles whose font is crossed out. */
function findStruckStyles(styles: string): Set<number> {
  const declared = styles.slice(0, Math.max(0, styles.search(/<\/(\w+:)?fonts>/)));
  if (!declared.includes("strike")) return new Set();
  const fonts = declared.split(/<(?:\w+:)?font(?=[\s/>])/).slice(1)
    .map((font) => tagged(font, "strike").some(isOn));
  return new Set(
    cellStyles(styles).flatMap(({ fontId = 0 }, style) => fonts[Number(fontId)] ? [style] : []),
  );
}

/** Stands in for a format that each language of Excel defines for itself. */
function localCode(id: number): string {
  if (id >= 32 && id <= 35) return "h:mm:ss";
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "m/d/yy" : "General";
}

/** A threaded comment replaces the notice that stands in for it among the plain ones. */
function readComments(zip: Zip, sheet: string): Map<string, string> {
  const comments = new Map<string, string>();
  const links = readLinks(zip, sheet);
  for (const [type, element] of [["comments", "comment"], ["threadedComment", "threadedComment"]]) {
    const texts = new Map<string, string[]>();
    for (const { part } of links.filter((link) => link.type === type)) {
      richTexts(readBytes(zip, part), element!, (text, ref = "A1") => {
        texts.set(ref, [...texts.get(ref) ?? [], text]);
      });
    }
    for (const [ref, thread] of texts) comments.set(ref, thread.join(" "));
  }
  return comments;
}

function besideCells(zip: Zip, part: string, sheet: string, ending: string): Part[] {
  const drawings = readLinks(zip, part).filter(({ type }) => type === "drawing");
  const margins = (name: RegExp): string[] =>
    extractTexts(ending, { each: name, plain: name }).map(marginText);
  return asides({
    "text boxes": drawings.flatMap(({ part }) => extractTexts(zip.text(part))),
    "charts and diagrams": drawings.flatMap(({ part }) =>
      graphicsText(zip, readLinks(zip, part), REFERENCES)
    ),
    "header": margins(/^(odd|even|first)Header$/),
    "footer": margins(/^(odd|even|first)Footer$/),
  }, sheet);
}
