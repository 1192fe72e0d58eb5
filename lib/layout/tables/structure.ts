/** The lines of a frame or a region to a table, if that is what they are. */
import { runsOf } from "../../base/runs.ts";
import { fillCells, type PageTable } from "./cells.ts";
import { cutAtColumns, findOpenColumns, findRuledColumns, findSpan } from "./columns.ts";
import {
  centre,
  enclose,
  isFigure,
  type Line,
  middleOf,
  type Piece,
  type Stretch,
} from "./lines.ts";
import { hasFigures } from "./regions.ts";
import { groupIntoRows, type PlacedLine } from "./rows.ts";
import { type Frame, reaches, type Rule } from "./rules.ts";
import { FIGURES, FILLED, PROSE_WORDS } from "./tolerances.ts";

/** A header at the foot of a page has no figures under it, and at most this many lines. */
const HEADER_LINES = 2;

export function readFramed(all: Line[], frame: Frame): PageTable | undefined {
  // A title and notes are often inside the frame, in cells as wide as it is.
  const parted = all.filter((line) => isParted(line, frame));
  if (parted.length === 0) return undefined;
  const lines = all.slice(all.indexOf(parted[0]!), all.indexOf(parted.at(-1)!) + 1);
  const crowded = lines.filter((line) => hasUnruledColumns(line, frame));
  if (crowded.length > lines.length * 0.4) return readOpen(lines, frame.levels);
  const columns = findRuledColumns(frame);
  const placed = raiseCentred(lines, frame.levels).map((line) =>
    placeLine(line, line.pieces, (piece) => findSpan(findCell(piece, frame), columns))
  );
  const table = fillCells(groupIntoRows(placed, frame.levels, columns), columns, frame.levels);
  return isFilled(table) && table.rows.length > 1 && table.columns.length > 1 ? table : undefined;
}

/** Text in the middle of a cell of two rows is level with the rule between its neighbours. */
function raiseCentred(lines: Line[], levels: Rule[]): Line[] {
  const isCentred = ({ pieces, baseline, height }: Line): boolean => {
    const beside = levels.filter(({ at }) => at > baseline - height * 0.7 && at < baseline);
    const crosses = (rule: Rule): boolean => pieces.some((piece) => reaches(rule, centre(piece)));
    return beside.length > 0 && !beside.some(crosses);
  };
  return runsOf(lines, isCentred).map((run) => {
    return {
      ...run[0]!,
      pieces: run.flatMap(({ pieces }) => pieces).sort((a, b) => a.left - b.left),
    };
  });
}

function isParted(line: Line, { uprights, left, right }: Frame): boolean {
  const isInner = ({ at }: Rule): boolean => at > left + line.height && at < right - line.height;
  return uprights.some((rule) => isInner(rule) && reaches(rule, middleOf(line)));
}

function hasUnruledColumns({ pieces }: Line, frame: Frame): boolean {
  const starts = pieces.map((piece) => findCell(piece, frame).left);
  return pieces.some((piece, at) => starts[at] === starts[at - 1] && isFigure(piece));
}

function findCell(piece: Piece, { uprights, left, right }: Frame): Stretch {
  const [x, y] = [centre(piece), middleOf(piece)];
  const edges = uprights.filter(({ from, to }) => from < y && y < to).map(({ at }) => at);
  return {
    left: Math.max(left, ...edges.filter((edge) => edge < x)),
    right: Math.min(right, ...edges.filter((edge) => edge > x)),
  };
}

export function readOpen(lines: Line[], levels: Rule[]): PageTable | undefined {
  const isRuled = isRuledOff(lines, levels);
  const mayBeHeader = lines.length <= HEADER_LINES;
  if (!isRuled && !mayBeHeader && !lines.some(hasFigures)) return undefined;
  const columns = findOpenColumns(lines);
  if (columns.length < 2) return undefined;
  const placed = lines.map((line) => {
    const pieces = line.pieces.flatMap((piece) => cutAtColumns(piece, columns));
    return placeLine(line, pieces, (piece) => findSpan(piece, columns));
  });
  const table = fillCells(groupIntoRows(placed, levels, columns), columns, []);
  return { ...table, isFragment: !looksLikeTable(table, isRuled) };
}

/** Addresses side by side, prose in columns and a chart's labels are in line too. */
function looksLikeTable(table: PageTable, isRuled: boolean): boolean {
  const rows = table.rows.map((row) => row.filter(Boolean)).filter((row) => row.length > 1);
  const cells = rows.flat();
  // A first column of numbers says nothing, since lists and contents have one.
  const figures = rows.flatMap((row) => row.slice(1)).filter((text) => isFigure({ text })).length /
    cells.length;
  const isContents =
    rows.filter((row) => row.some((text) => text.includes(". . ."))).length * 3 > rows.length;
  const sentences = cells.filter((text) => text.split(" ").length >= PROSE_WORDS).length /
    cells.length;
  const isWide = table.columns.length > 2;
  const isLarge = rows.length > 2 || (rows.length === 2 && isWide && figures > FIGURES * 1.5);
  const hasFigures = figures >= (isWide ? FIGURES : FIGURES * 2);
  return isLarge && !isContents && isFilled(table) && sentences <= 0.6 && (isRuled || hasFigures);
}

/** Whether two rules or more run all the way across it. */
function isRuledOff(lines: Line[], levels: Rule[]): boolean {
  const { left, right } = enclose(lines.flatMap(({ pieces }) => pieces));
  const { baseline: first, height } = lines[0]!;
  const near = levels.filter(({ at }) =>
    at > first - height * 2 && at < lines.at(-1)!.baseline + height * 2
  );
  return near.filter((rule) => reaches(rule, left + height) && reaches(rule, right - height))
    .length > 1;
}

function isFilled({ rows }: PageTable): boolean {
  const cells = rows.flat();
  return cells.filter(Boolean).length >= cells.length * FILLED;
}

function placeLine(
  line: Line,
  pieces: Piece[],
  findColumns: (piece: Piece) => [first: number, last: number],
): PlacedLine {
  const placed = pieces.map((piece) => {
    const [column, lastColumn] = findColumns(piece);
    return { ...piece, column, lastColumn };
  });
  return { ...line, pieces: placed };
}
