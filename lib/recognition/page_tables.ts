/** The tables of a file that has pages, typed or scanned. */
import { isSystemError, UserError } from "../base/errors.ts";
import { locate, type Located } from "../content/locate.ts";
import { placeLabel } from "../formats/place.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import { nameTables, type Table, textCell } from "../formats/table.ts";
import type { JobContext } from "../jobs/context.ts";
import type { PageLayout } from "../layout/page_layout.ts";
import { joinContinued } from "../layout/tables/continued.ts";
import { findTables } from "../layout/tables/mod.ts";
import { findStrays } from "../layout/tables/strays.ts";
import type { Location } from "../sandbox/checked_path.ts";
import { withRecognisedText } from "./known_text.ts";
import { readLayouts } from "./page_layouts.ts";
import type { WaitingAt } from "./queue.ts";

/** Throws if a page is still to be recognised, since a total would lack its rows. */
export async function readPageTables({ reader, input }: Located, format: Format): Promise<Table[]> {
  const pages: PageLayout[] = [];
  for await (const { place, layout } of readLayouts(reader, input, format)) {
    const page = placeLabel(place) || "it";
    if (!layout) throw new UserError(`${page} is damaged, or is a picture that has not been read`);
    pages.push(layout);
  }
  const tables = joinContinued(pages.map((page) => {
    return { tables: findTables(page, () => page.rules), height: page.height };
  }));
  return nameTables(tables.map((table) => ({
    rows: table.rows.map(({ cells }, index) => ({ index, cells: cells.map(textCell) })),
    isRecognised: table.rows.some(({ page }) => pages[page - 1]!.order === "none"),
    strays: findStrays(table, tables, pages),
  })));
}

/** Job: the scanned pages of some files that are still to be recognised. */
export async function findUnrecognised(
  locations: Location[],
  job: JobContext,
): Promise<WaitingAt[]> {
  const waiting: WaitingAt[] = [];
  for (const location of locations) {
    // What is wrong with a file is said when its tables are read.
    const needed = await locate(location, job, findNeeded).catch((error) => {
      if (!(error instanceof UserError || isSystemError(error))) throw error;
    });
    if (needed) waiting.push(needed);
  }
  return waiting;
}

async function findNeeded(at: Located): Promise<WaitingAt | undefined> {
  const format = await detectFormat(at.input);
  if (!format || !(format.hasPages || format.kind === "picture")) return undefined;
  const examined = await at.reader.examine(at.input);
  const whole = examined.kind === "document" ? examined.document : undefined;
  const scans = whole && { ...whole, sections: whole.sections.filter((page) => page.isScanned) };
  if (scans?.sections.length === 0) return undefined;
  return (await withRecognisedText(at, format, Infinity, scans)).needed;
}
