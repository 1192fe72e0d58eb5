/** An OpenDocument spreadsheet, with its text boxes, charts, headers and footers. */
import { runParser } from "../../parsing/limits.ts";
import type { Input } from "../input.ts";
import { asides, type Part } from "../parts.ts";
import { foreignObjects, marginsAndObjects, openUnlocked } from "../support/open_document.ts";
import { elements, extractTexts, readStrikes } from "../support/xml.ts";
import type { Row } from "../table.ts";
import { checkCellCount } from "./cell_count.ts";
import { hiddenInOds } from "./hidden_columns.ts";
import { findOdsStrikes, withStrikes } from "./struck.ts";
import { readSheets } from "./workbook.ts";

const SHAPE = /^draw:(frame|custom-shape|rect|ellipse|caption|line|connector)$/;

export async function* extract(input: Input): AsyncGenerator<Part> {
  const zip = await openUnlocked(input);
  yield* foreignObjects(zip);
  zip.checkSizes();
  const content = zip.text("content.xml");
  runParser(() => checkCellCount(content));
  const hidden = hiddenSheets(content);
  const strikes = readStrikes(
    zip.text("styles.xml") + content.slice(0, content.indexOf("<office:body")),
  );
  const sheets = content.split("<table:table ").slice(1);
  for (const part of readSheets(await input.bytes())) {
    if (part.kind !== "table") {
      yield part;
      continue;
    }
    const sheet = sheets.shift() ?? "";
    const rows = markHidden(part.rows, sheet);
    yield {
      ...part,
      isHidden: hidden.includes(part.name),
      rows: strikes.size > 0 ? withStrikes(rows, findOdsStrikes(sheet, strikes)) : rows,
      findHiddenColumns: () => hiddenInOds(sheet, content),
    };
  }
  if (content.includes("<draw:")) {
    yield* asides({ "text boxes": extractTexts(content, { each: SHAPE }) });
  }
  yield* marginsAndObjects(zip);
}

/** The parser does not say which rows are hidden, so the sheet's own XML is asked. */
function* markHidden(rows: Iterable<Row>, xml: string): Generator<Row> {
  const tags = xml.matchAll(/<table:table-row\b[^<>]*>/g);
  let tag = "";
  let end = 0;
  for (const row of rows) {
    while (end <= row.index) {
      tag = tags.next().value?.[0] ?? "";
      end += Number(/rows-repeated="(\d+)/.exec(tag)?.[1] ?? 1);
    }
    yield { ...row, isHidden: /visibility="(collapse|filter)"/.test(tag) };
  }
}

/** A sheet is hidden by its style. */
function hiddenSheets(content: string): (string | undefined)[] {
  if (!content.includes('table:display="false"')) return [];
  const styles = content.split("<style:style ")
    .filter((style) => /^[^>]*><style:table-properties [^>]*table:display="false"/.test(style))
    .map((style) => /style:name="([^"]*)"/.exec(style)?.[1]);
  return elements(content, "table:table")
    .filter((table) => styles.includes(table["table:style-name"]))
    .map((table) => table["table:name"]);
}
