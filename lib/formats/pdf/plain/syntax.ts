/** PDF's values, read from text in which each character is one byte. */

/** Thrown at whatever the plain reader does not know for sure. PDFium reads that instead. */
export class NotPlain extends Error {}

export class Reference {
  constructor(readonly number: number) {}
}

/** A string of bytes. A name is a plain `string`. */
export class Bytes {
  constructor(readonly text: string) {}
}

export class Keyword {
  constructor(readonly word: string) {}
}

export type Dictionary = Map<string, Value>;
export type Value = number | string | Bytes | Reference | Keyword | Value[] | Dictionary;

const MAX_DEPTH = 32;
const SPACE = 1;
const DELIMITER = 2;
const KINDS = new Uint8Array(256);
for (const space of "\0\t\n\f\r ") KINDS[space.charCodeAt(0)] = SPACE;
for (const delimiter of "()<>[]{}/%") KINDS[delimiter.charCodeAt(0)] = DELIMITER;

const IS_NUMERIC = new Uint8Array(256);
for (const start of "0123456789+-.") IS_NUMERIC[start.charCodeAt(0)] = 1;
const PERCENT = 37;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };
const DICTIONARY_END = new Keyword(">>");
const ARRAY_END = new Keyword("]");

export class Lexer {
  constructor(private text: string, public at = 0) {}

  /** The next value or keyword, and nothing at the end. */
  next(depth = 0): Value | undefined {
    if (depth > MAX_DEPTH) throw new NotPlain();
    this.#skipSpace();
    if (this.at >= this.text.length) return undefined;
    const first = this.text[this.at++]!;
    if (IS_NUMERIC[first.charCodeAt(0)]) return this.#number();
    if (first === "/") return this.#name();
    if (first === "(") return this.#literal();
    if (first === "[") return this.#values(ARRAY_END, depth + 1);
    if (first === "]") return ARRAY_END;
    const isDouble = this.text[this.at] === first;
    if (first === "<" && !isDouble) return this.#hexadecimal();
    if (first !== "<" && first !== ">") return new Keyword(first + this.#word());
    this.at++;
    return first === "<" ? this.#dictionary(depth + 1) : DICTIONARY_END;
  }

  #skipSpace(): void {
    const { text } = this;
    let { at } = this;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (KINDS[code] === SPACE) continue;
      if (code !== PERCENT) break;
      while (at < text.length && text[at] !== "\n" && text[at] !== "\r") at++;
    }
    this.at = at;
  }

  #word(): string {
    const start = this.at;
    while (this.at < this.text.length && KINDS[this.text.charCodeAt(this.at)] === 0) this.at++;
    return this.text.slice(start, this.at);
  }

  /** By hand, since a page is mostly numbers and `Number` would need a string for each. */
  #number(): number {
    const { text } = this;
    const first = text[this.at - 1];
    if (first !== "-" && first !== "+") this.at--;
    let digits = 0;
    let divisor = 0;
    for (; this.at < text.length && KINDS[text.charCodeAt(this.at)] === 0; this.at++) {
      const digit = text.charCodeAt(this.at) - 48;
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
        divisor *= 10;
      } else if (text[this.at] === "." && divisor === 0) {
        divisor = 1;
      } else {
        throw new NotPlain();
      }
    }
    return (first === "-" ? -digits : digits) / (divisor || 1);
  }

  #name(): string {
    const name = this.#word();
    if (!name.includes("#")) return name;
    return name.replace(/#([\da-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  }

  #literal(): Bytes {
    const { text } = this;
    const start = this.at;
    let hasEscape = false;
    for (let open = 1; open > 0; this.at++) {
      const character = text[this.at];
      if (character === undefined) throw new NotPlain();
      if (character === "(") open++;
      if (character === ")") open--;
      if (character !== "\\") continue;
      hasEscape = true;
      this.at++;
    }
    const written = text.slice(start, this.at - 1);
    return new Bytes(hasEscape ? written.replace(/\\([0-7]{1,3}|\r\n|.)/gs, unescaped) : written);
  }

  #hexadecimal(): Bytes {
    let bytes = "";
    let high = -1;
    for (; this.text[this.at] !== ">"; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (KINDS[code] === SPACE) continue;
      const digit = code <= 57 ? code - 48 : (code | 32) - 87;
      if (!(digit >= 0 && digit < 16)) throw new NotPlain();
      if (high >= 0) bytes += String.fromCharCode(high * 16 + digit);
      high = high >= 0 ? -1 : digit;
    }
    this.at++;
    return new Bytes(high >= 0 ? bytes + String.fromCharCode(high * 16) : bytes);
  }

  #values(end: Keyword, depth: number): Value[] {
    const values: Value[] = [];
    for (let value = this.next(depth); value !== end; value = this.next(depth)) {
      if (value === undefined) throw new NotPlain();
      const isReference = value instanceof Keyword && value.word === "R";
      values.push(isReference ? new Reference(values.splice(-2)[0] as number) : value);
    }
    return values;
  }

  #dictionary(depth: number): Dictionary {
    const values = this.#values(DICTIONARY_END, depth);
    if (values.length % 2 === 1) throw new NotPlain();
    const dictionary: Dictionary = new Map();
    for (let at = 0; at < values.length; at += 2) {
      dictionary.set(values[at] as string, values[at + 1]!);
    }
    return dictionary;
  }
}

export function isKeyword(value: Value | undefined, word: string): boolean {
  return value instanceof Keyword && value.word === word;
}

function unescaped(_whole: string, escaped: string): string {
  if (/^[0-7]/.test(escaped)) return String.fromCharCode(parseInt(escaped, 8) & 255);
  return /^[\r\n]/.test(escaped) ? "" : ESCAPES[escaped] ?? escaped;
}
