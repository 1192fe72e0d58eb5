/** The words of a question, and where in a collection each of them is. */
import type { IndexReader } from "../store/read.ts";
import { wordsOf } from "../words.ts";
import type { Candidate, Collection } from "./collection.ts";
import { Names } from "./names.ts";
import { formsOf, slipsOf, type Vocabulary, WEIGHTS } from "./word_forms.ts";

/** A folder's name says less of a file than its own does. */
const FOLDER_WEIGHT = 0.6;

export interface Term {
  typed: string;
  /** The words that stand for it, with their weights. */
  forms: Map<string, number>;
  /** By the id of each passage that has it, the weight of its best form there. */
  passages: Map<number, number>;
  /** The same for the documents whose path has it. */
  names: Map<Candidate, number>;
  /** How much it tells, in a text and in a name. */
  rarity: number;
  nameRarity: number;
  /** The words that it was taken for, as it is nowhere itself. */
  readAs: string[];
}

export class TermFinder {
  #names: Names;
  #vocabulary: Vocabulary;

  constructor(private reader: IndexReader, private collection: Collection) {
    this.#names = new Names(collection.documents);
    this.#vocabulary = (prefixes) => {
      return [...reader.wordsBeginning(prefixes), ...this.#names.wordsBeginning(prefixes)];
    };
  }

  /** Each word of a query once, in order. */
  termsOf(query: string): Term[] {
    return [...new Set(wordsOf(query))].map((typed) => this.#termOf(typed));
  }

  #termOf(typed: string): Term {
    const forms = formsOf(typed, this.#vocabulary);
    const term = this.#locate(typed, forms);
    const weights = [...term.passages.values(), ...term.names.values()];
    if (weights.some((weight) => weight > WEIGHTS.root)) return term;
    const readAs = [...new Set(slipsOf(typed, this.#vocabulary))].filter((word) => this.#has(word));
    for (const word of readAs) {
      for (const [form, weight] of formsOf(word, this.#vocabulary)) {
        forms.set(form, Math.max(forms.get(form) ?? 0, weight * WEIGHTS.slip));
      }
    }
    return readAs.length > 0 ? { ...this.#locate(typed, forms), readAs } : term;
  }

  #has(word: string): boolean {
    return this.#names.with(word).length > 0 ||
      this.reader.passagesWith([word]).some((id) => this.collection.ownerOf(id));
  }

  #locate(typed: string, forms: Map<string, number>): Term {
    const passages = new Map<number, number>();
    const byWeight = [...Map.groupBy(forms.keys(), (form) => forms.get(form)!)];
    for (const [weight, words] of byWeight.sort(([a], [b]) => a - b)) {
      for (const id of this.reader.passagesWith(words)) {
        if (this.collection.ownerOf(id)) passages.set(id, weight);
      }
    }
    const names = this.#namesWith(forms);
    const rarity = rarityOf(passages.values(), this.collection.passages);
    const nameRarity = Math.min(rarity, rarityOf(names.values(), this.collection.documents.length));
    return { typed, forms, passages, names, rarity, nameRarity, readAs: [] };
  }

  #namesWith(forms: Map<string, number>): Map<Candidate, number> {
    const names = new Map<Candidate, number>();
    for (const [form, formWeight] of forms) {
      for (const { documents, isFolder } of this.#names.with(form)) {
        const weight = isFolder ? formWeight * FOLDER_WEIGHT : formWeight;
        for (const document of documents) {
          names.set(document, Math.max(weight, names.get(document) ?? 0));
        }
      }
    }
    return names;
  }
}

/** BM25's inverse document frequency, where a distant form counts as a part of an occurrence. */
function rarityOf(weights: Iterable<number>, total: number): number {
  let found = 0;
  for (const weight of weights) found += weight;
  return Math.log(1 + (Math.max(total, 1) - found + 0.5) / (found + 0.5));
}
