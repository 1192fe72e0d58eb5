/** What a reply tells the plan view, in the result's `_meta`, so that no view has to read prose. */

export const VIEW_DATA_KEY = "fileclerk/view";

export type PlanViewData =
  | { kind: "nothing" }
  | { kind: "preview"; planId: string }
  /** What was done or undone. With an `operationId`, it can be undone. */
  | { kind: "outcome"; heading: string; operationId?: string; hasProblems: boolean };
