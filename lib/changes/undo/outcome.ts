/** What came of an undo, or would. */
import type { CheckedPath } from "../../sandbox/checked_path.ts";
import type { Reversed } from "./reversal.ts";

export interface Outcome extends Reversed {
  id: string;
  title: string;
  base: CheckedPath;
  lostSteps: number;
  /** `restored` may hold only the first ones. */
  restoredCount: number;
  /** How many of those the operation had made, and which go to the trash. */
  removedCount: number;
}

/** Whether no step is left in effect, apart from folders that are in use. */
export function isWhole({ stuck, lostSteps, isPartial }: Outcome): boolean {
  return stuck.length + lostSteps === 0 && !isPartial;
}

export function hasEffect({ restored, removedFolders }: Reversed): boolean {
  return restored.length + removedFolders > 0;
}
