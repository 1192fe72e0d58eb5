/** Puts the lines of a statement's blocks together into entries: a date, some words, some figures. */
import { runsOf } from "../../../base/runs.ts";
import { mayNameShop, readLabel } from "../../../tables/finding/labels.ts";
import type { Sign } from "../../../tables/loading/signs.ts";
import { folded } from "../../../tables/vocabulary.ts";
import type { PaperLine } from "../../paper/lines.ts";
import { ASIDE, CARRIED, CLOSING, DAY_BALANCE, OPENING, OTHER_BALANCE, readWay } from "../words.ts";
import { type Block, looksLikeRow } from "./blocks.ts";
import { type Cells, readCells } from "./cells.ts";
import { findPeriod } from "./dates.ts";
import type { Heading } from "./headings.ts";

export interface Entry extends Cells {
  /** `balance`: it only says what the balance is so far. */
  kind: "movement" | "balance" | "dayBalance";
  /** Its date is that of a line above. */
  isUndated: boolean;
  /** Its words may be those of a total. */
  isDoubtful?: boolean;
  /** The lines above it and below it that go on with its words. */
  above: Cells[];
  below: Cells[];
}

/** The entries under one header and one title. */
export interface Run {
  headings: Heading[];
  title?: string;
  way?: Sign;
  isAside?: boolean;
  entries: Entry[];
}

/** In heights of the font: the most between two lines of one entry, and of one table. */
const WRAP_DROP = 2.4;
const TABLE_DROP = 5;
/** A gap that is this many times another parts two entries. */
const WIDER = 1.15;
const MAX_TITLE_WORDS = 9;
/** As in `Kontostand am 30.06.2025 um 20:03 Uhr`. */
const AFTER_BALANCE_DATE = /^((?:kontostand|saldo|solde|balance) \p{L}+ [\d./-]{8,10}).*/iu;

export function listRuns(blocks: Block[], isCard: boolean): Run[] {
  const first = readBlocks(blocks, new EntryReader(isCard, false));
  // The entry that shows where the amounts are may come late.
  const { runs } = first.hasAmountLast ? readBlocks(blocks, new EntryReader(isCard, true)) : first;
  return runs.filter(({ entries }) => entries.length > 0);
}

function readBlocks(blocks: Block[], reader: EntryReader): EntryReader {
  for (const [at, block] of blocks.entries()) {
    const next = blocks[at + 1];
    // Above a header that a page repeats, there is only that page's own head.
    const isHead = !block.header && next?.header?.page === block.lines[0]?.page &&
      !block.lines.some(looksLikeRow);
    reader.read(isHead ? { ...block, headings: [] } : block);
  }
  return reader;
}

/** With no column for it, each entry's date may begin the last line under its amount. */
function liftDates(all: Cells[]): Cells[] {
  const isPaid = ({ figures }: Cells): boolean => figures.size > 0;
  const isDated = ({ dates }: Cells): boolean => dates.length > 0;
  const groups = runsOf(all, (cells) => !isPaid(cells));
  const findOwnDate = ([first, ...under]: Cells[]): Cells | undefined =>
    under.slice(0, 2).find((cells) =>
      isDated(cells) && cells.line.dropFrom(first!.line) < TABLE_DROP
    );
  const entries = groups.filter(([first]) => isPaid(first!));
  const beginsWithAmount = all.find((cells) => isPaid(cells) || isDated(cells)) === entries[0]?.[0];
  if (!beginsWithAmount || entries.some((own) => isDated(own[0]!) || !findOwnDate(own))) return all;
  return groups.flatMap((own) => {
    const dated = findOwnDate(own);
    if (!dated) return own;
    return own.map((cells, at) => ({ ...cells, dates: at === 0 ? dated.dates : [] }));
  });
}

/** Its only dates are the two ends of a period. */
function statesPeriod(line: PaperLine): boolean {
  return line.tokens.filter(({ date }) => date).length === 2 &&
    findPeriod([line], (date) => date.dayFirst ?? date.monthFirst!) !== undefined;
}

class EntryReader {
  readonly runs: Run[] = [{ headings: [], entries: [] }];
  /** Lines with no figure, since the last entry. */
  #loose: Cells[] = [];
  #last?: Entry;
  /** The last line that is part of the table, unless the table has ended. */
  #edge?: PaperLine;
  /** The header or the entry that the loose lines follow. */
  #anchor?: PaperLine;
  #dates: Cells["dates"] = [];
  #previous?: Cells;

  /** With `hasAmountLast`, an amount is on the last line of its entry, and not on the first. */
  constructor(private isCard: boolean, public hasAmountLast: boolean) {}

  read({ headings, header, lines }: Block): void {
    if (headings.length === 0) return lines.forEach((line) => this.#readTitle(line, line.text));
    this.#startRun({ ...this.runs.at(-1)!, headings });
    const read = lines.map((line) => readCells(line, headings));
    const all = headings.some(({ role }) => role === "date") ? read : liftDates(read);
    const top = header ? undefined : this.#findTop(all);
    this.#edge = this.#anchor = header;
    for (const cells of all) {
      if (cells === top) this.#edge = cells.line;
      this.#readLine(cells);
      this.#previous = cells;
    }
    const begun = this.#loose.findLastIndex(({ dates }) => dates.length > 0);
    // An entry may begin at the foot of a page, and have its amount on the next.
    const carried = begun < 0 ? [] : this.#loose.splice(begun);
    this.#shareOut();
    this.#loose = carried;
  }

  /** Where a table goes on, on a page that does not repeat its header. */
  #findTop(all: Cells[]): Cells | undefined {
    let at = all.findIndex(({ figures }) => figures.values().some(({ isMoney }) => isMoney));
    const isWrapped = (cells: Cells): boolean =>
      this.#isIndented(cells) && all[at]!.line.dropFrom(cells.line) < WRAP_DROP;
    while (at > 0 && isWrapped(all[at - 1]!)) at--;
    return all[at];
  }

  /** Its words begin where descriptions do. */
  #isIndented({ left, line }: Cells): boolean {
    return left > this.runs.at(-1)!.headings[0]!.left + line.height * 2;
  }

  #startRun({ headings, title, way, isAside }: Omit<Run, "entries">): void {
    this.runs.push({ headings, title, way, isAside, entries: [] });
  }

  #readLine(cells: Cells): void {
    const { line, dates, figures, text } = cells;
    const drop = this.#edge ? line.dropFrom(this.#edge) : Infinity;
    const isDated = dates.length > 0;
    const hasMoney = figures.values().some(({ isMoney }) => isMoney);
    if (figures.size > 0 && (hasMoney || isDated || (drop < WRAP_DROP && text !== ""))) {
      return this.#readFigures(cells, drop < TABLE_DROP);
    }
    if (isDated && /\bsaldo d[oe]l? dia\W+(r\W+)?\d/.test(line.plain)) return this.#startDay(cells);
    const isIndented = this.#isIndented(cells) && drop < WRAP_DROP;
    if (!isDated && !isIndented && this.#readTitle(line, line.text)) return;
    const isPeriod = isDated && ((dates.length > 1 && text.length < 4) || statesPeriod(line));
    const isInTable = isDated
      ? !isPeriod
      : drop < WRAP_DROP && (isIndented || this.runs.at(-1)!.headings[0]!.role !== "date");
    if (!isDated && /^(sub)?total\b/.test(line.plain) && /\d[.,]\d\d\b/.test(text)) {
      this.#edge = undefined;
    }
    if (!isInTable || !this.#edge && !isDated) return;
    this.#loose.push(cells);
    this.#edge = line;
  }

  /** A day's heading is no part of its first entry. */
  #startDay({ dates, line }: Cells): void {
    this.#shareOut();
    this.#dates = dates;
    this.#last = undefined;
    this.#edge = this.#anchor = line;
  }

  /** Begins a new run, if the words are a title. */
  #readTitle(line: PaperLine, words: string): boolean {
    const title = folded(words).replace(/\(?continu\w*\)?|[^a-z ]/g, "").trim();
    if (title.split(/ +/).length > MAX_TITLE_WORDS) return false;
    const way = readWay(title, this.isCard);
    const isAside = ASIDE.test(title);
    const isPlain = /^(\w+ )?(transactions?|activity|movimientos|lancamentos|transacoes|detalle)\b/
      .test(title);
    if (!way && !isAside && !isPlain) return false;
    const { headings } = this.runs.at(-1)!;
    const isDated = this.#loose.some(({ dates }) => dates.length > 0);
    if (!isDated) this.#shareOut();
    this.#startRun({ headings, title, way, isAside });
    this.#edge = this.#anchor = line;
    return true;
  }

  #readFigures(cells: Cells, isInTable: boolean): void {
    const { line, dates, figures, text } = cells;
    const begun = this.#loose.findLast((loose) => loose.dates.length > 0);
    if (text === "" && dates.length === 0 && !begun && this.#isUnderEnd(line)) return;
    const plain = folded(text);
    const label = readLabel(dates.length > 0 ? text : text.replace(AFTER_BALANCE_DATE, "$1"));
    const isShop = dates.length > 0 &&
      (label === "total" || (mayNameShop(text) && figures.size > 1));
    const isUndated = dates.length === 0 && !begun;
    const isEdge = (OPENING.test(plain) || CLOSING.test(plain)) && !DAY_BALANCE.test(plain);
    const isNamed = isUndated && (isEdge || /^(sub)?tota/.test(plain));
    // Among the descriptions, such words may be a shop's name.
    const isDoubtful = isNamed && isInTable && this.#isIndented(cells) &&
      !readWay(text, this.isCard);
    const isEnd = isEdge && (label === "balance" || (isNamed && !isDoubtful));
    const isBalance = label === "balance" || CARRIED.test(plain) ||
      (/^s(al)?do\b/.test(plain) && DAY_BALANCE.test(plain));
    const isTotal = label === "subtotal" || label === "total" ||
      (isNamed && !isEdge && !isDoubtful);
    if (isShop || !(isEnd || isBalance || isTotal)) {
      if (isUndated && (!isInTable || this.#dates.length === 0)) return;
      return this.#add({ ...cells, kind: "movement", isUndated, isDoubtful }, begun);
    }
    if (dates.length > 0 || begun) this.#dates = dates.length > 0 ? dates : begun!.dates;
    if (isBalance && !isEnd && !OTHER_BALANCE.test(plain)) {
      const kind = DAY_BALANCE.test(plain) ? "dayBalance" : "balance";
      return this.#add({ ...cells, kind, isUndated: false }, begun);
    }
    this.#shareOut();
    this.#last = undefined;
    const isTitle = isTotal && this.#readTitle(line, text);
    this.#edge = this.#anchor = isTitle || (isEnd && OPENING.test(plain)) || isBalance
      ? line
      : undefined;
  }

  /** The line above it names a balance, and has no figure. */
  #isUnderEnd(line: PaperLine): boolean {
    const above = this.#previous;
    if (!above || above.figures.size > 0 || line.dropFrom(above.line) > WRAP_DROP) return false;
    return readLabel(above.line.text) === "balance" && !mayNameShop(above.line.text);
  }

  #add(found: Omit<Entry, "above" | "below">, begun?: Cells): void {
    const { line } = found;
    const isOwn = found.dates.length > 0;
    if (!isOwn && begun?.text) this.hasAmountLast = true;
    this.#dates = isOwn ? found.dates : begun?.dates ?? this.#dates;
    const entry: Entry = { ...found, dates: this.#dates, above: [], below: [] };
    this.#shareOut(entry, isOwn ? undefined : begun);
    this.runs.at(-1)!.entries.push(entry);
    this.#last = entry;
    this.#edge = this.#anchor = line;
  }

  /** Gives the loose lines to the entry before them and to the one after. */
  #shareOut(next?: Entry, begun?: Cells): void {
    const loose = this.#loose.splice(0);
    const cut = !next ? loose.length : begun ? loose.indexOf(begun) : this.#findCut(loose, next);
    const isUndated = ({ dates }: Cells): boolean => dates.length === 0;
    this.#last?.below.push(...loose.slice(0, cut).filter(isUndated));
    next?.above.push(...loose.slice(cut));
  }

  /** At the widest gap, if one is wider than the others. */
  #findCut(loose: Cells[], next: Entry): number {
    if (loose.length === 0) return 0;
    const lines = [this.#anchor ?? loose[0]!.line, ...loose.map(({ line }) => line), next.line];
    const gaps = lines.slice(1).map((line, at) => line.baseline - lines[at]!.baseline);
    const widest = Math.max(...gaps);
    if (widest > Math.min(...gaps) * WIDER) return gaps.indexOf(widest);
    if (next.text === "") return loose.length - 1;
    return this.hasAmountLast && next.isUndated ? 0 : loose.length;
  }
}
