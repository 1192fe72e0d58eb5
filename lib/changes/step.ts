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
    /** Its creation time, which tells it from a later file that was given the same inode. */
    born?: number;
    /** For a folder: `entries:bytes` of all that it held. */
    holds?: string;
    /** For a duplicate: the copy that stayed. */
    keeper?: CheckedPath;
  }
  | { do: "replace"; to: CheckedPath; before: string; after: string; links?: number };

/** What tells a file or folder from any other, whatever its name and content. */
export interface Identity {
  inode?: number;
  born?: number;
}

export function identityOf({ ino, birthtime }: Deno.FileInfo): Identity {
  return { inode: ino ?? undefined, born: birthtime?.getTime() };
}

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

/** Whether a step moves a folder, whose stamp is its inode alone. */
export function movesFolder(step: Step): boolean {
  return step.do === "move" && !step.stamp.includes(":");
}
