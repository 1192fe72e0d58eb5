import type { Merge } from "../formats/table.ts";
import { parseCell } from "./cells/parsed_cell.ts";
import type { GridCell, GridRow } from "./grid.ts";

/** Fills merged cells down, in rows that come in order. An amount is not repeated: it counts once. */
export function mergeFiller(merges: Merge[]): (row: GridRow) => GridRow {
  const starting = Map.groupBy(merges, ({ row }) => row + 1);
  let open: (Merge & { cell: GridCell })[] = [];
  return (row) => {
    const { number, cells } = row;
    if (open.length > 0) {
      open = open.filter(({ lastRow }) => lastRow + 1 >= number);
      const firstOwn = cells.findIndex((cell) => cell !== undefined && cell !== "");
      for (const { column, cell } of firstOwn < 0 ? [] : open) {
        while (cells.length < column) cells.push(undefined);
        if (!isAmount(cell, column < firstOwn)) cells[column] = cell;
      }
    }
    for (const merge of starting.get(number) ?? []) {
      open.push({ ...merge, cell: cells[merge.column] });
    }
    return row;
  };
}

/** A whole number to the left of a row's own cells is a key, such as a year or an order's number. */
function isAmount(cell: GridCell, isLeading: boolean): boolean {
  const { kind, text } = parseCell(cell);
  return kind === "number" && !(isLeading && /^\d+$/.test(text));
}
