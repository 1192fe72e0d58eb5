/** Reads words and text from the index. It speaks of every folder, so its callers must filter. */
import type { DatabaseSync, StatementSync } from "node:sqlite";
import type { Document } from "../../content/document.ts";
import type { Passage } from "../passages.ts";
import { IDS_PER_CONTENT } from "./database.ts";

/** FTS5 takes time that grows with the square of the number of alternatives. */
const WORDS_PER_QUERY = 100;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export type StoredPassage = Omit<Passage, "terms">;

export function contentOf(passage: number): number {
  return Math.floor(passage / IDS_PER_CONTENT);
}

export class IndexReader {
  #statements = new Map<string, StatementSync>();

  constructor(private database: DatabaseSync) {}

  /** The words that begin with any of the prefixes. */
  wordsBeginning(prefixes: string[]): string[] {
    return this.#list(
      `SELECT json_group_array(term) AS list FROM json_each(?) CROSS JOIN vocabulary
       WHERE term >= value AND term <= value || char(0x10ffff)`,
      JSON.stringify(prefixes),
    );
  }

  /** The words that have any of the pieces in them. It reads the whole vocabulary. */
  wordsHolding(pieces: string[]): string[] {
    const holdsOne = pieces.map(() => "instr(term, ?)").join(" OR ");
    const sql = `SELECT json_group_array(term) AS list FROM vocabulary WHERE ${holdsOne}`;
    return this.#list(sql, ...pieces);
  }

  /** The ids of the passages that have any of the words, some of them more than once. */
  passagesWith(words: string[]): number[] {
    const lists: number[][] = [];
    for (let from = 0; from < words.length; from += WORDS_PER_QUERY) {
      // A word is only letters and digits, and in quotes it is never an operator.
      const quoted = words.slice(from, from + WORDS_PER_QUERY).map((word) => `"${word}"`);
      const sql = "SELECT json_group_array(rowid) AS list FROM words WHERE words MATCH ?";
      lists.push(this.#list(sql, quoted.join(" OR ")));
    }
    return lists.length === 1 ? lists[0]! : lists.flat();
  }

  /** `count` passages, from the id `first` on. */
  passages(first: number, count = 1): StoredPassage[] {
    const sql = "SELECT section, line, text FROM passages WHERE id BETWEEN ? AND ? ORDER BY id";
    return this.#prepare(sql).all(first, first + count - 1).map(({ section, line, text }) => ({
      section: section as number,
      line: line as number,
      text: decoder.decode(text as Uint8Array),
    }));
  }

  /** A content's entry, with the text of `count` passages from its `first` on. */
  document(first: number, entry: number, count: number): Document {
    const row = this.#prepare("SELECT outline FROM outlines WHERE id = ?")
      .get(contentOf(first) * IDS_PER_CONTENT + entry);
    const document: Document = JSON.parse(row?.outline as string);
    for (const { section, text } of count > 0 ? this.passages(first, count) : []) {
      document.sections[section]!.text += text;
    }
    return document;
  }

  #list<T>(sql: string, ...values: string[]): T[] {
    return JSON.parse(this.#prepare(sql).get(...values)!.list as string);
  }

  #prepare(sql: string): StatementSync {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.database.prepare(sql));
    return this.#statements.get(sql)!;
  }
}
