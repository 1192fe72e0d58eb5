/** Makes all the edits that are asked of one PDF, in memory. */
import { UserError } from "../../base/errors.ts";
import type { EditablePdf } from "./editable.ts";
import { findTargets, makeTarget } from "./finding/targets.ts";
import { drawMissingLooks, type FieldValue, fillFields, requireControls } from "./forms/fill.ts";
import { flattenForm } from "./forms/flatten.ts";
import type { Mark } from "./mark.ts";
import type { PdfTeam } from "./pixels/jobs.ts";
import type { Redaction } from "./redacting/redact.ts";
import type { Search } from "./redacting/findings.ts";
import { withinLimits } from "./source_pdf.ts";
import { addStamp, type Stamp } from "./stamping/stamp.ts";
import { addWatermark } from "./stamping/watermark.ts";

export interface Edits {
  fields: FieldValue[];
  flatten: boolean;
  stamps: Stamp[];
  watermark?: string;
  redact: string[];
}

export interface Edited {
  wasSigned: boolean;
  /** Where fields were filled, stamps put and texts redacted. */
  marks: Mark[];
  /** By a field's name, what it now shows. */
  values: Map<string, string[]>;
  /** For each stamp, its places. */
  stamps: Mark[][];
  redaction?: Redaction;
  /** The pages whose pixels have the watermark. */
  markedScans: number[];
}

export interface Editing {
  team: PdfTeam;
  /** Whoever can read every format redacts, since attachments may be of any. */
  redact(search: Search): Promise<Redaction>;
  /** Otherwise it is only tried, or drawn as a picture, and its scans need not be drawn anew. */
  isToBeSaved: boolean;
}

/** Redaction follows what writes, so that it covers that too, and comes before what would hinder recognition. */
export async function applyEdits(
  pdf: EditablePdf,
  edits: Edits,
  { team, redact, isToBeSaved }: Editing,
): Promise<Edited> {
  const wasSigned = withinLimits(() => pdf.removeSignatures());
  const edited: Edited = { wasSigned, marks: [], values: new Map(), stamps: [], markedScans: [] };
  const targets = [...new Set(edits.redact)].map(makeTarget);
  if (findTargets(edits.watermark ?? "", targets).length > 0) {
    throw new UserError("the watermark has a text that is to be redacted");
  }
  if (edits.fields.length > 0) {
    const typeface = await pdf.loadTypeface();
    Object.assign(edited, withinLimits(() => fillFields(pdf, edits.fields, typeface)));
  }
  if (edits.flatten) {
    const typeface = await pdf.loadTypeface();
    withinLimits(() => drawMissingLooks(pdf, requireControls(pdf), typeface));
    withinLimits(() => flattenForm(pdf));
  }
  for (const stamp of edits.stamps) edited.stamps.push(await addStamp(pdf, stamp, team));
  if (targets.length > 0) edited.redaction = await redact({ pdf, targets, withNear: true, team });
  if (edits.watermark) {
    edited.markedScans = await addWatermark(pdf, edits.watermark, team, isToBeSaved);
  }
  await pdf.prune(team.job);
  return {
    ...edited,
    marks: [edited.marks, ...edited.stamps, edited.redaction?.marks ?? []].flat(),
  };
}
