/** What a reply tells the plan view, in the result's `_meta`, so that no view has to read prose. */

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
  | { kind: "preview"; planId: string }
  /** What was done or undone. With an `operationId`, it can be undone. */
  | { kind: "outcome"; heading: string; operationId?: string; hasProblems: boolean };
