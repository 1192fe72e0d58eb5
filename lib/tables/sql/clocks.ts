/** Makes `"End" - Start` count the minutes. A time of day is text, of which SQLite reads the hour. */
import { count, printable } from "../../base/words.ts";
import { readTimeOfDay } from "../cells/numbers.ts";
import { HOURS_FUNCTION } from "./functions.ts";
import { groupArithmetic, isLink, type Piece } from "./pieces.ts";
import { type Correction, type Query, type TableColumn } from "./query.ts";

const CELLS_TRIED = 20;
const KEEP_TIMES = ["min", "max", "coalesce", "ifnull"];

export function correctClocks(query: Query): Correction {
  const { outline } = query;
  const findClock = (name: Piece): TableColumn | undefined =>
    query.trace([name], KEEP_TIMES).columns.find(({ type, table, storedAs }) =>
      type === "text" && query.distinctValues(table, storedAs, CELLS_TRIED)
        .some((text) => readTimeOfDay(text ?? "") !== undefined)
    );
  const runs = outline.lists.flatMap(groupArithmetic)
    .filter((run) => run.length > 1 && !run.some((piece) => isLink(piece, "||")));
  const names = new Set<Piece>();
  const notes = runs.flatMap((run) => {
    const clocks = query.trace(run, KEEP_TIMES).sources.filter((piece) =>
      piece.kind === "name" && piece.start >= run[0]!.start && piece.end <= run.at(-1)!.end &&
      findClock(piece)
    );
    if (clocks.length === 0) return [];
    for (const name of clocks) names.add(name);
    const text = printable(outline.textOf(run));
    const [end, start] = isLink(run[1], "-") ? clocks.map(findClock) : [];
    const nights = end && end.table === start?.table && query.countRows(
      end.table,
      `${HOURS_FUNCTION}(${end.storedAs}) < ${HOURS_FUNCTION}(${start.storedAs})`,
    );
    if (!nights) return [{ text: `${text} takes times as hours: 7:30 is 7.5` }];
    const rows = count(nights, "row");
    return [{
      text: `${text} is negative in ${rows}. Past midnight, each lacks 24 hours`,
      isCheck: true,
    }];
  });
  const edits = Array.from(names, (name) => ({
    start: name.start,
    end: name.end,
    text: ` ${HOURS_FUNCTION}(${outline.textOf([name])})`,
  }));
  return { edits, notes };
}
