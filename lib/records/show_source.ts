/** Finds again, for a person to check, where a row of `transactions` or `invoices` was read. */
import type { Cell, Outline, Source } from "../base/view_data.ts";
import { locate, type Located } from "../content/locate.ts";
import { detectFormat, type Format } from "../formats/registry.ts";
import type { JobContext } from "../jobs/context.ts";
import { moveBox, toShares, turnBox } from "../layout/box.ts";
import { boxOnBaseline, type PageLayout } from "../layout/page_layout.ts";
import { findUsualTurns } from "../layout/tables/mod.ts";
import { isPdf, pictureKind } from "../parsing/signatures.ts";
import { drawPage } from "../content/draw_page.ts";
import { readLayouts } from "../recognition/page_layouts.ts";
import type { Location } from "../sandbox/checked_path.ts";
import type { Conventions } from "../tables/finding/columns.ts";
import type { GridCell } from "../tables/grid.ts";
import { readGrids } from "../tables/open.ts";
import { folded } from "../tables/vocabulary.ts";
import { extensionOf } from "../text/categories.ts";
import { listLines, type PaperLine, readLayout } from "./paper/lines.ts";

const ROWS_AROUND = 3;
const MAX_CELLS = 30;
const CELL_CHARS = 200;
const HALF_A_CENT = 0.005;

export interface SourceRequest extends Conventions {
  location: Location;
  /** `page 2`, `row 7`, `March row 7`, or empty. */
  place: string;
  /** The amount to outline. */
  figure?: number;
  /** The row's other values, which tell its line from others with the same amount. */
  cells: Cell[];
}

/** Job: the page with the figure outlined, or the row among its neighbours. */
export function showSource(request: SourceRequest, job: JobContext): Promise<Source> {
  return locate(request.location, job, async (at): Promise<Source> => {
    const { input } = at;
    if (!pictureKind(input.head) && !isPdf(input.head, extensionOf(input.name))) {
      return await findRows(at, request.place);
    }
    const page = Number(/^page (\d+)$/.exec(request.place)?.[1] ?? 1);
    const layout = await findLayout(at, (await detectFormat(input))!, page);
    const jpeg = await drawPage(await input.source(), {
      page,
      turns: layout && ((layout.turns ?? 0) + 4 - findUsualTurns(layout.words)) % 4,
      keyring: input.keyring,
    });
    return { kind: "page", page: { jpeg, outlines: layout ? outlineFigure(layout, request) : [] } };
  });
}

async function findLayout(
  { reader, input }: Located,
  format: Format,
  page: number,
): Promise<PageLayout | undefined> {
  for await (const { place, layout } of readLayouts(reader, input, format, { onlyWords: true })) {
    if (place.kind === "body" || (place.kind === "page" && place.number === page)) return layout;
  }
}

/** Where the lines that fit the row best have the figure. A total may be printed twice. */
function outlineFigure(layout: PageLayout, request: SourceRequest): Outline[] {
  const { figure, cells } = request;
  if (figure === undefined) return [];
  const found = listLines([readLayout(layout, 1)], request).flatMap((line) => {
    const tokens = line.tokens.filter((token) => isSameAmount(token.figure?.value, figure));
    return tokens.map((token) => ({ line, token, fit: scoreLine(line, cells) }));
  });
  const best = Math.max(...found.map(({ fit }) => fit));
  // The lines of a page that is typed on its side have been turned around its corner.
  const whole = { left: 0, top: 0, right: layout.width, bottom: layout.height };
  const edges = turnBox(whole, -findUsualTurns(layout.words));
  const upright = { width: edges.right - edges.left, height: edges.bottom - edges.top };
  return found.filter(({ fit }) => fit === best).map(({ line, token: { left, right } }) => {
    // A line is where it would be if the page were straight.
    const shift = layout.slope * line.baseline;
    const baseline = line.baseline + layout.slope * ((left + right) / 2 - shift);
    const box = boxOnBaseline(left - shift, right - shift, baseline, line.height);
    return { kind: "figure", ...toShares(moveBox(box, -edges.left, -edges.top), upright) };
  });
}

function scoreLine({ plain, tokens }: PaperLine, cells: Cell[]): number {
  const shares = cells.map((cell) => {
    if (typeof cell === "number") {
      return Number(tokens.some(({ figure }) => isSameAmount(figure?.value, cell)));
    }
    const day = /^\d{4}(-\d\d-\d\d)$/.exec(cell ?? "")?.[1];
    if (day) {
      return Number(
        tokens.some(({ date }) => date?.dayFirst?.includes(day) || date?.monthFirst?.includes(day)),
      );
    }
    const words = folded(cell ?? "").split(/\s+/).filter(Boolean);
    return words.filter((word) => plain.includes(word)).length / (words.length || 1);
  });
  return shares.reduce((sum, share) => sum + share, 0);
}

/** A paper may give a sign by the column alone. */
function isSameAmount(printed: number | undefined, value: number): boolean {
  return printed !== undefined && Math.abs(Math.abs(printed) - Math.abs(value)) < HALF_A_CENT;
}

async function findRows(at: Located, place: string): Promise<Source> {
  const [, sheet, digits] = /^(?:(.*) )?row (\d+)$/s.exec(place) ?? [];
  if (!digits) return { kind: "none" };
  const own = Number(digits);
  for await (const grid of readGrids(at)) {
    if (sheet !== undefined && grid.sheet !== sheet) continue;
    const rows = [];
    for await (const batch of grid.batches) {
      rows.push(...batch.filter(({ number }) => Math.abs(number - own) <= ROWS_AROUND));
      if ((batch.at(-1)?.number ?? 0) > own + ROWS_AROUND) break;
    }
    const shown = rows.map(({ number, cells }) => {
      return { number, cells: cells.slice(0, MAX_CELLS).map(writeCell), isOwn: number === own };
    });
    return shown.some(({ isOwn }) => isOwn) ? { kind: "rows", rows: shown } : { kind: "none" };
  }
  return { kind: "none" };
}

function writeCell(cell: GridCell): string {
  return String(typeof cell === "object" ? cell.text : cell ?? "").slice(0, CELL_CHARS)
    .toWellFormed();
}
