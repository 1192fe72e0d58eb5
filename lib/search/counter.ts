import type { Waiting } from "../content/scan.ts";
import type { JobContext } from "../jobs/context.ts";
import { pathsTo } from "../text/file_names.ts";
import { fileGlobTest } from "../text/glob.ts";
import { skip, type Skipped } from "../walk/skipped.ts";
import { Excerpts, type Line, type Wanted } from "./excerpts.ts";
import { FileSearch, type Outcome } from "./file_search.ts";
import { FirstHits, type Hit, type HitSummary, listPrefixes, pathOf } from "./hits.ts";
import type { Query } from "./pattern.ts";

export interface SearchOptions {
  query: Query;
  glob?: string;
  /** Only these files and members, and what is inside them. */
  paths?: Set<string>;
  includeIgnored: boolean;
  /** Recognise even the pictures that seem to hold no text. */
  everyPicture?: boolean;
  page: Wanted;
}

/** A file that waits for recognition. Its count stands only if no more is recognised in time. */
export interface Provisional {
  hit: Hit;
  unsearched: string[];
  waiting: Waiting;
}

/** What one job of a search found. */
export interface Counted {
  hits: HitSummary;
  provisional: Provisional[];
  skipped: Skipped;
  /** Some file fitted the glob. */
  isGlobMet: boolean;
  overtime: number;
}

/** Keeps one job's count. */
export class Counter {
  readonly search: FileSearch;
  readonly skipped: Skipped = new Map();
  #hits: FirstHits;
  #provisional: Provisional[] = [];
  #globTest?: (...paths: string[]) => boolean;
  #isGlobMet = false;

  constructor(private options: SearchOptions, job: JobContext) {
    const { query, glob, page } = options;
    this.search = new FileSearch(query, job);
    this.#hits = new FirstHits(page.skip + page.take);
    if (glob) this.#globTest = fileGlobTest(glob);
  }

  fitsGlob(file: string, inner = ""): boolean {
    const { paths } = this.options;
    if (paths && !pathsTo(pathOf({ file, inner })).some((path) => paths.has(path))) return false;
    const fits = this.#globTest?.(...listPrefixes(file, inner)) ?? true;
    this.#isGlobMet ||= fits;
    return fits;
  }

  /** For the lines of a file that is costly to read twice. Only a first page can use them. */
  earlyExcerpts(): Excerpts | undefined {
    const { page } = this.options;
    return page.skip === 0 ? new Excerpts(page) : undefined;
  }

  /** Without `inner` the file is hidden, and is counted without its path. */
  record(
    file: string,
    inner: string | undefined,
    { count, unsearched = [], waiting }: Outcome,
    lines?: Line[],
  ): void {
    const hit = { file, inner: inner!, count, lines };
    if (waiting) return void this.#provisional.push({ hit, unsearched, waiting });
    this.#hits.add(hit);
    for (const reason of unsearched) {
      skip(this.skipped, reason, inner === undefined ? undefined : pathOf({ file, inner }));
    }
  }

  finish(): Counted {
    const { skipped, search: { overtime } } = this;
    return {
      hits: this.#hits.summary(),
      provisional: this.#provisional,
      skipped,
      isGlobMet: this.#isGlobMet,
      overtime,
    };
  }
}
