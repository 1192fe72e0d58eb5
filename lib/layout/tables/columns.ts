/** A table's lines to its columns: between its rules, or between the gaps that its rows share. */
import { runsOf } from "../../base/runs.ts";
import {
  centre,
  enclose,
  isLeader,
  type Line,
  overlap,
  type Piece,
  type Stretch,
  toPiece,
} from "./lines.ts";
import type { Frame } from "./rules.ts";

export function findRuledColumns({ uprights, left, right }: Frame): Stretch[] {
  const edges = [...new Set([left, right, ...uprights.map(({ at }) => at)])].sort((a, b) => a - b);
  return edges.slice(1).map((edge, index) => ({ left: edges[index]!, right: edge }));
}

export function findOpenColumns(lines: Line[]): Stretch[] {
  const rows = lines.filter(({ pieces }) => pieces.length > 1);
  const own = rows.flatMap(({ pieces }) => pieces).filter((piece) => !isSpanning(piece, rows));
  const columns: (Stretch & { pieces: Piece[] })[] = [];
  for (const piece of own.sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && piece.left < last.right) {
      last.right = Math.max(last.right, piece.right);
      last.pieces.push(piece);
    } else columns.push({ left: piece.left, right: piece.right, pieces: [piece] });
  }
  return joinStrays(columns, rows);
}

/** Whether a piece covers a gap of more rows than it has companions. */
function isSpanning(piece: Piece, rows: Line[]): boolean {
  if (isLeader(piece)) return false;
  for (const { pieces } of rows) {
    const index = pieces.findIndex((other) => overlap(piece, other) > 0);
    const next = pieces[index + 1];
    if (index < 0 || !next || overlap(piece, next) <= 0) continue;
    const gap = { left: pieces[index]!.right, right: next.left };
    const covers = (other: Stretch): boolean => other.left <= gap.left && other.right >= gap.right;
    const covering = rows.filter((row) => row.pieces.some(covers)).length;
    const parted = rows.filter((row) =>
      row.pieces.filter((other) => overlap(piece, other) > 0).length > 1
    );
    return parted.length >= covering;
  }
  return false;
}

/** A heading that is set to one side and figures that are set to the other are one column. */
function joinStrays(columns: (Stretch & { pieces: Piece[] })[], rows: Line[]): Stretch[] {
  const rowOf = new Map(rows.flatMap((row) => row.pieces.map((piece) => [piece, row])));
  const sparse = Math.max(1, rows.length / 8);
  const joined = [...columns];
  for (const stray of columns.filter(({ pieces }) => pieces.length <= sparse)) {
    const at = joined.indexOf(stray);
    const own = new Set(stray.pieces.map((piece) => rowOf.get(piece)));
    const [nearest] = [joined[at - 1], joined[at + 1]].filter((other) => other !== undefined)
      .filter(({ pieces }) => !pieces.some((piece) => own.has(rowOf.get(piece))))
      .sort((a, b) => overlap(b, stray) - overlap(a, stray));
    // An amount by itself is a column, such as a month's one deposit.
    if (!nearest || -overlap(nearest, stray) > stray.pieces[0]!.height * 4) continue;
    Object.assign(nearest, enclose([nearest, stray]), {
      pieces: [...nearest.pieces, ...stray.pieces],
    });
    joined.splice(at, 1);
  }
  return joined;
}

/** The first and the last column that a piece is in, or else the nearest. */
export function findSpan(piece: Stretch, columns: Stretch[]): [first: number, last: number] {
  const overlaps = columns.map((column) => overlap(piece, column));
  const first = overlaps.findIndex((amount) => amount > 0);
  const nearest = overlaps.indexOf(Math.max(...overlaps));
  return first < 0 ? [nearest, nearest] : [first, overlaps.findLastIndex((amount) => amount > 0)];
}

/** Two cells that nearly touch were taken for one piece. It is cut if each part then has a column. */
export function cutAtColumns(piece: Piece, columns: Stretch[]): Piece[] {
  const [first, last] = findSpan(piece, columns);
  if (first === last) return [piece];
  const columnOf = (word: Stretch): number =>
    findSpan({ left: centre(word), right: centre(word) + 0.1 }, columns)[0];
  const parts = runsOf(piece.words, (word, [start]) => columnOf(word) === columnOf(start!)).map(
    toPiece,
  );
  const isInLine = (part: Piece): boolean => {
    const column = columns[columnOf(part)]!;
    const reach = part.height * 0.15;
    const [own, other] = findSpan(part, columns);
    return own === other &&
      (Math.abs(part.left - column.left) < reach || Math.abs(part.right - column.right) < reach);
  };
  return parts.slice(1).every(isInLine) ? parts : [piece];
}
