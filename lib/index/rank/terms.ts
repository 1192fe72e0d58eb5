/** The words of a question, and where in a collection each of them is. */
import type { IndexReader } from "../database/read.ts";
import { findLongNumber, findTokens, type Token } from "../tokens.ts";
import { splitWords } from "../words.ts";
import type { Candidate, Collection } from "./collection.ts";
import type { Names } from "./names.ts";
import { findSlips, listForms, type Vocabulary, WEIGHTS } from "./word_forms.ts";

/** A folder's name says less of a file than its own does. */
const FOLDER_WEIGHT = 0.6;
/** `9,90` says far more than `9` and `90` do together. */
const TOKEN_WEIGHT = 2;
const PIECES_WEIGHT = 0.5;

export interface Term {
  typed: string;
  /** The words that stand for it, with their weights. */
  forms: Map<string, number>;
  /** By slot, the weight of its best form in each passage. Empty if it is in none. */
  weights: Float32Array;
  /** The same for the documents whose path has it. */
  names: Map<Candidate, number>;
  /** The weight of the best form that is anywhere. */
  bestWeight: number;
  /** How much it tells, in a text and in a name. */
  rarity: number;
  nameRarity: number;
  /** The words that it was taken for, as it is nowhere itself. */
  readAs: string[];
  /** It was typed only as a part of a token. */
  isPiece?: boolean;
}

export class TermFinder {
  #vocabulary: Vocabulary;

  constructor(private reader: IndexReader, private collection: Collection, private names: Names) {
    this.#vocabulary = (prefixes) => {
      return [...reader.wordsBeginning(prefixes), ...this.names.wordsBeginning(prefixes)];
    };
  }

  /** Each word of a query once, in order, and then its tokens. */
  parseTerms(query: string): Term[] {
    const bySpelling = Map.groupBy(findTokens(query), ({ typed }) => typed);
    const pieces = [...bySpelling.keys()].map(splitWords).sort((a, b) => b.length - a.length);
    const words = [...new Set(splitWords(query))].map((typed) => {
      const term = this.#termOf(typed);
      const token = pieces.find((words) => words.includes(typed));
      return token ? { ...weighted(term, PIECES_WEIGHT / token.length), isPiece: true } : term;
    });
    const tokens = [...bySpelling].map(([typed, readings]) => {
      const term = weighted(this.#locate(typed, this.#spellings(readings)), TOKEN_WEIGHT);
      const isPiece = bySpelling.keys().some((other) => other !== typed && other.includes(typed));
      return { ...term, isPiece };
    });
    return [...words, ...tokens];
  }

  /** A long number may be written with more before it, such as a country's code. */
  #spellings(readings: Pick<Token, "term">[]): Map<string, number> {
    const numbers = readings.flatMap(({ term }) => findLongNumber(term) ?? []);
    const longer = numbers.length > 0 ? this.reader.wordsHolding(numbers) : [];
    return new Map([
      ...longer.map((word) => [word, WEIGHTS.form] as const),
      ...readings.map(({ term }) => [term, WEIGHTS.same] as const),
    ]);
  }

  #termOf(typed: string): Term {
    if (findLongNumber(typed)) return this.#locate(typed, this.#spellings([{ term: typed }]));
    const forms = listForms(typed, this.#vocabulary);
    const term = this.#locate(typed, forms);
    if (term.bestWeight > WEIGHTS.root) return term;
    const readAs = [...new Set(findSlips(typed, this.#vocabulary))].filter((word) =>
      this.#has(word)
    );
    for (const word of readAs) {
      for (const [form, weight] of listForms(word, this.#vocabulary)) {
        forms.set(form, Math.max(forms.get(form) ?? 0, weight * WEIGHTS.slip));
      }
    }
    return readAs.length > 0 ? { ...this.#locate(typed, forms), readAs } : term;
  }

  #has(word: string): boolean {
    return this.names.with(word).length > 0 ||
      this.reader.passagesWith([word]).some((id) => this.collection.slotOf(id) >= 0);
  }

  #locate(typed: string, forms: Map<string, number>): Term {
    const { collection } = this;
    const weights = new Float32Array(collection.slots);
    const byWeight = [...Map.groupBy(forms.keys(), (form) => forms.get(form)!)];
    let found = 0;
    let bestWeight = 0;
    for (const [weight, words] of byWeight.sort(([a], [b]) => b - a)) {
      for (const id of this.reader.passagesWith(words)) {
        const slot = collection.slotOf(id);
        if (slot < 0 || weights[slot]! > 0) continue;
        weights[slot] = weight;
        found += weight;
        bestWeight ||= weight;
      }
    }
    const names = this.#namesWith(forms);
    const named = names.values().reduce((sum, weight) => sum + weight, 0);
    const rarity = rarityOf(found, collection.passages);
    return {
      typed,
      forms,
      weights: found > 0 ? weights : new Float32Array(),
      names,
      bestWeight: names.values().reduce((best, weight) => Math.max(best, weight), bestWeight),
      rarity,
      nameRarity: Math.min(rarity, rarityOf(named, collection.documents.length)),
      readAs: [],
    };
  }

  #namesWith(forms: Map<string, number>): Map<Candidate, number> {
    const names = new Map<Candidate, number>();
    for (const [form, formWeight] of forms) {
      for (const { documents, isFolder } of this.names.with(form)) {
        const weight = isFolder ? formWeight * FOLDER_WEIGHT : formWeight;
        for (const document of documents) {
          names.set(document, Math.max(weight, names.get(document) ?? 0));
        }
      }
    }
    return names;
  }
}

function weighted(term: Term, weight: number): Term {
  return { ...term, rarity: term.rarity * weight, nameRarity: term.nameRarity * weight };
}

/** BM25's inverse document frequency, where a distant form counts as a part of an occurrence. */
function rarityOf(found: number, total: number): number {
  return Math.log(1 + (Math.max(total, 1) - found + 0.5) / (found + 0.5));
}
