/** The columns that a sheet hides, folds away in a group, or gives no width. */
import { Buffer } from "node:buffer";
import { type Attributes, elements } from "../support/xml.ts";
import type { ColumnTest } from "../table.ts";

/** Columns that are shown alike, counted from 0. */
interface Span {
  first: number;
  last: number;
  isHidden: boolean;
}

/** In Excel's unit, the width of a digit. Below this not even part of one shows. */
export const NO_WIDTH = 0.2;
const NO_ODS_WIDTH = /style:column-width=["']0(\.00\d*|\.0)?[a-z]/;

/** `xml` is an XLSX sheet. */
export function hiddenInXlsx(xml: Uint8Array): ColumnTest {
  const bytes = Buffer.from(xml.buffer, xml.byteOffset, xml.length);
  const opening = bytes.toString("utf8", 0, Math.max(0, bytes.indexOf("sheetData")));
  const unprefixed = opening.replace(/<\w+:/g, "<");
  const [defaults] = elements(unprefixed, "sheetFormatPr");
  const isNarrow = (width?: string): boolean => Number(width) < NO_WIDTH;
  const spans = elements(unprefixed, "col").map(({ min, max = min, hidden, width }) => ({
    first: Number(min) - 1,
    last: Number(max) - 1,
    isHidden: hidden === "1" || hidden === "true" || isNarrow(width),
  }));
  return testSpans(spans, isNarrow(defaults?.defaultColWidth));
}

/** `sheet` is one table of an ODS file's `content`. */
export function hiddenInOds(sheet: string, content: string): ColumnTest {
  const styles = content.slice(0, content.indexOf("<office:body")).split("<style:style ");
  const narrowStyles = styles.filter((style) => NO_ODS_WIDTH.test(style))
    .map((style) => /style:name=["']([^"']*)/.exec(style)?.[1]);
  const spans: Span[] = [];
  /** For each open group, whether it is folded. */
  const groups: boolean[] = [];
  for (
    const [tag, name] of sheet.matchAll(/<\/?(table:table-column(?:-group)?)(?:\s[^<>]*)?\/?>/g)
  ) {
    const isGroup = name!.endsWith("group");
    if (tag.startsWith("</")) {
      if (isGroup) groups.pop();
      continue;
    }
    const attributes: Attributes = elements(tag, name!)[0] ?? {};
    if (isGroup) {
      groups.push(attributes["table:display"] === "false");
      continue;
    }
    const first = (spans.at(-1)?.last ?? -1) + 1;
    const last = first + Number(attributes["table:number-columns-repeated"] ?? 1) - 1;
    const isHidden = (attributes["table:visibility"] ?? "visible") !== "visible" ||
      groups.includes(true) || narrowStyles.includes(attributes["table:style-name"]);
    spans.push({ first, last, isHidden });
  }
  return testSpans(spans, false);
}

function testSpans(spans: Span[], areOthersHidden: boolean): ColumnTest {
  return (column) =>
    spans.find(({ first, last }) => column >= first && column <= last)?.isHidden ?? areOthersHidden;
}
