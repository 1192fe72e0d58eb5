import type { Entry } from "./entry.ts";

/** How many numbers, or dates, have only the usual reading or only the other. */
export interface Evidence {
  count: number;
  usual: number;
  other: number;
  /** The first that has two readings, and means something else in each. */
  inDoubt?: Entry;
}

const UNITS_KEPT = 6;

/** What the cells of a column are like. */
export class Tally {
  readonly number: Evidence = { count: 0, usual: 0, other: 0, inDoubt: undefined };
  readonly date: Evidence = { count: 0, usual: 0, other: 0, inDoubt: undefined };
  readonly units = new Set<string>();
  texts = 0;
  /** Cells such as `007`, `A45` or `1E5`. */
  hasCodes = false;
  /** Some number is written as only a quantity is: with a decimal mark or a unit. */
  hasAmounts = false;
  largest = 0;

  get isEmpty(): boolean {
    return this.number.count + this.date.count + this.texts === 0;
  }

  add(entry: Entry): void {
    const { kind, usual, other, unit } = entry;
    if (kind === "blank") return;
    if (kind === "text") {
      this.texts++;
      this.hasCodes ||= this.texts < 100 && /^(?!#)[^\s~<>≈?]*\d[^\s?]*$/.test(entry.text);
      return;
    }
    const evidence = kind === "date" ? this.date : this.number;
    evidence.count++;
    if (other === undefined) evidence.usual++;
    else if (usual === undefined) evidence.other++;
    else if (usual !== other) evidence.inDoubt ??= entry;
    if (kind === "date") return;
    this.largest = Math.max(this.largest, (usual ?? other) as number);
    this.hasCodes ||= kind === "code";
    this.hasAmounts ||= usual !== other || unit !== undefined || !Number.isInteger(usual);
    if (unit && this.units.size < UNITS_KEPT) this.units.add(unit);
  }
}
