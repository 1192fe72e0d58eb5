/** The second ranking, from a passage's text: BM25, and how near to each other the words are. */
import { cut } from "../passages.ts";
import { findTokens } from "../tokens.ts";
import { splitWords } from "../words.ts";
import type { Term } from "./terms.ts";

/** BM25's `k1` and `b`, at their usual values. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
/** What it adds that words share a sentence, and that two stand within a few words of each other. */
const SENTENCE_WEIGHT = 0.7;
const PAIR_WEIGHT = 0.7;
const PAIR_DISTANCE = 3;
/** In choosing what to show, a word that the document's name or title has already. */
const KNOWN_WEIGHT = 0.1;
const TYPICAL_WORDS = 150;
const SENTENCE_CHARS = 400;

/** A stretch of a passage, and the worth of the question's words in it. */
export interface Sentence {
  worth: number;
  start: number;
  end: number;
}

/** A word of the passage that stands for the term of this index. */
interface Occurrence {
  term: number;
  weight: number;
  position: number;
}

export class PassageScorer {
  #meanings = new Map<string, Omit<Occurrence, "position">[]>();
  #hasDigits: boolean;

  constructor(private terms: Term[]) {
    this.#hasDigits = terms.some(({ typed }) => /\d/.test(typed));
    for (const [term, { forms }] of terms.entries()) {
      for (const [form, weight] of forms) {
        this.#meanings.set(form, [...this.#meanings.get(form) ?? [], { term, weight }]);
      }
    }
  }

  score(text: string): number {
    const all: Occurrence[] = [];
    let best = 0;
    let position = 0;
    for (const sentence of splitSentences(text)) {
      const words = splitWords(sentence);
      const found = [...this.#tokensIn(sentence), ...this.#occurrencesIn(words, position)];
      best = Math.max(best, this.#coverage(found));
      all.push(...found);
      position += words.length;
    }
    const nearness = SENTENCE_WEIGHT * best +
      PAIR_WEIGHT * this.#pairs(all.filter(({ position }) => position >= 0));
    return this.#bm25(all, position) + nearness;
  }

  /** The sentence, from `start` on, that has the most of the question beyond what is `known` to the reader. */
  findBestSentence(text: string, start: number, known: string): Sentence {
    const told = new Set(this.#findAll(known).map(({ term }) => term));
    let best: Sentence = { worth: -1, start, end: start };
    for (const sentence of splitSentences(text.slice(start))) {
      const found = this.#findAll(sentence)
        .map((one) => told.has(one.term) ? { ...one, weight: one.weight * KNOWN_WEIGHT } : one);
      const worth = this.#coverage(found);
      if (worth > best.worth) best = { worth, start, end: start + sentence.length };
      start += sentence.length;
    }
    return best;
  }

  /** The worth of the question's words in a line. */
  coverageOf(line: string): number {
    return this.#coverage(this.#findAll(line));
  }

  #findAll(text: string): Occurrence[] {
    return [...this.#tokensIn(text), ...this.#occurrencesIn(splitWords(text), 0)];
  }

  /** A token has no place among the words, and so is in no pair. */
  #tokensIn(text: string): Occurrence[] {
    if (!this.#hasDigits) return [];
    const terms = new Set(findTokens(text).map(({ term }) => term));
    return this.#occurrencesIn([...terms], -Infinity);
  }

  #occurrencesIn(words: string[], from: number): Occurrence[] {
    const found: Occurrence[] = [];
    for (const [index, word] of words.entries()) {
      const meanings = this.#meanings.get(word);
      if (!meanings) continue;
      for (const { term, weight } of meanings) found.push({ term, weight, position: from + index });
    }
    return found;
  }

  #bm25(found: Occurrence[], words: number): number {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * words / TYPICAL_WORDS);
    return this.#sumByTerm(found, (weights) => {
      const best = Math.max(...weights);
      const frequency = weights.reduce((sum, weight) => sum + weight) / best;
      return best * frequency * (SATURATION + 1) / (frequency + damping);
    });
  }

  #coverage(found: Occurrence[]): number {
    return this.#sumByTerm(found, (weights) => Math.max(...weights));
  }

  #sumByTerm(found: Occurrence[], worth: (weights: number[]) => number): number {
    let sum = 0;
    for (const [term, own] of Map.groupBy(found, ({ term }) => term)) {
      sum += this.terms[term]!.rarity * worth(own.map(({ weight }) => weight));
    }
    return sum;
  }

  /** The worth of the words that stand together in the question and in the passage too. */
  #pairs(found: Occurrence[]): number {
    const pairs = new Map<number, number>();
    for (const [index, one] of found.entries()) {
      for (let next = index + 1; next < found.length; next++) {
        const other = found[next]!;
        const distance = other.position - one.position;
        if (distance > PAIR_DISTANCE) break;
        const apart = Math.abs(other.term - one.term);
        if (distance === 0 || apart === 0 || apart > PAIR_DISTANCE) continue;
        const pair = Math.min(one.term, other.term) * this.terms.length + apart;
        const rarity = Math.min(this.terms[one.term]!.rarity, this.terms[other.term]!.rarity);
        pairs.set(pair, Math.max(pairs.get(pair) ?? 0, rarity * one.weight * other.weight));
      }
    }
    return pairs.values().reduce((sum, worth) => sum + worth, 0);
  }
}

function splitSentences(text: string): string[] {
  return text.split(/(?<=[.!?]\s|\n\n|[。！？])/).flatMap((sentence) =>
    cut(sentence, SENTENCE_CHARS)
  );
}
