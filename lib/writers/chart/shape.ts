/** What there is to draw in the result of a query. It is pure, since the figures view asks too. */
import type { Cell, Figures } from "../../base/view_data.ts";
import { quote } from "../../base/words.ts";

export const CHART_KINDS = ["bar", "line", "pie"] as const;
export type ChartKind = typeof CHART_KINDS[number];

export type Result = Pick<Figures, "header" | "rows" | "units">;

export interface Chart {
  /** The name of the column that the labels are from. */
  subject: string;
  labels: string[];
  /** If the labels are dates. They are then in order, and years and months have no gaps. */
  period?: "year" | "month" | "day";
  series: Series[];
  /** The columns of numbers that are not drawn, as they measure something else. */
  leftOut: string[];
}

export interface Series {
  name: string;
  /** One for each label. */
  values: (number | null)[];
  unit?: string;
}

const MAX_BARS = 60;
const MAX_DATES = 1000;
const MAX_SERIES = 8;
const MAX_SLICES = 10;
const BLANK = "(blank)";
const PERIODS = {
  year: /^(19|20)\d\d$/,
  month: /^\d{4}-(0[1-9]|1[0-2])$/,
  day: /^\d{4}-\d\d-\d\d$/,
};
const SHAPE = "a chart needs a column of labels and then columns of numbers, as in " +
  "SELECT category, sum(amount) … GROUP BY 1";

/** A chart, or why there is none. A second column of labels splits the numbers into series. */
export function findChart(given: Result): Chart | string {
  const result = putLabelsFirst(given);
  const { header, rows } = result;
  if (rows.length === 0) return "there are no rows to draw";
  const places = header.map((_, place) => place).slice(1);
  const measures = places.filter((place) => holdsNumbers(rows, place));
  const splits = places.filter((place) => {
    return !measures.includes(place) && rows.some((row) => row[place] !== rows[0]![place]);
  });
  if (measures.length === 0 || splits.length > 1) return SHAPE;
  const units = measures.map((place) => {
    return unitAt(result, rows.findIndex((row) => row[place] !== null), place);
  });
  const alike = measures.filter((_, at) => units[at] === units.find(Boolean));
  const [split] = splits;
  const drawn = split === undefined ? alike : alike.slice(0, 1);

  const found = [...new Set(rows.map((row) => labelFor(row[0])))];
  const period = findPeriod(found);
  const labels = period ? fillGaps(found.toSorted(), period) : found;
  const most = period ? MAX_DATES : MAX_BARS;
  if (labels.length > most) return `it has ${labels.length} labels, and a chart takes ${most}`;
  const series = gatherSeries(result, labels, drawn, split);
  if (typeof series === "string") return series;
  const leftOut = measures.filter((place) => !drawn.includes(place)).map((place) => header[place]!);
  return { subject: header[0]!, labels, period, series, leftOut };
}

/** Why a chart cannot be of some kind, if it cannot. */
export function objectToKind({ series }: Chart, kind: ChartKind): string | undefined {
  if (kind !== "pie") return undefined;
  if (series.length > 1) return "a pie shows one column of numbers, and one of labels";
  const slices = series[0]!.values.filter((value): value is number => Boolean(value));
  if (slices.length === 0) return "all its numbers are zero";
  if (slices.length > MAX_SLICES) {
    return `a pie takes ${MAX_SLICES} slices, and it has ${slices.length}`;
  }
  const hasBothSigns = slices.some((value) => value < 0) && slices.some((value) => value > 0);
  return hasBothSigns ? "a pie cannot show both positive and negative numbers" : undefined;
}

export function wordLeftOut({ leftOut }: Chart): string {
  return `Not drawn, as they would not share a scale: ${leftOut.map(quote).join(", ")}.`;
}

export function unitAt({ units }: Result, row: number, place: number): string | undefined {
  const known = units[place];
  const unit = Array.isArray(known) ? known[row] : known;
  return typeof unit === "string" ? unit : undefined;
}

/** It drops empty columns. Numbers that come first are labels, such as years, unless there are no others. */
function putLabelsFirst({ header, rows, units }: Result): Result {
  const places = [...header.keys()].filter((place) => rows.some((row) => row[place] !== null));
  const numeric = places.filter((place) => holdsNumbers(rows, place));
  if (numeric.length === 1 && numeric[0] === places[0]) places.push(places.shift()!);
  const pick = <T>(all: T[]): T[] => places.map((place) => all[place]!);
  return { header: pick(header), rows: rows.map(pick), units: pick(units) };
}

function gatherSeries(
  result: Result,
  labels: string[],
  drawn: number[],
  split?: number,
): Series[] | string {
  const positions = new Map(labels.map((label, position) => [label, position]));
  const all = new Map<string | number, Series>();
  for (const [at, row] of result.rows.entries()) {
    const label = labelFor(row[0]);
    const position = positions.get(label)!;
    for (const place of drawn) {
      const value = row[place];
      if (typeof value !== "number") continue;
      const name = split === undefined ? result.header[place]! : labelFor(row[split]);
      const key = split === undefined ? place : name;
      const unit = unitAt(result, at, place);
      const series = all.get(key) ?? { name, values: labels.map(() => null), unit };
      if (series.unit !== unit) return `${quote(name)} mixes currencies. Group by the currency too`;
      if (series.values[position] !== null) {
        return `${quote(label)} has several rows. Group them first`;
      }
      series.values[position] = value;
      all.set(key, series);
      if (all.size > MAX_SERIES) return `a chart takes ${MAX_SERIES} series, and it has more`;
    }
  }
  return [...all.values()];
}

function holdsNumbers(rows: Cell[][], place: number): boolean {
  const filled = rows.map((row) => row[place]).filter((cell) => cell !== null);
  return filled.length > 0 && filled.every((cell) => Number.isFinite(cell));
}

function labelFor(cell?: Cell): string {
  return String(cell ?? "") || BLANK;
}

function findPeriod(labels: string[]): Chart["period"] {
  const periods = Object.keys(PERIODS) as (keyof typeof PERIODS)[];
  return periods.find((period) => labels.every((label) => PERIODS[period].test(label)));
}

/** A month with no row must not look as if it had never been. */
function fillGaps(sorted: string[], period: Chart["period"]): string[] {
  if (period === "day") return sorted;
  const step = period === "year" ? 12 : 1;
  const countMonths = (label: string): number =>
    parseInt(label) * 12 + Number(label.slice(5) || 1) - 1;
  const first = countMonths(sorted[0]!);
  const length = (countMonths(sorted.at(-1)!) - first) / step + 1;
  return Array.from({ length }, (_, index) => {
    const months = first + index * step;
    const year = String(Math.floor(months / 12)).padStart(4, "0");
    return period === "year" ? year : `${year}-${String(months % 12 + 1).padStart(2, "0")}`;
  });
}
