/**
 * A query as nested operands and the words and signs between them. It is no parser: SQLite has
 * accepted the query before anything here is relied on.
 */
import { UserError } from "../../base/errors.ts";
import { folded } from "../vocabulary.ts";

export interface Piece {
  /** A `link` is a keyword or an operator. Any other piece is an operand. */
  kind: "link" | "name" | "text" | "number" | "call" | "brackets" | "case";
  /** A link, a name or a function in lower case, with no quotes or table. A literal's content. */
  key: string;
  start: number;
  end: number;
  /** What is in its brackets, or between CASE and END. A sign and its operand count as brackets. */
  inner: Piece[];
  /** What is in the brackets of a call's FILTER and OVER. */
  clauses: Piece[];
}

const TOKEN = new RegExp(
  [
    /--.*|\/\*[^]*?(?:\*\/|$)/,
    /(?:'[^']*')+|(?:"[^"]*")+|(?:`[^`]*`)+|\[[^\]]*\]/,
    /0x\w+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?/,
    /[\w$\u0080-\uffff]+/,
    /\|\||->>?|<[<=>]|>[>=]|[=!]=|\S/,
  ].map(({ source }) => source).join("|"),
  "gi",
);
const KEYWORDS = new Set(
  `select distinct all from where group by having order limit union intersect except as on using join
  and or not in is between escape collate when then else exists with values isnull notnull`.split(
    /\s+/,
  ),
);
/** Where an operand is due, each of these is the name of a column. */
const SOFT_KEYWORDS = /^(natural|cross|inner|left|right|full|outer|like|glob|offset|asc|desc)$/;
/** These are keywords there too, after the word before. */
const KEYWORD_PAIRS =
  /^(not (like|glob)|natural \w+|(left|right|full) outer|with recursive|(as|not) materialized)$/;
const MAX_DEPTH = 300;
const ARITHMETIC = new Set(["+", "-", "*", "/", "%", "||"]);

/** A query's words, literals and signs, without its comments. */
export function tokenise(sql: string): RegExpExecArray[] {
  return [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
}

export function readPieces(sql: string): Piece[] {
  const tokens = tokenise(sql);
  let at = 0;
  let depth = 0;
  const peek = (): string | undefined => tokens[at]?.[0].toLowerCase();
  const lastEnd = (): number => tokens[at - 1]!.index + tokens[at - 1]![0].length;

  /** Reads up to a closing token, and past it. */
  function readList(closer?: string): Piece[] {
    const list: Piece[] = [];
    while (at < tokens.length) {
      const last = list.at(-1);
      const isAfterOperand = isOperand(last) || isLink(last, "isnull", "notnull");
      // A column may be called End.
      if (peek() === closer && (closer !== "end" || isAfterOperand)) {
        at++;
        break;
      }
      list.push(readPiece(isAfterOperand));
    }
    return list;
  }

  function readPiece(isAfterOperand: boolean): Piece {
    if (++depth > MAX_DEPTH) throw new UserError(`The query is nested over ${MAX_DEPTH} deep.`);
    const piece = readBarePiece(isAfterOperand);
    depth--;
    return piece;
  }

  function readBarePiece(isAfterOperand: boolean): Piece {
    const { 0: token, index: start } = tokens[at++]!;
    const word = token.toLowerCase();
    const make = (kind: Piece["kind"], key: string, inner: Piece[] = []): Piece => {
      return { kind, key, start, end: lastEnd(), inner, clauses: [] };
    };
    if (word === "(") return make("brackets", "", readList(")"));
    if (word === "case") return make("case", "", readList("end"));
    if (word[0] === "'") return make("text", unquoted(token));
    if (/^\.?\d/.test(word)) return make("number", word);
    if (!isAfterOperand && /^[-+]$/.test(word) && at < tokens.length) {
      return make("brackets", "", [make("link", word), readPiece(false)]);
    }
    const previous = tokens[at - 2]?.[0].toLowerCase() ?? "";
    const isSoft = (isAfterOperand && SOFT_KEYWORDS.test(word)) ||
      KEYWORD_PAIRS.test(`${previous} ${word}`);
    const isWindow = word === "window" && tokens[at + 1]?.[0].toLowerCase() === "as";
    if (KEYWORDS.has(word) || isSoft || isWindow || !/^[\w$"`[\u0080-\uffff]/.test(word)) {
      return make("link", word);
    }
    if (peek() === "(") {
      at++;
      const call = make("call", folded(unquoted(token)), readList(")"));
      while (/^(filter|over)$/.test(peek() ?? "") && at + 1 < tokens.length) {
        at++;
        call.clauses.push(readPiece(false));
      }
      return { ...call, end: lastEnd() };
    }
    let name = token;
    while (peek() === "." && at + 1 < tokens.length) {
      name = tokens[at + 1]![0];
      at += 2;
    }
    return name === "*" ? make("link", name) : make("name", folded(unquoted(name)));
  }

  return readList();
}

export function isOperand(piece?: Piece): boolean {
  return piece !== undefined && piece.kind !== "link";
}

export function isLink(piece: Piece | undefined, ...keys: string[]): boolean {
  return piece?.kind === "link" && keys.includes(piece.key);
}

/** A list and every list that is nested in it. */
export function* listsIn(list: Piece[]): Generator<Piece[]> {
  if (list.length > 0) yield list;
  for (const { inner, clauses } of list) {
    yield* listsIn(inner);
    yield* listsIn(clauses);
  }
}

/** The parts of a list between some links. */
export function splitAt(list: Piece[], ...keys: string[]): Piece[][] {
  const parts: Piece[][] = [[]];
  for (const piece of list) {
    if (isLink(piece, ...keys)) parts.push([]);
    else parts.at(-1)!.push(piece);
  }
  return parts;
}

/** A list with the operands that arithmetic joins put together. Any other link stands alone. */
export function groupArithmetic(list: Piece[]): Piece[][] {
  const runs: Piece[][] = [];
  for (let at = 0; at < list.length; at++) {
    const piece = list[at]!;
    const isJoining = piece.kind === "link" && ARITHMETIC.has(piece.key) &&
      isOperand(list[at - 1]) && isOperand(list[at + 1]);
    if (isJoining) runs.at(-1)!.push(piece, list[++at]!);
    else runs.push([piece]);
  }
  return runs;
}

/** Text that goes in at `start`, in place of what is there up to `end`. */
export interface Edit {
  start: number;
  end?: number;
  text: string;
}

/** The edits that put some pieces between two texts. */
export function wrap(pieces: Piece[], before: string, after: string): Edit[] {
  return [{ start: pieces[0]!.start, text: ` ${before}` }, {
    start: pieces.at(-1)!.end,
    text: after,
  }];
}

/** Insertions at one place keep their order, and come before a replacement there. */
export function applyEdits(sql: string, edits: Edit[]): string {
  let edited = "";
  let copied = 0;
  const inOrder = edits.toSorted((a, b) => a.start - b.start || (a.end ?? 0) - (b.end ?? 0));
  for (const { start, end = start, text } of inOrder) {
    edited += sql.slice(copied, start) + text;
    copied = end;
  }
  return edited + sql.slice(copied);
}

function unquoted(token: string): string {
  const [mark = ""] = /^['"`[]/.exec(token) ?? [];
  return mark ? token.slice(1, -1).replaceAll(mark + mark, mark) : token;
}
