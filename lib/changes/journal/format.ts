/** The journal's lines, as docs/journal.md describes them. What is read is never trusted. */
import * as z from "zod";
import { ifPossible } from "../../base/errors.ts";
import { isPlainRelative } from "../../sandbox/checked_path.ts";

export const FORMAT = 1;
export const MAX_TITLE_CHARS = 1000;
export const OPERATION_ID = /^\d{8}-\d{9}-[0-9a-f]{4}$/;

const relative = z.string().refine(isPlainRelative);
/** Relative to the journal's own allowed folder, or to another one. */
const place = z.union([relative, z.object({ in: z.string(), path: relative })]);
const step = z.int().nonnegative();
const hash = z.string().regex(/^[0-9a-f]{64}$/);

export const headerSchema = z.object({
  format: z.number(),
  title: z.string().max(MAX_TITLE_CHARS),
  time: z.iso.datetime(),
  steps: step,
  /** The folder that paths are shown from. */
  base: z.union([z.literal(""), relative]),
  /** The id of the plan that it applied. */
  plan: z.string().optional(),
});

export const stepSchema = z.discriminatedUnion("do", [
  z.object({ step, do: z.literal("mkdir"), to: place }),
  z.object({
    step,
    do: z.literal("move"),
    from: place,
    to: place,
    stamp: z.string(),
    links: z.number(),
    seal: hash.optional(),
    born: z.number().optional(),
    holds: z.string().optional(),
    keeper: place.optional(),
  }),
  z.object({
    step,
    do: z.literal("replace"),
    to: place,
    before: hash,
    after: hash,
    links: z.number().optional(),
  }),
]);

export const ENDS = ["applied", "undone", "partly undone"] as const;

export const progressSchema = z.union([
  z.object({ did: step, inode: z.number().optional(), born: z.number().optional() }),
  z.object({ skipped: step }),
  z.object({ undid: step }),
  z.object({ begin: z.literal("undo") }),
  z.object({ journalInode: z.number() }),
  z.object({ notDone: place, reason: z.string() }),
  z.object({
    end: z.enum(ENDS),
    /** Folders that it made are still used by later operations. */
    foldersLeft: z.boolean().optional(),
    /** How many undos in a row the system has refused, with nothing put back. */
    failures: z.number().optional(),
  }),
]);

export type Place = z.infer<typeof place>;
export type Header = z.infer<typeof headerSchema>;
export type Progress = z.infer<typeof progressSchema>;

/** A line's record, or nothing if it is torn or is not of that kind. */
export function parseLine<T>(line: string, schema: z.ZodType<T>): T | undefined {
  return ifPossible(() => schema.safeParse(JSON.parse(line)).data);
}
