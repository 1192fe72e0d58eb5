import { HOURS } from "../../formats/table.ts";
import { DAY_CHARS, localDay } from "../cells/dates.ts";
import type { ParsedCell } from "../cells/parsed_cell.ts";

/** What has been seen of one table so far. */
export interface Profile {
  /** By column. Empty where there is none. */
  headings: string[];
  tallies: Tally[];
  separator?: string;
}

/** How many numbers, or dates, have only the usual reading or only the other. */
export interface Evidence {
  count: number;
  usual: number;
  other: number;
  /** The first that has two readings, and means something else in each. */
  inDoubt?: ParsedCell;
}

const UNITS_KEPT = 40;
const NUMBERINGS_KEPT = 10_000;
const OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
/** A network address, a telephone with its prefix, or a flat: each can be read as an amount. */
export const LOOKALIKE: RegExp = new RegExp(
  `^(?:${OCTET}(?:\\.${OCTET}){3}|\\+(?:\\d[ .]?){9,}|\\d+ [A-Z])$`,
);
/** As sections and items are numbered. Nobody numbers one 2.05. */
const NUMBERING = /^\d{1,4}(?:[.,](?:0|[1-9]\d{0,2}))?$/;

export function isShortClock(text: string): boolean {
  return /^\d\d?:\d\d$/.test(text);
}

/** What the cells of a column are like. */
export class Tally {
  readonly number: Evidence = { count: 0, usual: 0, other: 0, inDoubt: undefined };
  readonly date: Evidence = { count: 0, usual: 0, other: 0, inDoubt: undefined };
  readonly units = new Set<string>();
  texts = 0;
  /** The texts that are like `7:30`. */
  clocks = 0;
  /** The sum of those with one colon, as hours, and whether another has seconds. */
  shortClocks = 0;
  hasSeconds = false;
  /** Some such text cannot be a time of day. */
  hasLongClock = false;
  /** Cells such as `007`, `A45` or `1E5`. */
  hasCodes = false;
  /** Some number is written as only a quantity is: with a decimal mark or a unit. */
  hasAmounts = false;
  hasFractions = false;
  hasLookalikes = false;
  /** The numbers that are marked as credits, and as debits. */
  readonly sides = { credit: 0, debit: 0 };
  hasTimes = false;
  largest = 0;
  least = 0;
  /** No number has more than two decimals, in its usual reading. */
  isInCents = true;
  /** The dates that came with a time zone, and those of them that are another day here. */
  readonly zoned: { count: number; moved: number; firstMoved?: ParsedCell } = {
    count: 0,
    moved: 0,
  };
  /** Every way that a number was written, for as long as all are like `2.10`. */
  #numberings?: Set<string> = new Set();

  get hasNegatives(): boolean {
    return this.least < 0;
  }

  get isEmpty(): boolean {
    return this.number.count + this.date.count + this.texts === 0;
  }

  /** Whether the numbers could be those of sections. */
  get isNumbering(): boolean {
    return this.#numberings !== undefined;
  }

  /** Whether they could, and `2.10` stands beside `2.1`. */
  get hasTwinNumberings(): boolean {
    const written = [...this.#numberings ?? []];
    return written.some((text) => /\D/.test(text) && this.#numberings!.has(`${text}0`));
  }

  add(entry: ParsedCell): void {
    const { kind, usual, other } = entry;
    if (kind === "blank") return;
    if (kind === "text") return this.#addText(entry);
    const evidence = kind === "date" ? this.date : this.number;
    evidence.count++;
    if (other === undefined) evidence.usual++;
    else if (usual === undefined) evidence.other++;
    else if (usual !== other) evidence.inDoubt ??= entry;
    if (kind !== "date") return this.#addNumber(entry);
    if (((usual ?? other) as string).length > DAY_CHARS) this.hasTimes = true;
    if (entry.unit !== undefined) this.#addZoned(entry, entry.unit);
  }

  #addText({ text, usual, unit }: ParsedCell): void {
    this.texts++;
    if (unit === HOURS) {
      this.clocks++;
      if (isShortClock(text)) this.shortClocks += Number(usual);
      else this.hasSeconds ||= /:\d\d:(?!00)/.test(text);
      this.hasLongClock ||= Number(usual) > 24 || Number(usual) < 0;
    } else if (this.texts < 100) {
      this.hasCodes ||= /^(?!#)[^\s~<>≈?]*\d[^\s?]*$/.test(text);
    }
  }

  #addNumber({ kind, text, usual, other, unit, side }: ParsedCell): void {
    const value = (usual ?? other) as number;
    if (value > this.largest) this.largest = value;
    if (value < this.least) this.least = value;
    if (Math.round(value * 100) / 100 !== value) this.isInCents = false;
    if (kind === "code") this.hasCodes = true;
    if (side !== undefined) this.sides[side]++;
    if (unit !== undefined && this.units.size < UNITS_KEPT) this.units.add(unit);
    if (this.#numberings) this.#addNumbering(this.#numberings, text, unit);
    if (this.hasFractions) return;
    this.hasAmounts ||= usual !== other || unit !== undefined || side !== undefined ||
      !Number.isInteger(value);
    if (!this.hasAmounts && text[0] !== "+") return;
    this.hasFractions = /[.,](?:\d\d?|\d{4,})(?!\d|[.,]\d)/.test(text);
    this.hasLookalikes ||= LOOKALIKE.test(text);
  }

  #addNumbering(written: Set<string>, text: string, unit?: string): void {
    const mayBe = unit === undefined && written.size < NUMBERINGS_KEPT && NUMBERING.test(text);
    if (mayBe) written.add(text);
    else this.#numberings = undefined;
  }

  #addZoned(entry: ParsedCell, zone: string): void {
    this.zoned.count++;
    const moment = String(entry.usual ?? entry.other);
    if (moment.startsWith(localDay(moment, zone))) return;
    this.zoned.moved++;
    this.zoned.firstMoved ??= entry;
  }
}
