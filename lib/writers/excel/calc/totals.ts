/** The functions that make one number of many. */
import { findAll } from "../../office/elements.ts";
import type { Sheet } from "../sheet.ts";
import { CellError, type Value } from "../value.ts";
import type { Workbook } from "../workbook.ts";
import { type Call, type Definition, listOperands, MANY } from "./call.ts";
import { parseCriterion } from "./criteria.ts";
import {
  BAD_NUMBER,
  catchError,
  divide,
  Grid,
  isEqual,
  NOT_FOUND,
  type Operand,
  sum,
  toGrid,
  toNumber,
  Unknown,
  WRONG_TYPE,
} from "./operands.ts";

type Total = (values: Value[]) => number;

/** Text and empty cells are passed over, and an error is passed on. */
function keepNumbers(values: Value[]): number[] {
  const error = values.find((value) => value instanceof CellError);
  if (error) throw error;
  return values.filter((value) => typeof value === "number");
}

function ofNumbers(total: (numbers: number[]) => number): Total {
  return (values) => total(keepNumbers(values));
}

function folding(step: (a: number, b: number) => number): Total {
  return ofNumbers((numbers) => numbers.length > 0 ? numbers.reduce((a, b) => step(a, b)) : 0);
}

function average(numbers: number[]): number {
  return divide(sum(numbers), numbers.length);
}

function deviation(lostDegrees: number): Total {
  return ofNumbers((numbers) => {
    const mean = average(numbers);
    const squares = sum(numbers.map((number) => (number - mean) ** 2));
    return Math.sqrt(divide(squares, numbers.length - lostDegrees));
  });
}

function nthSmallest(numbers: number[], place: number): number {
  const found = numbers.toSorted((a, b) => a - b)[place];
  if (found === undefined) throw BAD_NUMBER;
  return found;
}

/** In the order of SUBTOTAL's first argument. */
const PLAIN = {
  AVERAGE: ofNumbers(average),
  COUNT: (values) => values.filter((value) => typeof value === "number").length,
  COUNTA: (values) => values.filter((value) => value !== null).length,
  MAX: folding(Math.max),
  MIN: folding(Math.min),
  PRODUCT: folding((a, b) => a * b),
  STDEV: deviation(1),
  STDEVP: deviation(0),
  SUM: ofNumbers(sum),
} satisfies Record<string, Total>;

/** The values of ranges, and those given outright as `convert` takes them. */
export function gather(operands: Operand[], convert: (value: Value) => Value): Value[] {
  const lists = operands.flat().map((one) => one instanceof Grid ? one.values : [convert(one)]);
  return lists.length === 1 ? lists[0]! : ([] as Value[]).concat(...lists);
}

function overArguments(total: Total): Definition {
  const convert = (value: Value): Value => catchError(() => toNumber(value));
  return [1, MANY, (call) => total(gather(listOperands(call), convert))];
}

function isFiltered(book: Workbook, sheet: Sheet): boolean {
  return findAll(sheet.frame, "filterColumn").length > 0 ||
    book.listParts(sheet, "table").some((part) => book.file.text(part).includes("filterColumn"));
}

/** It passes over other subtotals and filtered rows, and from 101 on over hidden rows too. */
function subtotal(call: Call): number {
  const code = toNumber(call.value(0));
  const total = Object.values(PLAIN)[code % 100 - 1];
  if (!total) throw new Unknown("it is an unusual kind of SUBTOTAL");
  return total(
    listOperands(call, 1).map(toGrid).flatMap(({ values, width, range }) => {
      if (!range) throw WRONG_TYPE;
      const { sheet, area } = range;
      const skipsHidden = code > 100 || isFiltered(call.book, sheet);
      return values.filter((_, index) => {
        const row = sheet.rows[area.top + Math.floor(index / width)];
        const isSubtotal = row?.cells[area.left + index % width]?.formula?.shape.calls.has(
          "SUBTOTAL",
        );
        return !isSubtotal && !(skipsHidden && row?.isHidden);
      });
    }),
  );
}

/** The cells of a grid whose places meet each pair of a range and a criterion, given by the range's index. */
function select(call: Call, grid: Grid, pairs: number[]): Value[] {
  const tests = pairs.map((index) => {
    const tested = toGrid(call.operand(index));
    if (tested.height !== grid.height || tested.width !== grid.width) {
      throw new Unknown("its ranges differ in size");
    }
    return { values: tested.values, meets: parseCriterion(call.value(index + 1)) };
  });
  return grid.values.filter((_, at) =>
    tests.every(({ values, meets }) => meets(values[at] ?? null))
  );
}

function listPairs({ count }: Call, from: number): number[] {
  if ((count - from) % 2 !== 0) throw new Unknown("a range of it has no criterion");
  return Array.from({ length: (count - from) / 2 }, (_, pair) => from + pair * 2);
}

function ifOne(total: Total): Definition {
  return [2, 3, (call) => total(select(call, toGrid(call.operand(call.has(2) ? 2 : 0)), [0]))];
}

function ifAll(total: Total): Definition {
  return [3, MANY, (call) => total(select(call, toGrid(call.operand(0)), listPairs(call, 1)))];
}

function countIf(call: Call): number {
  const grid = toGrid(call.operand(0));
  const pairs = listPairs(call, 0);
  const countsEmpty = pairs.every((index) => parseCriterion(call.value(index + 1))(null));
  return select(call, grid, pairs).length + (countsEmpty ? grid.size - grid.values.length : 0);
}

function sumProducts(call: Call): number {
  const grids = Array.from({ length: call.count }, (_, index) => toGrid(call.array(index)));
  const [{ height, width }] = grids as [Grid];
  if (grids.some((grid) => grid.height !== height || grid.width !== width)) throw WRONG_TYPE;
  const lists = grids.map(({ values }) => values);
  lists.forEach(keepNumbers);
  const factor = (value: Value | undefined): number => typeof value === "number" ? value : 0;
  return sum(
    lists[0]!.map((_, at) => lists.reduce((product, list) => product * factor(list[at]), 1)),
  );
}

function numbersAt(call: Call, index: number): number[] {
  return keepNumbers(toGrid(call.operand(index)).values);
}

function rank(call: Call): number {
  const [number, numbers] = [toNumber(call.value(0)), numbersAt(call, 1)];
  const others = numbers.filter((one) => !isEqual(one, number));
  if (others.length === numbers.length) throw NOT_FOUND;
  const isRising = call.has(2) && toNumber(call.value(2)) !== 0;
  return 1 + others.filter((one) => isRising ? one < number : one > number).length;
}

export const TOTALS: Record<string, Definition> = {
  ...Object.fromEntries(Object.entries(PLAIN).map(([name, total]) => [name, overArguments(total)])),
  "STDEV.S": overArguments(PLAIN.STDEV),
  "STDEV.P": overArguments(PLAIN.STDEVP),
  MEDIAN: overArguments(ofNumbers((numbers) => {
    const middle = (numbers.length - 1) / 2;
    return (nthSmallest(numbers, Math.floor(middle)) + nthSmallest(numbers, Math.ceil(middle))) / 2;
  })),
  SUBTOTAL: [2, MANY, subtotal],
  SUMPRODUCT: [1, MANY, sumProducts],
  SUMIF: ifOne(PLAIN.SUM),
  AVERAGEIF: ifOne(PLAIN.AVERAGE),
  SUMIFS: ifAll(PLAIN.SUM),
  AVERAGEIFS: ifAll(PLAIN.AVERAGE),
  MAXIFS: ifAll(PLAIN.MAX),
  MINIFS: ifAll(PLAIN.MIN),
  COUNTIF: [2, 2, countIf],
  COUNTIFS: [2, MANY, countIf],
  COUNTBLANK: [1, 1, (call) => {
    const { size, values } = toGrid(call.operand(0));
    return size - values.filter((value) => value !== null && value !== "").length;
  }],
  SMALL: [2, 2, (call) => nthSmallest(numbersAt(call, 0), toNumber(call.value(1)) - 1)],
  LARGE: [2, 2, (call) => {
    const numbers = numbersAt(call, 0);
    return nthSmallest(numbers, numbers.length - toNumber(call.value(1)));
  }],
  RANK: [2, 3, rank],
  "RANK.EQ": [2, 3, rank],
  NPV: [2, MANY, (call) => {
    const growth = 1 + toNumber(call.value(0));
    const flows = keepNumbers(gather(listOperands(call, 1), toNumber));
    return sum(flows.map((flow, index) => divide(flow, growth ** (index + 1))));
  }],
};
