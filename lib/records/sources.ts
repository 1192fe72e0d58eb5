/** The records of one file, by whichever way its kind allows: its fields, its tables or its pages. */
import { UserError } from "../base/errors.ts";
import { formatSize } from "../base/words.ts";
import type { Document, Section } from "../content/document.ts";
import type { DocumentReader } from "../content/document_reader.ts";
import type { Located } from "../content/locate.ts";
import { Scan } from "../content/scan.ts";
import { UNREAD } from "../content/unread.ts";
import { placeLabel } from "../formats/place.ts";
import { type Format, formatNamed } from "../formats/registry.ts";
import { DocumentProblem, tooLarge } from "../parsing/problem.ts";
import { readLayouts } from "../recognition/page_layouts.ts";
import type { Conventions } from "../tables/finding/columns.ts";
import { readGrids } from "../tables/open.ts";
import { folded } from "../tables/vocabulary.ts";
import { chooseReadingEncoding, decode } from "../text/decode.ts";
import { hasTableName } from "../text/file_names.ts";
import { withLineFeeds } from "../text/lines.ts";
import type { Finding } from "./finding.ts";
import type { Invoice } from "./invoices/invoice.ts";
import { readInvoices } from "./invoices/page/mod.ts";
import { findInvoiceFormats } from "./invoices/structured/formats.ts";
import { readStructured } from "./invoices/structured/mod.ts";
import { layOutText, listLines, type PaperPage, readLayout } from "./paper/lines.ts";
import { findExportReader } from "./statements/exports/mod.ts";
import { readStatements } from "./statements/page/mod.ts";
import { readSheet } from "./statements/sheet.ts";
import { verify } from "./statements/verify.ts";

type Found = Omit<Finding, "inner">;

interface Reading {
  found: Found;
  hasChildren: boolean;
}

/** An export is parsed whole, in memory. This is some 100,000 movements. */
const MAX_EXPORT_BYTES = 50_000_000;
const DATE = /\d[-/.]\d\d?[-/.]\d|\d\W{0,4}\p{L}{3,10}\W{0,4}\d\d|\p{L}{3} \d\d?, \d|\b20\d{6}\b/u;
const SEPARATED = /[;,\t|].*[;,\t|]|<t[dr]\b|<(\w+:)?Row\b/i;
/** A longer paper with no figure like this for so many pages is kept no further. */
const AMOUNT = /\d[.,]\d\d/;
const PAGES_KEPT = 4;
/** Some twenty pages. A longer document is no invoice. */
const MAX_PROSE_CHARS = 60_000;
const LOOSE_FORMATS = ["eml", "msg", "tnef", "html"];

/** By the start of a text file. */
export function mayHoldRecords(head: Uint8Array): boolean {
  const text = decodeText(head);
  if (findExportReader(text) !== undefined || /^\s*</.test(text)) return true;
  // A cell in quotes may go on over several lines, and part a row's date from its other cells.
  const lines = text.split("\n").filter(({ length }) => length < 2000);
  return lines.some((line) =>
    DATE.test(line) && (SEPARATED.test(line) || /[;,\t|]"[^"]*$/.test(line))
  );
}

/** For a document, or with no `format` for text. */
export async function readFile(
  at: Located,
  format: Format | undefined,
  conventions: Conventions,
): Promise<{ finding: Finding; hasChildren: boolean }> {
  const { reader, input, inner } = at;
  const { found, hasChildren } = !format
    ? { found: await readText(at, conventions), hasChildren: false }
    : format.hasPages
    ? await readPages(at, format, conventions)
    : await readDocument(at, format, conventions);
  const hash = found.statements?.length || found.invoices?.length
    ? await reader.cache.hash(input)
    : undefined;
  return {
    finding: { inner, hash, hasPages: hasChildren && format?.hasPages, ...found },
    hasChildren,
  };
}

/** For one that has been recognised. */
export async function readPicture(
  reader: DocumentReader,
  hash: string,
  conventions: Conventions,
): Promise<Found> {
  const layout = await new Scan(reader, hash, formatNamed("picture")!).findLayout({ kind: "body" });
  return layout ? { hash, ...readPaper([readLayout(layout, 1)], "", conventions) } : {};
}

function decodeText(bytes: Uint8Array): string {
  return withLineFeeds(decode(bytes, chooseReadingEncoding(bytes)));
}

async function readText(at: Located, conventions: Conventions): Promise<Found> {
  const { input } = at;
  if (!mayHoldRecords(input.head)) return {};
  // Its hash is asked for afterwards, and a stream can be read only once.
  const { size } = await input.source();
  const head = decodeText(input.head);
  const read = findExportReader(head);
  const formats = findInvoiceFormats(head);
  if (!read && formats.length === 0) return await readTables(at, conventions);
  if (size > MAX_EXPORT_BYTES) throw tooLarge(formatSize(MAX_EXPORT_BYTES));
  const text = decodeText(await input.bytes());
  if (!read) return { invoices: readStructured(text, formats)?.invoices };
  const statements = read(text, conventions).map(verify);
  return statements.length > 0
    ? { statements }
    : { problem: "a bank's file with no statement in it" };
}

async function readTables(at: Located, conventions: Conventions): Promise<Found> {
  const found = { statements: [], sheets: [], isUnsure: false } as Required<
    Pick<Found, "statements" | "sheets" | "isUnsure">
  >;
  const request = { ...conventions, name: at.input.name };
  try {
    for await (const grid of readGrids(at)) {
      if (grid.sheet) found.sheets.push(folded(grid.sheet));
      const result = grid.isHidden ? [] : await readSheet(grid, request, at.reader.work);
      if (result === "unsure") found.isUnsure = true;
      else found.statements.push(...result);
    }
  } catch (error) {
    // Any other refusal says that it is no table.
    if (!(error instanceof UserError) || error instanceof DocumentProblem) throw error;
  }
  return found;
}

async function readDocument(
  at: Located,
  format: Format,
  conventions: Conventions,
): Promise<Reading> {
  if (format.hasTables && hasTableName(at.input.name)) {
    return { found: await readTables(at, conventions), hasChildren: false };
  }
  const examined = await at.reader.examine(at.input);
  if (examined.kind !== "document") return { found: {}, hasChildren: false };
  const { document } = examined;
  const found = format.hasTables && hasDatedTable(document)
    ? await readTables(at, conventions)
    : {};
  const invoices = found.statements?.length ? [] : readProse(document, format, conventions);
  return { found: { ...found, invoices, isUnsure: false }, hasChildren: document.children > 0 };
}

/** A mail or a web page speaks of many an invoice that it is not, so its total must prove itself. */
function readProse({ sections }: Document, format: Format, conventions: Conventions): Invoice[] {
  const isHeader = ({ place }: Section): boolean => /header/i.test(placeLabel(place));
  const own = sections.filter(({ place }) => place.kind === "body" || place.kind === "aside");
  const text = own.toSorted((a, b) => +isHeader(b) - +isHeader(a)).map(({ text }) => text).join(
    "\n\n\n",
  );
  if (text.length > MAX_PROSE_CHARS) return [];
  const invoices = readInvoices(listLines([layOutText(text)], conventions), conventions);
  const isLoose = LOOSE_FORMATS.includes(format.name);
  return invoices.filter(({ status }) => !isLoose || status === "checked");
}

function hasDatedTable({ sections }: Document): boolean {
  const isRow = (line: string): boolean =>
    AMOUNT.test(line) && line.length < 2000 && DATE.test(line);
  return sections.some(({ text, cells }) => cells || text.split("\n").filter(isRow).length > 1);
}

async function readPages(at: Located, format: Format, conventions: Conventions): Promise<Reading> {
  const { reader, input } = at;
  const pages: PaperPage[] = [];
  const scanned: Section[] = [];
  const damaged: string[] = [];
  let hasChildren = false;
  let lastWithAmount = 0;
  let number = 0;
  const onChild = (): void => void (hasChildren = true);
  for await (
    const { place, layout, isScanned } of readLayouts(reader, input, format, {
      onlyWords: true,
      onChild,
    })
  ) {
    number++;
    if (isScanned) scanned.push({ place, text: "", isScanned });
    if (!layout && !isScanned) damaged.push(placeLabel(place));
    if (layout?.words.some(({ text }) => AMOUNT.test(text) || /\d\.\d{3}\b/.test(text))) {
      lastWithAmount = number;
    }
    if (layout && number - lastWithAmount < PAGES_KEPT) pages.push(readLayout(layout, number));
  }
  const { waiting, gaps } = await checkScans(at, format, scanned, pages.length > 0);
  if (waiting) return { found: { waiting }, hasChildren };
  const found = readPaper(pages, input.name, conventions);
  const flaws = [...damaged.length > 0 ? [`${damaged.join(", ")} is damaged`] : [], ...gaps];
  for (const statement of found.statements ?? []) {
    if (statement.status !== "balanced") statement.doubts = [...statement.doubts ?? [], ...flaws];
  }
  const isLost = !found.statements?.length && !found.invoices?.length &&
    (damaged.length > 0 || !reader.hasOcr && gaps.length > 0);
  return { found: { ...found, problem: isLost ? flaws[0] : undefined }, hasChildren };
}

async function checkScans(
  { reader, input }: Located,
  format: Format,
  sections: Section[],
  hasText: boolean,
): Promise<Pick<Found, "waiting"> & { gaps: string[] }> {
  if (sections.length === 0) return { gaps: [] };
  if (!reader.hasOcr) return { gaps: [hasText ? UNREAD.partlyScanned : UNREAD.scanned] };
  const typed = { facts: [], sections, gaps: [], children: 0 };
  const scan = new Scan(reader, await reader.cache.hash(input), format, typed);
  const { pages, places, textPresence, document: { gaps } } = await scan.recognised();
  return { gaps, waiting: pages > 0 ? { pages, places, textPresence, isForced: true } : undefined };
}

function readPaper(pages: PaperPage[], name: string, conventions: Conventions): Found {
  const lines = listLines(pages, conventions);
  const isRecognised = pages.some((page) => page.isRecognised && page.lines.length > 0);
  const statements = readStatements(lines, { ...conventions, name });
  if (statements.some(({ status }) => status === "balanced")) return { statements, isRecognised };
  // A phone bill lists dated amounts too.
  const invoices = readInvoices(lines, conventions);
  const isBill = statements.length === 0 || invoices.some(({ status }) => status === "checked");
  return isBill ? { invoices, isRecognised } : { statements, isRecognised };
}
