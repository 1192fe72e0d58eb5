/** The SELECTs of a query, and where the value of each name in it comes from. */
import { identifier } from "../loading/database.ts";
import { folded } from "../vocabulary.ts";
import {
  type Edit,
  isLink,
  isOperand,
  listsIn,
  type Piece,
  readPieces,
  splitAt,
} from "./pieces.ts";

export interface Select {
  /** From its keyword to the end of its FROM or WHERE, or of a later clause. */
  pieces: Piece[];
  items: Item[];
}

/** One column of a SELECT's result. */
export interface Item {
  value: Piece[];
  alias?: string;
}

const AFTER_ITEMS = ["from", "where", "group", "having", "window", "order", "limit"];
/** Functions whose result tells about their argument, and is not its value. */
const DESCRIBING =
  /^(count|length|instr|unicode|sign|typeof|substr(ing)?|strftime|unixepoch|ntile)$/;
const TESTS = "= == <> != < <= > >= and or not in is between like glob isnull notnull".split(" ");

export class Outline {
  readonly pieces: Piece[];
  /** The outer ones come first. */
  readonly lists: Piece[][];
  readonly selects: Select[];
  #next = new Map<Piece, Piece | undefined>();
  #definitions = new Map<string, { value: Piece[]; select: Select }[]>();

  /** `isColumn` tells whether a name is that of a table's column. */
  constructor(readonly sql: string, private isColumn: (key: string) => boolean = () => false) {
    this.pieces = readPieces(sql);
    this.lists = [...listsIn(this.pieces)];
    this.selects = this.lists.flatMap(selectsIn);
    for (const select of this.selects) {
      for (const { alias, value } of select.items) this.#define(alias, value, select);
    }
    for (const list of this.lists) {
      this.#defineListedColumns(list);
      for (const [at, piece] of list.entries()) this.#next.set(piece, list[at + 1]);
    }
  }

  /** Every name in the query. */
  get names(): Set<string> {
    return new Set(this.lists.flat().filter(({ kind }) => kind === "name").map(({ key }) => key));
  }

  /** Whether some SELECT takes all columns. `count(*)` takes none. */
  get hasStar(): boolean {
    return this.selects.some(({ items }) => items.some(({ value }) => isLink(value[0], "*")));
  }

  textOf(pieces: Piece[]): string {
    return this.sql.slice(pieces[0]!.start, pieces.at(-1)!.end);
  }

  /** A column with no alias is named by its text. These edits keep such names where they are used. */
  keepNames(): Edit[] {
    const { names } = this;
    return this.selects.flatMap(({ items }) => items).flatMap(({ value, alias }) => {
      const isFormula = value.length > 1 || value[0]?.kind === "call";
      const text = isFormula && alias === undefined ? this.textOf(value) : undefined;
      const isUsed = text !== undefined && names.has(folded(text));
      return isUsed ? [{ start: value.at(-1)!.end, text: ` AS ${identifier(text)} ` }] : [];
    });
  }

  /** The edit that makes a call one of another function. */
  rename({ start }: Piece, name: string): Edit {
    return { start, end: this.sql.indexOf("(", start), text: name };
  }

  /** What a name was defined as. Nothing if it is a table's own column. */
  resolve(name: Piece): Piece[][] {
    const definitions = this.#definitions.get(name.key) ?? [];
    if (definitions.length === 0) return [];
    const own = this.selects.findLast((select) => contains(select.pieces, name));
    // A column wins over an alias of its own SELECT, or of one that is yet to come.
    const visible = definitions.filter(({ value, select }) => {
      if (!this.isColumn(name.key)) return !contains(value, name);
      const first = select.pieces[0]!;
      const isNested = own !== undefined && contains(own.pieces, first);
      return !contains(select.pieces, name) && (isNested || first.start < name.start);
    });
    return visible.map(({ value }) => value);
  }

  /**
   * The operands whose values end up in that of an expression, through aliases too. It does not look
   * into those that `stopsAt` picks.
   */
  sourcesOf(value: Piece[], stopsAt: (piece: Piece) => boolean = () => false): Piece[] {
    return this.#reach(value, (piece) => stopsAt(piece) ? [] : valuesIn(piece), isTest);
  }

  /** The operands that have any bearing on an expression, as its conditions have. */
  mentionsIn(value: Piece[]): Piece[] {
    return this.#reach(value, ({ inner, clauses }) => [inner, clauses], () => false);
  }

  /** Whether one of some operands has one of some links after it. */
  isFollowedBy(operands: Piece[], ...keys: string[]): boolean {
    return operands.some((operand) => isLink(this.#next.get(operand), ...keys));
  }

  #reach(
    value: Piece[],
    partsOf: (piece: Piece) => Piece[][],
    isSkipped: (list: Piece[]) => boolean,
  ): Piece[] {
    const reached = new Set<Piece>();
    const pending = [value];
    for (const list of pending) {
      if (isSkipped(list)) continue;
      for (const piece of list.filter(isOperand)) {
        if (reached.has(piece)) continue;
        reached.add(piece);
        pending.push(...piece.kind === "name" ? this.resolve(piece) : partsOf(piece));
      }
    }
    return [...reached];
  }

  #define(name: string | undefined, value: Piece[] | undefined, select: Select): void {
    if (name === undefined || !value?.length) return;
    this.#definitions.set(name, [...this.#definitions.get(name) ?? [], { value, select }]);
  }

  /** `WITH x(a, b) AS (SELECT …)`. */
  #defineListedColumns(list: Piece[]): void {
    const plain = list.filter((piece) => !isLink(piece, "not", "materialized"));
    for (const [at, head] of plain.entries()) {
      const body = plain[at + 2];
      if (head.kind !== "call" || !isLink(plain[at + 1], "as") || body?.kind !== "brackets") {
        continue;
      }
      for (const select of selectsIn(body.inner)) {
        for (const [place, [name]] of splitAt(head.inner, ",").entries()) {
          this.#define(name?.key, select.items[place]?.value, select);
        }
      }
    }
  }
}

/** The SELECTs that stand in a list itself. */
export function selectsIn(list: Piece[]): Select[] {
  return splitAt(list, "union", "intersect", "except").flatMap((part) => {
    const start = part.findIndex((piece) => isLink(piece, "select"));
    if (start < 0) return [];
    const pieces = part.slice(start);
    const end = pieces.findIndex((piece, at) =>
      isClause(pieces, at) && isLink(piece, ...AFTER_ITEMS)
    );
    const first = isLink(pieces[1], "distinct", "all") ? 2 : 1;
    const items = splitAt(pieces.slice(first, end < 0 ? undefined : end), ",").map(readItem);
    return [{ pieces, items }];
  });
}

/** The FROM of `IS DISTINCT FROM` starts no clause. */
export function isClause(pieces: Piece[], at: number): boolean {
  return !(isLink(pieces[at], "from") && isLink(pieces[at - 1], "distinct"));
}

function readItem(pieces: Piece[]): Item {
  const [before, last] = [pieces.at(-2), pieces.at(-1)];
  if (isLink(before, "as")) return { value: pieces.slice(0, -2), alias: last!.key };
  const hasAlias = isOperand(before) && last!.kind === "name";
  return hasAlias ? { value: pieces.slice(0, -1), alias: last!.key } : { value: pieces };
}

/** The expressions inside an operand that can become its value. */
function valuesIn({ kind, key, inner }: Piece): Piece[][] {
  if (kind === "case") {
    return splitAt(inner, "when").flatMap((branch) => splitAt(branch, "then", "else").slice(1));
  }
  const selects = selectsIn(inner);
  if (selects.length > 0) return selects.flatMap(({ items }) => items.map(({ value }) => value));
  if (DESCRIBING.test(key)) return [];
  if (key === "cast") return splitAt(inner, "as").slice(0, 1);
  return splitAt(inner, ",").slice(/^ii?f$/.test(key) ? 1 : 0);
}

function isTest(list: Piece[]): boolean {
  return list.some((piece) => isLink(piece, ...TESTS));
}

function contains(pieces: Piece[], { start }: Piece): boolean {
  return start >= pieces[0]!.start && start < pieces.at(-1)!.end;
}
