/** A formula with its references picked out. The copies of one down a column share one parse. */
import { isRange, parseA1Ref, type Token, tokenize } from "@borgar/fx/xlsx";
import { columnLetters } from "../place.ts";
import { type Area, boundRange, LAST_COLUMN, LAST_ROW } from "./area.ts";

export interface Reference extends Area {
  /** What is written before the cells: `'My sheet'!`. */
  prefix: string;
  /** Empty for the formula's own. `Jan:Dec` is a run of sheets. */
  sheet: string;
  /** It is to another workbook. */
  isExternal: boolean;
  form: "cell" | "range" | "columns" | "rows";
  /** The edges that have a `$`. */
  fixed: Record<keyof Area, boolean>;
}

/** What the copies of a formula have in common. */
export interface Shape {
  tokens: Token[];
  /** By the text of their tokens. */
  references: Map<string, Reference>;
  /** The functions that it calls, as {@link functionName} gives them. */
  calls: Set<string>;
}

export const BROKEN_REFERENCE = "#REF!";

export class Formula {
  private constructor(readonly shape: Shape, private rows = 0, private columns = 0) {}

  /** The text has no `=`. Whatever is not understood in it is kept as it is. */
  static parse(text: string): Formula {
    const tokens = joinHalves(tokenize(text, { negativeNumbers: false }));
    const references = new Map<string, Reference>();
    for (const { value } of tokens.filter(isRange)) {
      const reference = parseReference(value);
      if (reference) references.set(value, reference);
    }
    const calls = tokens.filter(({ type }) => type === "func");
    return new Formula({
      tokens,
      references,
      calls: new Set(calls.map(({ value }) => functionName(value))),
    });
  }

  get text(): string {
    return this.rewrite((reference) => reference);
  }

  get references(): Reference[] {
    return Array.from(this.shape.references.keys(), (token) => this.resolve(token)!);
  }

  /** As if it were copied to a cell this far down and to the right. */
  copiedBy(rows: number, columns = 0): Formula {
    return new Formula(this.shape, this.rows + rows, this.columns + columns);
  }

  /** What one of its shape's tokens refers to in this copy. */
  resolve(token: string): Reference | undefined {
    const reference = this.shape.references.get(token);
    if (!reference || (this.rows === 0 && this.columns === 0)) return reference;
    const { top, left, bottom, right, fixed } = reference;
    return {
      ...reference,
      top: fixed.top ? top : top + this.rows,
      bottom: fixed.bottom ? bottom : bottom + this.rows,
      left: fixed.left ? left : left + this.columns,
      right: fixed.right ? right : right + this.columns,
    };
  }

  /** Its text with other references. One that `change` does not give back is broken. */
  rewrite(change: (reference: Reference) => Reference | undefined): string {
    let text = "";
    for (const { value } of this.shape.tokens) {
      const reference = this.resolve(value);
      text += reference ? printReference(change(reference)) : value;
    }
    return text;
  }
}

/** Reads a sheet's formulas from the top down, and tells a copy of the one above without a parse. */
export class FormulaReader {
  #lastInColumn = new Map<number, { formula: Formula; row: number }>();
  #shared = new Map<string, { formula: Formula; row: number; column: number }>();

  /** Of the cells that share a formula, by `sharedId`, only the first has its text. */
  read(text: string, row: number, column: number, sharedId?: string): Formula | undefined {
    if (text === "") {
      const first = sharedId === undefined ? undefined : this.#shared.get(sharedId);
      return first?.formula.copiedBy(row - first.row, column - first.column);
    }
    const last = this.#lastInColumn.get(column);
    const copy = last?.formula.copiedBy(row - last.row);
    const formula = copy?.text === text ? copy : Formula.parse(text);
    this.#lastInColumn.set(column, { formula, row });
    if (sharedId !== undefined) this.#shared.set(sharedId, { formula, row, column });
    return formula;
  }
}

/** In capitals, and without the prefix that a file gives to Excel's newer functions. */
export function functionName(written: string): string {
  return written.replace(/^(_xl(fn|ws)\.)+/i, "").toUpperCase();
}

export function parseReference(text: string): Reference | undefined {
  const parsed = parseA1Ref(text, { allowNamed: false });
  if (!parsed || !("range" in parsed)) return undefined;
  const { range, sheetName = "", workbookName } = parsed;
  const prefix = prefixOf(text);
  const bounded = text.includes(":", prefix.length) ? "range" : "cell";
  const form = range.top === null ? "columns" : range.left === null ? "rows" : bounded;
  const fixed = {
    top: form === "columns" || Boolean(range.$top),
    bottom: form === "columns" || Boolean(range.$bottom),
    left: form === "rows" || Boolean(range.$left),
    right: form === "rows" || Boolean(range.$right),
  };
  const isExternal = Boolean(workbookName);
  return { ...boundRange(range), prefix, sheet: sheetName, isExternal, form, fixed };
}

function prefixOf(reference: string): string {
  return reference.slice(0, reference.lastIndexOf("!") + 1);
}

/** `Data!A1:Data!A9` is one range. */
function joinHalves(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const first = joined.at(-2);
    const prefix = prefixOf(token.value);
    const isHalf = token.type === "range" && joined.at(-1)?.value === ":" &&
      first?.type === "range" && prefixOf(first.value) === prefix;
    const whole = isHalf && `${first.value}:${token.value.slice(prefix.length)}`;
    if (whole && parseReference(whole)) joined.splice(-2, 2, { type: "range", value: whole });
    else joined.push(token);
  }
  return joined;
}

function printReference(reference: Reference | undefined): string {
  if (!reference) return BROKEN_REFERENCE;
  const { top, left, bottom, right, prefix, form, fixed } = reference;
  if (top < 0 || left < 0 || bottom > LAST_ROW || right > LAST_COLUMN) return BROKEN_REFERENCE;
  const corner = (row: "top" | "bottom", column: "left" | "right"): string =>
    (form === "rows" ? "" : (fixed[column] ? "$" : "") + columnLetters(reference[column])) +
    (form === "columns" ? "" : (fixed[row] ? "$" : "") + (reference[row] + 1));
  const start = prefix + corner("top", "left");
  return form === "cell" ? start : `${start}:${corner("bottom", "right")}`;
}
