/** Lines to the runs of them that may be a table, where no frame says so. */
import {
  centre,
  drop,
  enclose,
  isFigure,
  type Line,
  overlap,
  type Piece,
  toLine,
} from "./lines.ts";
import { findProse } from "./prose.ts";
import { findRulesBetween, reaches, type Rule } from "./rules.ts";
import { ALIGNED, BLOCK_DROP, PROSE_WORDS, ROW_DROP, WRAP_DROP } from "./tolerances.ts";

const MARKER = /^([^\p{L}\p{N}]|o|\(?(\d{1,2}(\.\d+)*|\p{L}|[ivx]+)[.)]|\[\d+\])$/u;
const CAPTION =
  /^(table|tabla|tabela|cuadro|quadro|figur[ea]|exhibit|chart|sources?|notes?|fuente|fonte|notas?)\s*(:|[\p{Lu}-]{0,3}\d)/iu;
/** So many lines of one cell may stand between two rows. */
const MAX_LOOSE_LINES = 5;
/** A row is held against this many of those above it. */
const ROWS_COMPARED = 12;

export function findRegions(all: Line[], levels: Rule[]): Line[][] {
  const prose = findProse(all);
  const runs: Line[][] = [[]];
  for (const whole of all) {
    const pieces = whole.pieces.filter((piece) => !prose.has(piece));
    const hasCaption = pieces.some(({ text }) => CAPTION.test(text));
    const isCrossed = whole.pieces.some((piece) =>
      prose.has(piece) && crosses(piece, runs.at(-1)!)
    );
    if (hasCaption || isCrossed) runs.push([]);
    if (hasCaption || pieces.length === 0) continue;
    const line = toLine(pieces);
    if (!goesOn(runs.at(-1)!, line, levels)) runs.push([]);
    runs.at(-1)!.push(line);
  }
  return runs.filter((run) => run.some(isRow)).map(trimEnds);
}

function crosses(piece: Piece, run: Line[]): boolean {
  const rows = run.slice(-ROWS_COMPARED).filter(isRow);
  return overlap(piece, enclose(rows.flatMap(({ pieces }) => pieces))) > 0;
}

/** A list's item has two pieces too, and so has a line with its number. */
export function isRow({ pieces }: Line): boolean {
  if (pieces.length !== 2) return pieces.length > 2;
  const [first, second] = pieces as [Piece, Piece];
  const isNumbered = /^\d+$/.test(first.text) && !isFigure(second);
  return !isNumbered && !MARKER.test(first.text);
}

export function hasFigures({ pieces }: Line): boolean {
  return pieces.slice(1).some(isFigure);
}

function goesOn(run: Line[], line: Line, levels: Rule[]): boolean {
  const above = run.at(-1);
  if (!above) return true;
  const distance = drop(above, line);
  const rows = run.slice(-ROWS_COMPARED * MAX_LOOSE_LINES).filter(isRow).slice(-ROWS_COMPARED);
  if (rows.length === 0) return distance <= ROW_DROP;
  if (distance > ROW_DROP || run.length - run.findLastIndex(isRow) > MAX_LOOSE_LINES) return false;
  const fullest = rows.reduce((most, row) => row.pieces.length >= most.pieces.length ? row : most);
  if (!isRow(line)) return !isSentenceAcross(line, fullest);
  const inLine = line.pieces.filter((piece) =>
    rows.some((row) => row.pieces.some((other) => isInLine(piece, other)))
  );
  if (inLine.length === line.pieces.length) return true;
  const isNear = above === rows.at(-1) && distance < BLOCK_DROP;
  const isUnderHeader = !hasFigures(rows.at(-1)!);
  if (!hasFigures(line)) {
    const isRuledOff = findRulesBetween(above, line, levels).some((rule) =>
      reaches(rule, centre(enclose(line.pieces)))
    );
    // What follows figures and is not in line with them is the header of another table.
    const isAfterData = rows.some(hasFigures) && (isRuledOff || distance > WRAP_DROP);
    const isMostlyInLine = inLine.length >= line.pieces.length * 0.7;
    return isMostlyInLine || (isNear && !isAfterData);
  }
  if (isNear && (isUnderHeader || inLine.length > 0)) return true;
  const fits = fitsColumns(fullest, line) || fitsColumns(rows.at(-1)!, line);
  return fits &&
    (isUnderHeader || (inLine.some(isFigure) && inLine.length * 2 >= line.pieces.length));
}

function isSentenceAcross({ pieces }: Line, row: Line): boolean {
  const crossed = row.pieces.filter((other) => overlap(enclose(pieces), other) > 0);
  return crossed.length > 1 && crossed[0] === row.pieces[0] &&
    pieces.at(-1)!.words.length >= PROSE_WORDS;
}

function isInLine(a: Piece, b: Piece): boolean {
  const offsets = [a.left - b.left, a.right - b.right, centre(a) - centre(b)];
  return offsets.some((offset) => Math.abs(offset) < a.height * ALIGNED);
}

/** Whether two rows have their gaps in the same places. */
function fitsColumns(a: Line, b: Line): boolean {
  const straddles = (line: Line, other: Line): boolean =>
    line.pieces.some((piece) => other.pieces.filter((one) => overlap(piece, one) > 0).length > 1);
  return !straddles(a, b) || !straddles(b, a);
}

/** Of the lone lines around the rows, keeps those that a heading or a last cell wraps into. */
function trimEnds(lines: Line[]): Line[] {
  const rows = lines.filter(isRow);
  const { left } = enclose(rows.flatMap(({ pieces }) => pieces));
  const labelled = rows.filter(({ pieces, height }) => pieces[0]!.left < left + height * 2);
  const second = enclose(labelled.map(({ pieces }) => pieces[1]!));
  const labels = enclose(
    labelled.map(({ pieces }) => pieces[0]!).filter(({ right }) => right < second.left),
  );
  const isHeading = (line: Line, next: Line): boolean =>
    drop(line, next) < BLOCK_DROP && line.pieces[0]!.left > labels.right &&
    line.height < next.height * 1.15;
  let first = lines.indexOf(rows[0]!);
  while (first > 0 && isHeading(lines[first - 1]!, lines[first]!)) first--;
  let last = lines.indexOf(rows.at(-1)!);
  while (last + 1 < lines.length && wrapsFrom(rows.at(-1)!, lines[last]!, lines[last + 1]!)) last++;
  return lines.slice(first, last + 1);
}

function wrapsFrom(row: Line, above: Line, line: Line): boolean {
  const under = row.pieces.filter((piece) => overlap(line.pieces[0]!, piece) > 0);
  const isSameFont = Math.abs(line.height - above.height) < above.height * 0.1;
  return drop(above, line) < WRAP_DROP && under.length === 1 && !isFigure(under[0]!) && isSameFont;
}
