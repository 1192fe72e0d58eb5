/** Answers a question from the index: a shortlist by its words, then a ranking by the texts. */
import type { JobContext } from "../../jobs/context.ts";
import { lastName } from "../../text/file_names.ts";
import type { FileEntry } from "../../walk/file_entry.ts";
import type { Filter } from "../../walk/filter.ts";
import type { Skipped } from "../../walk/skipped.ts";
import { transact } from "../database/database.ts";
import { type Changes, compare, type Folder } from "../database/known_files.ts";
import { IndexReader, type StoredPassage } from "../database/read.ts";
import type { SeenFile } from "../seen_file.ts";
import { Collection, type Unrecognised } from "./collection.ts";
import { chooseSentence, type Excerpt, makeExcerpt } from "./excerpt.ts";
import { Names } from "./names.ts";
import { PassageScorer } from "./passage_score.ts";
import { byScore, type Match, shortlist, type Shortlisted } from "./shortlist.ts";
import { TermFinder } from "./terms.ts";

/** How many documents are read for the second ranking, besides those that are asked for. */
const SHORTLIST = 60;

export interface Question {
  query: string;
  filter: Filter;
  /** How many of the best documents to give. */
  keep: number;
  /** Recognise even the pictures that seem to hold no text. */
  everyPicture?: boolean;
}

export interface Result extends FileEntry {
  excerpt?: Excerpt;
}

export interface Ranking {
  results: Result[];
  /** How many documents have any of the words, and how many there are. */
  matching: number;
  documents: number;
  /** The words that are in no document, with what was found in their stead. */
  absent: { typed: string; readAs: string[] }[];
  skipped: Skipped;
  unrecognised: Unrecognised[];
}

interface Request extends Folder {
  seen: SeenFile[];
  question: Question;
  /** Give no ranking if the index is behind, since the caller will update it and ask again. */
  mayWait: boolean;
  /** The caller has just stored these files. */
  isUpdated: boolean;
}

type ReadMatch = Match & { read: StoredPassage[] };

interface Gathered {
  /** What it was made from, if the index was then just as the disk was. */
  key?: string;
  collection: Collection;
  names: Names;
}

/** Questions come in runs, about a folder that has not changed. */
let last: Gathered | undefined;

/** Job: what the index lacks of the files that were seen, and the best of those that it has. */
export function rankDocuments(
  { place, start, seen, question, mayWait, isUpdated }: Request,
  { scope }: JobContext,
): Changes & { ranking?: Ranking } {
  return transact(place, "read", (database) => {
    const { known, unknown, gone, state } = compare(database, start, seen, scope, isUpdated);
    if (mayWait && unknown.length + gone.length > 0) return { unknown, gone };
    const { filter, everyPicture } = question;
    const isWhole = unknown.length + gone.length === 0;
    const key = isWhole ? JSON.stringify([state, start, filter, everyPicture]) : undefined;
    if (!key || key !== last?.key) {
      const collection = new Collection(start, known, filter, everyPicture);
      last = { key, collection, names: new Names(collection.documents) };
    }
    return { unknown, gone, ranking: rank(new IndexReader(database), last, question) };
  });
}

function rank(
  reader: IndexReader,
  { collection, names }: Gathered,
  { query, keep }: Question,
): Ranking {
  const terms = new TermFinder(reader, collection, names).parseTerms(query);
  const { matches, total } = shortlist(collection, terms, keep + SHORTLIST);
  const scorer = new PassageScorer(terms);
  const ranked = matches.map((match) => withPassages(match, reader, scorer)).sort(byScore);
  const results = ranked.slice(0, keep).map(({ document, read }): Result => {
    const { path, size, modified, first, entry } = document;
    const best = chooseSentence(read, lastName(path), scorer);
    const section = best && reader.document(first, entry, 0).sections[best.passage.section]!;
    const excerpt = section && makeExcerpt(best.passage, section, best.sentence, scorer);
    return { path, size, modified, excerpt };
  });
  const absent = terms
    .filter(({ bestWeight, readAs, isPiece }) =>
      !isPiece && (readAs.length > 0 || bestWeight === 0)
    )
    .map(({ typed, readAs }) => ({ typed, readAs }));
  const { documents, skipped, unrecognised } = collection;
  return { results, matching: total, documents: documents.length, absent, skipped, unrecognised };
}

function withPassages(match: Shortlisted, reader: IndexReader, scorer: PassageScorer): ReadMatch {
  const scored = match.passages
    .flatMap((id) => reader.passages(id))
    .map((passage) => ({ passage, score: scorer.score(passage.text) }))
    .sort((a, b) => b.score - a.score);
  const read = scored.map(({ passage }) => passage);
  return { ...match, read, score: match.bonus + (scored[0]?.score ?? 0) };
}
