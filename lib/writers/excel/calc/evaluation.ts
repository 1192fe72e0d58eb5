/** Works out one formula, in one cell. */
import {
  type AstExpression,
  type CallExpression,
  parse,
  type ReferenceIdentifier,
} from "@borgar/fx/xlsx";
import { ifPossible } from "../../../base/errors.ts";
import { holds } from "../../../formats/sheets/area.ts";
import { Formula, functionName, type Shape } from "../../../formats/sheets/formula.ts";
import { findMeaning, isRelative, locate, type Range } from "../precedents.ts";
import type { Site } from "../sheet.ts";
import { CellError, type Value } from "../value.ts";
import type { Workbook } from "../workbook.ts";
import type { Call, Definition } from "./call.ts";
import { DATES } from "./dates.ts";
import { LOGIC } from "./logic.ts";
import { LOOKUPS } from "./lookups.ts";
import { NUMBERS } from "./numbers.ts";
import {
  add,
  BAD_NUMBER,
  catchError,
  compare,
  COMPARISONS,
  divide,
  Grid,
  type Operand,
  power,
  toGrid,
  toNumber,
  toText,
  Unknown,
} from "./operands.ts";
import { requireShort, TEXTS } from "./texts.ts";
import { TOTALS } from "./totals.ts";

/** Where an evaluation gets its cells. */
export interface Source {
  book: Workbook;
  open(range: Range): Grid;
  /** Counts work, and throws once there has been too much. */
  spend(steps: number): void;
  /** Told when one cell of a range is taken for all of it, as Excel does outside array formulas. */
  onNarrowing(site: Site): void;
}

const FUNCTIONS: Map<string, Definition> = new Map(
  Object.entries({ ...NUMBERS, ...TOTALS, ...LOOKUPS, ...LOGIC, ...TEXTS, ...DATES }),
);

const UNARY: Record<string, (value: Value) => Value> = {
  "+": (value) => value,
  "-": (value) => -toNumber(value),
  "%": (value) => toNumber(value) / 100,
};

const BINARY: Record<string, (a: Value, b: Value) => Value> = {
  "+": (a, b) => add(toNumber(a), toNumber(b)),
  "-": (a, b) => add(toNumber(a), -toNumber(b)),
  "*": (a, b) => toNumber(a) * toNumber(b),
  "/": (a, b) => divide(toNumber(a), toNumber(b)),
  "^": (a, b) => power(toNumber(a), toNumber(b)),
  "&": (a, b) => requireShort(toText(a) + toText(b)),
  ...Object.fromEntries(
    Object.entries(COMPARISONS).map((
      [sign, passes],
    ) => [sign, (a: Value, b: Value) => passes(compare(a, b))]),
  ),
};

/** Inside SUMPRODUCT these take a range whole only if the formula is an array formula. */
const NOT_FORCED = ["IF", "IFERROR", "IFNA"];
const MAX_NESTED_NAMES = 16;

const trees = new WeakMap<Shape, AstExpression | undefined>();

/** Nothing if it is not well formed. */
export function parseTree({ shape }: Formula): AstExpression | undefined {
  if (!trees.has(shape)) trees.set(shape, ifPossible(() => parse(shape.tokens)));
  return trees.get(shape);
}

/** `forced` is inside an argument that is always taken as an array. */
type Mode = "plain" | "array" | "forced";

export class Evaluation {
  constructor(
    private source: Source,
    private formula: Formula,
    private site: Site,
    private depth = 0,
  ) {}

  run(mode: Mode): Operand {
    const tree = parseTree(this.formula);
    if (!tree || this.depth > MAX_NESTED_NAMES) throw new Unknown("its formula is not understood");
    return this.#evaluate(tree, mode);
  }

  /** The one value that an operand stands for outside an array formula. */
  narrow(operand: Operand): Value {
    if (!(operand instanceof Grid) && !Array.isArray(operand)) return operand;
    const grid = toGrid(operand);
    if (grid.size === 1) return grid.values[0] ?? null;
    this.source.onNarrowing(this.site);
    const { row } = this.site;
    if (!grid.range || grid.width > 1 || !holds(grid.range.area, row, grid.range.area.left)) {
      throw new Unknown("it has a range where one value belongs");
    }
    const area = { ...grid.range.area, top: row, bottom: row };
    return this.narrow(this.source.open({ ...grid.range, area }));
  }

  #evaluate(node: AstExpression | null | undefined, mode: Mode): Operand {
    if (!node) return null;
    switch (node.type) {
      case "Literal":
        return node.value;
      case "ErrorLiteral":
        return new CellError(node.value);
      case "ReferenceIdentifier":
        return this.#refer(node, mode);
      case "CallExpression":
        return catchError(() => requireFinite(this.#call(node, mode)));
      case "ArrayExpression": {
        const values = node.elements.flat().map((one) => this.narrow(this.#evaluate(one, mode)));
        return new Grid(node.elements.length, node.elements[0]!.length, () => values);
      }
      case "UnaryExpression":
      case "BinaryExpression": {
        const apply = (node.type === "UnaryExpression" ? UNARY : BINARY)[node.operator];
        if (!apply) throw new Unknown(`it joins ranges with "${node.operator}"`);
        return this.#spread(node.arguments.map((one) => this.#evaluate(one, mode)), apply, mode);
      }
      default:
        throw new Unknown("it uses LET or LAMBDA");
    }
  }

  #refer({ value, kind }: ReferenceIdentifier, mode: Mode): Operand {
    const { source, site } = this;
    const reference = this.formula.resolve(value);
    if (reference) {
      const grids = locate(source.book, reference, site.sheet).map((range) => source.open(range));
      if (grids.length === 0) throw new Unknown("it reads another workbook");
      return grids.length === 1 ? grids[0]! : grids;
    }
    const type = kind === "table" ? "structured" : "range_named";
    const meaning = findMeaning(source.book, { type, value }, site);
    if (!meaning || (meaning instanceof Formula && isRelative(meaning))) {
      throw new Unknown(`the cells of ${value} are not known`);
    }
    if (!(meaning instanceof Formula)) return source.open(meaning);
    return new Evaluation(source, meaning, site, this.depth + 1).run(
      mode === "plain" ? "array" : mode,
    );
  }

  #call({ callee, arguments: nodes }: CallExpression, mode: Mode): Operand {
    const name = functionName(callee.name ?? "");
    const [fewest = 0, most = 0, apply] = FUNCTIONS.get(name) ?? [];
    if (!apply) throw new Unknown(`it uses ${name}`);
    if (nodes.length < fewest || nodes.length > most) {
      throw new Unknown(`it uses ${name} with that many arguments`);
    }
    const operand = (index: number): Operand => this.#evaluate(nodes[index], mode);
    const call: Call = {
      book: this.source.book,
      site: this.site,
      isArray: mode !== "plain",
      count: nodes.length,
      has: (index) => Boolean(nodes[index]),
      operand,
      array: (index) => this.#evaluate(nodes[index], mode === "array" ? mode : "forced"),
      value: (index) => {
        const value = this.#spread([operand(index)], (one) => one, mode);
        if (value instanceof Grid) throw new Unknown(`it gives ${name} a list for one value`);
        if (value instanceof CellError) throw value;
        return value;
      },
      spread: (operands, each) => {
        const result = this.#spread(operands, each, mode);
        if (result instanceof Grid && mode === "forced" && NOT_FORCED.includes(name)) {
          this.source.onNarrowing(this.site);
          throw new Unknown(`it gives ${name} a range outside an array formula`);
        }
        return result;
      },
      open: (range) => this.source.open(range),
    };
    return apply(call);
  }

  #spread(operands: Operand[], apply: (...values: Value[]) => Value, mode: Mode): Value | Grid {
    const applyTo = (values: Value[]): Value => catchError(() => requireFinite(apply(...values)));
    const isList = (one: Operand): one is Grid => one instanceof Grid && one.size > 1;
    const grids = mode === "plain" ? [] : operands.filter(isList);
    if (grids.length === 0) return applyTo(operands.map((one) => this.narrow(one)));
    const height = Math.max(...grids.map((grid) => grid.height));
    const width = Math.max(...grids.map((grid) => grid.width));
    if (
      grids.some((grid) => ![1, height].includes(grid.height) || ![1, width].includes(grid.width))
    ) {
      throw new Unknown("its ranges differ in size");
    }
    const readers = operands.map((one) => {
      const grid = isList(one) ? one : { height: 1, width: 1, allValues: [this.narrow(one)] };
      const values = grid.allValues;
      return (at: number): Value =>
        values[Math.floor(at / width) % grid.height * grid.width + at % width % grid.width]!;
    });
    this.source.spend(height * width * operands.length);
    const values = Array.from(
      { length: height * width },
      (_, at) => applyTo(readers.map((read) => read(at))),
    );
    return new Grid(height, width, () => values);
  }
}

function requireFinite<T>(result: T): T {
  if (typeof result === "number" && !Number.isFinite(result)) throw BAD_NUMBER;
  return result;
}
