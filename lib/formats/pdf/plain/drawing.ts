/** Follows a page's drawing commands, for where its upright text goes. */
import type { Font } from "./font.ts";
import type { Objects } from "./objects.ts";
import { PageGlyphs } from "./page_glyphs.ts";
import { Bytes, type Dictionary, Keyword, Lexer, NotPlain, type Value } from "./syntax.ts";

const MAX_FORM_DEPTH = 8;

type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];
const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** What `q` saves and `Q` restores. */
interface State {
  matrix: Matrix;
  font?: Font;
  size: number;
  letterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
}

export class Drawing {
  readonly glyphs: PageGlyphs = new PageGlyphs();
  /** The area that pictures cover. */
  pictureArea = 0;
  commands = 0;
  #state: State = {
    matrix: IDENTITY,
    size: 0,
    letterSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
  };
  #saved: State[] = [];
  /** Where the line starts, and how far along it the pen is. */
  #line = IDENTITY;
  #pen = 0;

  constructor(private objects: Objects, private fontOf: (font: Dictionary | undefined) => Font) {}

  run(commands: string, resources: Dictionary | undefined, depth = 0): void {
    if (depth > MAX_FORM_DEPTH) throw new NotPlain();
    const lexer = new Lexer(commands);
    let operands: Value[] = [];
    for (let value = lexer.next(); value !== undefined; value = lexer.next()) {
      if (value instanceof Keyword) {
        this.#obey(value.word, operands, resources, depth);
        this.commands++;
        operands = [];
      } else {
        operands.push(value);
      }
    }
  }

  #obey(
    command: string,
    operands: Value[],
    resources: Dictionary | undefined,
    depth: number,
  ): void {
    const state = this.#state;
    const first = operands[0] as number;
    const second = operands[1] as number;
    switch (command) {
      case "q":
        return void this.#saved.push({ ...state });
      case "Q":
        return void (this.#state = this.#saved.pop() ?? state);
      case "cm":
        return void (state.matrix = times(operands as Matrix, state.matrix));
      case "BT":
        return this.#startLine(IDENTITY);
      case "Tm":
        return this.#startLine(operands as Matrix);
      case "TD":
        state.leading = -second;
        return this.#moveLine(first, second);
      case "Td":
        return this.#moveLine(first, second);
      case "T*":
        return this.#moveLine(0, -state.leading);
      case "Tf":
        state.size = second;
        return void (state.font = this.fontOf(this.#resource(resources, "Font", operands[0])));
      case "Tc":
        return void (state.letterSpacing = first);
      case "Tw":
        return void (state.wordSpacing = first);
      case "Tz":
        return void (state.stretch = first / 100);
      case "TL":
        return void (state.leading = first);
      case "Ts":
        return void (state.rise = first);
      case "'":
        this.#moveLine(0, -state.leading);
        return this.#show(operands);
      case "Tj":
        return this.#show(operands);
      case "TJ":
        return this.#show(operands[0] as Value[]);
      case "Do":
        return this.#drawObject(
          this.#resource(resources, "XObject", operands[0]),
          resources,
          depth,
        );
      case "gs":
        return refuseIf(this.#resource(resources, "ExtGState", operands[0])?.has("Font"));
      case "BDC": {
        const properties = operands[1] instanceof Map
          ? operands[1]
          : this.#resource(resources, "Properties", operands[1]);
        return refuseIf(properties?.has("ActualText"));
      }
      case "BI":
      case '"':
        throw new NotPlain();
    }
  }

  #resource(resources: Dictionary | undefined, kind: string, name?: Value): Dictionary | undefined {
    return this.objects.dictionary(this.objects.dictionary(resources, kind), name as string);
  }

  #startLine(line: Matrix): void {
    this.#line = line;
    this.#pen = 0;
  }

  #moveLine(x: number, y: number): void {
    this.#startLine(times([1, 0, 0, 1, x, y], this.#line));
  }

  /** Strings are drawn, and a number between them moves the pen back. */
  #show(pieces: Value[]): void {
    const { font, size, letterSpacing, wordSpacing, stretch, rise, matrix } = this.#state;
    const [across, tilt, slant, up, x, y] = times(this.#line, matrix);
    const isUpright = across * size * stretch > 0 && up * size > 0 &&
      Math.abs(tilt) < across / 1000;
    if (!font || !isUpright || !Number.isFinite(x + y + rise + letterSpacing + wordSpacing)) {
      throw new NotPlain();
    }
    const { glyphs } = this;
    const start = x + rise * slant;
    const height = size * up * font.height;
    const run = {
      left: start + this.#pen * across,
      baseline: y + rise * up,
      size: size * up,
      height,
    };
    const isWide = font.hasTwoByteCodes;
    // Some writers part words by letter spacing alone.
    const isSpacedOut = Math.abs(letterSpacing) > size / 10;
    let pen = this.#pen;
    for (const piece of pieces) {
      if (typeof piece === "number") pen -= piece / 1000 * size * stretch;
      if (!(piece instanceof Bytes)) continue;
      const { text } = piece;
      for (let at = 0; at < text.length; at += isWide ? 2 : 1) {
        const code = isWide
          ? text.charCodeAt(at) * 256 + text.charCodeAt(at + 1)
          : text.charCodeAt(at);
        const { characters, width } = font.glyph(code);
        const left = start + pen * across;
        const right = left + width * size * stretch * across;
        if (at === 0) glyphs.moveTo(characters[0]!, left, run);
        else refuseIf(isSpacedOut);
        for (let index = 0; index < characters.length; index++) {
          glyphs.add(characters[index]!, left, right, run);
        }
        pen += (width * size + letterSpacing + (!isWide && code === 32 ? wordSpacing : 0)) *
          stretch;
      }
    }
    this.#pen = pen;
  }

  #drawObject(object: Dictionary | undefined, outer: Dictionary | undefined, depth: number): void {
    const { objects } = this;
    const [a, b, c, d] = this.#state.matrix;
    if (objects.get(object, "Subtype") === "Image") {
      this.pictureArea += (Math.abs(a) + Math.abs(c)) * (Math.abs(b) + Math.abs(d));
      return;
    }
    const before = this.#state;
    const saved = this.#saved;
    const own = objects.list(object, "Matrix") as Matrix;
    this.#state = { ...before, matrix: times(own.length === 6 ? own : IDENTITY, before.matrix) };
    this.#saved = [];
    this.run(objects.textOf(object), objects.dictionary(object, "Resources") ?? outer, depth + 1);
    this.#state = before;
    this.#saved = saved;
  }
}

function refuseIf(isSo: boolean | undefined): void {
  if (isSo) throw new NotPlain();
}

function times(m: Matrix, n: Matrix): Matrix {
  return [
    m[0] * n[0] + m[1] * n[2],
    m[0] * n[1] + m[1] * n[3],
    m[2] * n[0] + m[3] * n[2],
    m[2] * n[1] + m[3] * n[3],
    m[4] * n[0] + m[5] * n[2] + n[4],
    m[4] * n[1] + m[5] * n[3] + n[5],
  ];
}
