/** Makes a file's numbers divide exactly. Explicit integers keep SQLite's rule, and drop the remainder. */
import { printable } from "../../base/words.ts";
import { groupArithmetic, isLink, type Piece, splitAt } from "./pieces.ts";
import { type Correction, isCall, type Query } from "./query.ts";

export function correctDivisions(query: Query): Correction {
  const correction: Correction = { edits: [], notes: [] };
  const { outline } = query;
  const roundings = query.callsOf("cast", "floor", "ceil", "ceiling", "round", "trunc");
  const rounded = new Set(roundings.flatMap((call) => outline.sourcesOf(call.inner)));
  for (const run of outline.lists.flatMap(groupArithmetic)) {
    for (const term of splitAt(run, "+", "-")) {
      for (const [at, sign] of term.entries()) {
        const divisor = term[at + 1];
        if (!isLink(sign, "/") || !divisor || at === 0) continue;
        const sources = outline.sourcesOf(term.slice(0, at + 2), isExplicitInteger);
        // Half of a count is how the middle row is found.
        const hasCount = divisor.key !== "2" && sources.some((piece) => isCall(piece, "count"));
        const columns = query.columnsAmong(sources).filter(({ type }) => type !== "date");
        if (columns.length === 0 && !hasCount) continue;
        correction.edits.push({ start: sign.start, text: " * 1.0 " });
        const isWhole = columns.length > 0 && columns.every(({ type }) => type === "integer") &&
          sources.every(({ kind, key }) =>
            kind !== "call" && (kind !== "number" || !key.includes("."))
          );
        if (!isWhole || rounded.has(divisor) || !makesGroups(term, at, run, query)) continue;
        const text = printable(outline.textOf(term.slice(0, at + 2)));
        correction.notes.push({
          text: `${text} keeps its fraction, as a file's numbers divide exactly. To drop the ` +
            `remainder, as for a quarter, write CAST(${text} AS INTEGER)`,
          isCheck: true,
        });
      }
    }
  }
  return correction;
}

function isExplicitInteger(piece: Piece): boolean {
  return isCall(piece, "cast") &&
    splitAt(piece.inner, "as").at(-1)!.some(({ key }) => key.includes("int"));
}

/** Whether a division is written as those that put numbers into quarters or decades are. */
function makesGroups(term: Piece[], at: number, run: Piece[], query: Query): boolean {
  const [dividend, divisor] = [term[at - 1]!, term[at + 1]!];
  if (divisor.kind !== "number") return false;
  const isShifted = dividend.kind === "brackets" && dividend.inner.length === 3 &&
    isLink(dividend.inner[1], "+", "-") && dividend.inner.some(({ kind }) => kind === "number");
  const after = run[run.indexOf(divisor) + 2];
  const isFollowed = after?.kind === "number";
  const { outline } = query;
  const isSummed = query.callsOf("sum", "total", "avg", "min", "max")
    .some((call) => outline.sourcesOf(call.inner).includes(divisor));
  const isGrouped = outline.lists.flat().some((piece) => isLink(piece, "group"));
  const isCompared = outline.isFollowedBy([divisor], "=", "==", "in");
  return isShifted || isFollowed || isCompared || (isGrouped && !isSummed);
}
