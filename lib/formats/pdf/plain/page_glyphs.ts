/** A page's characters as they are drawn, with the spaces and line ends that the eye sees. */
import { type Box, type Glyphs, SPLIT_MARK } from "../glyphs.ts";
import { isAccent } from "../words.ts";
import { NotPlain } from "./syntax.ts";

/** In font sizes: a gap that parts two words, and a step up or down that starts a line. */
const WORD_GAP = 0.125;
const LINE_STEP = 0.6;
/** A step back of more than this much of a letter draws over it. */
const OVERLAP = 0.6;

/** What the characters of one drawing command share. */
export interface Run {
  left: number;
  baseline: number;
  size: number;
  height: number;
}

export class PageGlyphs implements Glyphs {
  readonly characters: string[] = [];
  /** For each character: its left and right edges, and its run unless it is generated. */
  #edges = new Float32Array(8192);
  #runs: (Run | undefined)[] = [];

  turnsAt(): number {
    return 0;
  }

  isGenerated(index: number): boolean {
    return this.#runs[index] === undefined;
  }

  boxAt(index: number): Box {
    const { baseline = 0, height = 0 } = this.#runs[index] ?? {};
    return { left: this.#edges[index * 2]!, right: this.#edges[index * 2 + 1]!, baseline, height };
  }

  /** Before a character that does not follow straight on the last: says where the pen has gone. */
  moveTo(next: string, left: number, run: Run): void {
    const last = this.characters.length - 1;
    if (last < 0) return;
    const before = this.#runs[last]!;
    const size = Math.max(run.size, before.size);
    if (Math.abs(run.baseline - before.baseline) > size * LINE_STEP) return this.#endLine(next);
    const lastRight = this.#edges[last * 2 + 1]!;
    const lastWidth = lastRight - this.#edges[last * 2]!;
    const previous = this.characters[last]!;
    if (lastRight - left > lastWidth * OVERLAP) {
      // A cell that overflows into the next is plain. Accents, fake bold and fill-ins are not.
      const isOverflow = run !== before && left > before.left + size && next !== previous &&
        !isAccent(next) && !isAccent(previous);
      if (!isOverflow) throw new NotPlain();
      this.add("\n", 0, 0);
    } else if (left - lastRight > size * WORD_GAP && next !== " " && previous !== " ") {
      this.add(" ", 0, 0);
    }
  }

  add(character: string, left: number, right: number, run?: Run): void {
    const at = this.characters.length * 2;
    if (at === this.#edges.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.#edges);
      this.#edges = larger;
    }
    this.characters.push(character);
    this.#runs.push(run);
    this.#edges[at] = left;
    this.#edges[at + 1] = right;
  }

  /** As in PDFium, a hyphen between letters at the end of a line splits a word. */
  #endLine(next: string): void {
    const { characters } = this;
    const isSplit = characters.at(-1) === "-" && /\p{L}/u.test(characters.at(-2) ?? "") &&
      /[\p{L}\p{N}]/u.test(next);
    if (isSplit) characters[characters.length - 1] = SPLIT_MARK;
    else this.add("\n", 0, 0);
  }
}
