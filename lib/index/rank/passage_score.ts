/** The second ranking, from a passage's text: BM25, and how near to each other the words are. */
import { cut } from "../passages.ts";
import { wordsOf } from "../words.ts";
import type { Term } from "./terms.ts";

/** BM25's `k1` and `b`, at their usual values. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
/** What it adds that words share a sentence, and that two stand within a few words of each other. */
const SENTENCE_WEIGHT = 0.7;
const PAIR_WEIGHT = 0.7;
const PAIR_DISTANCE = 3;
const TYPICAL_WORDS = 150;
const SENTENCE_CHARS = 400;

export interface Scored {
  score: number;
  /** Where the sentence with the most of the question in it starts and ends. */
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

  constructor(private terms: Term[]) {
    for (const [term, { forms }] of terms.entries()) {
      for (const [form, weight] of forms) {
        this.#meanings.set(form, [...this.#meanings.get(form) ?? [], { term, weight }]);
      }
    }
  }

  score(text: string): Scored {
    const all: Occurrence[] = [];
    const best: Scored = { score: -1, start: 0, end: 0 };
    let position = 0;
    let start = 0;
    for (const sentence of sentencesOf(text)) {
      const words = wordsOf(sentence);
      const found = this.#occurrencesIn(words, position);
      const score = this.#coverage(found);
      if (score > best.score) Object.assign(best, { score, start, end: start + sentence.length });
      all.push(...found);
      position += words.length;
      start += sentence.length;
    }
    const nearness = SENTENCE_WEIGHT * best.score + PAIR_WEIGHT * this.#pairs(all);
    return { ...best, score: this.#bm25(all, position) + nearness };
  }

  /** The worth of the question's words in a line. */
  coverageOf(line: string): number {
    return this.#coverage(this.#occurrencesIn(wordsOf(line), 0));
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

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?]\s|\n\n|[。！？])/).flatMap((sentence) =>
    cut(sentence, SENTENCE_CHARS)
  );
}
