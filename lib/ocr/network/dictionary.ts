import type { TrainedData } from "./trained_data.ts";

/** A language's words, as a graph in which each edge is a letter. */
export class Dictionary {
  #edges: Uint32Array;
  #numbers: Map<string, number>;
  /** An edge has its letter in this many low bits, then three flags, then the node it leads to. */
  #letterBits: number;

  constructor({ edges, letters }: TrainedData["words"]) {
    this.#edges = edges;
    this.#numbers = new Map(letters.map((letter, number) => [letter, number]));
    this.#letterBits = Math.ceil(Math.log2(letters.length + 1));
  }

  /** Whether it has a word as written, in lower case, or with only its first capital. */
  has(word: string): boolean {
    const lower = word.toLowerCase();
    if (this.#hasExactly(word)) return true;
    const isMixed = word.slice(1) !== lower.slice(1) && word !== word.toUpperCase();
    return !isMixed && (this.#hasExactly(lower) || this.#hasExactly(word[0] + lower.slice(1)));
  }

  #hasExactly(word: string): boolean {
    let node = 0;
    let endsWord = false;
    for (let index = 0; index < word.length; index++) {
      const edge = index > 0 && node === 0 ? undefined : this.#edgeFrom(node, word[index]!);
      if (edge === undefined) return false;
      node = edge >>> 3;
      endsWord = (edge & 4) !== 0;
    }
    return endsWord;
  }

  /** Without its letter. Every graph here is small enough for the low half of an edge. */
  #edgeFrom(node: number, letter: string): number | undefined {
    const wanted = this.#numbers.get(letter);
    for (let index = node;; index++) {
      const edge = this.#edges[2 * index]!;
      const rest = edge >>> this.#letterBits;
      if (edge - (rest << this.#letterBits) === wanted) return rest;
      const isLast = rest & 1;
      if (isLast) return undefined;
    }
  }
}
