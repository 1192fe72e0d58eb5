/** Makes `Credit - Debit` work where one of the two is blank in each row. In SQL that gives NULL. */
import { count, printable, quote } from "../../base/words.ts";
import { namesCredit, namesDebit } from "../loading/signs.ts";
import type { Note } from "../note.ts";
import { groupArithmetic, isLink, type Piece, splitAt, wrap } from "./pieces.ts";
import { type Correction, isCall, type Query, SUMS, type TableColumn } from "./query.ts";

/** What is added or subtracted. */
interface Term {
  pieces: Piece[];
  /** The columns whose blanks make it NULL. */
  columns: TableColumn[];
  /** It is NULL when a sum in it has no rows. */
  isSum: boolean;
}

export function correctBlanks(query: Query): Correction {
  const correction: Correction = { edits: [], notes: [] };
  const { outline } = query;
  const summed = new Set(query.callsOf(...SUMS).flatMap((call) => outline.sourcesOf(call.inner)));
  for (const run of outline.lists.flatMap(groupArithmetic)) {
    const terms = splitAt(run, "+", "-").filter(({ length }) => length > 0)
      .map((pieces) => readTerm(pieces, query));
    if (terms.length < 2) continue;
    const sums = terms.filter(({ isSum }) => isSum);
    const { blank, notes } = weighBlanks(run, terms, summed.has(run[0]!), query);
    const zeroed = [...sums.length > 1 ? sums : [], ...blank];
    for (const { pieces } of zeroed) correction.edits.push(...wrap(pieces, "coalesce(", ", 0)"));
    // A row with nothing at all stays NULL, for the sake of count and avg.
    if (
      blank.length === terms.length &&
      terms.every(({ pieces }) => pieces.length === 1 && pieces[0]!.kind === "name")
    ) {
      const names = terms.map(({ pieces }) => outline.textOf(pieces));
      correction.edits.push({ start: run.at(-1)!.end, text: ` + 0 * coalesce(${names.join()})` });
    }
    correction.notes.push(...notes, ...aboutNegativeDebits(run, terms, query));
  }
  return correction;
}

function readTerm(pieces: Piece[], query: Query): Term {
  const isOpaque = (piece: Piece): boolean =>
    piece.kind === "case" || (piece.kind === "call" && !isCall(piece, "abs", "round", "cast"));
  const sources = query.outline.sourcesOf(pieces, isOpaque);
  const opaque = sources.filter(isOpaque);
  const columns = query.columnsAmong(sources);
  const isPlain = !pieces.some((piece) => isLink(piece, "/", "%", "||")) &&
    columns.every(({ type }) => type !== "date");
  const isSum = isPlain && columns.length === 0 && opaque.length > 0 &&
    opaque.every((piece) => isCall(piece, "sum"));
  return { pieces, columns: isPlain && opaque.length === 0 ? columns : [], isSum };
}

/** Which terms count as 0 where they are blank. */
function weighBlanks(
  run: Piece[],
  terms: Term[],
  isSummed: boolean,
  query: Query,
): { blank: Term[]; notes: Note[] } {
  const columns = [...new Set(terms.flatMap((term) => term.columns))];
  const withColumns = terms.filter((term) => term.columns.length > 0);
  if (columns.length < 2 || withColumns.length < 2) return { blank: [], notes: [] };
  const gappy = columns.filter(({ table, storedAs }) =>
    query.countRows(table, `${storedAs} ISNULL`) > 0
  );
  const sides = columns.filter((a) => columns.some((b) => areSides(a, b, query)));
  const others = gappy.filter((column) => !sides.includes(column));
  const zeroed = isSummed ? [...sides, ...others] : sides;
  const blank = gappy.length === 0
    ? []
    : terms.filter((term) => term.columns.some((column) => zeroed.includes(column)));
  if (others.length === 0 || query.outline.names.has("null")) return { blank, notes: [] };
  const gaps = others.map(({ table, name, storedAs }) =>
    `${quote(name)} is blank in ${count(query.countRows(table, `${storedAs} ISNULL`), "row")}`
  ).join(" and ");
  const text = printable(query.outline.textOf(run));
  // A blank tip adds nothing, but a blank reading of a meter is not a reading of 0.
  const note = isSummed
    ? {
      text: `${gaps}, which ${text} counts as 0`,
      isCheck: run.some((piece) => isLink(piece, "-")),
    }
    : { text: `${gaps}, where ${text} is NULL. ifnull(…, 0) counts a blank as 0`, isCheck: true };
  return { blank, notes: [note] };
}

/** Whether two columns are money out and money in: by their names, or since no row has both. */
function areSides(a: TableColumn, b: TableColumn, query: Query): boolean {
  if (a === b || a.table !== b.table) return false;
  const areNamed = (debit: string, credit: string): boolean =>
    namesDebit(debit) && namesCredit(credit);
  if (areNamed(a.name, b.name) || areNamed(b.name, a.name)) return true;
  return query.countRows(a.table, `${a.storedAs} <> 0 AND ${b.storedAs} <> 0`) === 0;
}

/** Some banks write a debit with a minus in its own column, and to subtract that adds it. */
function aboutNegativeDebits(run: Piece[], terms: Term[], query: Query): Note[] {
  const settleColumns = ({ pieces }: Term): TableColumn[] => {
    const sources = query.outline.sourcesOf(pieces, (piece) => isCall(piece, "abs"));
    const isNegated = sources.some(({ inner }) => isLink(inner[0], "-"));
    return isNegated ? [] : query.columnsAmong(sources).filter(({ type }) => type !== "date");
  };
  const [credit] = settleColumns(terms[0]!);
  const [debit] = settleColumns(terms[1]!);
  if (!credit || !debit || terms.length > 2 || !run.some((piece) => isLink(piece, "-"))) return [];
  const countRows = (test: string): number =>
    query.countRows(debit.table, `${debit.storedAs} ${test}`);
  if (!areSides(credit, debit, query) || countRows("< 0") <= countRows("> 0")) return [];
  const text =
    `${quote(debit.name)} is negative already, so ${printable(query.outline.textOf(run))} ` +
    "adds the two sides together. Write + for the net amount";
  return [{ text, isCheck: true }];
}
