/** A table's lines to its rows: a line either begins one, or goes on with the cells above it. */
import { runsOf } from "../../base/runs.ts";
import { centre, drop, isFigure, type Line, type Piece, type Stretch } from "./lines.ts";
import { startsSmall } from "./prose.ts";
import { hasFigures } from "./regions.ts";
import { findRulesBetween, reaches, type Rule } from "./rules.ts";
import { WRAP_DROP } from "./tolerances.ts";

const MAX_HEADER_LINES = 8;
const YEAR = /^(19|20)\d\d(\D+\d+)?$/;

export interface PlacedPiece extends Piece {
  column: number;
  lastColumn: number;
}

export interface PlacedLine extends Line {
  pieces: PlacedPiece[];
}

export type Row = PlacedLine[];

export function groupIntoRows(lines: PlacedLine[], levels: Rule[], columns: Stretch[]): Row[] {
  const bands = runsOf(lines, (line, band) => {
    const between = findRulesBetween(band.at(-1)!, line, levels);
    return !line.pieces.some((piece) => between.some((rule) => reaches(rule, centre(piece))));
  });
  const headed = countHeaderLines(lines, bands);
  const tallest = Math.max(...bands.map(({ length }) => length));
  const isEachRowRuled = bands.length > 3 && tallest < lines.length * 0.6;
  return bands.flatMap((band) => {
    const header = band.filter((line) => lines.indexOf(line) < headed);
    const body = band.slice(header.length);
    const isOneRow = isEachRowRuled && !isStacked(body);
    return [...splitHeader(header), ...isOneRow ? [body] : splitBody(body, columns)];
  }).filter((row) => row.length > 0);
}

/** The lines above the first that has figures, or above the first rule that there is near it. */
function countHeaderLines(lines: PlacedLine[], bands: Row[]): number {
  const firstData = lines.findIndex(isData);
  const starts = bands.slice(1).map(([line]) => lines.indexOf(line!));
  if (firstData < 0) return starts[0] ?? 1;
  const ruled = starts.findLast((start) => start <= firstData);
  if ((ruled ?? firstData) > MAX_HEADER_LINES) return 1;
  // A label by itself is that of the first section.
  return ruled ??
    lines.slice(0, firstData).findLastIndex(({ pieces }) => pieces.at(-1)!.column > 0) + 1;
}

function isData({ pieces }: PlacedLine): boolean {
  if (pieces.length < 2) return false;
  const hasFigure = pieces.some((piece) =>
    piece.column > 0 && isFigure(piece) && !YEAR.test(piece.text)
  );
  const isLabelled = pieces.findIndex(({ text }) => text.endsWith(":")) === pieces.length - 2;
  return (hasFigure && pieces[0]!.column <= 1) || isLabelled;
}

/** A heading that spans columns has a row to itself. All the lines of the others are one. */
function splitHeader(lines: PlacedLine[]): Row[] {
  const isAboveSeveral = ({ column, lastColumn }: PlacedPiece, { pieces }: PlacedLine): boolean => {
    const under = pieces.filter((piece) => piece.column >= column && piece.column <= lastColumn);
    return under.some((piece) => piece.column !== under[0]!.column);
  };
  return runsOf(
    lines,
    (line, row) => !row.some(({ pieces }) => pieces.some((piece) => isAboveSeveral(piece, line))),
  );
}

/** Whether figures stand under one another between two rules, which then hold several rows. */
function isStacked(lines: PlacedLine[]): boolean {
  const [first, ...others] = lines.filter(hasFigures).map(({ pieces }) => pieces[0]!);
  return others.some((label) => label.column === first!.column && !goesOn(label));
}

function splitBody(lines: PlacedLine[], columns: Stretch[]): Row[] {
  const isOfFigures = lines.filter(hasOwnFigures).length * 4 >= lines.length;
  return runsOf(lines, (line, row) => {
    const distance = drop(row.at(-1)!, line);
    if (distance > WRAP_DROP) return false;
    const above = row.flatMap(({ pieces }) => pieces);
    // What is centred on a cell of two lines stands between them.
    const isBetween = distance < 0.8;
    if (hasOwnFigures(line) && row.some(hasOwnFigures)) {
      return isBetween &&
        !line.pieces.some(({ column }) => above.some((one) => one.column === column));
    }
    const first = line.pieces[0]!;
    const upper = above.findLast(({ column }) => column === first.column);
    if (isBetween) return true;
    if (above[0]!.column < first.column) {
      return !hasOwnFigures(line) || row[0]!.pieces.length > 1 ||
        (!upper && line.pieces.every(isFigure));
    }
    if (!upper || isFigure(upper) || upper.text.endsWith(":")) return false;
    if (goesOn(first) && !startsSmall(above[0]!)) return true;
    const hadNoRoom =
      upper.right + first.words[0]!.right - first.left > columns[first.column]!.right;
    if (!isOfFigures) return hadNoRoom && line.pieces.length < row[0]!.pieces.length;
    return hadNoRoom && (hasOwnFigures(line) || first.left > upper.left + 1);
  });
}

/** Whether a label reads as the rest of the one above. */
function goesOn(label: Piece): boolean {
  return startsSmall(label) || (label.text[0] === "(" && !isFigure(label));
}

function hasOwnFigures({ pieces }: PlacedLine): boolean {
  return pieces.some((piece) => piece.column > 0 && isFigure(piece));
}
