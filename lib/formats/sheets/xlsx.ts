/** An Excel workbook, with each sheet's text boxes, charts, header and footer. */
import type { Input } from "../input.ts";
import { runParser } from "../limits.ts";
import { asides, type Part } from "../parts.ts";
import { embeddedInZip } from "../support/embedded.ts";
import { graphicsText, linksOf } from "../support/office_links.ts";
import { elements, textsOf } from "../support/xml.ts";
import { openZip, type Zip } from "../support/zip.ts";
import { checkCellCount } from "./cell_count.ts";
import { marginText } from "./margins.ts";
import { sheetsOf } from "./workbook.ts";

const WORKBOOK = "xl/workbook.xml";
/** A chart's references repeat the cells that they point to. */
const REFERENCES = /^c:(num|str|multiLvlStr)Ref$/;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await input.once(openZip);
  zip.checkExpansion();
  yield* embeddedInZip(zip, /^xl\/embeddings\/[^/]+$/);
  zip.checkSizes();
  runParser(() => checkCellCount(zip));
  const parts = sheetParts(zip);
  yield* sheetsOf(await input.bytes(), (name, index) => besideCells(zip, parts[index] ?? "", name));
}

/** The part that holds each sheet, in order. */
function sheetParts(zip: Zip): string[] {
  if (!zip.entry(WORKBOOK)) return zip.names(/^xl\/worksheets\/[^/]+\.bin$/);
  const links = linksOf(zip, WORKBOOK);
  return elements(zip.text(WORKBOOK), "sheet")
    .map((sheet) => links.find(({ id }) => id === sheet["r:id"])?.part ?? "");
}

function besideCells(zip: Zip, part: string, sheet: string): Part[] {
  const drawings = linksOf(zip, part).filter(({ type }) => type === "drawing");
  const xml = part.endsWith(".xml") ? zip.text(part) : "";
  const afterCells = xml.slice(Math.max(0, xml.lastIndexOf("sheetData>")));
  const margins = (name: RegExp): string[] =>
    textsOf(afterCells, { each: name, plain: name }).map(marginText);
  return asides({
    "text boxes": drawings.flatMap(({ part }) => textsOf(zip.text(part))),
    "charts and diagrams": drawings.flatMap(({ part }) =>
      graphicsText(zip, linksOf(zip, part), REFERENCES)
    ),
    "header": margins(/^(odd|even|first)Header$/),
    "footer": margins(/^(odd|even|first)Footer$/),
  }, sheet);
}
