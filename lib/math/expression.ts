/**
 * Evaluates an expression by recursive descent.
 *
 *     sum     = product { ("+" | "-") product }
 *     product = signed { ("*" | "/" | "of") signed }
 *     signed  = ("+" | "-") signed | postfix [ "^" signed ]
 *     postfix = atom [ "%" | "°" ]
 *     atom    = number | constant | name "(" sum { ("," | ";") sum } ")" | "(" sum ")"
 */
import { Fraction } from "fraction.js";
import { UserError } from "../base/errors.ts";
import { count, printable, quote } from "../base/words.ts";
import { add, divide, multiply, power, subtract } from "./arithmetic.ts";
import { CONSTANTS, FUNCTIONS, pi } from "./functions.ts";
import { parseNumeral } from "./numeral.ts";
import { signOf, type Value } from "./value.ts";

export const MAX_NESTING = 100;
export const ZERO_TO_ZERO = "0^0 is taken as 1, by convention";

interface Term {
  value: Value;
  /** Written as `15%`, so that adding it to an amount adds that share of the amount. */
  isPercentage?: boolean;
}

/** The arguments being read, when commas are what separates them. */
interface CommaList {
  name: string;
  hasSpacedCommas: boolean;
}

/** The value of an expression, and notes on any convention that it rests on. */
export function evaluate(text: string): { value: Value; notes: string[] } {
  const parser = new Parser(text);
  return { value: parser.whole(), notes: [...parser.notes] };
}

class Parser {
  readonly notes = new Set<string>();
  #at = 0;
  #depth = 0;
  #list?: CommaList;

  constructor(private text: string) {}

  whole(): Value {
    const { value } = this.#sum();
    this.#take(/=/y);
    if (this.#take(/$/y) === undefined) this.#fail("an operator such as + or *");
    return value;
  }

  #sum(): Term {
    let left = this.#product();
    for (let sign; (sign = this.#take(/[-+−–]/y));) {
      const right = this.#product();
      const isShare = right.isPercentage && !left.isPercentage;
      const amount = isShare ? multiply(left.value, right.value) : right.value;
      const value = (sign === "+" ? add : subtract)(left.value, amount);
      left = { value, isPercentage: left.isPercentage && right.isPercentage };
    }
    return left;
  }

  #product(): Term {
    let left = this.#signed();
    for (let sign; (sign = this.#take(left.isPercentage ? /[*×·/÷]|of\b|de\b/iy : /[*×·/÷]/y));) {
      left = { value: (/[/÷]/.test(sign) ? divide : multiply)(left.value, this.#signed().value) };
    }
    return left;
  }

  #signed(): Term {
    if (++this.#depth > MAX_NESTING) {
      throw new UserError(
        `The expression is nested too deeply: the limit is ${MAX_NESTING} levels.`,
      );
    }
    const sign = this.#take(/[-+−–]/y);
    let term = sign ? this.#signed() : this.#postfix();
    if (sign && sign !== "+") term = { ...term, value: term.value.neg() };
    if (!sign && this.#take(/\^|\*\*/y)) {
      const exponent = this.#signed().value;
      if (signOf(term.value) === 0 && signOf(exponent) === 0) this.notes.add(ZERO_TO_ZERO);
      term = { value: power(term.value, exponent) };
    }
    this.#depth--;
    return term;
  }

  #postfix(): Term {
    const atom = this.#atom();
    if (this.#take(/%/y)) {
      return { value: divide(atom.value, new Fraction(100)), isPercentage: true };
    }
    if (!this.#take(/°|deg\b/iy)) return atom;
    return { value: multiply(atom.value, divide(pi(), new Fraction(180))) };
  }

  #atom(): Term {
    if (this.#take(/\(/y)) return this.#bracketed(undefined, () => this.#sum());
    const numeral = this.#take(
      this.#list ? /\.?\d[\d.]*(e[-+]?\d+)?/iy : /\.?\d([\d.]|,(?=\d))*(e[-+]?\d+)?/iy,
    );
    if (numeral) return { value: this.#number(numeral) };
    const start = this.#at;
    const name = this.#take(/\p{L}[\p{L}\d]*/uy)?.toLowerCase() ?? "";
    const value = CONSTANTS.get(name)?.() ?? (FUNCTIONS.has(name) && this.#call(name));
    if (value) return { value };
    this.#at = start;
    this.#fail(name ? `a number, pi, e or one of ${[...FUNCTIONS.keys()].join(", ")}` : "a number");
  }

  #number(numeral: string): Value {
    const [next] = /^,\d+/.exec(this.text.slice(this.#at, this.#at + 20)) ?? [];
    const isInDoubt = this.#list && next && (
      /^([1-9]\d{0,2}|0),\d{3}$/.test(numeral + next) || this.#list.hasSpacedCommas ||
      (this.#list.name === "round" && !numeral.includes("."))
    );
    if (!isInDoubt) return parseNumeral(numeral);
    throw new UserError(
      `${
        quote(numeral + next)
      } is ambiguous: its comma could separate thousands, decimals or two ` +
        "arguments. Put a space after each comma between arguments, and none inside a number.",
    );
  }

  #call(name: string): Value {
    const { arity: [fewest, most], apply } = FUNCTIONS.get(name)!;
    if (!this.#take(/\(/y)) this.#fail(`"(" after ${name}`);
    const own = this.#ownLevel();
    const hasCommas = most > 1 && !own.includes(";");
    const list = hasCommas ? { name, hasSpacedCommas: /,\s/.test(own) } : undefined;
    const values = this.#bracketed(list, () => {
      const values: [Value, ...Value[]] = [this.#sum().value];
      while (this.#take(/[,;]/y)) values.push(this.#sum().value);
      return values;
    });
    if (values.length >= fewest && values.length <= most) return apply(values);
    const wanted = fewest === most ? count(most, "argument") : `${fewest} or ${most} arguments`;
    throw new UserError(`${name} takes ${wanted}, not ${values.length}.`);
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

  /** Moves past spaces, and then past a sticky pattern if it is next. */
  #take(pattern: RegExp): string | undefined {
    while (/\s/.test(this.text[this.#at] ?? "")) this.#at++;
    pattern.lastIndex = this.#at;
    const taken = pattern.exec(this.text)?.[0];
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
