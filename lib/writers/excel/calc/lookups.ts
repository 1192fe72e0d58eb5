/** The functions that find a cell. */
import { LAST_COLUMN, LAST_ROW } from "../../../formats/sheets/area.ts";
import { parseReference } from "../../../formats/sheets/formula.ts";
import { locate } from "../precedents.ts";
import type { Value } from "../value.ts";
import type { Call, Definition } from "./call.ts";
import { matching } from "./criteria.ts";
import {
  BAD_REFERENCE,
  compare,
  Grid,
  isEqual,
  NOT_FOUND,
  type Operand,
  toBoolean,
  toGrid,
  toNumber,
  toText,
  Unknown,
  WRONG_TYPE,
} from "./operands.ts";

function wholeAt(call: Call, index: number, otherwise: number): number {
  return call.has(index) ? Math.trunc(toNumber(call.value(index))) : otherwise;
}

/** One row, one column or one cell of a grid. An index of -1 takes them all. */
function cut(call: Call, grid: Grid, row: number, column: number): Grid {
  if (row < -1 || column < -1) throw WRONG_TYPE;
  if (row >= grid.height || column >= grid.width) throw BAD_REFERENCE;
  if (grid.range) {
    const area = { ...grid.range.area };
    if (row >= 0) area.top = area.bottom = area.top + row;
    if (column >= 0) area.left = area.right = area.left + column;
    return call.open({ ...grid.range, area });
  }
  const values = grid.values.filter((_, at) =>
    (row < 0 || Math.floor(at / grid.width) === row) && (column < 0 || at % grid.width === column)
  );
  return new Grid(row < 0 ? grid.height : 1, column < 0 ? grid.width : 1, () => values);
}

/** A `direction` of 0 wants the value itself, 1 the last that is no greater, and -1 no less. */
function findPlace(wanted: Value, line: Grid, direction: number): number {
  if (line.height > 1 && line.width > 1) throw NOT_FOUND;
  if (wanted === null) throw NOT_FOUND;
  const { values } = line;
  const place = direction === 0
    ? values.findIndex(matching(wanted))
    : findInSorted(wanted, values, direction);
  if (place < 0) throw NOT_FOUND;
  return place;
}

function findInSorted(wanted: Value, values: Value[], direction: number): number {
  const isAlike = (value: Value): boolean => value !== null && typeof value === typeof wanted;
  const alike = values.filter(isAlike);
  if (alike.some((value, at) => at > 0 && compare(alike[at - 1]!, value) * direction > 0)) {
    throw new Unknown("it looks for the nearest value in a list that is not sorted");
  }
  return values.findLastIndex((value) => isAlike(value) && compare(value, wanted) * direction <= 0);
}

function tableLookup(isVertical: boolean): Definition {
  return [3, 4, (call) => {
    const table = toGrid(call.operand(1));
    const at = (along: number, across: number): Grid =>
      isVertical ? cut(call, table, along, across) : cut(call, table, across, along);
    const across = wholeAt(call, 2, 0) - 1;
    if (across < 0) throw WRONG_TYPE;
    const isSorted = call.count < 4 || toBoolean(call.value(3));
    return at(findPlace(call.value(0), at(-1, 0), Number(isSorted)), across).values[0] ?? null;
  }];
}

function xlookup(call: Call): Operand {
  const [wanted, keys, results] = [call.value(0), toGrid(call.array(1)), toGrid(call.array(2))];
  const order = wholeAt(call, 5, 1);
  if (wholeAt(call, 4, 0) !== 0 || Math.abs(order) !== 1 || wanted === null) {
    throw new Unknown("it is an unusual kind of XLOOKUP");
  }
  const isVertical = keys.width === 1 && keys.height === results.height;
  if (!isVertical && (keys.height > 1 || keys.width !== results.width)) throw WRONG_TYPE;
  const place = keys.values[order > 0 ? "findIndex" : "findLastIndex"]((key) =>
    isEqual(key, wanted)
  );
  if (place < 0) return call.has(3) ? call.operand(3) : NOT_FOUND;
  return isVertical ? cut(call, results, place, -1) : cut(call, results, -1, place);
}

function index(call: Call): Grid {
  const grid = toGrid(call.array(0));
  const [first, second] = [wholeAt(call, 1, 0) - 1, wholeAt(call, 2, 0) - 1];
  return call.count === 2 && grid.height === 1
    ? cut(call, grid, 0, first)
    : cut(call, grid, first, second);
}

function offset(call: Call): Grid {
  const { range, height, width } = toGrid(call.operand(0));
  if (!range) throw WRONG_TYPE;
  const top = range.area.top + wholeAt(call, 1, 0);
  const left = range.area.left + wholeAt(call, 2, 0);
  const bottom = top + wholeAt(call, 3, height) - 1;
  const right = left + wholeAt(call, 4, width) - 1;
  if (bottom < top || right < left) throw new Unknown("its OFFSET has no size");
  if (top < 0 || left < 0 || bottom > LAST_ROW || right > LAST_COLUMN) throw BAD_REFERENCE;
  return call.open({ ...range, area: { top, left, bottom, right } });
}

function indirect(call: Call): Grid {
  const reference = parseReference(toText(call.value(0)));
  const [range] = reference ? locate(call.book, reference, call.site.sheet) : [];
  if (!range) throw new Unknown("its INDIRECT is not to plain cells of this workbook");
  return call.open(range);
}

function position(edge: "top" | "left"): Definition {
  return [0, 1, (call) => {
    if (call.count === 0) return (edge === "top" ? call.site.row : call.site.column) + 1;
    const { range, height, width } = toGrid(call.operand(0));
    if (!range) throw WRONG_TYPE;
    const length = !call.isArray ? 1 : edge === "top" ? height : width;
    const numbers = (): Value[] => Array.from({ length }, (_, at) => range.area[edge] + at + 1);
    return edge === "top" ? new Grid(length, 1, numbers) : new Grid(1, length, numbers);
  }];
}

export const LOOKUPS: Record<string, Definition> = {
  VLOOKUP: tableLookup(true),
  HLOOKUP: tableLookup(false),
  XLOOKUP: [3, 6, xlookup],
  MATCH: [2, 3, (call) => {
    const direction = call.count < 3 ? 1 : Math.sign(wholeAt(call, 2, 0));
    return findPlace(call.value(0), toGrid(call.operand(1)), direction) + 1;
  }],
  INDEX: [2, 3, index],
  OFFSET: [3, 5, offset],
  INDIRECT: [1, 1, indirect],
  ROW: position("top"),
  COLUMN: position("left"),
  ROWS: [1, 1, (call) => toGrid(call.array(0)).height],
  COLUMNS: [1, 1, (call) => toGrid(call.array(0)).width],
};
