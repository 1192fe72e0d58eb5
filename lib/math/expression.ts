/**
 * Parses an expression by recursive descent.
 *
 *     sum     = product { ("+" | "-") product }
 *     product = signed { ("*" | "/" | "of") signed }
 *     signed  = ("+" | "-") signed | postfix [ "^" signed ]
 *     postfix = atom [ "!" | "%" | "°" | time unit ]
 *     atom    = date | amount | constant | name "(" sum { ("," | ";") sum } ")" | "(" sum ")"
 *     amount  = [ currency [ "-" ] ] number [ currency ]
 */
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { count, printable, quote } from "../base/words.ts";
import { divide, factorial, multiply, power } from "./arithmetic.ts";
import { ambiguousComma, type CommaList, isInDoubt, isOneAmount, noteOnCents } from "./commas.ts";
import { CURRENCY } from "./currency.ts";
import { DATE_SHAPE, Dates, noteOnYearless, today } from "./dates.ts";
import { CONSTANTS, FUNCTIONS, pi } from "./functions.ts";
import { Numerals } from "./numeral.ts";
import {
  minus,
  negated,
  numberOf,
  over,
  periodOf,
  plus,
  quantity,
  type Term,
  TIME_UNIT,
  times,
} from "./term.ts";
import { signOf, type Value } from "./value.ts";

export const MAX_NESTING = 100;
export const ZERO_TO_ZERO = "0^0 is taken as 1, by convention";

/** Nothing is worked out until all is read, since a later number may say how to read an earlier one. */
export type Formula = () => Term;

const CURRENCY_SIGN = new RegExp(CURRENCY, "uy");
const NUMERAL =
  /(?:\d{1,3}(?:[ \u00a0\u202f']\d{3}(?!\d))+|\.?\d)(?:[\d.]|,(?=\d))*(?:e[-+]?\d+)?/iy;
const NUMERAL_IN_LIST = /\.?\d[\d.]*(?:e[-+]?\d+)?/iy;
const AMOUNT_THEN_CURRENCY = new RegExp(`[\\d.]+,\\d\\d\\s*${CURRENCY}`, "uy");

/** `notes` gets a word on any convention that the value rests on, as it is worked out. */
export function parse(text: string, notes: Set<string>): Formula {
  const note = noteOnYearless(text);
  if (note) notes.add(note);
  return new Parser(text, notes).whole();
}

class Parser {
  #numerals: Numerals;
  #dates: Dates;
  #at = 0;
  #depth = 0;
  #list?: CommaList;
  /** The first comma between digits that was taken to separate arguments. */
  #tightComma?: [before: string, after: string];

  constructor(private text: string, private notes: Set<string>) {
    this.#numerals = new Numerals(notes);
    this.#dates = new Dates(text);
  }

  whole(): Formula {
    const formula = this.#sum();
    this.#take(/=/y);
    if (this.#take(/$/y) === undefined) this.#fail("an operator such as + or *");
    if (this.#tightComma && this.#numerals.hasDecimalComma) {
      throw ambiguousComma(...this.#tightComma);
    }
    return formula;
  }

  #sum(): Formula {
    return this.#chain(/[-+−–]/y, () => this.#product(), (sign) => sign === "+" ? plus : minus);
  }

  #product(): Formula {
    const operator = /[*×·/÷]|(?<=%[\s)]*)(?:of|de)\b/iy;
    return this.#chain(operator, () => this.#signed(), (sign) => /[/÷]/.test(sign) ? over : times);
  }

  /** Operands joined from the left. A loop, since there may be thousands. */
  #chain(
    operator: RegExp,
    operand: () => Formula,
    operationOf: (sign: string) => (left: Term, right: Term) => Term,
  ): Formula {
    const first = operand();
    const steps: ((left: Term) => Term)[] = [];
    for (let sign = this.#take(operator); sign; sign = this.#take(operator)) {
      const operation = operationOf(sign);
      const right = operand();
      steps.push((left) => operation(left, right()));
    }
    return steps.length === 0 ? first : () => steps.reduce((left, step) => step(left), first());
  }

  #signed(): Formula {
    if (++this.#depth > MAX_NESTING) {
      throw new UserError(
        `The expression is nested too deeply: the limit is ${MAX_NESTING} levels.`,
      );
    }
    const sign = this.#take(/[-+−–]/y);
    const formula = sign ? this.#signed() : this.#power();
    this.#depth--;
    return sign && sign !== "+" ? () => negated(formula()) : formula;
  }

  #power(): Formula {
    const left = this.#postfix();
    if (!this.#take(/\^|\*\*/y)) return left;
    const right = this.#signed();
    return () => {
      const [base, exponent] = [numberOf(left()), numberOf(right())];
      if (signOf(base) === 0 && signOf(exponent) === 0) this.notes.add(ZERO_TO_ZERO);
      return quantity(power(base, exponent));
    };
  }

  #postfix(): Formula {
    const atom = this.#atom();
    const value = (): Value => numberOf(atom());
    if (this.#take(/!/y)) return () => quantity(factorial(value()));
    if (this.#take(/%/y)) return () => quantity(divide(value(), new Fraction(100)), "%");
    if (this.#take(/°|deg\b/iy)) {
      return () => quantity(multiply(value(), divide(pi(), new Fraction(180))));
    }
    const unit = this.#take(TIME_UNIT);
    return unit ? () => periodOf(value(), unit) : atom;
  }

  #atom(): Formula {
    if (this.#take(/\(/y)) return this.#bracketed(undefined, () => this.#sum());
    const literal = this.#date() ?? this.#amount();
    if (literal) return literal;
    const start = this.#at;
    const name = this.#take(/\p{L}[\p{L}\d]*/uy)?.toLowerCase() ?? "";
    const constant = CONSTANTS.get(name);
    if (constant) return () => quantity(constant());
    if (FUNCTIONS.has(name)) return this.#call(name);
    this.#at = start;
    this.#fail(name ? `a number, pi, e or one of ${[...FUNCTIONS.keys()].join(", ")}` : "a number");
  }

  #date(): Formula | undefined {
    const start = this.#at;
    const shape = this.#take(DATE_SHAPE);
    const date = shape
      ? this.#dates.add(shape, this.#at)
      : this.#take(/(today|hoy|hoje)\b/iy) && today;
    if (date) return () => ({ kind: "date", date: date() });
    this.#at = start;
    return undefined;
  }

  #amount(): Formula | undefined {
    const lead = this.#take(CURRENCY_SIGN);
    const sign = lead && this.#take(/[-−–]/y) ? "-" : "";
    const isMoney = lead !== undefined || this.#peek(AMOUNT_THEN_CURRENCY) !== undefined;
    const list = isMoney ? undefined : this.#list;
    const numeral = this.#take(list ? NUMERAL_IN_LIST : NUMERAL);
    if (!numeral) return lead ? this.#fail(`an amount after ${lead}`) : undefined;
    const after = list && /^,(\d+)/.exec(this.text.slice(this.#at, this.#at + 20))?.[1];
    if (list && after && isInDoubt(list, numeral, after)) throw ambiguousComma(numeral, after);
    if (after) this.#tightComma ??= [numeral, after];
    const value = this.#numerals.add(sign + numeral, lead ?? this.#take(CURRENCY_SIGN));
    return () => quantity(value());
  }

  #call(name: string): Formula {
    const { arity: [fewest, most], apply } = FUNCTIONS.get(name)!;
    if (!this.#take(/\(/y)) this.#fail(`"(" after ${name}`);
    const text = this.#ownLevel();
    const list = { name, text, hasSpacedCommas: /,\s/.test(text) };
    const hasCommas = most > 1 && !text.includes(";") && !isOneAmount(list);
    const note = hasCommas && noteOnCents(list);
    if (note) this.notes.add(note);
    const formulas = this.#bracketed(hasCommas ? list : undefined, () => {
      const formulas = [this.#sum()];
      while (this.#take(/[,;]/y)) formulas.push(this.#sum());
      return formulas;
    });
    if (formulas.length < fewest || formulas.length > most) {
      const wanted = fewest === most ? count(most, "argument") : `${fewest} or ${most} arguments`;
      throw new UserError(`${name} takes ${wanted}, not ${formulas.length}.`);
    }
    return () =>
      quantity(apply(formulas.map((formula) => numberOf(formula())) as [Value, ...Value[]]));
  }

  #bracketed<T>(list: CommaList | undefined, read: () => T): T {
    const outer = this.#list;
    this.#list = list;
    const result = read();
    if (!this.#take(/\)/y)) this.#fail('an operator or ")"');
    this.#list = outer;
    return result;
  }

  /** The text up to the closing bracket, without what is in further brackets. */
  #ownLevel(): string {
    let own = "";
    for (let at = this.#at, depth = 0; at < this.text.length && depth >= 0; at++) {
      const character = this.text[at]!;
      if (character === "(") depth++;
      else if (character === ")") depth--;
      else if (depth === 0) own += character;
    }
    return own;
  }

  /** Moves past spaces, and gives what a sticky pattern matches there. */
  #peek(pattern: RegExp): string | undefined {
    while (/\s/.test(this.text[this.#at] ?? "")) this.#at++;
    pattern.lastIndex = this.#at;
    return pattern.exec(this.text)?.[0];
  }

  #take(pattern: RegExp): string | undefined {
    const taken = this.#peek(pattern);
    this.#at += taken?.length ?? 0;
    return taken;
  }

  #fail(expected: string): never {
    const flat = (text: string): string => printable(text.replace(/\s/g, " "));
    const before = flat(this.text.slice(Math.max(0, this.#at - 40), this.#at));
    const rest = this.text.slice(this.#at, this.#at + 20);
    const found = rest === "" ? "the end" : quote(/^\p{L}+|^./su.exec(rest)![0]);
    throw new UserError(
      `Syntax error at position ${this.#at + 1}: expected ${expected}, but found ${found}.\n` +
        `${before}${flat(rest)}\n${" ".repeat(before.length)}^`,
    );
  }
}
