/** What the server sends to its views. */

export interface PlanRow {
  /** Rows with one group are ticked together. */
  group: number;
  from: string;
  folder: string;
  name: string;
  size: number;
  isClash: boolean;
}

/** A part of a plan. The next starts at `next`. */
export interface PlanPage {
  title: string;
  verb: string;
  warnings: string[];
  rows: PlanRow[];
  stays: { path: string; reason: string }[];
  next?: number;
}
