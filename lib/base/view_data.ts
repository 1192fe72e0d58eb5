/** What a reply tells its view, in the result's `_meta`, so that no view has to read prose. */

export const VIEW_DATA_KEY = "fileclerk/view";

/** Files that are the same or alike. The first of each group is the one to keep. */
export interface FileGroups {
  kind: "groups";
  heading: string;
  /** The full path of the folder that paths are shown from. */
  base: string;
  /** `picture` is where to ask for a thumbnail. */
  groups: { path: string; size: number; picture?: string; note?: string }[][];
}

export type PlanViewData =
  | FileGroups
  | { kind: "nothing" }
  /** An undo can bring the same plan back, so only what was done `since` the preview is about it. */
  | { kind: "preview"; planId: string; since?: number }
  /** What was done or undone. With an `operationId`, it can be undone. */
  | { kind: "outcome"; heading: string; operationId?: string; hasProblems: boolean };

export type Cell = string | number | null;

/** The result of a query. */
export interface Figures {
  kind: "figures";
  header: string[];
  rows: Cell[][];
  /** By column, where it is known: a currency, `%` or hours, or the currency of each row. */
  units: (string | Cell[] | null | undefined)[];
  /** How many rows come before these, and how many there are in all, if that is known. */
  offset: number;
  total?: number;
  /** The lines that follow the rows in the reply. */
  notes: string[];
  canSave: boolean;
}

/** A box on a page, in shares of its width and height from the top left. */
export interface Outline {
  kind: "field" | "stamp" | "redaction" | "figure";
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface DrawnPage {
  /** In base64. */
  jpeg: string;
  outlines: Outline[];
}

/** A file that a plan would make, before any of its pages is drawn. */
export interface PlannedPages {
  /** Each page's width over its height. */
  shapes: number[];
  /** The pages that have a stamp, a filled field or a redaction, in order. */
  marked: number[];
  /** How the real file will differ. */
  caveat?: string;
}

/** Where a row of a result comes from: a page, or the rows around it in a table. */
export type Source =
  | { kind: "page"; page: DrawnPage }
  | { kind: "rows"; rows: { number: number; cells: string[]; isOwn: boolean }[] }
  | { kind: "none" };
