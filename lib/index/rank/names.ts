/** The words in the names of a collection's files and folders. They are never stored. */
import { findTokens } from "../tokens.ts";
import { splitWords } from "../words.ts";
import type { Candidate } from "./collection.ts";

const BUCKET_LETTERS = 2;

/** Documents whose names share a word: one file, or all that are in one folder. */
export interface Named {
  documents: Candidate[];
  isFolder: boolean;
}

export class Names {
  #byWord = new Map<string, Named[]>();
  #buckets: Map<string, string[]>;

  constructor(documents: Candidate[]) {
    const byFolder = Map.groupBy(documents, ({ path }) => path.slice(0, path.lastIndexOf("/") + 1));
    for (const [folder, inside] of byFolder) {
      this.#add(folder, { documents: inside, isFolder: true });
      for (const document of inside) {
        this.#add(document.path.slice(folder.length), { documents: [document], isFolder: false });
      }
    }
    this.#buckets = Map.groupBy(this.#byWord.keys(), (word) => word.slice(0, BUCKET_LETTERS));
  }

  wordsBeginning(prefixes: string[]): string[] {
    return prefixes.flatMap((prefix) => {
      const bucket = this.#buckets.get(prefix.slice(0, BUCKET_LETTERS)) ?? [];
      return bucket.filter((word) => word.startsWith(prefix));
    });
  }

  with(word: string): Named[] {
    return this.#byWord.get(word) ?? [];
  }

  /** Names run words together: `ContratoAlquiler2024`. Both the parts and the whole count. */
  #add(name: string, named: Named): void {
    const apart = name.replace(/(\p{Ll})(?=\p{Lu})|(\p{L})(?=\d)|(\d)(?=\p{L})/gu, "$& ");
    const tokens = findTokens(name.replace(/\.[a-z]\w*$/i, "").replaceAll("_", " ")).map((
      { term },
    ) => term);
    for (const word of [...splitWords(apart === name ? name : `${name} ${apart}`), ...tokens]) {
      const others = this.#byWord.get(word);
      if (others) others.push(named);
      else this.#byWord.set(word, [named]);
    }
  }
}
