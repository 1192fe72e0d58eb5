/** Drops the attachments that hold what is to be redacted, or that cannot be checked for it. */
import { ifPossible } from "../../../base/errors.ts";
import { nameAttachment } from "../attachments.ts";
import type { EditablePdf } from "../editable.ts";
import { decodeStream } from "../objects/streams.ts";
import { Dictionary, resolve, type Value } from "../objects/values.ts";
import { listObjects } from "../reachable.ts";
import { withinLimits } from "../source_pdf.ts";

export type Verdict = "clean" | "holds it" | "cannot be checked";

/** Looks through a file of any format. */
export type CheckFile = (name: string, bytes: Uint8Array) => Promise<Verdict>;

export interface Dropped {
  name: string;
  verdict: Verdict;
}

export async function dropAttachments(pdf: EditablePdf, check: CheckFile): Promise<Dropped[]> {
  const objects = withinLimits(() => listObjects(pdf));
  const dropped = new Map<Value, Dropped>();
  for (const { object: file } of objects) {
    if (!(file instanceof Dictionary)) continue;
    const name = nameAttachment(file);
    for (const stream of new Set(file.dictionary("EF")?.children())) {
      const bytes = ifPossible(() => decodeStream(stream));
      const verdict = bytes ? await check(name, bytes) : "cannot be checked";
      if (verdict !== "clean") dropped.set(file, { name, verdict });
    }
    if (dropped.has(file)) pdf.substitute(file, undefined);
  }
  const isGone = (given?: Value): boolean => {
    const value = resolve(given);
    return dropped.has(value instanceof Dictionary && value.get("FS") || value);
  };
  for (const { object: list, key } of dropped.size > 0 ? objects : []) {
    if (!Array.isArray(list) || !list.some(isGone)) continue;
    // In a tree of names, each file follows its name.
    const kept = list.filter((item, at) =>
      !isGone(item) && !(key === "Names" && isGone(list[at + 1]))
    );
    list.splice(0, list.length, ...kept);
  }
  return [...dropped.values()];
}
