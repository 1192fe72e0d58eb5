/** A workbook while it is edited: its sheets, names, tables and formats. */
import { UserError } from "../../base/errors.ts";
import { type Area, holds, parseArea } from "../../formats/sheets/area.ts";
import type { NumberFormat } from "../../formats/sheets/number_format.ts";
import { unescaped } from "../../formats/sheets/sheet_xml.ts";
import { readFormats, tagged } from "../../formats/sheets/xlsx.ts";
import { corrupt } from "../../parsing/problem.ts";
import { findAll } from "../office/elements.ts";
import { type Package, parseXml } from "../office/package.ts";
import { dayNumber } from "../sheets/stored.ts";
import type { Lookups } from "./cell.ts";
import { SharedStrings } from "./shared_strings.ts";
import { Sheet, type Site } from "./sheet.ts";

export const WORKBOOK = "xl/workbook.xml";
/** From the first day of Excel's usual count to that of the old Macs'. */
const DAYS_TO_1904 = 1462;

export interface DefinedName {
  name: string;
  /** The sheet that it belongs to, if not to all. */
  scope?: string;
  text: string;
}

/** What Excel's "Format as Table" makes. */
export interface Table {
  name: string;
  sheet: Sheet;
  area: Area;
  /** Without its header and its totals. */
  data: Area;
  columns: string[];
}

export class Workbook implements Lookups {
  /** Those that have cells, in order. */
  readonly sheets: Sheet[];
  readonly counts1904: boolean;
  readonly formats: NumberFormat[];
  readonly strings: SharedStrings;
  names: DefinedName[] = [];
  tables: Table[] = [];

  constructor(readonly file: Package) {
    const xml = file.text(WORKBOOK);
    const links = file.links(WORKBOOK);
    const partOf = (type: string): string =>
      links.find((link) => link.type === type)?.part ?? `xl/${type}.xml`;
    this.counts1904 = /^(1|true)$/.test(tagged(xml, "workbookPr")[0]?.date1904 ?? "");
    this.formats = readFormats(file.text(partOf("styles")), this.counts1904);
    this.strings = new SharedStrings(file, partOf("sharedStrings"));
    this.sheets = tagged(xml, "sheet").flatMap((sheet) => {
      const id = Object.entries(sheet).find(([key]) => key.endsWith(":id"))?.[1];
      const link = links.find((one) => one.id === id);
      if (link?.type !== "worksheet") return [];
      return new Sheet(sheet.name ?? "", link.part, file.text(link.part), this);
    });
    if (this.sheets.length === 0) throw new UserError("it has no sheet of cells");
    this.readDefinitions();
  }

  /** The number that this workbook takes from a day's usual one. */
  get dayOffset(): number {
    return this.counts1904 ? DAYS_TO_1904 : 0;
  }

  sharedString(index: number): string {
    return this.strings.get(index);
  }

  dayNumber(iso: string): number | undefined {
    const day = dayNumber(iso);
    return day === undefined || day < this.dayOffset ? undefined : day - this.dayOffset;
  }

  /** The sheets that a reference names: its own, another, or a run of them. */
  findSheets(written: string, own?: Sheet): Sheet[] {
    if (written === "") return own ? [own] : [];
    const ends = written.split(":").map((name) =>
      this.sheets.findIndex((sheet) => isSameName(sheet.name, name))
    );
    return ends.includes(-1) ? [] : this.sheets.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  findName(name: string, sheet: string): DefinedName | undefined {
    const named = this.names.filter((one) => isSameName(one.name, name));
    return named.find(({ scope }) => scope !== undefined && isSameName(scope, sheet)) ??
      named.find(({ scope }) => scope === undefined);
  }

  findTableAt({ sheet, row, column }: Site): Table | undefined {
    return this.tables.find((table) => table.sheet === sheet && holds(table.area, row, column));
  }

  /** The parts of one type that a sheet links to. */
  listParts(sheet: Sheet, type: string): string[] {
    return this.file.links(sheet.part).filter((link) => link.type === type).map(({ part }) => part);
  }

  /** The cells that each of a sheet's pivot tables fills. */
  listPivots(sheet: Sheet): Area[] {
    return this.listParts(sheet, "pivotTable").flatMap((part) =>
      parseArea(tagged(this.file.text(part), "location")[0]?.ref) ?? []
    );
  }

  /** Reads the names and the tables, as their parts have them now. */
  readDefinitions(): void {
    const xml = parseXml(this.file.text(WORKBOOK));
    const sheetNames = findAll(xml, "sheet").map((sheet) => sheet.getAttribute("name")!);
    this.names = findAll(xml, "definedName").map((element) => ({
      name: element.getAttribute("name") ?? "",
      scope: sheetNames[Number(element.getAttribute("localSheetId") ?? -1)],
      text: element.textContent ?? "",
    }));
    this.tables = this.sheets.flatMap((sheet) =>
      this.listParts(sheet, "table").map((part) => readTable(this.file.text(part), sheet))
    );
  }
}

export function isSameName(a: string, b: string): boolean {
  return a === b || a.toLowerCase() === b.toLowerCase();
}

function readTable(xml: string, sheet: Sheet): Table {
  const { displayName = "", ref, headerRowCount = 1, totalsRowCount = 0 } =
    tagged(xml, "table")[0] ?? {};
  const area = parseArea(ref);
  if (!area) throw corrupt();
  const top = area.top + Number(headerRowCount);
  const data = { ...area, top, bottom: area.bottom - Number(totalsRowCount) };
  const columns = tagged(xml, "tableColumn").map(({ name = "" }) => unescaped(name));
  return { name: displayName, sheet, area, data, columns };
}
