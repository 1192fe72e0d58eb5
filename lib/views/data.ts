/** What the server sends to its views. It owns a plan's state, and the view only draws it. */
import type { Difference } from "../base/difference.ts";
import { formatSize } from "../base/words.ts";

export type PlanState = "pending" | "applying" | "applied" | "undone" | "expired";

/** Another file may have taken the name since, which its size tells. */
export interface Pictured {
  picture: string;
  size?: number;
}

export interface PlanRow {
  /** Rows with one group are ticked together. */
  group: number;
  from: string;
  /** The heading that it is listed under: its destination, or the copy that is kept. */
  folder: string;
  name: string;
  /** Absent where it is not known, as for most files before they are made. */
  size?: number;
  /** Of a file to be made: what it will hold and its limit, and then each input with its pages. */
  facts?: string[];
  /** Its place in the plan, if the pages that it will have can be shown. */
  output?: number;
  isClash: boolean;
  isFolder?: boolean;
  /** How many things a folder holds, where that is known. */
  items?: number;
  /** Where to ask for its thumbnail, and for that of the copy that is kept. */
  picture?: Pictured;
  keptPicture?: Pictured;
  /** What came of it: `moved`, `put back`. */
  outcome?: string;
  /** Why it cannot be done, was not done, or cannot be put back. */
  problem?: string;
}

export interface PlanSummary {
  state: PlanState;
  title: string;
  /** The title, or what came of the plan. */
  heading: string;
  /** The full path of the folder that rows are shown from. */
  base: string;
  /** `move`. */
  verb: string;
  note?: string;
  /** What an edit changes: a unified diff of a text, or else the cells of a workbook. */
  diff?: string;
  differences?: Difference[];
  warnings: string[];
  /** The groups that the user has unticked. */
  unticked: number[];
  /** Present while something of it can be undone. */
  operationId?: string;
}

export interface LeftRow {
  path: string;
  reason: string;
}

/** A plan, or a part of one. The next starts at `next`. */
export interface PlanPage extends PlanSummary {
  rows: PlanRow[];
  stays: LeftRow[];
  next?: number;
}

/** The size of some things together. It is empty if that of any is not known. */
export function formatTotal(things: { size?: number }[]): string {
  const sizes = things.flatMap(({ size }) => size ?? []);
  return sizes.length < things.length ? "" : formatSize(sizes.reduce((sum, size) => sum + size, 0));
}
