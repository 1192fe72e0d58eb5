import { below, type CheckedPath, parentOf } from "../sandbox/checked_path.ts";

/** One change to the disk, which can be recognised afterwards and reversed. */
export type Step =
  | { do: "mkdir"; to: CheckedPath }
  | {
    do: "move";
    from: CheckedPath;
    to: CheckedPath;
    stamp: string;
    /** How many names the file had, which tells a half-made move from an older hard link. */
    links: number;
    /** For something that the operation made: its content, to tell if the user has changed it. */
    seal?: string;
  }
  | { do: "replace"; to: CheckedPath; before: string; after: string };

export type MoveStep = Extract<Step, { do: "move" }>;
export type ReplaceStep = Extract<Step, { do: "replace" }>;

/** A step's short-lived name beside a path. It is predictable, so that it can be cleared away. */
export function scratchPath(
  near: CheckedPath,
  operation: string,
  step: number,
  kind: "new" | "old",
): CheckedPath {
  return below(parentOf(near), `.fileclerk-${operation}-${step}.${kind}`);
}
