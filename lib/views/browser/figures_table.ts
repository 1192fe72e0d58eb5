/** The rows of a result, which a press on a heading sorts. */
import type { Cell, Figures } from "../../base/view_data.ts";
import { printable } from "../../base/words.ts";
import { isCurrencyUnit, makeNumberWriter } from "../../text/regional_numbers.ts";
import { unitAt } from "../../writers/chart/shape.ts";
import { element, fill } from "./dom.ts";
import type { SourcePanel } from "./source_panel.ts";

/** Whole numbers that name something, and take no mark between their thousands. */
const NAMING =
  /^(year|a[nñ]o|id|row|line|page|number|n[uú]mero|n[ºo°]\.?|code|c[oó]digo)$|[_ ]id$/i;
const YEARS = { from: 1900, to: 2100 };
const SHORT_TEXT = 16;

interface Column {
  isNumeric: boolean;
  write(value: number, row: number): string;
}

export function figuresTable(figures: Figures, locale: string, sources: SourcePanel): HTMLElement {
  const { header, rows } = figures;
  const columns = header.map((_, place) => describeColumn(figures, place, locale));
  const lines = rows.map((row, at) => {
    const line = element(
      "tr",
      {},
      ...row.map((cell, place) => drawCell(cell, at, columns[place]!)),
    );
    sources.attach(line, row);
    return line;
  });
  const body = element("tbody", {}, ...lines);
  const collator = new Intl.Collator(locale, { numeric: true });
  const headings = header.map((name, place) => {
    const heading = element("th", {
      scope: "col",
      className: columns[place]!.isNumeric ? "number" : "",
    });
    const onclick = (): void => {
      // The third press gives the query's own order back.
      const direction = { ascending: -1, descending: 0 }[heading.ariaSort ?? ""] ?? 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = ["descending", null, "ascending"][direction + 1]!;
      const order = [...rows.keys()];
      if (direction !== 0) {
        order.sort((a, b) => compare(rows[a]![place]!, rows[b]![place]!, direction, collator));
      }
      fill(body, ...order.map((at) => lines[at]!));
    };
    heading.append(element("button", { onclick }, printable(name)));
    return heading;
  });
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
  return element(
    "div",
    { className: "rows", tabIndex: 0, role: "group", ariaLabel: "Rows" },
    table,
  );
}

function describeColumn(figures: Figures, place: number, locale: string): Column {
  const { header, rows, units } = figures;
  const numbers = rows.map((row) => row[place]).filter((cell) => typeof cell === "number");
  const known = units[place];
  const areYears = numbers.every((value) => value >= YEARS.from && value <= YEARS.to);
  const isName = !known && numbers.every(Number.isInteger) &&
    (areYears || NAMING.test(header[place]!));
  const isMoney = [known].flat().some(isCurrencyUnit);
  const write = makeNumberWriter(numbers, { locale, isGrouped: !isName, isMoney });
  const hasOwnColumn = Array.isArray(known) &&
    header.some((_, other) => rows.every((row, at) => row[other] === known[at]));
  return {
    isNumeric: numbers.length > 0,
    write: (value, row) => write(value, hasOwnColumn ? undefined : unitAt(figures, row, place)),
  };
}

function drawCell(cell: Cell, row: number, { isNumeric, write }: Column): HTMLElement {
  if (typeof cell === "number") {
    return element("td", { className: "number", title: String(cell) }, write(cell, row));
  }
  const text = printable(cell?.replace(/\s+/g, " ") ?? "");
  const className = isNumeric ? "number" : text.length > SHORT_TEXT ? "long" : "";
  return element("td", { className }, element("bdi", {}, text));
}

/** Numbers come before text, and blanks come last either way. */
function compare(a: Cell, b: Cell, direction: number, collator: Intl.Collator): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a === "number") return typeof b === "number" ? (a - b) * direction : -1;
  return typeof b === "number" ? 1 : collator.compare(a, b) * direction;
}
