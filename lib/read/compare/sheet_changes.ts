/** The differences between two workbooks, by row and cell. */
import { count, printable } from "../../base/words.ts";
import type { Section } from "../../content/document.ts";
import { cellAddress, placeLabel } from "../../formats/place.ts";
import { differences } from "./differences.ts";

interface SheetRow {
  index: number;
  /** By column. */
  cells: string[];
}

interface Sheet {
  name: string;
  label: string;
  rows: SheetRow[];
}

/** A column's place in the first sheet and in the second. */
type ColumnPair = [number, number];

/** How far ahead a changed row's new version is looked for. */
const PAIRING_ROWS = 30;
const HEADER_ROWS = 20;

export function sheetChanges(first: Section[], second: Section[]): string[] {
  const [olds, news] = [first.map(sheetOf), second.map(sheetOf)];
  const isIn = (sheets: Sheet[]) => ({ name }: Sheet): boolean =>
    sheets.some((sheet) => sheet.name === name);
  const gone = olds.filter((sheet) => !isIn(news)(sheet));
  const come = news.filter((sheet) => !isIn(olds)(sheet));
  // With as many gone as come, they were renamed.
  const areRenamed = gone.length === come.length;
  const changes = olds.flatMap((old) => {
    const renamed = areRenamed ? come[gone.indexOf(old)] : undefined;
    const now = renamed ?? news.find(({ name }) => name === old.name);
    if (!now) return wholeSheet(old, "removed");
    const isRelabelled = old.label !== now.label && old.name !== "" && now.name !== "";
    return [
      ...isRelabelled ? [`Sheet ${removed(old.label)} ${added(now.label)}`] : [],
      ...changesIn(old, now),
    ];
  });
  return [...changes, ...areRenamed ? [] : come.flatMap((sheet) => wholeSheet(sheet, "added"))].map(
    printable,
  );
}

function sheetOf({ place, text, cells }: Section): Sheet {
  const rows: SheetRow[] = [];
  const values = text.split("\n");
  for (const [at, index] of cells!.rows.entries()) {
    if (rows.at(-1)?.index !== index) rows.push({ index, cells: [] });
    rows.at(-1)!.cells[cells!.columns[at]!] = values[at]!;
  }
  return { name: place.kind === "sheet" ? place.name : "", label: placeLabel(place), rows };
}

function wholeSheet(sheet: Sheet, what: "added" | "removed"): string[] {
  const heading = `Sheet ${sheet.label} ${what}, with ${count(sheet.rows.length, "row")}`;
  return [heading, ...sheet.rows.map((row) => wholeRow(sheet, row, what))];
}

function changesIn(old: Sheet, now: Sheet): string[] {
  const columns = pairColumns(old.rows, now.rows);
  const keysOf = ({ rows }: Sheet, side: 0 | 1): string[] =>
    rows.map(({ cells }) => columns.map((pair) => cells[pair[side]] ?? "").join("\n"));
  const [oldKeys, newKeys] = [keysOf(old, 0), keysOf(now, 1)];
  const found = differences(oldKeys, newKeys);
  const indexes = ({ start, end }: { start: number; end: number }): number[] =>
    Array.from({ length: end - start }, (_, offset) => start + offset);

  const arrivals = Map.groupBy(
    found.flatMap(({ after }) => indexes(after)).reverse(),
    (at) => newKeys[at],
  );
  const movedTo = new Map<number, number>();
  for (const at of found.flatMap(({ before }) => indexes(before))) {
    const to = arrivals.get(oldKeys[at])?.pop();
    if (to !== undefined) movedTo.set(at, to);
  }
  const arrived = new Set(movedTo.values());
  const rowChanges = found.flatMap(({ before, after }) =>
    pairRows(
      indexes(before).filter((at) => !movedTo.has(at)).map((at) => old.rows[at]!),
      indexes(after).filter((at) => !arrived.has(at)).map((at) => now.rows[at]!),
      columns,
    )
  ).map(([from, to]) => {
    if (from && to) return cellChanges(now, from, to, columns);
    return from ? wholeRow(old, from, "removed") : wholeRow(now, to!, "added");
  });
  const moves = Array.from(
    movedTo,
    ([from, to]) =>
      `${prefixOf(old)}row ${old.rows[from]!.index + 1} moved to row ${now.rows[to]!.index + 1}`,
  );
  return [
    ...ownColumns(old, columns.map(([column]) => column), "removed"),
    ...ownColumns(now, columns.map(([, column]) => column), "added"),
    ...rowChanges,
    ...moves,
  ];
}

/** Goes by the headers, so that a new column does not make every cell beside it differ. */
function pairColumns(olds: SheetRow[], news: SheetRow[]): ColumnPair[] {
  const width = olds.concat(news).reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const [a, b] = [findHeader(olds), findHeader(news)];
  const inPlace = Array.from({ length: width }, (_, column): ColumnPair => [column, column]);
  const shared = a.filter((heading) => heading !== "" && b.includes(heading)).length;
  if (shared * 2 < Math.min(a.length, b.length) || shared === 0) return inPlace;
  const pairs: ColumnPair[] = [];
  let [atA, atB] = [0, 0];
  const pairUpTo = (endA: number, endB: number): void => {
    while (atA < endA && atB < endB) pairs.push([atA++, atB++]);
    [atA, atB] = [endA, endB];
  };
  for (const { before, after } of differences(a, b)) pairUpTo(before.end, after.end);
  pairUpTo(atA + width, atB + width);
  // A column that was moved has its heading on both sides, and no partner yet.
  const unpaired = (header: string[], side: 0 | 1): number[] =>
    [...header.keys()].filter((column) => !pairs.some((pair) => pair[side] === column));
  for (const column of unpaired(a, 0)) {
    const partner = unpaired(b, 1).find((other) => b[other] === a[column]);
    if (partner !== undefined) pairs.push([column, partner]);
  }
  return pairs;
}

/** The first of the fullest rows near the top. */
function findHeader(rows: SheetRow[]): string[] {
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  const fullest = rows.slice(0, HEADER_ROWS)
    .reduce((best: string[], { cells }) => filled(cells) > filled(best) ? cells : best, []);
  return Array.from(fullest, (cell) => cell ?? "");
}

/** The columns that only this sheet has, with all their cells. */
function ownColumns(sheet: Sheet, paired: number[], what: "added" | "removed"): string[] {
  const isPaired = new Set(paired);
  const own = sheet.rows.flatMap(({ index, cells }) =>
    cells.flatMap((value, column) => isPaired.has(column) ? [] : [{ index, column, value }])
  );
  return Array.from(Map.groupBy(own, ({ column }) => column), ([column, cells]) => {
    const listed = cells.map(({ index, value }) => `${cellAddress(index, column)}: ${value}`).join(
      " | ",
    );
    const letters = cellAddress(0, column).slice(0, -1);
    return `${prefixOf(sheet)}column ${letters} ${what}: ${MARKS[what](listed)}`;
  });
}

/** Takes a removed row and an added one for the same row if half of their cells agree. */
function pairRows(
  olds: SheetRow[],
  news: SheetRow[],
  columns: ColumnPair[],
): [SheetRow?, SheetRow?][] {
  const likeness = (old: SheetRow, now: SheetRow): number => {
    const filled = columns.filter(([a, b]) => old.cells[a] ?? now.cells[b]);
    return filled.filter(([a, b]) => old.cells[a] === now.cells[b]).length / (filled.length || 1);
  };
  const pairs: [SheetRow?, SheetRow?][] = [];
  let next = 0;
  for (const [at, old] of olds.entries()) {
    const scores = news.slice(next, next + PAIRING_ROWS).map((now) => likeness(old, now));
    const best = Math.max(0, ...scores);
    const ahead = scores.indexOf(best);
    const rivals = olds.slice(at + 1, at + PAIRING_ROWS);
    const isBest = best >= 0.5 &&
      !rivals.some((rival) => likeness(rival, news[next + ahead]!) > best);
    const isInPlace = olds.length - at === news.length - next &&
      (scores[0]! > 0 || old.cells.length === 1);
    if (!isBest && !isInPlace) {
      pairs.push([old, undefined]);
      continue;
    }
    for (const now of news.slice(next, isBest ? next + ahead : next)) pairs.push([undefined, now]);
    next += isBest ? ahead : 0;
    pairs.push([old, news[next++]]);
  }
  return pairs.concat(news.slice(next).map((now) => [undefined, now]));
}

function cellChanges(sheet: Sheet, old: SheetRow, now: SheetRow, columns: ColumnPair[]): string {
  const changed = columns.filter(([a, b]) => old.cells[a] !== now.cells[b]).map(([a, b]) => {
    const places = new Set([cellAddress(old.index, a), cellAddress(now.index, b)]);
    const [before, after] = [old.cells[a], now.cells[b]];
    const marked = [before && removed(before), after && added(after)].filter(Boolean).join(" ");
    return `${sheet.label && `${sheet.label}!`}${[...places].join(" → ")}: ${marked}`;
  });
  const same = columns.filter(([a, b]) => old.cells[a] && old.cells[a] === now.cells[b]);
  const key = same.slice(0, 2).map(([column]) => old.cells[column]!.slice(0, 40)).join(" | ");
  return changed.join("; ") + (key && ` (in the row of ${key})`);
}

function wholeRow(sheet: Sheet, { index, cells }: SheetRow, what: "added" | "removed"): string {
  const listed = cells.flatMap((value, column) => `${cellAddress(index, column)}: ${value}`).join(
    " | ",
  );
  return `${prefixOf(sheet)}row ${index + 1} ${what}: ${MARKS[what](listed)}`;
}

function prefixOf({ label }: Sheet): string {
  return label && `${label}, `;
}

const removed = (text: string): string => `[-${text}-]`;
const added = (text: string): string => `{+${text}+}`;
const MARKS = { added, removed };
