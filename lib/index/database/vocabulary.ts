/** Every word in the index, with how many passages have it. FTS5's own list is slow to read. */
import type { DatabaseSync } from "node:sqlite";

/** Gathers changes to the counts, so that each word is written once. */
export class VocabularyChanges {
  #changes = new Map<string, number>();

  /** Counts a passage's terms in, or with -1 out. */
  count(terms: string, change: 1 | -1): void {
    if (terms === "") return;
    for (const term of terms.split(" ")) {
      this.#changes.set(term, (this.#changes.get(term) ?? 0) + change);
    }
  }

  write(database: DatabaseSync): void {
    const changes = JSON.stringify([...this.#changes]);
    database.prepare(`
      INSERT INTO vocabulary SELECT value ->> 0, value ->> 1 FROM json_each(?) WHERE true
      ON CONFLICT DO UPDATE SET passages = passages + excluded.passages
    `).run(changes);
    const lowered = [...this.#changes].filter(([, change]) => change < 0).map(([term]) => term);
    database.prepare(
      "DELETE FROM vocabulary WHERE term IN (SELECT value FROM json_each(?)) AND passages <= 0",
    ).run(JSON.stringify(lowered));
  }
}
