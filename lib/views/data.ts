/** What the server sends to its views. It owns a plan's state, and the view only draws it. */

export type PlanState = "pending" | "applying" | "applied" | "undone" | "expired";

export interface PlanRow {
  /** Rows with one group are ticked together. */
  group: number;
  from: string;
  /** The heading that it is listed under: its destination, or the copy that is kept. */
  folder: string;
  name: string;
  size: number;
  isClash: boolean;
  isFolder?: boolean;
  /** How many things a folder holds, where that is known. */
  items?: number;
  /** Where to ask for its thumbnail, and for that of the copy that is kept. */
  picture?: string;
  keptPicture?: string;
  outcome?: "done" | "undone";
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
  /** `move`, and `moved`. */
  verb: string;
  done: string;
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
